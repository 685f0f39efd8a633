//! The problems that the search is measured on, and that its tests use.

pub mod hunts;
