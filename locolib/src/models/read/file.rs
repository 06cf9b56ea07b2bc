//! A glTF or GLB file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gltf::json::Root;
use serde::Deserialize;

use super::buffers::Buffers;
use super::fault::damaged;
use super::meshes::Meshes;
use super::nodes::{Nodes, extras};
use super::{extensions, limits, pieces};
use crate::file::{folder_of, read_bytes};
use crate::foreign::{Fault, ImportError};
use crate::models::Model;

/// The models in a glTF or GLB file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelFile {
    /// Where it was read from.
    pub path: PathBuf,
    /// At least one.
    pub models: Vec<Arc<Model>>,
    /// What was left out.
    pub notes: Vec<String>,
}

/// What must be known of a file before the rest can be read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Preamble {
    asset: gltf::json::Asset,
    #[serde(default)]
    extensions_used: Vec<String>,
    #[serde(default)]
    extensions_required: Vec<String>,
}

impl ModelFile {
    /// The extensions of the files that it reads.
    pub const EXTENSIONS: &[&str] = &["gltf", "glb"];

    /// Whether a file has one of those extensions, in any case.
    pub(crate) fn is_model(path: impl AsRef<Path>) -> bool {
        path.as_ref().extension().is_some_and(|end| Self::EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it)))
    }

    /// Reads a file, and the buffers and images that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        Self::parse(&read_bytes(path).map_err(|error| ImportError::from(Fault::from(error)).in_file(Some(path)))?, path)
    }

    /// Reads the bytes of a file that lies at `path`.
    pub fn parse(bytes: &[u8], path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::read(bytes, path.as_ref()).map_err(|fault| ImportError::from(fault).in_file(Some(path.as_ref())))
    }

    /// The model called `name`. In a file of one model, that is any name.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.models.iter().find(|model| self.models.len() == 1 || model.name == name)
    }

    fn read(bytes: &[u8], path: &Path) -> Result<Self, Fault> {
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Fault::new("this is a Git LFS pointer, not the model", "run `git lfs pull`"));
        }
        let glb = glb(bytes).transpose()?;
        let text = encoding_rs::UTF_8.decode(glb.as_ref().map_or(bytes, |glb| &glb.json)).0;
        let not_gltf = |error| Fault::new(format!("this is not glTF: {error}"), "export it as glTF 2.0 or GLB");
        let preamble: Preamble = serde_json::from_str(&text).map_err(not_gltf)?;
        if !preamble.asset.version.starts_with("2.") {
            return Err(Fault::new("this is not version 2 of glTF", "export it as glTF 2.0"));
        }
        let note = extensions::check(&preamble.extensions_used, &preamble.extensions_required)?;
        limits::check_lists(&text)?;
        let root: Root = serde_json::from_str(&text).map_err(not_gltf)?;
        limits::check_data(&root, folder_of(path))?;

        let buffers = Buffers::new(&root, glb.as_ref().and_then(|glb| glb.bin.as_deref()), folder_of(path))?;
        let mut nodes = Nodes::new(&root, Meshes::new(&root, buffers, folder_of(path)));
        let mut models = Vec::new();
        for scene in &root.scenes {
            let (branches, wrapping) = nodes.branches(&scene.nodes)?;
            let shared: Vec<_> = extras(&scene.extras).into_iter().chain(wrapping).collect();
            let length = shared.iter().map(|(name, value)| name.len() + value.to_string().len() + 1).sum::<usize>();
            for mut model in pieces::split(branches) {
                limits::TEXT.add(&mut nodes.text, length as u64)?;
                model.extras.splice(..0, shared.iter().cloned());
                models.push((scene, model));
            }
        }
        let first =
            models.first().ok_or_else(|| Fault::new("no scene in it has a mesh", "export the room's meshes"))?.0;
        let has_scenes = models.iter().any(|(scene, _)| !std::ptr::eq(*scene, first));
        let mut taken = HashSet::new();
        let models = models.into_iter().map(|(scene, mut model)| {
            if has_scenes && model.name.is_empty() {
                model.name = scene.name.clone().unwrap_or_else(|| "scene".into());
            }
            if !taken.insert(model.name.clone()) {
                model.name = format!("{}_{}", model.name, taken.len() + 1);
                taken.insert(model.name.clone());
            }
            Arc::new(model)
        });
        Ok(Self {
            path: path.into(),
            models: models.collect(),
            notes: note.into_iter().chain(nodes.meshes.notes).collect(),
        })
    }
}

/// The chunks of a file, if it is GLB.
fn glb(bytes: &[u8]) -> Option<Result<gltf::Glb<'_>, Fault>> {
    match bytes.strip_prefix(b"glTF")? {
        // The crate would subtract past 0.
        [_, _, _, _, 0..12, 0, 0, 0, ..] => Some(Err(damaged("its length is too small"))),
        _ => Some(gltf::Glb::from_slice(bytes).map_err(damaged)),
    }
}
