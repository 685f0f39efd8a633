use io_util::{Output, Result, Scanner};
use std::collections::HashMap;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let (n, x): (usize, i64) = input.read()?;
    let prices: Vec<i64> = input.row(n)?;
    let mut seen: HashMap<i64, usize> = HashMap::new();
    for (place, price) in (1..).zip(prices) {
        if let Some(&other) = seen.get(&(x - price)) {
            return output.line((other, place));
        }
        seen.insert(price, place);
    }
    output.line(-1)
}
