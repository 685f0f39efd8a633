//! Each kind of work in the usual way with the standard library, which io-util is measured against.

use std::io::{self, BufWriter, Read, Write};
use std::str::SplitAsciiWhitespace as Words;

const PAGE: usize = 4096;

fn main() -> io::Result<()> {
    // Some processors copy from the kernel several times more slowly to where a large `String`
    // happens to start. Reading to the start of a page spares the baseline that.
    let mut bytes = Vec::<u8>::with_capacity(1 << 27);
    let padding = bytes.as_ptr().align_offset(PAGE);
    bytes.resize(padding, 0);
    // These two calls are what `read_to_string` does.
    io::stdin().read_to_end(&mut bytes)?;
    let text = std::str::from_utf8(&bytes[padding..]).unwrap();

    let mut input = text.split_ascii_whitespace();
    let mut output = BufWriter::new(io::stdout().lock());
    let count = input.next().unwrap().parse().unwrap();
    match std::env::args().nth(1).as_deref() {
        Some("words") => writeln!(output, "{}", words(count, input)),
        Some("echo") => echo(count, input, &mut output),
        Some("floats" | "floats-to-the-end") => writeln!(output, "{}", floats(count, input)),
        Some("grid") => writeln!(output, "{}", grid(count, input)),
        Some("row") => writeln!(output, "{}", row(count, input).iter().sum::<i64>()),
        Some("lines") => row(count, input).iter().try_for_each(|it| writeln!(output, "{it}")),
        Some("slice") => slice(&row(count, input), &mut output),
        _ => writeln!(output, "{}", sum(count, input)),
    }
}

#[inline(never)]
fn sum(count: usize, mut input: Words) -> i64 {
    (0..count).map(|_| input.next().unwrap().parse().unwrap()).fold(0, i64::wrapping_add)
}

#[inline(never)]
fn words(count: usize, input: Words) -> usize {
    input.take(count).map(|word| word.len() + usize::from(word.as_bytes()[0])).sum()
}

#[inline(never)]
fn echo(count: usize, input: Words, output: &mut impl Write) -> io::Result<()> {
    input.take(count).try_for_each(|word| writeln!(output, "{}", word.parse::<i64>().unwrap()))
}

#[inline(never)]
fn floats(count: usize, input: Words) -> usize {
    input.take(count).filter(|word| word.parse::<f64>().unwrap() > 0.0).count()
}

#[inline(never)]
fn grid(count: usize, input: Words) -> usize {
    input.take(count).map(|row| row.bytes().filter(|&cell| cell == b'#').count()).sum()
}

#[inline(never)]
fn row(count: usize, input: Words) -> Vec<i64> {
    input.take(count).map(|word| word.parse().unwrap()).collect()
}

#[inline(never)]
fn slice(values: &[i64], output: &mut impl Write) -> io::Result<()> {
    values[..values.len() - 1].iter().try_for_each(|value| write!(output, "{value} "))?;
    writeln!(output, "{}", values[values.len() - 1])
}
