//! Measures the figures in docs/performance.md, in a scratch copy of the workspace.
//!
//! The arguments choose among `first`, `io`, `solutions`, `search`, `hunts`, `stress`, `many`
//! and `disk`. None means all.

mod first;
mod io;
mod lab;
mod search;
mod solutions;
mod stress;
mod tool;

use anyhow::{Result, ensure};
use lab::Lab;

type Part = fn(&Lab) -> Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("first", first::measure),
    ("io", io::measure),
    ("solutions", solutions::measure),
    ("search", search::measure),
    ("hunts", |_| bench::hunts::measure()),
    ("stress", stress::measure),
    ("many", tool::many),
    ("disk", tool::disk),
];

fn main() -> Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = PARTS.map(|(name, _)| name);
    for word in &chosen {
        ensure!(names.contains(&word.as_str()), "{word:?} is not one of {names:?}");
    }
    let lab = Lab::new()?;
    let mut parts = PARTS
        .iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|word| word == name));
    parts.try_for_each(|(_, measure)| measure(&lab))
}
