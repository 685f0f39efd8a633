//! What talks to the terminal. Nothing here knows of a command.
//!
//! - `ui` prints results, messages, tables and progress.
//! - `hint` writes the commands that a message tells the user to run.
//! - `keyboard` reads each byte as it is typed.
//! - `paste` asks for inputs and answers.
//! - `editor` opens a file in the user's editor.
//! - `clipboard` copies a submission.
//! - `interrupt` turns Ctrl-C and other signals into a clean stop.

pub mod clipboard;
pub mod editor;
pub mod hint;
pub mod interrupt;
pub mod keyboard;
pub mod paste;
pub mod ui;
