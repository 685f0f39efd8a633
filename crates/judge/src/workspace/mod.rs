//! What changes a workspace. Reading one is the job of `judge_core::problem`.
//!
//! - `change` makes several steps happen whole or not at all.
//! - `create` makes a problem from a template and an import, or adds to one.
//! - `batch` does that for one problem after another, and has Cargo accept them.
//! - `archive` puts a problem away, and brings it back.
//! - `manifest` edits a problem's settings.
//! - `lockfile` brings `Cargo.lock` up to date.
//! - `portable` checks that Windows can hold a name.

pub mod archive;
pub mod batch;
pub mod change;
pub mod create;
pub mod lockfile;
pub mod manifest;
pub mod portable;
