//! A Polygon package's `problem.xml`.

use super::contents::{
    Data, IS_SCORED, Import, Offered, RUNS_TWICE, USES_FILES, entries, limit, within,
};
use crate::terminal::ui;
use anyhow::{Context, Result};
use itertools::Itertools;
use judge_core::problem::cases::Scan;
use judge_core::text;
use roxmltree::{Document, Node};
use std::path::Path;

pub const DESCRIPTION: &str = "problem.xml";

/// The standard checkers that our own comparison can stand in for, so that they need no C++
/// compiler. Each compares tokens; here is whether it ignores case, and its tolerance.
const STANDARD: [(&str, bool, Option<f64>); 8] = [
    ("std::wcmp.cpp", false, None),
    ("std::ncmp.cpp", false, None),
    ("std::hcmp.cpp", false, None),
    ("std::yesno.cpp", true, None),
    ("std::nyesno.cpp", true, None),
    ("std::rcmp4.cpp", false, Some(1e-4)),
    ("std::rcmp6.cpp", false, Some(1e-6)),
    ("std::rcmp9.cpp", false, Some(1e-9)),
];

/// The elements that could bear on a verdict, each with those of its attributes and children that are
/// applied or have no effect on one.
const KNOWN: [(&str, &[&str]); 6] = [
    (
        "problem",
        &[
            "revision",
            "short-name",
            "url",
            "names",
            "statements",
            "tutorials",
            "judging",
            "files",
            "assets",
            "properties",
            "stresses",
            "tags",
            "documents",
            "materials",
        ],
    ),
    ("judging", &["cpu-name", "cpu-speed", "input-file", "output-file", "run-count", "testset"]),
    (
        "testset",
        &[
            "name",
            "time-limit",
            "memory-limit",
            "test-count",
            "input-path-pattern",
            "answer-path-pattern",
            "output-path-pattern",
            "tests",
            "groups",
        ],
    ),
    (
        "test",
        &["method", "cmd", "sample", "description", "from-file", "points", "group", "verdict"],
    ),
    ("assets", &["checker", "interactor", "validator", "validators", "solutions"]),
    ("file", &["path", "type"]),
];

fn all<'a, 'b>(
    node: Node<'a, 'b>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'b>> + Clone {
    node.descendants().filter(move |other| other.has_tag_name(tag))
}

/// The first with this value for an attribute, or else the first.
fn preferred<'a, 'b>(
    node: Node<'a, 'b>,
    tag: &'static str,
    key: &str,
    value: &str,
) -> Option<Node<'a, 'b>> {
    all(node, tag).find(|other| other.attribute(key) == Some(value)).or(all(node, tag).next())
}

/// A standard package has tests with no answer, so this removes those from the faults of `scan`.
pub fn read(package: &Path, scan: &mut Scan) -> Result<Import> {
    let path = package.join(DESCRIPTION);
    let xml = text::read_tidy(&path)?;
    let document = Document::parse(xml.trim_start())
        .with_context(|| format!("cannot parse {}", path.display()))?;
    let root = document.root();
    let tests = preferred(root, "testset", "name", "tests");
    let number = |tag| all(tests?, tag).next()?.text()?.trim().parse::<f64>().ok();
    let name =
        preferred(root, "name", "language", "english").and_then(|name| name.attribute("value"));
    let mut import = Import {
        title: name.unwrap_or_default().into(),
        time_limit_ms: number("time-limit").and_then(limit),
        memory_limit_mb: number("memory-limit").and_then(|bytes| limit(bytes / f64::from(1 << 20))),
        is_interactive: all(root, "interactor").next().is_some(),
        ..Import::default()
    };
    for judging in all(root, "judging") {
        let is_file = |key| {
            judging.attribute(key).is_some_and(|name| !["", "stdin", "stdout"].contains(&name))
        };
        if is_file("input-file") || is_file("output-file") {
            import.notes.push(USES_FILES.into());
        }
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            import.notes.push(RUNS_TWICE.into());
        }
    }

    note_the_unknown(&mut import, root, tests);
    let listed = tests.into_iter().flat_map(|tests| all(tests, "test")).collect_vec();
    if !import.is_interactive {
        take_examples(&mut import, package, scan, listed.len());
    }

    // The rest are the statements' copies of the examples, and the tests of its own programs.
    scan.decoys.clear();

    let mut checker = all(root, "checker").next();
    let source = checker.and_then(|checker| all(checker, "source").next()?.attribute("path"));
    let source = source.and_then(|path| text::read(&within(package, path).ok()?).ok());
    let gives_points = source.is_some_and(|source| text::decode(&source).contains("quitp"));
    if gives_points || listed.iter().any(|test| test.has_attribute("points")) {
        import.notes.push(IS_SCORED.into());
    }
    let standard = STANDARD
        .iter()
        .find(|(name, ..)| checker.is_some_and(|it| it.attribute("name") == Some(name)));
    if let Some(&(_, ignores_case, tolerance)) = standard
        && !import.is_interactive
    {
        checker = None;
        import.set("compare", "tokens");
        import.set("ignore-case", ignores_case);
        if let Some(tolerance) = tolerance {
            import.set("tolerance", tolerance);
        }
    }
    for (role, node) in [
        ("checker", checker),
        ("interactor", all(root, "interactor").next()),
        ("validator", all(root, "validator").next()),
        (
            "reference",
            all(root, "solution")
                .find(|it| it.attribute("tag") == Some("main") && !import.is_interactive),
        ),
    ] {
        if let Some(source) = node.and_then(|node| all(node, "source").next()?.attribute("path")) {
            import.bring_program(role, &within(package, source)?);
        }
    }
    let folders = import.files.iter().filter_map(|(path, _)| path.rsplit_once('/'));
    let folders = folders.map(|(folder, _)| folder.to_string()).unique().collect_vec();
    for folder in folders {
        let is_header =
            |file: &Path| file.extension().is_some_and(|ending| ending == "h" || ending == "hpp");
        for header in entries(&package.join("files")).iter().filter(|file| is_header(file)) {
            import.bring(header, &folder);
        }
    }
    Ok(import)
}

fn note_the_unknown(import: &mut Import, root: Node, tests: Option<Node>) {
    let mut unapplied = Vec::new();
    for (tag, known) in KNOWN {
        for node in all(root, tag) {
            let attributes = node.attributes().map(|attribute| attribute.name());
            let children = node.children().filter(Node::is_element).map(|it| it.tag_name().name());
            let others = attributes.chain(children).filter(|name| !known.contains(name));
            unapplied.extend(others.map(|name| format!("{name} in <{tag}>")));
        }
    }
    let sets = all(root, "judging").flat_map(|judging| all(judging, "testset"));
    let other_sets = sets.filter(|&set| Some(set) != tests).filter_map(|set| set.attribute("name"));
    unapplied.extend(other_sets.map(|name| format!("the test set {name}")));
    import.note_unapplied(DESCRIPTION, unapplied);
}

/// A standard package has no answers and no generated tests. Only its statement's examples can be judged.
fn take_examples(import: &mut Import, package: &Path, scan: &mut Scan, listed: usize) {
    if scan.cases.is_empty() {
        scan.faults.clear();
        let mut statements = entries(&package.join("statements"));
        statements.sort_by_key(|folder| !folder.ends_with("english"));
        let mut examples = statements.iter().map(|folder| examples_in(folder));
        import.cases = examples.find(|examples| !examples.is_empty()).unwrap_or_default();
    }
    let missing = listed.saturating_sub(scan.cases.len() + import.cases.len());
    if missing > 0 {
        import.notes.push(format!(
            "{missing} of its {} are not in this package with an answer: they need the full package, for Linux or Windows",
            ui::count(listed, "test")
        ));
    }
}

/// `example.01` with `example.01.a`, and so on.
fn examples_in(statement: &Path) -> Vec<Offered> {
    let example = |number| {
        let name = format!("example.{number:02}");
        let input = statement.join(&name);
        let answer = statement.join(format!("{name}.a"));
        let is_whole = input.is_file() && answer.is_file();
        is_whole.then_some(Offered {
            name,
            input: Data::File(input),
            answer: Some(Data::File(answer)),
        })
    };
    (1..).map_while(example).collect()
}
