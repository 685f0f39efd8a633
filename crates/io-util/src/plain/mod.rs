//! What stands in for the fast paths and the repair under the feature `plain`.

pub mod buffer;
mod decimals;
pub mod index;
mod integers;
pub mod source;
