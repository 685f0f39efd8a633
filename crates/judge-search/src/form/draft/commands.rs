//! Lines that start with their kind. For `push 3 / pop`, this writes an enum and:
//!
//! ```text
//! commands.push(match input.choice("kind", &["push", "pop"])? {
//!     "push" => {
//!         let a: i64 = input.value("a", todo!())?;
//!         Command::Push(a)
//!     }
//!     _ => Command::Pop,
//! });
//! ```

use super::code::Code;
use super::printer::Printer;
use crate::form::tree::{Count, Kind};
use itertools::Itertools;

impl Printer<'_> {
    pub(super) fn choice(&mut self, times: Count, kinds: &[Kind], code: &mut Code) -> Option<()> {
        let name = self.reads.fresh(&["commands"]);
        let enum_name = self.reads.fresh(&["Command"]);
        let mut variants = Vec::new();
        let mut arms = Code::default();
        for (index, kind) in kinds.iter().enumerate() {
            let mut arm = Code::default();
            for item in &kind.items {
                arm.keep(self.reads.item(item, &kind.items, Some(times))?);
            }
            let variant = self.reads.fresh(&[&variant_name(&kind.word, index)]);
            let with = |list: String| {
                if list.is_empty() { variant.clone() } else { format!("{variant}({list})") }
            };
            variants.push(with(arm.types()));
            let pattern =
                if index + 1 == kinds.len() { "_".into() } else { format!("{:?}", kind.word) };
            let value = format!("{enum_name}::{}", with(arm.names()));
            if arm.lines.is_empty() {
                arms.add(format!("{pattern} => {value},"));
            } else {
                arm.add(value);
                arms.add(format!("{pattern} => {{"));
                arms.add_indented(&arm.lines);
                arms.add("}");
            }
        }
        self.define(format!("enum {enum_name}"), variants.into_iter());
        code.add(format!("let mut {name} = Vec::new();"));
        let mut inner = Code::default();
        let kind = self.kind(kinds, code, &mut inner)?;
        inner.add(format!("{name}.push(match {kind} {{"));
        inner.add_indented(&arms.lines);
        inner.add("});\ninput.end_line()?;");
        code.add(self.loop_heading(times, false, false));
        code.add_indented(&inner.lines);
        code.add("}");
        code.variables.push((name, format!("Vec<{enum_name}>")));
        Some(())
    }

    /// The expression for a line's kind. What that needs is added before the loop, and at the top of it.
    /// Chance would not meet a quota in a large input, so a kind that has had its lines is not offered.
    fn kind(&self, kinds: &[Kind], before: &mut Code, inner: &mut Code) -> Option<String> {
        let words = kinds.iter().map(|kind| &kind.word).collect_vec();
        let [Kind { quota: Some(one), .. }, Kind { quota: Some(other), .. }] = *kinds else {
            inner.add("// A guess: the statement may have more kinds.");
            return Some(format!("input.choice(\"kind\", &{words:?})?"));
        };
        let one = self.reads.count(Count::Of(one))?;
        let other = self.reads.count(Count::Of(other))?;
        before.add(format!(
            "let mut left = [{one}, {other}]; // A guess: just so many of each kind."
        ));
        inner.add("let kinds: &[&str] = match left {");
        inner.add(format!("    [0, _] => &[{:?}],\n    [_, 0] => &[{:?}],", words[1], words[0]));
        inner.add(format!("    _ => &{words:?},\n}};"));
        inner.add("let kind = input.choice(\"kind\", kinds)?;");
        inner.add(format!("left[usize::from(kind == {:?})] -= 1;", words[1]));
        Some("kind".into())
    }
}

/// `push_back` becomes `PushBack`, and `2` or `+` as the second kind `Kind2`.
fn variant_name(word: &str, index: usize) -> String {
    let parts =
        word.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|part| !part.is_empty());
    let name = parts.map(|part| part[..1].to_uppercase() + &part[1..].to_lowercase()).join("");
    match word.parse::<u32>() {
        Ok(number) => format!("Kind{number}"),
        Err(_) if name.is_empty() || name == "Self" => format!("Kind{}", index + 1),
        Err(_) => name,
    }
}
