//! Contests on AtCoder and Codeforces: their links, their tasks, and their judges' own names for those.

use anyhow::{Result, bail};
use itertools::Itertools;
use judge_core::problem::Judge;

/// AtCoder's regular series, whose tasks are named like `abc300_a`.
const ATCODER_SERIES: [&str; 4] = ["abc", "arc", "agc", "ahc"];
/// The most characters in a task's letter, as in `ex` or `b1`.
const LONGEST_LETTER: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Contest {
    AtCoder(String),
    /// The path of its page, such as `contest/1850` or `gym/104114`.
    Codeforces(String),
}

impl Contest {
    /// The contest, if this link leads to a page of one and not to a single problem.
    pub fn at(url: &str) -> Option<Self> {
        let address = url.trim().split_once("://").map_or(url, |(_, address)| address);
        let path = address.split(['?', '#']).next()?;
        let parts = path.split('/').skip(1).filter(|part| !part.is_empty()).collect_vec();
        match (Judge::at(url)?.key, &parts[..]) {
            ("atcoder", ["contests", _, "tasks", _, ..]) => None,
            ("atcoder", ["contests", name, ..]) => Some(Contest::AtCoder(name.to_string())),
            ("codeforces", [.., "problem", _]) => None,
            ("codeforces", ["contests", number]) if is_number(number) => {
                Some(Contest::Codeforces(format!("contest/{number}")))
            }
            ("codeforces", _) => {
                let number =
                    1 + parts.iter().position(|&part| part == "contest" || part == "gym")?;
                Some(Contest::Codeforces(parts.get(..=number)?.join("/")))
            }
            _ => None,
        }
    }

    /// The nearest link that is certain. On AtCoder that is the contest's own, since a task's address
    /// does not follow from its letter: E of arc065 is `arc065_c`, and C of abc042 is `arc058_a`.
    pub fn link_for(&self, task: &str) -> String {
        match self {
            Contest::AtCoder(name) => format!("https://atcoder.jp/contests/{name}"),
            Contest::Codeforces(path) => {
                format!("https://codeforces.com/{path}/problem/{}", task.to_uppercase())
            }
        }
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

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The contest and the task in a word such as AtCoder's `abc300_a`, or Codeforces's `1850B`.
pub fn task_in(word: &str) -> Option<(Contest, String)> {
    let word = word.to_lowercase();
    if let Some((contest, task)) = word.split_once('_') {
        let is_regular =
            ATCODER_SERIES.iter().any(|series| contest.strip_prefix(series).is_some_and(is_number));
        return (is_regular && is_letter(task))
            .then(|| (Contest::AtCoder(contest.into()), task.into()));
    }
    let (number, task) = word.split_at(word.find(|c: char| c.is_ascii_lowercase())?);
    let is_task = task.len() == 1 || is_letter(task) && is_number(&task[1..]);
    (is_number(number) && is_task)
        .then(|| (Contest::Codeforces(format!("contest/{number}")), task.into()))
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
        let first = |url| Contest::at(url).map(|contest| (contest, "a".to_string()));
        assert_eq!(first("https://atcoder.jp/contests/abc300/tasks?lang=en"), task_in("abc300_a"));
        assert_eq!(first("https://codeforces.net/contest/1850/"), task_in("1850A"));
        assert_eq!(first("https://codeforces.com/contests/1850"), task_in("1850A"));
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
