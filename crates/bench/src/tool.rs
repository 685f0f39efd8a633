//! The tool: on many cases, and among many problems.

use crate::lab::{Clock, Lab, ROUNDS, median};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

pub fn many(lab: &Lab) -> Result<()> {
    let copies = "for end in in out; do cp fixtures/boj14620/sample-1.$end many/$n.$end; done";
    lab.shell(&format!(
        "mkdir many && for n in $(seq 1000); do {copies}; done && scripts/verify.sh 14620"
    ))?;
    let large = Lab::new()?;
    large.shell("cargo judge new $(seq 298) && scripts/verify.sh 14620")?;
    let there = large.root().display();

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
    let lines = ways.map(|way| [format!("{way} 14620"), format!("cd {there} && {way} 14620")]);
    let ratios = [lab.ratios(Clock::Wall, &lines[0])?[1], lab.ratios(Clock::Wall, &lines[1])?[1]];
    println!("| One problem of 300 | one problem of 2 | {:.2} | {:.2} |", ratios[0], ratios[1]);
    println!("| One problem of 10, with 1,000 put away | one of 10 alone | | {:.2} |", archived()?);
    println!(
        "\nWith 300 problems, `watch` takes {:.2} times a bare build from save to verdict.",
        watch(&large)?
    );
    Ok(())
}

/// Two workspaces of ten problems, of which one has a thousand more in its archive.
fn archived() -> Result<f64> {
    let lab = Lab::new()?;
    lab.shell("cargo build -p judge")?;
    let judge = "../target/debug/judge";
    let solve = "cp ../crates/boj14620/src/main.rs crates/boj1/src && cp ../fixtures/boj14620/sample-1.* fixtures/boj1";
    for folder in ["few", "full"] {
        lab.shell(&format!(
            "target/debug/judge init {folder} && cd {folder} && {judge} new $(seq 10) && {solve}"
        ))?;
    }
    lab.shell(&format!("cd full && {judge} new $(seq 2000 2999) && {judge} archive 'boj2???'"))?;
    let lines = ["few", "full"].map(|folder| format!("cd {folder} && {judge} verify 1"));
    Ok(lab.ratios(Clock::Wall, &lines)?[1])
}

/// One problem is watched, and its twin is built by hand.
fn watch(lab: &Lab) -> Result<f64> {
    lab.shell("for n in 1 2; do cp crates/boj14620/src/main.rs crates/boj$n/src; cp fixtures/boj14620/sample-1.* fixtures/boj$n; done")?;
    let mut watcher = lab
        .command("exec target/debug/judge watch 1")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut lines = BufReader::new(watcher.stdout.take().context("no pipe")?).lines();
    let mut verdict = || lines.any(|line| line.is_ok_and(|line| line.contains(" of 2000 ms")));
    verdict();
    let round = |_| -> Result<f64> {
        let start = Instant::now();
        lab.shell("echo // >> crates/boj2/src/main.rs && cargo build --release -p boj2")?;
        let bare = start.elapsed();
        lab.shell("echo // >> crates/boj1/src/main.rs")?;
        verdict()
            .then(|| (start.elapsed() - bare).div_duration_f64(bare))
            .context("`watch` has ended")
    };

    let ratios = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>();
    watcher.kill().and_then(|()| watcher.wait())?;
    ratios.map(median)
}

/// What ten more problems add to `target/`.
pub fn disk(_: &Lab) -> Result<()> {
    let lab = Lab::new()?;
    let megabytes = |numbers: &str| -> Result<f64> {
        let solve = "cp crates/boj14620/src/main.rs crates/boj$n/src; cp fixtures/boj14620/sample-1.* fixtures/boj$n";
        lab.shell(&format!("cargo judge new {numbers} && for n in {numbers}; do {solve}; done"))?;
        lab.shell(
            "cargo check --all-targets && cargo build && scripts/verify.sh && cargo test sample-1",
        )?;
        Ok(lab.shell("du -sk target | cut -f1")?.trim().parse::<f64>()? * 1024.0 / 1e6)
    };
    let (few, more) = (megabytes("1")?, megabytes("$(seq 2 11)")?);
    println!("\nEach problem adds {:.1} MB to `target/`.", (more - few) / 10.0);
    Ok(())
}
