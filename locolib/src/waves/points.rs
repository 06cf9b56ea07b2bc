//! Where enemies appear.

use super::Side;
use crate::Name;
use crate::random::Random;

/// Where an enemy is to appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    /// On this side of the train.
    Side(Side),
    /// In the lane with this name, or at a marker with this tag.
    Marker(&'a str),
}

impl<'a> Origin<'a> {
    /// The name of the lane. A train's are `left` and `right`.
    pub fn lane(self) -> &'a str {
        match self {
            Self::Side(side) => side.name(),
            Self::Marker(tag) => tag,
        }
    }
}

/// The places where enemies can appear. A closure with the arguments of [`claim`](Self::claim) is one.
pub trait SpawnPoints {
    /// One place.
    type Point;

    /// Takes a free point of `origin` for enemy `id`. With `None` the enemy waits, and the spawner asks again.
    fn claim(&mut self, origin: Origin<'_>, id: u32, random: &mut Random) -> Option<Self::Point>;
}

impl<P, F: FnMut(Origin<'_>, u32, &mut Random) -> Option<P>> SpawnPoints for F {
    type Point = P;

    fn claim(&mut self, origin: Origin<'_>, id: u32, random: &mut Random) -> Option<P> {
        self(origin, id, random)
    }
}

/// Lanes that always have room. A point is the lane's name.
#[derive(Clone, Copy, Debug)]
pub struct OpenLanes;

impl SpawnPoints for OpenLanes {
    type Point = Name;

    fn claim(&mut self, origin: Origin<'_>, _: u32, _: &mut Random) -> Option<Name> {
        Some(origin.lane().into())
    }
}

/// An enemy that has just appeared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawned<P> {
    /// Its number, counted from 0. Give it to [`Spawner::killed`](super::Spawner::killed) when it dies.
    pub id: u32,
    /// Its name.
    pub enemy: Name,
    /// The position of that name in [`Spawner::enemies`](super::Spawner::enemies).
    pub kind: usize,
    /// The row of its wave.
    pub wave: usize,
    /// Which arrival of that wave it is of, from 0.
    pub arrival: u32,
    /// The position of its lane in [`Spawner::lanes`](super::Spawner::lanes).
    pub lane: usize,
    /// The factor on its health, shield and damage: the table's strength times its wave's.
    pub strength: f64,
    /// Whether it is a boss.
    pub boss: bool,
    /// Where it is.
    pub point: P,
}

impl<P> Spawned<P> {
    /// The same enemy at another point.
    pub fn at<Q>(self, point: Q) -> Spawned<Q> {
        let Self { id, enemy, kind, wave, arrival, lane, strength, boss, point: _ } = self;
        Spawned { id, enemy, kind, wave, arrival, lane, strength, boss, point }
    }
}
