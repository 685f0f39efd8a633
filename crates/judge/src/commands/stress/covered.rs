//! What an all-clear says that it has covered, and what it has not.

use crate::terminal::ui;
use itertools::Itertools;
use judge_core::run::cancel;
use judge_core::text;
use judge_search::large::{Reach, Report};
use judge_search::{Coverage, Programs, Stop};
use serde_json::{Value, json};

/// `100000` as `100,000`.
fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(text::decode).join(",")
}

/// Such as "answers agree up to N = 3,000; no crash up to N = 100,000, the limit".
pub fn line(report: &Report, coverage: &Coverage, programs: &Programs) -> String {
    let tried = report.sizes.iter().filter(|size| size.tried > 0).collect_vec();
    let all = match &tried[..] {
        [] if report.has_reached_limits() => "up to the limits".into(),
        [] => format!("on inputs of up to {}", ui::size(coverage.largest)),
        sizes => up_to_tried(sizes),
    };
    if !programs.checks_answers() || coverage.unjudged == coverage.runs {
        return format!("no crash {all}");
    }
    let has_kept_up = match &tried[..] {
        [] => coverage.unjudged == 0,
        sizes => sizes.iter().all(|size| size.judged == size.tried),
    };
    let judged = if has_kept_up {
        return format!("answers agree {all}");
    } else if tried.iter().any(|size| size.judged > 0) {
        let sizes = tried.iter().map(|size| format!("{} = {}", size.name, grouped(size.judged)));
        format!("up to {}", sizes.format(", "))
    } else if report.sizes.is_empty() && report.has_sought_limits {
        format!("on numbers up to {}", grouped(coverage.greatest_judged_number))
    } else {
        format!("on inputs of up to {}", ui::size(coverage.largest_judged))
    };
    format!("answers agree {judged}; no crash {all}")
}

fn up_to_tried(sizes: &[&Reach]) -> String {
    let are_at_limits = sizes.iter().all(|size| size.stop == Stop::Limit);
    let shown = sizes.iter().map(|size| {
        let beside = match (&size.stop, size.limit) {
            _ if are_at_limits => String::new(),
            (Stop::Limit, _) => " (the limit)".into(),
            (_, Some(limit)) if limit > size.tried => format!(" of {}", grouped(limit)),
            _ => String::new(),
        };
        format!("{} = {}{beside}", size.name, grouped(size.tried))
    });
    let ending = match sizes.len() {
        _ if !are_at_limits => "",
        1 => ", the limit",
        _ => ", the limits",
    };
    format!("up to {}{ending}", shown.format(", "))
}

/// What stayed small, each with what held it back.
pub fn shortfalls(report: &Report) -> Vec<String> {
    let mut gaps = Vec::new();
    for (stop, sizes) in &report.shortfalls().chunk_by(|size| &size.stop) {
        let stayed = sizes.map(|size| match size.tried {
            0 => format!("{} stayed small", size.name),
            tried => format!("{} stayed at {}", size.name, grouped(tried)),
        });
        let cause = match stop {
            Stop::Rule(Some(rule)) => format!("as drawn inputs break the model's rule \"{rule}\""),
            Stop::Rule(None) => "where a rule of the input may hold it".into(),
            Stop::Cap => "where this tool's cap on an input stopped it".into(),
            Stop::Clock | Stop::Limit => "where the search ended".into(),
        };
        gaps.push(format!("{}, {cause}", stayed.format(" and ")));
    }
    gaps.extend(report.stuck.iter().map(|(name, value)| format!("{name} stayed at {value}")));
    gaps
}

/// How to get further, if the limits were not reached.
pub fn advice(report: &Report, programs: &Programs) -> Option<&'static str> {
    Some(match report.shortfalls().next().map(|size| &size.stop) {
        _ if report.has_reached_limits() || cancel::requested() => return None,
        Some(Stop::Clock) => "--runs N gives it the time for N inputs",
        Some(Stop::Rule(Some(_))) => {
            "for larger inputs, use a read that builds what the rule checks, or write `generate`"
        }
        _ if programs.validator.is_none() => {
            "with --validator FILE, a sample is grown to the largest legal input"
        }
        _ => "for larger inputs, name a generator, or write a model that has `generate`",
    })
}

pub fn notes(report: &Report) {
    if let Some(place) = &report.harmless_panic {
        ui::note(format!(
            "the build with checks panics at {place}, on inputs with a right answer too, so that did not count"
        ));
    }
    if let Some(mishap) = &report.mishap {
        ui::warning(format!("an answer was not compared, as {mishap}"));
    }
    report.refusal.iter().for_each(|why| ui::note(format!("some shapes were left out, as {why}")));
}

/// The fields that both searches have.
pub fn json(report: &Report, programs: &Programs) -> Value {
    let sizes = report.sizes.iter().map(|size| {
        json!({"name": size.name, "greatest": size.tried, "compared": size.judged, "limit": size.limit})
    });
    json!({
        "sizes": sizes.collect_vec(),
        "reached_limits": report.has_reached_limits(),
        "stayed_small": report.stayed_small(),
        "checked_answers": programs.checks_answers(),
    })
}
