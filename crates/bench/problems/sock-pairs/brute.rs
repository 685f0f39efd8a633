fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let mut socks: Vec<_> = (0..next()).map(|_| next()).collect();
        let mut pairs = 0;
        while let Some(sock) = socks.pop() {
            if let Some(place) = socks.iter().position(|&other| other == sock) {
                socks.remove(place);
                pairs += 1;
            }
        }
        println!("{pairs}");
    }
}
