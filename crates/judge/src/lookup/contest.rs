//! Contests, and the letters of their tasks. The table of judges says how each judge names those.

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_core::problem::{Contests, JUDGES, Judge};

/// The most characters in a task's letter, as in `ex` or `b1`.
const LONGEST_LETTER: usize = 3;

pub struct Contest {
    pub judge: &'static Judge,
    rules: &'static Contests,
    /// Its name in its judge's links.
    pub name: String,
}

impl Contest {
    /// The contest, if this link leads to a page of one and not to a single problem.
    pub fn at(url: &str) -> Option<Self> {
        let address = url.trim().split_once("://").map_or(url, |(_, address)| address);
        let path = address.split(['?', '#']).next()?;
        let parts = path.split('/').skip(1).filter(|part| !part.is_empty()).collect_vec();
        let judge = Judge::at(url)?;
        let rules = judge.contests.as_ref()?;
        Some(Contest { judge, rules, name: (rules.at)(&parts)? })
    }

    /// Whether a task's address follows from its letter.
    pub fn has_task_links(&self) -> bool {
        self.rules.letter_by_title.is_none()
    }

    /// The task's own link if that is known, or else the contest's.
    pub fn link_for(&self, task: &str) -> String {
        (self.rules.link)(&self.name, task)
    }
}

/// `a-c,d1` as `a`, `b`, `c` and `d1`.
pub fn tasks(list: &str) -> Result<Vec<String>> {
    let mut tasks = Vec::new();
    for part in list.to_lowercase().split(',').map(str::trim) {
        match *part.as_bytes() {
            [first @ b'a'..=b'z', b'-', last @ b'a'..=b'z'] if first <= last => {
                tasks.extend((first..=last).map(|letter| char::from(letter).to_string()));
            }
            _ if is_letter(part) => tasks.push(part.into()),
            _ => {
                bail!("{part:?} in --tasks is neither a task, such as b1, nor a range, such as a-f")
            }
        }
    }
    Ok(tasks.into_iter().unique().collect())
}

pub fn is_letter(task: &str) -> bool {
    (1..=LONGEST_LETTER).contains(&task.len()) && task.chars().all(|c| c.is_ascii_alphanumeric())
}

/// The contest and the task in a word such as AtCoder's `abc300_a`, or Codeforces's `1850B`.
pub fn task_in(word: &str) -> Option<(Contest, String)> {
    let word = word.to_lowercase();
    JUDGES.iter().find_map(|judge| {
        let rules = judge.contests.as_ref()?;
        let (name, task) = (rules.in_word)(&word)?;
        is_letter(task).then(|| (Contest { judge, rules, name }, task.into()))
    })
}

/// The contest and the letter in a crate's name, such as `abc300` and `a` in `abc300-a`.
pub fn split(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once('-')
        .filter(|&(contest, task)| is_letter(task) && Judge::named(contest).is_none())
}

#[cfg(test)]
mod tests {
    use super::{Contest, task_in, tasks};

    #[test]
    fn the_page_of_a_task_is_no_contest() {
        let first = |url| Contest::at(url).map(|contest| contest.link_for("a"));
        let link = |word| task_in(word).map(|(contest, task)| contest.link_for(&task));
        assert!(link("abc300_a").is_some() && link("1850A").is_some());
        assert_eq!(first("https://atcoder.jp/contests/abc300/tasks?lang=en"), link("abc300_a"));
        assert_eq!(first("https://codeforces.net/contest/1850/"), link("1850A"));
        assert_eq!(first("https://codeforces.com/contests/1850"), link("1850A"));
        assert_eq!(
            Contest::at("codeforces.com/gym/104114").unwrap().link_for("a"),
            "https://codeforces.com/gym/104114/problem/A"
        );
        assert_eq!(first("https://atcoder.jp/contests/abc300/tasks/abc300_a"), None);
        assert_eq!(first("https://codeforces.com/contest/1850/problem/B"), None);
    }

    #[test]
    fn tasks_are_ranges_and_lists() {
        assert_eq!(tasks("A-c, d1,b").unwrap(), ["a", "b", "c", "d1"]);
        assert!(["f-a", "", "a/../b"].map(tasks).iter().all(Result::is_err));
    }
}
