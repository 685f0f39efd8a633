//! The hunts, by the form of their input.

pub mod commands;
pub mod graphs;
pub mod grids;
mod held_out;
pub mod lists;
pub mod pairs;
pub mod queries;
pub mod several;
pub mod strings;
pub mod tied;
pub mod values;

use super::parts::Entry;

/// Those that the search's heuristics were chosen on.
pub fn tuned_on() -> Vec<Entry> {
    vec![
        Entry::of::<values::Snail>(),
        Entry::of::<values::Divisors>(),
        Entry::of::<values::LeastFactor>(),
        Entry::of::<values::Root>(),
        Entry::of::<values::Seats>(),
        Entry::of::<values::Cell>(),
        Entry::of::<lists::BestRun>(),
        Entry::of::<lists::Total>(),
        Entry::of::<lists::Ranks>(),
        Entry::of::<lists::Swaps>(),
        Entry::of::<lists::Sort>(),
        Entry::of::<lists::Prices>(),
        Entry::of::<lists::Grades>(),
        Entry::of::<lists::Rooms>(),
        Entry::of::<pairs::Meetings>(),
        Entry::of::<pairs::Knapsack>(),
        Entry::of::<pairs::Chords>(),
        Entry::of::<pairs::Closest>(),
        Entry::of::<queries::RangeMost>(),
        Entry::of::<queries::RangeSums>(),
        Entry::of::<queries::Rectangles>(),
        Entry::of::<queries::Lamps>(),
        Entry::of::<commands::LeastOfStack>(),
        Entry::of::<commands::Queue>(),
        Entry::of::<commands::CountedKinds>(),
        Entry::of::<commands::FewCommands>(),
        Entry::of::<strings::Brackets>(),
        Entry::of::<strings::Overlaps>(),
        Entry::of::<strings::LongPattern>(),
        Entry::of::<strings::Pieces>(),
        Entry::of::<grids::CheapestWay>(),
        Entry::of::<grids::Maze>(),
        Entry::of::<grids::Distances>(),
        Entry::of::<graphs::Diameter>(),
        Entry::of::<graphs::Leaves>(),
        Entry::of::<graphs::Height>(),
        Entry::of::<graphs::Depths>(),
        Entry::of::<graphs::TwinRoads>(),
        Entry::of::<graphs::LargeMap>(),
        Entry::of::<graphs::TwoColours>(),
        Entry::of::<several::Leftovers>(),
        Entry::of::<several::Clearing>(),
        Entry::of::<several::Stations>(),
        Entry::of::<several::UntilMinusOne>(),
        Entry::of::<several::Means>(),
        Entry::of::<several::Shared>(),
        Entry::of::<several::Loners>(),
        Entry::of::<tied::Window>(),
        Entry::of::<tied::OddMedian>(),
        Entry::of::<tied::Triangle>(),
    ]
}

/// Those that show whether the heuristics carry over to other problems.
pub fn held_out() -> Vec<Entry> {
    vec![
        Entry::of::<held_out::Multiples>(),
        Entry::of::<held_out::LongestRise>(),
        Entry::of::<held_out::Coins>(),
        Entry::of::<held_out::Covered>(),
        Entry::of::<held_out::Unions>(),
        Entry::of::<held_out::Vanishing>(),
        Entry::of::<held_out::Islands>(),
        Entry::of::<held_out::Parents>(),
        Entry::of::<held_out::EdgePairs>(),
        Entry::of::<held_out::Turns>(),
        Entry::of::<held_out::Commonest>(),
        Entry::of::<held_out::ShortestRun>(),
        Entry::of::<held_out::NextGreater>(),
        Entry::of::<held_out::NearPalindrome>(),
        Entry::of::<held_out::LongestChain>(),
        Entry::of::<held_out::LargestSquare>(),
    ]
}
