//! Maps as layers and objects, whichever editor drew them.

mod ldtk;
mod tiled;

use std::path::{Path, PathBuf};

use super::words::{decode, quoted};
use super::{Fault, ImportError};
use crate::Value;
use crate::file::read_bytes;
use crate::geometry::{Point, Rect};

/// A Tiled map or an LDtk project. [`ImportedRooms::new`](super::ImportedRooms::new) makes rooms of it.
#[derive(Clone, Debug)]
pub struct MapFile {
    pub(super) path: PathBuf,
    pub(super) maps: Vec<Map>,
    pub(super) notes: Vec<String>,
}

impl MapFile {
    /// The extensions of the files that it reads. The contents, not the name, tell which kind a file is.
    pub const EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk", "ldtkl", "json"];
    /// The most tiles that the layers of one Tiled map may have.
    pub const MAX_TILES: usize = 16_000_000;

    /// Reads a file, and the levels, templates and tilesets that it refers to. It needs no image.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let bytes = read_bytes(path).map_err(|error| ImportError::from(Fault::from(error)).in_file(Some(path)))?;
        Self::parse(&decode(&bytes), path)
    }

    /// Reads the text of the file at `path`, which names its rooms and locates the files that it refers to.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, ImportError> {
        let (path, text) = (path.as_ref(), text.trim_start_matches('\u{feff}'));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = Folder(path.parent().unwrap_or(path));
        let mut notes = Vec::new();
        let maps = if ldtk::is_ldtk(text) {
            ldtk::read(text, &stem, folder)
        } else {
            tiled::read(text, &stem, folder, &mut notes).map(|map| vec![map])
        };
        let maps = maps.map_err(|fault| ImportError::from(fault).in_file(Some(path)))?;
        Ok(Self { path: path.into(), maps, notes })
    }

    /// The names of its layers of tiles, each once.
    pub fn tile_layers(&self) -> Vec<&str> {
        distinct(self.maps.iter().flat_map(|map| &map.grids).map(|grid| &grid.name))
    }

    /// The classes of its objects, and the layers that they are on, each once.
    pub fn classes(&self) -> Vec<&str> {
        distinct(self.maps.iter().flat_map(|map| &map.objects).flat_map(|object| [&object.class, &object.layer]))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let names: std::collections::BTreeSet<_> = names.map(String::as_str).filter(|name| !name.is_empty()).collect();
    names.into_iter().collect()
}

/// Where the files that a file refers to are.
#[derive(Clone, Copy)]
struct Folder<'a>(&'a Path);

impl Folder<'_> {
    /// Reads the `kind` of file that is at `relative`.
    fn read<T>(self, kind: &str, relative: &str, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, Fault> {
        let path = self.0.join(relative.replace('\\', "/"));
        // Opening a pipe or a device could wait for ever.
        if !path.is_file() {
            let message = format!("the {kind} {} is missing", quoted(relative));
            return Err(Fault::new(message, format!("put it at {}", path.display())));
        }
        let read = read_bytes(&path).map_err(Fault::from).and_then(|bytes| parse(&decode(&bytes)));
        read.map_err(|fault| fault.within(format_args!("{kind} {}", quoted(relative))))
    }
}

/// Custom properties or fields, in the order of the file.
pub(super) type Fields = Vec<(String, Value)>;

/// A Tiled map, or one level of an LDtk project. Its lengths are in pixels, with y up from its top left corner.
#[derive(Clone, Debug)]
pub(super) struct Map {
    /// What tells it from any other, even once it is renamed.
    pub id: String,
    pub name: String,
    /// Where it is in its file, for messages. It is empty if it is the whole file.
    pub place: String,
    /// `None` if it is not a rectangle of square cells, or has nothing in it.
    pub bounds: Option<Rect>,
    /// The width of a tile.
    pub tile: f64,
    pub fields: Fields,
    pub objects: Vec<Object>,
    pub grids: Vec<Grid>,
}

/// An object or an entity.
#[derive(Clone, Debug)]
pub(super) struct Object {
    pub id: String,
    pub place: String,
    pub name: String,
    pub class: String,
    pub layer: String,
    /// One for a point, and otherwise the corners of its shape.
    pub points: Vec<Point>,
    /// Where a marker made from it stands.
    pub anchor: Point,
    /// Degrees counter-clockwise.
    pub rotation: f64,
    pub fields: Fields,
}

/// A layer of tiles, or an IntGrid.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub name: String,
    /// Whether its editor says that it holds walls, whatever its name.
    pub has_walls: bool,
    /// The top left corner of cell (0, 0).
    pub origin: Point,
    pub cell: [f64; 2],
    /// The column and row of each cell that is painted or, if it `has_walls`, that is a wall.
    pub cells: Result<Vec<[i32; 2]>, Fault>,
}

impl Grid {
    /// The top left corner of a cell.
    pub fn corner(&self, [column, row]: [i32; 2]) -> Point {
        Point::new(self.origin.x + f64::from(column) * self.cell[0], self.origin.y - f64::from(row) * self.cell[1])
    }

    /// The cell that holds `point`.
    pub fn cell_at(&self, point: Point) -> [i32; 2] {
        [(point.x - self.origin.x) / self.cell[0], (self.origin.y - point.y) / self.cell[1]].map(|at| at.floor() as i32)
    }
}

/// The cells that are `true`, of rows that are `width` long and begin at `first`.
fn painted(first: [i32; 2], width: u32, cells: impl Iterator<Item = bool>) -> impl Iterator<Item = [i32; 2]> {
    let width = width.max(1);
    let place = move |index: u32| {
        [first[0].wrapping_add_unsigned(index % width), first[1].wrapping_add_unsigned(index / width)]
    };
    // Far from the ends of the range, so that a cell's neighbours have numbers too.
    (0..).zip(cells).filter(|(_, set)| *set).map(move |(index, _)| place(index).map(|at| at.clamp(-1 << 30, 1 << 30)))
}

/// Adds a field. The members of a class or a list become `name.member` and `name.0`.
fn add_field(fields: &mut Fields, name: String, value: &serde_json::Value) {
    use serde_json::Value as Json;
    let value = match value {
        Json::Null => return,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number)
            if !number.is_i64()
                && let Some(whole) = number.as_u64() =>
        {
            Value::Unsigned(whole)
        }
        Json::Number(number) => number.as_i64().map_or(Value::Number(number.as_f64().unwrap_or(0.0)), Value::Integer),
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => {
            return items
                .iter()
                .enumerate()
                .for_each(|(index, item)| add_field(fields, format!("{name}.{index}"), item));
        }
        Json::Object(members) => {
            return members.iter().for_each(|(member, item)| add_field(fields, format!("{name}.{member}"), item));
        }
    };
    fields.push((name, value));
}

/// The corners of a rectangle whose top left corner is at `(x, y)`, where y is down.
fn rectangle(x: f64, y: f64, width: f64, height: f64) -> [Point; 4] {
    [(x, y + height), (x + width, y + height), (x + width, y), (x, y)].map(|(x, y)| Point::new(x, -y))
}
