use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n: usize = input.read()?;
    let parents = input.many(n - 1, |input| input.index())?;
    let mut gone = vec![false; n];
    gone[input.index()?] = true;
    let mut has_child = vec![false; n];
    for (vertex, parent) in (1..).zip(parents) {
        gone[vertex] |= gone[parent];
        has_child[parent] |= !gone[vertex];
    }
    output.line((0..n).filter(|&vertex| !gone[vertex] && !has_child[vertex]).count())
}
