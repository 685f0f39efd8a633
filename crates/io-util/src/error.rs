//! The one error type of a solution.

use std::error::Error as StandardError;
use std::fmt::{self, Debug, Display};
use std::io::{self, Write};
use std::process;

/// The result of a read, a write or a whole solution.
pub type Result<T = (), E = Error> = ::std::result::Result<T, E>;
/// Why a solution cannot go on, as one line of text.
///
/// Any standard error converts to it, so `?` works on everything inside [`run`](crate::run).
///
/// ```
/// fn hours(clock: &str) -> io_util::Result<u32> {
///     let (hours, _) = clock.split_once(':').ok_or(io_util::Error::new("no colon"))?;
///     Ok(hours.parse()?)
/// }
/// assert_eq!(hours("12:30").unwrap(), 12);
/// assert_eq!(hours("noon").unwrap_err().to_string(), "no colon");
/// ```
pub struct Error(pub(crate) String);

impl Error {
    /// An error with this message. [`Scanner::error`](crate::Scanner::error) also gives the place.
    pub fn new(message: impl Display) -> Self {
        Error(message.to_string())
    }
}

/// The same error, with a way out.
pub(crate) fn advised(error: Error, advice: &str) -> Error {
    Error(format!("{}: {advice}", error.0))
}

/// Ends the program, with this on stderr.
pub(crate) fn fail(message: &str) -> ! {
    let _ = writeln!(io::stderr(), "error: {message}");
    process::exit(1)
}

/// `unwrap` shows this, so it is the message too.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: StandardError> From<E> for Error {
    fn from(error: E) -> Self {
        Error::new(error)
    }
}

impl From<Error> for Box<dyn StandardError> {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}
