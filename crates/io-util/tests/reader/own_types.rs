//! `parsed` reads a solution's own types.

use super::{message, scanners};
use io_util::{Readable, Result, Scanner};
use std::any::type_name;
use std::io::Read;
use std::str::FromStr;

#[derive(Debug, PartialEq)]
struct ModSeven(u64);

/// It has neither `Display` nor `Debug`.
struct Refusal;

impl FromStr for ModSeven {
    type Err = Refusal;

    fn from_str(token: &str) -> Result<Self, Refusal> {
        token.parse().map(|value: u64| ModSeven(value % 7)).map_err(|_| Refusal)
    }
}

impl Readable for ModSeven {
    fn read<R: Read>(input: &mut Scanner<R>) -> Result<Self> {
        input.parsed()
    }
}

#[test]
fn parsed_takes_one_token_among_other_reads() {
    for mut input in scanners("2 9 10\r\n11 x\nthe rest") {
        let count = input.read().unwrap();
        let values: Vec<ModSeven> = input.many(count, Scanner::parsed).unwrap();
        assert_eq!(values, [ModSeven(2), ModSeven(3)]);
        assert_eq!(input.read::<(ModSeven, char)>().unwrap(), (ModSeven(4), 'x'));
        assert_eq!(input.line().unwrap(), "the rest");
    }
}

#[test]
fn a_refused_token_is_named_with_its_place_and_type() {
    let name = type_name::<ModSeven>();
    let error = format!("line 2, column 3: expected a value of type {name}, found \"-1\"");
    for mut input in scanners("8\n  -1 9") {
        assert_eq!(input.parsed::<ModSeven>().unwrap(), ModSeven(1));
        assert_eq!(message(input.parsed::<ModSeven>()), error);
        assert_eq!(input.parsed::<ModSeven>().unwrap(), ModSeven(2));
    }
}

#[test]
fn a_type_that_takes_any_text_gets_neither_broken_utf8_nor_the_end() {
    for mut input in scanners(b"a\xFF \n") {
        assert!(message(input.parsed::<String>()).ends_with("found \"a\u{FFFD}\""));
        assert!(message(input.parsed::<String>()).ends_with("found the end of the input"));
    }
}
