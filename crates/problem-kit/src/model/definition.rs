//! What a model consists of.

use super::derive;
use super::dice::Dice;
use super::strict::Strict;
use super::violation::Violation;
use judge_search::Fault;
use std::fmt::Display;
use std::panic::resume_unwind;

/// A wrong solution: its name, and what it prints for an input.
pub type Mistake<M> = (&'static str, fn(&M) -> String);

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
        drawn.unwrap_or_else(|why| give_up(Fault::CannotGenerate(why)))
    }

    /// The right output, found in a way that is obviously right. It may be left out if the problem
    /// names a `reference`, or is only searched for its worst case.
    fn brute_force(&self) -> String {
        not_written()
    }

    /// Judges an output, for a problem with several right ones. It is used if the problem's settings say
    /// `checker = "model"`.
    ///
    /// `output` is read as an input is, and has to be read to its end. `answer` is the fixture's or the brute
    /// force's. A search has none where there is no brute force, or on inputs that are too large for it.
    #[allow(unused_variables)]
    fn check(&self, output: &mut Strict, answer: Option<&str>) -> Result<(), Violation> {
        give_up(Fault::broken("the model has no `check`"))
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

/// The body of a [`Model::brute_force`] that is not written yet. A search takes the model to have none.
pub fn not_written() -> String {
    give_up(Fault::NoReference)
}

/// A method that a model leaves out cannot return an error, so it unwinds with one.
fn give_up(fault: Fault) -> ! {
    resume_unwind(Box::new(fault))
}

/// One line of input or output: the values, with spaces between them, and a line end.
pub fn line<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    words.join(" ") + "\n"
}
