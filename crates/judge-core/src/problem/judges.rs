//! What each judge accepts, and how its site names problems. This table is the only record of that in
//! code: elsewhere a difference between judges is read from a field. docs/submitting.md lists them.

use super::layouts::is_number;
use cargo_metadata::Edition;
use cargo_metadata::semver::{Version, VersionReq};
use judge_text::rules::Compare;
use std::ops::RangeInclusive;

pub struct Judge {
    /// Its name in flags and settings.
    pub key: &'static str,
    pub name: &'static str,
    /// Subdomains count too.
    domains: &'static [&'static str],
    /// The name of the problem at this path of its site. A title helps where a page has several.
    pub problem_at: fn(path: &[&str], title: &str) -> Option<String>,
    pub contests: Option<Contests>,
    editions: RangeInclusive<Edition>,
    /// Its compiler: the 89 of Rust 1.89.
    pub rustc: u64,
    pub rustc_confirmed: bool,
    /// What it compiles with, as in `--cfg atcoder`.
    pub cfg: Option<&'static str>,
    /// The bytes of the main stack, if that is less than the memory.
    pub stack: Option<u64>,
    /// Whether no thread can be started, and memory counts as soon as it is reserved.
    pub confines: bool,
    /// Each crate that it has, and the version or as much of it as is known.
    crates: &'static [(&'static str, &'static str)],
    /// Each crate and feature that it has besides the default ones.
    features: &'static [(&'static str, &'static str)],
    pub crates_confirmed: bool,
    /// The bytes that it is reported to give Rust on top of a problem's memory limit.
    pub extra_memory: u64,
    pub size_limit: usize,
    pub size_confirmed: bool,
    /// Whether it counts characters as a browser sends them, a line end as two, and not bytes.
    counts_characters: bool,
    pub output_limit: Option<u64>,
    pub stderr: Stderr,
    pub compare: Compare,
    pub ignore_case: bool,
    /// Text that its site is reported to answer with a 403, in any letter case.
    pub rejected: &'static [&'static str],
}

/// How much a solution may write to stderr.
#[derive(Clone, Copy, PartialEq)]
pub enum Stderr {
    Unlimited,
    AtMost(u64),
    CountsAsOutput,
}

/// How a judge names its contests and their tasks.
pub struct Contests {
    /// The contest, if this path leads to a page of one and not to a single problem.
    pub at: fn(path: &[&str]) -> Option<String>,
    /// The contest and the task's letter in the judge's own word for a task, given in lower case.
    pub in_word: fn(word: &str) -> Option<(String, &str)>,
    /// The nearest link to a task that is certain.
    pub link: fn(contest: &str, letter: &str) -> String,
    /// For a judge on which a task's address does not follow from its letter.
    pub letter_by_title: Option<LetterByTitle>,
}

/// The contest and the letter of the task at this path, by the task's title.
type LetterByTitle = for<'a> fn(path: &[&'a str], title: &'a str) -> Option<(&'a str, &'a str)>;

const DEFAULTS: Judge = Judge {
    key: "",
    name: "",
    domains: &[],
    problem_at: |_, _| None,
    contests: None,
    editions: Edition::E2021..=Edition::E2021,
    rustc: 0,
    rustc_confirmed: false,
    cfg: None,
    stack: None,
    confines: false,
    crates: &[],
    features: &[],
    crates_confirmed: true,
    extra_memory: 0,
    size_limit: 512 << 10,
    size_confirmed: true,
    counts_characters: false,
    output_limit: None,
    stderr: Stderr::Unlimited,
    compare: Compare::Lines,
    ignore_case: false,
    rejected: &[],
};

/// The judge for a problem whose link names none.
pub const BOJ: &Judge = &JUDGES[0];

pub static JUDGES: [Judge; 5] = [
    Judge {
        key: "boj",
        name: "BOJ",
        domains: &["acmicpc.net", "boj.kr"],
        problem_at: |path, _| match path {
            ["problem", number] | [number] => Some(format!("boj{}", number.parse::<u32>().ok()?)),
            _ => None,
        },
        rustc: 73,
        // Unconfirmed.
        extra_memory: 16 << 20,
        rejected: &["-->", "<!--", "<script", "<style", "<svg", "<form", "<set<", "<link<"],
        ..DEFAULTS
    },
    Judge {
        key: "atcoder",
        name: "AtCoder",
        domains: &["atcoder.jp"],
        problem_at: |path, _| match path {
            [.., "tasks", task] => Some(task.to_string()),
            _ => None,
        },
        contests: Some(ATCODER_CONTESTS),
        // Unconfirmed.
        cfg: Some("atcoder"),
        features: &[("proconio", "derive")],
        editions: Edition::E2024..=Edition::E2024,
        rustc: 89,
        rustc_confirmed: true,
        crates: &[
            ("ac-library-rs", "0.2.0"),
            ("bitset-fixed", "0.1.0"),
            ("either", "1.15.0"),
            ("fixedbitset", "0.5.7"),
            ("indexmap", "2.11.0"),
            ("itertools", "0.14.0"),
            ("maplit", "1.0.2"),
            ("num", "0.4.3"),
            ("num-bigint", "0.4.6"),
            ("num-integer", "0.1.46"),
            ("num-rational", "0.4.2"),
            ("num-traits", "0.2.19"),
            ("once_cell", "1.21.3"),
            ("ordered-float", "5.0.0"),
            ("petgraph", "0.8.2"),
            ("proconio", "0.5.0"),
            ("rand", "0.9.2"),
            ("rand_distr", "0.5.1"),
            ("rand_pcg", "0.9.0"),
            ("regex", "1.11.2"),
            ("rustc-hash", "2.1.1"),
            ("smallvec", "1.15.1"),
            ("superslice", "1.0.0"),
        ],
        crates_confirmed: false,
        size_confirmed: false,
        ..DEFAULTS
    },
    Judge {
        key: "codeforces",
        name: "Codeforces",
        domains: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
        problem_at: |path, title| match path {
            ["problemset", "problem", contest, index]
            | [.., "gymProblem", contest, index]
            | [.., contest, "problem", index] => Some(format!("cf{contest}-{index}")),
            // A contest's page of all problems, on which a title starts with its index.
            [.., contest, "problems"] => {
                let (index, _) = title.split_once(". ")?;
                (index.len() <= 3).then(|| format!("cf{contest}-{index}"))
            }
            _ => None,
        },
        contests: Some(CODEFORCES_CONTESTS),
        editions: Edition::E2021..=Edition::E2024,
        rustc: 89,
        rustc_confirmed: true,
        // Both are from users' copies of its compile line.
        cfg: Some("ONLINE_JUDGE"),
        stack: Some(256 << 20),
        size_limit: 64 << 10,
        size_confirmed: false,
        ..DEFAULTS
    },
    Judge {
        key: "kattis",
        name: "Kattis",
        domains: &["kattis.com"],
        problem_at: |path, _| Some(format!("kattis-{}", slug(path)?)),
        size_limit: 128 << 10,
        rustc: 85,
        // By the specification of its problem packages.
        output_limit: Some(8 << 20),
        stderr: Stderr::CountsAsOutput,
        compare: Compare::Tokens,
        ignore_case: true,
        ..DEFAULTS
    },
    Judge {
        key: "dmoj",
        name: "DMOJ",
        domains: &["dmoj.ca"],
        problem_at: |path, _| Some(format!("dmoj-{}", slug(path)?)),
        rustc: 83,
        // By the source of its judge.
        confines: true,
        output_limit: Some(24 << 20),
        stderr: Stderr::AtMost(1 << 20),
        crates: &[("dmoj", "0.1"), ("libc", "0.2"), ("rand", "0.8"), ("rand_xoshiro", "0.6")],
        size_limit: 65_536,
        counts_characters: true,
        compare: Compare::LooseLines,
        ..DEFAULTS
    },
];

/// A contest goes by its name, such as `abc300`. E of arc065 is at `arc065_c`, and C of abc042 is at
/// `arc058_a`, so only the link to the contest is certain.
const ATCODER_CONTESTS: Contests = Contests {
    at: |path| match path {
        ["contests", _, "tasks", _, ..] => None,
        ["contests", name, ..] => Some(name.to_string()),
        _ => None,
    },
    // `abc300_a`, in one of the regular series.
    in_word: |word| {
        let (contest, letter) = word.split_once('_')?;
        let number = ["abc", "arc", "agc", "ahc"].iter().find_map(|it| contest.strip_prefix(it))?;
        is_number(number).then(|| (contest.into(), letter))
    },
    link: |contest, _| format!("https://atcoder.jp/contests/{contest}"),
    // `arc065_c` has the title `E - Manhattan Compass`.
    letter_by_title: Some(|path, title| {
        let ["contests", contest, "tasks", _] = path else { return None };
        let letter = title.split_once(" - ")?.0.trim();
        // Ex is the eighth task, and its address ends in `h`.
        Some((contest, if letter == "Ex" { "h" } else { letter }))
    }),
};

/// A contest goes by the path of its page, such as `contest/1850` or `gym/104114`.
const CODEFORCES_CONTESTS: Contests = Contests {
    at: |path| match path {
        [.., "problem", _] => None,
        ["contests", number] if is_number(number) => Some(format!("contest/{number}")),
        _ => {
            let number = 1 + path.iter().position(|&part| part == "contest" || part == "gym")?;
            Some(path.get(..=number)?.join("/"))
        }
    },
    // `1850b` or `1850b1`.
    in_word: |word| {
        let (number, letter) = word.split_at(word.find(|c: char| c.is_ascii_lowercase())?);
        let is_task = is_number(number) && (letter.len() == 1 || is_number(&letter[1..]));
        is_task.then(|| (format!("contest/{number}"), letter))
    },
    link: |contest, letter| {
        format!("https://codeforces.com/{contest}/problem/{}", letter.to_uppercase())
    },
    letter_by_title: None,
};

/// The `hello` of `problems/hello`.
fn slug<'a>(path: &[&'a str]) -> Option<&'a str> {
    if let [.., "problems" | "problem", slug] = path { Some(slug) } else { None }
}

impl Judge {
    pub fn named(key: &str) -> Option<&'static Judge> {
        JUDGES.iter().find(|judge| judge.key.eq_ignore_ascii_case(key))
    }

    /// The judge at this address.
    pub fn at(url: &str) -> Option<&'static Judge> {
        let address = url.trim().split_once("://").map_or(url, |(_, address)| address);
        let host = format!(".{}", address.split(['/', ':', '?', '#']).next()?.to_lowercase());
        let is_within = |domain: &&str| host.ends_with(&format!(".{domain}"));
        JUDGES.iter().find(|judge| judge.domains.iter().any(is_within))
    }

    /// The edition in which to submit a solution that is written in `own`.
    pub fn edition(&self, own: Edition) -> Edition {
        own.clamp(*self.editions.start(), *self.editions.end())
    }

    /// The crates that it has.
    pub fn packages(&self) -> impl Iterator<Item = &'static str> {
        self.crates.iter().map(|&(name, _)| name)
    }

    /// The version that it has of a crate.
    pub fn version_of(&self, package: &str) -> Option<&'static str> {
        self.crates.iter().find(|(name, _)| *name == package).map(|&(_, version)| version)
    }

    /// The features that it has of a crate, besides the default ones.
    pub fn features_of(&self, package: &str) -> Vec<&'static str> {
        let own = self.features.iter().filter(|(name, _)| *name == package);
        own.map(|&(_, feature)| feature).collect()
    }

    /// Whether code for this version builds with the judge's: the same series, and no older.
    pub fn provides(&self, package: &str, version: &Version) -> bool {
        self.version_of(package).is_some_and(|own| {
            let series = if own.starts_with("0.") { 2 } else { 1 };
            let series = own.split('.').take(series).collect::<Vec<_>>().join(".");
            VersionReq::parse(&format!("={series}, <={own}")).is_ok_and(|it| it.matches(version))
        })
    }

    /// The size of a source as this judge counts it.
    pub fn size(&self, source: &str) -> usize {
        if self.counts_characters {
            source.chars().count() + source.matches('\n').count()
        } else {
            source.len()
        }
    }

    pub fn unit(&self) -> &'static str {
        if self.counts_characters { "characters" } else { "bytes" }
    }
}
