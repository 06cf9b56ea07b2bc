//! One condition on a level: how many of some thing it has, and where.

use std::ops::RangeInclusive;

use crate::floors::Floors;
use crate::level::{Level, PlacedRoom, RoomRole};

pub(super) type Numbers = RangeInclusive<i64>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Condition {
    pub count: Numbers,
    /// Whether all such things must lie in `places`. Otherwise only those that do are counted.
    pub every: bool,
    pub thing: Thing,
    /// The name of a room, a key or the like. Without one, any will do.
    pub name: Option<String>,
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Thing {
    /// By its type, its template or its node.
    Room,
    Type,
    Template,
    Node,
    Special,
    Goal,
    Key,
    Lock,
    Prop,
    Encounter,
    Branch,
    Shortcut,
    Floor,
    Loop,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Place {
    Depth(Numbers),
    /// By its number, where the start's is 0.
    Floor(Numbers),
    MainPath(bool),
    /// In a room that has this type, template or node.
    In(String),
}

impl Thing {
    /// Whether each is in some room.
    pub fn has_place(self) -> bool {
        !matches!(self, Self::Floor | Self::Loop)
    }
}

fn is_called(room: &PlacedRoom, name: &str) -> bool {
    [&room.room_type, &room.room, &room.node].iter().any(|own| *own == name)
}

impl Condition {
    pub fn holds(&self, level: &Level) -> bool {
        let floors = std::cell::LazyCell::new(|| Floors::new(level));
        let is_placed = |&id: &usize| {
            self.places.iter().all(|place| match place {
                Place::Depth(depths) => depths.contains(&level.rooms[id].depth.into()),
                Place::Floor(numbers) => floors.of_room(id).any(|floor| numbers.contains(&floors.number(floor).into())),
                Place::MainPath(is_on) => level.rooms[id].main_path == *is_on,
                Place::In(name) => is_called(&level.rooms[id], name),
            })
        };
        let count = match self.thing {
            Thing::Floor => floors.count(),
            Thing::Loop => (level.doors.len() + 1).saturating_sub(level.rooms.len()),
            _ if self.every && !self.rooms(level).iter().all(is_placed) => return false,
            _ => self.rooms(level).into_iter().filter(is_placed).count(),
        };
        self.count.contains(&(count as i64))
    }

    /// The room of each such thing. A lock is in the first room of its door, and a branch in the room that it leaves.
    fn rooms(&self, level: &Level) -> Vec<usize> {
        let named = |own: &str| self.name.as_ref().is_none_or(|name| name == own);
        let rooms =
            |test: &dyn Fn(&PlacedRoom) -> bool| level.rooms.iter().filter(|it| test(it)).map(|it| it.id).collect();
        let branches =
            |rejoins: bool| level.branches.iter().filter(|it| it.to().is_some() == rejoins).map(|it| it.from).collect();
        match self.thing {
            Thing::Room => rooms(&|room| self.name.as_ref().is_none_or(|name| is_called(room, name))),
            Thing::Type => rooms(&|room| named(&room.room_type)),
            Thing::Template => rooms(&|room| named(&room.room)),
            Thing::Node => rooms(&|room| room.node().is_some_and(named)),
            Thing::Special => rooms(&|room| room.role == RoomRole::Special),
            Thing::Goal => vec![level.goal],
            Thing::Key => level.keys.iter().filter(|key| named(&key.name)).map(|key| key.room).collect(),
            Thing::Lock => level.doors.iter().filter(|it| it.lock().is_some_and(named)).map(|it| it.rooms[0]).collect(),
            Thing::Prop => level.props.iter().filter(|prop| named(&prop.prop)).map(|prop| prop.room).collect(),
            Thing::Encounter => level.encounters.iter().map(|encounter| encounter.room).collect(),
            Thing::Branch => branches(false),
            Thing::Shortcut => branches(true),
            Thing::Floor | Thing::Loop => Vec::new(),
        }
    }
}
