//! Tilesets, and the layers of tiles and of values.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::blanks::{TILESET, filled};
use super::sheet::{Frame, Sheet};
use crate::export::error::ExportError;
use crate::export::tile_map::names::Names;
use crate::file::relative_path;
use crate::foreign::words::quoted;
use crate::palette::Palette;
use crate::tiles::maps::Layer;
use crate::tiles::{TileLayer, TileMap, Tileset};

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

/// One LDtk layer has one tileset and one offset, and its tiles may lie on each other.
pub(super) fn add_tiles(
    map: &TileMap,
    source: usize,
    tilesets: &BTreeMap<u32, Value>,
    sheet: &mut Sheet,
) -> Result<(), ExportError> {
    let (own, grid): (Vec<_>, _) = (map.layers().iter().filter(|it| it.source == source).collect(), map.cell_size()[0]);
    let name = &map.sources[source].name;
    let name = if map.int_grids().iter().any(|it| it.name == *name) { format!("{name}_tiles") } else { name.clone() };
    for alike in own.chunk_by(|a, b| (a.offset, a.opacity) == (b.offset, b.opacity)) {
        let mut by_tileset = BTreeMap::<u32, (&Tileset, Vec<Value>)>::new();
        for (cell, tile) in alike.iter().flat_map(|layer| layer.tiles.iter()) {
            let Some((tileset, id)) = map.tileset_of(tile) else { continue };
            if tile.is_transposed() {
                return Err(refusal("LDtk can flip a tile but not turn it, and this level has turned tiles".into()));
            }
            let [x, y] = [0, 1].map(|axis| cell[axis] * grid - sheet.corner[axis]);
            let [left, top, ..] = tileset.region(id).map_or([0; 4], |it| it.1);
            let columns = tilesets[&tileset.first_id]["__cWid"].as_u64().unwrap_or(1) as u32;
            let id = id / tileset.columns.max(1) * columns + id % tileset.columns.max(1);
            let (flips, index) =
                (u8::from(tile.flips_x()) + 2 * u8::from(tile.flips_y()), x / grid + y / grid * sheet.cells(grid)[0]);
            let tile = json!({"px": [x, y], "src": [left, top], "f": flips, "t": id, "d": [index], "a": 1});
            by_tileset.entry(tileset.first_id).or_insert((tileset, Vec::new())).1.push(tile);
        }
        let TileLayer { offset, opacity, visible, .. } = *alike[0];
        for (first_id, (tileset, tiles)) in by_tileset {
            let (definition, standing) = (&tilesets[&first_id], grid - tileset.tile_size[1] as i32);
            let offset = [offset[0] + tileset.offset[0], offset[1] + tileset.offset[1] + standing];
            let mut instance = json!({"__tilesetDefUid": definition["uid"], "__tilesetRelPath": definition["relPath"]});
            instance["gridTiles"] = tiles.into();
            let (uid, parts) = (sheet.uid(), [json!({"tilesetDefUid": definition["uid"]}), instance]);
            sheet.add_layer(uid, &name, "Tiles", Frame { grid, offset, opacity, visible }, parts);
        }
    }
    Ok(())
}

pub(super) fn add_values(map: &TileMap, index: usize, sheet: &mut Sheet) {
    let (source @ Layer { cell: [grid, _], .. }, cell) = (&map.sources[index], map.cell_size()[0]);
    let [columns, rows] = sheet.cells(*grid);
    let mut values = vec![0; columns as usize * rows as usize];
    for layer in map.int_grids().iter().filter(|layer| layer.source == index) {
        for (at, value) in layer.tiles.iter() {
            let [x, y] = [0, 1].map(|axis| at[axis] * cell + layer.offset[axis] - sheet.corner[axis]);
            let [x, y] = [x, y + cell - grid].map(|at| at.div_euclid(*grid));
            if (0..columns).contains(&x) && (0..rows).contains(&y) {
                values[y as usize * columns as usize + x as usize] = value.id();
            }
        }
    }
    let Palette { weak, passive, aggressive, special, door, key, .. } = Palette::DARK;
    let colours = [weak, passive, aggressive, special, door, key].into_iter().cycle();
    let defined = source.values.iter().flat_map(|values| values.iter()).zip(colours).map(|(it, colour)| {
        let name = Some(&it.name).filter(|name| !name.is_empty());
        json!({"value": it.value, "identifier": name, "color": colour.to_string(), "tile": null, "groupUid": 0})
    });
    let frame = Frame { grid: *grid, offset: [0; 2], opacity: source.style.opacity, visible: source.style.visible };
    let (uid, parts) =
        (sheet.uid(), [json!({"intGridValues": defined.collect::<Value>()}), json!({"intGridCsv": values})]);
    sheet.add_layer(uid, &source.name, "IntGrid", frame, parts);
}

/// The collision grid, for rooms that have no IntGrid of their own.
pub(super) fn add_ground(map: &TileMap, sheet: &mut Sheet) {
    let values: Vec<_> = map.ground().within(map.bounds()).into_iter().map(|ground| ground as u8).collect();
    let defined = [(1, "floor", Palette::DARK.passive), (2, "wall", Palette::DARK.weak)].map(|(value, name, colour)| {
        json!({"value": value, "identifier": name, "color": colour.to_string(), "tile": null, "groupUid": 0})
    });
    let frame = Frame { grid: map.cell_size()[0], offset: [0; 2], opacity: 1.0, visible: false };
    let uid = sheet.uid();
    sheet.add_layer(
        uid,
        "Ground",
        "IntGrid",
        frame,
        [json!({"intGridValues": defined}), json!({"intGridCsv": values})],
    );
}
