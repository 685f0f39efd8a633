//! How a compiler is named, and how what it prints is read.

use judge_core::program::compile::{compiler, header_advice};
use judge_core::program::reading::{Dialect, prerequisites};

#[test]
fn a_compiler_s_variable_holds_words_or_one_path() {
    let words = |setting: &str| {
        let command = compiler(setting.into(), "c++").unwrap();
        let words = [command.get_program()].into_iter().chain(command.get_args());
        Vec::from_iter(words.map(|word| word.to_str().unwrap().to_owned()))
    };
    assert_eq!(words(" ccache  g++ -pipe"), ["ccache", "g++", "-pipe"]);
    assert_eq!(words(""), ["c++"]);
    let file = tempfile::Builder::new().prefix("my compiler").tempfile().unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(words(path), [path]);
}

#[test]
fn boost_has_to_be_installed() {
    let complaint = "a.cpp:1:10: fatal error: boost/any.hpp: No such file or directory";
    let advice = header_advice(complaint, "/p/a.cpp".as_ref()).unwrap();
    assert!(advice.contains("Boost has to be installed"), "{advice}");
}

#[test]
fn only_a_plain_space_parts_two_paths() {
    let rule = "out: /a\u{3000}b/c\\ d.h \\\n /e\\#$$.h\n";
    assert_eq!(prerequisites(rule, Dialect::C).unwrap(), ["/a\u{3000}b/c d.h", "/e#$.h"]);
}

#[test]
fn a_windows_path_keeps_its_colon_and_its_backslashes() {
    let rule = "C:\\out.exe: C:\\my\\ work\\$$.rs\r\n\r\nC:\\other.rs:\r\n";
    assert_eq!(prerequisites(rule, Dialect::Rust).unwrap(), ["C:\\my work\\$$.rs"]);
}
