//! The files and the embedded data that a glTF file names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use base64::Engine;

use super::fault::damaged;
use crate::file::read_bytes;
use crate::foreign::Fault;
use crate::foreign::words::quoted;

/// The bytes in a `data:` URI, or in a file that is named from `folder`.
pub(super) fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>, Fault> {
    if let Some(data) = uri.strip_prefix("data:") {
        let text = data.split_once(";base64,").ok_or_else(|| damaged("its embedded data is not base64"))?.1;
        return base64::engine::general_purpose::STANDARD.decode(text).map_err(damaged);
    }
    read_bytes(&file_of(uri, folder)?).map_err(|error| Fault::from(error).within(quoted(&decoded(uri))))
}

fn decoded(uri: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy()
}

/// The file that is named from `folder`.
pub(super) fn file_of(uri: &str, folder: &Path) -> Result<PathBuf, Fault> {
    if uri.contains("://") {
        return Err(Fault::new(format!("{} is an address, not a file", quoted(uri)), "export with its data embedded"));
    }
    let path = folder.join(&*decoded(uri));
    // Reading a pipe or a device might never end.
    if path.exists() && !path.is_file() {
        return Err(Fault::new(format!("{} is not an ordinary file", quoted(uri)), "export with its data embedded"));
    }
    Ok(path)
}
