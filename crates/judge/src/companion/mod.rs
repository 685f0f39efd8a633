//! Receives problems from the Competitive Companion extension, for `new --listen` and `watch --listen`.
//!
//! - `listener` takes each task from the browser, and saves it in the inbox.
//! - `inbox` makes problems of the saved tasks. `import::companion` reads their JSON.

pub mod inbox;
pub mod listener;
