//! The writes that a solution calls.

use crate::build::{send_or_fail, Output};
use crate::error::Result;
use crate::writable::Writable;
use std::fmt::{self, Display};
use std::process;

impl Output {
    /// Writes one line: an integer, a string, or a tuple or slice of those with spaces between them.
    /// For integers this is several times as fast as `writeln!`. [`Shown`](crate::Shown) lets it
    /// write any type that has `Display`.
    ///
    /// ```
    /// io_util::run(|_input, output| {
    ///     output.line(42)?;
    ///     output.line(("YES", -1))?;
    ///     output.line(&vec![3, 1, 2])
    /// });
    /// ```
    #[inline(always)]
    pub fn line(&mut self, value: impl Writable) -> Result {
        value.put(self, b'\n')
    }

    /// Writes a [`line`](Self::line) for each item.
    ///
    /// ```
    /// let edges = vec![(1, 2), (2, 3)];
    /// io_util::run(|_input, output| output.lines(&edges));
    /// ```
    pub fn lines<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) -> Result {
        for value in values {
            self.line(value)?;
        }
        Ok(())
    }

    /// Writes bytes as a line of text, such as a row of a [`byte_grid`](crate::Scanner::byte_grid).
    /// [`line`](Self::line) would write them as numbers.
    ///
    /// ```
    /// io_util::run(|_input, output| output.text(b"#..#"));
    /// ```
    pub fn text(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        self.write_all(bytes.as_ref())?;
        self.write_all(b"\n")
    }

    /// Writes characters as one word on a line, from any iterator of `char` or `&char`.
    /// [`line`](Self::line) would put spaces between them.
    ///
    /// ```
    /// let row = vec!['#', '.', '.'];
    /// io_util::run(|_input, output| {
    ///     output.chars(&row)?;
    ///     output.chars("stressed".chars().rev())
    /// });
    /// ```
    pub fn chars<C>(&mut self, characters: impl IntoIterator<Item = C>) -> Result
    where
        // An import of this trait would stay in every bundle.
        C: ::std::borrow::Borrow<char>,
    {
        let word: String = characters.into_iter().map(|character| *character.borrow()).collect();
        self.text(word)
    }

    /// Sends what has been written, and ends the program with exit status 0. This is the sure way
    /// out of a deep search.
    pub fn exit(&mut self) -> ! {
        send_or_fail();
        process::exit(0)
    }

    /// Writes formatted text. This is what `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        self.append_formatted(text)
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn write_all(&mut self, bytes: &[u8]) -> Result {
        self.append(bytes)
    }

    /// Writes one line of any values that have `Display`, with a space between them.
    ///
    /// ```
    /// io_util::run(|_input, output| output.row([1, 2, 3]));
    /// ```
    pub fn row<T: Display>(&mut self, values: impl IntoIterator<Item = T>) -> Result {
        let mut gap = "";
        for value in values {
            write!(self, "{gap}{value}")?;
            gap = " ";
        }
        writeln!(self)
    }

    /// Sends what has been written so far. Under [`run`](crate::run), a read that waits does that too.
    pub fn flush(&mut self) -> Result {
        send_or_fail();
        Ok(())
    }
}
