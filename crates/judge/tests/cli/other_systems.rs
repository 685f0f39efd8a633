//! What Windows and macOS would do, as far as this system can stand in. `.ci/windows` has the rest.

use crate::scratch::{JUDGE, SUM, Scratch, check, has};

#[test]
fn a_capped_stack_is_named() {
    let scratch = Scratch::with_problem(
        "use std::hint::black_box;
        fn down(left: u32) -> u32 { if left == 0 { 3 } else { black_box(&[down(left - 1); 250])[0] } }
        fn main() { println!(\"{}\", down(40_000)) }",
    );
    let mut capped = scratch.command("sh", "-c");
    capped.args(["ulimit -s 16384 && exec \"$0\" verify sum", JUDGE]);
    check(&mut capped).code(1).stdout(has(&["caps the stack at 16 MiB", "run_with_stack"]));
}

#[test]
fn a_device_s_name_is_a_warning() {
    Scratch::new().judge("new com1").success().stderr(has(&["Windows keeps the name"]));
}

#[test]
#[ignore = "needs Python"]
fn a_python_that_only_opens_a_store_is_passed_over() {
    let scratch = Scratch::with_problem(SUM);
    scratch.script("bin/python3", "exit 49");
    scratch.script("bin/py", "exec /usr/bin/python3 \"$@\"");
    scratch.write("other.py", "print(3)");
    let path = format!("{}/bin:{}", scratch.root.display(), std::env::var("PATH").unwrap());
    check(scratch.command(JUDGE, "verify sum -- other.py").env("PATH", path)).success();
}

#[test]
#[ignore = "needs Clang and libc++"]
fn gcc_s_header_compiles_with_apple_s_library() {
    let scratch = Scratch::with_problem(SUM);
    scratch.script("apple", "exec clang++ -stdlib=libc++ \"$@\"");
    let source = "#include <bits/stdc++.h>\nint main() { std::cout << std::set{_LIBCPP_VERSION, 1, 2}.size(); }";
    scratch.write("other.cpp", source);
    check(scratch.command(JUDGE, "verify sum -- other.cpp").env("CXX", scratch.root.join("apple")))
        .success();
}
