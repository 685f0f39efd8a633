//! `bundle` with crates from outside the workspace.

use crate::scratch::{JUDGE, Scratch, check, has, stdout};

/// One expression a line, on the vectors `v` and `w`.
const ITERTOOLS: &str = include_str!("programs/itertools.txt");

fn printing(prelude: &str, expressions: &[&str]) -> String {
    let lines: String =
        expressions.iter().map(|value| format!("    println!(\"{{:?}}\", {value});\n")).collect();
    format!(
        "{prelude}\nfn main() {{\n    let (v, w) = (vec![3, 1, 1, 4, 5], vec![2, 7, 8]);\n{lines}}}\n"
    )
}

fn with_itertools(expressions: &[&str]) -> Scratch {
    let scratch = Scratch::with_problem(&printing("use itertools::Itertools;", expressions));
    scratch.configure("dependencies", "itertools.workspace = true");
    scratch
}

#[test]
#[ignore = "takes over ten seconds"]
fn a_handful_of_itertools_fits_the_smallest_limit() {
    let wanted = [
        ".sorted(",
        ".join(",
        ".tuple_windows",
        ".permutations",
        ".array_combinations",
        ".cartesian_product",
        "iproduct!",
    ];
    let mut handful: Vec<_> =
        ITERTOOLS.lines().filter(|line| wanted.iter().any(|name| line.contains(name))).collect();
    handful.push("io_util::Scanner::new(&b\"1\"[..]).row::<u8>(1)");
    let bundle = with_itertools(&handful).bundle_matches_cargo("--judge codeforces", "2021");
    assert!(
        bundle.contains("// Parts of itertools 0.16.")
            && bundle.contains("MIT OR Apache-2.0\n// Copyright")
    );
    assert!(bundle.contains("fn sorted(") && !bundle.contains("fn sorted_by("));
}

#[test]
#[ignore = "downloads crates"]
fn a_crate_stays_a_use_only_in_a_version_that_the_judge_has() {
    let scratch = with_itertools(&["v.iter().sorted().nth(2).unwrap()"]);
    scratch
        .judge("bundle sum --judge atcoder")
        .success()
        .stdout(has(&["// Parts of itertools 0.16"]));
    scratch.edit("crates/sum/Cargo.toml", "itertools.workspace = true", "itertools = '0.14'");
    let run =
        scratch.judge("bundle sum --judge atcoder").success().stderr(has(&["passes 1 fixture"]));
    assert_eq!(stdout(&run), scratch.read("crates/sum/src/main.rs"));
}

#[test]
#[ignore = "downloads crates"]
fn proconio_bundles_unless_its_procedural_macros_are_used() {
    let main = "fn main() { proconio::input!(a: u8, b: u8); println!(\"{}\", a + b) }";
    let scratch = Scratch::with_problem(main);
    scratch.configure("dependencies", "proconio = { version = '=0.5.0', features = ['derive'] }");
    let run = scratch.judge("bundle sum").success().stderr(has(&["passes 1 fixture"]));
    assert!(!String::from_utf8_lossy(&run.get_output().stderr).contains("included whole"));
    scratch.write("crates/sum/src/main.rs", format!("#[proconio::fastout]\n{main}"));
    scratch.judge("bundle sum").code(1).stderr(has(&["sum > proconio > proconio-derive"]));
    scratch.configure(
        "package.metadata.judge",
        "url = 'https://atcoder.jp/contests/abc1/tasks/abc1_a'",
    );
    scratch.judge("verify --submission").success();
}

#[test]
#[ignore = "downloads crates"]
fn a_crate_that_cannot_be_inlined_names_the_version_to_pin() {
    let scratch = Scratch::with_problem("fn main() { println!(\"{}\", rand::random_range(3..4)) }");
    scratch.configure("dependencies", "rand = '0.9'");
    scratch
        .judge("bundle sum --judge dmoj")
        .code(1)
        .stderr(has(&["sum > rand", "cargo add -p sum rand@=0.8"]));
}

/// A workspace whose solution prints `outside::VALUE`, from a crate that is not a member.
fn with_outside(manifest: &str, library: &str, script: &str) -> Scratch {
    let scratch = Scratch::with_problem("fn main() { println!(\"{}\", outside::VALUE) }");
    scratch.edit("Cargo.toml", "[workspace]", "[workspace]\nexclude = [\"outside\"]");
    scratch.configure("dependencies", "outside.path = \"../../outside\"");
    scratch.write(
        "outside/Cargo.toml",
        format!("[package]\nname = \"outside\"\nedition = \"2021\"\n{manifest}"),
    );
    scratch.write("outside/src/lib.rs", library);
    scratch.write("outside/build.rs", format!("fn main() {{ {script} }}"));
    scratch
}

#[test]
fn features_and_flags_are_those_of_this_solution_s_build() {
    let library = r#"
        #[cfg(all(feature = "usual", not(feature = "extra"), probed))]
        pub const VALUE: u8 = 1 + cfg!(feature = "usual") as u8;
        #[cfg(any(feature = "extra", not(probed)))]
        pub const VALUE: u8 = 0;"#;
    let features = "[features]\ndefault = [\"usual\"]\nusual = []\nextra = []";
    let scratch = with_outside(features, library, r#"println!("cargo:rustc-cfg=probed");"#);
    scratch.add_crate(
        "other",
        2021,
        r#"outside = { path = "../../outside", features = ["extra"] }"#,
    );
    scratch.write("crates/other/src/lib.rs", "");
    assert!(!scratch.bundle_matches_cargo("", "2021").contains("feature"));
}

#[test]
fn what_cannot_be_inlined_is_refused_by_name() {
    let generate = r#"std::fs::write(std::env::var("OUT_DIR").unwrap() + "/v.rs", "pub const VALUE: u8 = 3;").unwrap();"#;
    let generated = with_outside("", r#"include!(concat!(env!("OUT_DIR"), "/v.rs"));"#, generate);
    let native =
        with_outside("", "pub const VALUE: u8 = 3;", r#"println!("cargo:rustc-link-lib=m");"#);
    let library = "use proc_macro::TokenStream as T; #[proc_macro] pub fn same(t: T) -> T { t }";
    let procedural = with_outside("[lib]\nproc-macro = true", library, "");
    procedural.edit("crates/sum/src/main.rs", "VALUE", "same!(3)");
    for (scratch, reason) in [
        (generated, "build script generates code"),
        (native, "native code"),
        (procedural, "procedural macro"),
    ] {
        scratch
            .judge("bundle sum")
            .code(1)
            .stdout("")
            .stderr(has(&["outside cannot be inlined", reason]));
        // Merely depending on it does no harm.
        scratch.write("crates/sum/src/main.rs", "fn main() {}");
        scratch.judge("bundle sum").success().stdout("fn main() {}\n");
    }
}

#[test]
fn generated_code_matters_only_if_the_solution_needs_it() {
    let generate = r#"let code = "pub const MADE: u8 = 3; impl crate::Unit { pub fn made() -> u8 { 3 } }";
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/v.rs", code).unwrap();"#;
    let library = r#"pub const VALUE: u8 = 3;
        pub struct Unit;
        pub mod tables { include!(concat!(env!("OUT_DIR"), "/v.rs")); }"#;
    let scratch = with_outside("", library, generate);
    assert!(!scratch.bundle_matches_cargo("", "2021").contains("tables"));
    for value in ["tables::MADE", "Unit::made()"] {
        let main = format!("fn main() {{ println!(\"{{}}\", outside::{value}) }}");
        scratch.write("crates/sum/src/main.rs", main);
        scratch.judge("bundle sum").code(1).stderr(has(&["build script generates code"]));
    }
}

/// Few at a time, so that one method does not bring in what another has lost.
#[test]
#[ignore = "takes minutes"]
fn a_wide_sample_of_itertools() {
    let scratch = with_itertools(&[]);
    let all: Vec<_> = ITERTOOLS.lines().collect();
    let groups = all.len().div_ceil(3);
    let spread = (0..groups).map(|first| all.iter().copied().skip(first).step_by(groups).collect());
    for group in spread.chain([all.clone()]) {
        scratch.write("crates/sum/src/main.rs", printing("use itertools::Itertools;", &group));
        let bundle = scratch.bundle_matches_cargo("", "2021");
        assert!(group == all || bundle.len() <= 64 << 10, "{} bytes for {group:?}", bundle.len());
    }
    scratch
        .judge("bundle sum --judge kattis")
        .code(1)
        .stderr(has(&["Kattis takes", "bytes: itertools"]));
}

#[test]
#[ignore = "downloads crates"]
fn other_crates_that_contestants_use() {
    let scratch = Scratch::with_problem("");
    scratch.configure(
        "dependencies",
        "rustc-hash = \"2.1\"\nfixedbitset = \"0.5\"\nac-library-rs = \"0.2\"\nindexmap = \"2\"\nlazy_static = \"1\"\nsmallvec = \"1\"",
    );
    for (expression, absent) in [
        ("v.iter().map(|&x| (x, 1)).collect::<rustc_hash::FxHashMap<_, _>>()", "FxSeededState"),
        (
            "{ let mut set = fixedbitset::FixedBitSet::with_capacity(300); set.insert_range(250..); set.toggle(3); (&set & &set).ones().sum::<usize>() }",
            "fn is_superset",
        ),
        (
            "{ let mut sets = ac_library::Dsu::new(4); sets.merge(0, 2); sets.groups() }",
            "StaticModInt",
        ),
        ("(ac_library::ModInt998244353::new(2).pow(99) / 3 + 1).to_string()", "struct Dsu"),
        ("ac_library::Segtree::<ac_library::Max<i32>>::from(v).prod(1..4)", "LazySegtree"),
        ("ac_library::convolution_i64(&[1, 2], &[3, 4])", "MfGraph"),
        (
            "{ let mut flow = ac_library::MfGraph::<i32>::new(2); flow.add_edge(0, 1, 5); flow.flow(0, 1) }",
            "TwoSat",
        ),
        ("v.iter().collect::<indexmap::IndexSet<_>>()", "mod ac_library"),
        ("{ lazy_static::lazy_static! { static ref THREE: u8 = 3; } *THREE }", "mod indexmap"),
        (
            "{ use smallvec::{smallvec, SmallVec}; let few: SmallVec<[u8; 2]> = smallvec![1, 2, 3]; few }",
            "mod indexmap",
        ),
        ("ac_library::suffix_array(\"banana\")", "FenwickTree"),
    ] {
        scratch.write("crates/sum/src/main.rs", printing("", &[expression]));
        assert!(!scratch.bundle_matches_cargo("", "2021").contains(absent), "{expression}");
        if expression.contains("indexmap") {
            // It is too large for the one judge that takes edition 2024 and has none of these.
            continue;
        }
        scratch.edit("crates/sum/Cargo.toml", "2021", "2024");
        assert!(
            !scratch.bundle_matches_cargo("--judge codeforces", "2024").contains(absent),
            "{expression}"
        );
        scratch.edit("crates/sum/Cargo.toml", "2024", "2021");
    }
}

#[test]
#[ignore = "downloads crates"]
fn a_feature_that_the_judge_lacks_keeps_a_crate_from_staying_a_use() {
    let main = "use rand::{Rng, SeedableRng};
        fn main() { print!(\"{}\", rand::rngs::SmallRng::seed_from_u64(1).gen_range(3..4)) }";
    let scratch = Scratch::with_problem(main);
    scratch.configure("dependencies", "rand = { version = '0.8', features = ['small_rng'] }");
    let run = scratch.judge("bundle sum --judge dmoj");
    let is_refused =
        String::from_utf8_lossy(&run.get_output().stderr).contains("features: small_rng");
    assert!(is_refused || stdout(&run).contains("// Parts of rand 0.8"));
}

#[test]
#[ignore = "downloads crates"]
fn a_new_atcoder_problem_has_the_judge_s_crates_in_any_of_cargo_s_layouts() {
    let scratch = Scratch::new();
    scratch.judge("new https://atcoder.jp/contests/abc1/tasks/abc1_a").success();
    scratch.add_case("fixtures/abc1-a/one", "", "6");
    let main = "#[proconio::fastout]\nfn main() { println!(\"{}\", itertools::iproduct!(0..2, 0..3).count()) }\n";
    scratch.write("crates/abc1-a/src/main.rs", main);
    let add = "add -p abc1-a proconio@=0.5.0 --features derive";
    scratch.judge("verify").code(1).stdout(has(&[add]));
    check(&mut scratch.command(env!("CARGO"), add)).success();
    scratch.judge("bundle abc1-a").success().stdout(main);
    let host = stdout(&check(&mut scratch.command("rustc", "--print host-tuple")));
    let mut for_a_target = scratch.command(JUDGE, "bundle abc1-a");
    check(for_a_target.env("CARGO_BUILD_TARGET", host.trim())).success().stdout(main);
}
