fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    let mirrored = |s: &str| s.chars().rev().collect::<String>() == s;
    for _ in 0..next().parse().unwrap() {
        let s = next();
        if mirrored(s) {
            println!("0");
        } else if (0..s.len()).any(|i| mirrored(&format!("{}{}", &s[..i], &s[i + 1..]))) {
            println!("1");
        } else {
            println!("2");
        }
    }
}
