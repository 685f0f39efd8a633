//! The workspace, its problems, their settings and cases, and what each judge accepts.

pub mod cases;
mod judges;
mod layouts;
mod member;
mod settings;
pub mod store;
mod workspace;

pub use cases::Case;
pub use judges::{BOJ, JUDGES, Judge};
pub use member::Problem;
pub use settings::{Compare, Protocol, SOURCE_ENDINGS, Settings, is_source};
pub use workspace::{NoWorkspace, Workspace, cargo};
