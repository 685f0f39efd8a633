fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, m) = (next(), next());
    let mut after = vec![Vec::new(); n + 1];
    let mut waits = vec![0; n + 1];
    for _ in 0..m {
        let (a, b) = (next(), next());
        after[a].push(b);
        waits[b] += 1;
    }
    let mut ready: Vec<usize> = (1..=n).filter(|&step| waits[step] == 0).collect();
    let mut order = Vec::new();
    while let Some(step) = ready.pop() {
        order.push(step.to_string());
        for &later in &after[step] {
            waits[later] -= 1;
            if waits[later] == 0 {
                ready.push(later);
            }
        }
    }
    println!("{}", order.join(" "));
}
