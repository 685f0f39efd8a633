fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut parent = vec![0, 0];
    parent.extend((2..=n).map(|_| next()));
    let cut = next();
    let stays = |mut v: usize| {
        while v != 0 && v != cut {
            v = parent[v];
        }
        v == 0
    };
    let is_leaf = |v: usize| !(2..=n).any(|child| parent[child] == v && stays(child));
    println!("{}", (1..=n).filter(|&v| stays(v) && is_leaf(v)).count());
}
