//! Heights, sills and hatches that cannot work are found, with their place.

use locolib::Project;
use locolib::rooms::{Door, Hatch, Marker, Room, RoomType};

/// A horseshoe 4 high, whose notch spans x from 4 to 8 above y = 4.
fn problems(change: impl FnOnce(&mut Room)) -> Vec<String> {
    let outline = [[0, 0], [12, 0], [12, 12], [8, 12], [8, 4], [4, 4], [4, 12], [0, 12]].map(|at| at.map(f64::from));
    let mut room = Room::new("room", outline).with_height(4.0);
    room.doors = vec![Door::fixed([1.0, 0.0], [3.0, 0.0]), Door::fixed([5.0, 0.0], [7.0, 0.0])];
    change(&mut room);
    let mut project = Project::default();
    project.room_types.set("room", RoomType::default());
    project.rooms.set("hall", room);
    project.validate().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_found(change: impl FnOnce(&mut Room), place: &str, cause: &str) {
    let found = problems(change);
    assert!(found.iter().any(|text| text.contains(place) && text.contains(cause)), "{found:?}");
}

fn hatch(hatch: Hatch, from: [f64; 2], to: [f64; 2]) -> Door {
    Door::fixed(from, to).with_hatch(hatch)
}

#[test]
fn doors_and_hatches_may_stand_above_each_other() {
    let found = problems(|room| {
        room.doors.push(room.doors[0].clone().with_elevation(2.0));
        room.doors.extend([Hatch::Floor, Hatch::Ceiling].map(|kind| hatch(kind, [1.0, 2.0], [3.0, 2.0])));
    });
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn what_lies_outside_the_height_is_found() {
    assert_found(|room| room.height = Some(0.0), "hall.height", "above");
    assert_found(|room| room.bottom = f64::NAN, "hall.bottom", "NaN");
    assert_found(|room| room.doors[1].elevation = 4.5, "doors[1].elevation", "from 0 to 4");
    assert_found(|room| room.bottom = 1.0, "doors[0].elevation", "from 1 to 5");
    assert_found(|room| room.doors[1].elevation = 4.0, "doors[1].elevation", "no headroom");
    let marker = Marker { position: [1.0, 1.0], elevation: -1.0, ..Marker::default() };
    assert_found(|room| room.markers.push(marker), "markers[0].elevation", "above or below");
}

#[test]
fn hatches_that_cannot_work_are_found() {
    let with = |door: Door| |room: &mut Room| room.doors.push(door);
    let good = hatch(Hatch::Floor, [1.0, 2.0], [3.0, 2.0]);
    assert_found(with(hatch(Hatch::Floor, [3.0, 8.0], [5.0, 8.0])), "doors[2].to", "outside the outline");
    assert_found(with(hatch(Hatch::Floor, [3.0, 8.0], [9.0, 8.0])), "doors[2]", "between its ends");
    assert_found(with(good.clone().with_elevation(2.0)), "doors[2].elevation", "lies at 0");
    assert_found(with(good.clone()), "doors[2]", "no ceiling hatch matches");
    let reversed = hatch(Hatch::Floor, good.to, good.from);
    assert_found(
        |room| room.doors.extend([good.clone(), reversed]),
        "doors[3]",
        "overlaps the one from (1, 2) to (3, 2)",
    );
    assert_found(|room| (room.height, room.doors[0]) = (None, good), "doors[0].hatch", "no height");
}
