//! A player's way through a row of levels, and its saves.

use std::ffi::c_char;

use locolib::file::Syntax;
use locolib::playthrough::{Current, Itinerary, PlaythroughState, Savable};

use crate::boundary::{given, guard, handle, owned, text};
use crate::{LocoProject, LocoWalk};

/// One player's progress through a playthrough of levels.
pub struct LocoPlaythrough {
    itinerary: Itinerary,
    /// Its walk is as it began or was loaded. The game plays a copy, and hands that in to save.
    state: PlaythroughState,
}

/// A new player of the playthrough called `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_playthrough_new(
    project: Option<&LocoProject>,
    name: *const c_char,
    seed: u64,
) -> Option<Box<LocoPlaythrough>> {
    handle(|| {
        let itinerary = given(project, "project")?.0.itinerary(unsafe { text(name, "name") }?)?;
        Ok(LocoPlaythrough { state: itinerary.start(seed), itinerary })
    })
}

/// Goes on from a save, such as one of `locogen playthrough`. It fails if the save is damaged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_playthrough_load(
    project: Option<&LocoProject>,
    save: *const c_char,
) -> Option<Box<LocoPlaythrough>> {
    handle(|| {
        let state = PlaythroughState::from_save(unsafe { text(save, "save") }?)?;
        let itinerary = given(project, "project")?.0.itinerary(&state.playthrough)?;
        itinerary.current(&state)?;
        Ok(LocoPlaythrough { itinerary, state })
    })
}

/// All its progress, as text with a checksum. In a level, `walk` is the one that `loco_playthrough_begin_level` gave.
/// Between levels it is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_save(playthrough: Option<&LocoPlaythrough>, walk: Option<&LocoWalk>) -> *mut c_char {
    guard(|| {
        let mut state = given(playthrough, "playthrough")?.state.clone();
        match (&mut state.walk, walk) {
            (None, None) => {}
            (Some(begun), Some(LocoWalk { walk, .. })) if begun.level() == walk.level() => begun.clone_from(walk),
            (Some(_), _) => return Err("a level is being played; pass the walk that began it".into()),
            (None, Some(_)) => return Err("no level is being played; pass NULL for the walk".into()),
        }
        Ok(owned(state.to_save()?))
    })
}

/// A walk of the level that the save was in, or else of the next level, which this generates.
/// It fails if a train's mission is next.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_begin_level(playthrough: Option<&mut LocoPlaythrough>) -> Option<Box<LocoWalk>> {
    handle(|| {
        let LocoPlaythrough { itinerary, state } = given(playthrough, "playthrough")?;
        Ok(itinerary.begin_level(state)?.clone().into())
    })
}

/// Leaves the level for the next, and gives 0. The game decides when.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_finish_level(playthrough: Option<&mut LocoPlaythrough>) -> i32 {
    guard(|| {
        let LocoPlaythrough { itinerary, state } = given(playthrough, "playthrough")?;
        Ok(itinerary.finish_level(state).map(|()| 0)?)
    })
}

/// How many levels are finished.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_levels(playthrough: Option<&LocoPlaythrough>) -> i32 {
    guard(|| Ok(given(playthrough, "playthrough")?.state.levels.try_into()?))
}

/// Gives 1 if the last leg is finished, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_is_finished(playthrough: Option<&LocoPlaythrough>) -> i32 {
    guard(|| {
        let LocoPlaythrough { itinerary, state } = given(playthrough, "playthrough")?;
        Ok(matches!(itinerary.current(state)?, Current::Finished).into())
    })
}

/// The points so far, or 0 if `playthrough` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_score(playthrough: Option<&LocoPlaythrough>) -> i64 {
    playthrough.map_or(0, |playthrough| playthrough.state.score)
}

/// Sets the points, and gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_set_score(playthrough: Option<&mut LocoPlaythrough>, score: i64) -> i32 {
    guard(|| {
        given(playthrough, "playthrough")?.state.score = score;
        Ok(0)
    })
}

/// The game's own data, as a JSON object.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_data(playthrough: Option<&LocoPlaythrough>) -> *mut c_char {
    guard(|| Ok(owned(serde_json::to_string(&given(playthrough, "playthrough")?.state.data)?)))
}

/// Replaces the game's own data with a JSON object of strings, numbers and bools, and gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_playthrough_set_data(
    playthrough: Option<&mut LocoPlaythrough>,
    json: *const c_char,
) -> i32 {
    guard(|| {
        given(playthrough, "playthrough")?.state.data = Syntax::Json.read(unsafe { text(json, "json") }?)?;
        Ok(0)
    })
}

/// Frees a playthrough. Its walks live on.
#[unsafe(no_mangle)]
pub extern "C" fn loco_playthrough_free(playthrough: Option<Box<LocoPlaythrough>>) {
    drop(playthrough);
}
