//! What an import assumed, told once for all the rooms that it concerns.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::foreign::words::{listed, quoted};

/// In the order that they are told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    NoDoor,
    Split,
    OddGrid,
    CutOff,
    NoWalls,
    ThinWall,
    OpenGap,
    Unmet,
    SkyOrPit,
    OpenEdge,
    Outside,
    TilesOutside,
    LeftOut,
    InnerDoor,
    InnerTiles,
    Inset,
    Snapped,
    OneRole,
}

#[derive(Default)]
pub(super) struct Remarks(BTreeMap<Remark, IndexSet<String>>);

impl Remarks {
    pub fn add(&mut self, remark: Remark, room: &str) {
        self.0.entry(remark).or_default().insert(quoted(room));
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(remark, rooms)| {
            let rooms = listed(rooms);
            match remark {
                Remark::NoDoor => format!(
                    "no door was found in {rooms}; put an object of the class `door` on the edge, leave a gap in a \
                     layer `walls`, or ask for sliding doors"
                ),
                Remark::Split => format!(
                    "the doors of {rooms} cannot reach each other, so a level through there could not be walked; \
                     the weight is 0 until the walls have a way through, or you set another"
                ),
                Remark::OddGrid => format!(
                    "the tiles of {rooms} have another size than most, and one map holds one size; the weight is 0 until \
                     you set another, for a level of their own"
                ),
                Remark::LeftOut => format!("tiles or objects that lie outside every outline are left out, in {rooms}"),
                Remark::CutOff => format!("gaps that cannot reach the other doors are no doors, in {rooms}"),
                Remark::NoWalls => format!(
                    "no walls were found in {rooms}, so unused doorways stay open and the collision grid is all floor; \
                     say which layer is the walls"
                ),
                Remark::ThinWall => format!(
                    "a wall is thinner than the overlap in {rooms}, so a neighbour's wall may cover the floor and block \
                     the way; use a smaller overlap"
                ),
                Remark::OpenGap => format!(
                    "gaps in the walls that have no door drawn in them are no doors, in {rooms}; to make them doors, add \
                     `gaps` to the names of the doors"
                ),
                Remark::OpenEdge => format!(
                    "a part of the edge has neither a wall nor a door, in {rooms}, so the finished map has barriers \
                     there that cannot be seen; have your game collide with them, or draw a wall or a door"
                ),
                Remark::Unmet => format!(
                    "gaps in the top or the bottom that lead to no other level of the world may be the sky or pits, and \
                     are no doors, in {rooms}; to make them doors, add `gaps` to the names of the doors"
                ),
                Remark::SkyOrPit => format!(
                    "gaps in the top or the bottom that face no other room's may be the sky or pits, and are no doors, in \
                     {rooms}; to make them doors, add `gaps` to the names of the doors"
                ),
                Remark::TilesOutside => format!(
                    "tiles lie outside the outline that was found for {rooms}, and show only where no other room is; if \
                     the room is larger, draw a shape with the class `outline`"
                ),
                Remark::Outside => format!(
                    "markers lie outside the outline that was found for {rooms}; if the room is larger, draw a shape with \
                     the class `outline`"
                ),
                Remark::InnerDoor => format!("doors that are not on the outline are markers, in {rooms}"),
                Remark::InnerTiles => format!("door tiles that are not on the outline make no door, in {rooms}"),
                Remark::Inset => format!("doors that are set in from the edge were moved out to it, in {rooms}"),
                Remark::Snapped => {
                    format!("doors were snapped to the grid of tiles, or to their gap in the wall, in {rooms}")
                }
                Remark::OneRole => {
                    format!(
                        "doors are called exits but never entries, or the other way round, so each has the role `any`, in {rooms}"
                    )
                }
            }
        })
    }
}
