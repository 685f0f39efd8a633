//! Prints a guessed form as the Rust of a model. For `3 / 7 8 9`, its parser is:
//!
//! ```text
//! let n: usize = input.value("N", todo!())?; // The samples have 3.
//! input.end_line()?;
//! let a: Vec<i64> = input.row(n, "a", todo!())?; // The samples have 7 to 9.
//! Ok(Input { n, a })
//! ```
//!
//! `reads` writes what reads a line, with its limits and guesses, and `printer` puts loops round those.
//! `blocks`, `commands` and `closing` each write one kind of node for it.

mod blocks;
mod closing;
mod code;
mod commands;
mod printer;
mod reads;

use super::observe::handiest;
use super::read;
use super::tree::Form;
use itertools::Itertools;

/// A larger fixture has to fit the form, but says nothing about its guesses.
const LARGEST_OBSERVED: usize = 200_000;

/// The imports, the types and the `impl` of a model named `Input`, without its closing brace, so that the
/// caller can add to it. `None` if no form that a model can state reads every fixture to its end.
pub fn draft(fixtures: &[&str]) -> Option<String> {
    let all = fixtures.iter().map(|fixture| read::split(fixture)).collect_vec();
    let small = fixtures.iter().filter(|fixture| fixture.len() <= LARGEST_OBSERVED);
    let small = small.map(|fixture| read::split(fixture)).collect_vec();
    let reads_all = |form: &Form| all.iter().all(|lines| read::notes(&form.nodes, lines).is_some());
    let guesses = Form::guesses(&handiest(fixtures.iter().copied())).into_iter().filter(reads_all);
    let observed = |form: Form| if small.is_empty() { Some(form) } else { form.observed(&small) };
    guesses.filter_map(observed).find_map(|form| printer::model(&form))
}

#[cfg(test)]
mod tests {
    /// The statements of the drafted `parse`, without their comments.
    fn parser(sample: &str) -> String {
        let draft = super::draft(&[&sample.replace(" / ", "\n")]).expect("no form reads it");
        let body = draft.lines().skip_while(|line| !line.contains("fn parse")).skip(1);
        let statements = body.filter_map(|line| line.split("//").next()).map(str::trim);
        statements.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_form_gets_the_read_that_is_made_for_it() {
        for (sample, read) in [
            ("3 / 7 8 9", r#"let a: Vec<i64> = input.row(n, "a", todo!())?;"#),
            ("5 / 3 1 4 5 2", r#"input.permutation(n, "a")?"#),
            ("2 4 / #..# / .##.", r##"input.grid(n, m, "a row", "#.".chars())?"##),
            ("hello", r#"input.letters("s", todo!(), 'a'..='z')?"#),
            ("4 / 1 2 / 1 3 / 3 4", "input.tree(n)?"),
            (
                "3 3 / 1 2 50 / 2 3 60 / 1 3 70",
                "input.weighted_graph(n, m, Graph::undirected(), todo!())?",
            ),
            ("4 2 / 70 80 90 60 / 1 3 / 2 4", r#"let r = input.value("r", l..=n)?;"#),
            ("3 / push 7 / pop / push 8", r#"match input.choice("kind", &["push", "pop"])? {"#),
            ("3 2 2 / 70 / 80 / 90 / 1 3 60 / 2 2 3 / 1 2 50 / 2 1 3", "let mut left = [m, k];"),
            ("5 2 / 70 80 90 60 50 / 0 3 / 2 4", r#"let r = input.value("r", l..=n - 1)?;"#),
            ("3 / 0 / 3 / 7 8 9 / 4 / 5 6 5 9", "if n == 0 { Vec::new() } else { input.row(n,"),
            ("70 / 30 80 / 80 10 20 / 20 70 40 40 / 1 2 3 4 5", "let line = rows.len();"),
            ("10 20 / 30 5 / 7 7 / 0 0", "input.require(a != 0 && b != 0,"),
            ("2 / 3 / 7 8 9 / 1 / 5", "for _ in 0..t {"),
            ("2 / 7 8 / 3 / 5 6 9 / 0", "if n == 0 {"),
        ] {
            assert!(parser(sample).contains(read), "{sample}: {}", parser(sample));
        }
    }

    #[test]
    fn a_long_sample_is_drafted_too() {
        let lines = (0..20_000).map(|line| format!(" / {}", line * line % 997 + 1));
        assert!(parser(&format!("20000{}", String::from_iter(lines))).contains("for _ in 0..n {"));
    }

    #[test]
    fn a_form_has_to_read_every_fixture() {
        assert!(super::draft(&["3\n7 8 9\n", "2\n5 6\n"]).is_some());
        assert!(super::draft(&["3\n7 8 9\n", "2\n5 6 1 1 1 1 1 1 1 1 1 1\n4 4\n"]).is_none());
    }
}
