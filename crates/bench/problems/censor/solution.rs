fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let (message, banned) = (next(), next());
    let mut kept = String::new();
    for letter in message.chars() {
        kept.push(letter);
        if kept.ends_with(banned) {
            kept.truncate(kept.len() - banned.len());
        }
    }
    println!("{}", if kept.is_empty() { "EMPTY" } else { &kept });
}
