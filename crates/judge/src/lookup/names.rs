//! The names of problems, and their addresses.

use super::contest::{self, Contest};
use super::secrets::without_secrets;
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::problem::{BOJ, Judge};

/// The longest name that is made of an unknown site's address, or of a title.
const SHORT: usize = 32;
/// The longest name of a crate. What is made of an address leaves room for a letter before it, and
/// what is made of a title for a number after it.
pub const LONGEST: usize = 64;
const LONGEST_FROM_ADDRESS: usize = LONGEST - 2;
const LONGEST_WITH_TITLE: usize = LONGEST - 6;
/// A longer word of an address is a key that nobody reads, and its start is enough.
const LONGEST_WORD: usize = 20;
const START_OF_A_KEY: usize = 8;
/// Parts of addresses that tell nothing.
const FILLERS: &str = "problem problems problemset task tasks index php html htm asp aspx jsp view show \
                       page lang locale en learn courses lessons description statement";

/// A known judge's link may lack its `https://`.
pub fn is_link(word: &str) -> bool {
    word.contains("://") || word.contains('/') && Judge::at(word).is_some()
}

/// The link that this word is, written in full and with no secret.
pub fn link(word: &str) -> Option<String> {
    let scheme = if word.contains("://") { "" } else { "https://" };
    is_link(word).then(|| without_secrets(&format!("{scheme}{}", word.trim())))
}

/// The crate name that a user means: a bare number is a BOJ problem, and a link only names one.
pub fn crate_name(word: &str) -> String {
    if let Ok(number) = word.parse::<u32>() {
        return format!("{}{number}", BOJ.key);
    }
    let name = match contest::task_in(word) {
        Some((contest, task)) => of_task(&contest, &task),
        None => from_url(word, ""),
    };
    name.unwrap_or(word.into())
}

pub fn of_task(contest: &Contest, task: &str) -> Option<String> {
    if contest.has_task_links() {
        from_url(&contest.link_for(task), "")
    } else {
        Some(as_crate_name(&format!("{}-{task}", contest.name)))
    }
}

pub fn boj_number(name: &str) -> Option<u32> {
    name.strip_prefix(BOJ.key)?.parse().ok()
}

/// The number of the BOJ problem at this address.
pub fn boj_number_at(url: &str) -> Option<u32> {
    boj_number(&Address::new(url)?.known_name("")?)
}

pub fn boj_url(number: u32) -> String {
    format!("https://acmicpc.net/problem/{number}")
}

pub fn setting<'a>(package: &'a Package, key: &str) -> &'a str {
    package.metadata["judge"][key].as_str().unwrap_or_default()
}

/// Whether a problem's link leads where this one does.
pub fn is_at(package: &Package, url: &str) -> bool {
    let title = setting(package, "title");
    identity(url, title).is_some_and(|it| Some(it) == identity(setting(package, "url"), title))
}

/// The same for two addresses of one page. A title helps where a page has several problems.
pub fn identity(url: &str, title: &str) -> Option<String> {
    let address = Address::new(url)?;
    let whole = || format!("{}/{}?{}", address.host, address.path.join("/"), address.rest);
    Some(address.known_name(title).unwrap_or_else(whole))
}

/// The name for the problem at this address.
pub fn from_url(url: &str, title: &str) -> Option<String> {
    let address = Address::new(url)?;
    let name = address.lettered_name(title).or_else(|| address.known_name(title));
    Some(as_crate_name(&name.unwrap_or_else(|| address.short_name(title))))
}

fn as_crate_name(text: &str) -> String {
    let name = words(text).join("-").to_lowercase();
    let name = &name[..name.len().min(LONGEST_FROM_ADDRESS)];
    if name.starts_with(char::is_alphabetic) { name.into() } else { format!("p{name}") }
}

/// A name, and then others for a problem of this title if that one is taken.
pub fn alternatives(name: &str, title: &str) -> impl Iterator<Item = String> {
    let room = LONGEST_WITH_TITLE.saturating_sub(name.len()).min(SHORT / 2);
    let titled = [name].into_iter().chain(fitting(words(title), room)).join("-").to_lowercase();
    [name.into(), titled.clone()]
        .into_iter()
        .chain((2..).map(move |number| format!("{titled}-{number}")))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The first words, as many as fit with a dash each.
fn fitting<'a>(words: impl Iterator<Item = &'a str>, room: usize) -> impl Iterator<Item = &'a str> {
    words.scan(room, |room, word| {
        *room = room.checked_sub(word.len() + 1)?;
        Some(word)
    })
}

struct Address {
    judge: Option<&'static Judge>,
    host: String,
    path: Vec<String>,
    /// Its query and its fragment.
    rest: String,
}

impl Address {
    fn new(url: &str) -> Option<Self> {
        let url = &link(url)?;
        let address = url.split_once("://")?.1;
        let (path, rest) = address.split_once(['?', '#']).unwrap_or((address, ""));
        let plain = |part: &str| {
            percent_encoding::percent_decode_str(part).decode_utf8_lossy().into_owned()
        };
        let mut parts = path.split('/').filter(|part| !part.is_empty()).map(plain);
        let host = parts.next()?.to_lowercase().trim_start_matches("www.").into();
        Some(Address { judge: Judge::at(url), host, path: parts.collect(), rest: plain(rest) })
    }

    /// AtCoder's `arc065/tasks/arc065_c` has the title `E - Manhattan Compass`, and so is `arc065-e`.
    fn lettered_name(&self, title: &str) -> Option<String> {
        let path = self.path.iter().map(String::as_str).collect_vec();
        let (contest, letter) = self.judge?.contests.as_ref()?.letter_by_title?(&path, title)?;
        let is_letter = contest::is_letter(letter) && letter.starts_with(char::is_alphabetic);
        is_letter.then(|| format!("{contest}-{letter}"))
    }

    fn known_name(&self, title: &str) -> Option<String> {
        let path = self.path.iter().map(String::as_str).collect_vec();
        Some((self.judge?.problem_at)(&path, title)?.to_lowercase())
    }

    /// The site, and the end of the address, since that is what tells problems apart.
    fn short_name(&self, title: &str) -> String {
        let labels = self.host.split(':').next().unwrap_or_default().split('.').collect_vec();
        let is_generic =
            |label: &&&str| ["com", "co", "ac", "org", "edu", "net", "or", "ne"].contains(label);
        let site =
            labels.iter().rev().skip(1).find(|label| !is_generic(label)).unwrap_or(&labels[0]);
        let site = words(site).join("-").chars().take(SHORT / 2).collect::<String>();
        let parts = self.path.iter().map(String::as_str).chain(self.rest.split(['&', '#']));
        let all = parts.format(" ").to_string().to_lowercase();
        let telling = words(&all).filter(|word| !FILLERS.split_whitespace().contains(word));
        let telling = telling
            .map(|word| if word.len() > LONGEST_WORD { &word[..START_OF_A_KEY] } else { word });
        let mut last = fitting(telling.rev(), SHORT - site.len()).collect_vec();
        last.reverse();
        let title = title.to_lowercase();
        if last.is_empty() {
            last.extend(fitting(words(&title), SHORT - site.len()));
        }
        [site.as_str()].into_iter().chain(last).filter(|word| !word.is_empty()).join("-")
    }
}

#[cfg(test)]
mod tests {
    use super::crate_name;

    #[test]
    fn every_form_of_a_link_gives_the_same_name() {
        for link in ["boj.kr/1001", "http://boj.kr/1001", "www.acmicpc.net/problem/1001"] {
            assert_eq!(crate_name(link), "boj1001");
        }
        for path in
            ["gym/104114/problem/A", "problemset/gymProblem/104114/A", "gymProblem/104114/A"]
        {
            assert_eq!(crate_name(&format!("https://codeforces.com/{path}")), "cf104114-a");
        }
    }
}
