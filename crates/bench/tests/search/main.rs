//! The search, on the benchmark's hunts.

mod claims;
mod drafting;
mod growing;
mod hunting;
mod large;
mod shrinking;
mod trial;
