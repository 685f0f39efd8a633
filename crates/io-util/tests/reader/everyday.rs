//! Arrays, grids of bytes, indices and lists, and the errors that name a sibling method.

use super::{message, scanner};
use io_util::Scanner;

#[test]
fn an_array_reads_each_part_in_turn() {
    let mut input = scanner("1 a 2 b\n3 x");
    assert_eq!(input.read::<[(u8, char); 2]>().unwrap(), [(1, 'a'), (2, 'b')]);
    assert!(message(input.read::<[u8; 2]>()).starts_with("line 2, column 3: expected an integer"));
}

#[test]
fn a_byte_grid_has_rows_of_one_length() {
    assert_eq!(scanner("#.\r\n.#").byte_grid(2, 2).unwrap(), [b"#.", b".#"]);
    let error = "line 2, column 1: expected a row of 2 bytes, found \".#.\"";
    assert_eq!(message(scanner("#.\n.#.").byte_grid(2, 2)), error);
}

#[test]
fn an_index_counts_from_one() {
    let mut input = scanner("1 0 -1");
    assert_eq!(input.index().unwrap(), 0);
    assert!(message(input.index()).starts_with("line 1, column 3: expected an index from 1"));
    assert!(message(input.index()).starts_with("line 1, column 5: expected an index from 1"));
}

#[test]
fn many_stops_at_the_first_error() {
    let error = message(scanner("1 x y").many(usize::MAX, |input| input.read::<u8>()));
    assert!(error.ends_with("found \"x\""), "{error}");
}

#[test]
fn an_error_names_the_method_that_would_cure_it() {
    assert!(message(scanner("101111").grid::<char>(1, 6)).contains("`byte_grid`"));
    assert!(message(scanner("101111").grid::<u8>(1, 6)).contains("`byte_grid`"));
    assert!(message(scanner("ab").read::<char>()).contains("`word_chars`"));
    assert!(message(scanner("# .").byte_grid(1, 2)).contains("`grid`"));
    assert!(message(scanner("0").index()).contains("`read`"));
    assert!(message(scanner(b"\xFF").word()).contains("`word_bytes`"));
}

#[test]
fn a_byte_order_mark_may_stand_before_a_space() {
    assert_eq!(scanner("\u{FEFF} 7").read::<u8>().unwrap(), 7);
}

#[test]
fn debug_shows_the_message_and_its_advice() {
    let error = scanner("ab").read::<char>().unwrap_err();
    let start = r#"line 1, column 1: expected one character, found "ab": `word_chars` reads"#;
    assert!(format!("{error:?}").starts_with(start), "{error:?}");
}

#[test]
fn an_absurd_size_is_an_error() {
    const ABSURD: usize = usize::MAX / 16;
    let refusal =
        format!("line 1, column 1: a grid with no columns may have 16777216 rows, not {ABSURD}");
    assert_eq!(message(scanner("").grid::<u8>(ABSURD, 0)), refusal);
    assert_eq!(message(scanner("").byte_grid(ABSURD, 0)), refusal);
    assert_eq!(scanner("").byte_grid(3, 0).unwrap(), [[]; 3]);
    assert!(message(scanner("1").grid::<u8>(ABSURD, ABSURD)).ends_with("the end of the input"));
}

#[test]
fn a_row_is_what_single_reads_give_and_leaves_the_same_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    let odd = ["+5", "007", "-2147483648", "000000000000000000000012"];
    let token = |rng: &mut fastrand::Rng| match rng.usize(..200) {
        rare @ 0..=3 => odd[rare].to_string(),
        _ => (rng.i32(..) >> rng.u32(..32)).to_string(),
    };
    let gaps = [" ", "\n", "\r\n", "   "];
    let text: String = (0..50_000).map(|_| token(&mut rng) + gaps[rng.usize(..4)]).collect();
    let mut by_row = scanner(&text);
    let mut singly = scanner(&text);
    for count in [0, 1, 2, 100, 30_000, 7] {
        let expected = singly.many(count, |input| input.read::<i32>()).unwrap();
        assert_eq!(by_row.row::<i32>(count).unwrap(), expected);
        assert_eq!(by_row.error("").to_string(), singly.error("").to_string());
    }
    assert_eq!(
        message(by_row.row::<u8>(1000)),
        message(singly.many(1000, |input| input.read::<u8>()))
    );
}

#[test]
fn the_types_can_cross_threads_and_panics() {
    fn crosses<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    crosses::<(io_util::Output, Scanner, io_util::Error)>();
}
