//! What else could be the walls.

use std::collections::HashSet;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::{SAMPLE, known, sites, with};
use crate::foreign::words::{is_one_of, key};
use crate::import::rooms::from_map::area::{Site, point};
use crate::import::rooms::from_map::doors::walled_share;
use crate::import::rooms::from_map::regions::neighbours;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Layer, Map};
use crate::tiles::meaning::{TILE_COLLISION, class_of, numbered, speaks_of_walls, words};
use crate::tiles::{MapObject, Meaning, Part, PartKind, Tile};

const SOLIDS: &str = "ground platform terrain obstacle block blocker barrier border bound boundary";
const NO_WALLS: &str = "back bg deco floor parallax shad";
/// A command that names more tiles than this is of no use.
const MOST_TILES: usize = 48;

/// Walls run round much of a room, and leave space to walk, where most of its markers are. An IntGrid is likelier to be
/// them than a picture is. What is a wall already stays one.
pub(super) fn readings(maps: &[&Map], parts: &[Part], doors: &[String], options: &RoomOptions) -> Vec<RoomOptions> {
    let share = |site: Site| {
        let Some(area) = site.areas().unwrap_or_default().into_iter().next() else { return 0.0 };
        let markers: Vec<_> = site.objects(Meaning::Marker).map(|it| site.cell_at(point(it.centre))).collect();
        let are_buried =
            markers.len() > 2 && 3 * markers.iter().filter(|&&it| site.is_wall(it)).count() > 2 * markers.len();
        let is_roomy = 20 * area.floors(&site).sizes.iter().sum::<usize>() as u64 >= site.plan.area.area();
        if is_roomy && !are_buried { walled_share(&area, &site) } else { 0.0 }
    };
    // The mean of all the maps, and of the better half: not every map need have the layer.
    let enclosing = |options: &RoomOptions| {
        let mut shares: Vec<_> = sites(maps, options).map(share).collect();
        shares.sort_by(f64::total_cmp);
        [&shares[..], &shares[shares.len() / 2..]].map(|shares| shares.iter().sum::<f64>() / shares.len() as f64)
    };
    // A grid that is mostly empty holds what is solid, and is taken whole. In a full one, some values are the floor.
    let is_full = |map: &Map, layer: &Layer| 2 * layer.tiles.len() as u64 >= map.bounds.unwrap_or_default().area();
    let is_filled = |map: &Map, layer: &Layer| {
        let pixels = |cell: [i32; 2]| cell[0] as u64 * cell[1] as u64;
        10 * layer.tiles.len() as u64 * pixels(layer.cell)
            > 9 * map.bounds.unwrap_or_default().area() * pixels(map.cell)
    };
    let layers = || maps.iter().flat_map(|map| map.layers.iter().map(move |layer| (map, layer)));
    let is_value_of = |layer: &Layer, name: &str| {
        let mut values = layer.values.iter().flat_map(|values| values.iter());
        values.any(|it| it.name == name || format!("{}:{}", layer.name, it.value) == name)
    };
    let is_lone_value = |name: &str| {
        let mut grids = layers().filter(|it| is_value_of(it.1, name)).peekable();
        grids.peek().is_some() && !grids.any(|(map, layer)| is_full(map, layer))
    };
    // The layer that holds the player and the enemies is not the walls.
    let is_mixed = |layer: &str| {
        let objects = maps.iter().flat_map(|map| &map.objects).filter(|it| it.layer == layer && !it.class.is_empty());
        objects.map(|it| &it.class).collect::<HashSet<_>>().len() > 1
    };
    let is_free = |part: &&Part| {
        matches!(part.meaning, Meaning::Scenery | Meaning::Marker)
            && !is_lone_value(&part.name)
            && !is_mixed(&part.name)
            && !NO_WALLS.split(' ').any(|word| key(&part.name).contains(word))
    };
    let mut free: Vec<_> = parts.iter().filter(is_free).collect();
    free.sort_by_key(|part| part.kind == PartKind::Objects);
    let grids = maps.iter().take(1).flat_map(|map| &map.layers).filter(|layer| layer.values.is_some());
    // Shapes that are called the ground or platforms are drawn for nothing but to collide with.
    let is_solid = |part: &Part| words(&part.name).iter().any(|word| is_one_of(word, SOLIDS));
    let least = |part: &Part| if part.kind == PartKind::Objects && is_solid(part) { 0.1 } else { 0.4 };
    // The ground and the border, or a coarse terrain and a fine one, are the walls together.
    let is_floor = |name: &str| layers().any(|(map, layer)| layer.name == name && is_filled(map, layer));
    let solids = [PartKind::Objects, PartKind::Tiles].map(|kind| {
        let parts = free.iter().filter(|part| part.kind == kind && is_solid(part) && !is_floor(&part.name));
        (Vec::from_iter(parts.map(|part| part.name.clone())), 0.1)
    });
    // So are classes of tiles such as `WallLeft` and `WallRight`.
    let details = maps.iter().flat_map(|map| map.tilesets.iter()).flat_map(|tileset| &tileset.details);
    let classes: HashSet<_> = details.map(class_of).filter(|class| speaks_of_walls(class)).collect();
    let classes = free.iter().map(|part| part.name.clone()).filter(|name| classes.contains(&**name)).collect();
    let others = (solids.into_iter().chain([(classes, 0.1)]).filter(|(names, _)| names.len() > 1))
        .chain(grids.map(|layer| (vec![layer.name.clone()], 0.1)))
        .chain(free.iter().map(|part| (vec![part.name.clone()], least(part))));
    let ([now, _], known) = (enclosing(options), known(parts, Meaning::Wall));
    // Once walls run along the rooms, more of them would only close the doorways, or make some of the sky.
    let merit = |(names, least): (Vec<String>, f64)| {
        let options = with(options, Meaning::Wall, [known.clone(), names].concat());
        let [all, better] = enclosing(&options);
        (all > 2.0 * now && better > least).then_some((all - least, options))
    };
    // A designer who has drawn collision in every map has said all that is solid.
    let is_said = known.iter().any(|name| name != TILE_COLLISION && key(name).contains("colli"))
        && sites(maps, options).all(|site| site.has_walls);
    let mut walls: Vec<_> = others.take(if now < 0.5 && !is_said { SAMPLE } else { 0 }).filter_map(merit).collect();
    if walls.is_empty() && known.is_empty() {
        let tiles = Some(rim_tiles(maps, doors)).filter(|tiles| (1..=MOST_TILES).contains(&tiles.len()));
        walls.extend(tiles.and_then(|tiles| merit((tiles, 0.6))));
    }
    walls.sort_by(|a, b| b.0.total_cmp(&a.0));
    walls.into_iter().take(2).map(|(_, options)| options).collect()
}

/// Where one layer holds both floor and walls: the kinds of tile that lie on top along the rim of the picture, and are far
/// rarer within it. One that is all of the rim fills the space around the room. Where objects called `doors` mark the ways
/// out, the rest of the rim is wall, unless it is the floor's own tile.
fn rim_tiles(maps: &[&Map], doors: &[String]) -> Vec<String> {
    // On the rim, within, and on the rim away from the doors of a map that has some.
    let mut counts = IndexMap::<String, [usize; 3]>::new();
    for map in maps {
        let is_door = |it: &&MapObject| [&it.class, &it.name, &it.layer].iter().any(|name| doors.contains(name));
        let doors: Vec<_> = map.objects.iter().filter(is_door).collect();
        let is_by_door = |cell: [i32; 2]| {
            let middle = [0, 1].map(|axis| (f64::from(cell[axis]) + 0.5) * f64::from(map.cell[axis]));
            let reach = |door: &MapObject, axis: usize| door.size[axis] / 2.0 + f64::from(map.cell[axis]);
            doors.iter().any(|door| (0..2).all(|axis| (door.centre[axis] - middle[axis]).abs() <= reach(door, axis)))
        };
        let layers = map.layers.iter().filter(|it| it.values.is_none() && it.style.visible && it.cell == map.cell);
        let top: FxHashMap<_, _> = layers.flat_map(|layer| &layer.tiles).map(|it| (it.cell, it.tile.id())).collect();
        let mut own = std::collections::BTreeMap::<u32, [usize; 3]>::new();
        for (&cell, &id) in &top {
            let (own, is_within) = (own.entry(id).or_default(), neighbours(cell).iter().all(|it| top.contains_key(it)));
            own[usize::from(is_within)] += 1;
            own[2] += usize::from(!is_within && !doors.is_empty() && !is_by_door(cell));
        }
        for (id, own) in own {
            let count = counts.entry(numbered(map, Tile(id))).or_default();
            *count = [0, 1, 2].map(|place| count[place] + own[place]);
        }
    }
    let [rim, within] = [0, 1].map(|place| counts.values().map(|it| it[place]).sum::<usize>().max(1) as f64);
    let is_wall = |&[on, off, shut]: &[usize; 3]| {
        on as f64 / rim > (2.0 * off as f64 / within).min(0.95) || shut > 1 && off as f64 / within < 0.1
    };
    counts.into_iter().filter(|(name, count)| !name.is_empty() && is_wall(count)).map(|it| it.0).collect()
}
