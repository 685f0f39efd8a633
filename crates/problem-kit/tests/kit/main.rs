//! problem-kit's public items.

mod cases;
mod compare;
mod model;
mod released;
