//! Runs many cases at once.

use crate::run::{Run, Runner};
use crate::ui;
use anyhow::Result;
use itertools::Itertools;
use problem_kit::cases::Case;
use problem_kit::{Problem, Verdict, text};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// A command line, or the compiler's messages.
pub type Program = Result<Vec<OsString>, String>;

/// A program and the cases to judge it on.
pub struct Entry {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub program: Program,
}

/// For each entry, the run of each of its cases, in order.
pub fn run(entries: &[Entry], jobs: Option<NonZeroUsize>) -> Result<Vec<Vec<Run>>> {
    let queue = entries.iter().flat_map(|entry| entry.cases.iter().map(move |case| (entry, case)));
    let queue = queue.collect_vec();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let jobs = jobs.map_or(cores, usize::from).min(queue.len());
    let (next, bar) = (AtomicUsize::new(0), ui::progress("judging", queue.len()));

    let work = || -> Result<Vec<(usize, Run)>> {
        let mut runner = Runner::start(jobs.div_ceil(cores) as u32)?;
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let runs = turns.take_while(|&index| index < queue.len()).map(|index| {
            let (entry, case) = queue[index];
            let run = judge(&mut runner, entry, case)
                .inspect_err(|_| next.store(queue.len(), Relaxed))?;
            bar.inc(1);
            Ok((index, run))
        });
        runs.collect()
    };
    let done: Vec<_> = thread::scope(|scope| {
        let workers = (0..jobs).map(|_| scope.spawn(work)).collect_vec();
        let results = workers.into_iter().map(|worker| worker.join().expect("a worker panicked"));
        results.flatten_ok().try_collect()
    })?;
    let mut runs = done.into_iter().sorted_by_key(|&(index, _)| index).map(|(_, run)| run);
    Ok(entries.iter().map(|entry| runs.by_ref().take(entry.cases.len()).collect()).collect())
}

fn judge(runner: &mut Runner, entry: &Entry, case: &Case) -> Result<Run> {
    let mut run = match &entry.program {
        Ok(program) => {
            runner.judge(&entry.problem, program, &case.input, &text::read(&case.answer)?)?
        }
        Err(messages) => Run::not_compiled(messages),
    };
    // The verdict's reason has all of the output that a report needs.
    run.stdout = Vec::new();
    if run.verdict() == Verdict::AC {
        run.stderr = Vec::new();
    }
    Ok(run)
}
