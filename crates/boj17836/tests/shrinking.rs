//! A default stress run shows on a tiny castle every known mistake that needs no long path.

#[path = "model/castle.rs"]
mod castle;
#[path = "model/mistakes.rs"]
mod mistakes;

use castle::Castle;
use problem_kit::model::Model;

#[test]
#[ignore = "makes a whole search for each mistake"]
fn mistakes_shrink_to_20_cells() {
    for (seed, (name, mut mistake)) in
        (0..).zip(mistakes::ALL.iter().copied().filter(|(name, _)| *name != "distances-in-a-u8"))
    {
        let found =
            problem_kit::stress::search::<Castle>(seed, 2000, &mut mistake).unwrap().expect(name);
        let cells = Castle::read(&found.input).unwrap().cells.concat().len();

        assert!(cells <= 20, "{name}, seed {seed}:\n{}", found.input);
    }
}
