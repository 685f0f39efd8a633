//! What a model consists of.

use super::derive;
use super::dice::Dice;
use super::strict::Strict;
use super::violation::Violation;
use std::fmt::Display;
use std::panic::resume_unwind;

/// A wrong solution: its name, and what it prints for an input.
pub type Mistake<M> = (&'static str, fn(&M) -> String);

/// What a method that a model leaves out unwinds with, since it cannot return an error.
pub(super) enum Unable {
    ToAnswer,
    /// With the reason why the parser cannot do it.
    ToGenerate(String),
}

/// Implemented by the type of a problem's input. It should share no code with the solution.
pub trait Model: Sized + 'static {
    /// Reads an input, enforcing every limit of the statement. Shrinking relies on that: it keeps
    /// whichever smaller inputs this accepts.
    fn parse(input: &mut Strict) -> Result<Self, Violation>;

    /// Makes an input within the limits, taking its sizes from [`Dice::size`].
    ///
    /// By default it is drawn by `parse`. Write your own where that cannot reach a legal input by
    /// chance, or to aim at what is special to the problem.
    fn generate(dice: &mut Dice) -> String {
        let drawn = derive::small(&|input| Self::parse(input).map(drop), dice);
        drawn.unwrap_or_else(|why| resume_unwind(Box::new(Unable::ToGenerate(why))))
    }

    /// The right output, found in a way that is obviously right. It may be left out if the problem
    /// names a `reference`, or is only searched for its worst case.
    fn brute_force(&self) -> String {
        resume_unwind(Box::new(Unable::ToAnswer))
    }

    /// Wrong solutions, each of which some fixture has to catch.
    const MISTAKES: &'static [Mistake<Self>] = &[];

    /// Parses a whole input, with nothing left over.
    fn read(text: &str) -> Result<Self, Violation> {
        let mut input = Strict::reading(text);
        let model = Self::parse(&mut input)?;
        input.require(input.at_end(), "more input follows").map(|()| model)
    }
}

/// One line of input or output: the values, with spaces between them, and a line end.
pub fn line<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    words.join(" ") + "\n"
}
