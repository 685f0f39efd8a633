//! Either side of 100,000 exchanges: the interactor if it has arguments, and otherwise the solution.

fn main() {
    let is_interactor = std::env::args().len() > 1;
    let mut heard = std::io::stdin().lines();
    for turn in 0..100_000 {
        if is_interactor {
            println!("{turn}");
        }
        assert_eq!(heard.next().unwrap().unwrap(), turn.to_string());
        if !is_interactor {
            println!("{turn}");
        }
    }
}
