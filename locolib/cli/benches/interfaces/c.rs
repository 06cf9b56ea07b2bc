//! Each feature through the C interface, as [`rust`](crate::rust) has it.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

use std::mem::MaybeUninit;
use std::time::Duration;

use loco::*;

use crate::median;

fn project() -> Box<LocoProject> {
    unsafe { loco_project_load(c"game.ron".as_ptr()) }.unwrap()
}

fn generator() -> Box<LocoGenerator> {
    unsafe { loco_generator_new(Some(&project()), c"descent".as_ptr()) }.unwrap()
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
    let level = made(loco_generate(Some(&generator()), 1, 1));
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
