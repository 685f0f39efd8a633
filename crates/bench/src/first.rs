//! What a newcomer waits for, with nothing built. Each command is timed once, and then at the last release.

use crate::lab::{LAST_RELEASE, Lab};
use anyhow::Result;

/// A solver has passed the samples before they write a model.
const OWN_WORKSPACE: &str = "scripts/verify.sh && target/debug/judge init mine \
    && cp -r crates/boj17836 mine/crates && cp -r fixtures/boj17836 mine/fixtures \
    && cd mine && cargo fetch && ../target/debug/judge verify 17836";

/// What comes before each command, and the command.
const COMMANDS: [(&str, &str); 4] = [
    ("rm -rf target", "cargo run -p boj14620 < fixtures/boj14620/sample-1.in"),
    ("rm -rf target", "scripts/verify.sh"),
    (OWN_WORKSPACE, "cd mine && ../target/debug/judge stress 17836 --seed 1 --runs 100"),
    ("rm -rf target mine", "cargo test"),
];

pub fn measure(_: &Lab) -> Result<()> {
    let labs = [Lab::new()?, Lab::of_last_release()?];
    println!("\n| With nothing built | Seconds | CPU seconds | CPU against {LAST_RELEASE} |");
    println!("|---|---|---|---|");
    for (before, command) in COMMANDS {
        let time = |lab: &Lab| lab.shell(before).and_then(|_| lab.time(command));
        let (today, released) = (time(&labs[0])?, time(&labs[1])?);
        let ratio = today.cpu / released.cpu;
        println!("| `{command}` | {:.0} | {:.0} | {ratio:.2} |", today.wall, today.cpu);
    }
    Ok(())
}
