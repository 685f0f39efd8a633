//! What stands in for the fast paths and the repair under the feature `plain`.

pub mod buffer;
pub mod index;
mod integers;
pub mod source;
