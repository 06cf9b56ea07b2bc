//! Tiled's `.world` files, which lay maps side by side.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use serde::Deserialize;

use crate::file::{Syntax, folder_of, read_bytes, tidied};
use crate::foreign::Fault;
use crate::tiles::maps::{MapFile, Spot, files_in};

const EXTENSION: &str = "world";

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    x: i32,
    y: i32,
}

pub(in crate::import::rooms) fn is_world(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
}

/// The maps that the world at `path` lists, each with its top left corner in pixels.
pub(in crate::import::rooms) fn read(path: &Path) -> Result<Vec<(PathBuf, [i32; 2])>, Fault> {
    let world: World = Syntax::Json.read(&encoding_rs::UTF_8.decode(&read_bytes(path)?).0)?;
    if world.maps.is_empty() {
        return Err(Fault::new("the world lists no map by name", "choose the maps themselves"));
    }
    let place = |it: Entry| (tidied(&folder_of(path).join(it.file_name.replace('\\', "/"))), [it.x, it.y]);
    Ok(world.maps.into_iter().map(place).collect())
}

/// For each of `files`, its place in the first world that lists it, of those in its folder and the one above. A world
/// that cannot be read places none.
pub(super) fn spots(files: &[&MapFile]) -> Vec<Option<Spot>> {
    let whole = |path: &Path| std::path::absolute(path).map_or_else(|_| path.into(), |it| tidied(&it));
    let paths: Vec<_> = files.iter().map(|file| whole(&file.path)).collect();
    let folders: IndexSet<_> = paths.iter().flat_map(|path| path.ancestors().skip(1).take(2)).collect();
    let mut spots = HashMap::new();
    for (world, index) in folders.into_iter().flat_map(|folder| files_in(folder, EXTENSION)).zip(0..) {
        for (path, corner) in read(&world).unwrap_or_default() {
            spots.entry(path).or_insert(Spot { plane: [index, 0], corner });
        }
    }
    paths.iter().map(|path| spots.get(path).copied()).collect()
}
