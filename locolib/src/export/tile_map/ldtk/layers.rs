//! Tilesets, and the layers of tiles and of values.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::blanks::{TILESET, filled};
use super::sheet::{Frame, Sheet};
use crate::export::error::ExportError;
use crate::export::tile_map::names::Names;
use crate::file::relative_path;
use crate::foreign::words::quoted;
use crate::palette::Palette;
use crate::rounding::rounded;
use crate::tiles::{Tile, TileLayer, TileMap, Tileset};

fn refusal(cause: String) -> ExportError {
    ExportError::Invalid(format!("{cause}; export as `tmx` or `tscn`"))
}

/// The definition of each tileset that the layers use, by its first id. `known` are those of the rooms' own project.
pub(super) fn tilesets(
    map: &TileMap,
    known: &mut Vec<Value>,
    sheet: &mut Sheet,
) -> Result<BTreeMap<u32, Value>, ExportError> {
    let (mut names, mut used) = (Names::default(), BTreeMap::new());
    let from_ldtk = known.len();
    for (tileset, _) in map.layers().iter().flat_map(|layer| layer.tiles.iter()).filter_map(|it| map.tileset_of(it.1)) {
        if used.contains_key(&tileset.first_id) {
            continue;
        }
        let own = known[..from_ldtk].iter().find(|own| own["identifier"] == *tileset.name).cloned();
        let definition = match own {
            Some(own) => own,
            None => known.push_mut(definition(tileset, &mut names, sheet)?).clone(),
        };
        used.insert(tileset.first_id, definition);
    }
    Ok(used)
}

fn definition(tileset: &Tileset, names: &mut Names, sheet: &mut Sheet) -> Result<Value, ExportError> {
    let Tileset { tile_size: [side, height], spacing, margin, .. } = *tileset;
    let Some(image) = tileset.image.as_ref().filter(|_| side == height) else {
        return Err(refusal(format!(
            "LDtk needs square tiles in one image, and the tileset {} has not",
            quoted(&tileset.name)
        )));
    };
    let [columns, rows] = image.size.map(|length| length.saturating_sub(2 * margin).div_ceil(side + spacing));
    let own = json!({"identifier": names.identifier(&tileset.name), "uid": sheet.uid(), "__cWid": columns, "__cHei": rows,
        "relPath": relative_path(&image.path, sheet.folder), "pxWid": image.size[0], "pxHei": image.size[1],
        "tileGridSize": side, "spacing": spacing, "padding": margin});
    Ok(filled(TILESET, own))
}

/// One LDtk layer has one tileset, and its tiles may lie on each other. A layer of the rooms' own project takes all that
/// it can, and a new one those of one offset and opacity.
pub(super) fn add_tiles(
    map: &TileMap,
    source: usize,
    tilesets: &BTreeMap<u32, Value>,
    sheet: &mut Sheet,
) -> Result<(), ExportError> {
    let (layers, grid): (Vec<_>, _) =
        (map.layers().iter().filter(|it| it.source == source).collect(), map.cell_size()[0]);
    let name = &map.sources[source].name;
    let mut own = sheet.find_own_layer(name);
    let name = if map.int_grids().iter().any(|it| it.name == *name) { format!("{name}_tiles") } else { name.clone() };
    let is_own = own.is_some();
    for alike in layers.chunk_by(|a, b| is_own || (a.offset, a.opacity) == (b.offset, b.opacity)) {
        let mut by_tileset = BTreeMap::<u32, (&Tileset, Vec<Drawn>)>::new();
        for (layer, (cell, tile)) in alike.iter().flat_map(|&layer| layer.tiles.iter().map(move |it| (layer, it))) {
            let Some((tileset, id)) = map.tileset_of(tile) else { continue };
            if tile.is_transposed() {
                return Err(refusal("LDtk can flip a tile but not turn it, and this level has turned tiles".into()));
            }
            let offset = offset(layer, tileset, grid);
            let at = [0, 1].map(|axis| cell[axis] * grid + offset[axis] - sheet.corner[axis]);
            let drawn = Drawn { at, tile, id, opacity: layer.opacity };
            by_tileset.entry(tileset.first_id).or_insert((tileset, Vec::new())).1.push(drawn);
        }
        for (first_id, (tileset, tiles)) in by_tileset {
            let definition = &tilesets[&first_id];
            let index = own.take().unwrap_or_else(|| {
                let frame = Frame { grid, offset: offset(alike[0], tileset, grid), opacity: alike[0].opacity };
                let uid = sheet.uid();
                sheet.add_layer(uid, &name, "Tiles", frame, json!({"tilesetDefUid": definition["uid"]}))
            });
            sheet.set_tileset(index, definition);
            let columns = definition["__cWid"].as_u64().unwrap_or(1) as u32;
            lay(&tiles, tileset, columns, &mut sheet.layers[index]);
            sheet.fill(index, json!({"visible": alike[0].visible}));
        }
    }
    Ok(())
}

/// Where the top left corner of a tile is from that of its cell.
fn offset(layer: &TileLayer, tileset: &Tileset, grid: i32) -> [i32; 2] {
    [layer.offset[0] + tileset.offset[0], layer.offset[1] + tileset.offset[1] + grid - tileset.tile_size[1] as i32]
}

struct Drawn {
    /// Its top left corner in the level.
    at: [i32; 2],
    tile: Tile,
    /// Its number in its tileset.
    id: u32,
    opacity: f64,
}

/// Puts tiles on a layer. `columns` is how many LDtk counts in their tileset.
fn lay(tiles: &[Drawn], tileset: &Tileset, columns: u32, (definition, instance): &mut (Value, Value)) {
    let (frame, width) = (Frame::of(definition), instance["__cWid"].as_i64().unwrap_or(1));
    let rules = (definition["__type"] != "Tiles").then(|| rules(definition));
    let record = |&Drawn { at, tile, id, opacity }: &Drawn| {
        let at = [0, 1].map(|axis| at[axis] - frame.offset[axis]);
        let [x, y] = at.map(|at| i64::from((at + frame.grid / 2).max(0) / frame.grid));
        let [left, top, ..] = tileset.region(id).map_or([0; 4], |it| it.1);
        let id = id / tileset.columns.max(1) * columns + id % tileset.columns.max(1);
        let rule = rules.as_ref().map(|rules| rules.get(&id.into()).copied().unwrap_or(0));
        let cause = Vec::from_iter(rule.into_iter().chain([x.min(width - 1) + y * width]));
        let alpha = if opacity < frame.opacity { json!(rounded(opacity / frame.opacity)) } else { json!(1) };
        let flips = u8::from(tile.flips_x()) + 2 * u8::from(tile.flips_y());
        json!({"px": at, "src": [left, top], "f": flips, "t": id, "d": cause, "a": alpha})
    };
    instance[if rules.is_some() { "autoLayerTiles" } else { "gridTiles" }] = tiles.iter().map(record).collect();
}

/// A rule of a layer that gives each tile, by the tile's id. LDtk's editor drops a tile that no rule stands for.
fn rules(definition: &Value) -> HashMap<i64, i64> {
    let items = |list| Value::as_array(list).into_iter().flatten();
    let rules = items(&definition["autoRuleGroups"]).flat_map(|group| items(&group["rules"]));
    let given = rules.flat_map(|rule| {
        let tiles = items(&rule["tileRectsIds"]).flat_map(items).chain(items(&rule["tileIds"]));
        tiles.filter_map(|tile| tile.as_i64().zip(rule["uid"].as_i64()))
    });
    given.collect()
}

pub(super) fn add_values(map: &TileMap, index: usize, sheet: &mut Sheet) {
    let (source, cell) = (&map.sources[index], map.cell_size()[0]);
    let target = sheet.find_own_layer(&source.name).unwrap_or_else(|| {
        let Palette { weak, passive, aggressive, special, door, key, .. } = Palette::DARK;
        let colours = [weak, passive, aggressive, special, door, key].into_iter().cycle();
        let defined = source.values.iter().flat_map(|values| values.iter()).zip(colours).map(|(it, colour)| {
            let name = Some(&it.name).filter(|name| !name.is_empty());
            json!({"value": it.value, "identifier": name, "color": colour.to_string(), "tile": null, "groupUid": 0})
        });
        let (uid, frame) = (sheet.uid(), Frame { grid: source.cell[0], offset: [0; 2], opacity: source.style.opacity });
        sheet.add_layer(uid, &source.name, "IntGrid", frame, json!({"intGridValues": defined.collect::<Value>()}))
    });
    let Frame { grid, offset, .. } = Frame::of(&sheet.layers[target].0);
    let [columns, rows] = sheet.cells(grid);
    let mut values = vec![0; columns as usize * rows as usize];
    for layer in map.int_grids().iter().filter(|layer| layer.source == index) {
        for (at, value) in layer.tiles.iter() {
            let [x, y] = [0, 1].map(|axis| at[axis] * cell + layer.offset[axis] - offset[axis] - sheet.corner[axis]);
            let [x, y] = [x, y + cell - grid].map(|at| at.div_euclid(grid));
            if (0..columns).contains(&x) && (0..rows).contains(&y) {
                values[y as usize * columns as usize + x as usize] = value.id();
            }
        }
    }
    sheet.fill(target, json!({"intGridCsv": values, "visible": source.style.visible}));
}

/// The collision grid, for rooms that have no IntGrid of their own, or need barriers beside it.
pub(super) fn add_ground(map: &TileMap, sheet: &mut Sheet) {
    let values: Vec<_> = map.ground().within(map.bounds()).into_iter().map(|ground| ground as u8).collect();
    let defined = [(1, "floor", Palette::DARK.passive), (2, "wall", Palette::DARK.weak)].map(|(value, name, colour)| {
        json!({"value": value, "identifier": name, "color": colour.to_string(), "tile": null, "groupUid": 0})
    });
    let (uid, frame) = (sheet.uid(), Frame { grid: map.cell_size()[0], offset: [0; 2], opacity: 1.0 });
    let index = sheet.add_layer(uid, "Ground", "IntGrid", frame, json!({"intGridValues": defined}));
    sheet.fill(index, json!({"intGridCsv": values, "visible": false}));
}
