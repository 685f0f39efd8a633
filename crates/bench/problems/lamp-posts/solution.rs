use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let [a, m, l, r]: [i64; 4] = input.read()?;
    let last_lamp = |x: i64| (x - a).div_euclid(m);
    output.line(last_lamp(r) - last_lamp(l - 1))
}
