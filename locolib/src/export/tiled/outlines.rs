//! The map of a level that has no tiles: an object layer for each kind of placement, in a group for each floor if there
//! are several.

use std::collections::BTreeMap;

use super::placements::{Objects, properties};
use super::writer::{Element, List, Writer};
use crate::export::details::facts;
use crate::export::options::Options;
use crate::geometry::Preset;
use crate::level::Level;
use crate::palette::Palette;
use crate::scene::{PlacementKind, Placements};

/// The map has no tiles. Their size sets only Tiled's grid.
const TILE: f64 = 16.0;
/// Tiles around the level, which leave room for the pin that Tiled draws on a point.
const MARGIN: f64 = 3.0;

pub(super) fn write(to: &mut impl Writer, level: &Level, options: &Options) {
    let placements = &Placements::new(level, Preset::Godot2d, options);
    // Objects keep the level's coordinates. The layers' offset brings them onto the map.
    let bounds = level.bounds();
    let tiles = |length: f64| (length * options.pixels_per_unit / TILE).ceil() + MARGIN;
    let [left, right, top, bottom] = [-bounds.min[0], bounds.max[0], bounds.max[1], -bounds.min[1]].map(tiles);
    let is_flat = placements.floors.count() == 1;
    let mut floors = BTreeMap::<_, Vec<(PlacementKind, Vec<_>)>>::new();
    for (kind, indices) in placements.layers() {
        for index in indices {
            let floor = floors.entry(if is_flat { 0 } else { placements.get(index).floor }).or_default();
            match floor.last_mut().filter(|layer| layer.0 == kind) {
                Some((_, layer)) => layer.push(index),
                None => floor.push((kind, vec![index])),
            }
        }
    }
    let groups = if floors.len() > 1 { floors.len() } else { 0 };
    to.begin_map();
    to.set("orientation", "orthogonal");
    to.set_unless("renderorder", "right-down", "right-down");
    let sizes = [("width", left + right), ("height", top + bottom), ("tilewidth", TILE), ("tileheight", TILE)];
    sizes.into_iter().for_each(|(name, size)| to.set(name, size));
    to.set("infinite", false);
    to.set("nextlayerid", floors.values().map(Vec::len).sum::<usize>() + groups + 1);
    to.set("nextobjectid", placements.count() + 1);
    to.properties(&properties(facts(level, &level.seed.to_string()), &[], &[]));
    to.begin_list(List::Tilesets);
    to.end_list();
    to.begin_list(List::Layers);
    let (mut id, mut objects) = (0, Objects { placements, next_id: 1, origin: [0.0; 2], reserved: &[] });
    for (number, floor) in floors {
        if groups > 0 {
            id += 1;
            to.begin_layer(Element::Group, id, &format!("Floor {number}"), 1.0, number == 0);
            to.begin_list(List::Layers);
        }
        for (kind, layer) in floor {
            let colour = match kind {
                PlacementKind::Room => Palette::LIGHT.passive,
                PlacementKind::Door => Palette::LIGHT.door,
                PlacementKind::Wall => Palette::LIGHT.weak,
                PlacementKind::Marker | PlacementKind::Key | PlacementKind::Prop => Palette::LIGHT.key,
            };
            id += 1;
            to.begin_layer(Element::ObjectLayer, id, kind.names().1, 1.0, true);
            to.set("color", colour.to_string());
            to.set("offsetx", left * TILE);
            to.set("offsety", top * TILE);
            objects.write(to, layer);
            to.end();
        }
        if groups > 0 {
            to.end_list();
            to.end();
        }
    }
    to.end_list();
    to.end();
}
