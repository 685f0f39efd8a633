//! The tool: on many cases, among many problems, and the first time.

use crate::lab::{Clock, Lab};
use anyhow::Result;
use std::time::Instant;

pub fn measure(lab: &Lab) -> Result<()> {
    let copies = "for end in in out; do cp fixtures/boj14620/sample-1.$end many/$n.$end; done";
    lab.shell(&format!(
        "mkdir many && for n in $(seq 1000); do {copies}; done && scripts/verify.sh 14620"
    ))?;
    let large = Lab::new()?;
    large.shell("cargo judge list && for n in $(seq 298); do target/debug/judge new $n; done && scripts/verify.sh 14620")?;
    let there = large.shell("pwd")?;

    println!(
        "\n| `verify` | Against | Through `scripts/verify.sh` | The built tool alone |\n|---|---|---|---|"
    );
    let ways = ["scripts/verify.sh", "target/debug/judge verify"];
    let plain = "for f in many/*.in; do target/release/boj14620 < $f | cmp - ${f%.in}.out; done";
    let [script, alone] = ways.map(|way| format!("{way} 14620 --cases many"));
    let ratios = lab.ratios(Clock::Wall, &[plain.into(), script, alone])?;
    println!(
        "| 1,000 small cases | a shell loop with `cmp` | {:.2} | {:.2} |",
        ratios[1], ratios[2]
    );
    let lines =
        ways.map(|way| [format!("{way} 14620"), format!("cd {} && {way} 14620", there.trim())]);
    let ratios = [lab.ratios(Clock::Wall, &lines[0])?[1], lab.ratios(Clock::Wall, &lines[1])?[1]];
    println!("| One problem of 300 | one problem of 2 | {:.2} | {:.2} |", ratios[0], ratios[1]);
    Ok(())
}

pub fn first_builds(lab: &Lab) -> Result<()> {
    println!("\n| With nothing built | Seconds |\n|---|---|");
    for line in [
        "cargo run -p boj14620 < fixtures/boj14620/sample-1.in",
        "scripts/verify.sh",
        "cargo test --no-run",
        "cargo test",
    ] {
        lab.shell("rm -rf target")?;
        let start = Instant::now();
        lab.shell(line)?;
        println!("| `{line}` | {:.0} |", start.elapsed().as_secs_f64());
    }
    Ok(())
}
