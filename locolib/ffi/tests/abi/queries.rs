//! Questions to a level.

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use loco::*;
use locolib::Project;
use locolib::geometry::Location;
use locolib::query::{LevelIndex, MapPixel, NavMesh, NavOptions, Obstacle};

use crate::{assert_fails, error};

/// Asks how many there are, and then for them all.
fn list<T>(call: impl Fn(*mut T, usize) -> i32) -> Vec<T> {
    let count = usize::try_from(call(null_mut(), 0)).unwrap_or_else(|_| panic!("{}", error()));
    let mut all = Vec::with_capacity(count);
    assert_eq!(call(all.as_mut_ptr(), count), count as i32);
    unsafe { all.set_len(count) };
    all
}

fn one<T>(call: impl Fn(Option<&mut MaybeUninit<T>>) -> i32) -> Option<T> {
    let mut found = MaybeUninit::uninit();
    (call(Some(&mut found)) == 1).then(|| unsafe { found.assume_init() })
}

fn ids(ids: Vec<u32>) -> Vec<usize> {
    ids.into_iter().map(|id| id as usize).collect()
}

fn hive() -> (LevelIndex, Box<LocoIndex>, Box<LocoWalk>) {
    let level = Project::sample().generator("hive").unwrap().generate(3).unwrap();
    unsafe {
        let plain = loco_level_parse(CString::new(serde_json::to_string(&level).unwrap()).unwrap().as_ptr());
        let (index, walk) = (loco_index_new(plain).unwrap(), loco_walk_new(plain).unwrap());
        loco_level_free(plain);
        (LevelIndex::new(level).unwrap(), index, walk)
    }
}

#[test]
fn an_index_answers_as_the_librarys() {
    let (wanted, index, mut walk) = hive();
    let (index, level) = (Some(&*index), wanted.level());
    let (door, goal) = (Location::from(level.doors[2].position), level.goal as u32);
    assert_eq!(one(|room| loco_index_room_at(index, door.into(), room)).map(|it| it as usize), wanted.room_at(door));
    assert_eq!(one(|room| loco_index_room_at(index, Location::from([1e9; 2]).into(), room)), None);
    unsafe {
        assert_eq!(ids(list(|out, most| loco_index_doors(index, 1, out, most))), wanted.doors(1));
        assert_eq!(ids(list(|out, most| loco_index_neighbours(index, 1, out, most))), wanted.neighbours(1));
        let near = list(|out, most| loco_index_within(index, 1, 2, out, most));
        assert!(near.iter().map(|it| (it.room as usize, it.doors as usize)).eq(wanted.within(1, 2)));
        let seen = list(|out, most| loco_index_visible_from(index, door.into(), &2, 1, out, most));
        assert_eq!(ids(seen), wanted.visible_from(door, |door| door != 2));
        let walls = list(|out, most| loco_index_walls(index, 1, out, most));
        assert!(
            walls
                .iter()
                .map(|it| [it.from.x, it.to.y, it.top])
                .eq(wanted.walls(1).iter().map(|it| [it.from.x, it.to.y, it.top]))
        );

        let names: Vec<_> = level.keys.iter().map(|key| key.name.as_str()).collect();
        let keys: Vec<_> = names.iter().map(|&name| CString::new(name).unwrap()).collect();
        let keys: Vec<_> = keys.iter().map(|key| key.as_ptr()).collect();
        let route = list(|out, most| loco_index_route(index, 0, goal, keys.as_ptr(), keys.len(), out, most));
        let doors = wanted.route(0, level.goal, &names).unwrap().doors;
        assert!(route.iter().map(|it| it.door).eq([-1].into_iter().chain(doors.iter().map(|&it| it as i32))));
        assert_eq!(loco_index_route(index, 0, goal, null(), 0, null_mut(), 0), 0);

        let mut short = [9, 9];
        assert!(loco_index_neighbours(index, 1, short.as_mut_ptr(), 1) > 1 && short[1] == 9);
        assert_fails(loco_index_walls(index, 9999, null_mut(), 0) < 0, "no room 9999");
        assert_fails(loco_index_doors(index, 0, null_mut(), 4) < 0, "`out` is NULL");
        assert_fails(loco_index_route(index, 0, 1, null(), 1, null_mut(), 0) < 0, "`keys` is NULL");

        assert_eq!([9999, goal].map(|room| loco_walk_teleport(Some(&mut walk), room)), [0, 1]);
        let visited = list(|out, most| loco_walk_visited(Some(&walk), out, most));
        let map = loco_minimap_new(index, visited.as_ptr(), visited.len(), loco_index_floor(index, goal, 0.0));
        let pixels = list(|out, most| loco_minimap_pixels(map.as_deref(), 30, 20, out, most));
        assert!(
            pixels.into_iter().eq(wanted.minimap([0, level.goal], None).pixels([30, 20]).iter().map(|&it| it as u8))
        );
    }
    use MapPixel::*;
    let plain =
        [LocoMapPixel::Empty, LocoMapPixel::Floor, LocoMapPixel::Wall, LocoMapPixel::Door, LocoMapPixel::Unexplored];
    assert_eq!(plain.map(|it| it as u8), [Empty, Floor, Wall, Door, Unexplored].map(|it| it as u8));
}

#[test]
fn a_mesh_answers_as_the_librarys() {
    let (wanted, index, _) = hive();
    let (pillar, beyond) = (wanted.level().doors[0].pose().apply([-2.0, 0.0]), wanted.level().doors[0].rooms[1]);
    let wanted = NavMesh::new(wanted, NavOptions::new(0.4).with_obstacles([Obstacle::new(0, [pillar])])).unwrap();
    let corner = LocoObstacleCorner { obstacle: 0, room: 0, position: pillar.into() };
    unsafe {
        assert_fails(loco_nav_mesh_new(Some(&index), -1.0, 1.0, null(), 0, null(), 0, None).is_none(), "radius");
        let mesh = loco_nav_mesh_new(Some(&index), 0.4, 1.0, null(), 0, &corner, 1, None);
        drop(index);
        let mesh = mesh.as_deref();
        let corners = list(|out, most| loco_nav_mesh_triangles(mesh, 0, out, most));
        assert!(corners.into_iter().map(Location::from).eq(wanted.triangles(0).into_iter().flatten()));
        let from = one(|point| loco_nav_mesh_nearest(mesh, Location::from(pillar).into(), point)).unwrap();
        let to = one(|point| loco_nav_mesh_random_point(mesh, beyond as u32, 7, point)).unwrap();
        assert!(Location::from(from).position.distance(pillar) > 0.39);
        let path = list(|out, most| loco_nav_mesh_path(mesh, from, to, null(), 0, out, most));
        let same = wanted.path(from, to, &[]).unwrap().into_iter().map(|it| (it.position.x, it.room, it.door));
        assert!(path.iter().map(|it| (it.at.x, it.room as usize, it.door.try_into().ok())).eq(same));
    }
}
