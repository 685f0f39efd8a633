use std::collections::BTreeMap;

/// Counts all walks of each length, until one of them ends at the gallery.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut floor = BTreeMap::new();
    for (r, row) in (0i32..).zip(text.lines().skip(1)) {
        let cells = (0i32..).zip(row.chars()).filter(|&(_, cell)| cell != '#');
        floor.extend(cells.map(|(c, cell)| ((r, c), cell)));
    }
    let find = |mark| *floor.iter().find(|&(_, &cell)| cell == mark).unwrap().0;
    let goal = find('G');
    let mut walks = BTreeMap::from([(find('S'), 1u64)]);
    for _ in 0..floor.len() {
        let mut longer = BTreeMap::new();
        for ((r, c), count) in walks {
            for cell in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)] {
                if floor.contains_key(&cell) {
                    let total = longer.entry(cell).or_insert(0);
                    *total = (*total + count) % 1_000_000_007;
                }
            }
        }
        walks = longer;
        if walks.contains_key(&goal) {
            break;
        }
    }
    println!("{}", walks.get(&goal).unwrap_or(&0));
}
