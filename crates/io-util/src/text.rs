//! The rules of the input's text, which both builds keep.

/// The most that one read asks for.
///
/// It is not a whole number of pages. On AMD Zen 3 the kernel's copy is several times slower when
/// its target lies 1 to 31 bytes further into a page than its source, and glibc starts a large
/// buffer 16 bytes into one. With this size, few reads meet that.
pub(crate) const CHUNK: usize = 60_000;
pub(crate) const LONGEST_TOKEN: usize = 64 << 20;
/// The most white space that looking ahead keeps.
pub(crate) const LONGEST_GAP: usize = 1 << 20;
pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// How much of a token an error quotes.
pub(crate) const QUOTED_BYTES: usize = 48;
/// The end-of-file mark of DOS, which old data has. Between tokens it counts as white space.
pub(crate) const END_MARK: u8 = 0x1A;

/// Space, tab, line feed, vertical tab, form feed, carriage return or that mark.
#[inline]
pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | END_MARK)
}

#[inline]
pub(crate) fn ends_line(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
