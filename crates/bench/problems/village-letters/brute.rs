fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let n = next();
    let mut roads = vec![Vec::new(); n + 1];
    for _ in 1..n {
        let (a, b, length) = (next(), next(), next());
        roads[a].push((b, length));
        roads[b].push((a, length));
    }
    let mut total = 0;
    for start in 1..=n {
        let mut stack = vec![(start, 0, 0)];
        while let Some((village, parent, distance)) = stack.pop() {
            total += distance;
            for &(next, length) in roads[village].iter().filter(|road| road.0 != parent) {
                stack.push((next, village, distance + length));
            }
        }
    }
    println!("{}", total / 2);
}
