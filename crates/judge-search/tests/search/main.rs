//! The search, on problems that are made of functions.

mod claims;
mod growing;
mod hunting;
mod shrinking;
mod toy;
