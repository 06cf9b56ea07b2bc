//! Waves as messages: those of a mission, and those of the rooms of a level.

use std::ops::{Deref, DerefMut};

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use locolib::geometry::Location;
use locolib::level::{PlacedMarker, Walk};
use locolib::project::{Scenario, Subject};
use locolib::waves::{OpenLanes, Spawned, Spawner};

use crate::project::{Request, Requests};
use crate::{Built, LocoProject};

/// Asks for the waves of a mission. They begin once the project has loaded, and again when the mission is edited.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LocoWaves {
    /// Its project.
    pub project: Handle<LocoProject>,
    /// The name of the mission.
    pub mission: String,
    /// Its seed.
    pub seed: u64,
    /// How many play.
    pub players: u32,
}

impl LocoWaves {
    /// The mission for one player.
    pub fn new(project: Handle<LocoProject>, mission: impl Into<String>, seed: u64) -> Self {
        Self { project, mission: mission.into(), seed, players: 1 }
    }
}

impl Request for LocoWaves {
    fn project(&self) -> &Handle<LocoProject> {
        &self.project
    }
}

/// A mission under way.
#[derive(Component, Clone, Debug)]
pub struct Waves {
    /// Report events and stress to it, and save it. Report deaths with [`EnemyKilled`].
    pub spawner: Spawner,
    /// The mission, with the definition of each of its enemies.
    pub scenario: Scenario,
    /// By wave, the latest arrival that has begun.
    begun: Vec<Option<u32>>,
    is_cleared: bool,
}

/// The first enemy of an arrival of a wave is due.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaveBegan {
    /// The entity with the [`Waves`].
    pub waves: Entity,
    /// The row of the wave.
    pub wave: usize,
    /// Which arrival it is, from 0.
    pub arrival: u32,
}

/// The game is to create an enemy of a mission.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EnemyDue {
    /// The entity with the [`Waves`].
    pub waves: Entity,
    /// The enemy. Its `point` is the name of its lane.
    pub spawned: Spawned<locolib::Name>,
}

/// The game writes this when an enemy of a mission dies, by any cause.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnemyKilled {
    /// The entity with the [`Waves`].
    pub waves: Entity,
    /// The id that it spawned with.
    pub id: u32,
}

/// The last enemy of a wave has died.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaveCleared {
    /// The entity with the [`Waves`].
    pub waves: Entity,
    /// The row of the wave.
    pub wave: usize,
}

/// Every wave of a mission has come, and every enemy has died.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllCleared {
    /// The entity with the [`Waves`].
    pub waves: Entity,
}

/// A player in the level of this entity. The plug-in runs the fight of the player's room, and the game does the rest:
/// doors, keys, deaths and saves. It starts again when the level is built again.
#[derive(Component, Clone, Debug)]
pub struct LocoWalk(pub Walk);

impl Deref for LocoWalk {
    type Target = Walk;

    fn deref(&self) -> &Walk {
        &self.0
    }
}

impl DerefMut for LocoWalk {
    fn deref_mut(&mut self) -> &mut Walk {
        &mut self.0
    }
}

/// The game is to create an enemy in a room. Its death goes to [`Walk::fight_in_mut`].
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomEnemyDue {
    /// The entity with the [`LocoWalk`].
    pub level: Entity,
    /// The id of the room.
    pub room: usize,
    /// The enemy.
    pub spawned: Spawned<PlacedMarker>,
    /// The pose of its marker, in the space of `level`.
    pub transform: Transform,
}

pub(crate) fn start(mut requests: Requests<LocoWaves>, running: Query<&Waves>) {
    requests.serve(|mut entity, request, project, is_reload| {
        let scenario = project.scenario(Subject::Mission(&request.mission))?;
        if !(is_reload && running.get(entity.id()).is_ok_and(|waves| waves.scenario == scenario)) {
            let spawner = scenario.spawner(request.seed)?.with_players(request.players);
            entity.insert(Waves { spawner, scenario, begun: Vec::new(), is_cleared: false });
        }
        Ok(())
    });
}

pub(crate) fn count_deaths(
    mut deaths: MessageReader<EnemyKilled>,
    mut missions: Query<&mut Waves>,
    mut cleared: MessageWriter<WaveCleared>,
) {
    for &EnemyKilled { waves, id } in deaths.read() {
        if let Some(wave) = missions.get_mut(waves).ok().and_then(|mut mission| mission.spawner.killed(id)) {
            cleared.write(WaveCleared { waves, wave });
        }
    }
}

pub(crate) fn advance(
    time: Res<Time>,
    mut missions: Query<(Entity, &mut Waves)>,
    mut began: MessageWriter<WaveBegan>,
    mut due: MessageWriter<EnemyDue>,
    mut cleared: MessageWriter<AllCleared>,
) {
    for (waves, mut mission) in &mut missions {
        let Waves { spawner, begun, is_cleared, .. } = &mut *mission;
        begun.resize(spawner.table().waves.len(), None);
        spawner.advance(time.delta_secs_f64());
        while let Some(spawned) = spawner.spawn(&mut OpenLanes) {
            let Spawned { wave, arrival, .. } = spawned;
            if begun[wave] < Some(arrival) {
                begun[wave] = Some(arrival);
                began.write(WaveBegan { waves, wave, arrival });
            }
            due.write(EnemyDue { waves, spawned });
        }
        if !std::mem::replace(is_cleared, spawner.is_cleared()) && *is_cleared {
            cleared.write(AllCleared { waves });
        }
    }
}

pub(crate) fn advance_fights(
    time: Res<Time>,
    mut walks: Query<(Entity, &Built, &mut LocoWalk)>,
    mut due: MessageWriter<RoomEnemyDue>,
) {
    for (level, built, mut walk) in &mut walks {
        let room = walk.room();
        let Some(fight) = walk.fight_mut() else { continue };
        fight.advance(time.delta_secs_f64());
        while let Some(spawned) = fight.spawn() {
            let PlacedMarker { position, elevation, rotation, .. } = spawned.point;
            let transform = Transform::from_translation(built.translation(Location { position, elevation }));
            due.write(RoomEnemyDue {
                level,
                room,
                spawned,
                transform: transform.with_rotation(built.rotation(rotation)),
            });
        }
    }
}
