//! What a newcomer waits for, with nothing built. Each command is timed once.

use crate::lab::{LAST_RELEASE, Lab, Seconds};
use anyhow::Result;

/// The first `verify` and the first `stress`, each beside that of the last release.
pub fn commands(_: &Lab) -> Result<()> {
    let today = Waits::in_copy(&Lab::new()?)?;
    let released = Waits::in_copy(&Lab::of_last_release()?)?;
    println!(
        "\n| With nothing built | Seconds | At {LAST_RELEASE} | Ratio | CPU seconds | At {LAST_RELEASE} | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|");
    let columns = |new: f64, old: f64| format!("{new:.0} | {old:.0} | {:.2}", new / old);
    for (name, new, old) in [
        ("`scripts/verify.sh`", today.verify, released.verify),
        ("`stress` with a model, in a workspace made by `init`", today.stress, released.stress),
    ] {
        println!("| {name} | {} | {} |", columns(new.wall, old.wall), columns(new.cpu, old.cpu));
    }
    Ok(())
}

struct Waits {
    verify: Seconds,
    stress: Seconds,
}

impl Waits {
    fn in_copy(lab: &Lab) -> Result<Self> {
        let verify = lab.time("scripts/verify.sh")?;
        // A solver has passed the samples before they write a model.
        lab.shell("target/debug/judge init mine")?;
        lab.shell("cp -r crates/boj17836 mine/crates && cp -r fixtures/boj17836 mine/fixtures")?;
        lab.shell("cd mine && cargo fetch && ../target/debug/judge verify 17836")?;
        let stress =
            lab.time("cd mine && ../target/debug/judge stress 17836 --seed 1 --runs 100")?;
        Ok(Waits { verify, stress })
    }
}

/// Cargo's own commands.
pub fn cargo(lab: &Lab) -> Result<()> {
    println!("\n| With nothing built | Seconds |\n|---|---|");
    for line in [
        "cargo run -p boj14620 < fixtures/boj14620/sample-1.in",
        "cargo test --no-run",
        "cargo test",
    ] {
        lab.shell("rm -rf target")?;
        println!("| `{line}` | {:.0} |", lab.time(line)?.wall);
    }
    Ok(())
}
