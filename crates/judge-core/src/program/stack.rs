//! On Windows the size of a program's stack is a field of its file, and is mostly 1 MiB.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Where the file states the place of its PE signature.
const SIGNATURE_POINTER: u64 = 0x3C;
/// From the signature: the optional header's magic number, and its `SizeOfStackReserve`.
const MAGIC_OFFSET: u64 = 24;
const STACK_RESERVE_OFFSET: u64 = MAGIC_OFFSET + 72;
const MAGIC_OF_64_BITS: u16 = 0x20B;
/// A 32-bit program has only 2 GiB of addresses for everything.
const MAX_STACK_OF_32_BITS: u64 = 512 << 20;

/// Only addresses are reserved. Memory is taken as the stack grows.
pub fn reserve(program: &Path, bytes: u64) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(program)?;
    let signature = u32::from_le_bytes(read_at(&mut file, SIGNATURE_POINTER)?).into();
    if read_at(&mut file, signature)? != *b"PE\0\0" {
        return Err(io::Error::other("it is not a Windows program"));
    }
    let is_wide =
        u16::from_le_bytes(read_at(&mut file, signature + MAGIC_OFFSET)?) == MAGIC_OF_64_BITS;
    file.seek(SeekFrom::Start(signature + STACK_RESERVE_OFFSET))?;
    if is_wide {
        file.write_all(&bytes.to_le_bytes())
    } else {
        file.write_all(&(bytes.min(MAX_STACK_OF_32_BITS) as u32).to_le_bytes())
    }
}

fn read_at<const N: usize>(file: &mut File, place: u64) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.seek(SeekFrom::Start(place))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}
