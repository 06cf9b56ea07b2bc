//! Levels, walks and the checklist.

use std::ffi::CString;
use std::mem::MaybeUninit;

use loco::*;
use locolib::level::{Level, Lock};
use locolib::{Project, Value};

use crate::{assert_fails, open, read, take};

fn generator(project: &Project) -> Box<LocoGenerator> {
    unsafe { loco_generator_new(Some(&open(project)), c"citadel".as_ptr()) }.unwrap()
}

fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    unsafe { std::slice::from_raw_parts(first, count) }
}

/// Asserts that two lists are as long as each other, and gives their items in pairs.
#[track_caller]
fn pairs<'a, C, T>(first: *const C, count: usize, items: &'a [T]) -> impl Iterator<Item = (&'a C, &'a T)>
where
    C: 'a,
{
    assert_eq!(count, items.len());
    slice(first, count).iter().zip(items)
}

fn assert_same(plain: &LocoLevel, level: &Level) {
    let same = |plain: LocoPoint, point: locolib::geometry::Point| plain.x == point.x && plain.y == point.y;
    assert!(
        read(plain.fingerprint) == level.fingerprint && plain.seed == level.seed && plain.goal as usize == level.goal
    );
    for (plain, room) in pairs(plain.rooms, plain.room_count, &level.rooms) {
        assert!(read(plain.room) == room.room && read(plain.asset) == room.asset && read(plain.node) == room.node);
        assert!(
            same(plain.position, room.position) && (plain.rotation, plain.mirrored) == (room.rotation, room.mirrored)
        );
        assert!(pairs(plain.outline, plain.corner_count, &room.outline).all(|(&plain, &corner)| same(plain, corner)));
        for (plain, marker) in pairs(plain.markers, plain.marker_count, &room.markers) {
            assert!(read(plain.tag) == marker.tag && same(plain.position, marker.position));
            assert!(same(plain.size, marker.size));
            assert!(pairs(plain.points, plain.point_count, &marker.points).all(|(&plain, &point)| same(plain, point)));
        }
        for (plain, property) in pairs(plain.properties, plain.property_count, &room.properties) {
            assert_eq!((read(plain.text), plain.number), (property.text.replace('\0', "\u{fffd}"), property.number));
        }
    }
    for (plain, door) in pairs(plain.doors, plain.door_count, &level.doors) {
        assert_eq!([plain.first.room, plain.second.room].map(|room| room as usize), door.rooms);
        assert!(same(plain.from, door.from) && same(plain.to, door.to) && read(plain.lock) == door.lock);
        assert_eq!(format!("{:?}", plain.kind), format!("{:?}", door.kind));
    }
    assert!(
        pairs(plain.walls, plain.wall_count, &level.walls).all(|(plain, wall)| same(plain.position, wall.position))
    );
    assert!(pairs(plain.keys, plain.key_count, &level.keys).all(|(plain, key)| plain.room as usize == key.room));
    for (plain, branch) in pairs(plain.branches, plain.branch_count, &level.branches) {
        assert_eq!((plain.rule as usize, plain.from as usize, plain.to), (branch.rule, branch.from, branch.to));
        assert!(pairs(plain.rooms, plain.room_count, &branch.rooms).all(|(&plain, &id)| plain as usize == id));
    }
    for (plain, prop) in pairs(plain.props, plain.prop_count, &level.props) {
        assert!(
            read(plain.prop) == prop.prop && read(plain.asset) == prop.asset && same(plain.position, prop.position)
        );
        assert_eq!(
            (plain.room as usize, plain.marker as usize, plain.elevation),
            (prop.room, prop.marker, prop.elevation)
        );
    }
    for (plain, encounter) in pairs(plain.encounters, plain.encounter_count, &level.encounters) {
        assert!(read(plain.name) == encounter.name && plain.strength == encounter.strength);
        assert_eq!(format!("{:?}", plain.objective), format!("{:?}", encounter.objective));
    }
    assert!(
        pairs(plain.intensity, plain.intensity_count, &level.intensity).all(|(&value, point)| value == point.value)
    );
    assert!(pairs(plain.assets, plain.asset_count, &level.assets).all(|(&plain, asset)| read(plain) == *asset));
}

#[test]
fn the_structs_and_the_json_hold_the_level_that_rust_gives() {
    let mut project = Project::sample();
    project.rooms["airlock"].properties.set("sign", Value::String("Шлюз\0 1".into()));
    project.levels["citadel"].links[2].lock = Some(Lock { key: "red".into(), key_in: None });
    let (rust, generator) = (project.generator("citadel").unwrap(), generator(&project));
    for seed in (0..10).chain([u64::MAX]) {
        let mut level = rust.generate(seed).unwrap();
        project.difficulty.apply(&mut level, 3);
        let plain = loco_generate(Some(&generator), seed, 3);
        let json = take(unsafe { loco_level_json(plain) });
        assert_eq!(json, serde_json::to_string(&level).unwrap());
        for plain in [plain, unsafe { loco_level_parse(CString::new(json).unwrap().as_ptr()) }] {
            assert_same(unsafe { &*plain }, &level);
            unsafe { loco_level_free(plain) };
        }
    }
}

#[test]
fn a_generation_gives_its_level_once() {
    let project = Project::sample();
    let mut generation = loco_generation_new(Some(&generator(&project)), 7, 1).unwrap();
    let mut level = MaybeUninit::uninit();
    let steps = std::iter::repeat_with(|| loco_generation_step(Some(&mut generation), 5, Some(&mut level)));
    assert!(steps.take_while(|&result| result == 0).count() > 1);
    let plain = unsafe { level.assume_init() };
    assert_same(unsafe { &*plain }, &project.generator("citadel").unwrap().generate(7).unwrap());
    unsafe { loco_level_free(plain) };
    assert_fails(loco_generation_step(Some(&mut generation), 5, Some(&mut level)) < 0, "already");
    assert_eq!(loco_generation_progress(Some(&generation)), 1.0);
}

#[test]
fn a_marker_has_its_size_and_its_points() {
    let mut project = Project::sample();
    let marker = &mut project.rooms["airlock"].markers[0];
    (marker.size, marker.points) = ([2.0, 1.0], vec![[0.0, 1.0], [1.0, 2.0]]);
    let level = loco_generate(Some(&generator(&project)), 7, 1);
    let marker = unsafe { *(*(*level).rooms).markers };
    let points: Vec<_> = slice(marker.points, marker.point_count).iter().map(|point| [point.x, point.y]).collect();
    assert_eq!(([marker.size.x, marker.size.y], points), ([2.0, 1.0], vec![[0.0, 1.0], [1.0, 2.0]]));
    unsafe { loco_level_free(level) };
}

#[test]
fn an_encounter_shuts_the_way_on_until_it_is_cleared() {
    let mut project = Project::sample();
    project.room_types["airlock"].encounter = Some("skirmish".into());
    project.rooms["airlock"].markers[0].tag = "spawn".into();
    let level = loco_generate(Some(&generator(&project)), 7, 1);
    let door =
        slice(unsafe { (*level).doors }, unsafe { (*level).door_count }).iter().position(|door| door.first.room == 0);
    let (mut walk, door) = (unsafe { loco_walk_new(level) }.unwrap(), door.unwrap() as u32);
    unsafe { loco_level_free(level) };

    assert_eq!(loco_walk_barrier(Some(&walk), u32::MAX), LocoBarrier::Elsewhere as i32);
    let (mut spawn, mut killed) = (MaybeUninit::uninit(), 0);
    while loco_walk_progress(Some(&walk)) < 1.0 {
        assert_fails(loco_walk_go_through(Some(&mut walk), door) < 0, "objective");
        loco_walk_advance(Some(&mut walk), 0.5);
        while loco_walk_next(Some(&mut walk), Some(&mut spawn)) == 1 {
            let spawn = unsafe { spawn.assume_init() };
            assert_eq!(read(spawn.marker.tag), "spawn");
            killed += loco_walk_killed(Some(&mut walk), spawn.room, spawn.id) as u64;
        }
    }
    assert_eq!(killed, project.encounters["skirmish"].waves.iter().map(|wave| wave.total()).sum::<u64>());
    assert!(loco_walk_go_through(Some(&mut walk), door) > 0);
}

#[test]
fn the_checklist_names_what_failed() {
    let (mut list, audio, system) = (loco_checklist_new(0.0).unwrap(), c"audio".as_ptr(), LocoItem::System as i32);
    unsafe {
        assert_eq!(loco_checklist_add(Some(&mut list), system, audio), LocoStatus::Waiting as i32);
        assert_eq!(loco_checklist_advance(Some(&mut list), 1e9), LocoStatus::Waiting as i32);
        assert_eq!(
            loco_checklist_fail(Some(&mut list), system, audio, c"no device".as_ptr()),
            LocoStatus::Failed as i32
        );
        assert_eq!(take(loco_checklist_describe(Some(&list))), "the system `audio` failed: no device");
        assert_fails(loco_checklist_ready(Some(&mut list), LocoItem::Asset as i32, audio) < 0, "not on the checklist");
        assert_eq!(loco_checklist_ready(Some(&mut list), system, audio), LocoStatus::Ready as i32);
    }
}

#[test]
fn branches_and_props_reach_c() {
    let level = Project::sample().generator("facility").unwrap().generate(1).unwrap();
    let json = CString::new(serde_json::to_string(&level).unwrap()).unwrap();
    let plain = unsafe { loco_level_parse(json.as_ptr()) };
    assert!(!level.branches.is_empty() && !level.props.is_empty());
    assert_same(unsafe { &*plain }, &level);
    unsafe { loco_level_free(plain) };
}
