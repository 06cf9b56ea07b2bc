//! Someone on foot in an assembled level.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::triangles::{elevation_at, hit, normal};
use super::{Assembly, Measures};
use crate::encounter::{Barrier, Walk};
use crate::geometry::{Polygon, Rect, direction, nearest_on};
use crate::level::Opening;

/// A person's height in metres, and their other measures as shares of it.
const STATURE: f64 = 1.75;
const STEP: f64 = 0.3;
const RADIUS: f64 = 0.17;
const REACH: f64 = 1.0;

/// A [`Walk`] with a body: walls stop it, floors and stairs carry it, and it picks up the keys that it comes to.
#[derive(Clone, Debug)]
pub struct Walker {
    walk: Walk,
    assembly: Arc<Assembly>,
    position: DVec3,
    stature: f64,
}

impl Walker {
    /// Stands in the room that `walk` is in. `assembly` must be that of its level.
    pub fn new(walk: Walk, assembly: Arc<Assembly>, measures: Measures) -> Self {
        let level = walk.level();
        let heights = level.rooms.iter().filter(|room| room.height > 0.0).map(|room| 0.6 * room.height);
        let widths = level.doors.iter().map(|door| 1.8 * door.from.distance(door.to));
        let stature =
            heights.chain(widths).filter(|&most| most > 0.0).fold(STATURE / measures.metres_per_unit, f64::min);
        let Rect { min, max } = Rect::around(level.rooms[walk.room()].outline.iter().copied()).unwrap_or_default();
        let mut walker = Self { walk, assembly, position: DVec3::ZERO, stature };
        walker.stand_near(DVec2::from(min).midpoint(max.into()));
        walker
    }

    /// The room, the keys and the fights.
    pub fn walk(&self) -> &Walk {
        &self.walk
    }

    /// The same, to advance a fight.
    pub fn walk_mut(&mut self) -> &mut Walk {
        &mut self.walk
    }

    /// Where its feet are, with z up.
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// Its height: that of a person, or less where the rooms are too small for one.
    pub fn stature(&self) -> f64 {
        self.stature
    }

    /// Goes as far along `way` as it can, sliding along walls. `Err` is why a door that it came to stayed shut.
    pub fn step(&mut self, way: DVec2) -> Result<(), Barrier> {
        const MOST_STRIDES: f64 = 1000.0;
        let strides = (way.length() / (0.5 * RADIUS * self.stature)).ceil().min(MOST_STRIDES);
        for _ in 0..strides as u32 {
            for turn in [0.0, 30.0, -30.0, 55.0, -55.0, 75.0, -75.0].map(direction) {
                if self.stride(turn.rotate(way / strides) * turn.x)? {
                    break;
                }
            }
            let is_near = |at: DVec2| at.distance(self.position.xy()) <= REACH * self.stature;
            let near = self.walk.keys_here().find(|key| is_near(key.position.vector())).map(|key| key.name.clone());
            near.inspect(|name| _ = self.walk.take_key(name));
        }
        Ok(())
    }

    /// The hatch within reach that leads up, or the one that leads down, as an index into the level's doors.
    pub fn hatch(&self, upward: bool) -> Option<usize> {
        self.walk.doors().iter().copied().find(|&index| {
            let door = &self.walk.level().doors[index];
            let reach = door.from.distance(door.to) / 2.0 + REACH * self.stature;
            let leads_up = (door.opening == Opening::Ceiling) == (door.rooms[0] == self.walk.room());
            door.opening != Opening::Wall
                && leads_up == upward
                && door.position.vector().distance(self.position.xy()) <= reach
        })
    }

    /// Climbs through that hatch. Gives whether there is one.
    pub fn climb(&mut self, upward: bool) -> Result<bool, Barrier> {
        let Some(door) = self.hatch(upward) else { return Ok(false) };
        self.walk.go_through(door)?;
        self.stand_near(self.position.xy());
        Ok(true)
    }

    /// Whether it could make one short move.
    fn stride(&mut self, way: DVec2) -> Result<bool, Barrier> {
        let (to, here) = (self.position.xy() + way, self.walk.room());
        if self.nears_a_walled_door(to) || self.is_obstructed(way) {
            return Ok(false);
        }
        let doorway = self.walk.doors().iter().copied().find(|&index| {
            let door = &self.walk.level().doors[index];
            door.opening == Opening::Wall
                && (door.elevation - self.position.z).abs() <= 2.0 * STEP * self.stature
                && nearest_on((door.from.vector(), door.to.vector()), to).distance(to) <= 0.5 * RADIUS * self.stature
        });
        let leaves = !self.outline().is_some_and(|outline| outline.contains(to.to_array().into()));
        let room = match doorway {
            Some(door) if leaves => self.walk.beyond(door)?,
            None if leaves => return Ok(false),
            _ => here,
        };
        // The floors of two models may not quite meet.
        let ground = self.ground(room, to, self.position.z + STEP * self.stature).or(doorway.map(|_| self.position.z));
        let Some(ground) = ground else { return Ok(false) };
        if let Some(door) = doorway.filter(|_| leaves) {
            self.walk.go_through(door)?;
        }
        self.position = to.extend(ground);
        Ok(true)
    }

    /// A plug or a wall's asset stands there, and is no part of the room's model.
    fn nears_a_walled_door(&self, to: DVec2) -> bool {
        let walls = self
            .walk
            .level()
            .walls
            .iter()
            .filter(|wall| wall.room == self.walk.room() && wall.opening == Opening::Wall);
        walls.filter(|wall| (wall.elevation - self.position.z).abs() < self.stature).any(|wall| {
            let distance = |point| nearest_on((wall.from.vector(), wall.to.vector()), point).distance(point);
            distance(to) < (1.5 * RADIUS * self.stature).min(distance(self.position.xy()) - 1e-9)
        })
    }

    fn is_obstructed(&self, way: DVec2) -> bool {
        let instance = &self.assembly.instances[self.walk.room()];
        let (to_model, reach) = (instance.to_model(), way + way.normalize_or_zero() * RADIUS * self.stature);
        let rays = [(1.2 * STEP, 0.0), (0.85, 0.0), (0.6, 50.0), (0.6, -50.0)].map(|(height, turn)| {
            let from = to_model.transform_point3(self.position + DVec3::Z * height * self.stature);
            (from, to_model.transform_vector3(direction(turn).rotate(reach).extend(0.0)))
        });
        let mut triangles = instance.model.triangles().iter();
        triangles
            .any(|triangle| rays.iter().any(|&(from, way)| hit(triangle, from, way).is_some_and(|times| times <= 1.0)))
    }

    /// The highest floor of a room over `point` that is no higher than `most`.
    fn ground(&self, room: usize, point: DVec2, most: f64) -> Option<f64> {
        let instance = &self.assembly.instances[room];
        let to_model = instance.to_model();
        let top = to_model.transform_point3(point.extend(most));
        let floors = instance.model.triangles().iter().filter_map(|triangle| {
            elevation_at(triangle, top.xy())
                .filter(|&it| it <= top.z && normal(triangle).normalize_or_zero().z.abs() > 0.4)
        });
        Some(to_model.inverse().transform_point3(top.with_z(floors.max_by(f64::total_cmp)?)).z)
    }

    fn outline(&self) -> Option<Polygon> {
        Polygon::new(self.walk.level().rooms[self.walk.room()].outline.iter().copied()).ok()
    }

    /// Finds clear floor at the walk's elevation, along a spiral from `point`.
    fn stand_near(&mut self, point: DVec2) {
        const TRIES: u32 = 600;
        const GOLDEN_ANGLE: f64 = 137.508;
        let (elevation, outline) = (self.walk.elevation(), self.outline());
        let corners = outline.iter().flat_map(|outline| &outline.corners);
        let furthest = corners.map(|corner| corner.distance(point)).fold(0.0, f64::max);
        for nth in (0..TRIES).map(f64::from) {
            let at = point + direction(nth * GOLDEN_ANGLE) * furthest * nth / f64::from(TRIES);
            let is_inside = outline.as_ref().is_some_and(|outline| outline.contains(at.to_array().into()));
            let ground =
                is_inside.then(|| self.ground(self.walk.room(), at, elevation + STEP * self.stature)).flatten();
            let Some(ground) = ground.filter(|ground| elevation - ground <= STEP * self.stature) else { continue };
            self.position = at.extend(ground);
            if [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                .iter()
                .all(|&way| !self.is_obstructed(way * RADIUS * self.stature))
            {
                return;
            }
        }
        self.position = point.extend(elevation);
    }
}
