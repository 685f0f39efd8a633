//! Buffered standard output, and the entry point that flushes it.

use super::*;
use std::{io::Write, process::exit};

/// Runs a solution on standard input and output.
///
/// The output is flushed at the end. An error, a failed write included, becomes one line on stderr
/// and exit status 1. If the output is a pipe that its reader has closed, the program ends quietly.
pub fn run(solve: impl FnOnce(&mut Scanner, &mut Output) -> Result) {
    let mut output = Output(io::BufWriter::with_capacity(1 << 16, io::stdout()));
    let solved = solve(&mut Scanner::stdin(), &mut output);
    if let Err(error) = solved.and(output.flush()) {
        let _ = writeln!(io::stderr(), "error: {error}");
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
pub struct Output(io::BufWriter<io::Stdout>);

impl Output {
    /// Writes formatted text. This is what `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result {
        checked(self.0.write_fmt(text))
    }

    /// Writes bytes as they are.
    pub fn write_all(&mut self, bytes: &[u8]) -> Result {
        checked(self.0.write_all(bytes))
    }

    /// Writes one line of values, with a space between them.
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
        checked(self.0.flush())
    }
}

fn checked(result: io::Result<()>) -> Result {
    result.map_err(|why| match why.kind() {
        io::ErrorKind::BrokenPipe => exit(0),
        _ => Error::new(format!("cannot write the output: {why}")),
    })
}
