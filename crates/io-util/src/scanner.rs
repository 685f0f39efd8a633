//! The reads that a solution calls.

use super::*;

/// Reads values from text, and says where and why when it cannot.
///
/// No read waits for more input than it needs, so a program can answer someone who types.
///
/// ```
/// let mut input = io_util::Scanner::new("2 1.5 pear\n10 20\n".as_bytes());
/// let (count, weight, fruit): (usize, f64, String) = input.read()?;
/// assert_eq!((weight, fruit.as_str()), (1.5, "pear"));
/// assert_eq!(input.row::<u32>(count)?, [10, 20]);
/// input.finish()?;
/// # Ok::<(), io_util::Error>(())
/// ```
pub struct Scanner<R = io::Stdin> {
    pub(super) lexer: Lexer<R>,
}

impl Scanner {
    /// Reads standard input. It reads ahead, so make only one.
    pub fn stdin() -> Self {
        Scanner::new(io::stdin())
    }
}

impl<R: Read> Scanner<R> {
    /// Reads from any reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Scanner { lexer: Lexer::new(reader) }
    }

    /// Reads one value of any [`Readable`] type.
    #[cfg_attr(not(feature = "plain"), inline(always))]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read(self)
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
    pub fn read_in<T>(&mut self, name: &str, range: std::ops::RangeInclusive<T>) -> Result<T>
    where
        T: Readable + PartialOrd + Display,
    {
        match self.read() {
            Ok(value) if range.contains(&value) => Ok(value),
            Err(error) if !error.is_mismatch() => Err(error),
            _ => {
                let (name, (least, most)) = (name, range.into_inner());
                Err(self.error(&format!("{name} from {least} to {most}")))
            }
        }
    }

    /// Reads `count` values, on however many lines.
    pub fn row<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        self.repeat(count, Self::read)
    }

    /// Reads `count` values, each as [`read_in`](Self::read_in) does.
    pub fn row_in<T>(
        &mut self,
        count: usize,
        name: &str,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<Vec<T>>
    where
        T: Readable + PartialOrd + Display + Clone,
    {
        self.repeat(count, |input| input.read_in(name, range.clone()))
    }

    /// Reads `rows` rows of `columns` values.
    ///
    /// ```
    /// let heights: Vec<Vec<u8>> = io_util::Scanner::new(&b"1 2\n3 4\n"[..]).grid(2, 2)?;
    /// assert_eq!(heights, [[1, 2], [3, 4]]);
    /// # Ok::<(), io_util::Error>(())
    /// ```
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        self.repeat(rows, |input| input.row(columns))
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
        if !self.lexer.step() {
            self.lexer.advance()?;
        }
        let token = self.lexer.token();
        match self.lexer.ascii().or_else(|| std::str::from_utf8(token).ok()) {
            Some("") | None => Err(self.error("a word in UTF-8")),
            Some(word) => Ok(word),
        }
    }

    /// Reads one token as its bytes, which need not be UTF-8.
    pub fn word_bytes(&mut self) -> Result<Vec<u8>> {
        self.lexer.advance()?;
        match self.lexer.token() {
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
        if !self.lexer.line()? {
            return Ok(None);
        }
        let line = String::from_utf8(self.lexer.token().to_vec());
        let line = line.map_err(|_| self.error("a line in UTF-8"))?;
        self.lexer.pass_line_end();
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
    pub fn at_end(&mut self) -> Result<bool> {
        self.lexer.at_end()
    }

    /// Checks that nothing but white space is left. This is the last read.
    ///
    /// On a terminal it checks only the lines already read, so the answer needs no Ctrl-D.
    pub fn finish(&mut self) -> Result {
        let is_stdin = std::any::type_name::<R>() == std::any::type_name::<io::Stdin>();
        self.lexer.advance_last(is_stdin && io::IsTerminal::is_terminal(&io::stdin()))?;
        match self.lexer.token() {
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
    #[cfg_attr(not(feature = "plain"), cold)]
    pub fn error(&self, expected: &str) -> Error {
        let token = self.lexer.token();
        let shown = String::from_utf8_lossy(&token[..token.len().min(48)]);
        let found = match token.len() {
            0 => "the end of the input".into(),
            1..=48 => format!("{shown:?}"),
            _ => format!("{shown:?}..."),
        };
        self.lexer.error(&format!("expected {expected}, found {found}"))
    }

    /// Parses the last token the standard way.
    #[cfg_attr(not(feature = "plain"), inline(never))]
    pub(super) fn parse<T: std::str::FromStr>(&self, expected: &str) -> Result<T> {
        match std::str::from_utf8(self.lexer.token()) {
            Ok("") | Err(_) => Err(self.error(expected)),
            Ok(text) => text.parse().map_err(|_| self.error(expected)),
        }
    }

    /// A count comes from the input, so memory is reserved for it only up to a point.
    fn repeat<T>(&mut self, count: usize, one: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            values.push(one(self)?);
        }
        Ok(values)
    }
}
