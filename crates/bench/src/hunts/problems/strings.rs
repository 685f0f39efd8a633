//! Words over an alphabet.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Model, Strict, line};

/// Whether brackets are balanced. The mistake only counts them.
pub struct Brackets(String);

impl Model for Brackets {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        input.letters("S", 1..=10_000, "()".chars()).map(Brackets)
    }

    fn brute_force(&self) -> String {
        let mut rest = self.0.clone();
        while rest.contains("()") {
            spend(rest.len());
            rest = rest.replace("()", "");
        }
        rest.is_empty().to_string()
    }
}

impl Hunt for Brackets {
    const SAMPLE: &str = "(()())()";
    const FLAW: Flaw = Flaw::Wrong { least: ")(" };

    fn solve(&self, version: Version) -> String {
        let mut depth = 0;
        for bracket in self.0.chars() {
            depth += if bracket == '(' { 1 } else { -1 };
            if depth < 0 && version == Version::Right {
                break;
            }
        }
        (depth == 0).to_string()
    }
}

fn text_and_pattern(input: &mut Strict, longest: usize) -> Parsed<(String, String)> {
    let text = input.letters("text", 1..=longest, 'a'..='z')?;
    input.end_line()?;
    Ok((text, input.letters("pattern", 1..=longest, 'a'..='z')?))
}

fn count_at_each_start(text: &str, pattern: &str) -> String {
    let matches = |window: &&[u8]| {
        let same = window.iter().zip(pattern.bytes()).take_while(|(a, b)| *a == b).count();
        spend(same + 1);
        same == pattern.len()
    };
    text.as_bytes().windows(pattern.len()).filter(matches).count().to_string()
}

fn count_by_borders(text: &str, pattern: &str) -> String {
    let joined = format!("{pattern} {text}").into_bytes();
    let mut borders = vec![0; joined.len()];
    for end in 1..joined.len() {
        let mut border = borders[end - 1];
        while border > 0 && joined[border] != joined[end] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(joined[border] == joined[end]);
    }
    borders.iter().filter(|&&border| border == pattern.len()).count().to_string()
}

/// How often a pattern is in a text. The mistake skips matches that overlap.
pub struct Overlaps(String, String);

impl Model for Overlaps {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        text_and_pattern(input, 10_000).map(|(text, pattern)| Overlaps(text, pattern))
    }

    fn brute_force(&self) -> String {
        let Overlaps(text, pattern) = self;
        count_at_each_start(text, pattern)
    }
}

impl Hunt for Overlaps {
    const SAMPLE: &str = "abcabdab / ab";
    const FLAW: Flaw = Flaw::Wrong { least: "aaa / aa" };

    fn solve(&self, version: Version) -> String {
        let Overlaps(text, pattern) = self;
        match version {
            Version::Right => count_by_borders(text, pattern),
            Version::Flawed => text.matches(pattern).count().to_string(),
        }
    }
}

/// The same for long words. The slow solution compares at each start.
pub struct LongPattern(String, String);

impl Model for LongPattern {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        text_and_pattern(input, 200_000).map(|(text, pattern)| LongPattern(text, pattern))
    }
}

impl Hunt for LongPattern {
    const SAMPLE: &str = "mississippi / ssi";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let LongPattern(text, pattern) = self;
        match version {
            Version::Right => count_by_borders(text, pattern),
            Version::Flawed => count_at_each_start(text, pattern),
        }
    }
}

/// The greatest number that pieces make in some order. The mistake sorts them as words.
pub struct Pieces(Vec<String>);

impl Model for Pieces {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let pieces = count(input, "N", 1..=1000)?;
        each_line(input, pieces, |input| input.letters("piece", 1..=10, 'a'..='j')).map(Pieces)
    }

    fn brute_force(&self) -> String {
        spend((1..=self.0.len()).fold(100, usize::saturating_mul));
        let orders = self.0.iter().permutations(self.0.len());
        line(orders.map(|order| order.iter().join("")).max())
    }
}

impl Hunt for Pieces {
    const SAMPLE: &str = "3 / cab / de / bad";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / b / ba" };

    fn solve(&self, version: Version) -> String {
        let order = |a: &&String, b: &&String| match version {
            Version::Right => format!("{b}{a}").cmp(&format!("{a}{b}")),
            Version::Flawed => b.cmp(a),
        };
        self.0.iter().sorted_by(order).join("")
    }
}
