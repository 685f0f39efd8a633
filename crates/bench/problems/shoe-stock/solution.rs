use io_util::{Output, Result, Scanner};
use std::collections::BTreeMap;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let mut stock: BTreeMap<i64, u32> = BTreeMap::new();
    for _ in 0..input.read::<usize>()? {
        match input.read::<u8>()? {
            1 => *stock.entry(input.read()?).or_default() += 1,
            2 => {
                let (size, sold): (i64, u32) = input.read()?;
                match stock.get_mut(&size) {
                    Some(pairs) if *pairs > sold => *pairs -= sold,
                    _ => {
                        stock.remove(&size);
                    }
                }
            }
            _ => match (stock.keys().next(), stock.keys().next_back()) {
                (Some(least), Some(most)) => output.line(most - least)?,
                _ => output.line(-1)?,
            },
        }
    }
    Ok(())
}
