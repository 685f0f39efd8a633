fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let number = |word: &str| word.parse::<usize>().unwrap();
    let mut clubs: Vec<usize> = (0..=number(next())).collect();
    for _ in 0..number(next()) {
        let (command, a) = (next(), clubs[number(next())]);
        if command == "merge" {
            let b = clubs[number(next())];
            clubs.iter_mut().filter(|club| **club == a).for_each(|club| *club = b);
        } else {
            println!("{}", clubs.iter().filter(|&&club| club == a).count());
        }
    }
}
