//! What each judge accepts. These are its only record in code, and docs/submitting.md lists them.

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
    editions: RangeInclusive<Edition>,
    /// Its compiler, if that is known.
    pub rustc: Option<&'static str>,
    pub flags: &'static [&'static str],
    pub runs_on_windows: bool,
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
    pub output_limit: Option<usize>,
    pub compare: Compare,
    pub ignore_case: bool,
    /// Text that its site is reported to answer with a 403, in any letter case.
    pub rejected: &'static [&'static str],
}

const DEFAULTS: Judge = Judge {
    key: "",
    name: "",
    domains: &[],
    editions: Edition::E2021..=Edition::E2021,
    rustc: None,
    flags: &[],
    runs_on_windows: false,
    crates: &[],
    features: &[],
    crates_confirmed: true,
    extra_memory: 0,
    size_limit: 512 << 10,
    size_confirmed: true,
    counts_characters: false,
    output_limit: None,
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
        // Unconfirmed.
        extra_memory: 16 << 20,
        rejected: &["-->", "<!--", "<script", "<style", "<svg", "<form", "<set<", "<link<"],
        ..DEFAULTS
    },
    Judge {
        key: "atcoder",
        name: "AtCoder",
        domains: &["atcoder.jp"],
        // Unconfirmed.
        flags: &["--cfg", "atcoder"],
        features: &[("proconio", "derive")],
        editions: Edition::E2024..=Edition::E2024,
        rustc: Some("1.89"),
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
        editions: Edition::E2021..=Edition::E2024,
        rustc: Some("1.89"),
        // Unconfirmed.
        flags: &["--cfg", "ONLINE_JUDGE"],
        runs_on_windows: true,
        size_limit: 64 << 10,
        size_confirmed: false,
        ..DEFAULTS
    },
    Judge {
        key: "kattis",
        name: "Kattis",
        domains: &["kattis.com"],
        size_limit: 128 << 10,
        output_limit: Some(8 << 20),
        compare: Compare::Tokens,
        ignore_case: true,
        ..DEFAULTS
    },
    Judge {
        key: "dmoj",
        name: "DMOJ",
        domains: &["dmoj.ca"],
        output_limit: Some(24 << 20),
        crates: &[("dmoj", "0.1"), ("libc", "0.2"), ("rand", "0.8"), ("rand_xoshiro", "0.6")],
        size_limit: 65_536,
        counts_characters: true,
        compare: Compare::LooseLines,
        ..DEFAULTS
    },
];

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
