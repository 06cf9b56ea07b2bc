//! The map of a level of tile rooms.

use std::collections::HashMap;
use std::sync::Arc;

use super::parts::{Parts, flat};
use super::placements::{ATTRIBUTES, Objects, properties};
use super::writer::{Element, List, Writer};
use crate::export::details::{Detail, facts};
use crate::export::options::Options;
use crate::geometry::Preset;
use crate::level::Level;
use crate::scene::Placements;
use crate::tiles::maps::{Group, Layer, Projection};
use crate::tiles::{CellRect, MapObject, Shape, TileMap};

/// A map that would have more cells than this in all its layers, most of them empty, is written in chunks.
const MOST_CELLS: u64 = 4_000_000;

pub(super) fn write(to: &mut impl Writer, map: &TileMap, level: &Level, options: &Options) {
    let Some((start, fields)) = map.start_map(level.start) else { return };
    let tile_layers = map.layers().len() + map.int_grids().len();
    let is_sparse = map.bounds().area() > 4 * 256 * map.ground().chunks().len() as u64;
    let is_infinite = is_sparse && map.bounds().area().saturating_mul(tile_layers as u64) > MOST_CELLS;
    let first = if is_infinite { [0; 2] } else { map.bounds().first };
    let origin = [0, 1].map(|axis| -f64::from(first[axis]) * f64::from(map.cell_size()[axis]) + 0.0);
    let mut objects = HashMap::<_, Vec<_>>::new();
    map.objects().for_each(|object| objects.entry(object.layer.clone()).or_default().push(object));
    let barriers = barriers(map, objects.values().flatten().map(|object| object.id).max().unwrap_or(0) + 1);
    let next_id = objects.values().flatten().chain(&barriers).map(|object| object.id).max().unwrap_or(0) as usize + 1;
    let scale = &Options { pixels_per_unit: map.pixels_per_unit(), ..options.clone() };
    let placements = &Placements::new(level, Preset::Godot2d, scale);
    let object_layers = map.sources.iter().filter(|source| source.holds_objects).count()
        + usize::from(!barriers.is_empty())
        + placements.layers().count();
    let groups: usize = nesting(map).map(|(_, opened)| opened.len()).sum();
    let (orientation, width) = match map.projection {
        Projection::Orthogonal => ("orthogonal", map.cell_size()[0]),
        Projection::Isometric(width) => ("isometric", width),
    };

    to.begin_map();
    to.set("orientation", orientation);
    to.set("renderorder", "right-down");
    to.set("width", map.bounds().size[0]);
    to.set("height", map.bounds().size[1]);
    to.set("tilewidth", width);
    to.set("tileheight", map.cell_size()[1]);
    to.set("infinite", is_infinite);
    to.set_text("class", &start.class);
    to.set_text("backgroundcolor", &start.background);
    to.set("nextlayerid", tile_layers + object_layers + groups + 1);
    to.set("nextobjectid", next_id + placements.count());
    let own = [("origin_x", origin[0]), ("origin_y", origin[1])].map(|(name, at)| (name, Detail::Whole(at as i64)));
    let mut parts = Parts { to, map, folder: &options.out_folder, origin, is_infinite, layers: 0 };
    let seed = level.seed.to_string();
    let fields = if start.definitions.is_some() { flat(&fields) } else { fields };
    let of_game = parts.properties(&fields);
    let taken: Vec<_> = of_game.iter().map(|it| &*it.name).collect();
    let mut all = properties(facts(level, &seed).into_iter().chain(own), &[], &taken);
    all.extend(of_game);
    parts.to.properties(&all);

    let first_values = parts.tilesets();
    parts.to.begin_list(List::Layers);
    for (((index, source), first_value), (closed, opened)) in
        map.sources.iter().enumerate().zip(first_values).zip(nesting(map))
    {
        parts.end_groups(closed);
        opened.iter().for_each(|group| parts.begin_group(group));
        for layer in map.layers().iter().filter(|it| it.source == index) {
            parts.tile_layer(layer, &layer.name, source, None);
        }
        let has_tiles = map.layers().iter().any(|layer| layer.name == source.name);
        let renamed = if has_tiles { format!("{}_values", source.name) } else { source.name.clone() };
        for grid in map.int_grids().iter().filter(|grid| grid.source == index) {
            parts.tile_layer(grid, &grid.name.replacen(&source.name, &renamed, 1), source, Some(first_value));
        }
        if source.holds_objects {
            parts.object_layer(source, &objects.remove(&source.name).unwrap_or_default());
        }
    }
    parts.end_groups(map.sources.last().map_or(0, |last| last.groups.len()));
    if !barriers.is_empty() {
        let mut layer = Layer { name: free_name(map, "Barriers"), ..Layer::default() };
        layer.style.visible = false;
        parts.object_layer(&layer, &barriers);
    }

    // The level's own rooms, doors and keys would cover the picture. They are in no group, which some loaders refuse.
    let (first_id, visible) = (parts.layers + 1, map.layers().iter().all(|layer| !layer.visible));
    let mut objects = Objects { placements, next_id, origin, reserved: ATTRIBUTES };
    for ((kind, indices), id) in placements.layers().zip(first_id..) {
        to.begin_layer(Element::ObjectLayer, id, &free_name(map, kind.names().1), 1.0, visible);
        objects.write(to, indices);
        to.end();
    }
    to.end_list();
    to.end();
}

/// For each of the map's sources, how many groups end before it, and which begin.
fn nesting(map: &TileMap) -> impl Iterator<Item = (usize, &[Arc<Group>])> {
    map.sources.iter().scan(&[][..], |open: &mut &[Arc<Group>], source| {
        let shared = open.iter().zip(&source.groups).take_while(|(a, b)| a.name == b.name).count();
        Some((std::mem::replace(open, &source.groups).len() - shared, &source.groups[shared..]))
    })
}

/// A game asks for its layers by name, and some loaders then give the last of that name.
fn free_name(map: &TileMap, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    let taken = map.sources.iter().flat_map(|source| source.groups.iter().map(|it| &it.name).chain([&source.name]));
    while taken.clone().any(|taken| taken.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "Level ");
    }
    name
}

fn barriers(map: &TileMap, first_id: u32) -> Vec<MapObject> {
    let object = |(cells, id): (CellRect, u32)| {
        let [first, size] = [cells.first, cells.size].map(|it| [0, 1].map(|axis| it[axis] * map.cell_size()[axis]));
        let centre = [0, 1].map(|axis| f64::from(first[axis]) + f64::from(size[axis]) / 2.0);
        let (class, shape, size) = ("barrier".into(), Shape::Rectangle, size.map(f64::from));
        MapObject { id, class, shape, centre, size, visible: true, ..MapObject::default() }
    };
    map.barriers().into_iter().zip(first_id..).map(object).collect()
}
