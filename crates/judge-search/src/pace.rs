//! Tells a reference that is too slow for large inputs from one that hangs, and stays below the former.
//!
//! It hangs if it runs out of time on a tiny input, and yet is quick on another that is no smaller in any
//! way. So after such a time-out a few of those are still tried. A larger input proves nothing, as a brute
//! force may be slow on `40000 40000` and quick on `99999 1 99999 1`.

use crate::fault::{Fault, Result};
use judge_core::text;
use std::time::Duration;

/// An answer within this time is quick.
const QUICK: Duration = Duration::from_millis(150);
/// After this many time-outs, it is taken to be merely slow.
const DOUBTS: usize = 2;
const LOWEST_TOP_SCALE: f64 = 0.1;
/// An input of no more words than this is a few numbers, and its cost has nothing to do with their count.
const FEW_WORDS: usize = 8;
/// A longer word of digits is a text.
const LONGEST_NUMBER: usize = 19;
/// No brute force is slow because of numbers up to this.
const TINY_NUMBER: u128 = 10;
/// A brute force may count up to a number from this size on.
const LARGE_NUMBER: u128 = 100_000;

#[derive(Clone, Copy)]
pub struct Bulk {
    words: usize,
    bytes: usize,
    /// Each number counts as one, and each other word by its letters.
    length: usize,
    pub largest_number: u128,
}

impl Bulk {
    pub fn of(input: &[u8]) -> Self {
        let (mut words, mut length) = (0, 0);
        let mut longest: &[u8] = b"";
        for word in text::words(input) {
            words += 1;
            let is_number =
                word.len() <= LONGEST_NUMBER && word.last().is_some_and(u8::is_ascii_digit);
            length += if is_number { 1 } else { word.len() };
            if word.len() > longest.len() || word.len() == longest.len() && word > longest {
                longest = word;
            }
        }
        let largest_number = text::decode(longest).parse().map_or(0, i128::unsigned_abs);
        Bulk { words, bytes: input.len(), length, largest_number }
    }

    fn is_tiny(self) -> bool {
        self.words <= 2 * FEW_WORDS
            && self.bytes <= 4 * FEW_WORDS
            && self.largest_number <= TINY_NUMBER
    }

    fn covers(self, other: Bulk) -> bool {
        self.words >= other.words
            && self.bytes >= other.bytes
            && self.largest_number >= other.largest_number
    }

    /// The margin spares the inputs that would only just be answered.
    fn is_near(self, slow: Bulk) -> bool {
        if slow.words <= FEW_WORDS && slow.largest_number > 0 {
            // `20 0` is slow for its 20, and `1000000000` calls for a bolder step down.
            let number = slow.largest_number;
            return self.largest_number
                > if number < LARGE_NUMBER { number * 3 / 4 } else { number.isqrt() };
        }
        // A brute force over subsets that is slow on 25 digits is still quick on 5 numbers of ten digits.
        self.length > slow.length * 3 / 4
    }
}

#[derive(Default)]
pub struct Pace {
    has_no_doubts: bool,
    /// The inputs that it was quick on, less those that another covers.
    quick: Vec<Bulk>,
    slow: Vec<(Bulk, Vec<u8>)>,
    /// The reference's name.
    name: String,
    /// Where the scale stays.
    pub top_scale: Option<f64>,
}

impl Pace {
    /// For inputs of our own, about which no author of a reference has promised anything.
    pub fn without_doubts() -> Self {
        Pace { has_no_doubts: true, ..Pace::default() }
    }

    /// What this and another have learnt, for further inputs of our own.
    pub fn joined_with(&self, other: &Pace) -> Self {
        let slow = [&self.slow[..], &other.slow].concat();
        Pace { slow, name: self.name.clone().max(other.name.clone()), ..Pace::without_doubts() }
    }

    pub fn admits(&self, input: Bulk) -> bool {
        let has_doubts = !self.has_no_doubts && self.slow.len() < DOUBTS;
        let is_test = |slow: Bulk| has_doubts && slow.is_tiny() && input.covers(slow);
        self.slow.iter().all(|&(slow, _)| !input.is_near(slow) || is_test(slow))
    }

    pub fn was_answered(&mut self, input: Bulk, took: Duration) -> Result<()> {
        if took < QUICK && !self.quick.iter().any(|known| known.covers(input)) {
            self.quick.retain(|&known| !input.covers(known));
            self.quick.push(input);
        }
        self.check()
    }

    pub fn was_slow(&mut self, name: String, input: &[u8], scale: f64) -> Result<()> {
        self.name = name;
        self.top_scale = Some(self.top_scale.unwrap_or(1.0).min(scale.max(LOWEST_TOP_SCALE)));
        self.stay_below(input);
        self.check()
    }

    /// Admits no more inputs that are about as large as this.
    pub fn stay_below(&mut self, input: &[u8]) {
        self.slow.push((Bulk::of(input), input.into()));
    }

    fn check(&self) -> Result<()> {
        let is_odd = |(slow, _): &&(Bulk, _)| {
            slow.is_tiny() && self.quick.iter().any(|quick| quick.covers(*slow))
        };
        match self.slow.iter().find(is_odd) {
            Some((_, input)) => Err(self.hangs(input, "though it is quick on others as large")),
            None => Ok(()),
        }
    }

    /// For when it has answered nothing at all.
    pub fn never_answered(&self) -> Option<Fault> {
        let (_, input) = self.slow.iter().min_by_key(|(bulk, _)| bulk.bytes)?;
        Some(self.hangs(input, "and the generator made no smaller one"))
    }

    fn hangs(&self, input: &[u8], proof: &str) -> Fault {
        Fault::broken(format!("{} hangs on this input, {proof}", self.name)).with_input(input)
    }

    /// The reference's name, and the length of the smallest input that it was too slow for.
    pub fn ceiling(&self) -> Option<(String, usize)> {
        let least = self.slow.iter().map(|(bulk, _)| bulk.bytes).min();
        least.map(|length| (self.name.clone(), length))
    }
}
