//! What a blockout is built from.

use glam::DVec2;

use crate::Project;
use crate::geometry::{Point, direction};
use crate::level::{Level, Opening, PlacedRoom};
use crate::rooms::{Hatch, Room};

/// The sizes that a blockout takes from outside its level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// The project's scale.
    pub metres_per_unit: f64,
    /// In metres: the height of a doorway, and of the walls of a room that has no height.
    pub wall_height: f64,
}

impl Measures {
    /// The defaults, at the scale of `project`.
    pub fn of(project: &Project) -> Self {
        let metres_per_unit = Some(project.metres_per_unit).filter(|scale| (1e-9..=1e9).contains(scale));
        Self { metres_per_unit: metres_per_unit.unwrap_or(1.0), ..Self::default() }
    }
}

impl Default for Measures {
    fn default() -> Self {
        Self { metres_per_unit: 1.0, wall_height: 3.0 }
    }
}

/// A door or a hatch of one room. Its lengths are of the type `T`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::models) struct Doorway<T = f64> {
    pub ends: [[T; 2]; 2],
    pub sill: T,
    pub opening: Opening,
    pub is_open: bool,
}

impl Doorway {
    /// Those of each room, in the level's space.
    pub fn of_rooms(level: &Level) -> Vec<Vec<Self>> {
        let mut all = vec![Vec::new(); level.rooms.len()];
        for door in &level.doors {
            let beyond = match door.opening {
                Opening::Wall => Opening::Wall,
                Opening::Floor => Opening::Ceiling,
                Opening::Ceiling => Opening::Floor,
            };
            for (room, opening) in door.rooms.into_iter().zip([door.opening, beyond]) {
                all[room].push(Self {
                    ends: [door.from.into(), door.to.into()],
                    sill: door.elevation,
                    opening,
                    is_open: true,
                });
            }
        }
        for wall in level.walls.iter().filter(|wall| wall.opening == Opening::Wall) {
            let ends = [wall.from.into(), wall.to.into()];
            all[wall.room].push(Self { ends, sill: wall.elevation, opening: Opening::Wall, is_open: false });
        }
        all
    }

    pub fn points(&self) -> [DVec2; 2] {
        self.ends.map(DVec2::from)
    }
}

/// A room in its own space, in tenths of a millimetre. Equal shapes share a mesh.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::models) struct Shape {
    outline: Vec<[i64; 2]>,
    span: Option<[i64; 2]>,
    doorways: Vec<Doorway<i64>>,
}

const STEPS_PER_METRE: f64 = 1e4;

impl Shape {
    /// It works from the level alone, since a frozen level outlives its templates.
    pub fn of_placed(room: &PlacedRoom, doorways: &[Doorway], measures: Measures) -> Self {
        let (back, flip) = (direction(-room.rotation), DVec2::new(if room.mirrored { -1.0 } else { 1.0 }, 1.0));
        let local = |point: [f64; 2]| (back.rotate(DVec2::from(point) - room.position.vector()) * flip).to_array();
        let doorways =
            doorways.iter().map(|it| Doorway { ends: it.ends.map(local), sill: it.sill - room.elevation, ..*it });
        let span = room.span().map(|span| span.map(|end| end - room.elevation));
        Self::new(room.outline.iter().map(|&corner| local(corner.into())), span, doorways, measures)
    }

    pub fn of_template(room: &Room, measures: Measures) -> Self {
        let doorways = room.doors.iter().map(|door| {
            let opening = match door.hatch {
                None => Opening::Wall,
                Some(Hatch::Floor) => Opening::Floor,
                Some(Hatch::Ceiling) => Opening::Ceiling,
            };
            // A sliding door shows its first opening.
            let (from, to) = (DVec2::from(door.from), DVec2::from(door.to));
            let to = door.width.map_or(to, |width| from + (to - from).normalize_or_zero() * width);
            Doorway { ends: [from.into(), to.into()], sill: room.sill(door), opening, is_open: true }
        });
        Self::new(room.outline.iter().copied(), room.span(), doorways, measures)
    }

    fn new(
        outline: impl Iterator<Item = [f64; 2]>,
        span: Option<[f64; 2]>,
        doorways: impl Iterator<Item = Doorway>,
        measures: Measures,
    ) -> Self {
        // The offset keeps round numbers away from the edge between two steps, where noise would split them.
        let steps = |length: f64| libm::floor(length * measures.metres_per_unit * STEPS_PER_METRE + 0.437) as i64;
        let doorway = |Doorway { ends, sill, opening, is_open }: Doorway| {
            let [a, b] = ends.map(|end| end.map(steps));
            Doorway { ends: [a.min(b), a.max(b)], sill: steps(sill), opening, is_open }
        };
        let mut doorways: Vec<_> = doorways.map(doorway).collect();
        doorways.sort_unstable_by_key(|doorway| (doorway.sill, doorway.ends));
        let outline = outline.map(|corner| corner.map(steps)).collect();
        Self { outline, span: span.map(|span| span.map(steps)), doorways }
    }

    /// In metres, as are the span and the doorways.
    pub(super) fn outline(&self) -> impl Iterator<Item = Point> {
        self.outline.iter().map(|corner| corner.map(metres).into())
    }

    pub(super) fn span(&self) -> Option<[f64; 2]> {
        self.span.map(|span| span.map(metres))
    }

    /// From the lowest up.
    pub(super) fn doorways(&self) -> impl Iterator<Item = Doorway> {
        self.doorways.iter().map(|&Doorway { ends, sill, opening, is_open }| Doorway {
            ends: ends.map(|end| end.map(metres)),
            sill: metres(sill),
            opening,
            is_open,
        })
    }
}

fn metres(steps: i64) -> f64 {
    steps as f64 / STEPS_PER_METRE
}
