//! What the bundler is given.

use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The solution is the first of the crates.
pub const SOLUTION: usize = 0;

#[derive(Clone, Default)]
pub struct Crate {
    /// Its name in Rust code.
    pub name: String,
    pub package: String,
    pub version: String,
    /// The folder of its manifest, and its first source file.
    pub folder: PathBuf,
    pub root: PathBuf,
    pub edition: Edition,
    pub features: Vec<String>,
    /// The conditions that its build script has set.
    pub cfgs: Vec<String>,
    pub origin: Origin,
    pub obstacle: Option<Obstacle>,
    /// io-util is written for the bundler. The names in its modules are all distinct, so it can become one module.
    /// Its trait impls may go as long as the rest still compiles, which in most crates could change which method
    /// is called.
    pub is_io_util: bool,
    /// Whether people are meant to read it, so that it keeps its indentation and blank lines.
    pub is_for_reading: bool,
    /// The index of each dependency, under the name that this crate's code uses for it.
    pub dependencies: BTreeMap<String, usize>,
    /// The lines of the comment above it: whose code it is, and on what terms.
    pub credits: Vec<String>,
    /// What to try if it cannot be inlined.
    pub advice: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Solution,
    Workspace,
    Outside,
    /// The judge has it, so it is not inlined.
    Judge,
}

/// Why a crate can never be inlined.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    ProceduralMacro,
    NativeCode,
}

/// The questions that only a compiler can answer.
pub trait Compiler {
    /// The compiler's messages, or `None` if the bundle compiles alone.
    fn errors(&mut self, bundle: &str) -> Result<Option<String>>;

    /// The lints about what this step changes. Only spans within the step's text may be left in them.
    fn lints(&mut self, step: &EditionStep) -> Result<Vec<Diagnostic>>;
}

/// One crate's text on its way from one edition to the next.
pub struct EditionStep<'a> {
    /// The crate's index.
    pub krate: usize,
    pub text: &'a str,
    /// The edition that the text is read as.
    pub from: Edition,
    pub to: Edition,
}
