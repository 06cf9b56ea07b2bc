//! Follows one search, and blames each of its retries and repeats on something that the kit lacks.

use std::collections::{BTreeMap, BTreeSet};

use super::KitReport;
use crate::Name;
use crate::level::{Event, Generator, Level, Try};

/// A room of a type and, if it matters, with a socket.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub room_type: Name,
    pub socket: Option<Name>,
}

/// The rooms that the generator can use, by what they can meet.
pub(super) struct Stock {
    pub rooms: BTreeMap<Need, Vec<Name>>,
}

impl Stock {
    pub fn new(generator: &Generator) -> Self {
        let catalogue = &generator.blueprint().catalogue;
        let mut rooms: BTreeMap<Need, Vec<Name>> = BTreeMap::new();
        for spec in &catalogue.types {
            let templates = spec.choices.iter().map(|choice| choice.template);
            for template in templates.collect::<BTreeSet<_>>().into_iter().map(|index| &catalogue.templates[index]) {
                let sockets: BTreeSet<_> = template.doors.iter().map(|door| Some(door.socket.clone())).collect();
                for socket in sockets.into_iter().chain([None]) {
                    rooms.entry(Need { room_type: spec.name.clone(), socket }).or_default().push(template.name.clone());
                }
            }
        }
        Self { rooms }
    }

    /// What is short when a room of this type gives trouble at a door with this socket.
    fn blame(&self, room_type: &Name, socket: Option<&Name>) -> Need {
        let [narrow, wide] = [socket.cloned(), None].map(|socket| Need { room_type: room_type.clone(), socket });
        let count = |need| self.rooms.get(need).map_or(0, Vec::len);
        if 2 * count(&narrow) <= count(&wide) { narrow } else { wide }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub retries: u64,
    pub dead_ends: u64,
    pub repeats: u64,
    /// The most that one seed cost, and the first seed that did.
    pub worst: (u64, u64),
}

impl Cost {
    pub fn total(&self) -> u64 {
        self.retries + self.repeats
    }

    pub fn add(&mut self, other: Self) {
        self.retries += other.retries;
        self.dead_ends += other.dead_ends;
        self.repeats += other.repeats;
        self.worst = std::cmp::max_by_key(self.worst, other.worst, |&(cost, seed)| (cost, std::cmp::Reverse(seed)));
    }
}

/// Pieces of one type that were rejected for one room.
struct Rejected {
    id: usize,
    room_type: Name,
    count: u64,
}

/// Follows one search. A try does not say which door it was made at, so its blame waits for the dead end
/// that it leads to, or for the door by which its room is joined in the end.
pub(super) struct Watch<'a> {
    stock: &'a Stock,
    costs: BTreeMap<Need, Cost>,
    /// The latest rejections.
    row: Option<Rejected>,
    /// By id, the rejections that ended in a room which still stands.
    owed: Vec<Option<Rejected>>,
    /// The ids of the rooms that stand.
    stands: BTreeSet<usize>,
    /// What the rooms now being undone are blamed on.
    dead_end: Option<Need>,
}

impl<'a> Watch<'a> {
    pub fn new(stock: &'a Stock) -> Self {
        Self { stock, costs: BTreeMap::new(), row: None, owed: Vec::new(), stands: BTreeSet::new(), dead_end: None }
    }

    pub fn follow(&mut self, event: Event) {
        match event {
            Event::Tried(Try { piece, rejection }) => {
                self.dead_end = None;
                self.stands.extend(rejection.is_none().then_some(piece.id));
                let other = self.row.take_if(|row| row.id != piece.id || row.room_type != piece.room_type);
                self.charge(other, None);
                if rejection.is_some() {
                    self.row.get_or_insert(Rejected { id: piece.id, room_type: piece.room_type, count: 0 }).count += 1;
                } else if self.row.is_some() {
                    self.owed.resize_with(self.owed.len().max(piece.id + 1), || None);
                    let earlier = std::mem::replace(&mut self.owed[piece.id], self.row.take());
                    self.charge(earlier, None);
                }
            }
            Event::DeadEnd { room_type, socket, .. } => {
                let (row, need) = (self.row.take(), self.stock.blame(&room_type, Some(&socket)));
                self.charge(row, Some(&socket));
                self.costs.entry(need.clone()).or_default().dead_ends += 1;
                self.dead_end = Some(need);
            }
            Event::Undone(id) => {
                self.stands.remove(&id);
                let owed = self.owed.get_mut(id).and_then(Option::take);
                self.charge(owed, None);
                if let Some(cost) = self.dead_end.as_ref().and_then(|need| self.costs.get_mut(need)) {
                    cost.retries += 1;
                }
            }
            Event::Restarted => {
                self.stands.clear();
                std::mem::take(&mut self.owed).into_iter().for_each(|owed| self.charge(owed, None));
            }
            Event::Renumbered => self.owed = self.stands.iter().map(|&id| self.owed.get_mut(id)?.take()).collect(),
            Event::Redrawn(_) | Event::Blocked(_) => {}
        }
    }

    fn charge(&mut self, rejected: Option<Rejected>, socket: Option<&Name>) {
        if let Some(Rejected { room_type, count, .. }) = rejected {
            self.costs.entry(self.stock.blame(&room_type, socket)).or_default().retries += count;
        }
    }

    pub fn finish(mut self, level: Option<&Level>) -> BTreeMap<Need, Cost> {
        let (rooms, ways_in) = level.map_or((&[][..], Vec::new()), |level| (&level.rooms, level.ways_in()));
        let socket = |id: usize| Some(&ways_in.get(id)?.as_ref()?.1.socket);
        for rejected in std::mem::take(&mut self.owed).into_iter().chain([self.row.take()]).flatten() {
            let socket = socket(rejected.id);
            self.charge(Some(rejected), socket);
        }
        let before = |&id: &usize| ways_in[id].map(|(before, _)| before);
        for room in rooms {
            if std::iter::successors(before(&room.id), before)
                .take(KitReport::NEAR)
                .any(|id| rooms[id].room == room.room)
            {
                self.costs.entry(self.stock.blame(&room.room_type, socket(room.id))).or_default().repeats += 1;
            }
        }
        self.costs
    }
}
