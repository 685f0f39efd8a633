//! Blames the right side when a dialogue goes wrong, and shows how it ended.

use super::protocol;
use super::verdict::{Judgement, Verdict};
use crate::problem::Protocol;
use crate::run::{Conversation, Ending, Side};
use crate::text;
use itertools::Itertools;

/// How many of a dialogue's last lines are shown.
const LINES: usize = 12;

/// `own` is the verdict on the solution's process, if that failed.
pub fn judgement(protocol: Protocol, own: Option<Judgement>, talk: &Conversation) -> Judgement {
    let said = talk.speeches.iter().filter(|(side, _)| *side == Side::Solution);
    let said = said.flat_map(|(_, speech)| speech).copied().collect_vec();
    let ruling = protocol::ruling(protocol, "interactor", &talk.interactor, &said);
    let was_dismissed = talk.interactor.outcome.ending == Ending::Dismissed;
    // Whoever stays longer may only have suffered from the other's leaving.
    let ruled_first = talk.hung_up_first == Some(Side::Interactor) && !was_dismissed;
    let mut judgement = match own {
        Some(own) if ruling.verdict == Verdict::AC || !ruled_first => own,
        _ => ruling,
    };
    if judgement.verdict != Verdict::AC {
        judgement.reason += &format!("\n{}", transcript(talk));
    }
    judgement
}

fn transcript(talk: &Conversation) -> String {
    let lines = talk.speeches.iter().flat_map(|(side, speech)| {
        let speaker = if *side == Side::Solution { "solution" } else { "interactor" };
        let lines = speech.split_inclusive(|&byte| byte == b'\n');
        lines.map(move |line| format!("  {speaker:>10}: {}", text::escape(line.trim_ascii_end())))
    });
    let lines = lines.collect_vec();
    let heading = match lines.len() {
        0 => "neither side said anything",
        length if talk.cut || length > LINES => "the end of the dialogue:\n",
        _ => "the dialogue:\n",
    };
    heading.to_string() + &lines[lines.len().saturating_sub(LINES)..].join("\n")
}
