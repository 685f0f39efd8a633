//! What `stress` is asked to look for, and with which programs.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// A part that is not given here comes from a setting, the model, or a file that is named for it.
#[derive(clap::Args, Default)]
pub struct Options {
    pub problem: Option<String>,
    /// A program that prints an input for the seed that it is given. Several take turns
    #[arg(long = "generator", value_name = "FILE")]
    pub generators: Vec<PathBuf>,
    /// A program that prints the right answer
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// A program that exits with 0 or 42 on a legal input, so that inputs can be shrunk and grown
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// An input to try first, such as a finding whose shrinking was cut short
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Look for the input that costs most time and memory. This needs no reference
    #[arg(long)]
    pub max: bool,
    /// Repeat the search that printed this seed [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many inputs to try, however long that takes [default: 2000, or as many as 20 s allow]
    #[arg(long, value_name = "N")]
    pub runs: Option<NonZeroUsize>,
    /// Store a finding as a fixture of this name
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Test this source file or program, with its arguments, in place of the crate's binary
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}
