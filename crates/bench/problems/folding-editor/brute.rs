fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let brackets = words.nth(2).unwrap();
    let even = |part: &str| 2 * part.matches('(').count() == part.len();
    for word in words {
        let place = word.parse::<usize>().unwrap() - 1;
        let partner = if brackets[place..].starts_with('(') {
            (place..brackets.len()).find(|&end| even(&brackets[place..=end]))
        } else {
            (0..place).rfind(|&start| even(&brackets[start..=place]))
        };
        println!("{}", partner.unwrap() + 1);
    }
}
