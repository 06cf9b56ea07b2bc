//! Each feature through the C interface, as [`rust`](crate::rust) has it.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::time::Duration;

use loco::*;

use crate::median;

fn project() -> Box<LocoProject> {
    unsafe { loco_project_load(c"game.ron".as_ptr()) }.unwrap()
}

fn generator() -> Box<LocoGenerator> {
    unsafe { loco_generator_new(Some(&project()), c"descent".as_ptr()) }.unwrap()
}

fn level() -> *mut LocoLevel {
    made(loco_generate(Some(&generator()), 1, 1))
}

fn made<T>(pointer: *mut T) -> *mut T {
    assert!(!pointer.is_null());
    pointer
}

/// What a call that gives 1 has put in its last argument.
fn next<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> i32) -> Option<T> {
    let mut next = MaybeUninit::uninit();
    (call(Some(&mut next)) == 1).then(|| unsafe { next.assume_init() })
}

pub fn generate(_: usize) -> Duration {
    let (generator, mut seeds) = (generator(), 0..);
    median(|| unsafe { loco_level_free(made(loco_generate(Some(&generator), seeds.next().unwrap(), 1))) })
}

pub fn check(_: usize) -> Duration {
    median(|| unsafe { loco_string_free(made(loco_project_check(Some(&project())))) })
}

pub fn play(_: usize) -> Duration {
    let (project, skill) = (project(), LocoSkill::Average as i32);
    median(|| unsafe { loco_string_free(made(loco_project_play(Some(&project), c"long".as_ptr(), 0, skill))) })
}

pub fn spawn(_: usize) -> Duration {
    let (project, name) = (project(), c"long".as_ptr());
    median(|| {
        let mut spawner = unsafe { loco_spawner_new(Some(&project), name, 7) }.unwrap();
        let mut grid = unsafe { loco_grid_new(Some(&project), name, 7) }.unwrap();
        while loco_spawner_is_cleared(Some(&spawner)) == 0 {
            loco_spawner_advance(Some(&mut spawner), 1.0 / 60.0);
            while let Some(enemy) = next(|enemy| loco_spawner_next(Some(&mut spawner), Some(&mut grid), enemy)) {
                loco_grid_release(Some(&mut grid), enemy.cell);
                loco_spawner_killed(Some(&mut spawner), enemy.id);
            }
        }
    })
}

pub fn walk(rooms: usize) -> Duration {
    let level = level();
    median(|| {
        let mut walk = unsafe { loco_walk_new(level) }.unwrap();
        for door in 0..rooms as u32 - 1 {
            loco_walk_go_through(Some(&mut walk), door);
            while loco_walk_progress(Some(&walk)) < 1.0 {
                loco_walk_advance(Some(&mut walk), 1.0);
                while let Some(enemy) = next(|enemy| loco_walk_next(Some(&mut walk), enemy)) {
                    loco_walk_killed(Some(&mut walk), enemy.room, enemy.id);
                }
            }
        }
        assert_eq!(loco_walk_is_finished(Some(&walk)), 1);
    })
}

pub fn scene(_: usize) -> Duration {
    let level = level();
    median(|| unsafe { loco_string_free(made(loco_level_scene(level, c"gltf".as_ptr(), 1.0, 1.0))) })
}

pub fn compose(_: usize) -> Duration {
    let (kit, level) = (unsafe { loco_tile_kit_open(Some(&project()), c".".as_ptr()) }.unwrap(), level());
    median(|| unsafe { loco_tile_map_free(made(loco_tile_map_new(Some(&kit), level))) })
}

pub fn spawn_in_lanes(seconds: usize) -> Duration {
    let project = project();
    median(|| {
        let mut spawner = unsafe { loco_spawner_new(Some(&project), c"long".as_ptr(), 0) }.unwrap();
        for _ in 0..60 * seconds {
            loco_spawner_advance(Some(&mut spawner), 1.0 / 60.0);
            while let Some(enemy) = next(|enemy| loco_spawner_next_in_lane(Some(&mut spawner), enemy)) {
                loco_spawner_killed(Some(&mut spawner), enemy.id);
            }
        }
    })
}

pub fn query(_: usize) -> Duration {
    let (level, mut seen) = (level(), [0; 64]);
    let doors = unsafe { std::slice::from_raw_parts((*level).doors, (*level).door_count) };
    median(|| {
        let index = unsafe { loco_index_new(level) }.unwrap();
        for door in doors {
            let at = LocoLocation { x: door.position.x, y: door.position.y, elevation: 0.0 };
            next(|room| loco_index_room_at(Some(&index), at, room));
            assert!(
                unsafe { loco_index_visible_from(Some(&index), at, null(), 0, seen.as_mut_ptr(), seen.len()) } >= 0
            );
        }
    })
}

pub fn path(_: usize) -> Duration {
    let level = level();
    median(|| unsafe {
        let index = loco_index_new(level).unwrap();
        let mesh = loco_nav_mesh_new(Some(&index), 0.4, 1.0, null(), 0, null(), 0, None).unwrap();
        let point = |room| next(|point| loco_nav_mesh_random_point(Some(&mesh), room, 1, point)).unwrap();
        let [from, to] = [(*level).start, (*level).goal].map(point);
        assert!(loco_nav_mesh_path(Some(&mesh), from, to, null(), 0, null_mut(), 0) > 0);
    })
}

pub fn stream(sections: usize) -> Duration {
    let generator = unsafe { loco_generator_new(Some(&project()), c"endless".as_ptr()) }.unwrap();
    median(|| {
        let mut stream = loco_stream_new(Some(&generator), 7, 8).unwrap();
        (0..sections).for_each(|_| unsafe { loco_section_free(made(loco_stream_next(Some(&mut stream)))) });
    })
}

pub fn swap(_: usize) -> Duration {
    let (generator, level, mut rooms) = (generator(), level(), (1..99).cycle());
    median(|| unsafe { loco_level_free(loco_generator_swap(Some(&generator), level, rooms.next().unwrap(), 1, 1)) })
}
