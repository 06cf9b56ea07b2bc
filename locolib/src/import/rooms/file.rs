//! A file of any kind that holds rooms.

use std::path::{Path, PathBuf};

use super::draft::Drafts;
use super::from_map;
use crate::file::relative_path;
use crate::import::{ImportError, MapFile};
use crate::rooms::RoomOptions;

/// A file that holds rooms. [`ImportedRooms::new`](super::ImportedRooms::new) makes rooms of it.
#[derive(Clone, Debug)]
pub struct RoomFile {
    pub(super) path: PathBuf,
    stored: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Map(MapFile),
}

impl RoomFile {
    /// The extensions of the files that it reads.
    pub const EXTENSIONS: &[&str] = MapFile::EXTENSIONS;

    /// Reads the file at `path`, for a project that is kept in `folder`.
    pub fn open(path: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let content = Content::Map(MapFile::open(path)?);
        Ok(Self { path: path.into(), stored: relative_path(path, folder), content })
    }

    /// Its path as the project holds it.
    pub fn stored_path(&self) -> &str {
        &self.stored
    }

    /// What it holds, if it is a Tiled map or an LDtk project.
    pub fn map(&self) -> Option<&MapFile> {
        let Content::Map(map) = &self.content;
        Some(map)
    }
}

/// For a project in the current folder.
impl From<MapFile> for RoomFile {
    fn from(map: MapFile) -> Self {
        Self { path: map.path.clone(), stored: relative_path(&map.path, ""), content: Content::Map(map) }
    }
}

/// The rooms of each of `files`. Files of one kind are drafted together, since their doors must match.
pub(super) fn drafts(files: &[RoomFile], options: &RoomOptions) -> Result<Vec<Drafts>, ImportError> {
    let maps: Vec<_> = files.iter().filter_map(RoomFile::map).collect();
    let mut of_maps = from_map::drafts(&maps, options)?.into_iter();
    let next = |file: &RoomFile| match file.content {
        Content::Map(_) => of_maps.next(),
    };
    Ok(files.iter().filter_map(next).collect())
}
