//! A Tiled map or an LDtk project.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, Source};
use super::model::{MAX_TILES, Map};
use super::{ldtk, tiled};
use crate::file::{folder_of, read_bytes};
use crate::foreign::{Fault, ImportError};

/// A Tiled map or an LDtk project, as layers and objects that have no meaning yet.
#[derive(Clone, Debug)]
pub struct MapFile {
    pub(crate) path: PathBuf,
    pub(crate) maps: Arc<[Map]>,
    /// What was left out.
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    pub(crate) notes: Vec<String>,
}

impl MapFile {
    /// The extensions of the files that it reads. The contents, not the name, tell which kind a file is.
    pub const EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk", "ldtkl", "json"];
    /// The most tiles that the layers of one map may have.
    pub const MAX_TILES: usize = MAX_TILES;

    /// Reads a file, and the levels, templates and tilesets that it refers to. It needs no image.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let bytes = read_bytes(path).map_err(|error| ImportError::from(Fault::from(error)).in_file(Some(path)))?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, path)
    }

    /// Reads the text of the file at `path`, which names its rooms and locates the files that it refers to.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::read(text, path.as_ref(), Source::Disk)
    }

    pub(crate) fn read(text: &str, path: &Path, source: Source) -> Result<Self, ImportError> {
        let text = text.trim_start_matches('\u{feff}');
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = Folder { path: folder_of(path).into(), source };
        let mut notes = Vec::new();
        let maps = if ldtk::is_ldtk(text) {
            ldtk::read(text, &stem, &folder)
        } else {
            tiled::read(text, &stem, &folder, &mut notes).map(|map| vec![map])
        };
        let maps = maps.map_err(|fault| ImportError::from(fault).in_file(Some(path)))?;
        Ok(Self { path: path.into(), maps: maps.into(), notes })
    }
}
