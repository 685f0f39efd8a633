//! Unpacks a zip of test files, within limits.

use anyhow::{Context, Result, bail, ensure};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const UNPACKED_LIMIT: u64 = 2 << 30;
const ENTRY_LIMIT: usize = 100_000;

pub fn unpack(file: File, folder: &Path) -> Result<()> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive =
        ZipArchive::from_file(file, &mut buffer).context("the zip is damaged or cut off")?;

    // The whole directory is checked before a byte is unpacked.
    let (mut entries, mut files, mut total) = (archive.entries(&mut buffer), Vec::new(), 0u64);
    while let Some(entry) = entries.next_entry().context("the zip is damaged")? {
        let (name, size) =
            (problem_kit::text::escape(entry.file_path().as_ref()), entry.uncompressed_size_hint());
        let path = inside(entry.file_path().as_ref())
            .with_context(|| format!("the entry {name} points outside its folder"))?;
        ensure!(!entry.flags().is_encrypted(), "the entry {name} is encrypted");
        total = total.saturating_add(size);
        ensure!(total <= UNPACKED_LIMIT, "it unpacks to more than {} GiB", UNPACKED_LIMIT >> 30);
        ensure!(files.len() < ENTRY_LIMIT, "it has more than {ENTRY_LIMIT} files");
        if !name.ends_with(['/', '\\']) {
            files.push((
                name,
                folder.join(path),
                size,
                entry.compression_method(),
                entry.wayfinder(),
            ));
        }
    }
    for (name, path, size, method, place) in files {
        let unpack = || -> Result<()> {
            let entry = archive.get_entry(place)?;
            let contents: Box<dyn Read> = match method {
                CompressionMethod::STORE => Box::new(entry.reader()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
                _ => bail!(
                    "its compression is not the usual one: unpack the zip yourself, and name the folder"
                ),
            };
            fs::create_dir_all(path.with_file_name(""))?;
            let written = io::copy(
                &mut entry.verifying_reader(contents).take(size + 1),
                &mut File::create_new(&path)?,
            )?;
            ensure!(written == size, "its size is not what the zip says");
            Ok(())
        };
        unpack().with_context(|| format!("cannot unpack {name}"))?;
    }
    Ok(())
}

/// An entry's relative path, unless it could leave the folder. Windows tools write `\` for `/`, and
/// names in a legacy encoding are kept apart by spelling out their bytes.
fn inside(name: &[u8]) -> Option<PathBuf> {
    let spelled = |&byte: &u8| {
        if byte.is_ascii() { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    };
    let name =
        String::from_utf8(name.into()).unwrap_or_else(|_| name.iter().map(spelled).collect());
    let parts = name.split(['/', '\\']);
    let escapes = name.starts_with(['/', '\\'])
        || name.get(1..2) == Some(":")
        || parts.clone().any(|part| part == "..");
    (!escapes).then(|| parts.map(|part| part.replace(':', "%3A")).collect())
}
