//! Saves and redraws.

use std::ffi::CString;
use std::mem::MaybeUninit;

use loco::*;
use locolib::Project;
use locolib::level::Walk;
use locolib::playthrough::{PlaythroughState, Savable};

use crate::{assert_fails, open, take};

fn level_json(level: *mut LocoLevel) -> String {
    let json = take(unsafe { loco_level_json(level) });
    unsafe { loco_level_free(level) };
    json
}

/// Goes forward until a fight has begun, and lets its first enemies come.
fn walk_into_a_fight(walk: &mut LocoWalk) -> Vec<u32> {
    let level = Walk::from_save(&take(loco_walk_save(Some(walk)))).unwrap().level().clone();
    while loco_walk_progress(Some(walk)) == 1.0 {
        let here = loco_walk_room(Some(walk)) as usize;
        let onward = level.doors.iter().position(|door| door.rooms[0] == here).unwrap();
        assert!(loco_walk_go_through(Some(walk), onward as u32) >= 0);
    }
    loco_walk_advance(Some(walk), 5.0);
    let mut spawn = MaybeUninit::uninit();
    std::iter::from_fn(|| {
        (loco_walk_next(Some(walk), Some(&mut spawn)) == 1).then(|| unsafe { spawn.assume_init() }.id)
    })
    .collect()
}

#[test]
fn a_walk_goes_on_from_its_save_with_its_living_enemies() {
    let generator = unsafe { loco_generator_new(Some(&open(&Project::sample())), c"sector".as_ptr()) };
    let level = loco_generate(generator.as_deref(), 7, 1);
    let mut walk = unsafe { loco_walk_new(level) }.unwrap();
    let enemies = walk_into_a_fight(&mut walk);
    let room = loco_walk_room(Some(&walk));
    assert_eq!(loco_walk_killed(Some(&mut walk), room as u32, enemies[0]), 1);

    let save = take(loco_walk_save(Some(&walk)));
    let mut loaded = unsafe { loco_walk_load(CString::new(&*save).unwrap().as_ptr()) }.unwrap();
    assert_eq!(loco_walk_room(Some(&loaded)), room);
    assert_eq!(level_json(loco_walk_level(Some(&loaded))), level_json(level));
    let mut spawn = MaybeUninit::uninit();
    let living = (0..).map_while(|nth| {
        (loco_walk_living(Some(&mut loaded), nth, Some(&mut spawn)) == 1).then(|| unsafe { spawn.assume_init() }.id)
    });
    assert!(enemies.len() > 1 && living.eq(enemies[1..].iter().copied()));

    let edited = CString::new(save.replacen("sector", "sectar", 1)).unwrap();
    assert_fails(unsafe { loco_walk_load(edited.as_ptr()) }.is_none(), "damaged");
}

#[test]
fn a_playthrough_that_is_saved_in_each_level_meets_the_levels_of_rust() {
    let (sample, project) = (Project::sample(), open(&Project::sample()));
    let mut run = unsafe { loco_playthrough_new(Some(&project), c"station".as_ptr(), 7) }.unwrap();
    assert_eq!(loco_playthrough_set_score(Some(&mut run), -5), 0);
    assert_eq!(unsafe { loco_playthrough_set_data(Some(&mut run), cr#"{"hat":true}"#.as_ptr()) }, 0);
    assert_fails(
        unsafe { loco_playthrough_set_data(Some(&mut run), cr#"{"hat":[]}"#.as_ptr()) } < 0,
        "a property must",
    );

    let mut earlier = None;
    for expected in sample.itinerary("station").unwrap().levels(7) {
        assert_eq!(loco_playthrough_is_finished(Some(&run)), 0);
        let mut walk = loco_playthrough_begin_level(Some(&mut run)).unwrap();
        let expected = expected.unwrap();
        let door = expected.doors.iter().position(|door| door.rooms[0] == expected.start).unwrap();
        let room = loco_walk_go_through(Some(&mut walk), door as u32);
        assert_fails(loco_playthrough_save(Some(&run), earlier.as_deref()).is_null(), "pass the walk that began it");

        let save = take(loco_playthrough_save(Some(&run), Some(&walk)));
        assert_eq!(PlaythroughState::from_save(&save).unwrap().walk.unwrap().level(), &expected);
        run = unsafe { loco_playthrough_load(Some(&project), CString::new(save).unwrap().as_ptr()) }.unwrap();
        assert_eq!(loco_walk_room(loco_playthrough_begin_level(Some(&mut run)).as_deref()), room);
        assert_eq!(loco_playthrough_finish_level(Some(&mut run)), 0);
        earlier = Some(walk);
    }
    assert_eq!((loco_playthrough_is_finished(Some(&run)), loco_playthrough_levels(Some(&run))), (1, 4));
    assert_eq!(loco_playthrough_score(Some(&run)), -5);
    assert_eq!(take(loco_playthrough_data(Some(&run))), r#"{"hat":true}"#);
    assert_fails(loco_playthrough_save(Some(&run), earlier.as_deref()).is_null(), "no level is being played");
    assert_fails(loco_playthrough_begin_level(Some(&mut run)).is_none(), "finished");
}

#[test]
fn redraws_and_swaps_are_those_of_rust() {
    let rust = Project::sample().generator("sector").unwrap();
    let (old, json) = (rust.generate(7).unwrap(), |level| serde_json::to_string(&level).unwrap());
    let generator = unsafe { loco_generator_new(Some(&open(&Project::sample())), c"sector".as_ptr()) };
    let (generator, keep) = (generator.as_deref(), [1, 2]);
    let level = loco_generate(generator, 7, 1);
    unsafe {
        let redrawn = loco_generator_redraw(generator, level, keep.as_ptr(), 2, 9, 1);
        assert_eq!(level_json(redrawn), json(rust.redraw(&old, &[1, 2], 9).unwrap()));
        assert_eq!(level_json(loco_generator_swap(generator, level, 2, 9, 1)), json(rust.swap(&old, 2, 9).unwrap()));
        assert_fails(loco_generator_redraw(generator, level, std::ptr::null(), 2, 9, 1).is_null(), "`keep` is NULL");
        assert_fails(loco_generator_swap(generator, level, 9999, 9, 1).is_null(), "room");
        loco_level_free(level);
    }
}
