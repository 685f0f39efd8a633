//! The workspace, its problems, their settings and cases, and what each judge accepts.

pub mod cases;
mod judges;
mod layouts;
pub(crate) mod lock;
mod member;
mod settings;
pub mod store;
mod workspace;

pub use cases::Case;
pub use judge_text::rules::Compare;
pub use judges::{BOJ, Contests, JUDGES, Judge, Stderr};
pub use lock::FolderLock;
pub use member::Problem;
pub use settings::{Protocol, SOURCE_ENDINGS, Settings, is_source};
pub use workspace::{ARCHIVE, NoWorkspace, Workspace, cargo, folders_in};
