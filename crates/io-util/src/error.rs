//! The one error type of a solution.

use super::*;

/// The result of a read, a write or a whole solution.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a solution cannot go on, as one line of text.
///
/// Any standard error converts to it, so `?` works on everything inside [`run`].
///
/// ```
/// fn hours(clock: &str) -> io_util::Result<u32> {
///     let (hours, _) = clock.split_once(':').ok_or(io_util::Error::new("no colon"))?;
///     Ok(hours.parse()?)
/// }
/// assert_eq!(hours("12:30").unwrap(), 12);
/// assert_eq!(hours("noon").unwrap_err().to_string(), "no colon");
/// ```
#[derive(Debug)]
pub struct Error(String);

impl Error {
    /// An error with this message. [`Scanner::error`] also gives the place.
    pub fn new(message: impl Display) -> Self {
        Error(message.to_string())
    }

    /// Whether it came from [`Scanner::error`]: the input was read, but is not what was asked for.
    pub(super) fn is_mismatch(&self) -> bool {
        self.0.starts_with("line ") && self.0.contains(": expected ")
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Error::new(error)
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.0.into()
    }
}
