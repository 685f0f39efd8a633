//! io-util against the standard library, and against its own last release.

use crate::lab::{Clock, LAST_RELEASE, Lab};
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

const ROWS: [Row; 13] = [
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
    Row { name: "5 million decimals with six places", work: "floats", token: decimals, ..SUM },
    Row {
        name: "The same, in a loop on `at_end`",
        work: "floats-to-the-end",
        token: decimals,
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
    Row { name: "Collect 5 million, up to 10⁹, by `row`", work: "row", token: naturals, ..SUM },
    Row { name: "The same, and print them by `lines`", work: "lines", token: naturals, ..SUM },
    Row { name: "The same, as a slice in one `line`", work: "slice", token: naturals, ..SUM },
];

fn decimals(rng: &mut Rng) -> String {
    format!("{:.6}", 2000.0 * rng.f64() - 1000.0)
}

fn naturals(rng: &mut Rng) -> String {
    rng.u32(1..=1_000_000_000).to_string()
}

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
    lab.shell("cargo judge bundle work --plain -o Main.rs")?;
    lab.compile("plain", "Main.rs")?;
    compile_with_released_reader(lab)?;
    lab.shell("rm -r crates/work fixtures/work")?;

    println!(
        "\n| Work | Speed | Against {LAST_RELEASE} | `--plain` | Peak memory |\n|---|---|---|---|---|"
    );
    for Row { name, work, count, a_line, line_end, token } in ROWS {
        let mut rng = Rng::with_seed(1);
        let tokens = (0..count).map(|_| token(&mut rng)).chunks(a_line);
        let lines = tokens.into_iter().map(|mut line| line.join(" ")).join(line_end);
        lab.write("data/case.in", format!("{count}{line_end}{lines}{line_end}"))?;
        // The baseline's output is the answer that io-util has to give.
        lab.shell(&format!("bin/with_std {work} < data/case.in > data/case.out"))?;
        let memory = lab.memory(&format!("work {work}"))?;
        let programs = ["work", "with_std", "released", "plain"];
        let times =
            lab.ratios(Clock::Cpu, &programs.map(|it| format!("bin/{it} {work} < data/case.in")))?;
        let [speed, against_release, plain] = [times[1], times[2], times[1] / times[3]];
        println!("| {name} | {speed:.2} | {against_release:.2} | {plain:.2} | {memory:.1} MiB |");
    }
    Ok(())
}

/// Builds `bin/released`.
fn compile_with_released_reader(lab: &Lab) -> Result<()> {
    lab.shell("mv crates/io-util/src current")?;
    lab.shell(&format!(
        r#"git -C "$REPOSITORY" archive {LAST_RELEASE} crates/io-util/src | tar -x"#
    ))?;
    lab.shell("cargo judge bundle work -o Main.rs")?;
    lab.shell("rm -r crates/io-util/src && mv current crates/io-util/src && touch crates/io-util/src/lib.rs")?;
    lab.compile("released", "Main.rs")
}
