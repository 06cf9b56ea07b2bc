//! Tilesets, in a map or in files of their own.

use std::collections::BTreeMap;

use super::model::{self, parse};
use super::objects::{Setting, fields};
use crate::foreign::Fault;
use crate::tiles::maps::folder::Folder;
use crate::tiles::maps::model::Projection;
use crate::tiles::tile::Tile;
use crate::tiles::tileset::{Image, TileDetails, Tileset};

/// A map can do without a tileset's file: its tiles are then as large as a `cell`, and have no picture.
pub(super) fn load(entry: &model::Tileset, folder: &Folder, cell: [i32; 2], notes: &mut Vec<String>) -> Tileset {
    let first_id = entry.firstgid.clamp(1, Tile::MAX_ID);
    let Some(source) = &entry.source else { return Tileset { first_id, ..convert(entry, folder, cell) } };
    let unread =
        |fault: Fault| notes.push(format!("{}, so its tiles have no class, collision or picture", fault.message));
    let own = folder.read("tileset", source, parse::<model::Tileset>).map_err(unread).unwrap_or_default();
    Tileset { first_id, file: Some(folder.join(source)), ..convert(&own, &folder.of(source), cell) }
}

fn convert(tileset: &model::Tileset, folder: &Folder, cell: [i32; 2]) -> Tileset {
    let whole = |length: f64| length.min(65536.0) as u32;
    let image = |path: &String, size: [f64; 2]| {
        let transparent = tileset.transparentcolor.trim_start_matches('#').into();
        (!path.is_empty()).then(|| Image { path: folder.join(path), size: size.map(whole), transparent })
    };
    let setting = Setting { folder, tilesets: &[], projection: Projection::Orthogonal, cell };
    let details = tileset.tiles.iter().map(|tile| TileDetails {
        id: tile.id.min(Tile::MAX_ID),
        class: tile.class.clone(),
        image: image(&tile.image, [tile.imagewidth, tile.imageheight]),
        fields: fields(&tile.properties, folder),
        collision: tile.objectgroup.objects.iter().map(|object| setting.object(object, None, [0.0; 2])).collect(),
        frames: tile.animation.iter().map(|frame| [frame.tileid, frame.duration]).collect(),
    });
    let mut details: BTreeMap<_, _> = details.map(|tile| (tile.id, tile)).collect();
    for (&id, properties) in &tileset.tileproperties {
        let id = id.min(Tile::MAX_ID);
        details.entry(id).or_insert(TileDetails { id, ..TileDetails::default() }).fields = fields(properties, folder);
    }
    let details: Vec<_> = details.into_values().collect();
    let stated = [tileset.tilewidth, tileset.tileheight].map(whole);
    let tile_size = if stated.contains(&0) { cell.map(|side| side as u32) } else { stated };
    let (margin, spacing) = (whole(tileset.margin), whole(tileset.spacing));
    // Early versions of Tiled leave out the counts.
    let fitting = |length: f64, tile: u32| (whole(length) + spacing).saturating_sub(margin) / (tile + spacing);
    let [columns, rows] = [fitting(tileset.imagewidth, tile_size[0]), fitting(tileset.imageheight, tile_size[1])];
    let counts = [columns.saturating_mul(rows), tileset.tilecount, details.last().map_or(0, |last| last.id + 1)];
    Tileset {
        name: tileset.name.clone(),
        count: counts.into_iter().max().unwrap_or_default().min(Tile::MAX_ID),
        image: image(&tileset.image, [tileset.imagewidth, tileset.imageheight]),
        tile_size,
        columns: if tileset.columns > 0 { tileset.columns } else { columns },
        margin,
        spacing,
        offset: [tileset.tileoffset.x, tileset.tileoffset.y].map(|length| length.clamp(-65536.0, 65536.0) as i32),
        alignment: tileset.objectalignment.clone(),
        fields: fields(&tileset.properties, folder),
        details,
        ..Tileset::default()
    }
}
