//! What is judged is the files as they are, whatever their times say.

use crate::scratch::{JUDGE, SUM, Scratch, check, has, stdout};
use std::fs;

const MAIN: &str = "crates/sum/src/main.rs";
const RIGHT: &str = "fn main() { println!(\"3\") }";
const WRONG: &str = "fn main() { println!(\"4\") }";

#[test]
fn an_older_file_moved_into_place_is_built_in_every_profile() {
    let scratch = Scratch::with_problem(RIGHT);
    scratch.judge("verify").success();
    scratch.judge("verify --debug").success();
    scratch.write_old(MAIN, WRONG);
    let modified = || scratch.root.join(MAIN).metadata().unwrap().modified().unwrap();
    let before = modified();
    scratch.judge("verify --debug").code(1);
    scratch.judge("verify").code(1);
    assert_eq!(modified(), before);
}

#[test]
fn an_older_library_or_outside_module_is_built_too() {
    let main =
        "#[path = \"../../../far.rs\"] mod far; fn main() { print!(\"{}\", far::A + tools::B) }";
    let scratch = Scratch::with_problem(main);
    scratch.write("far.rs", "pub const A: u8 = 1;");
    scratch.add_crate("tools", 2021, "");
    scratch.write("crates/tools/src/lib.rs", "pub const B: u8 = 2;");
    scratch.configure("dependencies", "tools.path = '../tools'");
    scratch.judge("verify").success();
    scratch.write_old("far.rs", "pub const A: u8 = 2;");
    scratch.judge("verify").code(1);
    scratch.write_old("crates/tools/src/lib.rs", "pub const B: u8 = 1;");
    scratch.judge("verify").success();
}

#[test]
fn a_build_by_hand_in_between_is_not_trusted() {
    let scratch = Scratch::with_problem(WRONG);
    scratch.judge("verify").code(1);
    scratch.write(MAIN, RIGHT);
    check(&mut scratch.command(env!("CARGO"), "build --release -p sum")).success();
    scratch.write_old(MAIN, WRONG);
    scratch.judge("verify").code(1);
}

#[test]
fn two_clones_may_share_a_target_folder() {
    let mut wrong = Scratch::with_problem(WRONG);
    let right = Scratch::with_problem(RIGHT);
    wrong.target = right.target.clone();
    right.judge("verify").success();
    wrong.judge("verify").code(1);
    right.judge("verify").success();
}

#[test]
fn nothing_is_built_again_if_nothing_has_changed() {
    let scratch = Scratch::with_problem(SUM);
    let binary = scratch.target.join(format!("release/sum{}", std::env::consts::EXE_SUFFIX));
    let built = || {
        scratch.judge("verify").success();
        binary.metadata().unwrap().modified().unwrap()
    };
    assert_eq!(built(), built());
    assert_eq!(fs::read_dir(scratch.target.join("judge/running")).unwrap().count(), 0);
}

#[test]
#[ignore = "builds a problem's tests"]
fn cargo_test_notices_an_older_file_too() {
    let scratch = Scratch::with_harness();
    scratch.judge("new older").success();
    scratch.add_case("fixtures/older/one", "3", "3");
    let test = || check(&mut scratch.command(env!("CARGO"), "test -p older --test fixtures"));
    test().success();
    scratch.write_old("crates/older/src/main.rs", WRONG);
    test().failure().stdout(has(&["WA"]));
}

#[test]
#[ignore = "builds a problem's tests"]
fn cargo_test_notices_an_older_file_outside_src_or_in_a_library() {
    let scratch = Scratch::with_harness();
    scratch.judge("new farther").success();
    scratch.add_case("fixtures/farther/one", "", "3");
    scratch.add_crate("terms", 2021, "");
    scratch.write("crates/terms/src/lib.rs", "pub const C: u8 = 1;");
    let dependency = "[dependencies]\nterms.path = '../terms'";
    scratch.edit("crates/farther/Cargo.toml", "[dependencies]", dependency);
    scratch.write("far.rs", "pub const A: u8 = 1;");
    scratch.write("far.txt", "b");
    let main = r#"#[path = "../../../far.rs"] mod far;
        fn main() { print!("{}", far::A + include_str!("../../../far.txt").len() as u8 + terms::C) }"#;
    scratch.write("crates/farther/src/main.rs", main);
    let test = || check(&mut scratch.command(env!("CARGO"), "test -p farther --test fixtures"));
    test().success();
    scratch.write_old("far.txt", "bb");
    test().failure().stdout(has(&["WA"]));
    scratch.write_old("far.rs", "pub const A: u8 = 0;");
    test().success();

    // Cargo builds the solution again, but with the library as it was.
    scratch.write("crates/farther/src/main.rs", "fn main() { print!(\"{}\", terms::C + 2) }");
    test().success();
    scratch.write_old("crates/terms/src/lib.rs", "pub const C: u8 = 2;");
    scratch.write("crates/farther/src/main.rs", "fn main() { print!(\"{}\", 2 + terms::C) }");
    test().failure().stdout(has(&["WA"]));
}

#[test]
#[ignore = "builds a build script many times"]
fn a_build_script_runs_again_when_its_data_is_replaced() {
    for (data, order) in
        [("data/3", "cargo::rerun-if-changed=../../data"), ("crates/tools/data/3", "")]
    {
        let scratch = Scratch::with_problem("fn main() { print!(\"{}\", tools::TEXT) }");
        scratch.add_crate("tools", 2021, "");
        scratch.configure("dependencies", "tools.path = '../tools'");
        scratch.write("crates/tools/src/lib.rs", "pub const TEXT: &str = env!(\"TEXT\");");
        let folder = scratch.root.join(data).with_file_name("");
        let script = format!(
            r#"fn main() {{
                let files = std::fs::read_dir({folder:?}).unwrap().map(|it| it.unwrap().path());
                let text: String = files.map(|it| std::fs::read_to_string(it).unwrap()).collect();
                println!("cargo:rustc-env=TEXT={{text}}\n{order}");
            }}"#
        );
        scratch.write("crates/tools/build.rs", script);
        scratch.write(data, "3");
        scratch.judge("verify").success();
        scratch.judge("verify").success();
        scratch.write_old(data, "4");
        scratch.write(MAIN, scratch.read(MAIN) + "\n");
        scratch.judge("verify --fail-fast").code(1);
        scratch.write_old(data, "3");
        scratch.judge("verify").success();
        scratch.write_old(&format!("{data}-more"), "3");
        scratch.judge("verify").code(1);
    }
}

#[test]
fn cargo_s_platform_and_base_folder_hide_no_older_file() {
    let scratch = Scratch::with_problem(RIGHT);
    let host = stdout(&check(&mut scratch.command("rustc", "--print host-tuple")));
    let verify = || {
        let mut command = scratch.command(JUDGE, "verify --debug");
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", scratch.root.join("crates"));
        check(command.env("CARGO_BUILD_TARGET", host.trim()))
    };
    verify().success();
    verify().success();
    scratch.write_old(MAIN, WRONG);
    verify().code(1).stdout(has(&["WA"]));
}

/// A checker in C that exits with `STATUS`, which a header in the workspace's root defines.
#[cfg(unix)]
fn with_checker() -> Scratch {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", "checker = 'check.c'");
    scratch.write(
        "crates/sum/check.c",
        "#include \"넓은\u{3000}칸.h\"\nint main() { return STATUS; }",
    );
    scratch.write("넓은\u{3000}칸.h", "#define STATUS 0");
    scratch
}

#[cfg(unix)]
#[test]
fn a_checker_follows_its_header_and_a_nearer_one() {
    let scratch = with_checker();
    scratch.judge("verify -- true").success();
    scratch.write_old("넓은\u{3000}칸.h", "#define STATUS 1");
    scratch.judge("verify -- true").code(1);
    scratch.write("crates/sum/넓은\u{3000}칸.h", "#define STATUS 0");
    scratch.judge("verify -- true").success();
}

#[cfg(unix)]
#[test]
fn a_checker_follows_a_system_header_and_is_compiled_once_for_each() {
    let scratch = with_checker();
    scratch.write(
        "crates/sum/check.c",
        "#include <a.h>\n#include <b.h>\nint main() { return A + B; }",
    );
    scratch.write("listed/a.h", "#define A 0");
    scratch.write("system/b.h", "#define B 0");
    scratch
        .script("counting", "echo >> \"${0%/*}/calls\"; exec \"$@\" -isystem \"${0%/*}/system\"");
    let verify = || {
        let mut command = scratch.command(JUDGE, "verify -- true");
        check(command.env("CC", "./counting cc -pipe").env("C_INCLUDE_PATH", "listed"))
    };
    verify().success();
    verify().success();
    assert_eq!(scratch.read("calls"), "\n");
    scratch.write_old("listed/a.h", "#define A 1");
    verify().code(1).stdout(has(&["WA"]));
    scratch.write_old("system/b.h", "#define B -1");
    verify().success();
}

#[cfg(unix)]
#[test]
fn a_header_that_is_saved_during_the_build_is_not_missed() {
    let scratch = with_checker();
    let header = scratch.root.join("넓은\u{3000}칸.h");
    scratch.script("cc", &format!("cc \"$@\" && echo '#define STATUS 1' > '{}'", header.display()));
    let verify =
        || check(scratch.command(JUDGE, "verify -- true").env("CC", scratch.root.join("cc")));
    verify().success();
    verify().code(1);
}

#[test]
fn with_plain_set_every_build_has_the_plain_reader() {
    let scratch = Scratch::with_problem("fn main() { println!(\"{}\", io_util::PROBE) }");
    let probe = "\n/// Tells the readers apart.\npub const PROBE: u8 = 2 + cfg!(feature = \"plain\") as u8;";
    scratch.write("crates/io-util/src/lib.rs", scratch.read("crates/io-util/src/lib.rs") + probe);
    scratch.configure("package.metadata.judge", "plain = true");
    scratch.judge("verify").success();
    scratch.judge("run sum --case one").success().stdout("3\n");
}
