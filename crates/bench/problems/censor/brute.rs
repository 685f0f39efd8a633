fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let (mut message, banned) = (next().to_string(), next());
    while message.contains(banned) {
        message = message.replacen(banned, "", 1);
    }
    println!("{}", if message.is_empty() { "EMPTY" } else { &message });
}
