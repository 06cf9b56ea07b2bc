//! A room's outline with its doorways cut out.

use serde::Serialize;

use super::index::LevelIndex;
use crate::geometry::{Point, Vector, distance_to, edges};
use crate::level::{Opening, PlacedDoor};

/// An upright rectangle of wall, with no thickness. Its room is on the left, looking from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WallSegment {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// The elevation where it begins. In a room with no height, that of the lowest doorway.
    pub bottom: f64,
    /// The elevation where it ends. In a room with no height, infinity.
    pub top: f64,
}

impl WallSegment {
    /// Whether it stands in the way at `elevation`. A game in 2D keeps those that do at the player's.
    pub fn is_at(&self, elevation: f64) -> bool {
        (self.bottom..self.top).contains(&elevation)
    }
}

/// A piece of a room's outline, and the doorways that fill it, from the lowest up.
pub(super) struct Stretch {
    pub ends: (Vector, Vector),
    pub gaps: Vec<Gap>,
}

/// An open doorway. Both its `rooms` are the same if it leads into another section of a stream.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub rooms: [usize; 2],
    pub sill: f64,
    ends: (Vector, Vector),
}

impl LevelIndex {
    /// The walls of a room, for collision. Walled doors are solid, and every joined doorway is open, from its sill to
    /// the ceiling of the lower of its two rooms. So is a door that is [`shared`](crate::level::Wall::shared) with
    /// another section of a stream.
    pub fn walls(&self, room: usize) -> Vec<WallSegment> {
        let Some(placed) = self.level().rooms.get(room) else { return Vec::new() };
        let [floor, ceiling] = placed.span().unwrap_or_else(|| [self.floors().ground(room), f64::INFINITY]);
        let mut walls = Vec::new();
        for Stretch { ends, gaps } in self.stretches(room) {
            let lintel = |gap: &Gap| gap.rooms.map(|room| self.span(room)[1]).into_iter().fold(ceiling, f64::min);
            let mut bottom = floor;
            for (top, resumes) in gaps.iter().map(|gap| (gap.sill, lintel(gap))).chain([(ceiling, ceiling)]) {
                if top - bottom > 1e-6 {
                    walls.push(WallSegment { from: Point::of(ends.0), to: Point::of(ends.1), bottom, top });
                }
                bottom = bottom.max(resumes);
            }
        }
        walls
    }

    /// A room's outline, cut at each corner and at both ends of each doorway.
    pub(super) fn stretches(&self, room: usize) -> Vec<Stretch> {
        let seam = self.seam(room);
        let joined = self.exits(room).map(|(_, it, _)| (it.opening, it.rooms, it.elevation, [it.from, it.to]));
        let shared =
            self.walled(room).filter(|it| it.shared).map(|it| (it.opening, [room; 2], it.elevation, [it.from, it.to]));
        let doorways = joined.chain(shared).filter(|it| it.0 == Opening::Wall);
        let doorways = doorways.map(|(_, rooms, sill, ends)| Gap { rooms, sill, ends: ends.map(Point::vector).into() });
        let mut doorways: Vec<_> = doorways.collect();
        doorways.sort_by(|a, b| a.sill.total_cmp(&b.sill));
        let mut stretches = Vec::new();
        for (from, to) in edges(self.outline(room)) {
            let (along, length) = (to - from).normalize_and_length();
            // An outline may have corners in line with their neighbours, so a doorway may cover several edges.
            let gap = |Gap { ends, .. }: Gap| {
                let [a, b] = [ends.0, ends.1].map(|end| (end - from).dot(along).clamp(0.0, length));
                let is_on_edge = [a, b].iter().all(|&at| distance_to(ends, from + along * at) <= 2.0 * seam);
                (is_on_edge && (a - b).abs() > 2.0 * seam).then_some(a.min(b)..a.max(b))
            };
            let gaps: Vec<_> = doorways.iter().filter_map(|&door| Some((gap(door)?, door))).collect();
            let mut cuts: Vec<_> = gaps.iter().flat_map(|(gap, _)| [gap.start, gap.end]).chain([0.0, length]).collect();
            cuts.sort_by(f64::total_cmp);
            let at = |distance: f64| if distance == length { to } else { from + along * distance };
            for cut in cuts.windows(2).filter(|cut| cut[1] - cut[0] > 1e-9 * length) {
                let doors = gaps.iter().filter(|(gap, _)| gap.contains(&cut[0].midpoint(cut[1])));
                stretches.push(Stretch { ends: (at(cut[0]), at(cut[1])), gaps: doors.map(|it| it.1).collect() });
            }
        }
        stretches
    }
}

/// A hatch is a square that has its segment across the middle. These are its corners, counter-clockwise.
pub(super) fn hatch_square(hatch: &PlacedDoor) -> [Vector; 4] {
    let (from, to) = (hatch.from.vector(), hatch.to.vector());
    let half = (to - from).perp() / 2.0;
    [from - half, to - half, to + half, from + half]
}
