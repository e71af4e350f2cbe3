use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tiltyard_actors::limits;

/// Reads a file that a person saved: UTF-8, or whatever its byte order mark says.
pub fn read(path: &Path) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    let most = limits::FILE_BYTES;
    ensure!(bytes.len() as u64 <= most, "{name} is larger than {} MiB", most >> 20);
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{name} is not valid text: save it as UTF-8");
    Ok(text.into_owned())
}
