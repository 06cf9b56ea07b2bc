//! Rooms whose edges have neither a wall nor a door.

use std::collections::{BTreeSet, HashMap, HashSet};

use locolib::Project;
use locolib::export::{Format, Options};
use locolib::geometry::Point;
use locolib::import::RoomOptions;
use locolib::level::{Level, Recipe, Run};
use locolib::tiles::{CellRect, Ground, TileKit, TileMap};
use serde_json::Value;

use crate::tile_maps::Drawing;

const SIDE: usize = 8;

/// A field with a door of two tiles in each side, and rocks that leave ways of one tile along its edge.
fn field() -> (Drawing, Project) {
    let rows = ["........", ".##...#.", ".#....#.", "........", "........", ".#......", ".##..##.", "........"];
    let door = |([x, y, width, height], id): ([u8; 4], u8)| {
        format!(r#"<object id="{id}" type="door" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    };
    let doors = [[12, 0, 8, 4], [12, 28, 8, 4], [0, 12, 4, 8], [28, 12, 4, 8]].into_iter().zip(1..).map(door);
    let objects = format!(r#"<objectgroup name="Doors">{}</objectgroup></map>"#, String::from_iter(doors));
    let drawing = Drawing::new(&rows).edited(|tmx| tmx.replace("</map>", &objects));
    let mut project = drawing.import(&RoomOptions { rotate: true, mirror: true, ..RoomOptions::default() });
    project.levels.set("imported", Recipe::line("imported", Run::new(25, 25, [("imported", 1.0)]), "imported"));
    (drawing, project)
}

/// The floor that can be reached from the first door, and the pairs of rooms that it leads between.
fn flood(
    level: &Level,
    map: &TileMap,
    is_solid: impl Fn([i32; 2]) -> bool,
) -> (HashSet<[i32; 2]>, BTreeSet<[usize; 2]>) {
    let cells = (0..SIDE * SIDE).map(|index| Point::new((index % SIDE) as f64 + 0.5, -((index / SIDE) as f64) - 0.5));
    let rooms =
        level.rooms.iter().flat_map(|room| cells.clone().map(|it| (map.cell_at(room.pose().apply(it)), room.id)));
    let rooms: HashMap<_, _> = rooms.collect();
    let first = map.cell_at(level.doors[0].position);
    let (mut seen, mut open, mut ways) = (HashSet::from([first]), vec![first], BTreeSet::new());
    while let Some(cell @ [x, y]) = open.pop() {
        for next in [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(|&next| !is_solid(next)) {
            let other = *rooms.get(&next).unwrap_or_else(|| panic!("seed {} leaks at {next:?}", level.seed));
            ways.extend((rooms[&cell] < other).then_some([rooms[&cell], other]));
            open.extend(seen.insert(next).then_some(next));
        }
    }
    (seen, ways)
}

fn joined(level: &Level) -> BTreeSet<[usize; 2]> {
    level.doors.iter().map(|door| [door.rooms[0].min(door.rooms[1]), door.rooms[0].max(door.rooms[1])]).collect()
}

#[test]
fn the_floor_leads_only_between_rooms_that_are_joined() {
    let (drawing, project) = field();
    let (kit, generator) = (TileKit::open(&project, drawing.0.path()), project.generator("imported").unwrap());
    for level in (0..30).map(|seed| generator.generate(seed).unwrap()) {
        let map = kit.compose(&level).unwrap();
        let (seen, ways) = flood(&level, &map, |cell| map.ground().get(cell) != Ground::Floor);
        assert_eq!(ways, joined(&level), "seed {}", level.seed);
        assert_eq!(seen.len(), map.ground().iter().filter(|it| it.1 == Ground::Floor).count(), "seed {}", level.seed);

        let barriers: HashSet<_> = map.barriers().into_iter().flat_map(CellRect::cells).collect();
        let walls = &map.layers().iter().find(|layer| layer.name == "walls").unwrap().tiles;
        assert_eq!(flood(&level, &map, |cell| walls.get(cell).id() > 0 || barriers.contains(&cell)).0, seen);
    }
}

#[test]
fn a_locked_door_cannot_be_walked_around() {
    let (drawing, project) = field();
    let kit = TileKit::open(&project, drawing.0.path());
    let mut level = project.generator("imported").unwrap().generate(1).unwrap();
    let at = level.doors[10].position;
    let reached = |level: &Level| {
        let map = kit.compose(level).unwrap();
        let door = [-0.5, 0.5].map(|x| [-0.5, 0.5].map(|y| map.cell_at(Point::new(at.x + x, at.y + y))));
        flood(level, &map, |cell| map.ground().get(cell) != Ground::Floor || door.as_flattened().contains(&cell))
            .1
            .len()
    };
    assert_eq!(reached(&level), level.doors.len());
    level.doors[10].lock = "gold".into();
    assert_eq!(reached(&level), 10);
}

#[test]
fn every_export_has_the_barriers_and_a_closed_level_has_none() {
    let (drawing, mut project) = field();
    project.rooms.values_mut().for_each(|room| room.rotate = false);
    let level = project.generator("imported").unwrap().generate(1).unwrap();
    let map = TileKit::open(&project, drawing.0.path()).compose(&level).unwrap();
    let options = Options::new(&project).with_sources(&project, drawing.0.path());
    let json = |format: Format| serde_json::from_str::<Value>(&format.level(&level, &options).unwrap()).unwrap();

    let (tmj, first) = (json(Format::Tmj), map.bounds().first);
    let layer = tmj["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == "Barriers").unwrap();
    let cells = |object: &Value| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|it| object[it].as_f64().unwrap() as i32 / 4);
        CellRect { first: [first[0] + x, first[1] + y], size: [width, height] }
    };
    assert_eq!(Vec::from_iter(layer["objects"].as_array().unwrap().iter().map(cells)), map.barriers());

    let ldtk = json(Format::Ldtk);
    let layers = ldtk["levels"][0]["layerInstances"].as_array().unwrap();
    let ground = &layers.iter().find(|layer| layer["__identifier"] == "Ground").unwrap()["intGridCsv"];
    let indices = map.barriers().into_iter().flat_map(CellRect::cells).filter_map(|cell| map.bounds().index(cell));
    assert_eq!(BTreeSet::from_iter(indices.map(|index| ground[index].as_u64().unwrap())), [0, 2].into());

    let sample = Project::sample();
    let crypt = sample.generator("crypt").unwrap().generate(1).unwrap();
    assert_eq!(TileKit::open(&sample, "").compose(&crypt).unwrap().barriers(), []);
}
