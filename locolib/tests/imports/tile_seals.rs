//! The tiles that a doorway gets in a room that a hand drew.

use locolib::import::RoomOptions;
use locolib::level::Level;
use locolib::tiles::TileMap;

use crate::map_kinds::doors;
use crate::tile_maps::{Drawing, inside, tile};

/// A layer whose digits are its tiles.
fn layer(name: &str, rows: &[&str]) -> String {
    let tiles: Vec<_> = rows.concat().chars().map(|sign| sign.to_digit(10).unwrap_or(0).to_string()).collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#, tiles.join(","))
}

/// A square room of `side` tiles that has a floor, and `more`.
fn room(side: usize, more: &str) -> Drawing {
    let row = ".".repeat(side);
    Drawing::new(&vec![&*row; side]).edited(|tmx| tmx.replace("</map>", &format!("{more}</map>")))
}

/// The tile of `layer` that is `depth` cells in from each sealed doorway that faces `outward`.
fn sealed((level, map): &(Level, TileMap), outward: f64, layer: &str, depth: i32) -> Vec<u32> {
    let (sin, cos) = outward.to_radians().sin_cos();
    let walls = level.walls.iter().filter(|wall| (wall.rotation - outward).rem_euclid(360.0) == 0.0);
    let cells = walls.map(|wall| inside(map, wall.position, outward));
    let step = |along: f64| depth * along.round() as i32;
    let mut tiles: Vec<_> = cells.map(|[x, y]| tile(map, layer, [x - step(cos), y + step(sin)])).collect();
    tiles.dedup();
    tiles
}

#[test]
fn a_seal_is_of_the_stuff_of_its_own_wall_and_the_overhang_goes_on_along_it() {
    // Most of the east wall is of 5, but the doorway is in a stretch of 6.
    let (upper, lower) = ("5.......................5", "5.......................6");
    let (top, gap) = ("555555555555.555555555555", ".........................");
    let walls = [&[top][..], &[upper; 13], &[lower; 4], &[gap], &[lower; 5], &[top]].concat();
    let tops = [&[gap; 23][..], &[".77777777777.77777777777.", gap]].concat();
    let composed = room(25, &(layer("collision", &walls) + &layer("tops", &tops))).compose(&RoomOptions::default());
    assert_eq!(sealed(&composed, 0.0, "collision", 0), [6]);
    assert_eq!(sealed(&composed, 180.0, "collision", 0), [5]);
    assert_eq!(sealed(&composed, 270.0, "tops", 1), [7]);
}

const WITH_DOOR: &str = "555555885555";

/// Walls that are objects and have no gaps, a picture of them with a door in each, and points at the doors.
fn painted_doors(wall: &str) -> Drawing {
    let (side, door) = ("5..........5", "8..........8");
    let picture = [&[wall][..], &[side; 5], &[door; 2], &[side; 3], &[wall]].concat();
    let solid = r#"<properties><property name="collidable" type="bool" value="true"/></properties>"#;
    let boxes = [[0, 0, 48, 4], [0, 44, 48, 4], [0, 0, 4, 48], [44, 0, 4, 48]]
        .map(|[x, y, w, h]| format!(r#"<object x="{x}" y="{y}" width="{w}" height="{h}">{solid}</object>"#));
    let points = [[28, 2], [28, 46], [2, 28], [46, 28]]
        .map(|[x, y]| format!(r#"<object type="door" x="{x}" y="{y}"><point/></object>"#));
    let objects =
        boxes.iter().chain(&points).zip(1..).map(|(it, id)| it.replace("<object", &format!(r#"<object id="{id}""#)));
    room(
        12,
        &format!(
            r#"{}<objectgroup name="things">{}</objectgroup>"#,
            layer("art", &picture),
            String::from_iter(objects)
        ),
    )
}

#[test]
fn a_point_between_two_tiles_is_a_door_of_both() {
    let found = doors(&painted_doors(WITH_DOOR).rooms(&RoomOptions::default()).0.rooms[0].room);
    assert_eq!(found, [[0.0, 6.0, 0.0, 8.0], [6.0, 0.0, 8.0, 0.0], [6.0, 12.0, 8.0, 12.0], [12.0, 6.0, 12.0, 8.0]]);
}

#[test]
fn a_painted_door_stays_where_it_is_joined_and_is_painted_over_where_it_is_not() {
    let composed @ (level, map) = &painted_doors(WITH_DOOR).compose(&RoomOptions::default());
    assert!(level.doors.iter().all(|door| tile(map, "art", inside(map, door.position, door.rotation)) == 8));
    for outward in [0.0, 90.0, 180.0, 270.0] {
        assert_eq!(sealed(composed, outward, "art", 0), [5], "{outward}");
    }
}

#[test]
fn a_tile_that_the_walls_have_elsewhere_too_is_no_painted_door() {
    let (level, map) = painted_doors("855555885555").compose(&RoomOptions::default());
    assert!(level.doors.iter().all(|door| tile(&map, "art", inside(&map, door.position, door.rotation)) == 0));
}

#[test]
fn the_sides_of_a_cut_doorway_take_no_tiles_from_a_wall_of_other_stuff() {
    // The only outer corners of a wall are those of the block of 6.
    let (wall, side, block) = ("55555555555", "8.........9", "8...666...9");
    let walls = [wall, side, side, side, block, block, block, side, side, side, "77777777777"];
    let options = RoomOptions { sliding_doors: Some(1), ..RoomOptions::default() };
    let (level, map) = room(11, &layer("collision", &walls)).compose(&options);
    let tiles = map.layers().iter().find(|layer| layer.name == "collision").unwrap().tiles.iter();
    assert_eq!(tiles.filter(|it| it.1.id() == 6).count(), 9 * level.rooms.len());
}
