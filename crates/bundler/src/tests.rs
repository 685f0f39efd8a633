//! Each pass on its own: text in, text out.

use crate::habits::{self, Habit};
use crate::input::{Compiler, Crate, EditionStep, Obstacle, Origin};
use crate::layout::{self, Spacing};
use crate::prune::{self, Keep};
use crate::{conditions, edition, load, notes};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::fs;

/// The solution, which depends on `lib`, which depends on `deep`.
fn crates() -> Vec<Crate> {
    let krate = |name: &str, origin, dependency: Option<(&str, usize)>| Crate {
        name: name.into(),
        package: name.into(),
        version: "1.0.0".into(),
        edition: Edition::E2021,
        features: vec!["on".into()],
        origin,
        dependencies: dependency.map(|(alias, index)| (alias.into(), index)).into_iter().collect(),
        ..Crate::default()
    };
    vec![
        krate("main", Origin::Solution, Some(("lib", 1))),
        krate("lib", Origin::Workspace, Some(("deep", 2))),
        krate("deep", Origin::Outside, None),
    ]
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().join(" ")
}

#[test]
fn notes_go_but_not_from_a_macro_s_arguments() {
    let text = "#![deny(x)] /// a\n#[must_use] fn f() {} m! { /// b\n }";
    assert_eq!(squeezed(&notes::strip(text).unwrap()), "fn f() {} m! { /// b }");
}

fn settled(text: &str) -> String {
    squeezed(&conditions::settle(&crates()[1], text).unwrap())
}

#[test]
fn tests_and_features_that_are_off_go() {
    assert_eq!(
        settled(
            "#[test] fn t() {} #[cfg(feature = \"off\")] mod a; #[cfg(feature = \"on\")] mod b;"
        ),
        "mod b;"
    );
}

#[test]
fn the_platform_is_left_to_the_judge() {
    assert_eq!(settled("#[cfg(all(unix, not(test)))] mod a;"), "#[cfg(unix)] mod a;");
}

#[test]
fn an_attribute_whose_condition_holds_stands_alone() {
    assert_eq!(
        settled("#[cfg_attr(not(test), inline(always))] #[cfg_attr(test, cold)] fn f() {}"),
        "#[inline(always)] fn f() {}"
    );
}

/// Crates whose roots are the first three files.
fn on_disk(files: &[(&str, &str)]) -> (tempfile::TempDir, Vec<Crate>) {
    let folder = tempfile::tempdir().unwrap();
    let mut crates = crates();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).with_file_name("")).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    crates
        .iter_mut()
        .zip(files)
        .for_each(|(krate, (name, _))| krate.root = folder.path().join(name));
    (folder, crates)
}

fn loaded(files: &[(&str, &str)]) -> Result<String> {
    let (_folder, crates) = on_disk(files);
    load::load(&crates[0], &mut Vec::new()).map(|text| squeezed(&text))
}

#[test]
fn modules_and_included_files_are_put_in_place() {
    let files = [
        ("main.rs", "mod a;"),
        ("a.rs", "mod b;"),
        ("a/b/mod.rs", "const T: &str = include_str!(\"t\");"),
        ("a/b/t", "x\n"),
    ];
    assert_eq!(loaded(&files).unwrap(), "mod a { mod b { const T: &str = \"x\\n\"; } }");
}

#[test]
fn a_file_that_includes_itself_is_refused() {
    let error = loaded(&[("main.rs", "#[path = \"main.rs\"] mod again;")]).unwrap_err();
    assert_eq!(error.root_cause().to_string(), "it includes itself");
}

fn pruned_with(crates: &[Crate], keep: Keep, texts: [&str; 3]) -> Vec<Option<String>> {
    let texts = prune::prune(crates, &texts.map(String::from), keep, None).unwrap();
    texts.into_iter().map(|text| text.as_deref().map(squeezed)).collect()
}

/// What stays of the library, for a `main` with this body.
fn pruned(body: &str, library: &str) -> String {
    let main = format!("fn main() {{ {body} }}");
    pruned_with(&crates(), Keep::Reached, [&main, library, ""]).remove(1).unwrap()
}

#[test]
fn what_no_path_reaches_goes() {
    assert_eq!(
        pruned("lib::a()", "pub fn a() { b() } fn b() {} fn c() {}"),
        "pub fn a() { b() } fn b() {}"
    );
}

#[test]
fn a_method_goes_by_its_name_and_by_whether_it_takes_arguments() {
    let library = "pub struct A; pub struct B; impl A { fn line(&self) {} } impl B { fn line(&self, x: u8) {} }";
    assert_eq!(
        pruned("lib::A; lib::B.line(1)", library),
        "pub struct A; pub struct B; impl B { fn line(&self, x: u8) {} }"
    );
}

#[test]
fn a_type_argument_may_be_named_only_by_the_impl_that_is_called() {
    let library = "pub struct G<E>(E); pub struct A; impl G<A> { pub fn make() -> Self { G(A) } }";
    assert_eq!(pruned("lib::G::make()", library), library);
}

const MAKER: &str = "macro_rules! make { ($(#[$note:meta])* $name:ident, $($value:expr),+) => {
    $(#[$note])* pub struct $name<T>(T); impl<T> Drop for $name<T> { fn drop(&mut self) { $(helper($value);)+ } } } }";

#[test]
fn an_unused_type_that_a_macro_makes_goes_with_all_that_it_mentions() {
    let library = format!(
        "{MAKER} make!(#[derive(Debug)] Wrap, 1 + 2, 3); fn helper(_: u8) {{}} pub fn f() {{}}"
    );
    assert_eq!(pruned("lib::f()", &library), "pub fn f() {}");
}

#[test]
fn a_macro_call_stays_as_it_was_written_if_any_of_it_is_used() {
    let library = format!("{MAKER} make!(Wrap, 1); fn helper(_: u8) {{}}");
    assert_eq!(pruned("lib::Wrap(1)", &library), squeezed(&library));
}

#[test]
fn a_plus_after_a_repetition_is_no_separator() {
    let library = "macro_rules! m { ($($b:tt)+) => { fn g<T: $($b)+ + Copy>() {} } } m!(Eq + Ord);";
    assert_eq!(pruned("lib::f()", &format!("{library} pub fn f() {{}}")), "pub fn f() {}");
}

#[test]
fn a_type_given_to_a_macro_may_be_cast_to_and_shifted() {
    let library = "macro_rules! m { ($t:ty) => { const C: $t = 1 as $t << 2; } } m!(u8);";
    assert_eq!(pruned("lib::f()", &format!("{library} pub fn f() {{}}")), "pub fn f() {}");
}

#[test]
fn a_macro_call_that_cannot_be_expanded_stays() {
    let library = "core::arch::global_asm!(\"nop\"); pub fn f() {}";
    assert_eq!(pruned("lib::f()", library), library);
}

#[test]
fn a_thread_local_stays_only_if_it_is_used() {
    let used = "thread_local!(static A: u8 = 0); pub fn f() { A.with(|_| ()) }";
    let unused = "std::thread_local! { static B: S = const { S }; } struct S;";
    assert_eq!(pruned("lib::f()", &format!("{used} {unused}")), used);
}

#[test]
fn a_macro_s_namesake_in_another_module_goes() {
    let module = |name| {
        format!("pub mod {name} {{ macro_rules! m {{ () => {{ pub fn {name}() {{}} }} }} m!(); }}")
    };
    assert_eq!(pruned("lib::a::a()", &(module("a") + " " + &module("b"))), module("a"));
}

#[test]
fn an_optional_impl_goes_unless_there_is_a_sign_of_its_type() {
    let mut crates = crates();
    crates[1].is_io_util = true;
    let library = "pub trait T {} impl T for f64 {} impl T for char {} impl T for u8 {}";
    let texts = pruned_with(
        &crates,
        Keep::Likely,
        ["fn main() { let _: &dyn lib::T = &f64::MAX; }", library, ""],
    );
    assert_eq!(texts[1].as_deref(), Some("pub trait T {} impl T for f64 {} impl T for u8 {}"));
}

#[test]
fn a_cast_keeps_the_impl_that_takes_its_type_and_not_the_one_that_makes_it() {
    let mut crates = crates();
    crates[1].is_io_util = true;
    let traits = "pub trait Make { fn make() -> Self; } pub trait Take { fn take(&self); }";
    let makes = "impl Make for f64 { fn make() -> Self { 0.0 } }";
    let takes = "impl Take for f64 { fn take(&self) {} }";
    let library = format!("{traits} {makes} {takes}");
    let solution =
        "fn main() { let count: u8 = lib::Make::make(); lib::Take::take(&(count as f64)) }";
    let texts = pruned_with(&crates, Keep::Likely, [solution, &library, ""]);
    assert_eq!(texts[1], Some(format!("{traits} {takes}")));
}

fn assembled(solution: &str, library: &str, spacing: Spacing) -> Result<String> {
    layout::assemble(
        &crates(),
        &[Some(solution.into()), Some(library.into()), None],
        false,
        spacing,
    )
    .map(|it| it.text)
}

fn linked(solution: &str, library: &str) -> String {
    squeezed(&assembled(solution, library, Spacing::Readable).unwrap())
}

#[test]
fn a_library_s_crate_becomes_its_module() {
    assert!(
        linked("", "pub(crate) fn f() { crate::g() }")
            .contains("pub(in crate::lib) fn f() { crate::lib::g() }")
    );
}

#[test]
fn a_macro_may_be_imported_under_its_crate_s_name() {
    let bundle = linked(
        "use lib::{lib, Lib};",
        "pub struct Lib; #[macro_export] macro_rules! lib { () => {} }",
    );
    assert!(bundle.starts_with("use crate::bundled::lib::{lib, Lib};"), "{bundle}");
}

#[test]
fn a_private_macro_makes_way_for_the_solution_s() {
    let bundle = linked(
        "macro_rules! m { () => {} }",
        "macro_rules! m { () => {} } pub(crate) use m; fn f() { m!() }",
    );
    assert!(
        bundle.contains("macro_rules! lib_m") && bundle.contains("use lib_m; fn f() { lib_m!() }"),
        "{bundle}"
    );
}

const TWICE: &str = "#[macro_export] macro_rules! one { () => { 6 } } #[macro_export] macro_rules! twice { () => { 2 * one!() } }";
const CALLER: &str = "macro_rules! one { () => { 3 } } fn main() { lib::twice!(); }";

#[test]
fn a_bare_call_in_an_exported_macro_means_the_caller_s() {
    assert!(linked(CALLER, TWICE).contains("2 * one!()"));
}

#[test]
fn a_bare_call_that_means_two_macros_is_refused() {
    let refusal = assembled(CALLER, &format!("{TWICE} fn f() {{ twice!(); }}"), Spacing::Readable)
        .unwrap_err();
    assert!(refusal.to_string().starts_with("`twice!` of lib calls a bare `one!`"));
}

#[test]
fn a_line_says_where_the_solution_ends() {
    let bundle = assembled(
        "fn main() {}\n",
        "fn f() {\n    // Why.\n    g(\"a\n\n    b\")\n}",
        Spacing::Readable,
    )
    .unwrap();
    let library = "#[allow(unused, unsafe_code)]\npub mod lib {\nfn f() { g(\"a\n\n    b\") }\n}\n";
    assert_eq!(
        bundle,
        format!(
            "fn main() {{}}\n\n// ==== The solution ends here. A tool pasted in what follows from lib. ====\n{library}"
        )
    );
}

#[test]
fn packing_keeps_tokens_apart() {
    let bundle = assembled(
        "",
        "fn f < 'a > ( ) { let x = a - - b & & c ; 1. . max ( r # \" \" ) /* d */ }",
        Spacing::Packed,
    );
    assert!(bundle.unwrap().contains("fn f<'a>(){let x=a- -b& &c;1. .max(r #\" \")}"));
}

fn habits_of(body: &str) -> Vec<Habit> {
    let remarks =
        habits::of_solution(&format!("fn main() {{ io_util::run(|input, out| {{ {body} }}) }}"))
            .unwrap();
    remarks.into_iter().map(|remark| remark.habit).collect()
}

#[test]
fn printing_is_a_remark_only_beside_output() {
    assert_eq!(habits_of("println!(); out.line(1)"), [Habit::Printing]);
    assert_eq!(habits_of("println!(); eprintln!(\"dbg!(out)\")"), [Habit::Stderr]);
}

#[test]
fn printing_is_mixed_only_if_output_is_written_to() {
    let is_mixed = |main: &str, rest: &str| {
        let text = format!("fn main() {{ io_util::run({main}) }} {rest}");
        let remarks = habits::of_solution(&text).unwrap();
        remarks.iter().any(|remark| matches!(remark.habit, Habit::Printing | Habit::OwnStdout))
    };
    let solve = |parameter: &str, body: &str| {
        format!("fn solve(input: &mut Scanner, {parameter}) {{ for _ in 0..2 {{ {body} }} }}")
    };
    for parameter in ["_: &mut Output", "out: &mut Output", "_out: &'a mut io_util::Output"] {
        assert!(!is_mixed("solve", &solve(parameter, "println!()")), "{parameter}");
        assert!(!is_mixed("|i, o| solve(i, o)", &solve(parameter, "println!()")), "{parameter}");
    }
    assert!(!is_mixed("|_, _| for _ in 0..2 { println!() }", ""));
    assert!(!is_mixed("|_, out| { println!(); out.exit() }", ""));
    assert!(!is_mixed("|_, out| { out.line(1); io::stdout().flush() }", ""));

    for write in ["out.line(1)", "writeln!(out)", "library::show(out, 1)", "let other = out"] {
        let body = format!("{write}; print!(\"1\")");
        assert!(is_mixed("|i, o| solve(i, o)", &solve("out: &mut Output", &body)), "{write}");
    }
    assert!(is_mixed("|_, out| { out.line(1); writeln!(io::stdout()) }", ""));
}

#[test]
fn what_goes_round_the_output_sends_it_first() {
    let text = "std::println!(); f(io::stdout()); exit(1 + 1); out.exit(); eprintln!()";
    let kept = "{ u::after_output(()); std::println!() }; f(u::after_output(io::stdout())); \
                exit(u::after_output(1 + 1)); out.exit(); eprintln!()";
    let keep = |text| crate::order::keep(&crate::syntax::Source::new(text).unwrap(), "u");
    assert_eq!(keep(text), kept);
    assert_eq!(
        keep(r#"print!("{}", f())"#),
        r#"print!("{}", u::after_output(format!("{}", f())))"#
    );
    assert_eq!(keep("use exit as quit; quit(0)"), "use exit as quit; quit(u::after_output(0))");
    let own = "macro_rules! println { () => {} } println!(); const fn exit(_: u8) {} exit(1)";
    assert_eq!(keep(own), own);
}

#[test]
fn only_a_module_that_cannot_matter_is_idle() {
    let kept = "struct S; mod a { pub fn f() {} } mod b { impl Drop for crate::S {} } \
                #[macro_use] mod c {} mod g { #[macro_export] macro_rules! dbg { () => {} } } \
                use S as T; mod h { impl Drop for super::T {} } fn main() { a::f() } \
                mod i { #[used] static U: u8 = 0; } mod j { #[unsafe(no_mangle)] fn hook() {} }";
    let idle = "pub mod d { struct T; impl Drop for T {} }\npub(crate) mod e { fn k(used: u8) { k(used) } }";
    let text = format!("{idle}\n{kept}");
    assert_eq!(crate::idle::drop_idle_modules(&text).unwrap(), kept);
}

#[test]
fn new_syntax_is_told_from_old() {
    let since = |body: &str| {
        let found = crate::newer_syntax(&format!("fn f() {{ {body} }}")).unwrap();
        found.iter().map(|it| it.since).max()
    };
    assert_eq!(since("match a { A if let B = b => {} }"), Some(95));
    assert_eq!(since("match a { A if a && let B = b => {} }"), Some(95));
    assert_eq!(since("println!(\"{}\", match a { A if let B = b => 1 })"), Some(95));
    assert_eq!(since("if let B = b && a {}"), Some(88));
    assert_eq!(since("match a { 1..5 => {} }"), Some(80));
    assert_eq!(since("match a { 1..=5 if a && b => if let B = b {} 6.. => {} }"), None);
}

/// Compiles a bundle that has this text, and has no lints.
struct Needing(&'static str);

impl Compiler for Needing {
    fn errors(&mut self, bundle: &str) -> Result<Option<String>> {
        Ok((!bundle.contains(self.0)).then(|| "it is missing".into()))
    }

    fn lints(&mut self, step: &EditionStep) -> Result<Vec<Diagnostic>> {
        anyhow::bail!("asked from {} to {}", step.from, step.to)
    }
}

#[test]
fn a_newer_crate_is_checked_for_the_order_of_its_drops() {
    let migrate = |own| {
        edition::migrate(&mut Needing(""), 0, String::new(), own, Edition::E2021).map(|it| it.text)
    };
    assert_eq!(migrate(Edition::E2024).unwrap_err().to_string(), "asked from 2021 to 2024");
    assert!(migrate(Edition::E2021).is_ok());
}

const MACROS: &str = "#[proc_macro_attribute] pub fn fast(a: T, b: T) -> T { b }";

fn bundled(main: &str, compiler: &'static str) -> Result<crate::Bundle> {
    let library = "pub use deep::*; pub fn f() {} fn spare() {}";
    let (_folder, mut crates) =
        on_disk(&[("main.rs", main), ("lib.rs", library), ("deep.rs", MACROS)]);
    crates[2].obstacle = Some(Obstacle::ProceduralMacro);
    crate::bundle(&crates, Edition::E2021, &|_| true, &mut Needing(compiler))
}

#[test]
fn a_procedural_macro_that_is_not_used_does_no_harm() {
    assert!(!bundled("fn main() { lib::f() }", "fn f").unwrap().text.contains("deep"));
}

#[test]
fn a_refusal_names_the_way_to_the_crate() {
    let refusal = bundled("#[lib::fast] fn main() {}", "").err().unwrap().to_string();
    assert!(
        refusal.starts_with("deep cannot be inlined") && refusal.contains("main > lib > deep"),
        "{refusal}"
    );
}

#[test]
fn libraries_are_included_whole_if_less_does_not_compile() {
    let (_folder, crates) = on_disk(&[
        ("main.rs", "fn main() { lib::f() }"),
        ("lib.rs", "pub fn f() {} fn spare() {}"),
    ]);
    assert!(
        crate::bundle(&crates, Edition::E2021, &|_| true, &mut Needing("spare")).unwrap().is_whole
    );
}
