//! A problem's link goes into its crate's name, its manifest and the heading that is submitted. So only what
//! names the problem is kept of it.

use itertools::Itertools;

/// A key with one of these in it may name a problem, as `cpid`, `problem_id` and `page` do.
const NAMING: &str = "id problem task contest page option name title slug num index main table";
/// One with any of these does not, even if it is `sessionid` or `username`.
const PRIVATE: &str = "token secret pass pwd pin otp auth sess sid uid signat user mail invite client ticket _code utm_ lang locale";
/// Under any other key but these, a value is kept if it is a letter or two, or a number of so many digits.
const DOUBTFUL: &str = "key code sig";
const LONGEST_NUMBER: usize = 8;

/// `https://me:pw@site/task?id=7&token=abc` becomes `https://site/task?id=7`.
pub fn without_secrets(url: &str) -> String {
    let Some((scheme, address)) = url.split_once("://") else { return url.into() };
    let (address, fragment) = address.split_once('#').unwrap_or((address, ""));
    let (host, rest) = address.split_at(address.find(['/', '?']).unwrap_or(address.len()));
    let host = host.rsplit('@').next().unwrap_or(host);
    // A fragment may be a path with a query of its own, or a bare query.
    let is_a_path = fragment.contains(['/', '?'])
        && !fragment.split(['/', '?']).next().is_some_and(|start| start.contains('='));
    let fragment = if is_a_path { public_path(fragment) } else { public_query(fragment) };
    let hash = if fragment.is_empty() { "" } else { "#" };
    format!("{scheme}://{host}{}{hash}{fragment}", public_path(rest))
}

fn public_path(path_and_query: &str) -> String {
    let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
    // As in `/task;jsessionid=abc`.
    let path =
        path.split_once(';').filter(|(_, rest)| rest.contains('=')).map_or(path, |(path, _)| path);
    match public_query(query) {
        none if none.is_empty() => path.into(),
        query => format!("{path}?{query}"),
    }
}

fn public_query(query: &str) -> String {
    let names_the_problem = |pair: &&str| {
        let (key, value) = pair.split_once('=').unwrap_or((pair, pair));
        let has_any = |words: &str| words.split(' ').any(|word| key.to_lowercase().contains(word));
        let is_short =
            value.len() <= 2 || value.len() <= LONGEST_NUMBER && value.parse::<u32>().is_ok();
        !pair.is_empty() && !has_any(PRIVATE) && (has_any(NAMING) || is_short && !has_any(DOUBTFUL))
    };
    query.split('&').filter(names_the_problem).join("&")
}

#[test]
fn only_what_names_the_problem_is_kept() {
    for (link, kept) in [
        ("judge.example.org/task/7?token=SECRET", "judge.example.org/task/7"),
        ("me:p@ss@judge.example.org:81/task/7?t=SECRET&p=B", "judge.example.org:81/task/7?p=B"),
        ("usaco.org/?page=viewproblem2&cpid=9&PHPSESSID=1", "usaco.org/?page=viewproblem2&cpid=9"),
        ("example.org/show;jsessionid=SECRET?id=A_1#access_token=x", "example.org/show?id=A_1"),
        (
            "example.org/?p=100001&assignment_id=2&code=48213#SECRET",
            "example.org/?p=100001&assignment_id=2",
        ),
        ("example.org/#/task/7?key=1", "example.org/#/task/7"),
        ("vjudge.net/contest/5#problem/A", "vjudge.net/contest/5#problem/A"),
    ] {
        assert_eq!(without_secrets(&format!("https://{link}")), format!("https://{kept}"));
    }
}
