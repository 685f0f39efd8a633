fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let links: Vec<_> = (1..n).map(|_| (next(), next())).collect();
    // The people from the top down to each person.
    let mut chain = vec![Vec::new(); n + 1];
    chain[1].push(1);
    for _ in 0..n {
        for (a, b) in links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if !chain[a].is_empty() && chain[b].is_empty() {
                chain[b] = [&chain[a][..], &[b]].concat();
            }
        }
    }
    for _ in 0..next() {
        let (u, v) = (next(), next());
        println!("{}", chain[u].iter().rfind(|person| chain[v].contains(person)).unwrap());
    }
}
