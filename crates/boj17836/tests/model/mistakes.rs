//! Wrong solutions that people write. Some fixture has to catch each.

use crate::castle::{Castle, Cell, MOVES, SWORD, WALL};
use itertools::Itertools;
use problem_kit::model::{Mistake, Model};
use std::collections::{HashSet, VecDeque};

pub const ALL: &[Mistake<Castle>] = &[
    ("sword-ignored", |castle| castle.answer(walk(castle).princess)),
    ("sword-always-fetched", |castle| {
        castle.answer(walk(castle).armed().or(walk(castle).princess))
    }),
    ("search-stops-at-the-sword", |castle| {
        castle.answer(search(castle, &MOVES, Some(sword(castle))).best())
    }),
    ("search-stops-at-the-princess", |castle| {
        castle.answer(walk(castle).princess.or(walk(castle).armed()))
    }),
    ("one-visited-array", |castle| castle.answer(castle.least_time(1))),
    ("unreachable-sword-is-at-0", |castle| {
        changed(castle, |times| times.sword = times.sword.or(Some(0)))
    }),
    ("only-right-and-down", |castle| castle.answer(search(castle, &MOVES[..2], None).best())),
    ("never-up", |castle| castle.answer(search(castle, &[(1, 0), (0, 1), (0, -1)], None).best())),
    ("never-left", |castle| castle.answer(search(castle, &MOVES[..3], None).best())),
    ("sides-swapped-in-the-last-leg", sides_swapped),
    ("exactly-on-time-is-late", |castle| {
        castle.answer(walk(castle).best().filter(|&time| time < castle.deadline))
    }),
    ("deadline-unchecked-with-the-sword", deadline_unchecked),
    ("distances-in-a-u8", |castle| {
        changed(castle, |times| {
            (times.princess, times.sword) =
                (times.princess.map(|time| time % 256), times.sword.map(|time| time % 256));
        })
    }),
    ("no-way-is-a-time-of-10000", |castle| castle.answer(walk(castle).best().or(Some(10_000)))),
    ("unreachable-princess-is-at-0", |castle| {
        changed(castle, |times| times.princess = times.princess.or(Some(0)))
    }),
    ("deadline-unchecked-on-foot", |castle| {
        let times = walk(castle);
        let in_time = times.armed().filter(|&time| time <= castle.deadline);
        in_time
            .into_iter()
            .chain(times.princess)
            .min()
            .map_or("Fail".into(), |time| time.to_string())
    }),
    // These share state between routes that should each have their own.
    ("one-sword-arms-every-route", |castle| castle.answer(shared_sword(castle))),
    ("leaving-the-sword-s-cell-arms-every-route", |castle| armed_on_leaving(castle, 1)),
    ("one-armed-flag-over-two-visited-arrays", |castle| armed_on_leaving(castle, 2)),
    ("second-search-avoids-the-first-s-cells", |castle| {
        second_search(castle, sword(castle), castle.princess())
    }),
    ("search-for-the-sword-avoids-the-first-s-cells", |castle| {
        second_search(castle, castle.princess(), sword(castle))
    }),
    ("fail-misspelled", |castle| castle.brute_force().to_lowercase()),
];

/// The times without the sword, and the last leg with it.
struct Times {
    princess: Option<usize>,
    sword: Option<usize>,
    last_leg: usize,
}

impl Times {
    fn armed(&self) -> Option<usize> {
        Some(self.sword? + self.last_leg)
    }

    fn best(&self) -> Option<usize> {
        self.princess.into_iter().chain(self.armed()).min()
    }
}

fn sword(castle: &Castle) -> Cell {
    let index = castle.cells.iter().flatten().positions(|&cell| cell == SWORD).sum::<usize>();
    (index / castle.cells[0].len(), index % castle.cells[0].len())
}

fn search(castle: &Castle, moves: &[(isize, isize)], stop: Option<Cell>) -> Times {
    let (princess, sword) = (castle.princess(), sword(castle));
    let mut times = Times {
        princess: None,
        sword: None,
        last_leg: princess.0 - sword.0 + princess.1 - sword.1,
    };
    let (mut queue, mut seen) = (VecDeque::from([((0, 0), 0)]), HashSet::from([(0, 0)]));
    while let Some((cell, time)) = queue.pop_front() {
        times.princess = times.princess.or((cell == princess).then_some(time));
        times.sword = times.sword.or((cell == sword).then_some(time));
        if stop == Some(cell) {
            break;
        }
        let next = moves.iter().filter_map(|&way| castle.step(cell, way));
        queue.extend(
            next.filter(|&(next, content)| content != WALL && seen.insert(next))
                .map(|(next, _)| (next, time + 1)),
        );
    }
    times
}

fn walk(castle: &Castle) -> Times {
    search(castle, &MOVES, None)
}

fn changed(castle: &Castle, change: impl Fn(&mut Times)) -> String {
    let mut times = walk(castle);
    change(&mut times);
    castle.answer(times.best())
}

fn sides_swapped(castle: &Castle) -> String {
    let (princess, sword) = (castle.princess(), sword(castle));
    changed(castle, |times| {
        times.last_leg = princess.1.abs_diff(sword.0) + princess.0.abs_diff(sword.1)
    })
}

fn deadline_unchecked(castle: &Castle) -> String {
    let times = walk(castle);
    let in_time = times.princess.filter(|&time| time <= castle.deadline);
    in_time.into_iter().chain(times.armed()).min().map_or("Fail".into(), |time| time.to_string())
}

/// A search that stops at `goal`, and leaves its marks in `seen`.
fn time_to(
    castle: &Castle,
    goal: Cell,
    seen: &mut HashSet<Cell>,
    is_armed: impl Fn(&HashSet<Cell>) -> bool,
) -> Option<usize> {
    seen.insert((0, 0));
    let mut queue = VecDeque::from([((0, 0), 0)]);
    while let Some((cell, time)) = queue.pop_front() {
        if cell == goal {
            return Some(time);
        }
        for (next, content) in MOVES.into_iter().filter_map(|way| castle.step(cell, way)) {
            if (content != WALL || is_armed(seen)) && seen.insert(next) {
                queue.push_back((next, time + 1));
            }
        }
    }
    None
}

fn shared_sword(castle: &Castle) -> Option<usize> {
    let sword = sword(castle);
    time_to(castle, castle.princess(), &mut HashSet::new(), |seen| seen.contains(&sword))
}

/// Whether this goes wrong depends on the order of the moves. It gives the right answer if any order
/// does, so one fixture has to catch all 24. With two `layers`, the flag also chooses the visited array.
fn armed_on_leaving(castle: &Castle, layers: usize) -> String {
    let sword = sword(castle);
    let time_with = |moves: Vec<(isize, isize)>| {
        let mut queue = VecDeque::from([((0, 0), 0)]);
        let mut seen = HashSet::from([((0, 0), 0)]);
        let mut is_armed = false;
        while let Some((cell, time)) = queue.pop_front() {
            if cell == castle.princess() {
                return Some(time);
            }
            is_armed |= cell == sword;
            let layer = usize::from(is_armed) % layers;
            for (next, content) in moves.iter().filter_map(|&way| castle.step(cell, way)) {
                if (content != WALL || is_armed) && seen.insert((next, layer)) {
                    queue.push_back((next, time + 1));
                }
            }
        }
        None
    };
    let right = castle.brute_force();
    let answers =
        MOVES.into_iter().permutations(MOVES.len()).map(|moves| castle.answer(time_with(moves)));
    answers.find_or_last(|answer| *answer == right).unwrap()
}

/// One search for each goal, with the marks of the first still there for the second.
fn second_search(castle: &Castle, first: Cell, second: Cell) -> String {
    let mut seen = HashSet::new();
    let found = [first, second].map(|goal| time_to(castle, goal, &mut seen, |_| false));
    let [sword, princess] = if first == castle.princess() { [found[1], found[0]] } else { found };
    castle.answer(Times { sword, princess, ..walk(castle) }.best())
}
