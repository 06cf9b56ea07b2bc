//! The models that a project names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Model, ModelFile};
use crate::Project;
use crate::foreign::words::quoted;
use crate::foreign::{Fault, ImportError};
use crate::project::sample::MODELS;
use crate::rooms::model_asset;

type ByName = HashMap<String, Result<Arc<Model>, ImportError>>;

/// A file as it was read, with its time and length then.
type Loaded = (Option<(SystemTime, u64)>, Result<ModelFile, ImportError>);

/// The models of a project's rooms, and of its assets that are glTF files.
///
/// An asset such as `kit/gate.glb`, or `kit.glb#gate` for one of several, is looked for from the project's folder.
/// One that is not there is the game's own matter, and has no model.
#[derive(Clone, Debug, Default)]
pub struct Models {
    rooms: ByName,
    assets: ByName,
    files: HashMap<PathBuf, Loaded>,
}

impl Models {
    /// Reads the models of a project that is kept in `folder`.
    pub fn load(project: &Project, folder: impl AsRef<Path>) -> Self {
        Self::default().reloaded(project, folder)
    }

    /// As [`load`](Self::load), but reads only the files that are new or have changed.
    #[must_use]
    pub fn reloaded(&self, project: &Project, folder: impl AsRef<Path>) -> Self {
        let (folder, mut new) = (folder.as_ref(), Self::default());
        for (name, room) in project.rooms.iter().filter(|(_, room)| ModelFile::is_model(&room.file)) {
            let path = folder.join(&room.file);
            let id = room.source.rsplit_once('@').map_or(&*room.source, |(id, _)| id);
            let within = format!("{}#", path.file_stem().unwrap_or_default().to_string_lossy());
            let model = new.read(self, path, id.split_once(&within).map_or("", |(_, piece)| piece));
            new.rooms.insert(name.clone(), model);
        }
        for asset in assets(project) {
            if let Some((file, piece)) = model_asset(asset)
                && !new.assets.contains_key(asset)
                && (folder.join(file).is_file() || built_in(Path::new(file)).is_some())
            {
                let model = new.read(self, folder.join(file), piece);
                new.assets.insert(asset.into(), model);
            }
        }
        new
    }

    /// Whether a project names any glTF file, which tells without reading whether there may be models.
    pub fn are_named_in(project: &Project) -> bool {
        let files = project.rooms.values().map(|room| room.file.as_str());
        files.chain(assets(project).filter_map(|asset| Some(model_asset(asset)?.0))).any(ModelFile::is_model)
    }

    /// Each model that was read.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.files.values().filter_map(|(_, file)| file.as_ref().ok()).flat_map(|file| &file.models)
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The model of the room `name`: the one that it was imported from, or else that of its `asset`.
    pub fn room(&self, name: &str, asset: &str) -> Result<Option<&Arc<Model>>, &ImportError> {
        self.rooms.get(name).or(self.assets.get(asset)).map(Result::as_ref).transpose()
    }

    /// The model of a door's, a wall's or a prop's asset.
    pub fn asset(&self, asset: &str) -> Result<Option<&Arc<Model>>, &ImportError> {
        self.assets.get(asset).map(Result::as_ref).transpose()
    }

    /// What the files hold and the models lack, such as a texture that is missing.
    pub fn notes(&self) -> Vec<String> {
        let files = self.files.values().filter_map(|(_, file)| file.as_ref().ok());
        let notes = files.flat_map(|file| file.notes.iter().map(|note| format!("{}: {note}", file.path.display())));
        Vec::from_iter(notes.collect::<std::collections::BTreeSet<_>>())
    }

    fn read(&mut self, earlier: &Self, path: PathBuf, piece: &str) -> Result<Arc<Model>, ImportError> {
        let (_, file) = self.files.entry(path).or_insert_with_key(|path| {
            let stamp = path.metadata().ok().and_then(|facts| Some((facts.modified().ok()?, facts.len())));
            let unchanged = earlier.files.get(path).filter(|(then, _)| *then == stamp);
            let open = || match built_in(path).filter(|_| stamp.is_none()) {
                Some(bytes) => ModelFile::parse(bytes, path),
                None => ModelFile::open(path),
            };
            unchanged.cloned().unwrap_or_else(|| (stamp, open()))
        });
        let file = file.as_ref().map_err(Clone::clone)?;
        file.model(piece).cloned().ok_or_else(|| {
            let fault = Fault::new(format!("it holds no model called {}", quoted(piece)), "import it again");
            ImportError::from(fault).in_file(Some(&file.path))
        })
    }
}

/// Two are equal if every name leads to the very same model in both.
impl PartialEq for Models {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &ByName, b: &ByName| {
            let address = |model: &Result<_, ImportError>| model.as_ref().map(Arc::as_ptr).map_err(Clone::clone);
            a.len() == b.len() && a.iter().all(|(name, model)| b.get(name).map(address) == Some(address(model)))
        };
        same(&self.rooms, &other.rooms) && same(&self.assets, &other.assets)
    }
}

/// A sample's model, which a project that has no folder yet can show.
fn built_in(path: &Path) -> Option<&'static [u8]> {
    MODELS.iter().find(|(own, _)| path.ends_with(own)).map(|(_, bytes)| *bytes)
}

fn assets(project: &Project) -> impl Iterator<Item = &str> {
    let doors =
        project.rooms.values().flat_map(|room| &room.doors).flat_map(|door| [&door.door_asset, &door.wall_asset]);
    let props = project.levels.values().flat_map(|recipe| recipe.props.values()).flat_map(|rule| rule.assets.keys());
    let variants = project.levels.values().flat_map(|recipe| recipe.variants.values()).flat_map(|table| table.keys());
    let frozen = project.frozen.values().flat_map(|frozen| &frozen.layout.assets).map(|asset| asset.as_str());
    project
        .rooms
        .values()
        .map(|room| &room.asset)
        .chain(doors)
        .chain(props)
        .chain(variants)
        .map(String::as_str)
        .chain(frozen)
}
