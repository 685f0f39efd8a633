//! The warning for a solution that prints both through `Output` and round it.

use crate::scratch::{Scratch, has};
use predicates::prelude::PredicateBooleanExt;

const MAIN: &str = "mod show;
fn main() {
    io_util::run(|_, output| {
        show::nothing();
        output.line(3)
    });
}";

#[test]
fn verify_warns_of_printing_in_both_ways() {
    let scratch = Scratch::with_problem(MAIN);
    scratch.write("crates/sum/src/show.rs", "pub fn nothing() {\n    print!(\"\");\n}");
    scratch.judge("verify").success().stderr(has(&["show.rs:2: this goes round `Output`"]));

    let only_in_a_test = "pub fn nothing() {}\n#[test]\nfn shows() { println!() }";
    scratch.write("crates/sum/src/show.rs", only_in_a_test);
    scratch.judge("verify").success().stderr(has(&["goes round"]).not());
}
