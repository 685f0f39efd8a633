//! `init` and `archive`. `.ci/own-workspace` does the same with a tool that is installed from Git.

use crate::scratch::{JUDGE, SUM, Scratch, UNOPTIMISED, check, has, repository, stdout};
use itertools::Itertools;
use std::fs;

/// A folder with nothing in it.
fn empty() -> Scratch {
    let scratch = Scratch::new();
    fs::remove_dir_all(&scratch.root).unwrap();
    fs::create_dir(&scratch.root).unwrap();
    scratch
}

#[test]
fn outside_a_workspace_a_command_names_init() {
    let scratch = empty();
    for command in ["new 1000", "verify", "list", "bundle", "archive sum"] {
        scratch.judge(command).code(2).stderr(has(&["init DIR"]));
    }
}

#[test]
fn a_new_workspace_takes_a_problem_that_uses_its_library_and_holds_nothing_of_the_tool() {
    let scratch = empty();
    let run = scratch.judge("init .").success().stderr(has(&["builds only where that folder is"]));
    run.stdout(has(&["next:\n    cargo judge new 1000\n"]));
    for block in scratch.read("README.md").split("```") {
        assert!(block.lines().filter_map(|line| line.find(" # ")).all_equal(), "{block}");
    }
    scratch.judge("new sum").success();
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + UNOPTIMISED);
    scratch.drop_itertools("sum");
    scratch.write("crates/library/src/lib.rs", "pub fn three() -> u8 { 3 }\npub fn unreached() {}");
    scratch.write("crates/sum/src/main.rs", "fn main() { println!(\"{}\", library::three()) }");
    scratch.add_case("fixtures/sum/one", "1 2\n", "3\n");
    scratch.judge("verify").success().stdout(has(&["1/1"]));
    let bundle = stdout(&scratch.judge("bundle sum").success().stderr(has(&["passes 1 fixture"])));
    assert!(bundle.contains("fn three") && !bundle.contains("unreached"), "{bundle}");
    let lock = scratch.read("Cargo.lock");
    assert!(lock.contains("\"problem-kit\"") && !lock.contains("\"bundler\""));
}

#[test]
fn an_existing_workspace_gets_a_library_once_unless_it_has_one() {
    for (member, path) in [("one", "../library"), ("library", "../../mine")] {
        let scratch = empty();
        scratch.write("Cargo.toml", "[workspace]\nmembers = ['mine']");
        add_package(&scratch, "mine", member, "");
        scratch.judge("init .").success();
        scratch.judge("new sum").success();
        let manifest = scratch.read("crates/sum/Cargo.toml");
        assert!(manifest.contains(&format!("library = {{ path = \"{path}\" }}")), "{manifest}");
    }
}

#[test]
fn a_library_that_was_removed_stays_away() {
    let scratch = empty();
    scratch.judge("init .").success();
    scratch.add_problem("sum", SUM);
    fs::remove_dir_all(scratch.root.join("crates/library")).unwrap();
    scratch.judge("init .").success();
    scratch.judge("new other").success();
    assert!(!scratch.read("crates/other/Cargo.toml").contains("library"));
}

#[test]
fn an_existing_workspace_gains_keys_and_loses_nothing() {
    let scratch = empty();
    let own = "# Mine.\n[workspace]\nmembers = []\n[workspace.package]\nedition = '2018'\n";
    scratch.write("Cargo.toml", own);
    scratch.write("README.md", "mine");
    scratch
        .judge("init .")
        .success()
        .stdout(has(&["workspace.dependencies.io-util in Cargo.toml"]));
    let manifest = scratch.read("Cargo.toml");
    assert!(manifest.starts_with("# Mine.") && manifest.contains("edition = '2018'"), "{manifest}");
    assert_eq!(scratch.read("README.md"), "mine");
    scratch.judge("init .").success().stdout(has(&[". has all that it needs"]));
}

#[test]
fn without_the_alias_a_hint_names_the_program() {
    let scratch = empty();
    // Cargo sets this variable when it runs the tool, and for this test too.
    let installed = |line| check(scratch.command(JUDGE, line).env_remove("CARGO_MANIFEST_DIR"));
    installed("init .").success();
    installed("new sum")
        .success()
        .stdout(has(&["add sum"]))
        .stdout(predicates::function::function(|text: &str| !text.contains("cargo judge")));
}

#[test]
fn a_workspace_within_the_clone_gets_no_alias() {
    let folder = tempfile::tempdir_in(repository()).unwrap();
    check(empty().command(JUDGE, "init .").current_dir(&folder)).success();
    assert!(folder.path().join("Cargo.lock").exists() && !folder.path().join(".cargo").exists());
}

fn add_package(scratch: &Scratch, folder: &str, name: &str, rest: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    scratch.write(format!("{folder}/Cargo.toml"), manifest);
    scratch.write(format!("{folder}/src/lib.rs"), "");
}

/// Checks that `init` gives this reason, and leaves every file as it was.
#[track_caller]
fn assert_refuses(scratch: &Scratch, folder: &str, reason: &str) {
    let files = || {
        let entries = walkdir::WalkDir::new(&scratch.root).sort_by_file_name().into_iter();
        Vec::from_iter(entries.flatten().map(|it| (fs::read(it.path()).ok(), it.into_path())))
    };
    let before = files();
    scratch.judge(&format!("init {folder}")).code(2).stderr(has(&[reason]));
    assert_eq!(files(), before);
}

#[test]
fn packages_below_the_folder_are_not_broken() {
    let scratch = empty();
    add_package(&scratch, "contests/abc300", "abc300", "");
    assert_refuses(&scratch, ".", "abc300 would stop building");
    add_package(&scratch, ".", "top", "");
    assert_refuses(&scratch, ".", "abc300 would stop building");
    scratch.judge("init problems").success().stdout(has(&["cd problems\n"]));
}

#[test]
fn a_workspace_around_the_folder_is_not_broken() {
    let scratch = empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']");
    add_package(&scratch, "crates/one", "one", "");
    assert_refuses(&scratch, "crates/inner", "would stop building");
    assert_refuses(&scratch, "crates", "would stop building");
    assert_refuses(&scratch, "crates/one", "no member of another workspace");
}

#[test]
fn a_member_is_not_pushed_out_of_its_workspace() {
    let scratch = empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['archive/*']");
    add_package(&scratch, "archive/old", "old", "");
    assert_refuses(&scratch, ".", "old would leave the workspace");
}

#[test]
fn a_package_becomes_a_member_only_if_it_loses_no_settings() {
    let scratch = empty();
    add_package(&scratch, ".", "top", "[dependencies]\nalgo.path = 'algo'");
    add_package(&scratch, "algo", "algo", "[profile.dev]\nopt-level = 3");
    assert_refuses(&scratch, ".", "algo would become a member");
    add_package(&scratch, "algo", "algo", "");
    let warnings = ["algo is now a member", "cargo test --workspace"];
    scratch.judge("init .").success().stderr(has(&warnings));
}

#[test]
fn a_pattern_of_members_that_takes_every_folder_is_named() {
    let scratch = empty();
    add_package(&scratch, "one", "one", "");
    for pattern in ["*", "./*/", "*/*"] {
        scratch.write("Cargo.toml", format!("[workspace]\nmembers = ['{pattern}']"));
        assert_refuses(&scratch, ".", &format!("{pattern:?} in workspace.members"));
    }
}

#[test]
fn what_the_user_s_own_files_lack_is_named() {
    let scratch = empty();
    add_package(&scratch, "one", "one", "");
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['one']\ndefault-members = ['one']");
    scratch.write(".gitignore", "# target\n*.log\n");
    scratch.judge("init .").success().stderr(has(&["cargo test --workspace", "add `/target`"]));
    assert!(scratch.read("README.md").contains("cargo test --workspace"));
}

#[cfg(unix)]
#[test]
fn a_private_manifest_stays_private() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = empty();
    scratch.write("Cargo.toml", "[workspace]");
    let manifest = scratch.root.join("Cargo.toml");
    fs::set_permissions(&manifest, fs::Permissions::from_mode(0o600)).unwrap();
    scratch.judge("init .").success();
    assert_eq!(manifest.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

fn with_three() -> Scratch {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_problem("old1", SUM);
    scratch.add_problem("old2", SUM);
    scratch
}

#[test]
fn a_problem_that_is_put_away_comes_back_unchanged() {
    let scratch = with_three();
    let manifest = scratch.read("crates/old1/Cargo.toml");
    scratch.judge("archive old*").success();
    assert!(!scratch.root.join("fixtures/old1").exists());
    scratch.judge("list").success().stdout(has(&["sum", "2 problems put away"]));
    scratch.judge("new old1").success();
    assert_eq!(scratch.read("crates/old1/Cargo.toml"), manifest);
    assert_eq!(scratch.read("crates/old1/src/main.rs"), SUM);
    assert_eq!(scratch.read("fixtures/old1/one.out"), "3\n");
}

#[test]
fn nothing_is_put_away_if_one_place_is_taken() {
    let scratch = with_three();
    scratch.write("archive/fixtures/old2/mine", "");
    scratch.judge("archive old1 old2").code(2).stderr(has(&["exists already"]));
    assert_eq!(scratch.read("crates/old1/src/main.rs"), SUM);
}

#[test]
fn a_broken_manifest_is_named_and_can_be_put_away() {
    let scratch = with_three();
    scratch.write("crates/old1/Cargo.toml", "[");
    scratch.judge("list").code(2).stderr(has(&["old1", "Cargo.toml", "archive"]));
    scratch.judge("archive old1").success();
    scratch.judge("list").success();
}

#[test]
fn fixtures_without_a_crate_are_listed() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_case("fixtures/gone/one", "", "");
    scratch.judge("list").success().stdout(has(&["fixtures/gone has no crate"]));
}
