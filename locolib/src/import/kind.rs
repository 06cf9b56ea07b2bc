//! What a file is for.

use std::collections::HashMap;
use std::path::Path;

use serde::de::IgnoredAny;

use super::words::decode;
use super::{RoomFile, Spreadsheet};
use crate::file::read_bytes;

/// What can be imported from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum FileKind {
    /// It is for a [`Spreadsheet`].
    Waves,
    /// It is for a [`RoomFile`].
    Rooms,
}

impl FileKind {
    /// By the file's extension or, for JSON, by its fields. `None` for anything else, such as a project.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?.to_lowercase();
        match &*extension {
            "json" => Self::of_json(&decode(&read_bytes(path.as_ref()).ok()?)),
            // The reader says how to save these.
            "xls" | "ods" => Some(Self::Waves),
            other if Spreadsheet::EXTENSIONS.contains(&other) => Some(Self::Waves),
            other => RoomFile::EXTENSIONS.contains(&other).then_some(Self::Rooms),
        }
    }

    fn of_json(text: &str) -> Option<Self> {
        if text.trim_start().starts_with('[') {
            return Some(Self::Waves);
        }
        let fields: HashMap<String, IgnoredAny> = serde_json::from_str(text).ok()?;
        let kinds = [
            ("waves", Self::Waves),
            ("tilewidth", Self::Rooms),
            ("defs", Self::Rooms),
            ("pxWid", Self::Rooms),
            ("rounds", Self::Waves),
        ];
        kinds.into_iter().find(|(field, _)| fields.contains_key(*field)).map(|(_, kind)| kind)
    }
}
