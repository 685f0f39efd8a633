//! The fast reader and writer.

mod buffer;
mod lexer;
mod simd;
mod source;

pub use self::{buffer::*, lexer::*};
use self::{simd::*, source::*};
use super::*;
