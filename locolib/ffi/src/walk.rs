//! A player in a level, and its encounters.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use locolib::level::{Barrier, Fight, PlacedMarker, Walk};
use locolib::playthrough::Savable;
use locolib::waves::Spawned;

use crate::boundary::{fill, given, guard, handle, owned, text};
use crate::level::{Arena, export, source};
use crate::{LocoLevel, LocoMarker};

/// A player in a level: the room, the keys, the fights, and which doors open.
pub struct LocoWalk {
    pub(crate) walk: Walk,
    /// Holds the strings of the last enemy.
    arena: Arena,
}

/// What keeps the player from going through a door.
#[repr(C)]
pub enum LocoBarrier {
    /// Nothing.
    None,
    /// The door is not in the player's room.
    Elsewhere,
    /// The room's objective is not met.
    Objective,
    /// It opens only from the other side.
    OneWay,
    /// The player lacks its key.
    Locked,
}

/// An enemy that has just appeared in a room. What it points to lasts until the walk gives another.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoRoomSpawn {
    /// Its name.
    pub enemy: *const c_char,
    /// The factor on its health and damage.
    pub strength: f64,
    /// The id of its room.
    pub room: u32,
    /// Its number in that room, counted from 0.
    pub id: u32,
    /// The row of its wave.
    pub wave: u32,
    /// 1 if it is a boss, and 0 if not.
    pub boss: u32,
    /// Where it appears.
    pub marker: LocoMarker,
}

impl From<Walk> for LocoWalk {
    fn from(walk: Walk) -> Self {
        Self { walk, arena: Arena::default() }
    }
}

impl LocoWalk {
    fn describe(&mut self, spawned: &Spawned<PlacedMarker>) -> LocoRoomSpawn {
        self.arena.clear();
        LocoRoomSpawn {
            enemy: self.arena.text(&spawned.enemy),
            strength: spawned.strength,
            room: self.walk.room() as u32,
            id: spawned.id,
            wave: spawned.wave as u32,
            boss: spawned.boss.into(),
            marker: self.arena.marker(&spawned.point),
        }
    }
}

/// A player in the level's start room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_walk_new(level: *const LocoLevel) -> Option<Box<LocoWalk>> {
    handle(|| Ok(Walk::new(unsafe { source(level) }?.clone())?.into()))
}

/// The id of the room that the player is in.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_room(walk: Option<&LocoWalk>) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.room().try_into()?))
}

/// The elevation at which the player came into that room, or NaN if `walk` is null.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_elevation(walk: Option<&LocoWalk>) -> f64 {
    walk.map_or(f64::NAN, |walk| walk.walk.elevation())
}

/// The `LocoBarrier` at a door, given by its index in the level.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_barrier(walk: Option<&LocoWalk>, door: u32) -> i32 {
    guard(|| {
        Ok(match given(walk, "walk")?.walk.beyond(door as usize) {
            Ok(_) => LocoBarrier::None,
            Err(Barrier::Elsewhere) => LocoBarrier::Elsewhere,
            Err(Barrier::Objective) => LocoBarrier::Objective,
            Err(Barrier::OneWay) => LocoBarrier::OneWay,
            Err(Barrier::Locked(_)) => LocoBarrier::Locked,
        } as i32)
    })
}

/// Moves the player through a door, and gives the id of the room beyond. It fails at a barrier.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_go_through(walk: Option<&mut LocoWalk>, door: u32) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.go_through(door as usize)?.try_into()?))
}

/// Puts the player in any room, as for a respawn or fast travel. Gives 1 if the level has that room, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_teleport(walk: Option<&mut LocoWalk>, room: u32) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.teleport(room as usize).into()))
}

/// Lists the ids of the rooms that the player has been in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_walk_visited(walk: Option<&LocoWalk>, out: *mut u32, capacity: usize) -> i32 {
    guard(|| unsafe { fill(out, capacity, given(walk, "walk")?.walk.visited().map(|room| room as u32)) })
}

/// Picks up a key. Gives 1 if it lay in the player's room, and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_walk_take_key(walk: Option<&mut LocoWalk>, name: *const c_char) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.take_key(unsafe { text(name, "name") }?).into()))
}

/// Lets `seconds` pass in the player's room, and gives 0. Then call `loco_walk_next` until it gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_advance(walk: Option<&mut LocoWalk>, seconds: f64) -> i32 {
    guard(|| {
        if let Some(fight) = given(walk, "walk")?.walk.fight_mut() {
            fight.advance(seconds);
        }
        Ok(0)
    })
}

/// Gives 1 and puts the next enemy that is due in the player's room in `*spawn`, or gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_next(walk: Option<&mut LocoWalk>, spawn: Option<&mut MaybeUninit<LocoRoomSpawn>>) -> i32 {
    guard(|| {
        let (walk, spawn) = (given(walk, "walk")?, given(spawn, "spawn")?);
        let Some(spawned) = walk.walk.fight_mut().and_then(Fight::spawn) else { return Ok(0) };
        spawn.write(walk.describe(&spawned));
        Ok(1)
    })
}

/// Reports the death of the enemy that had this `room` and `id`. Gives 1 if it was alive, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_killed(walk: Option<&mut LocoWalk>, room: u32, id: u32) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.fight_in_mut(room as usize).is_some_and(|fight| fight.killed(id)).into()))
}

/// Reports something that the player has done. Gives 1 if the encounter of the player's room waited for it, and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_walk_report(walk: Option<&mut LocoWalk>, name: *const c_char) -> i32 {
    guard(|| {
        let (fight, name) = (given(walk, "walk")?.walk.fight_mut(), unsafe { text(name, "name") }?);
        Ok(fight.is_some_and(|fight| fight.report(name)).into())
    })
}

/// Says how many play the encounter of the player's room. Call it on entering: it gives 1 if the encounter had not
/// begun, and 0, changing nothing, if it had or there is none.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_set_players(walk: Option<&mut LocoWalk>, players: u32) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.fight_mut().is_some_and(|fight| fight.set_players(players)).into()))
}

/// Reports how hard pressed the players are to the encounter of their room, and gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_set_stress(walk: Option<&mut LocoWalk>, stress: f64) -> i32 {
    guard(|| {
        if let Some(fight) = given(walk, "walk")?.walk.fight_mut() {
            fight.set_stress(stress);
        }
        Ok(0)
    })
}

/// How much of the objective of the player's room is met, from 0 to 1. It is 1 when it is met, or there is none.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_progress(walk: Option<&LocoWalk>) -> f64 {
    guard(|| Ok(given(walk, "walk")?.walk.fight().map_or(1.0, Fight::progress)))
}

/// Gives 1 if the player is in the goal and has met its objective, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_is_finished(walk: Option<&LocoWalk>) -> i32 {
    guard(|| Ok(given(walk, "walk")?.walk.is_finished().into()))
}

/// Its level, the player's room, the keys and the fights, as text with a checksum.
/// The game saves where its enemies have moved to, and their health.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_save(walk: Option<&LocoWalk>) -> *mut c_char {
    guard(|| Ok(owned(given(walk, "walk")?.walk.to_save()?)))
}

/// Goes on from a save. It needs no project.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_walk_load(save: *const c_char) -> Option<Box<LocoWalk>> {
    handle(|| Ok(Walk::from_save(unsafe { text(save, "save") }?)?.into()))
}

/// A copy of its level, to build after loading. Free it as any other.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_level(walk: Option<&LocoWalk>) -> *mut LocoLevel {
    guard(|| Ok(export(given(walk, "walk")?.walk.level().clone())))
}

/// Gives 1 and puts the `nth` living enemy of the player's room in `*spawn`, from 0, or gives 0 if there are fewer.
/// After loading, create these again.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_living(
    walk: Option<&mut LocoWalk>,
    nth: u32,
    spawn: Option<&mut MaybeUninit<LocoRoomSpawn>>,
) -> i32 {
    guard(|| {
        let (walk, spawn) = (given(walk, "walk")?, given(spawn, "spawn")?);
        let living = walk.walk.fight().and_then(|fight| fight.living().nth(nth as usize).cloned());
        Ok(living.map(|living| spawn.write(walk.describe(&living))).is_some().into())
    })
}

/// Frees a walk.
#[unsafe(no_mangle)]
pub extern "C" fn loco_walk_free(walk: Option<Box<LocoWalk>>) {
    drop(walk);
}
