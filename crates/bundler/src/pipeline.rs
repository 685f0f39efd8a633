//! Takes the crates through the passes, and proves the result by compiling it.

use crate::flatten::flatten;
use crate::habits::{self, Habit, Remark};
use crate::input::{Compiler, Crate, Obstacle, Origin, SOLUTION};
use crate::layout::{self, Spacing};
use crate::prune::{self, Keep};
use crate::syntax::Source;
use crate::{edition, idle, load, order};
use anyhow::{Result, bail};
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::VecDeque;
use std::path::PathBuf;

pub struct Bundle {
    pub text: String,
    /// The bytes that each crate takes, largest first.
    pub shares: Vec<(String, usize)>,
    /// Whether the libraries are whole, because less did not compile.
    pub is_whole: bool,
    /// Whether they are without comments and layout, because the bundle did not fit otherwise.
    pub is_packed: bool,
    pub remarks: Vec<Remark>,
    /// The source files that went into it, the solution's first.
    pub files: Vec<PathBuf>,
}

/// An error says why there can be no bundle. A bundle that `fits` rejects even when packed is returned
/// all the same.
pub fn bundle(
    crates: &[Crate],
    edition: Edition,
    fits: &dyn Fn(&str) -> bool,
    compiler: &mut dyn Compiler,
) -> Result<Bundle> {
    let loaded = Loaded::new(crates, compiler)?;
    let mut last_text = String::new();
    let mut errors = String::new();
    // The first two are guesses, but safe ones: at worst their bundles fail to compile.
    for keep in [Keep::Least, Keep::Likely, Keep::Reached] {
        let pruned = loaded.lay_out(keep, edition, fits, compiler)?;
        if pruned.text != last_text {
            let Some(messages) = compiler.errors(&pruned.text)? else {
                return Ok(pruned);
            };
            last_text = pruned.text;
            errors = messages;
        }
    }
    // Pruning goes by syntax, so an odd macro can make it drop too much.
    match loaded.lay_out(Keep::WholeCrates, edition, fits, compiler) {
        Ok(whole) if compiler.errors(&whole.text)?.is_none() => Ok(whole),
        Ok(_) => bail!("the bundle does not compile in edition {edition}:\n{errors}"),
        Err(why) => bail!(
            "the bundle does not compile in edition {edition}:\n{errors}\
             and with its libraries whole, {why:#}"
        ),
    }
}

struct Loaded<'a> {
    crates: &'a [Crate],
    /// Empty for a crate that nobody names, or that the judge has.
    texts: Vec<String>,
    editions: Vec<Edition>,
    /// For each crate, the one that names it on the shortest way from the solution.
    named_by: Vec<Option<usize>>,
    files: Vec<PathBuf>,
}

impl<'a> Loaded<'a> {
    fn new(crates: &'a [Crate], compiler: &mut dyn Compiler) -> Result<Self> {
        let editions = crates.iter().map(|krate| krate.edition).collect();
        let mut loaded = Loaded {
            crates,
            texts: vec![String::new(); crates.len()],
            editions,
            named_by: vec![None; crates.len()],
            files: Vec::new(),
        };
        let mut queue = VecDeque::from([SOLUTION]);
        while let Some(index) = queue.pop_front() {
            let text = loaded.read(index, compiler)?;
            for (alias, &other) in &crates[index].dependencies {
                if text.contains(alias) && loaded.named_by[other].is_none() {
                    loaded.named_by[other] = Some(index);
                    queue.push_back(other);
                }
            }
            loaded.texts[index] = text;
        }
        Ok(loaded)
    }

    /// Loads one crate. Most crates change edition after pruning, which is cheaper. An old crate does so
    /// here, because the pruner knows neither the paths of 2015 nor the syntax that 2021 did away with.
    fn read(&mut self, index: usize, compiler: &mut dyn Compiler) -> Result<String> {
        let krate = &self.crates[index];
        if krate.origin == Origin::Judge || krate.obstacle == Some(Obstacle::NativeCode) {
            return Ok(String::new());
        }
        let text = load::load(krate, &mut self.files)?;
        if krate.obstacle == Some(Obstacle::ProceduralMacro) {
            return stand_ins(&text);
        }
        let own = krate.edition;
        if own == Edition::E2015 || own == Edition::E2018 && syn::parse_file(&text).is_err() {
            self.editions[index] = Edition::E2021;
            return Ok(edition::migrate(compiler, index, text, own, Edition::E2021)?.text);
        }
        Ok(text)
    }

    fn lay_out(
        &self,
        keep: Keep,
        edition: Edition,
        fits: &dyn Fn(&str) -> bool,
        compiler: &mut dyn Compiler,
    ) -> Result<Bundle> {
        let mut loaded = self.texts.clone();
        if keep.guesses() {
            loaded[SOLUTION] = idle::drop_idle_modules(&loaded[SOLUTION])?;
        }
        let mut texts = prune::prune(self.crates, &loaded, keep, None)?;
        let is_order_at_risk = order::is_at_risk(self.crates, &texts)?;
        if is_order_at_risk {
            texts = prune::prune(self.crates, &loaded, keep, Some(order::SENDER))?;
        }
        let mut remarks = habits::of_solution(&loaded[SOLUTION])?;
        for (index, krate) in self.crates.iter().enumerate() {
            let Some(mut text) = texts[index].take() else { continue };
            if krate.origin == Origin::Judge {
                continue;
            }
            if let Some(why) = obstacle(krate, &text)? {
                bail!(self.refusal(index, &why));
            }
            if krate.is_io_util && keep != Keep::WholeCrates {
                text = flatten(&text)?;
            }
            let migrated = edition::migrate(compiler, index, text, self.editions[index], edition)?;
            remarks.extend(
                migrated.reordered.into_iter().map(|line| Remark { habit: Habit::DropOrder, line }),
            );
            texts[index] = Some(migrated.text);
        }
        let assemble = |spacing| layout::assemble(self.crates, &texts, is_order_at_risk, spacing);
        let readable = assemble(Spacing::Readable)?;
        let is_packed = !fits(&readable.text);
        let layout = if is_packed { assemble(Spacing::Packed)? } else { readable };
        let is_whole = keep == Keep::WholeCrates;
        let files = self.files.clone();
        Ok(Bundle { text: layout.text, shares: layout.shares, is_whole, is_packed, remarks, files })
    }

    /// Names the way from the solution to a crate that cannot be inlined, and what to try.
    fn refusal(&self, index: usize, why: &str) -> String {
        let backwards = std::iter::successors(Some(index), |&krate| self.named_by[krate]);
        let mut way = backwards.map(|krate| &self.crates[krate]).collect_vec();
        way.reverse();
        let mut lines = vec![format!("{} cannot be inlined: {why}", self.crates[index].package)];
        if let [_, direct, _, ..] = &way[..] {
            lines.push(format!(
                "it is reached as {}",
                way.iter().map(|krate| &krate.package).join(" > ")
            ));
            let name = &direct.package;
            lines.push(format!("try {name} with `default-features = false` and only the features that you use, or a smaller crate"));
        }
        lines.extend(way.iter().filter_map(|krate| krate.advice.clone()));
        lines.join("\n")
    }
}

/// An item for each procedural macro, so that pruning can tell whether any is used.
fn stand_ins(text: &str) -> Result<String> {
    let source = Source::new(text)?;
    let name = |token: usize| match source.at(token) {
        "proc_macro_derive" => Some(source.at(token + 2)),
        "fn" if ["proc_macro", "proc_macro_attribute"]
            .iter()
            .any(|name| source.attribute(token, name).is_some()) =>
        {
            Some(source.at(token + 1))
        }
        _ => None,
    };
    Ok(source.all().filter_map(name).map(|name| format!("pub struct {name};\n")).collect())
}

/// What would compile here but not on a judge, which has none of our files or variables.
fn obstacle(krate: &Crate, text: &str) -> Result<Option<String>> {
    match krate.obstacle {
        Some(Obstacle::ProceduralMacro) => {
            return Ok(Some("it is a procedural macro, which runs inside the compiler".into()));
        }
        Some(Obstacle::NativeCode) => return Ok(Some("it links native code".into())),
        None => {}
    }
    let source = Source::new(text)?;
    let looks_outside = |&name: &usize| {
        source.is_macro_call(name)
            && matches!(source.at(name), "env" | "include" | "include_str" | "include_bytes")
    };
    Ok(source.all().find(looks_outside).map(|name| {
        let call = text[source.bytes(name, source.end(name + 2))].split_whitespace().join(" ");
        if call.contains("OUT_DIR") {
            "its build script generates code".into()
        } else {
            format!("it needs something of this machine to compile: {call}")
        }
    }))
}
