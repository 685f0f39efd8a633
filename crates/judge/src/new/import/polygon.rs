//! A Polygon package's `problem.xml`.

use super::contents::{Import, PROGRAMS, RUNS_TWICE, USES_FILES, entries, limit, within};
use anyhow::{Context, Result};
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

pub fn read(package: &Path) -> Result<Import> {
    let path = package.join(DESCRIPTION);
    let xml = text::decode(&text::tidy(&text::read(&path)?)).into_owned();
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
        import
            .notes
            .extend((is_file("input-file") || is_file("output-file")).then(|| USES_FILES.into()));
        import.notes.extend(
            judging.attribute("run-count").filter(|&count| count != "1").map(|_| RUNS_TWICE.into()),
        );
    }

    let mut checker = all(root, "checker").next();
    let standard = STANDARD
        .iter()
        .find(|(name, ..)| checker.is_some_and(|it| it.attribute("name") == Some(name)));
    if let Some(&(_, ignores_case, tolerance)) = standard.filter(|_| !import.is_interactive) {
        checker = None;
        import.set("compare", "tokens");
        import.set("ignore-case", ignores_case);
        tolerance.into_iter().for_each(|tolerance| import.set("tolerance", tolerance));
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
    if !import.files.is_empty() {
        let is_header =
            |file: &Path| file.extension().is_some_and(|ending| ending == "h" || ending == "hpp");
        for header in entries(&package.join("files")).iter().filter(|file| is_header(file)) {
            import.bring(header, PROGRAMS);
        }
    }
    Ok(import)
}
