//! Finds syntax that an older compiler lacks. Clippy knows the age of library functions, but not of syntax.

use crate::syntax::Source;
use anyhow::Result;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Lit, Macro, Pat, RangeLimits, Token};

pub struct NewerSyntax {
    pub what: &'static str,
    /// The 95 of Rust 1.95, in which it came.
    pub since: u64,
    /// The text of its line.
    pub line: String,
}

/// What has come since Rust 1.70, which io-util needs anyway.
pub fn newer_syntax(text: &str) -> Result<Vec<NewerSyntax>> {
    let mut finder = Finder { lines: text.lines().collect(), found: Vec::new() };
    finder.visit_file(&Source::new(text)?.parse()?);
    Ok(finder.found)
}

struct Finder<'a> {
    lines: Vec<&'a str>,
    found: Vec<NewerSyntax>,
}

impl Finder<'_> {
    fn note(&mut self, node: &impl Spanned, what: &'static str, since: u64) {
        let line = self.lines[node.span().start().line - 1].into();
        self.found.push(NewerSyntax { what, since, line });
    }
}

/// Whether a condition is a `let`, or has one among its `&&`.
fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            has_let(&both.left) || has_let(&both.right)
        }
        other => matches!(other, Expr::Let(_)),
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(_) if has_let(expression) => self.note(expression, "a chain of `let`", 88),
            Expr::Closure(it) if it.asyncness.is_some() => self.note(it, "an async closure", 85),
            Expr::RawAddr(it) => self.note(it, "`&raw`", 82),
            Expr::Const(it) => self.note(it, "a `const` block", 79),
            Expr::Lit(it) if matches!(it.lit, Lit::CStr(_)) => self.note(it, "a C string", 77),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    /// The arguments of most macros are expressions.
    fn visit_macro(&mut self, call: &Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Guard(it) if has_let(&it.guard) => self.note(&it.guard, "an `if let` guard", 95),
            Pat::Range(it) if matches!(it.limits, RangeLimits::HalfOpen(_)) && it.end.is_some() => {
                self.note(it, "a pattern `a..b`", 80);
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }
}
