//! Measures the figures in docs/performance.md, in a scratch copy of the workspace.
//!
//! The arguments choose among `reader`, `solutions`, `tool` and `first`. None means all.

mod lab;
mod reader;
mod solutions;
mod tool;

use anyhow::{Result, ensure};
use lab::Lab;

type Part = fn(&Lab) -> Result<()>;

const PARTS: [(&str, Part); 4] = [
    ("first", tool::first_builds),
    ("reader", reader::measure),
    ("solutions", solutions::measure),
    ("tool", tool::measure),
];

fn main() -> Result<()> {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    for word in &chosen {
        ensure!(
            PARTS.iter().any(|(name, _)| name == word),
            "{word:?} is not one of {:?}",
            PARTS.map(|(name, _)| name)
        );
    }
    let lab = Lab::new()?;
    let mut parts = PARTS
        .iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|word| word == name));
    parts.try_for_each(|(_, measure)| measure(&lab))
}
