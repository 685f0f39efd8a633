//! The default build. Each fast path gives what `reader` would, or declines.

mod buffer;
mod decimals;
mod index;
mod integers;
mod reader;
mod simd;
mod streams;

pub(crate) use self::buffer::send_or_fail;
pub use self::streams::{run, Output, Scanner};
