//! Unpacks a zip into a temporary folder, within limits.

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::read::DeflateDecoder;
use judge_core::run::cancel;
use judge_core::text;
use percent_encoding::{CONTROLS, percent_encode};
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive, ZipArchiveEntryWayfinder};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use tempfile::TempDir;

const UNPACKED_LIMIT: u64 = 2 << 30;
const ENTRY_LIMIT: usize = 100_000;
/// How many links may lead to one another. Linux allows as many.
const LINK_DEPTH: usize = 40;
/// Ctrl-C is heeded after every so many bytes.
const STRIDE: u64 = 4 << 20;

/// Dropping this deletes the folder.
pub struct Unpacked {
    folder: TempDir,
    zip: PathBuf,
}

impl Unpacked {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Turns `/tmp/.tmpAb12/1.in` into `tests.zip/1.in`: the folder is gone when a report is read.
    pub fn path_in_the_zip(&self, file: &Path) -> PathBuf {
        file.strip_prefix(self.path()).map_or(file.into(), |inside| self.zip.join(inside))
    }

    /// The same, for each path in an error.
    pub fn name_the_zip(&self, error: anyhow::Error) -> anyhow::Error {
        let message = format!("{error:#}");
        let folder = self.path().display().to_string();
        if !message.contains(&folder) {
            return error;
        }
        anyhow!(message.replace(&folder, &self.zip.display().to_string()))
    }
}

/// The size of each file, so far as it is within the limits.
#[derive(Default)]
struct Sizes {
    files: BTreeMap<PathBuf, u64>,
    total: u64,
}

impl Sizes {
    fn add(&mut self, path: PathBuf, size: u64) -> Result<()> {
        self.total = self.total.saturating_add(size);
        ensure!(
            self.total <= UNPACKED_LIMIT,
            "it unpacks to more than {} GiB",
            UNPACKED_LIMIT >> 30
        );
        ensure!(self.files.len() < ENTRY_LIMIT, "it has more than {ENTRY_LIMIT} files");
        self.files.insert(path, size);
        Ok(())
    }
}

/// A file in the zip's directory.
struct Listed {
    /// The name, escaped so that it is safe to show.
    name: String,
    path: PathBuf,
    size: u64,
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
    is_link: bool,
}

pub fn unpack(zip: &Path) -> Result<Unpacked> {
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let folder = tempfile::tempdir()?;
    let archive = ZipArchive::from_file(File::open(zip)?, &mut buffer);
    let archive = archive
        .with_context(|| format!("{} is not a zip, or is damaged or cut off", zip.display()))?;

    // The whole directory is checked before a byte is unpacked.
    let mut entries = archive.entries(&mut buffer);
    let mut files = Vec::new();
    let mut sizes = Sizes::default();
    while let Some(entry) = entries.next_entry().context("the zip is damaged")? {
        let name = text::escape(entry.file_path().as_ref());
        let size = entry.uncompressed_size_hint();
        // A folder is made when a file needs it. Dropbox lists the root itself, as `/`.
        if name.ends_with(['/', '\\']) {
            continue;
        }
        let path = inside(Path::new(""), entry.file_path().as_ref());
        let path = path.with_context(|| format!("the entry {name} points outside its folder"))?;
        ensure!(!entry.flags().is_encrypted(), "the entry {name} is encrypted");
        sizes.add(path.clone(), size)?;
        let method = entry.compression_method();
        let is_link = entry.mode().is_symlink();
        files.push(Listed { name, path, size, method, place: entry.wayfinder(), is_link });
    }
    let mut links = Vec::new();
    for Listed { name, path, size, method, place, is_link } in files {
        let mut unpack = || -> Result<()> {
            let entry = archive.get_entry(place)?;
            let contents: Box<dyn Read> = match method {
                CompressionMethod::STORE => Box::new(entry.reader()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
                _ => bail!(
                    "its compression is not the usual one: unpack the zip yourself, and name the folder"
                ),
            };
            let mut contents = entry.verifying_reader(contents).take(size + 1);
            if !is_link {
                return write(&folder.path().join(&path), contents, size);
            }
            let mut target = Vec::new();
            contents.by_ref().take(4096).read_to_end(&mut target)?;
            let target = inside(&path.with_file_name(""), &target)
                .context("it is a link that leaves the zip")?;
            sizes.files.remove(&path);
            links.push((path.clone(), target));
            Ok(())
        };
        unpack().with_context(|| format!("cannot unpack {name}"))?;
    }
    follow(folder.path(), &links, &mut sizes)?;
    Ok(Unpacked { folder, zip: zip.into() })
}

fn write(path: &Path, mut contents: impl Read, size: u64) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    let mut file = File::create_new(path)?;
    while io::copy(&mut contents.by_ref().take(STRIDE), &mut file)? > 0 {
        cancel::check()?;
    }
    ensure!(file.metadata()?.len() == size, "its size is not what the zip says");
    Ok(())
}

/// Puts in place of each link the files that it leads to. No link is ever made, so none can be
/// followed out of the folder.
fn follow(folder: &Path, links: &[(PathBuf, PathBuf)], sizes: &mut Sizes) -> Result<()> {
    for _ in 0..LINK_DEPTH {
        let before = sizes.files.len();
        for (link, target) in links.iter().filter(|(link, target)| !link.starts_with(target)) {
            let below = sizes
                .files
                .range(target.clone()..)
                .take_while(|(path, _)| path.starts_with(target));
            for (original, size) in Vec::from_iter(below.map(|(path, &size)| (path.clone(), size)))
            {
                let copy: PathBuf = link.iter().chain(original.strip_prefix(target)?).collect();
                if !sizes.files.contains_key(&copy) {
                    sizes.add(copy.clone(), size)?;
                    let from = File::open(folder.join(original))?;
                    let to = folder.join(&copy);
                    write(&to, from, size)
                        .with_context(|| format!("cannot unpack {}", copy.display()))?;
                }
            }
        }
        if sizes.files.len() == before {
            return Ok(());
        }
    }
    bail!("its links go round in a circle")
}

/// Where a name leads from a folder of the zip, unless that is out of it. Windows tools write `\` for
/// `/`, and a byte that is not UTF-8 is spelled out, as `%B0`, so that two names stay apart.
fn inside(from: &Path, name: &[u8]) -> Option<PathBuf> {
    let spelled = name
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid(), percent_encode(chunk.invalid(), CONTROLS)));
    let name = String::from_iter(spelled).replace('\\', "/");
    if name.get(1..2) == Some(":") {
        return None;
    }
    Path::new(&name.replace(':', "%3A")).components().try_fold(
        from.to_path_buf(),
        |mut path, part| match part {
            Component::Normal(part) => Some(path.join(part)),
            Component::CurDir => Some(path),
            Component::ParentDir => path.pop().then_some(path),
            Component::RootDir | Component::Prefix(_) => None,
        },
    )
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    let path = |name: &[u8]| inside(Path::new(""), name).unwrap();
    assert_eq!(
        [path(b"\xB0\xA1.in"), path(b"\xB3\xAA.in")],
        ["%B0%A1.in", "%B3%AA.in"].map(Path::new)
    );
    assert_eq!(path("꽃\\1.in".as_bytes()), Path::new("꽃/1.in"));
}
