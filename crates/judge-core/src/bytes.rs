//! The loops that go over every byte of a long text.
//!
//! The tool is built without optimisation, so that a newcomer's first command is quick. Then an
//! iterator costs ten times what an index does, and only calls into the C library are fast.

/// Space, tab, line feed, vertical tab, form feed or carriage return, as for io-util and C's `isspace`.
macro_rules! space {
    () => {
        b' ' | b'\t'..=b'\r'
    };
}

/// A function that gives the first index, from one on, whose byte matches or else the length.
macro_rules! finder {
    ($(#[$note:meta])* $name:ident: $found:pat, $wanted:literal) => {
        $(#[$note])*
        pub fn $name(text: &[u8], mut at: usize) -> usize {
            let length = text.len();
            while at < length && matches!(text[at], $found) != $wanted {
                at += 1;
            }
            at
        }
    };
}

finder!(next_space: space!(), true);
finder!(next_word: space!(), false);
finder!(next_line_end: b'\n', true);
finder!(
    /// The next byte that may start something to repair.
    next_suspect: b'\r' | 0xC2 | 0xE2 | 0xEF, true
);

pub fn is_space(byte: u8) -> bool {
    matches!(byte, space!())
}

pub fn count_line_ends(text: &[u8]) -> usize {
    let (mut count, mut at) = (0, next_line_end(text, 0));
    while at < text.len() {
        (count, at) = (count + 1, next_line_end(text, at + 1));
    }
    count
}

/// How many bytes two texts have in common at their start.
pub fn common_start(one: &[u8], other: &[u8]) -> usize {
    let (most, mut same) = (one.len().min(other.len()), 0);
    for step in [1 << 16, 256, 16, 1] {
        while same + step <= most && one[same..same + step] == other[same..same + step] {
            same += step;
        }
    }
    same
}
