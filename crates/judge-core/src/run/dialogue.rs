//! Runs a solution and an interactor, joined through the helper, which notes what each says.
//!
//! The helper never closes a pipe that a program writes to, so neither dies of the other's end. One
//! can learn of it only from the end of its own input, and that comes after the helper has noted
//! who hung up first.

use super::message::{Ending, Launch, OUTPUT_LIMIT, Reply, Side, Talk};
use super::os::{self, Usage};
use super::supervise::{Spool, Supervised, TICK};
use anyhow::Result;
use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

/// How many turns are kept, and how much of the end of each.
const SPEECHES: usize = 12;
const SPEECH: usize = 400;
/// How long a relay stays awake for the next turn. Most come sooner than a sleeping core wakes.
const LINGER: Duration = Duration::from_micros(50);
/// On a busy machine that would cost whole time slices, so it waits for this many quick turns in a row.
const CALM: u64 = 500;
const QUICK: Duration = Duration::from_micros(1500);

#[derive(Default)]
struct Record {
    speeches: VecDeque<(Side, Vec<u8>)>,
    cut: bool,
    printed: [u64; 2],
    hung_up_first: Option<Side>,
    /// When the solution last spoke, if it has had no reply since.
    asked: Option<Instant>,
    /// How long it has waited for the replies that it got.
    waited: Duration,
}

impl Record {
    fn hear(&mut self, side: Side, bytes: &[u8]) {
        self.printed[side as usize] += bytes.len() as u64;
        match side {
            Side::Solution => self.asked = Some(Instant::now()),
            Side::Interactor => {
                self.waited += self.asked.take().map_or(Duration::ZERO, |it| it.elapsed())
            }
        }
        if self.speeches.back().is_none_or(|&(last, _)| last != side) {
            self.cut |= self.speeches.len() == SPEECHES && self.speeches.pop_front().is_some();
            self.speeches.push_back((side, Vec::new()));
        }
        if let Some((_, speech)) = self.speeches.back_mut() {
            self.cut |= speech.len() + bytes.len() > SPEECH;
            speech.extend_from_slice(&bytes[bytes.len().saturating_sub(SPEECH)..]);
            speech.drain(..speech.len().saturating_sub(SPEECH));
        }
    }
}

fn lock(record: &Mutex<Record>) -> MutexGuard<'_, Record> {
    record.lock().expect("a relay panicked")
}

pub fn run(
    solution: &Launch,
    (interactor, content): &(Launch, i32),
    [stderr, complaint]: [&mut Spool; 2],
) -> Result<Reply> {
    let ((asked, asks), (hears_asked, tell_asked)) = (io::pipe()?, io::pipe()?);
    let ((answered, answers), (hears_answer, tell_answer)) = (io::pipe()?, io::pipe()?);
    let mut partner =
        Supervised::start(interactor, hears_asked.into(), answers.into(), complaint, None)?;
    let other = Some(partner.tree());
    let mut program = Supervised::start(solution, hears_answer.into(), asks.into(), stderr, other)?;

    let record = Mutex::default();
    let orphans = thread::scope(|scope| {
        scope.spawn(|| relay(Side::Solution, asked, tell_asked, &record));
        scope.spawn(|| relay(Side::Interactor, answered, tell_answer, &record));
        let watched = watch(&mut program, &mut partner, *content, &record);
        // The relays end once nobody is left to hold their pipes.
        let orphans = os::sweep();
        watched.map(|()| orphans)
    })?;

    let Record { speeches, cut, printed, hung_up_first, .. } = std::mem::take(&mut *lock(&record));
    let outcome = program.finish(printed[Side::Solution as usize], orphans)?;
    let partner = partner.finish(printed[Side::Interactor as usize], Usage::default())?;
    let talk = Talk { partner, hung_up_first, speeches: speeches.into(), cut };
    let lengths = [0, stderr.tail().len() as u64, complaint.tail().len() as u64];
    Ok(Reply { outcome, talk: Some(talk), lengths })
}

fn watch(
    solution: &mut Supervised,
    interactor: &mut Supervised,
    content: i32,
    record: &Mutex<Record>,
) -> Result<()> {
    let start = Instant::now();
    let mut waited = Duration::ZERO;
    while solution.is_running() || interactor.is_running() {
        let running = [&*solution, &*interactor].map(|side| side.is_running().then(|| side.tree()));
        os::wait(&Vec::from_iter(running.into_iter().flatten()), TICK)?;
        // The interactor's clock starts when it has nobody left to wait for.
        if solution.is_running() {
            waited = start.elapsed();
        }
        let Record { printed, waited: excused, .. } = *lock(record);
        interactor.check(printed[Side::Interactor as usize], waited)?;
        solution.check(printed[Side::Solution as usize], excused.max(interactor.busy()))?;

        // A solution that has hung up first is about to exit, and its status is wanted.
        let left_first = lock(record).hung_up_first == Some(Side::Solution);
        let displeased = interactor.ending().is_some_and(|end| *end != Ending::Exit(content));
        if displeased && !left_first {
            lock(record).hung_up_first = Some(Side::Interactor);
            solution.stop(Some(Ending::Dismissed))?;
        }
        // Nothing that an interactor says could help a solution that was stopped at a limit.
        if solution.ending().is_some_and(|end| !matches!(end, Ending::Exit(_) | Ending::Signal(_)))
        {
            interactor.stop(Some(Ending::Dismissed))?;
        }
    }
    Ok(())
}

/// Passes on what one side says. Once the other no longer listens, it only takes note.
fn relay(side: Side, mut from: PipeReader, mut to: PipeWriter, record: &Mutex<Record>) {
    let (mut buffer, mut heard, mut quick_turns) = (vec![0; 1 << 16], Instant::now(), 0);
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let flooded = {
            let mut record = lock(record);
            record.hear(side, &buffer[..length]);
            record.printed[side as usize] > OUTPUT_LIMIT
        };
        if !flooded {
            let _ = to.write_all(&buffer[..length]);
        }
        let turn = std::mem::replace(&mut heard, Instant::now()).elapsed();
        quick_turns = if turn < QUICK { quick_turns + 1 } else { 0 };
        if quick_turns > CALM {
            os::linger(&from, LINGER);
        }
    }
    lock(record).hung_up_first.get_or_insert(side);
}
