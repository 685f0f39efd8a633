//! The fast paths. Each gives what the ordinary code would, or declines.

pub mod buffer;
mod decimals;
pub mod index;
mod integers;
pub mod simd;
