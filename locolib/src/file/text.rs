//! A file's bytes as text.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::{FileError, Position};

/// The size of the largest file that is read: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// The text of a file, and how it was encoded.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub text: String,
    /// The encoding that its byte order mark names. Without a mark it is UTF-8.
    #[cfg_attr(not(feature = "save"), expect(dead_code))]
    pub mark: Option<&'static Encoding>,
}

impl Text {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::of(read_bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Like [`decode`](Self::decode), with no copy of plain UTF-8.
    pub fn of(bytes: Vec<u8>) -> Result<Self, FileError> {
        match String::from_utf8(bytes) {
            Ok(text) if !text.starts_with('\u{feff}') && !text.contains('\0') => Ok(Self { text, mark: None }),
            Ok(text) => Self::decode(text.as_bytes()),
            Err(error) => Self::decode(error.as_bytes()),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        let (text, _, damaged) = UTF_8.decode(bytes);
        let damage = damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        if let Some(offset) = damage.or_else(|| text.find('\0')) {
            let error = FileError::new("this is not UTF-8 text", "save the file as UTF-8");
            return Err(error.at(Position::of(&text, offset)));
        }
        Ok(Self { text: text.into_owned(), mark: Encoding::for_bom(bytes).map(|(encoding, _)| encoding) })
    }

    /// The bytes of the file. encoding_rs writes no UTF-16.
    #[cfg(feature = "save")]
    pub fn encode(&self) -> std::borrow::Cow<'_, [u8]> {
        let Some(encoding) = self.mark else { return self.text.as_bytes().into() };
        let marked = format!("\u{feff}{}", self.text);
        if encoding == UTF_8 {
            return marked.into_bytes().into();
        }
        let unit = if encoding == encoding_rs::UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        marked.encode_utf16().flat_map(unit).collect()
    }
}

/// The bytes of a file that is no larger than [`MAX_BYTES`].
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = |error| FileError::io("read", path, &error);
    let file = std::fs::File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    check_size(size.try_into().unwrap_or(usize::MAX)).map_err(|error| error.in_file(path))?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize).map_err(|_| failed(std::io::ErrorKind::OutOfMemory.into()))?;
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_size(bytes.len()).map_err(|error| error.in_file(path))?;
    Ok(bytes)
}

pub(crate) fn check_size(bytes: usize) -> Result<(), FileError> {
    if bytes > MAX_BYTES {
        let message = format!("the file is larger than {} MiB", MAX_BYTES >> 20);
        return Err(FileError::new(message, "check that it is the right file, or split it"));
    }
    Ok(())
}
