//! Keeps what Cargo and the shell have put in our environment from the programs that we start.

use std::env;
use std::path::PathBuf;
use std::process::Command;

/// Removes the variables whose names pass the test.
pub fn forget(command: &mut Command, unwanted: impl Fn(&str) -> bool) -> &mut Command {
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(&unwanted)) {
        command.env_remove(name);
    }
    command
}

/// What Cargo tells a program that it runs about that program.
pub fn describes_us(name: &str) -> bool {
    let starts = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_", "CARGO_CRATE_", "CARGO_PRIMARY_"];
    starts.iter().any(|start| name.starts_with(start)) || name == "OUT_DIR"
}

/// As near to a judge's as is safe. `RUST_BACKTRACE` alone would cost a crash 20 MB, and
/// `RUST_MIN_STACK` would hide a stack overflow. Cargo's two folders stay, for a program that is
/// itself a call of Cargo.
pub fn as_on_a_judge(command: &mut Command) -> &mut Command {
    // `cargo run` adds its own folders to this, and every program would search them as it starts.
    const LIBRARIES: &str = "LD_LIBRARY_PATH";
    if let Some(folders) = env::var_os(LIBRARIES) {
        let built = env::current_exe().ok().and_then(|tool| Some(tool.parent()?.to_path_buf()));
        let cargos = [built, env::var_os("RUSTUP_HOME").map(PathBuf::from)];
        let wanted = |folder: &PathBuf| !cargos.iter().flatten().any(|own| folder.starts_with(own));
        match env::join_paths(env::split_paths(&folders).filter(wanted)) {
            Ok(folders) if !folders.is_empty() => command.env(LIBRARIES, folders),
            _ => command.env_remove(LIBRARIES),
        };
    }
    forget(command, |name| {
        let is_ours = name.starts_with("CARGO") || name.starts_with("RUST_");
        is_ours && !["CARGO_HOME", "CARGO_TARGET_DIR"].contains(&name) || describes_us(name)
    })
}
