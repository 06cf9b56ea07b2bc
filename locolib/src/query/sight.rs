//! Portal culling: beams of rays go from the eye through open doors, and narrow at each.

use super::index::LevelIndex;
use super::walls::hatch_square;
use crate::geometry::{Location, Vector, distance_to, edges};
use crate::level::{Opening, PlacedDoor};

/// A beam that is no wider than this only grazes a corner.
const THINNEST: f64 = 1e-9;

type Line = (Vector, Vector);

/// The rays along `axis + axis.perp() * slope`, for a range of slopes, once they have come into a room.
#[derive(Clone, Copy)]
struct Beam {
    axis: Vector,
    slopes: [f64; 2],
    passage: Passage,
}

#[derive(Clone, Copy, PartialEq)]
struct Passage {
    room: usize,
    /// The line where the rays come into the room. Without one they begin at the eye.
    entry: Option<Line>,
    /// The last hatch that they went through: whether upward, and its elevation. A ray never turns back down or up.
    hatch: Option<(bool, f64)>,
}

struct Ray {
    eye: Vector,
    way: Vector,
}

impl Ray {
    /// How many times `way` it goes to an endless line.
    fn time_to(&self, (from, to): Line) -> f64 {
        (from - self.eye).perp_dot(to - from) / self.way.perp_dot(to - from)
    }

    /// Whether its line passes through an edge, from the edge's left to its right.
    fn leaves_by(&self, (from, to): Line) -> bool {
        self.way.perp_dot(from - self.eye) <= 0.0 && self.way.perp_dot(to - self.eye) > 0.0
    }

    fn at(&self, time: f64) -> Vector {
        self.eye + self.way * time
    }
}

impl LevelIndex {
    /// The rooms that can be seen from `eye` through the doors for which `is_open` holds, by rising id, for culling.
    /// It is empty if the eye is in no room.
    ///
    /// In the plan it is exact: a room is listed if a straight line reaches it through open doorways and hatches,
    /// past no wall. Sills, lintels and obstacles hide nothing, so on stairs it may list a room too many.
    pub fn visible_from(&self, eye: impl Into<Location>, is_open: impl Fn(usize) -> bool) -> Vec<usize> {
        let eye = eye.into();
        let Some(room) = self.room_at(eye) else { return Vec::new() };
        let passage = Passage { room, entry: None, hatch: None };
        let quadrants = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y];
        let mut beams = Vec::from(quadrants.map(|axis| Beam { axis, slopes: [-1.0, 1.0], passage }));
        let mut seen = Vec::new();
        while let Some(beam) = beams.pop() {
            seen.push(beam.passage.room);
            beams.extend(self.onward(eye.position.vector(), &beam, &is_open));
        }
        seen.sort_unstable();
        seen.dedup();
        seen
    }

    /// The parts of a beam that go on into other rooms. Between two corners of the room or of its doors, all rays
    /// fare alike, so one is followed for them all.
    fn onward(&self, eye: Vector, beam: &Beam, is_open: impl Fn(usize) -> bool) -> Vec<Beam> {
        let Beam { axis, slopes: [first, last], passage } = *beam;
        let doors: Vec<_> = self.exits(passage.room).filter(|&(door, ..)| is_open(door)).collect();
        let of_doors = doors.iter().flat_map(|(_, door, _)| match door.opening {
            Opening::Wall => vec![door.from.vector(), door.to.vector()],
            _ => hatch_square(door).into(),
        });
        let corners = self.outline(passage.room).iter().copied().chain(of_doors);
        let slopes = corners.map(|corner| axis.perp_dot(corner - eye) / axis.dot(corner - eye));
        let mut cuts: Vec<_> = slopes.filter(|slope| (first..last).contains(slope)).chain([first, last]).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|next, kept| *next - *kept <= THINNEST);

        let mut beams = Vec::<Beam>::new();
        for cut in cuts.windows(2) {
            let ray = Ray { eye, way: axis + axis.perp() * cut[0].midpoint(cut[1]) };
            let Some(times) = self.crossing(&ray, &passage) else { continue };
            let passages =
                doors.iter().filter_map(|&(_, door, beyond)| self.through(&ray, times, &passage, door, beyond));
            for passage in passages {
                match beams.iter_mut().find(|beam| beam.passage == passage && beam.slopes[1] == cut[0]) {
                    Some(beam) => beam.slopes[1] = cut[1],
                    None => beams.push(Beam { axis, slopes: [cut[0], cut[1]], passage }),
                }
            }
        }
        beams
    }

    /// When a ray comes into its room, and when it next meets the outline.
    fn crossing(&self, ray: &Ray, passage: &Passage) -> Option<[f64; 2]> {
        let enters = passage.entry.map_or(0.0, |line| ray.time_to(line));
        let is_ahead =
            |&edge: &Line| ray.time_to(edge) >= enters || distance_to(edge, ray.at(enters)) <= self.seam(passage.room);
        let exits = edges(self.outline(passage.room)).filter(|&edge| ray.leaves_by(edge)).filter(is_ahead);
        Some([enters, exits.map(|edge| ray.time_to(edge)).min_by(f64::total_cmp)?])
    }

    /// How a ray goes on through a door, if it does.
    fn through(
        &self,
        ray: &Ray,
        [enters, leaves]: [f64; 2],
        passage: &Passage,
        door: &PlacedDoor,
        beyond: usize,
    ) -> Option<Passage> {
        let is_first = door.rooms[0] == passage.room;
        if door.opening == Opening::Wall {
            // The first room is on the left of a door's segment.
            let [from, to] = if is_first { [door.from, door.to] } else { [door.to, door.from] };
            let line = (from.vector(), to.vector());
            let goes_on = passage.entry.is_none() || ray.time_to(line) > enters;
            let is_met = ray.leaves_by(line) && distance_to(line, ray.at(leaves)) <= 2.0 * self.seam(passage.room);
            return (goes_on && is_met).then_some(Passage { room: beyond, entry: Some(line), ..*passage });
        }
        let (is_up, square) = ((door.opening == Opening::Ceiling) == is_first, hatch_square(door));
        let is_further = |last: f64| if is_up { door.elevation > last } else { door.elevation < last };
        let near = edges(&square).find(|&(from, to)| ray.leaves_by((to, from)))?;
        let far = edges(&square).find(|&edge| ray.leaves_by(edge))?;
        let is_met = ray.time_to(near) < leaves && ray.time_to(far) > enters;
        let entry = if ray.time_to(near) > enters { Some(near) } else { passage.entry };
        (is_met && passage.hatch.is_none_or(|(was_up, last)| was_up == is_up && is_further(last))).then_some(Passage {
            room: beyond,
            entry,
            hatch: Some((is_up, door.elevation)),
        })
    }
}
