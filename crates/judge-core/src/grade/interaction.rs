//! Blames the right side when a dialogue goes wrong, and shows how it ended.

use super::protocol;
use super::verdict::{Judgement, Verdict};
use crate::problem::Protocol;
use crate::run::{Ending, Side, Talk};
use crate::text;
use itertools::Itertools;

/// How many of a dialogue's last lines are shown.
const LINES: usize = 12;

/// `own` is the verdict on the solution's process, if that failed with this `ending`.
pub fn judgement(
    protocol: Protocol,
    own: Option<Judgement>,
    ending: &Ending,
    talk: &Talk,
) -> Judgement {
    let said = talk.speeches.iter().filter(|(side, _)| *side == Side::Solution);
    let said = said.flat_map(|(_, speech)| speech).copied().collect_vec();
    let ruling = protocol::ruling(protocol, "interactor", &talk.interactor, &said);
    let was_dismissed = talk.interactor.outcome.ending == Ending::Dismissed;
    // An interactor that has been told of the solution's end may only be complaining of that.
    let has_rejected = ruling.verdict != Verdict::AC && !talk.was_prompted && !was_dismissed;
    let mut judgement = if has_rejected { ruling } else { own.unwrap_or(ruling) };
    if *ending == Ending::Wall && was_dismissed {
        judgement.reason = if talk.replies_piled_up {
            "both sides are waiting: the solution is not reading the replies".into()
        } else {
            "both sides are waiting: each has to end its line and flush its output".into()
        };
    }
    if judgement.verdict != Verdict::AC && !talk.was_overheard {
        judgement.reason += &format!("\n{}", transcript(talk));
    }
    judgement
}

/// One line of a dialogue, after its speaker's name.
pub fn spoken_line(side: Side, line: &[u8]) -> String {
    let speaker = if side == Side::Solution { "solution" } else { "interactor" };
    format!("{speaker:>10}: {}", text::escape(line.trim_ascii_end()))
}

fn transcript(talk: &Talk) -> String {
    let lines = talk.speeches.iter().flat_map(|(side, speech)| {
        let lines = speech.split_inclusive(|&byte| byte == b'\n');
        lines.map(move |line| format!("  {}", spoken_line(*side, line)))
    });
    let lines = lines.collect_vec();
    let heading = match lines.len() {
        0 => "neither side said anything",
        length if talk.cut || length > LINES => "the end of the dialogue:\n",
        _ => "the dialogue:\n",
    };
    heading.to_string() + &lines[lines.len().saturating_sub(LINES)..].join("\n")
}
