//! Searches that go over every byte of a long text.

/// Space, tab, line feed, vertical tab, form feed or carriage return, as for io-util and C's `isspace`.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The white space at the start of a text, and the token after it. Either may be empty.
pub fn gap_and_token(text: &[u8]) -> (&[u8], &[u8]) {
    let (gap, rest) = text.split_at(text.iter().take_while(|&&byte| is_space(byte)).count());
    (gap, &rest[..rest.iter().take_while(|&&byte| !is_space(byte)).count()])
}

pub fn count_line_ends(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// How many bytes two texts have in common at their start.
pub fn common_start(one: &[u8], other: &[u8]) -> usize {
    // Slices are compared many bytes at a time.
    const BLOCK: usize = 256;
    let blocks = one.chunks_exact(BLOCK).zip(other.chunks_exact(BLOCK));
    let same = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    same + one[same..].iter().zip(&other[same..]).take_while(|(a, b)| a == b).count()
}
