use io_util::{Output, Result, Scanner};
use std::cmp::Reverse;

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let n: usize = input.read()?;
        let mut flags = input.word_bytes()?;
        let mut count = [0; 128];
        flags.iter().for_each(|&flag| count[flag as usize] += 1);
        if count.iter().any(|&flags| flags > n.div_ceil(2)) {
            output.line("NO")?;
            continue;
        }
        flags.sort_by_key(|&flag| (Reverse(count[flag as usize]), flag));
        let mut order = vec![' '; n];
        for (place, flag) in (0..n).step_by(2).chain((1..n).step_by(2)).zip(flags) {
            order[place] = char::from(flag);
        }
        output.line("YES")?;
        output.chars(&order)?;
    }
    Ok(())
}
