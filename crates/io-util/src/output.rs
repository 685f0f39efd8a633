//! Buffered standard output, and the entry point that flushes it.

use super::*;
use std::{cell::Cell, process::exit};

/// Runs a solution on standard input and output.
///
/// The output is flushed at the end. An error, a failed write included, becomes one line on stderr
/// and exit status 1. If the output is a pipe that its reader has closed, the program ends quietly.
///
/// What was written also comes out if `solve` panics, or calls `std::process::exit` on this thread.
/// The latter is certain only on Linux with glibc, and [`Output::exit`] everywhere.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    // `exit` drops what is local to its thread.
    thread_local!(static TWIN: Cell<Option<Output>> = Cell::default());
    let buffer = Box::into_raw(Box::new(Buffer::new(io::stdout())));
    TWIN.with(|it| it.set(Some(Output(buffer.into()))));
    let mut output = Output(buffer.into());
    if let Err(error) = solve(&mut Scanner::stdin(), &mut output).and(output.flush()) {
        _ = writeln!(io::stderr(), "error: {error}");
        exit(1);
    }
}

/// Like [`run`], on a stack of `mebibytes`, for recursion deeper than a judge's own stack may allow.
///
/// Only the part of the stack that is used becomes resident memory.
///
/// ```
/// fn depth(levels: u32) -> u32 {
///     if levels == 0 { 0 } else { 1 + std::hint::black_box(depth(levels - 1)) }
/// }
/// io_util::run_with_stack(256, |_input, output| writeln!(output, "{}", depth(1_000_000)));
/// ```
pub fn run_with_stack<F>(mebibytes: usize, solve: F)
where
    F: FnOnce(&mut Scanner, &mut Output) -> Result + Send + 'static,
{
    let builder = std::thread::Builder::new().stack_size(mebibytes.saturating_mul(1 << 20));
    match builder.spawn(|| run(solve)).map(|thread| thread.join()) {
        Ok(Ok(())) => {}
        Ok(Err(panic)) => std::panic::resume_unwind(panic),
        Err(why) => run(|_, _| Err(Error::new(format!("no {mebibytes} MiB stack: {why}")))),
    }
}

/// Buffered standard output. `write!` and `writeln!` work on it with no import.
///
/// `println!` goes round the buffer, so mixing the two changes the order of lines.
pub struct Output(std::sync::atomic::AtomicPtr<Buffer<io::Stdout>>);

impl Drop for Output {
    fn drop(&mut self) {
        _ = self.buffer().flush();
    }
}

impl Output {
    pub(super) fn buffer(&mut self) -> &mut Buffer<io::Stdout> {
        // SAFETY: it is never freed, and the twin uses it only once this cannot.
        unsafe { &mut **self.0.get_mut() }
    }

    /// Writes one line: an integer, a string, or a tuple or slice of those with spaces between them.
    /// For integers this is several times as fast as `writeln!`.
    ///
    /// ```
    /// io_util::run(|_input, output| {
    ///     output.line(42)?;
    ///     output.line(("YES", -1))?;
    ///     output.line(&vec![3, 1, 2])
    /// });
    /// ```
    #[cfg_attr(not(feature = "plain"), inline(always))]
    pub fn line(&mut self, value: impl Writable) -> Result {
        value.put(self, b'\n')
    }

    /// Sends what has been written, and ends the program with exit status 0. This is the sure way
    /// out of a deep search.
    pub fn exit(&mut self) -> ! {
        let flushed = self.flush();
        run(|_, _| flushed);
        exit(0)
    }

    /// Writes formatted text. This is what `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        checked(self.buffer().write_fmt(text))
    }

    /// Writes bytes as they are.
    #[cfg_attr(not(feature = "plain"), inline)]
    pub fn write_all(&mut self, bytes: &[u8]) -> Result {
        checked(self.buffer().write_all(bytes))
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

    /// Sends what has been written so far, as an interactive problem needs.
    pub fn flush(&mut self) -> Result {
        checked(self.buffer().flush())
    }
}

#[cfg_attr(not(feature = "plain"), inline)]
pub fn checked(result: io::Result<()>) -> Result {
    result.map_err(|why| match why.kind() {
        io::ErrorKind::BrokenPipe => exit(0),
        _ => Error::new(format!("cannot write the output: {why}")),
    })
}
