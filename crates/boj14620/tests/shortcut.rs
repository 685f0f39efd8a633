//! Further uses of the model: the 27-centre shortcut on large beds, and how small findings get.

#[path = "model/bed.rs"]
mod bed;
#[path = "model/mistakes.rs"]
mod mistakes;

use bed::Bed;
use problem_kit::model::{Dice, Model};

#[test]
fn the_shortcut_agrees_with_the_brute_force_on_larger_beds() {
    // CI can afford more of them than a first `cargo test`.
    for seed in 0..if std::env::var_os("CI").is_some() { 60 } else { 12 } {
        let mut dice = Dice::new(seed, 1.0);
        let size = dice.int(10..=14);
        let bed = if seed % 3 == 0 { Bed::random } else { Bed::clustered }(&mut dice, size);
        problem_kit::assert_answers(env!("CARGO_BIN_EXE_boj14620"), bed.text(), &bed.brute_force());
    }
}

#[test]
#[ignore = "makes a whole search for each mistake"]
fn mistakes_shrink_to_the_smallest_bed_with_small_prices() {
    let large_by_nature = ["only-the-26-cheapest-centres", "best-starts-below-3000"];
    for (name, mut mistake) in
        mistakes::ALL.iter().copied().filter(|(name, _)| !large_by_nature.contains(name))
    {
        let found = problem_kit::stress::search::<Bed>(1, 2000, &mut mistake).unwrap().expect(name);
        let prices = Bed::read(&found.input).unwrap().0.concat();
        let small = prices.iter().filter(|&&price| price < 10).count();
        assert!(prices.len() == 36 && small >= 24, "{name}:\n{}", found.input);
    }
}
