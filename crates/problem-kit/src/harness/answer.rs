//! The predicate that an output is right.

use judge_core::grade::{Grader, Judgement, Verdict};
use judge_core::run::Runner;
use judge_core::text;
use predicates::Predicate;
use predicates::reflection::{Case, PredicateReflection, Product};
use std::fmt::{self, Display};
use std::path::Path;

/// Holds for an output that the problem's comparison or checker accepts.
pub fn is_answer<'a>(grader: &'a Grader, input: &'a Path, answer: &'a Path) -> IsAnswer<'a> {
    IsAnswer { grader, input, answer }
}

pub struct IsAnswer<'a> {
    grader: &'a Grader,
    input: &'a Path,
    answer: &'a Path,
}

impl IsAnswer<'_> {
    fn judge(&self, output: &[u8]) -> Judgement {
        text::read(self.answer)
            .and_then(|answer| {
                self.grader.check(&mut Runner::default(), self.input, output, &answer)
            })
            .unwrap_or_else(|error| Judgement::new(Verdict::JE, format!("{error:#}")))
    }
}

impl Predicate<[u8]> for IsAnswer<'_> {
    fn eval(&self, output: &[u8]) -> bool {
        self.judge(output).verdict == Verdict::AC
    }

    fn find_case<'a>(&'a self, expected: bool, output: &[u8]) -> Option<Case<'a>> {
        let Judgement { verdict, reason, .. } = self.judge(output);
        let explanation = Product::new("verdict", format!("{verdict}, {reason}"));
        (expected == (verdict == Verdict::AC))
            .then(|| Case::new(Some(self), expected).add_product(explanation))
    }
}

impl PredicateReflection for IsAnswer<'_> {}

impl Display for IsAnswer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "is_answer({})", self.answer.file_name().unwrap_or_default().display())
    }
}
