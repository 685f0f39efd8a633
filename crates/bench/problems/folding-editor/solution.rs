use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let (n, queries): (usize, usize) = input.read()?;
    let brackets = input.word_bytes()?;
    let mut partner = vec![0; n];
    let mut open = Vec::new();
    for (place, &bracket) in brackets.iter().enumerate() {
        if bracket == b'(' {
            open.push(place);
        } else {
            let start = open.pop().unwrap();
            (partner[start], partner[place]) = (place, start);
        }
    }
    for _ in 0..queries {
        output.line(partner[input.index()?] + 1)?;
    }
    Ok(())
}
