//! Hunts of every form that were written after the search was finished. No heuristic is chosen on them.
//! One that leads to a change of the search moves to the file of its form.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::{Itertools, iproduct};
use problem_kit::model::{Graph, Model, Strict, line};
use std::collections::{BTreeSet, HashMap};

/// How many multiples of K lie from A to B. The mistake leaves out A itself.
pub struct Multiples {
    first: u64,
    last: u64,
    factor: u64,
}

impl Model for Multiples {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let first = input.value("A", 1..=1_000_000_000)?;
        let last = input.value("B", first..=1_000_000_000)?;
        Ok(Multiples { first, last, factor: input.value("K", 2..=1_000_000_000)? })
    }

    fn brute_force(&self) -> String {
        spend((self.last - self.first) as usize);
        line([(self.first..=self.last).filter(|number| number % self.factor == 0).count()])
    }
}

impl Hunt for Multiples {
    const SAMPLE: &str = "5 40 7";
    const FLAW: Flaw = Flaw::Wrong { least: "2 2 2" };

    fn solve(&self, version: Version) -> String {
        let before = if version == Version::Right { self.first - 1 } else { self.first };
        line([self.last / self.factor - before / self.factor])
    }
}

/// The longest strictly rising subsequence. The mistake lets equal values follow each other.
pub struct LongestRise(Vec<i64>);

impl Model for LongestRise {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=200_000)?;
        input.row(length, "a", -1_000_000_000..=1_000_000_000).map(LongestRise)
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        let mut ending_at: Vec<usize> = Vec::new();
        for value in &self.0 {
            let lesser = self.0.iter().zip(&ending_at).filter(|(other, _)| *other < value);
            ending_at.push(1 + lesser.map(|(_, &length)| length).max().unwrap_or(0));
        }
        line(ending_at.into_iter().max())
    }
}

impl Hunt for LongestRise {
    const SAMPLE: &str = "6 / 10 25 15 30 20 50";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 0 0" };

    fn solve(&self, version: Version) -> String {
        let mut ends: Vec<i64> = Vec::new();
        for &value in &self.0 {
            let may_follow = |&end: &i64| end < value || version == Version::Flawed && end == value;
            match ends.partition_point(may_follow) {
                place if place == ends.len() => ends.push(value),
                place => ends[place] = value,
            }
        }
        line([ends.len()])
    }
}

/// The fewest coins that make a sum, from rising values that start with 1. The mistake is greedy.
pub struct Coins {
    sum: usize,
    coins: Vec<usize>,
}

impl Model for Coins {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let kinds = input.value("N", 1..=100)?;
        let sum = count(input, "K", 1..=10_000)?;
        let coins = input.increasing(kinds, "a coin", 1..=10_000)?;
        input.require(coins[0] == 1, "the first coin must be 1")?;
        Ok(Coins { sum, coins })
    }

    fn brute_force(&self) -> String {
        let mut reached = BTreeSet::from([0]);
        let mut used = 0;
        while !reached.contains(&self.sum) {
            spend(10 * reached.len() * self.coins.len());
            let sums = iproduct!(&reached, &self.coins).map(|(sum, coin)| sum + coin);
            reached = sums.filter(|&sum| sum <= self.sum).collect();
            used += 1;
        }
        line([used])
    }
}

impl Hunt for Coins {
    const SAMPLE: &str = "4 63 / 1 5 10 50";
    const FLAW: Flaw = Flaw::Wrong { least: "3 6 / 1 3 4" };

    fn solve(&self, version: Version) -> String {
        let mut fewest = vec![0];
        for sum in 1..=self.sum {
            let fitting = self.coins.iter().rev().filter(|&&coin| coin <= sum);
            let tried = if version == Version::Right { self.coins.len() } else { 1 };
            fewest.extend(fitting.take(tried).map(|coin| fewest[sum - coin] + 1).min());
        }
        line(fewest.last())
    }
}

/// The length that some segments cover. The mistake lets a segment inside another shorten it.
pub struct Covered(Vec<(i64, i64)>);

impl Model for Covered {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let segments = count(input, "N", 1..=100_000)?;
        let segment = |input: &mut Strict| {
            let start = input.value("x", -1_000_000..=999_999)?;
            Ok((start, input.value("y", start + 1..=1_000_000)?))
        };
        each_line(input, segments, segment).map(Covered)
    }

    fn brute_force(&self) -> String {
        spend(2 * self.0.len().pow(2));
        let ends = self.0.iter().flat_map(|&(start, end)| [start, end]).sorted();
        let is_covered =
            |&(from, to): &(i64, i64)| self.0.iter().any(|it| it.0 <= from && to <= it.1);
        line([ends.tuple_windows().filter(is_covered).map(|(from, to)| to - from).sum::<i64>()])
    }
}

impl Hunt for Covered {
    const SAMPLE: &str = "4 / 10 30 / 20 50 / 40 55 / 60 70";
    const FLAW: Flaw = Flaw::Wrong { least: "3 / 0 3 / 1 2 / 2 3" };

    fn solve(&self, version: Version) -> String {
        let mut reach = i64::MIN;
        let mut covered = 0;
        for &(start, end) in self.0.iter().sorted() {
            covered += (end - start.max(reach)).max(0);
            reach = if version == Version::Right { reach.max(end) } else { end };
        }
        line([covered])
    }
}

/// Sets are joined by `0 a b`, and asked about by `1 a b`. The slow solution never shortens a path.
pub struct Unions {
    items: usize,
    commands: Vec<(bool, usize, usize)>,
}

impl Model for Unions {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let items = input.value("N", 1..=100_000)?;
        let commands = count(input, "M", 1..=100_000)?;
        let commands = each_line(input, commands, |input| {
            let joins = input.choice("kind", &["0", "1"])? == "0";
            Ok((joins, input.value("a", 1..=items)?, input.value("b", 1..=items)?))
        })?;
        Ok(Unions { items, commands })
    }
}

impl Hunt for Unions {
    const SAMPLE: &str = "7 5 / 0 1 3 / 1 1 7 / 0 7 6 / 0 3 7 / 1 6 1";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut parents = Vec::from_iter(0..=self.items);
        let mut answers = Vec::new();
        for &(joins, one, other) in &self.commands {
            let [one, other] = [one, other].map(|mut item| {
                while parents[item] != item {
                    spend(1);
                    if version == Version::Right {
                        parents[item] = parents[parents[item]];
                    }
                    item = parents[item];
                }
                item
            });
            if joins { parents[one] = other } else { answers.push(one == other) }
        }
        line(answers)
    }
}

/// What is left of a text when a word vanishes from it again and again. The mistake makes one pass.
pub struct Vanishing {
    text: String,
    word: String,
}

impl Model for Vanishing {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let text = input.letters("T", 1..=1_000_000, 'a'..='z')?;
        input.end_line()?;
        let word = input.letters("W", 1..=26, 'a'..='z')?;
        input.require(word.chars().all_unique(), "a letter of the word comes twice")?;
        Ok(Vanishing { text, word })
    }

    fn brute_force(&self) -> String {
        let mut text = self.text.clone();
        while text.contains(&self.word) {
            spend(text.len());
            text = text.replace(&self.word, "");
        }
        format!("[{text}]")
    }
}

impl Hunt for Vanishing {
    const SAMPLE: &str = "bananaboat / an";
    const FLAW: Flaw = Flaw::Wrong { least: "aabb / ab" };

    fn solve(&self, version: Version) -> String {
        if version == Version::Flawed {
            return format!("[{}]", self.text.replace(&self.word, ""));
        }
        let mut left = String::new();
        for letter in self.text.chars() {
            left.push(letter);
            if left.ends_with(&self.word) {
                left.truncate(left.len() - self.word.len());
            }
        }
        format!("[{left}]")
    }
}

/// The islands of a map. The mistake never walks upwards.
pub struct Islands(Vec<Vec<char>>);

impl Islands {
    fn land(&self) -> BTreeSet<(i32, i32)> {
        let cells = iproduct!(0..self.0.len(), 0..self.0[0].len());
        let land = cells.filter(|&(row, column)| self.0[row][column] == '#');
        land.map(|(row, column)| (row as i32, column as i32)).collect()
    }
}

impl Model for Islands {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("H", 1..=100)?;
        let columns = count(input, "W", 1..=100)?;
        input.grid(rows, columns, "a row", "#.".chars()).map(Islands)
    }

    fn brute_force(&self) -> String {
        let land = Vec::from_iter(self.land());
        spend(land.len().saturating_pow(3));
        let mut labels = Vec::from_iter(0..land.len());
        for (_, one, other) in iproduct!(0..land.len(), 0..land.len(), 0..land.len()) {
            if land[one].0.abs_diff(land[other].0) + land[one].1.abs_diff(land[other].1) == 1 {
                labels[one] = labels[one].min(labels[other]);
            }
        }
        line([labels.iter().unique().count()])
    }
}

impl Hunt for Islands {
    const SAMPLE: &str = "4 5 / ##..# / #...# / ..#.. / ..##.";
    const FLAW: Flaw = Flaw::Wrong { least: "2 3 / #.# / ###" };

    fn solve(&self, version: Version) -> String {
        let ways = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let ways = if version == Version::Right { &ways[..] } else { &ways[..3] };
        let mut land = self.land();
        let mut islands = 0;
        while let Some(start) = land.pop_first() {
            let mut waiting = vec![start];
            while let Some((row, column)) = waiting.pop() {
                let beside = ways.iter().map(|(down, right)| (row + down, column + right));
                waiting.extend(beside.filter(|cell| land.remove(cell)));
            }
            islands += 1;
        }
        line([islands])
    }
}

/// Each vertex's parent, when the first is the root. The mistake takes an edge to name the parent first.
pub struct Parents(Vec<(usize, usize)>);

impl Model for Parents {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = count(input, "N", 2..=100_000)?;
        input.tree(vertices).map(Parents)
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        let mut parents = HashMap::from([(1, 0)]);
        for (_, &(a, b)) in iproduct!(&self.0, &self.0) {
            for (parent, child) in [(a, b), (b, a)] {
                if parents.contains_key(&parent) {
                    parents.entry(child).or_insert(parent);
                }
            }
        }
        line((2..=parents.len()).map(|child| parents[&child]))
    }
}

impl Hunt for Parents {
    const SAMPLE: &str = "6 / 1 2 / 1 3 / 2 4 / 3 5 / 3 6";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 2 1" };

    fn solve(&self, version: Version) -> String {
        let mut neighbours = vec![Vec::new(); self.0.len() + 2];
        for &(a, b) in &self.0 {
            neighbours[a].push(b);
            if version == Version::Right {
                neighbours[b].push(a);
            }
        }
        let mut parents = vec![0; neighbours.len()];
        let mut waiting = vec![1];
        while let Some(vertex) = waiting.pop() {
            for &next in &neighbours[vertex] {
                if next != parents[vertex] {
                    parents[next] = vertex;
                    waiting.push(next);
                }
            }
        }
        line(&parents[2..])
    }
}

/// The pairs of edges that share a vertex. The slow solution lists them.
pub struct EdgePairs(Vec<(usize, usize)>);

impl Model for EdgePairs {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = input.value("N", 2..=50_000)?;
        let edges = count(input, "M", 1..=100_000)?;
        input.graph(vertices, edges, Graph::undirected().simple()).map(EdgePairs)
    }
}

impl Hunt for EdgePairs {
    const SAMPLE: &str = "5 4 / 1 2 / 2 3 / 4 2 / 3 4";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let degrees = self.0.iter().flat_map(|&(a, b)| [a, b]).counts();
        let pairs = degrees.values().map(|degree| degree * (degree - 1) / 2).sum();
        spend(if version == Version::Right { self.0.len() } else { pairs });
        line([pairs])
    }
}

/// The left turns of a walk through points. The mistake multiplies in 32 bits.
pub struct Turns(Vec<(i64, i64)>);

impl Model for Turns {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let points = count(input, "N", 3..=10_000)?;
        let point = |input: &mut Strict| {
            Ok((input.value("x", -40_000..=40_000)?, input.value("y", -40_000..=40_000)?))
        };
        each_line(input, points, point).map(Turns)
    }

    fn brute_force(&self) -> String {
        let twice_area = |corners: &[(i64, i64)]| {
            let sides = corners.iter().circular_tuple_windows();
            sides.map(|(from, to)| from.0 * to.1 - to.0 * from.1).sum::<i64>()
        };
        line([self.0.windows(3).filter(|corners| twice_area(corners) > 0).count()])
    }
}

impl Hunt for Turns {
    const SAMPLE: &str = "4 / 0 0 / 10 0 / 12 7 / 20 -3";
    const FLAW: Flaw = Flaw::Wrong { least: "3 / -40000 0 / 40000 0 / 0 40000" };

    fn solve(&self, version: Version) -> String {
        let crosses = self.0.iter().tuple_windows();
        let crosses =
            crosses.map(|(a, b, c)| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0));
        let is_left =
            |&cross: &i64| if version == Version::Right { cross > 0 } else { cross as i32 > 0 };
        line([crosses.filter(is_left).count()])
    }
}

/// Each test's commonest word, and of several the first in the alphabet. The mistake takes the last.
pub struct Commonest(Vec<Vec<String>>);

impl Model for Commonest {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let mut tests = Vec::new();
        for _ in 0..count(input, "T", 1..=20)? {
            let words = count(input, "N", 1..=1000)?;
            tests
                .push(each_line(input, words, |input| input.letters("a word", 1..=10, 'a'..='z'))?);
        }
        Ok(Commonest(tests))
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().flat_map(|words| {
            spend(words.len().pow(2));
            let others = |word: &String| words.iter().filter(|other| *other != word).count();
            words.iter().min_by_key(|word| (others(word), *word))
        }))
    }
}

impl Hunt for Commonest {
    const SAMPLE: &str = "2 / 3 / top / kit / top / 4 / ant / bee / bee / moth";
    const FLAW: Flaw = Flaw::Wrong { least: "1 / 2 / a / b" };

    fn solve(&self, version: Version) -> String {
        line(self.0.iter().flat_map(|words| {
            let counted = words.iter().sorted().dedup_with_count();
            let commonest = counted.max_set_by_key(|&(times, _)| times);
            let chosen =
                if version == Version::Right { commonest.first() } else { commonest.last() };
            chosen.map(|&(_, word)| word)
        }))
    }
}

/// Tests up to `0 0`: the shortest run of a list whose sum reaches S. The mistake has to exceed it.
pub struct ShortestRun(Vec<(u64, Vec<u64>)>);

impl Model for ShortestRun {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let mut tests = Vec::new();
        loop {
            let length = input.value("N", 0..=10_000)?;
            let goal = input.value("S", 0..=100_000_000)?;
            input.end_line()?;
            input.require((length == 0) == (goal == 0), "only the closing line has a zero")?;
            if length == 0 {
                input.require(!tests.is_empty(), "there is no test")?;
                return Ok(ShortestRun(tests));
            }
            input.require(tests.len() < 20, "there are too many tests")?;
            tests.push((goal, input.row(length, "a", 1..=10_000)?));
        }
    }

    fn brute_force(&self) -> String {
        line(self.0.iter().map(|(goal, values)| {
            spend(values.len().pow(3));
            let reaches = |run: &[u64]| run.iter().sum::<u64>() >= *goal;
            (1..=values.len()).find(|&length| values.windows(length).any(reaches)).unwrap_or(0)
        }))
    }
}

impl Hunt for ShortestRun {
    const SAMPLE: &str = "5 16 / 5 1 3 8 10 / 3 70 / 20 30 15 / 0 0";
    const FLAW: Flaw = Flaw::Wrong { least: "1 1 / 1 / 0 0" };

    fn solve(&self, version: Version) -> String {
        line(self.0.iter().map(|(goal, values)| {
            let goal = goal + u64::from(version == Version::Flawed);
            let mut lengths = Vec::new();
            let mut start = 0;
            let mut sum = 0;
            for (end, value) in values.iter().enumerate() {
                sum += value;
                while sum >= goal {
                    lengths.push(end + 1 - start);
                    sum -= values[start];
                    start += 1;
                }
            }
            lengths.into_iter().min().unwrap_or(0)
        }))
    }
}

/// The next greater value to the right of each, in a permutation. The slow solution scans for it.
pub struct NextGreater(Vec<usize>);

impl Model for NextGreater {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let length = count(input, "N", 1..=100_000)?;
        input.permutation(length, "p").map(NextGreater)
    }
}

impl Hunt for NextGreater {
    const SAMPLE: &str = "5 / 3 5 1 2 4";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let values = &self.0;
        let mut next = vec![values.len(); values.len()];
        let mut waiting: Vec<usize> = Vec::new();
        for (place, &value) in values.iter().enumerate() {
            while let Some(lesser) = waiting.pop_if(|&mut earlier| values[earlier] < value) {
                next[lesser] = place;
            }
            waiting.push(place);
        }
        let scanned = next.iter().enumerate().map(|(place, next)| next - place).sum();
        spend(if version == Version::Right { values.len() } else { scanned });
        line(next)
    }
}

/// Whether a word is a palindrome once at most one letter is gone. The mistake only ever drops the left one.
pub struct NearPalindrome(String);

fn is_palindrome(letters: &[u8]) -> bool {
    letters.iter().eq(letters.iter().rev())
}

impl Model for NearPalindrome {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        input.letters("S", 1..=100_000, 'a'..='z').map(NearPalindrome)
    }

    fn brute_force(&self) -> String {
        let word = self.0.as_bytes();
        spend(word.len().pow(2));
        let without = |place: usize| [&word[..place], &word[place + 1..]].concat();
        line([is_palindrome(word) || (0..word.len()).any(|place| is_palindrome(&without(place)))])
    }
}

impl Hunt for NearPalindrome {
    const SAMPLE: &str = "levxel";
    const FLAW: Flaw = Flaw::Wrong { least: "aab" };

    fn solve(&self, version: Version) -> String {
        let mut rest = self.0.as_bytes();
        while let [first, middle @ .., last] = rest {
            if first != last {
                let fits_without_last = is_palindrome(&rest[..rest.len() - 1]);
                return line([
                    is_palindrome(&rest[1..]) || (version == Version::Right && fits_without_last)
                ]);
            }
            rest = middle;
        }
        line([true])
    }
}

/// The longest path of a graph with no cycle. The mistake takes the vertices' numbers for their order.
pub struct LongestChain {
    vertices: usize,
    edges: Vec<(usize, usize)>,
}

impl LongestChain {
    /// Lengthens paths by each edge, in the order of their starts, so many times over.
    fn longest_after(&self, rounds: usize) -> String {
        let edges = self.edges.iter().sorted().collect_vec();
        let mut lengths = vec![0; self.vertices + 1];
        for (_, &&(from, to)) in iproduct!(0..rounds, &edges) {
            lengths[to] = lengths[to].max(lengths[from] + 1);
        }
        line(lengths.into_iter().max())
    }
}

impl Model for LongestChain {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = input.value("N", 2..=500)?;
        let edges = count(input, "M", 1..=2000)?;
        let edges = input.graph(vertices, edges, Graph::directed().simple().acyclic())?;
        Ok(LongestChain { vertices, edges })
    }

    fn brute_force(&self) -> String {
        let mut ends = Vec::from_iter(1..=self.vertices);
        let mut length = 0;
        loop {
            spend(ends.len() * self.edges.len());
            let onward = self.edges.iter().filter(|(from, _)| ends.contains(from));
            ends = onward.map(|&(_, to)| to).unique().collect();
            if ends.is_empty() {
                return line([length]);
            }
            length += 1;
        }
    }
}

impl Hunt for LongestChain {
    const SAMPLE: &str = "4 4 / 1 2 / 1 3 / 3 4 / 4 2";
    const FLAW: Flaw = Flaw::Wrong { least: "3 2 / 3 2 / 2 1" };

    fn solve(&self, version: Version) -> String {
        self.longest_after(if version == Version::Right { self.vertices } else { 1 })
    }
}

/// The side of the largest square of ones. The slow solution grows a square from each cell.
pub struct LargestSquare(Vec<Vec<char>>);

impl Model for LargestSquare {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let rows = input.value("N", 1..=500)?;
        let columns = count(input, "M", 1..=500)?;
        input.grid(rows, columns, "a row", "01".chars()).map(LargestSquare)
    }
}

impl Hunt for LargestSquare {
    const SAMPLE: &str = "3 4 / 0110 / 1111 / 0101";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let (rows, columns) = (self.0.len(), self.0[0].len());
        let mut sides = vec![vec![0; columns + 1]; rows + 1];
        for (row, column) in iproduct!(0..rows, 0..columns) {
            if self.0[row][column] == '1' {
                let beside = sides[row][column + 1].min(sides[row + 1][column]);
                let side = sides[row][column].min(beside) + 1;
                spend(if version == Version::Right { 1 } else { side * side });
                sides[row + 1][column + 1] = side;
            }
        }
        line(sides.into_iter().flatten().max())
    }
}
