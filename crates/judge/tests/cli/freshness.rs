//! What is judged is the files as they are, whatever their times say.

use crate::scratch::{JUDGE, SUM, Scratch, check, has};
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
#[ignore = "builds the test harness anew"]
fn cargo_test_notices_an_older_file_too() {
    let scratch = Scratch::with_harness();
    scratch.judge("new older").success();
    scratch.add_case("fixtures/older/one", "3", "3");
    let test = || check(&mut scratch.command(env!("CARGO"), "test -p older --test fixtures"));
    test().success();
    scratch.write_old("crates/older/src/main.rs", WRONG);
    test().failure().stdout(has(&["WA"]));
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
