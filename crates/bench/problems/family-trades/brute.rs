use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let n = next() as usize;
        let parents: Vec<usize> = (1..n).map(|_| next() as usize - 1).collect();
        let mut sets = vec![BTreeSet::new(); n];
        for mut person in 0..n {
            let trade = next();
            sets[person].insert(trade);
            while person > 0 {
                person = parents[person - 1];
                sets[person].insert(trade);
            }
        }
        let counts: Vec<String> = sets.iter().map(|set| set.len().to_string()).collect();
        println!("{}", counts.join(" "));
    }
}
