use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n = input.read()?;
    let order: Vec<usize> = input.row(n)?;
    let mut fenwick = vec![0; n + 1];
    let mut pairs = 0i64;
    for &runner in order.iter().rev() {
        let mut i = runner;
        while i > 0 {
            pairs += fenwick[i];
            i &= i - 1;
        }
        i = runner;
        while i <= n {
            fenwick[i] += 1;
            i += i & i.wrapping_neg();
        }
    }
    output.line(pairs)
}
