//! What each judge accepts.

use judge_core::problem::Judge;

fn judge(key: &str) -> &'static Judge {
    Judge::named(key).unwrap()
}

#[test]
fn a_link_picks_its_judge() {
    let key = |url| Judge::at(url).map(|judge| judge.key);
    assert_eq!(key("https://www.acmicpc.net/problem/1"), Some("boj"));
    assert_eq!(key("http://M1.Codeforces.com:80/contest/1"), Some("codeforces"));
    assert_eq!(
        ["https://notatcoder.jp/x", "https://vjudge.net/atcoder.jp", ""].map(key),
        [None; 3]
    );
}

#[test]
fn a_crate_is_provided_only_in_a_version_that_the_judge_has() {
    let provides = |key, name, version: &str| judge(key).provides(name, &version.parse().unwrap());
    assert!(provides("atcoder", "itertools", "0.14.0") && provides("atcoder", "indexmap", "2.9.0"));
    assert!(
        !provides("atcoder", "itertools", "0.16.0") && !provides("atcoder", "itertools", "0.13.0")
    );
    assert!(!provides("atcoder", "rand", "0.9.3") && !provides("boj", "rand", "0.8.5"));
    assert!(provides("dmoj", "rand", "0.8.5") && !provides("dmoj", "rand", "0.9.0"));
}

#[test]
fn dmoj_counts_a_line_end_twice() {
    assert_eq!([judge("dmoj").size("꽃\n"), judge("boj").size("꽃\n")], [3, 4]);
}

#[test]
fn codeforces_has_several_addresses() {
    for host in ["codeforces.net", "codeforces.ml", "codeforc.es"] {
        assert_eq!(Judge::at(&format!("https://{host}/contest/1")).unwrap().key, "codeforces");
    }
}
