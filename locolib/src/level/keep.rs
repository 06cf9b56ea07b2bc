//! Keeps part of a level while the rest is drawn again.

use super::compile::Blueprint;
use super::place::{Doors, Log, Mood, Placement, Search};
use super::plan::{NONE, Origin, Plan};
use super::{Key, Level, PlacedDoor, PlacedRoom, RoomRole, WallReason};
use crate::geometry::{Transform, direction};
use crate::random::Random;

/// How much of a room is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Nothing,
    Type,
    Template,
    Place,
    /// Its place, its walls and its offshoots.
    Everything,
}

#[derive(Clone, Copy, Debug)]
struct Kept {
    hold: Hold,
    /// Its id in the old level.
    id: usize,
    /// `None` if the kit no longer has it.
    room: Option<(usize, Placement)>,
    blocked: Doors,
}

/// Part of an old level, by the slots of the new plan.
#[derive(Clone, Debug)]
pub(crate) struct Keep {
    /// The length of each run.
    pub lengths: Vec<usize>,
    rooms: Vec<Kept>,
    /// The hosts of the special rooms among `rooms`, which come last.
    hosts: Vec<usize>,
    /// The old door of each edge.
    doors: Vec<PlacedDoor>,
    keys: Vec<Key>,
    banned: Option<(usize, usize)>,
}

impl Keep {
    /// The ways to keep these rooms, from the one that draws the most again.
    pub fn rooms(blueprint: &Blueprint, level: &Level, ids: &[usize]) -> Result<Vec<Self>, String> {
        let old = Old::new(blueprint, level, ids)?;
        let mut holds = vec![Hold::Nothing; level.rooms.len()];
        for &id in ids.iter().chain([&0]) {
            holds[id] = Hold::Place;
            holds[old.host_of(id).unwrap_or(id)] = Hold::Place;
        }
        if !holds.contains(&Hold::Nothing) {
            holds.fill(Hold::Everything);
        }
        let mut resorts = vec![holds.clone()];
        // Doors lead toward the start in order of falling depth.
        let mut doors: Vec<[usize; 2]> =
            level.doors.iter().flat_map(|door| [door.rooms, [door.rooms[1], door.rooms[0]]]).collect();
        doors.retain(|&[near, far]| level.rooms[near].depth + 1 == level.rooms[far].depth);
        doors.sort_by_key(|&[_, far]| (std::cmp::Reverse(level.rooms[far].depth), far));
        doors.dedup_by_key(|&mut [_, far]| far);
        for [near, far] in doors {
            holds[near] = holds[near].max(holds[far]);
        }
        resorts.push(holds);
        resorts.dedup();
        resorts.iter().map(|holds| old.keep(holds, None)).collect()
    }

    /// The ways to change one room, from the one that keeps the most.
    pub fn all_but(blueprint: &Blueprint, level: &Level, id: usize) -> Result<Vec<Self>, String> {
        let old = Old::new(blueprint, level, &[id])?;
        let behind = old.behind(id);
        let holds = |others: Hold, deeper: Hold| {
            let hold = |room: usize| match old.host_of(room) {
                _ if room == id => Hold::Type,
                Some(host) if host == id || (behind[room] && others < Hold::Place) => Hold::Nothing,
                _ if behind[room] => others,
                _ if level.rooms[room].depth >= level.rooms[id].depth => deeper,
                _ => Hold::Everything,
            };
            let holds: Vec<Hold> = (0..level.rooms.len()).map(hold).collect();
            let orphaned = |room: usize| room != id && old.host_of(room).is_some_and(|host| holds[host] < Hold::Place);
            (0..holds.len()).map(|room| if orphaned(room) { Hold::Nothing } else { holds[room] }).collect::<Vec<_>>()
        };
        let all = Hold::Everything;
        // The start room fixes the origin, so nothing can stay where it is once that changes.
        let mut resorts: Vec<_> = [(all, all), (Hold::Template, all), (Hold::Type, all), (Hold::Type, Hold::Type)]
            .into_iter()
            .skip(usize::from(id == 0))
            .map(|(others, deeper)| holds(others, deeper))
            .collect();
        resorts.dedup();
        resorts.iter().map(|holds| old.keep(holds, Some(id))).collect()
    }

    pub fn stands(&self, slot: usize) -> bool {
        self.rooms.get(slot).is_some_and(|kept| kept.hold >= Hold::Place)
    }

    /// The blocked doors of a room that gets no new offshoots.
    pub fn settled(&self, slot: usize) -> Option<Doors> {
        self.rooms.get(slot).filter(|kept| kept.hold == Hold::Everything).map(|kept| kept.blocked)
    }

    pub fn key_room(&self, name: &str) -> Option<usize> {
        self.keys.iter().find(|key| key.name == name).map(|key| key.room)
    }

    /// Adds the kept special rooms to a plan, and sets the types and templates that are kept.
    pub fn mark(&self, blueprint: &Blueprint, plan: &mut Plan) {
        for &host in &self.hosts {
            plan.add_special(host, 0);
        }
        for (slot, kept) in plan.slots.iter_mut().zip(&self.rooms) {
            let Some((room_type, placement)) = kept.room.filter(|_| kept.hold >= Hold::Type) else { continue };
            slot.room_type = room_type as u32;
            if kept.hold >= Hold::Template {
                slot.forced = blueprint.catalogue.variants[placement.variant].template as u32;
            }
        }
    }

    pub fn keeps_type(&self, slot: usize) -> bool {
        self.rooms[slot].hold >= Hold::Type
    }

    /// Stands the kept rooms in a fresh search, and joins those that were joined.
    pub fn put_down(
        &self,
        blueprint: &Blueprint,
        search: &mut Search,
        random: &mut Random,
        log: &mut Log,
    ) -> Result<(), String> {
        let catalogue = &blueprint.catalogue;
        search.banned = self.banned;
        let mut placer = search.placer(blueprint, random, log, Mood::default());
        for (slot, kept) in self.rooms.iter().enumerate().filter(|&(slot, _)| self.stands(slot)) {
            let Some((_, placement)) = kept.room else { continue };
            let body = placer.body(placement);
            placer
                .try_put(slot, placement.variant, &body, usize::MAX)
                .map_err(|why| format!("room {} now {why}", kept.id))?;
        }
        for (edge, door) in self.doors.iter().enumerate() {
            let hop = search.plan.hop(edge, true);
            let ends = [hop.from, hop.to].map(|slot| slot as usize);
            if !ends.iter().all(|&slot| self.stands(slot)) {
                continue;
            }
            let port = |end: usize| {
                let Placement { variant, transform } = search.layout.spots[ends[end]].placement;
                let port = catalogue.shape(variant).ports.get(door.sides[end].door)?;
                (port.serves(end == 0) && port.opens_at(&transform, door.position.vector(), blueprint.tolerance))
                    .then_some(port)
            };
            if !port(0).zip(port(1)).is_some_and(|(a, b)| a.matches(b, blueprint.tolerance)) {
                return Err(format!("the doors of rooms {} and {} no longer meet", door.rooms[0], door.rooms[1]));
            }
            search.layout.join(catalogue, hop, [0, 1].map(|end| door.sides[end].door as u8), door.position.vector());
        }
        Ok(())
    }
}

/// A level that is known to have the graph of the recipe.
struct Old<'a> {
    blueprint: &'a Blueprint,
    level: &'a Level,
    lengths: Vec<usize>,
    plan: Plan,
}

impl<'a> Old<'a> {
    fn new(blueprint: &'a Blueprint, level: &'a Level, ids: &[usize]) -> Result<Self, String> {
        if let Some(id) = ids.iter().find(|&&id| id >= level.rooms.len()) {
            return Err(format!("the level has no room {id}"));
        }
        let mut lengths = vec![0; blueprint.links.len()];
        for room in &level.rooms {
            if let Some(length) = lengths.get_mut(room.link as usize) {
                *length += 1;
            }
        }
        let plan = Plan::with_runs(blueprint, |link| lengths[link]);
        let in_range = blueprint
            .links
            .iter()
            .zip(&lengths)
            .all(|(link, &length)| (link.length[0]..=link.length[1]).contains(&(length as u32)));
        let specials = level.rooms.len().checked_sub(plan.slots.len());
        let same_doors = level.doors.iter().enumerate().all(|(index, door)| match plan.edges.get(index) {
            Some(edge) => door.rooms == edge.ends.map(|end| end as usize),
            None => door.rooms[0] < plan.slots.len() && door.rooms[1] == plan.slots.len() + index - plan.edges.len(),
        });
        if !(in_range
            && same_doors
            && specials.is_some()
            && specials == level.doors.len().checked_sub(plan.edges.len()))
        {
            return Err("the recipe's nodes, links or lengths have changed".into());
        }
        Ok(Self { blueprint, level, lengths, plan })
    }

    fn door_of(&self, special: usize) -> Option<&PlacedDoor> {
        self.level.doors.get(self.plan.edges.len() + special.checked_sub(self.plan.slots.len())?)
    }

    fn host_of(&self, special: usize) -> Option<usize> {
        self.door_of(special).map(|door| door.rooms[0])
    }

    /// By id, whether a room is joined to the start only through `id`.
    fn behind(&self, id: usize) -> Vec<bool> {
        let mut joined = petgraph::unionfind::UnionFind::new(self.level.rooms.len());
        for door in self.level.doors.iter().filter(|door| !door.rooms.contains(&id)) {
            joined.union(door.rooms[0], door.rooms[1]);
        }
        (0..self.level.rooms.len()).map(|room| !joined.equiv(0, room)).collect()
    }

    fn keep(&self, holds: &[Hold], swapped: Option<usize>) -> Result<Keep, String> {
        let (level, catalogue) = (self.level, &self.blueprint.catalogue);
        let ids = (0..holds.len()).filter(|&id| id < self.plan.slots.len() || holds[id] > Hold::Nothing);
        let kept = |id: usize| match self.look_up(id, &level.rooms[id], holds[id]) {
            None if holds[id] > Hold::Nothing => {
                Err(format!("room {id} (`{}`) has changed, or can no longer stand there", level.rooms[id].room))
            }
            room => Ok(Kept { hold: holds[id], id, room, blocked: 0 }),
        };
        let mut rooms: Vec<Kept> = ids.clone().map(kept).collect::<Result<_, _>>()?;
        for wall in
            level.walls.iter().filter(|wall| wall.reason == WallReason::Blocked && wall.room < self.plan.slots.len())
        {
            rooms[wall.room].blocked |= Doors::checked_shl(1, wall.side.door as u32).unwrap_or(0);
        }
        let template = |id: usize| catalogue.template_named(&level.rooms[id].room);
        let banned = swapped.and_then(|id| Some((rooms.iter().position(|kept| kept.id == id)?, template(id)?)));
        let special_doors = ids.filter_map(|id| self.door_of(id));
        Ok(Keep {
            lengths: self.lengths.clone(),
            hosts: special_doors.clone().map(|door| door.rooms[0]).collect(),
            doors: level.doors[..self.plan.edges.len()].iter().chain(special_doors).cloned().collect(),
            keys: level
                .keys
                .iter()
                .filter(|key| holds.get(key.room).is_some_and(|&hold| hold > Hold::Nothing))
                .cloned()
                .collect(),
            rooms,
            banned,
        })
    }

    /// The type and placement of an old room, if today's recipe and kit still allow it.
    fn look_up(&self, id: usize, room: &PlacedRoom, hold: Hold) -> Option<(usize, Placement)> {
        let (blueprint, catalogue) = (self.blueprint, &self.blueprint.catalogue);
        let room_type = catalogue.type_named(&room.room_type)?;
        let type_allowed = match self.plan.slots.get(id).map_or(Origin::Special, |slot| slot.origin) {
            Origin::Node(node) => blueprint.nodes[node as usize].room_type == room_type,
            Origin::Run(link) => blueprint.links[link as usize].all_types().any(|other| other == room_type),
            Origin::Special => {
                room.role == RoomRole::Special && blueprint.specials.iter().any(|&(other, _)| other == room_type)
            }
        };
        let template = catalogue.template_named(&room.room).unwrap_or(NONE as usize);
        let mut variants = catalogue.types[room_type].choices.iter().map(|choice| choice.variant);
        let variant = variants.find(|&variant| {
            catalogue.variants[variant].template == template && catalogue.shape(variant).mirrored == room.mirrored
        });
        let transform = Transform { turn: direction(room.rotation), shift: room.position.vector() };
        let usable = variant.is_some_and(|variant| catalogue.shape(variant).rotate || room.rotation == 0.0);
        let sane = transform.turn.is_finite() && transform.shift.abs().max_element() < 1e15;
        (type_allowed && sane && (usable || hold <= Hold::Type))
            .then_some((room_type, Placement { variant: variant.unwrap_or(0), transform }))
    }
}
