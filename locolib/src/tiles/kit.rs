//! The tiles of a project's rooms.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::doorways::Doorway;
use super::error::TileError;
use super::examples::Examples;
use super::look::Look;
use super::maps::{MapFile, Source};
use super::object::Shape;
use super::room::{MapRef, Origin, TileRoom};
use super::tile::Tile;
use super::tileset::{Tileset, holder};
use crate::Project;
use crate::file::tidied;
use crate::foreign::words::quoted;
use crate::rooms::{Room, RoomOptions, source_id};

/// The looks that a kit remembers hold at most about this many tiles.
const REMEMBERED_TILES: usize = 4 << 20;
/// The most ids that are left unused between two tilesets.
const WIDEST_GAP: u32 = 1 << 16;

/// The tiles of every room of a project that was imported from Tiled or LDtk.
///
/// A file that cannot be read spoils only the levels that have its rooms. Threads may share a kit.
#[derive(Debug, Default)]
pub struct TileKit {
    /// By name, each room's family and its index there.
    rooms: FxHashMap<String, Result<[usize; 2], TileError>>,
    families: Vec<Family>,
    pub(super) tilesets: Arc<[Tileset]>,
    looks: Mutex<Looks>,
}

/// A kit that has any room is equal only to itself.
impl PartialEq for TileKit {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.rooms.is_empty() && other.rooms.is_empty()
    }
}

/// Rooms that have the same layers and tilesets, and so can lend each other tiles.
#[derive(Debug, Default)]
struct Family {
    rooms: Vec<Arc<TileRoom>>,
    examples: OnceLock<Examples>,
}

#[derive(Debug, Default)]
struct Looks {
    known: FxHashMap<([usize; 2], Vec<Doorway>), Arc<Look>>,
    tiles: usize,
}

impl TileKit {
    /// Reads the rooms' files, for a project that is kept in `folder`.
    pub fn open(project: &Project, folder: impl AsRef<Path>) -> Self {
        Self::new(project, folder.as_ref(), Source::Disk)
    }

    /// Has `bytes` give each file that it needs: maps, tilesets and templates, but no image. Their paths are relative
    /// to the project file, with `/` between their parts.
    pub fn read(project: &Project, bytes: impl Fn(&str) -> Option<Vec<u8>>) -> Self {
        Self::new(project, Path::new(""), Source::Archive(&bytes))
    }

    fn new(project: &Project, folder: &Path, source: Source) -> Self {
        let (usual, mut kit) = (RoomOptions::default(), Self::default());
        let imports = project.room_imports.iter();
        let options: HashMap<_, _> =
            imports.flat_map(|it| it.files.iter().map(move |file| (file, &it.options))).collect();
        let (mut files, mut origins) = (HashMap::new(), Vec::new());
        for (name, room) in project.rooms.sorted().into_iter().filter(|(_, room)| is_map(&room.file)) {
            let file = files.entry(&room.file).or_insert_with(|| File::read(&folder.join(&room.file), source));
            let options = options.get(&room.file).copied().unwrap_or(&usual);
            match file.as_ref().map_err(String::clone).and_then(|file| file.find(name, room, options)) {
                Ok(origin) if origin.map.layers.iter().all(|layer| layer.tiles.is_empty()) => {}
                Ok(origin) => origins.push((name, origin)),
                Err(cause) => {
                    let error = TileError(format!("the tiles of the room {} cannot be read: {cause}", quoted(name)));
                    kit.rooms.insert(name.into(), Err(error));
                }
            }
        }
        let (tilesets, indices) = merged_tilesets(origins.iter().map(|(_, origin)| &origin.map));
        let mut families = HashMap::new();
        for ((name, origin), indices) in origins.into_iter().zip(indices) {
            let layers = origin.map.layers.iter().enumerate().filter(|(_, layer)| !layer.holds_objects);
            let layers: Vec<_> =
                layers.map(|(index, layer)| (index, layer.name.clone(), layer.values.is_some())).collect();
            let first_ids: Vec<_> = indices.iter().map(|&index| tilesets[index].first_id).collect();
            let family = *families.entry((origin.map.cell, layers, indices)).or_insert_with(|| {
                kit.families.push(Family::default());
                kit.families.len() - 1
            });
            let rooms = &mut kit.families[family].rooms;
            kit.rooms.insert(name.into(), Ok([family, rooms.len()]));
            rooms.push(Arc::new(TileRoom::new(origin, Arc::clone(&tilesets), first_ids)));
        }
        Self { tilesets, ..kit }
    }

    /// Every tileset of its rooms, by rising [`first_id`](Tileset::first_id).
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// The files of its tilesets, and their images. Not all need exist.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.tilesets.iter().flat_map(|it| it.file.iter().chain(it.images().map(|image| &image.path))).map(|it| &**it)
    }

    /// The room called `name` as it was drawn. `None` if it has no tiles.
    #[doc(hidden)]
    pub fn look(&self, name: &str) -> Result<Option<Arc<Look>>, TileError> {
        Ok(self.room(name)?.map(|(place, _)| self.look_at(place, Vec::new())))
    }

    pub(super) fn room(&self, name: &str) -> Result<Option<([usize; 2], &TileRoom)>, TileError> {
        let place = self.rooms.get(name).cloned().transpose()?;
        Ok(place.map(|place @ [family, index]| (place, &*self.families[family].rooms[index])))
    }

    pub(super) fn look_at(&self, place @ [family, index]: [usize; 2], doorways: Vec<Doorway>) -> Arc<Look> {
        let (looks, key) = (|| self.looks.lock().unwrap_or_else(PoisonError::into_inner), (place, doorways));
        if let Some(look) = looks().known.get(&key) {
            return Arc::clone(look);
        }
        let Family { rooms, examples } = &self.families[family];
        let look = Arc::new(Look::new(&rooms[index], &key.1, || examples.get_or_init(|| Examples::new(rooms)), index));
        let mut looks = looks();
        if looks.tiles > REMEMBERED_TILES {
            *looks = Looks::default();
        }
        looks.tiles += look.pieces.len() + look.ground.len();
        Arc::clone(looks.known.entry(key).or_insert(look))
    }
}

fn is_map(file: &str) -> bool {
    let extension = Path::new(file).extension().unwrap_or_default();
    MapFile::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

struct File {
    file: MapFile,
    /// The index of each map, by its id and by its name.
    indices: HashMap<String, usize>,
}

impl File {
    fn read(path: &Path, source: Source) -> Result<Self, String> {
        let missing = || format!("{} is missing; put it back, or import the room from where it is now", path.display());
        let text = source.text(path).ok_or_else(missing)?.map_err(|fault| format!("{}: {fault}", path.display()))?;
        let file = MapFile::read(&text, path, source).map_err(|error| error.to_string())?;
        // A designer may import without a tileset, but a game that forgot to pack one would get wrong walls.
        let tilesets = file.maps.iter().flat_map(|map| &*map.tilesets).filter(|_| matches!(source, Source::Archive(_)));
        if let Some(missing) = tilesets.filter_map(|it| it.file.as_ref()).find(|path| source.bytes(path).is_none()) {
            return Err(format!("{} is missing; give its bytes too", tidied(missing).display()));
        }
        let names =
            file.maps.iter().enumerate().flat_map(|(index, map)| [(map.name.clone(), index), (map.id.clone(), index)]);
        Ok(Self { indices: names.collect(), file })
    }

    /// A room that no import made goes by its name, or takes the file's only map.
    fn find<'a>(&self, name: &str, room: &'a Room, options: &'a RoomOptions) -> Result<Origin<'a>, String> {
        let (maps, id) = (&self.file.maps, source_id(&room.source));
        let id = id.strip_prefix(&options.prefix).unwrap_or(id);
        let whole = self.indices.get(if id.is_empty() { name } else { id }).copied();
        let part = id.rsplit_once('#').and_then(|(map, key)| {
            let index = *self.indices.get(map)?;
            Some((index, Some(maps[index].objects.iter().position(|object| object.key == key)?)))
        });
        let only = (maps.len() == 1 && !id.contains('#')).then_some(0);
        let gone = || format!("{} no longer holds it; delete the room, or clear its `file`", self.file.path.display());
        let (index, outline) =
            whole.map(|index| (index, None)).or(part).or(only.map(|index| (index, None))).ok_or_else(gone)?;
        Ok(Origin { room, options, map: MapRef { maps: Arc::clone(maps), index }, outline })
    }
}

/// The tilesets of all the maps, each once, and for each map the index there of each of its own.
fn merged_tilesets<'a>(maps: impl Iterator<Item = &'a MapRef>) -> (Arc<[Tileset]>, Vec<Vec<usize>>) {
    let image = |tileset: &Tileset| tileset.image.as_ref().map(|image| tidied(&image.path));
    let is_same = |a: &Tileset, b: &Tileset| match (&a.file, &b.file) {
        (Some(a), Some(b)) => tidied(a) == tidied(b),
        (None, None) => {
            let grid = |it: &Tileset| (it.tile_size, it.columns, it.margin, it.spacing, it.offset);
            a.name == b.name && image(a) == image(b) && grid(a) == grid(b) && a.details == b.details
        }
        _ => false,
    };
    let (mut merged, mut all) = (Vec::<Tileset>::new(), Vec::new());
    for map in maps {
        let mut index_of = |own: &Tileset| {
            merged.iter().position(|known| is_same(known, own)).unwrap_or_else(|| {
                merged.push(own.clone());
                merged.len() - 1
            })
        };
        let indices: Vec<_> = map.tilesets.iter().map(&mut index_of).collect();
        // A tileset whose file is missing does not say how many tiles it has.
        let of_layers = map.layers.iter().filter(|layer| layer.values.is_none()).flat_map(|layer| &layer.tiles);
        let of_objects =
            map.objects.iter().filter_map(|it| if let Shape::Tile(tile) = it.shape { Some(tile) } else { None });
        for tile in of_layers.map(|source| source.tile).chain(of_objects) {
            if let Some(own) = holder(&map.tilesets, tile) {
                let count = &mut merged[indices[own]].count;
                *count = (*count).max(tile.id() - map.tilesets[own].first_id + 1);
            }
        }
        all.push(indices);
    }
    let mut first_id = 1u32;
    for tileset in &mut merged {
        // A game may know its tiles by number, so a gap that Tiled has left between two tilesets stays.
        first_id = first_id.max(tileset.first_id.min(first_id.saturating_add(WIDEST_GAP))).min(Tile::MAX_ID);
        tileset.first_id = first_id;
        first_id = first_id.saturating_add(tileset.count.max(1)).min(Tile::MAX_ID);
    }
    (merged.into(), all)
}
