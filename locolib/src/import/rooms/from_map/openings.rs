//! The ways out of one room, and which of them can be walked between.

use super::fields::field;
use super::remarks::{Remark, Remarks};
use crate::Value;
use crate::foreign::words::key;
use crate::import::rooms::draft::{Draft, RoomDraft};
use crate::rooms::{Door, Marker};
use crate::tiles::maps::Projection;

/// Floor that is this many times smaller than the room's largest, and has one gap, is a pocket between its walls.
const POCKET: usize = 10;

/// The size and the shape of a cell. One tile map has one.
pub(super) type Grid = ([i32; 2], Projection);

/// What speaks for an opening being a door.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    /// An object or a tile says so.
    Drawn,
    /// It is a gap in the walls that leads into the next level of its world.
    Met,
    /// It has a wall at one end only, and the ground goes on into the next level.
    Passage,
    /// It is a gap in the walls, and no more is known.
    Gap,
}

/// A stretch of the outline that may be a door.
pub(super) struct Opening {
    pub door: Draft<Door>,
    /// The marker that it may be instead, if it stands short of the edge with no gap in a wall to show a doorway.
    pub loose: Option<Draft<Marker>>,
    pub sign: Sign,
    pub facing: &'static str,
    /// Where it starts along its side of the map, and how wide it is, in pixels.
    pub span: [i64; 2],
    /// Whether it is wide, or one of several gaps that take most of a long edge.
    pub is_wide: bool,
    /// The region of floor behind it.
    pub floor: Option<usize>,
    /// Why it is no door.
    pub doubt: Option<Remark>,
}

/// A room whose doors wait for what the other rooms show.
pub(super) struct Survey {
    pub draft: RoomDraft,
    pub openings: Vec<Opening>,
    /// Its doors if it has no others.
    pub sliding: Vec<Draft<Door>>,
    /// The size of each region of its floor.
    pub floors: Vec<usize>,
    /// For each, whether it reaches the outline anywhere but at an opening.
    pub leaks: Vec<bool>,
    /// `None` if it has no tiles.
    pub grid: Option<Grid>,
    pub has_walls: bool,
    /// Whether it looks like a landscape seen from the side.
    pub has_sky: bool,
    /// Whether most of its floor has tiles.
    pub is_painted: bool,
    /// Whether it has tiles, and nothing says which of them can be walked on.
    pub lacks_walls: bool,
    pub has_door_on_edge: bool,
    /// Whether its world has a level beside it.
    pub has_neighbour: bool,
    /// Whether nothing has been drawn in it, so that it says nothing about its set.
    pub is_blank: bool,
    /// How many objects are called doors and are not on its outline.
    pub inner_doors: usize,
}

impl Survey {
    /// The room, with the openings that are not in doubt as its doors. `grid` is that of most rooms.
    pub fn finish(mut self, grid: Option<Grid>, remarks: &mut Remarks) -> RoomDraft {
        let name = self.draft.name.clone();
        self.openings.iter().filter_map(|it| it.doubt).for_each(|doubt| remarks.add(doubt, &name));
        self.draft.markers.extend(self.openings.extract_if(.., |it| it.doubt.is_some()).filter_map(|it| it.loose));
        let mut remark = |remark: Remark, applies: bool| applies.then(|| remarks.add(remark, &name)).is_some();
        remark(Remark::Inset, self.openings.iter().any(|it| it.loose.is_some()));
        let main = self.main_floor().filter(|_| self.has_walls);
        if self.has_walls {
            self.openings.retain(|it| it.sign != Sign::Passage || it.floor == main);
            let (count, is_through) = (self.openings.len(), self.behind(main).count() > 1);
            let pockets: Vec<_> = (0..self.floors.len()).map(|floor| self.is_pocket(floor)).collect();
            self.openings.retain(|it| {
                it.sign == Sign::Drawn || it.floor == main || !(is_through || it.floor.is_some_and(|it| pockets[it]))
            });
            remark(Remark::CutOff, self.openings.len() < count);
            let is_split = self.openings.iter().any(|it| it.floor != main || main.is_none());
            if remark(Remark::Split, is_split && self.openings.len() > 1) {
                self.draft.room.fields.retain(|(name, _)| key(name) != "weight");
                self.draft.room.fields.push(("weight".into(), Value::Integer(0)));
            }
        }
        let doors: Vec<_> = self.openings.into_iter().map(|it| it.door).collect();
        self.draft.doors = if doors.is_empty() { self.sliding } else { doors };
        let has_doors = !remark(Remark::NoDoor, self.draft.doors.is_empty());
        let is_odd = has_doors && self.grid.is_some() && self.grid != grid;
        if remark(Remark::OddGrid, is_odd && field(&self.draft.room.fields, "weight").is_none()) {
            self.draft.room.fields.push(("weight".into(), Value::Integer(0)));
        }
        remark(Remark::OpenEdge, has_doors && main.is_some_and(|main| self.leaks[main]));
        remark(Remark::NoWalls, has_doors && self.lacks_walls);
        self.draft
    }

    fn behind(&self, floor: Option<usize>) -> impl Iterator<Item = &Opening> {
        self.openings.iter().filter(move |it| floor.is_some() && it.floor == floor)
    }

    fn is_pocket(&self, floor: usize) -> bool {
        self.behind(Some(floor)).map(|it| it.sign == Sign::Drawn).eq([false])
            && self.floors.iter().any(|&other| POCKET * self.floors[floor] < other)
    }

    /// The region that has the most doors. Empty space outside two levels' walls may meet too, so passages have no say.
    fn main_floor(&self) -> Option<usize> {
        let doors = |floor: usize| self.behind(Some(floor)).filter(|it| it.sign != Sign::Passage).count();
        (0..self.floors.len()).filter(|&it| !self.is_pocket(it)).max_by_key(|&it| (doors(it), self.floors[it]))
    }
}
