//! The classes of a `.tiled-project`. A map holds only the members that differ from theirs.

use std::path::Path;

use serde::Deserialize;

use super::model::Property;
use super::objects::fields;
use crate::file::{Syntax, folder_of, tidied};
use crate::tiles::maps::folder::{Folder, Source, files_in};
use crate::tiles::object::Field;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    folders: Vec<String>,
    property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Vec<Property>,
}

/// The classes of the nearest project that lists the map's folder, or that lies in it. Only an import needs them.
pub(super) fn beside(folder: &Folder, notes: &mut Vec<String>) -> Vec<(String, Vec<Field>)> {
    let (Source::Disk, Ok(own)) = (folder.source, Path::new(".").join(&folder.path).canonicalize()) else {
        return Vec::new();
    };
    for path in own.ancestors().flat_map(|folder| files_in(folder, "tiled-project")) {
        let home = Folder { path: folder_of(&path).into(), source: Source::Disk };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match home.read("Tiled project", &name, |text| Ok(Syntax::Json.read::<Project>(text)?)) {
            Err(fault) => notes.push(format!("its classes give no defaults: {fault}")),
            Ok(project)
                if home.path == own || project.folders.iter().any(|it| own.starts_with(tidied(&home.join(it)))) =>
            {
                return project.property_types.into_iter().map(|it| (it.name, fields(&it.members, &home))).collect();
            }
            Ok(_) => {}
        }
    }
    Vec::new()
}
