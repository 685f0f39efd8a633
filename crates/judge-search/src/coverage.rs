//! What a search has covered.

use crate::pace::Bulk;
use crate::parts::Answer;
use judge_core::grade::Run;
use judge_core::run::Outcome;
use judge_core::text;
use std::collections::HashSet;
use std::time::Duration;

#[derive(Default)]
pub struct Coverage {
    pub runs: usize,
    /// The length of the largest input.
    pub largest: usize,
    /// The length of the largest input whose output was judged, and the greatest number in any such.
    pub largest_judged: usize,
    pub greatest_judged_number: u128,
    /// The runs whose output nothing judged.
    pub unjudged: usize,
    pub worst_cpu: Duration,
    pub worst_memory_kib: u64,
    inputs: HashSet<u64>,
}

/// What counts of one run.
pub(super) struct Record {
    hash: u64,
    length: usize,
    /// The input's greatest number, if the output was judged.
    judged_number: Option<u128>,
    cpu: Duration,
    memory_kib: u64,
}

impl Record {
    pub fn new(input: &[u8], answer: &Answer, run: &Run) -> Self {
        let Outcome { cpu, memory_kib, .. } = run.outcome;
        let judged_number = answer.judges_output().then(|| Bulk::of(input).largest_number);
        Record { hash: text::hash(input), length: input.len(), judged_number, cpu, memory_kib }
    }
}

impl Coverage {
    pub(super) fn add(&mut self, record: Record) {
        self.runs += 1;
        self.inputs.insert(record.hash);
        self.largest = self.largest.max(record.length);
        self.unjudged += usize::from(record.judged_number.is_none());
        if let Some(number) = record.judged_number {
            self.largest_judged = self.largest_judged.max(record.length);
            self.greatest_judged_number = self.greatest_judged_number.max(number);
        }
        self.worst_cpu = self.worst_cpu.max(record.cpu);
        self.worst_memory_kib = self.worst_memory_kib.max(record.memory_kib);
    }

    pub fn distinct(&self) -> usize {
        self.inputs.len()
    }

    /// Whether so many inputs came again that the generator may be ignoring its seed.
    pub fn is_repetitive(&self) -> bool {
        self.runs > 1 && self.distinct() <= (self.runs / 10).clamp(1, 100)
    }
}
