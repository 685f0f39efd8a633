//! The first line of a loop that a closing line ends. For pairs up to `0 0`, this writes the two reads and then:
//!
//! ```text
//! if a == 0 && b == 0 {
//!     input.end_line()?;
//!     break;
//! }
//! ```

use super::code::Code;
use super::printer::Printer;
use crate::form::tree::{Count, Id, Item};
use itertools::Itertools;
use std::slice;

impl Printer<'_> {
    /// The loop is left as soon as the words of `closing` have been read.
    pub(super) fn line_that_may_close(
        &mut self,
        items: &[Item],
        times: Option<Count>,
        closing: &str,
        code: &mut Code,
    ) -> Option<()> {
        let words = closing.split(' ').collect_vec();
        // Each is read as if it stood alone: a range that follows from its neighbours would leave out the
        // closing value.
        let reads = items.iter().map(|item| self.reads.item(item, slice::from_ref(item), times));
        let mut first_reads: Vec<_> = reads.collect::<Option<_>>()?;
        let later_reads = first_reads.split_off(words.len().min(items.len()));
        // Conditions that hold on the closing line, and on every other line of the samples.
        let mut if_closing = Vec::new();
        let mut if_ordinary = Vec::new();
        for ((item, mut read), &word) in items.iter().zip(first_reads).zip(&words) {
            let name = &read.name;
            let fits_type =
                matches!((word, &*read.rust_type), ("0", "usize" | "i64") | ("-1", "i64"));
            match *item {
                Item::Value(id) if fits_type => {
                    read.statement += &format!(" Allow the closing {word} too.");
                    if_closing.push(format!("{name} == {word}"));
                    if self.reads.form.fields[id].values().all(|it| it.to_string() != word) {
                        if_ordinary.push(format!("{name} != {word}"));
                    }
                }
                Item::Word { field, length: length @ Count::Free(_) } if words.len() == 1 => {
                    read.statement = self.word_or_closing(name, field, length, word);
                    if_closing.push(format!("{name} == {word:?}"));
                }
                Item::Row { closing: Some(own), .. }
                    if items.len() == 1 && own.to_string() == closing =>
                {
                    if_closing.push(format!("{name}.is_empty()"));
                }
                _ => return None,
            }
            code.keep(read);
        }
        let is_closing = if_closing.join(" && ");
        code.add(format!("if {is_closing} {{\n    input.end_line()?;\n    break;\n}}"));
        if words.len() > 1 && !if_ordinary.is_empty() {
            let rule = if_ordinary.join(" && ");
            code.add(format!(
                "input.require({rule}, \"only the closing line has that\")?; // A guess."
            ));
        }
        code.keep_line(later_reads);
        (if_closing.len() == words.len()).then_some(())
    }

    /// Chance would never spell a closing word, but an input that is being drawn is at its end in time.
    fn word_or_closing(&self, name: &str, field: Id, length: Count, closing: &str) -> String {
        let (read, comment) = self.reads.word(name, field, length, closing);
        format!(
            "let {name} = if input.at_end() {{\n    input.choice(\"the end\", &[{closing:?}])?.to_string()\n}} else {{\n    \
             {read}? // {comment} Allow the closing word too.\n}};"
        )
    }
}
