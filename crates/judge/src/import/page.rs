//! A BOJ problem page, saved from a browser.

use super::contents::{IS_SCORED, Import, NEEDS_CHECKER, RUNS_TWICE, limit};
use crate::lookup::names;
use anyhow::{Result, bail, ensure};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use judge_core::text;
use std::collections::{BTreeMap, BTreeSet};

const LABELS: [(&str, &str); 6] = [
    ("problem-label-spj", NEEDS_CHECKER),
    (
        "problem-label-func",
        "this problem asks for a function, not a program: `verify` cannot judge it",
    ),
    (
        "problem-label-class",
        "this problem asks for a class, not a program: `verify` cannot judge it",
    ),
    ("problem-label-partial", IS_SCORED),
    ("problem-label-two-steps", RUNS_TWICE),
    ("problem-label-subtask", IS_SCORED),
];

/// The parts of a page that matter.
#[derive(Default)]
struct Page {
    number: String,
    /// The text of the title, of each sample and of the cells `limit-1` and `limit-2`.
    texts: BTreeMap<String, String>,
    classes: BTreeSet<String>,
    /// The tag and key of the element whose text is being read.
    open: Option<(Vec<u8>, String)>,
    /// How many cells have been seen since the table of limits began.
    cells: Option<usize>,
    in_html: bool,
}

pub fn read(html: &str) -> Result<Import> {
    let mut page = Page::scan(html);
    let has_title = page.texts.contains_key("problem_title");
    let number = match page.number.trim().parse() {
        Ok(number) if has_title => number,
        _ => bail!("it is not a BOJ problem page; was a login or error page saved by mistake?"),
    };
    ensure!(page.open.is_none() && !page.in_html, "the page is cut off: save it again");

    let mut take = |key: &str| page.texts.remove(key);
    let mut import = Import {
        title: take("problem_title").unwrap_or_default().trim().into(),
        url: names::boj_url(number),
        time_limit_ms: take("limit-1").and_then(|cell| limit(1000.0 * leading_number(&cell)?)),
        memory_limit_mb: take("limit-2").and_then(|cell| limit(leading_number(&cell)?)),
        ..Import::default()
    };
    // As in a browser, a line end right after `<pre>` is not part of its text.
    let mut sample = |side, number| {
        take(&format!("sample-{side}-{number}"))
            .map(|text| text.strip_prefix('\n').unwrap_or(&text).to_string())
    };
    let samples =
        (1..).map_while(|number| match [sample("input", number), sample("output", number)] {
            [None, None] => None,
            [Some(input), Some(output)] => Some(Ok([input, output])),
            _ => Some(Err(anyhow::anyhow!("sample {number} lacks its input or its output"))),
        });
    let samples: Vec<_> = samples.collect::<Result<_>>()?;
    ensure!(page.texts.is_empty(), "sample {} is missing", samples.len() + 1);
    import.add_samples(samples);
    import.is_interactive = page.classes.contains("problem-label-interactive");
    let labelled = LABELS.iter().filter(|(class, _)| page.classes.contains(*class));
    import.notes.extend(labelled.map(|(_, note)| note.to_string()));
    Ok(import)
}

fn leading_number(cell: &str) -> Option<f64> {
    cell.trim().split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()
}

impl Page {
    fn scan(html: &str) -> Self {
        let mut page = Page::default();
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => page.start(&tag),
                Token::String(text) => page.write(&text::decode(&text)),
                Token::EndTag(tag) => {
                    page.open.take_if(|(name, _)| *name == *tag.name);
                    page.in_html &= !matches!(&tag.name[..], b"body" | b"html");
                }
                _ => {}
            }
        }
        page
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            tag.attributes
                .get(name.as_bytes())
                .map_or(String::new(), |value| text::decode(value).into())
        };
        let id = attribute("id");
        self.classes.extend(attribute("class").split_whitespace().map(String::from));
        let key = match (&tag.name[..], &mut self.cells) {
            (b"html", _) => {
                self.in_html = true;
                return;
            }
            (b"br", _) => return self.write("\n"),
            (b"meta", _) if attribute("name") == "problem-id" => {
                self.number = attribute("content");
                return;
            }
            _ if id == "problem-info" => {
                self.cells = Some(0);
                return;
            }
            (b"td", Some(cells @ 0..2)) => {
                *cells += 1;
                format!("limit-{cells}")
            }
            (b"pre", _) if id.starts_with("sample-input-") || id.starts_with("sample-output-") => {
                id
            }
            _ if id == "problem_title" => id,
            _ => return,
        };
        self.texts.insert(key.clone(), String::new());
        self.open = Some((tag.name.to_vec(), key));
    }

    fn write(&mut self, text: &str) {
        if let Some(open) = self.open.as_ref().and_then(|(_, key)| self.texts.get_mut(key)) {
            open.push_str(text);
        }
    }
}
