use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let [n, commands]: [usize; 2] = input.read()?;
    let mut leader: Vec<usize> = (0..n).collect();
    let mut size = vec![1; n];
    for _ in 0..commands {
        let merges = input.word()? == "merge";
        let a = find(&mut leader, input.index()?);
        if merges {
            let b = find(&mut leader, input.index()?);
            if a != b {
                leader[a] = b;
                size[b] += size[a];
            }
        } else {
            output.line(size[a])?;
        }
    }
    Ok(())
}

fn find(leader: &mut [usize], mut student: usize) -> usize {
    while leader[student] != student {
        leader[student] = leader[leader[student]];
        student = leader[student];
    }
    student
}
