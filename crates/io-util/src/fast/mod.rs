//! The fast paths. Each gives what the ordinary code would, or declines.

pub mod buffer;
pub mod index;
pub mod simd;
