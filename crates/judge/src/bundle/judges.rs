//! What each judge accepts. docs/submitting.md says which of these facts are unconfirmed.

use cargo_metadata::Edition;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Judge {
    #[default]
    Boj,
    Atcoder,
    Codeforces,
    Kattis,
    Dmoj,
}

/// Text that BOJ's site is reported to answer with a 403, in any letter case.
const REJECTED_BY_BOJ: [&str; 8] =
    ["-->", "<!--", "<script", "<style", "<svg", "<form", "<set<", "<link<"];

impl Judge {
    pub fn name(self) -> &'static str {
        match self {
            Judge::Boj => "BOJ",
            Judge::Atcoder => "AtCoder",
            Judge::Codeforces => "Codeforces",
            Judge::Kattis => "Kattis",
            Judge::Dmoj => "DMOJ",
        }
    }

    /// The edition in which to submit a solution that is written in `own`.
    pub fn edition(self, own: Edition) -> Edition {
        match self {
            Judge::Atcoder => Edition::E2024,
            Judge::Codeforces => own.clamp(Edition::E2021, Edition::E2024),
            Judge::Boj | Judge::Kattis | Judge::Dmoj => Edition::E2021,
        }
    }

    pub fn provides(self, package: &str) -> bool {
        match self {
            Judge::Atcoder => matches!(package, "itertools" | "proconio"),
            Judge::Dmoj => matches!(package, "dmoj" | "libc" | "rand" | "rand_xoshiro"),
            Judge::Boj | Judge::Codeforces | Judge::Kattis => false,
        }
    }

    /// The size of a source as this judge counts it, its limit, and their unit.
    pub fn size(self, source: &str) -> (usize, usize, &'static str) {
        match self {
            Judge::Boj | Judge::Atcoder => (source.len(), 512 << 10, "bytes"),
            Judge::Codeforces => (source.len(), 64 << 10, "bytes"),
            Judge::Kattis => (source.len(), 128 << 10, "bytes"),
            Judge::Dmoj => (source.chars().count(), 65_536, "characters"),
        }
    }

    /// A warning for each line that the judge's site may not take.
    pub fn warnings(self, source: &str) -> Vec<String> {
        let lines = source.lines().zip(1..).filter(|_| self == Judge::Boj);
        let warning = |(line, number): (&str, usize)| {
            let line = line.to_ascii_lowercase();
            let found = REJECTED_BY_BOJ.iter().find(|text| line.contains(*text))?;
            Some(format!(
                "line {number} of the bundle has `{found}`, which BOJ is reported to reject with a 403"
            ))
        };
        lines.filter_map(warning).collect()
    }
}
