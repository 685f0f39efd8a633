//! Finds the crate that a problem has, or a name and a folder for a new one.

use crate::files;
use crate::import::Import;
use crate::lookup::contest::Contest;
use crate::lookup::names;
use crate::lookup::secrets::without_secrets;
use crate::workspace::lockfile;
use anyhow::{Result, bail, ensure};
use cargo_metadata::Package;
use judge_core::problem::{Judge, Workspace};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// Cargo, the compiler or Windows has a use for these.
const RESERVED: &str = "build deps examples incremental test std core alloc self super crate main \
    fixtures model con prn aux nul";

/// What tells one problem from another.
pub struct Known {
    name: String,
    url: String,
    identity: Option<String>,
    /// The title without white space. It is empty if the problem was made without a title.
    title: String,
}

impl Known {
    pub fn new(name: &str, url: &str, title: &str) -> Self {
        Known {
            name: name.into(),
            url: url.into(),
            identity: names::identity(url, title),
            title: if title == name { String::new() } else { title.split_whitespace().collect() },
        }
    }

    fn of(package: &Package) -> Self {
        Known::new(&package.name, names::setting(package, "url"), names::setting(package, "title"))
    }

    fn is_at_the_address_of(&self, other: &Known) -> bool {
        self.identity.is_some() && self.identity == other.identity
    }

    /// One address may serve several problems, so the title has to agree too.
    fn is_same_as(&self, other: &Known) -> bool {
        self.is_at_the_address_of(other)
            && (self.title.is_empty() || other.title.is_empty() || self.title == other.title)
    }

    fn is_blank(&self) -> bool {
        self.title.is_empty() && self.url.is_empty()
    }

    /// Whether this was made for that task of a contest, when only the contest's link was known.
    fn awaits(&self, task: &Known) -> bool {
        // Task Ex is the eighth, and `--tasks` may have called it either.
        let name = self.name.strip_suffix("-ex").map(|contest| format!("{contest}-h"));
        name.as_ref().unwrap_or(&self.name) == &task.name
            && Contest::at(&self.url).is_some_and(|contest| {
                !contest.has_task_links()
                    && Judge::at(&task.url).is_some_and(|judge| judge.key == contest.judge.key)
            })
    }
}

/// The problems of a workspace, and the names that a new one cannot have.
pub struct Places {
    crates: PathBuf,
    problems: BTreeMap<String, Known>,
    /// Each crate's name, under its spelling with dashes: Cargo takes `a_b` and `a-b` for the same.
    taken: HashMap<String, String>,
}

impl Places {
    pub fn of(workspace: &Workspace) -> Self {
        let crates = workspace.root().join("crates");
        let mut places = Places { crates, problems: BTreeMap::new(), taken: HashMap::new() };
        for (dependency, _) in lockfile::dependencies(workspace.root()) {
            places.take(&dependency);
        }
        for package in &workspace.metadata.packages {
            places.take(&package.name);
        }
        for package in workspace.problems() {
            places.record(Known::of(package));
        }
        places
    }

    /// Reads the manifest of each archived problem. A broken one still keeps its name.
    pub fn add_archived(&mut self, workspace: &Workspace) {
        for name in workspace.archived() {
            self.take(&name);
            if !self.problems.contains_key(&name)
                && let Ok(manifest) = files::read_toml(&workspace.archived_manifest(&name))
            {
                let setting = |key: &str| {
                    manifest.get("package")?.get("metadata")?.get("judge")?.get(key)?.as_str()
                };
                let [url, title] = ["url", "title"].map(|key| setting(key).unwrap_or_default());
                self.record(Known::new(&name, url, title));
            }
        }
    }

    fn take(&mut self, name: &str) {
        self.taken.insert(name.replace('_', "-"), name.into());
    }

    pub fn record(&mut self, problem: Known) {
        self.take(&problem.name);
        self.problems.insert(problem.name.clone(), problem);
    }

    /// The folder for a new crate, if this can be its name.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
        ensure!(
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.chars().all(allowed)
                && name.len() <= names::LONGEST,
            "{name:?} cannot name a problem: use a number, or up to 64 of a-z, 0-9, - and _, starting with a letter"
        );
        self.check_free(name)?;
        Ok(self.crates.join(name))
    }

    fn check_free(&self, name: &str) -> Result<()> {
        ensure!(!RESERVED.split(' ').any(|it| it == name), "{name:?} is a reserved name");
        if let Some(other) = self.taken.get(&name.replace('_', "-")) {
            bail!("the workspace has a crate named {other} already");
        }
        let folder = self.crates.join(name);
        ensure!(folder.symlink_metadata().is_err(), "{} exists already", folder.display());
        Ok(())
    }

    /// The name of the crate for a problem that is known by its address.
    pub fn name_for(&self, url: &str, title: &str) -> Option<String> {
        let task = task_of(url, title)?;
        let all = || self.problems.values();
        let awaiting = all().find(|it| it.awaits(&task));
        // Two contests may share a task, and each may have a crate for it.
        let same = all().filter(|it| it.is_same_as(&task)).min_by_key(|it| it.name != task.name);
        // Only a title says for certain which letter a task has.
        let found = if task.title.is_empty() { same.or(awaiting) } else { awaiting.or(same) };
        if let Some(problem) = found {
            return Some(problem.name.clone());
        }
        names::alternatives(&task.name, title).find(|name| {
            self.problems.get(name).is_some_and(Known::is_blank) || self.check_free(name).is_ok()
        })
    }
}

/// A problem, under the name that its address and its title suggest.
fn task_of(url: &str, title: &str) -> Option<Known> {
    Some(Known { name: names::from_url(url, title)?, ..Known::new("", url, title) })
}

/// Whether a problem was made without a title.
pub fn is_untitled(package: &Package) -> bool {
    ["", package.name.as_str()].contains(&names::setting(package, "title"))
}

/// Gives an import the link that is to be stored. Refuses to put one problem's cases into another's crate.
pub fn settle_link(name: &str, existing: Option<&Package>, import: &mut Import) -> Result<()> {
    import.url = without_secrets(&import.url);
    let asked = names::boj_number(name);
    let given = names::boj_number_at(&import.url);
    if let Some((asked, given)) = asked.zip(given) {
        ensure!(asked == given, "this is the page of problem {given}, not of {asked}");
    }
    if let Some(own) = existing.map(Known::of).filter(|own| own.identity.is_some())
        && let Some(task) = task_of(&import.url, &import.title)
    {
        ensure!(
            own.is_at_the_address_of(&task) || own.awaits(&task),
            "this is {}, the problem at {}, and {name} is the one at {}",
            task.name,
            task.url,
            own.url
        );
    }
    if let Some(number) = if import.url.is_empty() { asked } else { given } {
        import.url = names::boj_url(number);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Known, Places};

    const ARC065: &str = "https://atcoder.jp/contests/arc065";

    /// The crate that a task goes to, among problems that each have a name, a link and a title.
    fn name_among(problems: &[[&str; 3]], url: &str, title: &str) -> String {
        let mut places = Places { crates: "none".into(), problems: [].into(), taken: [].into() };
        for [name, url, title] in problems {
            places.record(Known::new(name, url, title));
        }
        places.name_for(url, title).unwrap()
    }

    #[test]
    fn an_atcoder_task_goes_to_its_own_letter() {
        let made = [["arc065-c", ARC065, ""], ["arc065-e", ARC065, ""]];
        let name = |id, title| name_among(&made, &format!("{ARC065}/tasks/{id}"), title);
        assert_eq!(name("arc065_c", "E - Manhattan Compass"), "arc065-e");
        assert_eq!(name("arc065_a", "C - Daydream"), "arc065-c");
        assert_eq!(name("arc065_b", "D - Connectivity"), "arc065-d");
    }

    #[test]
    fn a_shared_task_goes_to_the_contest_that_awaits_it() {
        let made = [
            ["arc058-c", "https://atcoder.jp/contests/arc058/tasks/arc058_a", "C - Iroha"],
            ["abc042-c", "https://atcoder.jp/contests/abc042", ""],
        ];
        let url = "https://atcoder.jp/contests/abc042/tasks/arc058_a";
        assert_eq!(name_among(&made, url, "C - Iroha"), "abc042-c");
        assert_eq!(name_among(&made[..1], url, "C - Iroha"), "arc058-c");
    }

    #[test]
    fn task_ex_may_be_awaited_as_ex_or_as_h() {
        let contest = "https://atcoder.jp/contests/abc300";
        let url = format!("{contest}/tasks/abc300_h");
        for name in ["abc300-ex", "abc300-h"] {
            assert_eq!(name_among(&[[name, contest, ""]], &url, "Ex - Fibonacci"), name);
        }
    }
}
