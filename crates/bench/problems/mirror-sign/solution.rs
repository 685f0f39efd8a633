fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap();
    for _ in 0..next().parse().unwrap() {
        let s = next().as_bytes();
        let Some(i) = (0..s.len()).find(|&i| s[i] != s[s.len() - 1 - i]) else {
            println!("0");
            continue;
        };
        let j = s.len() - 1 - i;
        let (without_left, without_right) = (&s[i + 1..=j], &s[i..j]);
        let mended = mirrored(without_left) || mirrored(without_right);
        println!("{}", if mended { 1 } else { 2 });
    }
}

fn mirrored(s: &[u8]) -> bool {
    s.iter().eq(s.iter().rev())
}
