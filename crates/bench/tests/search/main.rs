//! The search, on the benchmark's hunts.

mod claims;
mod growing;
mod hunting;
mod shrinking;
mod trial;
