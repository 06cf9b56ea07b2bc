//! The spawner of a mission or an encounter.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use locolib::mission::{Cell, Enemy};
use locolib::playthrough::Savable;
use locolib::project::{Setting, Subject};
use locolib::random::Random;
use locolib::waves::{Origin, Side, Spawned, Spawner, SpawnerState};

use crate::boundary::{Result, c_string, given, guard, handle, owned, text};
use crate::{LocoCell, LocoGrid, LocoProject};

/// Plays the waves of a mission or an encounter, for a game with its own combat.
pub struct LocoSpawner {
    spawner: Spawner,
    /// The name, the asset and the definition of each kind.
    kinds: Vec<(CString, CString, Enemy)>,
    lanes: Vec<CString>,
    /// Whether the game has shut each lane.
    shut: Vec<bool>,
    has_train: bool,
    time_limit: f64,
}

/// An enemy that has just appeared beside a train. Its strings last as long as the spawner.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoSpawn {
    /// Its name.
    pub enemy: *const c_char,
    /// What the game loads for it.
    pub asset: *const c_char,
    /// Its health, at the strength of the mission and of its wave.
    pub health: f64,
    /// Its shield, at that strength.
    pub shield: f64,
    /// Units a second.
    pub speed: f64,
    /// Its number, counted from 0.
    pub id: u32,
    /// The place of its name among the mission's enemies, in alphabetical order.
    pub kind: u32,
    /// The row of its wave.
    pub wave: u32,
    /// The cell that it holds.
    pub cell: LocoCell,
}

/// An enemy that has just appeared in a lane. Its strings last as long as the spawner.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LocoLaneSpawn {
    /// Its name.
    pub enemy: *const c_char,
    /// What the game loads for it.
    pub asset: *const c_char,
    /// The name of its lane.
    pub lane_name: *const c_char,
    /// Its health, times its strength.
    pub health: f64,
    /// Its shield, times its strength.
    pub shield: f64,
    /// Units a second.
    pub speed: f64,
    /// The factor on its health, shield and damage.
    pub strength: f64,
    /// Its number, counted from 0.
    pub id: u32,
    /// The place of its name among the table's enemies, in alphabetical order.
    pub kind: u32,
    /// The row of its wave.
    pub wave: u32,
    /// Which arrival of that wave it is of, from 0.
    pub arrival: u32,
    /// The number of its lane, from 0.
    pub lane: u32,
    /// 1 if it is a boss, and 0 if not.
    pub boss: u32,
}

impl LocoSpawner {
    fn new(project: Option<&LocoProject>, subject: Subject, seed: u64) -> Result<Self> {
        let scenario = given(project, "project")?.0.scenario(subject)?;
        let spawner = scenario.spawner(seed)?;
        let kinds =
            scenario.enemies.iter().map(|(name, enemy)| (c_string(name), c_string(&enemy.asset), enemy.clone()));
        Ok(Self {
            kinds: kinds.collect(),
            lanes: spawner.lanes().iter().map(|lane| c_string(lane.as_str())).collect(),
            shut: vec![false; spawner.lanes().len()],
            has_train: matches!(scenario.setting, Setting::Train { .. }),
            time_limit: scenario.time_limit.unwrap_or(0.0),
            spawner,
        })
    }

    fn describe<P>(&self, spawned: &Spawned<P>) -> LocoLaneSpawn {
        let ((name, asset, enemy), strength) = (&self.kinds[spawned.kind], spawned.strength);
        LocoLaneSpawn {
            enemy: name.as_ptr(),
            asset: asset.as_ptr(),
            lane_name: self.lanes[spawned.lane].as_ptr(),
            health: enemy.durability.health * strength,
            shield: enemy.durability.shield * strength,
            speed: enemy.movement.speed,
            strength,
            id: spawned.id,
            kind: spawned.kind as u32,
            wave: spawned.wave as u32,
            arrival: spawned.arrival,
            lane: spawned.lane as u32,
            boss: spawned.boss.into(),
        }
    }

    /// The next enemy of a lane that is not shut, at the point that `claim` gives.
    fn next<P>(&mut self, mut claim: impl FnMut(Origin<'_>, u32, &mut Random) -> Option<P>) -> Option<Spawned<P>> {
        let Self { spawner, lanes, shut, .. } = self;
        spawner.spawn(&mut |origin: Origin<'_>, id: u32, random: &mut Random| {
            let is_shut =
                lanes.iter().zip(&*shut).any(|(lane, &shut)| shut && lane.to_bytes() == origin.lane().as_bytes());
            if is_shut { None } else { claim(origin, id, random) }
        })
    }

    fn lane(&self, lane: u32) -> Result<usize> {
        let found = Some(lane as usize).filter(|&lane| lane < self.lanes.len());
        Ok(found.ok_or_else(|| format!("there is no lane {lane}: the table has {}", self.lanes.len()))?)
    }
}

/// The spawner of a mission, at time 0 and for one player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_spawner_new(
    project: Option<&LocoProject>,
    mission: *const c_char,
    seed: u64,
) -> Option<Box<LocoSpawner>> {
    handle(|| LocoSpawner::new(project, Subject::Mission(unsafe { text(mission, "mission") }?), seed))
}

/// The same for an encounter by itself. Its lanes are its marker tags, in alphabetical order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_spawner_new_encounter(
    project: Option<&LocoProject>,
    encounter: *const c_char,
    seed: u64,
) -> Option<Box<LocoSpawner>> {
    handle(|| LocoSpawner::new(project, Subject::Encounter(unsafe { text(encounter, "encounter") }?), seed))
}

/// Says how many play, and gives 0. It fails once the spawner has begun.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_set_players(spawner: Option<&mut LocoSpawner>, players: u32) -> i32 {
    guard(|| match given(spawner, "spawner")?.spawner.set_players(players) {
        true => Ok(0),
        false => Err("the spawner has begun; set the players before anything else".into()),
    })
}

/// How many lanes it has. A train's are "left" and "right".
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_lane_count(spawner: Option<&LocoSpawner>) -> i32 {
    guard(|| Ok(given(spawner, "spawner")?.lanes.len().try_into()?))
}

/// The name of a lane. It lasts as long as the spawner.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_lane_name(spawner: Option<&LocoSpawner>, lane: u32) -> *const c_char {
    let name = || given(spawner, "spawner").and_then(|spawner| Ok(spawner.lanes[spawner.lane(lane)?].as_ptr()));
    guard(|| Ok(name()?.cast_mut()))
}

/// With `shut` not 0, makes the enemies of a lane wait, as when it has no room. With 0 they come again. Gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_shut_lane(spawner: Option<&mut LocoSpawner>, lane: u32, shut: i32) -> i32 {
    guard(|| {
        let spawner = given(spawner, "spawner")?;
        let lane = spawner.lane(lane)?;
        spawner.shut[lane] = shut != 0;
        Ok(0)
    })
}

/// The seconds after which the mission or encounter is over, or 0 if it sets none. The game ends it.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_time_limit(spawner: Option<&LocoSpawner>) -> f64 {
    guard(|| Ok(given(spawner, "spawner")?.time_limit))
}

/// Lets `seconds` pass, and gives 0. Then call `loco_spawner_next_in_lane` or `loco_spawner_next` until it gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_advance(spawner: Option<&mut LocoSpawner>, seconds: f64) -> i32 {
    guard(|| given(spawner, "spawner").map(|spawner| spawner.spawner.advance(seconds)).map(|()| 0))
}

/// Gives 1 and puts the next enemy that is due in `*spawn`, or gives 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_next_in_lane(
    spawner: Option<&mut LocoSpawner>,
    spawn: Option<&mut MaybeUninit<LocoLaneSpawn>>,
) -> i32 {
    guard(|| {
        let (spawner, spawn) = (given(spawner, "spawner")?, given(spawn, "spawn")?);
        let Some(spawned) = spawner.next(|_, _, _| Some(())) else { return Ok(0) };
        spawn.write(spawner.describe(&spawned));
        Ok(1)
    })
}

/// Gives 1 and puts the next enemy that is due beside a train in `*spawn`, or gives 0.
/// The enemy takes a free cell of the grid's furthest row, and waits if there is none.
/// If `grid` is NULL it never waits, and only its cell's side is set.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_next(
    spawner: Option<&mut LocoSpawner>,
    mut grid: Option<&mut LocoGrid>,
    spawn: Option<&mut MaybeUninit<LocoSpawn>>,
) -> i32 {
    guard(|| {
        let (spawner, spawn) = (given(spawner, "spawner")?, given(spawn, "spawn")?);
        if !spawner.has_train {
            return Err("the table has lanes, and no train; call `loco_spawner_next_in_lane`".into());
        }
        let spawned = spawner.next(|origin, id, random| {
            let side = if origin == Origin::Side(Side::Right) { Side::Right } else { Side::Left };
            let cell = grid.as_mut().map_or(Some(Cell::default()), |it| it.grid.claim_spawn_cell(side, id, random))?;
            Some(LocoCell::new(side, cell))
        });
        let Some(spawned) = spawned else { return Ok(0) };
        let LocoLaneSpawn { enemy, asset, health, shield, speed, id, kind, wave, .. } = spawner.describe(&spawned);
        spawn.write(LocoSpawn { enemy, asset, health, shield, speed, id, kind, wave, cell: spawned.point });
        Ok(1)
    })
}

/// Reports a death, by any cause. Gives 1 if that cleared its wave, and 0 if not. On a grid, release its cell too.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_killed(spawner: Option<&mut LocoSpawner>, id: u32) -> i32 {
    guard(|| Ok(given(spawner, "spawner")?.spawner.killed(id).is_some().into()))
}

/// Reports something that has happened in the game. Gives 1 if a wave was waiting for it, and 0 if not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_spawner_report(spawner: Option<&mut LocoSpawner>, event: *const c_char) -> i32 {
    guard(|| Ok(given(spawner, "spawner")?.spawner.report(unsafe { text(event, "event") }?).into()))
}

/// Reports how hard pressed the players are. Gives 1 if drawn waves now hold back, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_set_stress(spawner: Option<&mut LocoSpawner>, stress: f64) -> i32 {
    guard(|| {
        let spawner = &mut given(spawner, "spawner")?.spawner;
        spawner.set_stress(stress);
        Ok(spawner.is_holding_back().into())
    })
}

/// Gives 1 if every wave has come and every enemy has died, and 0 if not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_is_cleared(spawner: Option<&LocoSpawner>) -> i32 {
    guard(|| Ok(given(spawner, "spawner")?.spawner.is_cleared().into()))
}

/// Its state at this moment, as text with a checksum. The game saves its living enemies and shut lanes itself.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_save(spawner: Option<&LocoSpawner>) -> *mut c_char {
    guard(|| Ok(owned(given(spawner, "spawner")?.spawner.state().to_save()?)))
}

/// Goes on from a save, with its seed and players, and gives 0. It fails, and changes nothing, if the save is damaged
/// or of another table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_spawner_load(spawner: Option<&mut LocoSpawner>, save: *const c_char) -> i32 {
    guard(|| {
        let spawner = &mut given(spawner, "spawner")?.spawner;
        *spawner = spawner.restored(&SpawnerState::from_save(unsafe { text(save, "save") }?)?)?;
        Ok(0)
    })
}

/// Frees a spawner.
#[unsafe(no_mangle)]
pub extern "C" fn loco_spawner_free(spawner: Option<Box<LocoSpawner>>) {
    drop(spawner);
}
