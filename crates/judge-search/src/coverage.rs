//! What a search has covered.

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
    pub worst_cpu: Duration,
    pub worst_memory_kib: u64,
    inputs: HashSet<u64>,
}

/// What counts of one run.
pub(super) struct Sample {
    hash: u64,
    length: usize,
    cpu: Duration,
    memory_kib: u64,
}

impl Sample {
    pub fn new(input: &[u8], run: &Run) -> Self {
        let Outcome { cpu, memory_kib, .. } = run.outcome;
        Sample { hash: text::hash(input), length: input.len(), cpu, memory_kib }
    }
}

impl Coverage {
    pub(super) fn add(&mut self, sample: Sample) {
        self.runs += 1;
        self.inputs.insert(sample.hash);
        self.largest = self.largest.max(sample.length);
        self.worst_cpu = self.worst_cpu.max(sample.cpu);
        self.worst_memory_kib = self.worst_memory_kib.max(sample.memory_kib);
    }

    pub fn distinct(&self) -> usize {
        self.inputs.len()
    }

    /// Whether so many inputs came again that the generator may be ignoring its seed.
    pub fn is_repetitive(&self) -> bool {
        self.runs > 1 && self.distinct() <= (self.runs / 10).clamp(1, 100)
    }
}
