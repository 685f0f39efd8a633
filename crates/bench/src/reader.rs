//! The reader against the standard library, proconio and a bare `read` loop.

use crate::lab::{Clock, Lab};
use anyhow::Result;
use itertools::Itertools;

pub fn measure(lab: &Lab) -> Result<()> {
    lab.compile("std", "crates/bench/examples/sum_std.rs")?;
    lab.compile("floor", "crates/bench/examples/read_only.rs")?;
    lab.shell("cargo build --release --example sum_proconio && cp target/release/examples/sum_proconio bin/proconio")?;
    lab.shell(
        "cargo judge new sum && cp crates/bench/examples/sum_io_util.rs crates/sum/src/main.rs",
    )?;
    lab.compile_bundle("sum")?;
    lab.shell("rm -r crates/sum fixtures/sum")?;

    println!(
        "\n| Input | proconio | io-util | Bare `read` loop | io-util's peak memory |\n|---|---|---|---|---|"
    );
    for (name, count, range) in [
        ("10 million values, 0 to 200", 10_000_000, 0..=200),
        ("5 million, ±10⁹", 5_000_000, -1_000_000_000..=1_000_000_000),
        ("2.5 million, 0 to 10¹⁸", 2_500_000, 0..=10i64.pow(18)),
    ] {
        let mut rng = fastrand::Rng::with_seed(1);
        let values = (0..count).map(|_| rng.i64(range.clone())).collect_vec();
        lab.write(
            "data/case.in",
            format!(
                "{count}\n{}\n",
                values.chunks(100).map(|line| line.iter().join(" ")).join("\n")
            ),
        )?;
        lab.write("data/case.out", values.into_iter().fold(0, i64::wrapping_add).to_string())?;
        let (_, _, memory) = (lab.memory("std")?, lab.memory("proconio")?, lab.memory("sum")?);
        let lines = ["std", "proconio", "sum", "floor"]
            .map(|program| format!("bin/{program} < data/case.in"));
        let speeds = lab
            .ratios(Clock::Cpu, &lines)?
            .into_iter()
            .skip(1)
            .map(|time| format!("{:.2}", 1.0 / time));
        println!("| {name} | {} | {memory:.1} MiB |", speeds.format(" | "));
    }
    Ok(())
}
