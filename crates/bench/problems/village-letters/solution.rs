use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n: usize = input.read()?;
    let mut roads = vec![Vec::new(); n];
    for _ in 1..n {
        let (a, b, length): (_, _, i64) = (input.index()?, input.index()?, input.read()?);
        roads[a].push((b, length));
        roads[b].push((a, length));
    }
    let mut order = vec![(0, 0, 0)];
    for i in 0..n {
        let (village, parent, _) = order[i];
        for &(next, length) in roads[village].iter().filter(|road| road.0 != parent) {
            order.push((next, village, length));
        }
    }
    let mut size = vec![1i32; n];
    let mut total = 0;
    for &(village, parent, length) in order[1..].iter().rev() {
        let (below, above) = (size[village], n as i32 - size[village]);
        total += i64::from(below) * i64::from(above) * length;
        size[parent] += below;
    }
    output.line(total)
}
