//! The files of a new problem. Text from outside stays text in each of them.

use super::import::Import;
use super::name;
use itertools::Itertools;
use toml_writer::{ToTomlValue, TomlStringBuilder};

pub const MODEL: &str = include_str!("../../templates/model.rs.txt");
pub const MODEL_TARGET: &str = "\n[[test]]\nname = \"model\"\nharness = false\n";

pub fn problem(name: &str, import: &Import) -> [(&'static str, String); 3] {
    let title = import.title.replace('\u{A0}', " ");
    let title = if title.trim().is_empty() { name } else { &title };
    let number = name::boj_number_at(&import.url);
    let number = number.or(name::boj_number(name).filter(|_| import.url.is_empty()));
    let url = number.map_or(import.url.clone(), name::boj_url);
    let is_link =
        url.starts_with("http") && url.chars().all(|c| c.is_ascii_graphic() && !"<>".contains(c));

    let quoted = |text| TomlStringBuilder::new(text).as_basic().to_toml_value();
    let value = |key| match key {
        "name" => name.to_string(),
        "title" => quoted(title),
        "url" => quoted(&url),
        "time" => import.time_limit_ms.unwrap_or(2000).to_string(),
        "memory" => import.memory_limit_mb.unwrap_or(256).to_string(),
        "heading" => comment(title),
        "link" if is_link => format!("\n//! <{url}>\n//!"),
        _ => String::new(),
    };
    // Keys stand between `@` signs. One pass fills them all, so no value is read as a key.
    let fill = |template: &'static str| {
        let parts = template.split('@').enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { value(part) } else { part.into() }).collect()
    };
    [
        ("Cargo.toml", fill(include_str!("../../templates/manifest.toml"))),
        ("src/main.rs", fill(include_str!("../../templates/main.rs.txt"))),
        ("tests/fixtures.rs", include_str!("../../templates/fixtures.rs.txt").into()),
    ]
}

/// One line that neither the compiler nor rustdoc makes anything of.
fn comment(text: &str) -> String {
    let line = problem_kit::text::escape(text.split_whitespace().join(" "));
    line.chars().flat_map(|c| "[]<`".contains(c).then_some('\\').into_iter().chain([c])).collect()
}
