//! What earlier releases offered, and programs of users may still call. Each item says what to use
//! instead. The crate's root gives them their old paths.

pub mod cases;
pub mod compare;
pub mod problem;
pub mod stress;
pub mod text;
