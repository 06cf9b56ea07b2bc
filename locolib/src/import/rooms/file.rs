//! A file of any kind that holds rooms.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::draft::Drafts;
use super::from_map::{self, tiled_world};
use crate::Project;
use crate::file::{relative_path, tidied};
use crate::import::{ImportError, MapFile, models};
use crate::models::ModelFile;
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
    Model(ModelFile),
}

impl RoomFile {
    /// The extensions of the files that it reads, or that [list](Self::listed) such files.
    pub const EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk", "ldtkl", "json", "world", "gltf", "glb"];

    /// `paths`, with each Tiled `.world` replaced by the maps that it lists.
    pub fn listed(paths: &[PathBuf]) -> Result<Vec<PathBuf>, ImportError> {
        let mut files = IndexMap::new();
        for path in paths {
            let maps = match tiled_world::is_world(path) {
                true => tiled_world::read(path).map_err(|fault| ImportError::from(fault).in_file(Some(path)))?,
                false => vec![(path.clone(), [0; 2])],
            };
            files.extend(maps.into_iter().map(|(path, _)| (tidied(&path), path)));
        }
        Ok(files.into_values().collect())
    }

    /// Reads the file at `path`, for a project that is kept in `folder`.
    pub fn open(path: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let content = if ModelFile::is_model(path) {
            Content::Model(ModelFile::open(path)?)
        } else {
            Content::Map(MapFile::open(path)?)
        };
        Ok(Self { path: path.into(), stored: relative_path(path, folder), content })
    }

    /// Its path as the project holds it.
    pub fn stored_path(&self) -> &str {
        &self.stored
    }

    /// What it holds, if it is a Tiled map or an LDtk project.
    pub fn map(&self) -> Option<&MapFile> {
        if let Content::Map(map) = &self.content { Some(map) } else { None }
    }

    /// What it holds, if it is glTF or GLB.
    pub fn models(&self) -> Option<&ModelFile> {
        if let Content::Model(models) = &self.content { Some(models) } else { None }
    }
}

/// For a project in the current folder.
impl From<MapFile> for RoomFile {
    fn from(map: MapFile) -> Self {
        Self { path: map.path.clone(), stored: relative_path(&map.path, ""), content: Content::Map(map) }
    }
}

/// For a project in the current folder.
impl From<ModelFile> for RoomFile {
    fn from(models: ModelFile) -> Self {
        Self { path: models.path.clone(), stored: relative_path(&models.path, ""), content: Content::Model(models) }
    }
}

/// The rooms of each of `files`. Files of one kind are drafted together, since their doors must match.
pub(super) fn drafts(
    files: &[RoomFile],
    project: &Project,
    tolerance: f64,
    options: &RoomOptions,
) -> Result<Vec<Drafts>, ImportError> {
    let maps: Vec<_> = files.iter().filter_map(RoomFile::map).collect();
    let mut of_maps = from_map::drafts(&maps, project, options)?.into_iter();
    let of_models: Vec<_> = files.iter().filter_map(|file| Some((file.models()?, file.stored_path()))).collect();
    let mut of_models = models::drafts(&of_models, project, tolerance, options).into_iter();
    let next = |file: &RoomFile| match file.content {
        Content::Map(_) => of_maps.next(),
        Content::Model(_) => of_models.next(),
    };
    Ok(files.iter().filter_map(next).collect())
}
