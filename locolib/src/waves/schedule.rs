//! A wave table compiled for the spawner.

use std::collections::BTreeMap;

use super::waits::Waits;
use super::{Side, Wave, WaveSide, WaveTable};
use crate::Name;
use crate::random::Fingerprint;

/// What never changes while a table is played.
#[derive(Debug)]
pub(super) struct Schedule {
    pub table: WaveTable,
    pub rows: Vec<Row>,
    pub waits: Waits,
    /// By name.
    pub enemies: Vec<Name>,
    pub lanes: Vec<Name>,
    pub has_bosses: bool,
}

/// A wave's names, as indices.
#[derive(Debug)]
pub(super) struct Row {
    /// The lanes that it may come by.
    pub lanes: Vec<u32>,
    /// The kind of enemy of each of its spawns.
    pub kinds: Vec<u32>,
    /// By name, so that the order of the file changes nothing.
    pub pool: Vec<Candidate>,
    /// For a wave of a train that names no lanes, its side.
    side: Option<WaveSide>,
    pub arrivals: u64,
    /// The size of every arrival for one player, if they are all alike.
    pub size: Option<u32>,
}

/// An enemy of a pool.
#[derive(Debug)]
pub(super) struct Candidate {
    pub kind: u32,
    pub weight: f64,
    pub threat: f64,
    pub unlock: f64,
}

impl Schedule {
    /// `table` must be valid.
    pub fn new(table: WaveTable) -> Self {
        let (enemies, lanes) = (Vec::from_iter(table.enemies()), table.all_lanes());
        let kind = |name: &str| enemies.partition_point(|&other| other < name) as u32;
        let lane_numbers: BTreeMap<&str, u32> = lanes.iter().copied().zip(0..).collect();
        let compile = |wave: &Wave| {
            let pool = wave.draw.iter().flat_map(|draw| {
                draw.pool.sorted().into_iter().map(|(enemy, &weight)| Candidate {
                    kind: kind(enemy),
                    weight,
                    threat: table.threat[enemy],
                    unlock: draw.unlocks_at(enemy),
                })
            });
            Row {
                lanes: wave.lanes_among(&table.lanes).into_iter().map(|lane| lane_numbers[lane]).collect(),
                kinds: wave.spawns.iter().map(|spawn| kind(&spawn.enemy)).collect(),
                pool: pool.collect(),
                side: (table.lanes.is_empty() && wave.named_lanes().is_empty()).then(|| wave.side.unwrap_or_default()),
                arrivals: wave.arrivals(),
                size: (!wave.varies() && wave.growth == 0.0).then(|| wave.size() as u32),
            }
        };
        Self {
            rows: table.waves.iter().map(compile).collect(),
            waits: Waits::new(&table.waves),
            enemies: enemies.iter().map(|&name| name.into()).collect(),
            lanes: lanes.into_iter().map(Name::from).collect(),
            has_bosses: table.waves.iter().any(|wave| wave.boss),
            table,
        }
    }

    /// The side of the train that a lane is, if it is one.
    #[inline]
    pub fn side(&self, lane: usize) -> Option<Side> {
        Side::ALL.get(lane).copied().filter(|_| self.table.lanes.is_empty())
    }

    /// The lanes that a row's enemies take in turn, and the position among them of the first enemy's.
    ///
    /// The draw depends on nothing that happens in play, so every player of a seed meets the same sides.
    #[inline]
    pub fn route(&self, row: u32, seed: u64) -> (&[u32], u32) {
        let Row { lanes, side, .. } = &self.rows[row as usize];
        let drawn = || (Fingerprint::default().with(seed).with(row.into()).0 & 1) as usize;
        match side {
            Some(WaveSide::Random) => (&lanes[drawn()..][..1], 0),
            Some(WaveSide::Both) => (lanes, drawn() as u32),
            _ => (lanes, 0),
        }
    }
}
