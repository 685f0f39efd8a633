//! Each kind of work with io-util. The first argument chooses one.

use io_util::{Output, Result, Scanner};

fn main() {
    let work = match std::env::args().nth(1).as_deref() {
        Some("words") => words,
        Some("echo") => echo,
        Some("floats") => floats,
        Some("floats-to-the-end") => floats_to_the_end,
        Some("grid") => grid,
        Some("row") => row,
        Some("lines") => lines,
        Some("slice") => slice,
        _ => sum,
    };
    io_util::run(|input, output| {
        let count = input.read()?;
        work(count, input, output)
    });
}

fn sum(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let mut sum = 0i64;
    for _ in 0..count {
        sum = sum.wrapping_add(input.read()?);
    }
    output.line(sum)
}

fn words(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let mut sum = 0;
    for _ in 0..count {
        let word = input.word()?;
        sum += word.len() + usize::from(word.as_bytes()[0]);
    }
    output.line(sum)
}

fn echo(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    for _ in 0..count {
        output.line(input.read::<i64>()?)?;
    }
    Ok(())
}

fn floats(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let mut positive = 0;
    for _ in 0..count {
        positive += usize::from(input.read::<f64>()? > 0.0);
    }
    output.line(positive)
}

fn floats_to_the_end(_: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let mut positive = 0;
    while !input.at_end()? {
        positive += usize::from(input.read::<f64>()? > 0.0);
    }
    output.line(positive)
}

fn grid(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let mut walls = 0;
    for _ in 0..count {
        walls += input.word()?.bytes().filter(|&cell| cell == b'#').count();
    }
    output.line(walls)
}

fn row(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let values: Vec<i64> = input.row(count)?;
    output.line(values.iter().sum::<i64>())
}

fn lines(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    let values: Vec<i64> = input.row(count)?;
    output.lines(&values)
}

fn slice(count: usize, input: &mut Scanner, output: &mut Output) -> Result {
    output.line(input.row::<i64>(count)?)
}
