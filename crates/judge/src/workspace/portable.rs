//! Names that Windows keeps for devices. There a file cannot have one, whatever its ending.

use crate::terminal::ui;
use anyhow::{Result, ensure};

/// Refuses such a name on Windows. Elsewhere it only warns, since a clone would fail on Windows.
pub fn check(name: &str) -> Result<()> {
    if is_device(name) {
        ensure!(!cfg!(windows), "Windows keeps the name {name:?} for a device: choose another");
        ui::warning(format!(
            "Windows keeps the name {name:?} for a device, so it could not open this workspace"
        ));
    }
    Ok(())
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']))
}

#[test]
fn devices_are_known_in_any_case_and_with_any_ending() {
    assert!(["com1", "NUL", "lpt9.big"].into_iter().all(is_device));
    assert!(!["com", "com10", "null"].into_iter().any(is_device));
}
