//! `stress` and an interactive run, each against the bare way to do the same.

use crate::lab::{Clock, Lab};
use anyhow::Result;

pub fn measure(lab: &Lab) -> Result<()> {
    ["generator", "with_std", "talker"]
        .into_iter()
        .try_for_each(|name| lab.compile_example(name))?;
    lab.shell("cargo judge new sum talk")?;
    lab.shell("sed -i -e '/^memory-limit-mb/a interactor = \"../../bin/talker\"' -e 's/= 2000/= 60000/' crates/talk/Cargo.toml")?;
    lab.shell("touch fixtures/talk/long.in && mkfifo pipe")?;

    println!("\n| The built tool | Against | Time |\n|---|---|---|");
    let once = "bin/generator $seed > in; bin/with_std < in > a; bin/with_std < in > b; cmp a b";
    let stress = "target/debug/judge stress sum --runs 500 --generator bin/generator --reference bin/with_std -- bin/with_std";
    let ratio = lab.ratios(
        Clock::Wall,
        &[format!("for seed in $(seq 500); do {once}; done"), stress.into()],
    )?[1];
    println!("| `stress`, 500 runs of compiled programs | a shell loop with `cmp` | {ratio:.2} |");
    let bare = "bin/talker interactor < pipe | bin/talker > pipe";
    let ratio = lab.ratios(
        Clock::Wall,
        &[bare.into(), "target/debug/judge verify talk -- bin/talker".into()],
    )?[1];
    println!("| `verify`, 100,000 exchanges with an interactor | bare pipes | {ratio:.2} |");
    lab.shell("rm -r pipe crates/sum crates/talk fixtures/sum fixtures/talk").map(drop)
}
