//! The search, on problems that are made of functions.

mod growing;
mod hunting;
mod shrinking;
mod toy;
