//! Reading users' text files, however they were saved.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, Result};

/// The largest file that is read, in MiB.
const FILE_LIMIT: u64 = 64;

/// Reads `bytes` as UTF-8. A byte order mark is removed, and one for UTF-16 selects that encoding.
pub fn decoding(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Reads a UTF-8 or UTF-16 file of at most 64 MiB.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(path).map_err(|cause| Error::at(path, cause))
}

pub fn text_of(path: &Path) -> io::Result<String> {
    String::from_utf8(bytes_of(path)?).map_err(|_| io::Error::other("not UTF-8 text"))
}

pub fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let mut bytes = Vec::new();
    decoding(file).take((FILE_LIMIT << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > FILE_LIMIT << 20 {
        return Err(io::Error::other(format!("larger than the limit of {FILE_LIMIT} MiB")));
    }
    Ok(bytes)
}

/// The one path of a file that may have several: absolute, with every link followed, and on Windows
/// without the `\\?\` prefix. Every path that is compared with another goes through this.
pub fn canonical(path: &Path) -> PathBuf {
    dunce::canonicalize(path)
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned())
}
