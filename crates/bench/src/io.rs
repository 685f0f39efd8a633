//! io-util against the standard library.

use crate::lab::{Clock, Lab};
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

struct Row {
    name: &'static str,
    /// The argument that makes both programs do this work.
    work: &'static str,
    count: usize,
    a_line: usize,
    line_end: &'static str,
    token: fn(&mut Rng) -> String,
}

const SUM: Row =
    Row { name: "", work: "sum", count: 5_000_000, a_line: 100, line_end: "\n", token: billions };

const ROWS: [Row; 9] = [
    Row { name: "Sum 10 million integers, 0 to 200", count: 10_000_000, token: hundreds, ..SUM },
    Row { name: "Sum 5 million, ±10⁹", ..SUM },
    Row {
        name: "Sum 2.5 million, up to 10¹⁸",
        count: 2_500_000,
        token: |rng| rng.i64(0..=10i64.pow(18)).to_string(),
        ..SUM
    },
    Row {
        name: "Sum 5 million, ±10⁹, two a line, with CRLF", a_line: 2, line_end: "\r\n", ..SUM
    },
    Row {
        name: "5 million words of 3 to 12 letters",
        work: "words",
        token: |rng| (0..rng.usize(3..=12)).map(|_| rng.lowercase()).collect(),
        ..SUM
    },
    Row {
        name: "Read and print 5 million, 0 to 200, one a line",
        work: "echo",
        a_line: 1,
        token: hundreds,
        ..SUM
    },
    Row { name: "Read and print 5 million, ±10⁹, one a line", work: "echo", a_line: 1, ..SUM },
    Row {
        name: "5 million decimals with six places",
        work: "floats",
        token: |rng| format!("{:.6}", 2000.0 * rng.f64() - 1000.0),
        ..SUM
    },
    Row {
        name: "A grid of 5,000 by 5,000 characters",
        work: "grid",
        count: 5000,
        a_line: 1,
        token: |rng| (0..5000).map(|_| if rng.bool() { '#' } else { '.' }).collect(),
        ..SUM
    },
];

fn hundreds(rng: &mut Rng) -> String {
    rng.u8(..=200).to_string()
}

fn billions(rng: &mut Rng) -> String {
    rng.i32(-1_000_000_000..=1_000_000_000).to_string()
}

pub fn measure(lab: &Lab) -> Result<()> {
    lab.compile_example("with_std")?;
    lab.shell("cargo judge new work --from crates/bench/examples/with_io_util.rs")?;
    lab.compile_bundle("work")?;
    lab.shell("rm -r crates/work fixtures/work")?;

    println!("\n| Work | Speed | Peak memory |\n|---|---|---|");
    for Row { name, work, count, a_line, line_end, token } in ROWS {
        let mut rng = Rng::with_seed(1);
        let tokens = (0..count).map(|_| token(&mut rng)).chunks(a_line);
        let lines = tokens.into_iter().map(|mut line| line.join(" ")).join(line_end);
        lab.write("data/case.in", format!("{count}{line_end}{lines}{line_end}"))?;
        // The baseline's output is the answer that io-util has to give.
        lab.shell(&format!("bin/with_std {work} < data/case.in > data/case.out"))?;
        let memory = lab.memory(&format!("work {work}"))?;
        let lines =
            ["work", "with_std"].map(|program| format!("bin/{program} {work} < data/case.in"));
        println!("| {name} | {:.2} | {memory:.1} MiB |", lab.ratios(Clock::Cpu, &lines)?[1]);
    }
    Ok(())
}
