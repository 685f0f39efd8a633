//! The reads that a solution calls.

use crate::build::Scanner;
use crate::error::{advised, Error, Result};
use crate::readable::Readable;
use crate::text::{ends_line, END_MARK, LONGEST_TOKEN, QUOTED_BYTES};
use std::any::type_name;
use std::fmt::Display;
use std::io::{self, IsTerminal, Read};
use std::mem;
use std::ops::RangeInclusive;
use std::str;

/// A row of no columns takes memory and no input, so the input's end cannot bound their number.
const MOST_EMPTY_ROWS: usize = 1 << 24;

/// An empty vector for `count` values. A count comes from the input, so it is trusted only so far.
fn reserve<T>(count: usize) -> Vec<T> {
    const MOST_BYTES: usize = 16 << 20;
    Vec::with_capacity(count.min(MOST_BYTES / mem::size_of::<T>().max(1)))
}

impl Scanner {
    /// Reads standard input. It reads ahead, so make only one.
    pub fn stdin() -> Self {
        Scanner::new(io::stdin())
    }
}

impl<R: Read> Scanner<R> {
    /// Reads one value of any [`Readable`] type.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
    }

    /// Reads one token as any type that has `FromStr`, such as a modular integer of your own.
    ///
    /// An error names the place, the type and the token. It leaves out the type's own error, which
    /// therefore needs no `Display`. The end of the input is an error even if the type parses `""`.
    ///
    /// ```
    /// use std::net::Ipv4Addr;
    ///
    /// let mut input = io_util::Scanner::new(&b"10.0.0.1\nmaybe"[..]);
    /// let host: Ipv4Addr = input.parsed()?;
    /// assert_eq!(host.octets(), [10, 0, 0, 1]);
    /// assert_eq!(
    ///     input.parsed::<bool>().unwrap_err().to_string(),
    ///     r#"line 2, column 1: expected a value of type bool, found "maybe""#
    /// );
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn parsed<T: str::FromStr>(&mut self) -> Result<T> {
        self.advance()?;
        let value = match self.token() {
            [] => None,
            _ => self.parse(),
        };
        value.ok_or_else(|| self.error(&format!("a value of type {}", type_name::<T>())))
    }

    /// Reads a value that must lie in `range`. An error calls it `name`.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"7\n 201"[..]);
    /// assert_eq!(input.read_in("a price", 0..=200)?, 7);
    /// assert_eq!(
    ///     input.read_in("a price", 0..=200).unwrap_err().to_string(),
    ///     r#"line 2, column 2: expected a price from 0 to 200, found "201""#
    /// );
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn read_in<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: Readable + PartialOrd + Display,
    {
        match self.read() {
            Ok(value) if range.contains(&value) => Ok(value),
            Err(error) if self.could_not_read() => Err(error),
            _ => {
                let (least, most) = range.into_inner();
                Err(self.error(&format!("{name} from {least} to {most}")))
            }
        }
    }

    /// Reads a position that the input counts from 1, and gives it counted from 0.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"3 0"[..]);
    /// assert_eq!(input.index()?, 2);
    /// assert!(input.index().is_err());
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn index(&mut self) -> Result<usize> {
        const EXPECTED: &str = "an index from 1";
        match self.read::<usize>() {
            Ok(0) => Err(self.error_with_advice(EXPECTED, "`read` takes one that counts from 0")),
            Ok(position) => Ok(position - 1),
            Err(error) if self.could_not_read() => Err(error),
            Err(_) => Err(self.error(EXPECTED)),
        }
    }

    /// Calls `one` `count` times, and collects what it reads. Unlike in a `map`, `?` works there.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"1 2\n2 3\n"[..]);
    /// let edges = input.many(2, |input| Ok((input.index()?, input.index()?)))?;
    /// assert_eq!(edges, [(0, 1), (1, 2)]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline]
    pub fn many<T>(
        &mut self,
        count: usize,
        mut one: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = reserve(count);
        for _ in 0..count {
            values.push(one(self)?);
        }
        Ok(values)
    }

    /// Reads `count` values, on however many lines.
    pub fn row<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut row = reserve(count);
        while row.len() < count {
            // The last value is left to `read`, so that `error` can point at its token.
            #[cfg(not(feature = "plain"))]
            self.index.extend_row(&mut self.reader, &mut row, count - 1);
            row.push(self.read()?);
        }
        Ok(row)
    }

    /// Reads `count` values, each as [`read_in`](Self::read_in) does.
    pub fn row_in<T>(
        &mut self,
        count: usize,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>>
    where
        T: Readable + PartialOrd + Display + Clone,
    {
        self.many(count, |input| input.read_in(name, range.clone()))
    }

    /// Reads `rows` rows of `columns` values.
    ///
    /// ```
    /// let heights: Vec<Vec<u8>> = io_util::Scanner::new(&b"1 2\n3 4\n"[..]).grid(2, 2)?;
    /// assert_eq!(heights, [[1, 2], [3, 4]]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        self.check_grid_size(rows, columns)?;
        let grid = self.many(rows, |input| input.row(columns));
        let is_whole_row = columns > 1 && self.token().len() == columns;
        if is_whole_row && !self.could_not_read() {
            let advice = "`byte_grid` reads rows with no spaces between their cells";
            return grid.map_err(|error| advised(error, advice));
        }
        grid
    }

    /// Reads `rows` words of `columns` bytes each: a grid with no spaces between its cells.
    ///
    /// ```
    /// let maze = io_util::Scanner::new(&b"#..\n.#.\n"[..]).byte_grid(2, 3)?;
    /// assert_eq!(maze[1][1], b'#');
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn byte_grid(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<u8>>> {
        self.check_grid_size(rows, columns)?;
        self.many(rows, |input| {
            if columns == 0 {
                return Ok(Vec::new());
            }
            input.advance()?;
            let row = input.token();
            if row.len() == columns {
                return Ok(row.to_vec());
            }
            let error = input.error(&format!("a row of {columns} bytes"));
            Err(match row.len() {
                1 => advised(error, "`grid` reads cells with spaces between them"),
                _ if !row.is_ascii() => {
                    advised(error, "`word_chars` reads a row that is not ASCII")
                }
                _ => error,
            })
        })
    }

    fn check_grid_size(&self, rows: usize, columns: usize) -> Result {
        if columns == 0 && rows > MOST_EMPTY_ROWS {
            let limit =
                format!("a grid with no columns may have {MOST_EMPTY_ROWS} rows, not {rows}");
            return Err(self.error_here(&limit));
        }
        Ok(())
    }

    /// Reads one token, and lends it until the next read. Unlike a `String`, it costs no allocation.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"push 3"[..]);
    /// assert_eq!(input.word()?, "push");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn word(&mut self) -> Result<&str> {
        self.advance()?;
        match self.token_text() {
            Some("") | None => {
                Err(self.error_with_advice("a word in UTF-8", "`word_bytes` takes any"))
            }
            Some(word) => Ok(word),
        }
    }

    /// Reads one token as its bytes, which need not be UTF-8.
    pub fn word_bytes(&mut self) -> Result<Vec<u8>> {
        self.advance()?;
        match self.token() {
            [] => Err(self.error("a word")),
            token => Ok(token.to_vec()),
        }
    }

    /// Reads one token as its characters.
    pub fn word_chars(&mut self) -> Result<Vec<char>> {
        Ok(self.word()?.chars().collect())
    }

    /// Reads a line, without its line end. The end of the input is an error.
    ///
    /// After a token, this is the rest of the token's line without its leading white space, or the
    /// next line if nothing else stands there. Any other line comes whole, even an empty one.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"2 \r\n  two words\r\n\r\nsay it again"[..]);
    /// assert_eq!(input.read::<u8>()?, 2);
    /// assert_eq!(input.line()?, "  two words");
    /// assert_eq!(input.line()?, "");
    /// assert_eq!(input.read::<String>()?, "say");
    /// assert_eq!(input.line()?, "it again");
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        self.next_line()?.ok_or_else(|| self.error("a line"))
    }

    /// Reads a line as [`line`](Self::line) does, or `None` at the end of the input.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"one\n\nthree\n"[..]);
    /// let mut lengths = Vec::new();
    /// while let Some(line) = input.next_line()? {
    ///     lengths.push(line.len());
    /// }
    /// assert_eq!(lengths, [3, 0, 5]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn next_line(&mut self) -> Result<Option<String>> {
        self.advance_line()?;
        let line = match self.token() {
            [] => return Ok(None),
            [line @ .., last] if ends_line(*last) => line,
            line => line,
        };
        let mut line =
            String::from_utf8(line.to_vec()).map_err(|_| self.error("a line in UTF-8"))?;
        if line.ends_with(char::from(END_MARK)) && self.at_end()? {
            line.pop();
            return Ok(Some(line).filter(|line| !line.is_empty()));
        }
        Ok(Some(line))
    }

    /// Tells whether only white space is left, waiting for input if that is not yet known.
    ///
    /// It only looks ahead, so a line read after it still gets its indent and any empty lines.
    /// The exception keeps memory bounded: a run of more than 1 MiB of white space is skipped.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"1 2\n3 4\n\n"[..]);
    /// let mut sums = Vec::new();
    /// while !input.at_end()? {
    ///     let (a, b): (i32, i32) = input.read()?;
    ///     sums.push(a + b);
    /// }
    /// assert_eq!(sums, [3, 7]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[inline(always)]
    pub fn at_end(&mut self) -> Result<bool> {
        self.has_only_spaces_left()
    }

    /// Checks that nothing but white space is left. This is the last read.
    ///
    /// If the source is [`io::Stdin`] and a terminal, it checks only the lines already read, so the
    /// answer needs no Ctrl-D.
    pub fn finish(&mut self) -> Result {
        // `TypeId` would shut out a source that borrows, so the names are compared.
        let is_stdin = type_name::<R>() == type_name::<io::Stdin>();
        if is_stdin && IsTerminal::is_terminal(&io::stdin()) {
            self.stop_reading();
        }
        self.advance()?;
        match self.token() {
            [] => Ok(()),
            _ => Err(self.error("the end of the input")),
        }
    }

    /// An error that blames the last token read, for a rule that a range cannot state.
    ///
    /// ```
    /// let mut input = io_util::Scanner::new(&b"7"[..]);
    /// assert_eq!(input.read::<u32>()? % 2, 1);
    /// assert_eq!(
    ///     input.error("an even number").to_string(),
    ///     r#"line 1, column 1: expected an even number, found "7""#
    /// );
    /// # Ok::<(), io_util::Error>(())
    /// ```
    #[cold]
    pub fn error(&self, expected: &str) -> Error {
        let quote = |bytes| format!("{:?}", String::from_utf8_lossy(bytes));
        let found = match self.token() {
            [] => "the end of the input".into(),
            long if long.len() > QUOTED_BYTES => quote(&long[..QUOTED_BYTES]) + "...",
            token => quote(token),
        };
        self.error_here(&format!("expected {expected}, found {found}"))
    }

    /// Whether the last read has failed before it had a token, and not because of what that token is.
    fn could_not_read(&self) -> bool {
        self.is_stuck() || self.token().len() > LONGEST_TOKEN
    }

    /// No other method would cure the end of the input, so that gets no advice.
    #[cold]
    pub(crate) fn error_with_advice(&self, expected: &str, advice: &str) -> Error {
        match self.token() {
            [] => self.error(expected),
            _ => advised(self.error(expected), advice),
        }
    }
}
