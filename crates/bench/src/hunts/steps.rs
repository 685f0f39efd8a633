//! Time, counted in steps, so that a hunt ends the same way on every machine.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local!(static LEFT: Cell<usize> = const { Cell::new(usize::MAX) });

pub enum Failure {
    OutOfSteps,
    Panicked,
}

/// Counts steps that are about to be taken.
pub fn spend(steps: usize) {
    match LEFT.get().checked_sub(steps) {
        Some(left) => LEFT.set(left),
        None => resume_unwind(Box::new(Failure::OutOfSteps)),
    }
}

/// Runs a program within a limit. Gives its output, and the steps that it took.
pub fn limited(limit: usize, program: impl FnOnce() -> String) -> Result<(String, usize), Failure> {
    LEFT.set(limit);
    let ended = catch_unwind(AssertUnwindSafe(program));
    let taken = limit - LEFT.replace(usize::MAX);
    let output = ended.map_err(|panic| panic.downcast().map_or(Failure::Panicked, |it| *it))?;
    Ok((output, taken))
}
