//! `bundle` on the Rust that users write. Each bundle has to print what Cargo's build prints.

use crate::scratch::{SUM, SUM_WITH_IO_UTIL, Scratch};

/// A workspace from a text in which each `--- path` line starts a file under `crates/`. Its
/// crates have io-util only if the text names it.
fn workspace(dependencies: &str, files: &str) -> Scratch {
    let scratch =
        Scratch::with_problem(if files.contains("io_util") { SUM_WITH_IO_UTIL } else { SUM });
    scratch.configure("dependencies", dependencies);
    let reader = "reader = { package = 'io-util', path = '../io-util' }";
    let reader = if files.contains("reader") { reader } else { "" };
    let features = "[features]\ndefault = ['present']\npresent = []\nabsent = []";
    scratch.add_crate("toolbox", 2021, &format!("{reader}\n{features}"));
    scratch.write("crates/toolbox/src/lib.rs", "");
    for file in files.split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        scratch.write(format!("crates/{path}"), text);
    }
    scratch
}

const TOOLBOX: &str = "toolbox.path = \"../toolbox\"";

#[test]
fn modules_includes_and_text_that_looks_like_code() {
    let scratch = workspace("", include_str!("programs/modules.txt"));
    let main = "crates/sum/src/main.rs";
    scratch.write(main, format!("\u{FEFF}{}", scratch.read(main).replace('\n', "\r\n")));
    scratch.write("crates/sum/data.txt", "a\"b\\\r\n*/ 꽃");
    let bundle = scratch.bundle_matches_cargo("", "2021");
    assert!(
        bundle.contains("// mod missing; io_util::run")
            && bundle.contains("/// The author's own words.")
    );
    assert!(
        !bundle.contains("only_in_tests")
            && !bundle.contains("never_called")
            && !bundle.contains('\r')
    );
}

#[test]
fn libraries_macros_and_traits() {
    let scratch = workspace(
        "tools = { package = \"toolbox\", path = \"../toolbox\" }",
        include_str!("programs/library.txt"),
    );
    let bundle = scratch.bundle_matches_cargo("", "2021");
    assert!(!bundle.to_lowercase().contains("unwanted"), "{bundle}");
}

#[test]
fn names_that_clash_with_a_crate() {
    workspace(TOOLBOX, include_str!("programs/clashes.txt")).bundle_matches_cargo("", "2021");
}

#[test]
fn crates_of_other_editions() {
    let scratch = workspace(TOOLBOX, include_str!("programs/editions.txt"));
    scratch.edit("crates/sum/Cargo.toml", "2021", "2024");
    scratch.edit("crates/toolbox/Cargo.toml", "2021", "2015");
    scratch.bundle_matches_cargo("", "2021");
    scratch.bundle_matches_cargo("--judge atcoder", "2024");
}

#[test]
fn macros_of_one_name_in_the_solution_and_in_a_library() {
    let files = "
--- sum/src/main.rs
use toolbox::{toolbox, Lowest};
macro_rules! chmin { ($a:expr) => { $a + 100 } }
macro_rules! modulus { () => { 3 } }
fn main() { println!(\"{} {} {} {}\", chmin!(1), Lowest::of(5), toolbox::twice!(), toolbox!()) }
--- toolbox/src/lib.rs
mod macros { macro_rules! chmin { ($a:expr) => { $a - 1 } } pub(crate) use chmin; }
use crate::macros::chmin;
pub struct Lowest;
impl Lowest { pub fn of(a: u8) -> u8 { chmin!(a) } }
#[macro_export] macro_rules! modulus { () => { 6 } }
#[macro_export] macro_rules! twice { () => { 2 * modulus!() } }
#[macro_export] macro_rules! toolbox { () => { 7 } }";
    workspace(TOOLBOX, files).bundle_matches_cargo("", "2021");
}
