//! A default stress run finds every known mistake, and shows most of them on a tiny castle.

#[path = "model/castle.rs"]
mod castle;
#[path = "model/mistakes.rs"]
mod mistakes;

use castle::Castle;
use problem_kit::model::Model;

#[test]
fn mistakes_shrink_to_20_cells() {
    for (seed, (name, mut mistake)) in (0..).zip(mistakes::ALL.iter().copied()) {
        let found =
            problem_kit::stress::search::<Castle>(seed, 2000, &mut mistake).unwrap().expect(name);
        let cells = Castle::read(&found.input).unwrap().cells.concat().len();
        let most = if name == "distances-in-a-u8" { 600 } else { 20 };
        assert!(cells <= most, "{name}, seed {seed}:\n{}", found.input);
    }
}
