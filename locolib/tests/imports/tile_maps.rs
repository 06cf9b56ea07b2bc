//! One map from a level's rooms.

use std::collections::HashSet;
use std::fs;

use locolib::Project;
use locolib::geometry::Point;
use locolib::import::{ImportedRooms, RoomFile, RoomOptions};
use locolib::level::{Level, Recipe, Run};
use locolib::tiles::{FieldValue, Ground, Shape, Tile, TileImages, TileKit, TileMap};
use serde_json::json;
use tempfile::TempDir;

/// A map in a folder of its own, with tiles of 4 pixels. Tile 1 is floor, 2 wall, 3 an open door and 4 a closed one.
pub struct Drawing(pub TempDir);

impl Drawing {
    /// `#` is a wall and `.` floor. `D` is a wall with both states of a door drawn on it.
    pub fn new(rows: &[&str]) -> Self {
        let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
        let layer = |(name, signs, tile): (&str, &str, u32)| {
            let tiles: Vec<_> =
                rows.concat().chars().map(|sign| (u32::from(signs.contains(sign)) * tile).to_string()).collect();
            format!(r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#, tiles.join(","))
        };
        let layers = [("floor", ".D", 1), ("walls", "#D", 2), ("door_open", "D", 3), ("door_closed", "D", 4)]
            .map(layer)
            .concat();
        let tileset = r#"<tileset firstgid="1" name="t" tilewidth="4" tileheight="4" tilecount="128" columns="32"><image source="art/t.png" width="128" height="32"/></tileset>"#;
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("art")).unwrap();
        fs::write(folder.path().join("art/t.png"), Project::SAMPLE_FILES[1].1).unwrap();
        let map =
            format!(r#"<map orientation="orthogonal" {size} tilewidth="4" tileheight="4">{tileset}{layers}</map>"#);
        fs::write(folder.path().join("room.tmx"), map).unwrap();
        Self(folder)
    }

    pub fn edited(self, edit: impl Fn(String) -> String) -> Self {
        let path = self.0.path().join("room.tmx");
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
        self
    }

    pub fn rooms(&self, options: &RoomOptions) -> (ImportedRooms, Project) {
        let (files, mut project) =
            ([RoomFile::open(self.0.path().join("room.tmx"), self.0.path()).unwrap()], Project::default());
        let imported = ImportedRooms::new(&files, &project, options).unwrap();
        imported.apply(&mut project);
        (imported, project)
    }

    /// With the level `imported`.
    pub fn import(&self, options: &RoomOptions) -> Project {
        let (imported, mut project) = self.rooms(options);
        imported.add_level(&mut project).unwrap();
        project
    }

    pub fn compose(&self, options: &RoomOptions) -> (Level, TileMap) {
        let project = self.import(options);
        let level = project.generator("imported").unwrap().generate(1).unwrap();
        let map = TileKit::open(&project, self.0.path()).compose(&level).unwrap();
        assert_playable(&level, &map);
        (level, map)
    }
}

pub fn drawn(rows: &[&str], options: &RoomOptions) -> Project {
    Drawing::new(rows).rooms(options).1
}

/// The sample, whose tile rooms may also rotate, and overlap by `overlap`.
pub fn crypt(overlap: u32) -> Project {
    let (mut project, folder) = (Project::sample(), env!("CARGO_MANIFEST_DIR"));
    let files = [RoomFile::open(format!("{folder}/{}", Project::SAMPLE_FILES[0].0), folder).unwrap()];
    let options = RoomOptions { overlap, rotate: true, mirror: true, ..RoomOptions::default() };
    ImportedRooms::new(&files, &project, &options).unwrap().apply(&mut project);
    project
}

pub fn tile(map: &TileMap, layer: &str, cell: [i32; 2]) -> u32 {
    map.layers().iter().find(|own| own.name == layer).unwrap().tiles.get(cell).id()
}

/// The cell that is half a tile inside the room from a doorway's middle.
pub fn inside(map: &TileMap, middle: Point, outward: f64) -> [i32; 2] {
    let (sin, cos) = outward.to_radians().sin_cos();
    map.cell_at(Point::new(middle.x - 0.4 * cos + 0.1 * sin, middle.y - 0.4 * sin - 0.1 * cos))
}

/// A flood fill from the first door reaches all the floor and every door, and never the outside.
#[track_caller]
fn assert_playable(level: &Level, map: &TileMap) {
    let (mut seen, mut open) = (HashSet::new(), vec![map.cell_at(level.doors[0].position)]);
    while let Some(cell @ [x, y]) = open.pop() {
        assert_ne!(map.ground().get(cell), Ground::Outside, "seed {} leaks at {cell:?}", level.seed);
        if map.ground().get(cell) == Ground::Floor && seen.insert(cell) {
            open.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    assert!(level.doors.iter().all(|door| seen.contains(&inside(map, door.position, door.rotation))));
    assert_eq!(seen.len(), map.ground().iter().filter(|it| it.1 == Ground::Floor).count());
}

#[test]
fn door_tiles_within_a_room_are_told_and_stay_when_a_doorway_is_sealed() {
    let (wall, floor) = ("#########", "#.......#");
    let drawing = Drawing::new(&[wall, ".........", floor, floor, "#...D...#", floor, floor, floor, wall])
        .edited(|tmx| tmx.replace("door_open", "doors").replace("door_closed", "paint"));
    assert!(drawing.rooms(&RoomOptions::default()).0.notes[0].starts_with("door tiles that are not on the outline"));
    let (level, map) = drawing.compose(&RoomOptions::default());
    let doors = map.layers().iter().find(|layer| layer.name == "doors").unwrap();
    assert_eq!(doors.tiles.iter().count(), level.rooms.len());
}

#[test]
fn every_level_is_closed_and_can_be_walked_and_its_tiles_agree() {
    for overlap in [0, 1] {
        let project = crypt(overlap);
        let (kit, generator) = (TileKit::open(&project, ""), project.generator("crypt").unwrap());
        for level in (0..25).map(|seed| generator.generate(seed).unwrap()) {
            let map = kit.compose(&level).unwrap();
            assert_playable(&level, &map);
            for (cell, ground) in map.ground().iter() {
                let (has_wall, has_floor) = (tile(&map, "walls", cell) > 0, tile(&map, "floor", cell) > 0);
                assert_eq!(
                    (has_wall, has_floor),
                    (ground == Ground::Wall, ground == Ground::Floor),
                    "{overlap} {cell:?}"
                );
            }
        }
    }
}

#[test]
fn a_sealed_doorway_takes_the_tiles_of_the_wall_that_it_is_in() {
    let mut project = Project::sample();
    project.rooms.values_mut().for_each(|room| room.mirror = false);
    let (kit, generator, mut sides) =
        (TileKit::open(&project, ""), project.generator("crypt").unwrap(), HashSet::new());
    for level in (0..10).map(|seed| generator.generate(seed).unwrap()) {
        let map = kit.compose(&level).unwrap();
        for wall in &level.walls {
            // Bricks to the north, and otherwise a rim on the side of the floor.
            let wanted = Tile([6 | 1 << 31, 4, 6, 5][(wall.rotation / 90.0).rem_euclid(4.0) as usize]);
            assert_eq!(map.layers()[2].tiles.get(inside(&map, wall.position, wall.rotation)), wanted, "{wall:?}");
            sides.insert(wanted);
        }
    }
    assert_eq!(sides.len(), 4);
}

#[test]
fn a_turned_or_mirrored_room_is_its_source_pixel_for_pixel() {
    // Tiles that are larger than a cell, flipped, offset and see-through, on a layer that is offset too.
    let large = r#"<tileset firstgid="200" name="u" tilewidth="8" tileheight="6" tilecount="80" columns="16"><tileoffset x="1" y="-1"/><image source="art/t.png" width="128" height="32"/></tileset>
        <layer name="props" width="6" height="5" offsetx="-1" offsety="1"><data encoding="csv">0,0,0,0,0,0, 0,0,0,0,0,0, 0,214,536871127,0,0,0, 0,0,2147483913,3221225679,0,0, 0,0,0,0,0,0</data></layer></map>"#;
    let drawing =
        Drawing::new(&["##..##", "#....#", "......", "#....#", "##..##"]).edited(|tmx| tmx.replace("</map>", large));
    let project = drawing.import(&RoomOptions::default());
    let kit = TileKit::open(&project, drawing.0.path());
    let images = TileImages::open(kit.tilesets());
    let (source, _) = kit.look("room").unwrap().unwrap().picture(&images, 100).unwrap();
    let mut level = project.generator("imported").unwrap().generate(1).unwrap();
    (level.doors, level.walls) = Default::default();
    level.rooms.truncate(1);
    for turn in 0..8 {
        (level.rooms[0].rotation, level.rooms[0].mirrored) = (90.0 * f64::from(turn / 2), turn % 2 == 1);
        let map = kit.compose(&level).unwrap();
        let picture = map.picture(&images, 100).unwrap();
        for (wanted, index) in source.rgba.chunks(4).zip(0..) {
            let world = level.rooms[0].pose().apply([f64::from(index % 24) + 0.5, -f64::from(index / 24) - 0.5]);
            let [x, y] = [(0, world.x), (1, -world.y)]
                .map(|(axis, at)| (at.floor() as i32 - 4 * map.bounds().first[axis]) as usize);
            assert_eq!(
                &picture.rgba[4 * (y * picture.size[0] as usize + x)..][..4],
                wanted,
                "turn {turn}, pixel {index}"
            );
        }
    }
}

#[test]
fn the_states_that_a_designer_drew_win() {
    let (level, map) = Drawing::new(&["##D##", "D...D", "##D##"]).compose(&RoomOptions::default());
    let layers = |cell| ["walls", "door_open", "door_closed"].map(|layer| tile(&map, layer, cell));
    assert!(level.doors.iter().all(|door| layers(inside(&map, door.position, door.rotation)) == [0, 3, 0]));
    assert!(level.walls.iter().all(|wall| layers(inside(&map, wall.position, wall.rotation)) == [2, 0, 4]));
    assert!(level.walls.len() > 8);
}

#[test]
fn a_sliding_door_is_cut_through_a_thick_wall() {
    let rows = ["########", "########", "##....##", "##....##", "##....##", "########", "########"];
    let (level, map) = Drawing::new(&rows).compose(&RoomOptions { sliding_doors: Some(2), ..RoomOptions::default() });
    let floor = map.layers()[0].tiles.iter().count();
    assert_eq!(floor, 12 * level.rooms.len() + 8 * level.doors.len());
}

#[test]
fn rooms_share_a_wall_as_thick_as_the_overlap() {
    let options = RoomOptions { overlap: 2, ..RoomOptions::default() };
    let (level, map) = Drawing::new(&["######", "######", "......", "######", "######"]).compose(&options);
    assert_eq!(map.bounds().size, [4 * level.rooms.len() as i32 + 2, 5]);
    let (thin, _) = Drawing::new(&["######", "......", "......", "######"]).rooms(&options);
    assert!(thin.notes[0].starts_with("a wall is thinner than the overlap"));
}

#[test]
fn walls_that_are_objects_are_sealed_with_objects() {
    let (folder, options) =
        (crate::maps::FOLDER, RoomOptions { walls: vec!["blockers".into()], ..RoomOptions::default() });
    let blockers = fs::read_to_string(format!("{folder}/kinds/wall_objects.tmx")).unwrap();
    let blockers = &blockers[blockers.find("<objectgroup").unwrap()..];
    let drawing = Drawing::new(&["......"; 4])
        .edited(|tmx| tmx.replace("=\"4\" tileheight=\"4\"", "=\"16\" tileheight=\"16\"").replace("</map>", blockers));
    let (_, map) = drawing.compose(&options);
    let blocked: f64 = map.objects().map(|object| object.size[0] * object.size[1] / 256.0).sum();
    assert_eq!(blocked as usize, map.ground().iter().filter(|it| it.1 == Ground::Wall).count());
}

/// A room of 6 by 5 tiles with a door in the middle of its left and of its right side, and `walls` as objects.
fn with_object_walls(walls: &str) -> (Level, TileMap) {
    let doors =
        r#"<object id="90" x="0" y="8" width="4" height="4"/><object id="91" x="20" y="8" width="4" height="4"/>"#;
    let objects = format!(
        r#"<objectgroup name="walls">{walls}</objectgroup><objectgroup name="doors">{doors}</objectgroup></map>"#
    );
    Drawing::new(&["......"; 5]).edited(|tmx| tmx.replace("</map>", &objects)).compose(&RoomOptions::default())
}

/// Whether a wall touches the line of two tiles that runs through a doorway's middle.
fn is_blocked(map: &TileMap, middle: Point) -> bool {
    let [x, y] = [middle.x * 4.0, middle.y * -4.0];
    map.objects().filter(|object| object.layer == "walls").any(|wall| {
        let corners = wall.corners();
        let sides = corners.len() - usize::from(matches!(wall.shape, Shape::Polyline(_)));
        let mut sides = corners.iter().zip(corners.iter().cycle().skip(1)).take(sides);
        sides.any(|(a, b)| {
            (a[1] < y) != (b[1] < y) && (a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]) - x).abs() < 7.0
        })
    })
}

#[test]
fn walls_of_any_shape_are_cut_where_a_doorway_is_joined() {
    let object = |id: u32, rest: &str| format!(r#"<object id="{id}" {rest}</object>"#);
    let ends = object(1, r#"width="24" height="4">"#) + &object(2, r#"y="16" width="24" height="4">"#);
    let sides = |side: &dyn Fn(u32) -> String| ends.clone() + &object(3, &side(0)) + &object(4, &side(20));
    let tiles = (0..10).map(|it| {
        object(it + 3, &format!(r#"gid="2" x="{}" y="{}" width="4" height="4">"#, it / 5 * 20, it % 5 * 4 + 4))
    });
    for walls in [
        sides(&|x| format!(r#"x="{x}" width="4.9" height="20">"#)),
        sides(&|x| format!(r#"x="{}" width="20" height="4" rotation="90">"#, x + 4)),
        sides(&|x| format!(r#"x="{x}"><polygon points="0,0 4,0 4,20 0,20"/>"#)),
        sides(&|x| format!(r#"x="{x}" width="4" height="20"><ellipse/>"#)),
        object(1, r#"x="2" y="2"><polyline points="0,0 20,0 20,16 0,16 0,0"/>"#),
        object(1, r#"x="1" y="2"><polygon points="0,0 22,0 22,16 0,16"/>"#),
        ends.clone() + &tiles.collect::<String>(),
    ] {
        let (level, map) = with_object_walls(&walls);
        assert!(level.doors.iter().all(|door| !is_blocked(&map, door.position)), "{walls}");
        assert!(!level.walls.is_empty() && level.walls.iter().all(|wall| is_blocked(&map, wall.position)), "{walls}");
    }
}

#[test]
fn the_way_through_a_wall_that_is_a_line_has_sides() {
    let (level, map) =
        with_object_walls(r#"<object id="1" x="4" y="4"><polyline points="0,0 16,0 16,12 0,12 0,0"/></object>"#);
    let sides = map.objects().filter(|object| object.layer == "walls" && object.size == [4.0, 0.0]);
    assert_eq!(sides.count(), 4 * level.doors.len());
}

#[test]
fn a_gap_between_lines_on_the_grid_is_a_door_of_its_whole_width() {
    let halves = [
        r#"y="8"><polyline points="0,0 4,0 4,-4 20,-4 20,0 24,0"/>"#,
        r#"y="12"><polyline points="0,0 4,0 4,4 20,4 20,0 24,0"/>"#,
    ];
    let (level, map) =
        with_object_walls(&format!(r#"<object id="1" {}</object><object id="2" {}</object>"#, halves[0], halves[1]));
    let seals = map.objects().filter(|object| object.layer == "walls" && object.shape == Shape::Rectangle);
    assert_eq!(Vec::from_iter(seals.map(|seal| seal.size)), vec![[4.0; 2]; level.walls.len()]);
}

#[test]
fn a_tile_of_the_class_door_goes_with_its_sealed_doorway() {
    let (wall, floor) = ("########", "##....##");
    let drawing = Drawing::new(&[wall, wall, floor, "#D....D#", floor, wall, wall]).edited(|tmx| {
        let tmx = tmx.replace("</tileset>", r#"<tile id="2" type="door"/></tileset>"#);
        tmx.replace("door_open", "things").replace("door_closed", "paint")
    });
    let (level, map) = drawing.compose(&RoomOptions::default());
    let things = map.layers().iter().find(|layer| layer.name == "things").unwrap();
    assert_eq!(things.tiles.iter().filter(|it| it.1.id() == 3).count(), 2 * level.doors.len());
}

#[test]
fn each_copy_of_a_room_refers_to_its_own_objects() {
    let mut project = crypt(0);
    project.levels.set("tombs", Recipe::line("crypt_goal", Run::new(4, 4, [("crypt_goal", 1.0)]), "crypt_goal"));
    let level = project.generator("tombs").unwrap().generate(3).unwrap();
    let objects: Vec<_> = TileKit::open(&project, "").compose(&level).unwrap().objects().collect();
    assert_eq!(objects.iter().map(|object| object.id).collect::<HashSet<_>>().len(), objects.len());
    for room in &level.rooms {
        let [lever, chest] =
            ["lever", "chest"].map(|class| objects.iter().find(|it| it.room == room.id && it.class == class).unwrap());
        assert_eq!(lever.fields[0].value, FieldValue::Object(chest.id));
        assert_eq!(chest.centre, [room.markers[1].position.x * 16.0, room.markers[1].position.y * -16.0]);
    }
}

/// An LDtk project of a crossing and a dead end. Its rule gives a wall tile 1 where there is floor below, and else 2,
/// and lays tile 3 over every wall. The floor is tile 0.
pub fn ldtk() -> (TempDir, Project) {
    let level = |uid: usize, rows: [&str; 5]| {
        let cells: Vec<_> = rows.concat().chars().map(|sign| u8::from(sign == '#')).collect();
        let tile = |index: usize, id: u8| json!({"px": [index % 5 * 4, index / 5 * 4], "src": [id * 4, 0], "f": 0, "d": [9, index]});
        let ruled = (0..25).map(|index| tile(index, cells[index] * (1 + cells.get(index + 5).unwrap_or(&1))));
        let tiles: Vec<_> =
            ruled.chain((0..25).filter(|&index| cells[index] == 1).map(|index| tile(index, 3))).collect();
        let entity = |iid: &str, x: u8, fields| json!({"__identifier": "Lamp", "iid": iid, "px": [x, 8], "width": 4, "height": 4, "__pivot": [0, 0], "fieldInstances": fields});
        let entities = [
            entity("a", 4, json!([{"__identifier": "twin", "__type": "EntityRef", "__value": {"entityIid": "b"}}])),
            entity("b", 8, json!([])),
        ];
        json!({"identifier": format!("R{uid}"), "uid": uid, "pxWid": 20, "pxHei": 20, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__cWid": 5, "__gridSize": 4, "entityInstances": entities},
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 5, "__gridSize": 4, "__tilesetDefUid": 7, "layerDefUid": 1, "intGridCsv": cells, "autoLayerTiles": tiles}]})
    };
    let levels = [
        level(0, ["##.##", "#...#", ".....", "#...#", "##.##"]),
        level(1, ["#####", "#...#", "#....", "#...#", "#####"]),
    ];
    let tileset = json!({"uid": 7, "identifier": "T", "relPath": "art/t.png", "pxWid": 128, "pxHei": 32, "tileGridSize": 4, "__cWid": 32});
    let defs = json!({"layers": [{"uid": 1, "intGridValues": [{"value": 1}]}], "tilesets": [tileset], "entities": [{"identifier": "Lamp", "uid": 8}]});
    let Drawing(folder) = Drawing::new(&["."]);
    fs::write(folder.path().join("w.ldtk"), json!({"defaultGridSize": 4, "defs": defs, "levels": levels}).to_string())
        .unwrap();
    let (files, mut project) =
        ([RoomFile::open(folder.path().join("w.ldtk"), folder.path()).unwrap()], Project::default());
    let imported = ImportedRooms::new(&files, &project, &RoomOptions::default()).unwrap();
    imported.apply(&mut project);
    imported.add_level(&mut project).unwrap();
    (folder, project)
}

#[test]
fn sealing_follows_the_rules_of_an_auto_layer_and_sets_the_values() {
    let (folder, project) = ldtk();
    let level = project.generator("imported").unwrap().generate(2).unwrap();
    let map = TileKit::read(&project, |path| fs::read(folder.path().join(path)).ok()).compose(&level).unwrap();
    assert_playable(&level, &map);
    for (cell @ [x, y], ground) in map.ground().iter() {
        let is_wall = u32::from(ground == Ground::Wall);
        let is_over_floor = map.ground().get([x, y + 1]) == Ground::Floor;
        assert_eq!(tile(&map, "Walls", cell) - 1, is_wall * (2 - u32::from(is_over_floor)), "{cell:?}");
        assert_eq!((tile(&map, "Walls 2", cell), map.int_grids()[0].tiles.get(cell).id()), (4 * is_wall, is_wall));
    }
}

#[test]
fn what_gives_no_map_says_why() {
    let (folder, project) = ldtk();
    let mut level = project.generator("imported").unwrap().generate(2).unwrap();
    let refusal = |kit: TileKit, level: &Level| kit.compose(level).unwrap_err().to_string();
    assert!(refusal(TileKit::read(&project, |_| None), &level).contains("cannot be read: w.ldtk is missing"));
    level.rooms[2].position.x += 0.5;
    assert!(refusal(TileKit::open(&project, folder.path()), &level).contains("`) stands off the grid"));
    level.rooms[1].rotation = 30.0;
    assert!(refusal(TileKit::open(&project, folder.path()), &level).contains("is turned by 30.0°"));
}

#[test]
fn memory_follows_the_tiles_and_not_the_bounds() {
    let project = Project::sample();
    let mut level = project.generator("crypt").unwrap().generate(1).unwrap();
    (level.doors, level.walls) = Default::default();
    level.rooms[1].position = Point::new(1e6, 1e6);
    let map = TileKit::open(&project, "").compose(&level).unwrap();
    assert!(map.bounds().area() > 1 << 39 && map.ground().chunks().len() <= 4 * level.rooms.len());
}

#[test]
fn a_layer_that_one_room_hides_and_another_shows_keeps_its_tiles_and_both_looks() {
    let drawing = Drawing::new(&["####", "....", "####"]);
    let folder = drawing.0.path();
    let tmx = fs::read_to_string(folder.join("room.tmx")).unwrap();
    fs::write(folder.join("bare.tmx"), tmx.replace(r#"name="walls""#, r#"name="walls" visible="0""#)).unwrap();
    let files = ["room.tmx", "bare.tmx"].map(|name| RoomFile::open(folder.join(name), folder).unwrap());
    let mut project = Project::default();
    ImportedRooms::new(&files, &project, &RoomOptions::default()).unwrap().apply(&mut project);
    project.levels.set("line", Recipe::line("imported", Run::new(30, 30, [("imported", 1.0)]), "imported"));
    let level = project.generator("line").unwrap().generate(1).unwrap();
    let map = TileKit::open(&project, folder).compose(&level).unwrap();
    let walls = map.layers().iter().filter(|layer| layer.name.starts_with("walls"));
    let [named, shown] = walls.collect::<Vec<_>>()[..] else { panic!("there are not two layers of walls") };
    assert_eq!(
        [(&*named.name, named.visible), (&*shown.name, shown.visible)],
        [("walls", false), ("walls shown", true)]
    );
    for room in &level.rooms {
        let corner = map.cell_at(Point::new(room.position.x + 0.5, room.position.y - 0.5));
        assert_eq!([named, shown].map(|it| it.tiles.get(corner).id() > 0), [true, room.room == "room"]);
    }
}

#[test]
fn sealing_leaves_the_floor_painted_although_the_only_example_of_such_a_wall_has_none() {
    let level = |uid: usize, is_closed: bool| {
        let is_wall = |index: usize| (index / 7).is_multiple_of(6) || is_closed && (index % 7).is_multiple_of(6);
        let tiles = |is_it: &dyn Fn(usize) -> bool, id: usize| {
            let tile = |index: usize| json!({"px": [index % 7 * 4, index / 7 * 4], "src": [4 * id, 0]});
            Vec::from_iter((0..49).filter(|&index| is_it(index)).map(tile))
        };
        json!({"identifier": format!("room{uid}"), "uid": uid, "pxWid": 28, "pxHei": 28, "layerInstances": [
            {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 7, "__gridSize": 4, "__tilesetDefUid": 1,
                "intGridCsv": Vec::from_iter((0..49).map(|it| u8::from(is_wall(it)))), "autoLayerTiles": tiles(&is_wall, 1)},
            {"__identifier": "Grass", "__type": "AutoLayer", "__cWid": 7, "__gridSize": 4, "__tilesetDefUid": 1,
                "autoLayerTiles": tiles(&|index| !is_closed && !is_wall(index), 0)}]})
    };
    let tileset = json!({"uid": 1, "identifier": "t", "tileGridSize": 4, "pxWid": 8, "pxHei": 4, "__cWid": 2});
    let ldtk = json!({"defs": {"tilesets": [tileset]}, "levels": [level(1, false), level(2, true)]}).to_string();
    let mut project = Project::default();
    let files = [locolib::import::MapFile::parse(&ldtk, "w.ldtk").unwrap()];
    let imported = ImportedRooms::new(&files, &project, &RoomOptions::default()).unwrap();
    imported.apply(&mut project);
    imported.add_level(&mut project).unwrap();
    let level = project.generator("imported").unwrap().generate(1).unwrap();
    let map = TileKit::read(&project, |_| Some(ldtk.clone().into_bytes())).compose(&level).unwrap();
    assert_playable(&level, &map);
    assert!(map.ground().iter().all(|(cell, ground)| ground != Ground::Floor || tile(&map, "Grass", cell) > 0));
}

#[test]
fn a_doorway_that_is_cut_takes_no_loot_from_the_niche_that_is_its_example() {
    let (wall, floor) = ("#########", "#.......#");
    let drawing = Drawing::new(&[wall, floor, floor, "#..#D#..#", floor, floor, wall]).edited(|tmx| {
        tmx.replace("door_open", "coins").replace("door_closed", "gems").replace("0,2,2,2,0", "0,2,0,2,0")
    });
    let (level, map) = drawing.compose(&RoomOptions { sliding_doors: Some(1), ..RoomOptions::default() });
    let coins = map.layers().iter().find(|layer| layer.name == "coins").unwrap();
    assert!(coins.tiles.iter().all(|(cell, _)| map.ground().get(cell) == Ground::Floor));
    assert_eq!(coins.tiles.iter().count(), level.rooms.len());
}
