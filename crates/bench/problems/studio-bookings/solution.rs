use io_util::{Output, Result, Scanner};

fn main() {
    io_util::run(solve);
}

fn solve(input: &mut Scanner, output: &mut Output) -> Result {
    let n = input.read()?;
    let mut bookings: Vec<(u32, u32)> = input.row(n)?;
    bookings.sort_by_key(|&(start, end)| (end, start));
    let (mut free_from, mut granted) = (0, 0);
    for (start, end) in bookings {
        if start >= free_from {
            free_from = end;
            granted += 1;
        }
    }
    output.line(granted)
}
