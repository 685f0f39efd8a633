//! Runs a solution and an interactor, joined through the helper, which notes what each says.
//!
//! The helper never closes a pipe that a program writes to, so neither dies of the other's end. One
//! can learn of it only from the end of its own input.
//!
//! A solution that prints a wrong word and then crashes must get the same verdict every time,
//! whichever of the two programs is quicker. So the interactor is given the end of its input only
//! once it has nothing left to do. If it rejects before that, it has rejected what was said.

use super::message::{Ending, Finished, Launch, OUTPUT_LIMIT, Partner, Report, Side, Talk};
use super::os::{self, Usage};
use super::supervise::{Spool, Supervised, TICK};
use anyhow::Result;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

/// How many turns are kept, and how many bytes of the end of each.
const KEPT_TURNS: usize = 12;
const KEPT_BYTES: usize = 400;
/// An overheard dialogue is passed on until it has had this many bytes.
const OVERHEARD_BYTES: u64 = 256 << 10;
/// How long a relay stays awake for the next turn. Most come sooner than a sleeping core wakes.
const LINGER: Duration = Duration::from_micros(50);
/// On a busy machine that would cost whole time slices, so it waits for this many quick turns in a row.
const QUICK_TURNS: u64 = 500;
const QUICK_TURN: Duration = Duration::from_micros(1500);
/// An interactor that has done no work for this long is taken to be waiting for the solution.
const IDLE: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Record {
    talk: Talk,
    /// Bytes, by side.
    printed: [u64; 2],
    /// When the solution last spoke, if it has had no reply since.
    asked: Option<Instant>,
    /// How long it has waited for the replies that it got.
    waited: Duration,
    /// The pipe to the interactor, once the solution has no more to say. Dropping it closes
    /// the interactor's input.
    withheld: Option<PipeWriter>,
    /// Whether the solution has exited with 0. Then the interactor alone decides, and need not wait.
    has_ended_well: bool,
    /// Takes each speech for the runner, for as long as the dialogue is overheard.
    listener: Option<Sender<Report>>,
}

impl Record {
    fn hear(&mut self, side: Side, bytes: &[u8]) {
        if self.printed.iter().sum::<u64>() > OVERHEARD_BYTES {
            self.listener = None;
        }
        if let Some(listener) = &self.listener {
            let _ = listener.send(Report::Speech(side, bytes.into()));
        }
        self.printed[side as usize] += bytes.len() as u64;
        match side {
            Side::Solution => self.asked = Some(Instant::now()),
            Side::Interactor => {
                self.waited += self.asked.take().map_or(Duration::ZERO, |it| it.elapsed())
            }
        }
        let Talk { speeches, cut, .. } = &mut self.talk;
        if speeches.back().is_none_or(|&(last, _)| last != side) {
            if speeches.len() == KEPT_TURNS {
                speeches.pop_front();
                *cut = true;
            }
            speeches.push_back((side, Vec::new()));
        }
        if let Some((_, speech)) = speeches.back_mut() {
            *cut |= speech.len() + bytes.len() > KEPT_BYTES;
            speech.extend_from_slice(&bytes[bytes.len().saturating_sub(KEPT_BYTES)..]);
            speech.drain(..speech.len().saturating_sub(KEPT_BYTES));
        }
    }
}

/// What the two relays and the watch share.
#[derive(Default)]
struct Dialogue {
    record: Mutex<Record>,
    /// By side, whether what it has said is being written to the other just now.
    is_sending: [AtomicBool; 2],
}

pub fn run(
    solution: &Launch,
    partner: &Partner,
    stderr: &mut Spool,
    runner: &mut (impl Write + Send),
) -> Result<(Finished, Talk)> {
    let (listener, speeches) = mpsc::channel::<Report>();
    // With a thread of its own, a slow terminal holds up neither program.
    let pass_on = || speeches.into_iter().try_for_each(|it| it.send(runner).and(runner.flush()));
    thread::scope(|scope| {
        scope.spawn(pass_on);
        join(solution, partner, stderr, partner.is_overheard.then_some(listener))
    })
}

fn join(
    solution: &Launch,
    partner: &Partner,
    stderr: &mut Spool,
    listener: Option<Sender<Report>>,
) -> Result<(Finished, Talk)> {
    let mut complaint = Spool::new()?;
    let (from_solution, solution_stdout) = io::pipe()?;
    let (interactor_stdin, to_interactor) = io::pipe()?;
    let (from_interactor, interactor_stdout) = io::pipe()?;
    let (solution_stdin, to_solution) = io::pipe()?;

    let mut interactor = Supervised::start(
        &partner.launch,
        interactor_stdin.into(),
        interactor_stdout.into(),
        &mut complaint,
        None,
    )?;

    let mut solution = Supervised::start(
        solution,
        solution_stdin.into(),
        solution_stdout.into(),
        stderr,
        Some(interactor.tree()),
    )?;

    let dialogue = Dialogue::default();
    dialogue.record().listener = listener;
    let orphans = thread::scope(|scope| {
        scope.spawn(|| {
            let pipe = dialogue.relay(Side::Solution, from_solution, to_interactor);
            let mut record = dialogue.record();
            if record.has_ended_well {
                drop(pipe);
            } else {
                record.withheld = Some(pipe);
            }
        });
        scope.spawn(|| drop(dialogue.relay(Side::Interactor, from_interactor, to_solution)));
        let watched = dialogue.watch(&mut solution, &mut interactor, partner.accepting_status);
        // The relays end once nobody is left to hold their pipes.
        let orphans = os::sweep();
        watched.map(|()| orphans)
    })?;

    let Record { mut talk, printed, listener, .. } = std::mem::take(&mut *dialogue.record());
    talk.interactor = interactor.finish(printed[Side::Interactor as usize], Usage::default())?;
    talk.was_overheard = listener.is_some();
    Ok((solution.finish(printed[Side::Solution as usize], orphans)?, talk))
}

impl Dialogue {
    fn record(&self) -> MutexGuard<'_, Record> {
        super::crew::lock(&self.record)
    }

    /// Holds both programs to their limits, until both have ended.
    fn watch(
        &self,
        solution: &mut Supervised,
        interactor: &mut Supervised,
        accepting_status: i32,
    ) -> Result<()> {
        let start = Instant::now();
        let mut solution_time = Duration::ZERO;
        let mut last_activity = start;
        while solution.is_running() || interactor.is_running() {
            let running = [&*solution, &*interactor].into_iter().filter(|it| it.is_running());
            os::wait(&Vec::from_iter(running.map(Supervised::tree)), TICK)?;
            // The interactor's clock starts when it has nobody left to wait for.
            if solution.is_running() {
                solution_time = start.elapsed();
                self.record().talk.replies_piled_up =
                    self.is_sending[Side::Interactor as usize].load(Relaxed);
            }
            let Record { printed, waited, .. } = *self.record();
            let work_before = interactor.busy();
            interactor.check(printed[Side::Interactor as usize], solution_time)?;
            solution.check(printed[Side::Solution as usize], waited.max(interactor.busy()))?;
            if interactor.busy() > work_before || self.record().withheld.is_none() {
                last_activity = Instant::now();
            }

            let has_rejected =
                interactor.ending().is_some_and(|end| *end != Ending::Exit(accepting_status));
            // If it was prompted, the solution is about to exit, and its status is wanted.
            if has_rejected && !self.record().talk.was_prompted {
                solution.stop(Some(Ending::Dismissed))?;
            }
            let is_idle = last_activity.elapsed() > IDLE;
            match solution.ending() {
                // Nothing that the interactor says could help a solution that is out of time.
                Some(Ending::Cpu | Ending::Wall) => interactor.stop(Some(Ending::Dismissed))?,
                Some(Ending::Memory | Ending::Output(_)) if is_idle => {
                    interactor.stop(Some(Ending::Dismissed))?
                }
                Some(Ending::Exit(0)) => {
                    let mut record = self.record();
                    record.has_ended_well = true;
                    record.withheld = None;
                }
                _ if is_idle && interactor.is_running() => {
                    let mut record = self.record();
                    record.talk.was_prompted = true;
                    record.withheld = None;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Passes on what one side says, and gives back the pipe to the other once there is no more.
    /// When the other no longer listens, it only takes note.
    fn relay(&self, side: Side, mut from: PipeReader, mut to: PipeWriter) -> PipeWriter {
        let mut buffer = vec![0; 1 << 16];
        let mut last_turn = Instant::now();
        let mut quick_turns = 0;
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let is_flooding = {
                let mut record = self.record();
                record.hear(side, &buffer[..length]);
                record.printed[side as usize] > OUTPUT_LIMIT
            };
            if !is_flooding {
                self.is_sending[side as usize].store(true, Relaxed);
                let _ = to.write_all(&buffer[..length]);
                self.is_sending[side as usize].store(false, Relaxed);
            }
            let turn = std::mem::replace(&mut last_turn, Instant::now()).elapsed();
            quick_turns = if turn < QUICK_TURN { quick_turns + 1 } else { 0 };
            if quick_turns > QUICK_TURNS {
                os::linger(&from, LINGER);
            }
        }
        to
    }
}
