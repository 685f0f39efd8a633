//! Guesses at smaller inputs, knowing only the habits of judges' formats: lines of words, with
//! counts ahead of what they count. Most guesses are invalid, and the model's parser weeds them out.

use std::collections::BTreeSet;
use std::ops::Range;

/// The kinds of step, in the order to try them. Within each, bolder steps come first.
pub const KINDS: [fn(&Table) -> Vec<Step>; 3] = [Table::cuts, Table::sweeps, Table::nudges];

#[derive(Clone)]
pub struct Table(Vec<Vec<String>>);

pub enum Step {
    /// Removes these rows and columns of a block. A line of one word has its characters as columns.
    Cut { block: Range<usize>, rows: Range<usize>, columns: Range<usize> },
    /// Puts this ceiling on the size of the numbers among these words.
    Cap(Range<usize>, u128),
    /// Halves the numbers from this word on.
    Halve(usize),
    /// Replaces every such word below the first line.
    Replace(String, String),
    /// Replaces the word with this index.
    Set(usize, String),
}

impl Step {
    pub fn cuts(&self) -> bool {
        matches!(self, Step::Cut { .. })
    }
}

fn number(word: &str) -> Option<i128> {
    word.parse().ok().filter(|value: &i128| value.to_string() == word)
}

/// `length / 2`, its half, and so on down to 1.
fn halves(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
        .filter(|&size| size > 0)
}

/// Runs of `size` that cover `0..length`, and the same shifted by one, which spares a border.
fn runs(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let starts = (0..length).step_by(size).flat_map(|start| [start, start + 1]);
    let starts: BTreeSet<_> = starts.map(|start| start.min(length.saturating_sub(size))).collect();
    let runs: Vec<_> = starts
        .into_iter()
        .map(|start| start..start + size)
        .filter(|run| run.end <= length)
        .collect();
    runs.into_iter()
}

fn width(line: &[String]) -> usize {
    if let [word] = line { word.chars().count() } else { line.len() }
}

/// Simpler words, the simplest first.
fn simpler(word: &str, plainest: char) -> Vec<String> {
    let Some(value) = number(word) else {
        let with = |(at, old): (usize, char)| {
            format!("{}{plainest}{}", &word[..at], &word[at + old.len_utf8()..])
        };
        return word
            .char_indices()
            .filter(|&(_, old)| old > plainest)
            .take(200)
            .map(with)
            .collect();
    };
    let gaps =
        std::iter::successors(Some(value / 2), |gap| Some(gap / 2)).take_while(|&gap| gap != 0);
    let values = [0, value.signum()].into_iter().chain(gaps.map(|gap| value - gap));
    values.filter(|&other| other != value).map(|other| other.to_string()).collect()
}

impl Table {
    pub fn new(input: &str) -> Self {
        Table(input.lines().map(|line| line.split(' ').map(String::from).collect()).collect())
    }

    fn text(&self) -> String {
        self.0.iter().map(|line| line.join(" ") + "\n").collect()
    }

    fn words(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flatten()
    }

    /// Each run of equally wide lines, also without its first, which may be a header of that width.
    fn blocks(&self) -> Vec<Range<usize>> {
        let (mut blocks, mut start) = (Vec::new(), 0);
        for run in self.0.chunk_by(|a, b| a.len() == b.len()) {
            let end = start + run.len();
            blocks
                .extend([start..end, start + 1..end].into_iter().filter(|block| !block.is_empty()));
            start = end;
        }
        blocks
    }

    fn cuts(&self) -> Vec<Step> {
        let (blocks, all) = (self.blocks(), self.0.len());
        let longest = self.0.iter().map(|line| width(line)).fold(all, usize::max);
        let mut steps = Vec::new();
        for size in halves(longest).chain([2]).collect::<BTreeSet<_>>().into_iter().rev() {
            // A block of all lines below the first serves for lines of any width.
            steps.extend(runs(all.saturating_sub(1), size).map(|rows| Step::Cut {
                block: 1..all,
                rows,
                columns: 0..0,
            }));
            for block in &blocks {
                let cut = |rows, columns| Step::Cut { block: block.clone(), rows, columns };
                let (rows, columns) =
                    (runs(block.len(), size), runs(width(&self.0[block.start]), size));
                steps.extend(rows.clone().filter(|_| block.start != 1).map(|rows| cut(rows, 0..0)));
                steps.extend(columns.clone().map(|columns| cut(0..0, columns)));
                // A square has to lose both at once. In a large one, only the same of each.
                let is_small = block.len() <= 12 * size;
                for rows in rows.filter(|_| block.len() == width(&self.0[block.start])) {
                    let fitting = columns.clone().filter(|columns| is_small || *columns == rows);
                    steps.extend(fitting.map(|columns| cut(rows.clone(), columns)));
                }
            }
        }
        steps
    }

    /// Steps that lower many numbers at once.
    fn sweeps(&self) -> Vec<Step> {
        let (header, all) = (self.0.first().map_or(0, Vec::len), self.words().count());
        let mut steps = vec![Step::Halve(header), Step::Halve(0)];
        for size in halves(2 * (all - header)).filter(|&size| size > 1) {
            let starts = (header..all).step_by(size);
            steps.extend(
                starts.flat_map(|start| [0, 1].map(|most| Step::Cap(start..start + size, most))),
            );
        }
        let distinct: BTreeSet<_> =
            self.words().skip(header).filter(|word| number(word).is_some()).collect();
        for word in distinct.into_iter().take(50) {
            steps
                .extend(simpler(word, '0').into_iter().map(|new| Step::Replace(word.clone(), new)));
        }
        steps
    }

    fn nudges(&self) -> Vec<Step> {
        let letters =
            self.words().filter(|word| number(word).is_none()).flat_map(|word| word.chars());
        let plainest = letters.min().unwrap_or('a');
        let of_word = |(index, word): (usize, &String)| {
            simpler(word, plainest).into_iter().map(move |new| Step::Set(index, new))
        };
        self.words().enumerate().take(20_000).flat_map(of_word).collect()
    }

    /// The inputs that a step may lead to.
    pub fn after(&self, step: &Step) -> Vec<String> {
        if let Step::Cut { block, rows, columns } = step {
            return self.cut(block, rows, columns);
        }
        let mut table = self.clone();
        let header = self.0.first().map_or(0, Vec::len);
        for (index, word) in table.0.iter_mut().flatten().enumerate() {
            match (step, number(word)) {
                (Step::Cap(words, most), Some(value))
                    if words.contains(&index) && value.unsigned_abs() > *most =>
                {
                    *word = most.to_string()
                }
                (Step::Halve(from), Some(value)) if index >= *from => {
                    *word = (value / 2).to_string()
                }
                (Step::Replace(old, new), _) if index >= header && word == old => {
                    new.clone_into(word)
                }
                (Step::Set(at, new), _) if index == *at => new.clone_into(word),
                _ => {}
            }
        }
        if table.0 == self.0 { Vec::new() } else { vec![table.text()] }
    }

    /// The cut, with each guess at which numbers above it count what was removed.
    fn cut(
        &self,
        block: &Range<usize>,
        rows: &Range<usize>,
        columns: &Range<usize>,
    ) -> Vec<String> {
        let mut table = self.clone();
        for line in table.0[block.clone()].iter_mut().filter(|_| !columns.is_empty()) {
            if columns.end > width(line) || columns.len() == width(line) {
                return Vec::new();
            } else if let [word] = &mut line[..] {
                *word = word
                    .chars()
                    .enumerate()
                    .filter(|(at, _)| !columns.contains(at))
                    .map(|(_, kept)| kept)
                    .collect();
            } else {
                line.drain(columns.clone());
            }
        }
        table.0.drain(block.start + rows.start..block.start + rows.end);

        let size = rows.len().max(columns.len()) as i128;
        let above =
            [0, block.start.saturating_sub(1)].into_iter().filter(|&line| line < block.start);
        let counts: BTreeSet<_> = above
            .flat_map(|line| (0..self.0[line].len().min(4)).map(move |word| (line, word)))
            .collect();
        let lowered = |table: &Table, &(line, word): &(usize, usize), by: i128| {
            let value = number(&table.0[line][word]).filter(|&value| value >= by)?;
            let mut table = table.clone();
            table.0[line][word] = (value - by).to_string();
            Some(table)
        };
        let once: Vec<_> = counts.iter().filter_map(|count| lowered(&table, count, size)).collect();
        // A second number may move with the first: the other side of a grid, or a tight deadline.
        let twice = once
            .iter()
            .flat_map(|table| counts.iter().filter_map(|count| lowered(table, count, size)));
        // Several lines may be one of the test cases that the first number counts.
        let cases = counts.first().filter(|_| size > 1).and_then(|first| lowered(&table, first, 1));
        once.iter()
            .cloned()
            .chain([table.clone()])
            .chain(twice)
            .chain(cases)
            .map(|table| table.text())
            .collect()
    }
}
