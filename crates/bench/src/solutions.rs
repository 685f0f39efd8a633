//! The solutions against a program that only prints, and against themselves on larger inputs.

use crate::lab::Lab;
use anyhow::Result;
use itertools::Itertools;

/// What stands at a row and column of a square of this side.
type Shape = fn(usize, usize, usize) -> usize;

const SHAPES: [(&str, &str, Shape); 5] = [
    ("boj14620", "random prices", |row, column, side| {
        fastrand::Rng::with_seed((row * side + column) as u64).usize(0..=200)
    }),
    ("boj14620", "equal prices", |_, _, _| 100),
    ("boj14620", "clustered cheap cells", |row, column, side| {
        if row.abs_diff(side / 2) + column.abs_diff(side / 2) < 3 { 0 } else { 200 }
    }),
    ("boj17836", "open floor, sword beside the princess", |row, column, side| {
        2 * usize::from((row, column) == (side - 1, side - 2))
    }),
    ("boj17836", "one long corridor", |row, column, side| {
        usize::from(
            row % 2 == 1 && row < side - 1 && column != if row % 4 == 1 { side - 1 } else { 0 },
        )
    }),
];

pub fn measure(lab: &Lab) -> Result<()> {
    lab.compile_example("print_only")?;
    lab.compile_bundle("boj14620")?;
    lab.compile_bundle("boj17836")?;
    let floor = lab.instructions("print_only", "/dev/null")?;

    println!(
        "\n| Problem | Input | Largest legal size | A cell, side 300 | A cell, side 1000 | Peak memory, side 1000 |\n|---|---|---|---|---|---|"
    );
    for (problem, name, shape) in SHAPES {
        let count = |side: usize| {
            let header = if problem == "boj14620" {
                format!("{side}")
            } else {
                format!("{side} {side} 10000")
            };
            let rows =
                (0..side).map(|row| (0..side).map(|column| shape(row, column, side)).join(" "));
            lab.write("data/case.in", format!("{header}\n{}\n", rows.format("\n")))?;
            lab.instructions(problem, "data/case.in")
        };
        let a_cell = |side: usize| count(side).map(|all| (all - floor) / (side * side) as f64);
        let legal = count(if problem == "boj14620" { 10 } else { 100 })? / floor;
        let (small, medium, large) = (a_cell(100)?, a_cell(300)?, a_cell(1000)?);
        // Only the memory is wanted here, so the answer file is the program's own output.
        lab.shell(&format!("bin/{problem} < data/case.in > data/case.out"))?;
        let (medium, large, memory) = (medium / small, large / small, lab.memory(problem)?);
        println!(
            "| {problem} | {name} | {legal:.2} | {medium:.2} | {large:.2} | {memory:.0} MiB |"
        );
    }
    Ok(())
}
