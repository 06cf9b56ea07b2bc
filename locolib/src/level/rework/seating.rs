//! Stands the rooms of a draft, outward from the start and as near as can be to where they were.
//!
//! It is a depth-first search. A room first moves just as the room before it did, which mostly is not at all. Only where
//! that fails, and a template or a door has changed, are the other ways of joining the two tried.

use std::collections::VecDeque;

use super::change::{ReworkError, called};
use super::draft::{Draft, Wish};
use super::templates::{Doorway, Seat};
use crate::geometry::{Aabb, Cells, Collider, Index, Location, Point, Transform, Vector};
use crate::level::layout::shared_height;
use crate::level::recipe::Recipe;

/// The tries that a search may take: this many, and the second for each room.
const PATIENCE: [usize; 2] = [30_000, 20];

/// The space that a recipe allows. It holds for the rooms that change or move.
pub(super) struct Limits<'a> {
    pub recipe: &'a Recipe,
    pub keep_out: Vec<(Collider, [f64; 2])>,
}

/// How a room has moved.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Motion {
    pub transform: Transform,
    pub rise: f64,
}

impl Motion {
    pub const NONE: Self = Self { transform: Transform::IDENTITY, rise: 0.0 };

    fn between(old: &Seat<'_>, new: &Seat<'_>) -> Self {
        let turn = Transform::turn_between(old.transform.turn, new.transform.turn);
        let transform = Transform { turn, shift: new.transform.shift - turn.rotate(old.transform.shift) };
        Self { transform, rise: new.elevation - old.elevation }
    }

    pub fn apply(&self, Location { position, elevation }: Location) -> Location {
        (Point::of(self.transform.apply(position.vector())), elevation + self.rise).into()
    }

    fn carry<'a>(&self, seat: &Seat<'a>) -> Seat<'a> {
        let Transform { turn, shift } = seat.transform;
        let transform = Transform { turn: self.transform.turn.rotate(turn), shift: self.transform.apply(shift) };
        Seat { transform, elevation: seat.elevation + self.rise, ..seat.clone() }
    }
}

/// Where each room stands, and where each door opens in its two rooms.
pub(super) struct Seating<'a> {
    pub seats: Vec<(Seat<'a>, Motion)>,
    pub doorways: Vec<[Doorway; 2]>,
}

struct Search<'s, 'a> {
    draft: &'s Draft<'a>,
    limits: &'s Limits<'s>,
    /// Whether rooms that have not changed may be joined by other doors than before.
    is_free: bool,
    doors: Vec<Vec<usize>>,
    intact: Vec<bool>,
    joined: Vec<bool>,
    seats: Vec<Option<(Seat<'a>, Motion)>>,
    doorways: Vec<Option<[Doorway; 2]>>,
    index: Index,
}

/// The start must lead to every room. With `is_free`, rooms that are in the way may move to other doors.
pub(super) fn seat<'a>(draft: &Draft<'a>, limits: &Limits<'_>, is_free: bool) -> Result<Seating<'a>, ReworkError> {
    let (level, count) = (&draft.level, draft.wishes.len());
    let sizes = draft.wishes.iter().flat_map(|wish| match wish {
        Wish::Own(seat) => std::slice::from_ref(&seat.template),
        Wish::OneOf(templates) => templates,
    });
    let sizes = sizes.map(|template| template.shape().diameter);
    let width = (sizes.clone().sum::<f64>() / count as f64).max(sizes.fold(0.0, f64::max) / 16.0);
    let mut search = Search {
        draft,
        limits,
        is_free,
        doors: level.doors_by_room(),
        intact: (0..count).map(|room| draft.is_intact(room)).collect(),
        joined: (0..level.doors.len()).map(|door| draft.is_joined(door)).collect(),
        seats: vec![None; count],
        doorways: vec![None; level.doors.len()],
        index: Index::new(count, Cells { width, height: None }),
    };
    search.run()?;
    let (seats, doorways) = (search.seats.into_iter().flatten(), search.doorways.into_iter().flatten());
    Ok(Seating { seats: seats.collect(), doorways: doorways.collect() })
}

impl<'a> Search<'_, 'a> {
    /// Each room with the door that it is come to by. What has changed comes last, so that the rest stays put.
    fn order(&self) -> Vec<(usize, Option<usize>)> {
        let level = &self.draft.level;
        let (mut order, mut seen) = (Vec::new(), vec![false; level.rooms.len()]);
        let mut queues = [VecDeque::from([(level.start, None)]), VecDeque::new()];
        while let Some((room, by)) = queues.iter_mut().find_map(VecDeque::pop_front) {
            if !std::mem::replace(&mut seen[room], true) {
                order.push((room, by));
                for (door, beyond) in self.neighbours(room) {
                    queues[usize::from(!(self.joined[door] && self.intact[beyond]))].push_back((beyond, Some(door)));
                }
            }
        }
        order
    }

    fn neighbours(&self, room: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.doors[room].iter().filter_map(move |&door| Some((door, self.draft.level.doors[door].opposite(room)?)))
    }

    /// `Err` is the first refusal of the room that the search came furthest to.
    fn run(&mut self) -> Result<(), ReworkError> {
        let order = self.order();
        // For each room that stands, and for the next: the seats left to try, once the carried one has been.
        let mut stack: Vec<Option<Vec<(Seat<'a>, Motion)>>> = Vec::new();
        let (mut depth, mut furthest) = (0, None::<(usize, ReworkError)>);
        for _ in 0..PATIENCE[0] + PATIENCE[1] * order.len() {
            let Some(&(room, by)) = order.get(depth) else { return Ok(()) };
            let next = match stack.get_mut(depth) {
                Some(left) => left.get_or_insert_with(|| self.alternatives(room, by)).pop(),
                None => {
                    stack.push(None);
                    let Some(carried) = self.carried(room, by) else { continue };
                    Some(carried)
                }
            };
            let is_spent = next.is_none();
            match next.ok_or_else(|| self.no_door(room, by)).and_then(|seat| self.put(room, seat)) {
                Ok(()) => depth += 1,
                Err(refusal) if furthest.as_ref().is_none_or(|it| depth > it.0) => furthest = Some((depth, refusal)),
                Err(_) => {}
            }
            if is_spent {
                stack.pop();
                let Some(before) = depth.checked_sub(1) else { break };
                depth = before;
                self.take(order[depth].0);
            }
        }
        furthest.map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    /// The room before, and which end of the door `room` is.
    fn parent(&self, room: usize, door: usize) -> Option<(&(Seat<'a>, Motion), usize, usize)> {
        let rooms = self.draft.level.doors[door].rooms;
        let end = usize::from(rooms[1] == room);
        Some((self.seats[rooms[1 - end]].as_ref()?, rooms[1 - end], end))
    }

    fn carried(&self, room: usize, by: Option<usize>) -> Option<(Seat<'a>, Motion)> {
        let motion = by.and_then(|door| self.parent(room, door)).map_or(Motion::NONE, |((_, motion), ..)| *motion);
        let seat = motion.carry(self.draft.own(room)?);
        (seat.template.room.rotate || motion.transform.turn == Vector::X).then_some((seat, motion))
    }

    /// The other ways to join a room to the one before, the best last.
    fn alternatives(&self, room: usize, by: Option<usize>) -> Vec<(Seat<'a>, Motion)> {
        let (draft, own) = (self.draft, self.draft.own(room));
        let templates = match &draft.wishes[room] {
            Wish::Own(seat) => std::slice::from_ref(&seat.template),
            Wish::OneOf(templates) => templates,
        };
        let Some((door, ((host, motion), parent, end))) = by.and_then(|door| Some((door, self.parent(room, door)?)))
        else {
            // The start stands at the origin.
            let seats = templates.iter().rev().filter(|_| own.is_none());
            return seats.map(|it| (Seat::at(it.clone(), &draft.level.rooms[room]), Motion::NONE)).collect();
        };
        if self.joined[door] && self.intact[room] && self.intact[parent] && !self.is_free {
            return Vec::new();
        }
        let (old, was) = (&draft.level.doors[door], draft.ends[door]);
        let may_take =
            |end: usize, index: usize| self.is_free || !draft.holds(door, end) || old.sides[end].door == index;
        let wanted = motion.apply(was[1 - end]);
        let exits = host.doors().filter(|&index| may_take(1 - end, index) && !self.is_taken(parent, host, index));
        let (mut found, carried) = (Vec::new(), self.carried(room, by));
        for (exit, template) in exits
            .flat_map(|it| host.doorways(it, wanted.position))
            .flat_map(|it| templates.iter().map(move |template| (it, template)))
        {
            let at_origin = Seat { template: template.clone(), transform: Transform::IDENTITY, elevation: 0.0 };
            let joins = |&index: &usize| match end {
                0 => template.leads_into(index, &host.template, exit.door, draft.tolerance),
                _ => host.template.leads_into(exit.door, template, index, draft.tolerance),
            };
            for index in at_origin.doors().filter(|&index| may_take(end, index)).filter(joins) {
                let before = own.unwrap_or(&at_origin);
                let near = if own.is_some() { was[end].position } else { Point::of(at_origin.middle_of(index).middle) };
                for (entry, seat) in before.doorways(index, near).flat_map(|entry| self.aligned(before, entry, exit)) {
                    let motion = own.map_or(*motion, |old| Motion::between(old, &seat));
                    let miss =
                        if own.is_some() { entry.distance(was[end]) } else { self.miss(room, door, &seat, &motion) };
                    let is_carried = carried.as_ref().is_some_and(|(it, _)| {
                        { it.outline().zip(seat.outline()) }.all(|(a, b)| a.distance(b) <= draft.tolerance)
                            && (it.elevation - seat.elevation).abs() <= draft.tolerance
                    });
                    // Whole tolerances, so that rounding does not decide among equals.
                    let rank = ((miss + exit.distance(wanted)) / draft.tolerance) as u64;
                    found.extend((!is_carried).then_some((rank, (seat, motion))));
                }
            }
        }
        found.sort_by_key(|it| it.0);
        found.into_iter().rev().map(|it| it.1).collect()
    }

    /// The template of `before`, whose doorway is `entry`, at each pose that brings that onto `exit`.
    fn aligned(&self, before: &Seat<'a>, entry: Doorway, exit: Doorway) -> Vec<(Doorway, Seat<'a>)> {
        let (shape, port) = (before.template.shape(), before.port(entry.door));
        let middle = Transform::turn_between(before.transform.turn, entry.middle - before.transform.shift);
        let turn = shape.turn_to(port, exit.normal);
        let seat = |turn: Vector| {
            let transform = Transform { turn, shift: exit.middle - turn.rotate(middle) };
            (entry, Seat { template: before.template.clone(), transform, elevation: exit.sill - port.sill })
        };
        let count = if shape.can_face(port, exit.normal, self.draft.tolerance) { shape.turns_at(port) } else { 0 };
        [turn, -turn].into_iter().take(count).map(seat).collect()
    }

    /// How far a new template's doors are from where the room's other doors were.
    fn miss(&self, room: usize, by: usize, seat: &Seat<'a>, motion: &Motion) -> f64 {
        let miss = |(door, _): (usize, usize)| {
            let was = motion.apply(self.draft.ends[door][usize::from(self.draft.level.doors[door].rooms[1] == room)]);
            seat.doors().map(|index| seat.doorway(index, was.position).distance(was)).fold(f64::MAX, f64::min)
        };
        self.neighbours(room).filter(|&(door, _)| door != by).map(miss).sum()
    }

    fn is_taken(&self, room: usize, seat: &Seat<'a>, index: usize) -> bool {
        let uses = |&door: &usize| {
            self.doorways[door]
                .is_some_and(|it| it[usize::from(self.draft.level.doors[door].rooms[1] == room)].door == index)
        };
        !seat.port(index).sliding && self.doors[room].iter().any(uses)
    }

    /// Stands a room and joins it to those that stand, or changes nothing.
    fn put(&mut self, room: usize, (seat, motion): (Seat<'a>, Motion)) -> Result<(), ReworkError> {
        let (draft, rooms) = (self.draft, &self.draft.level.rooms);
        for (door, other) in self.neighbours(room).collect::<Vec<_>>() {
            let Some((theirs, their_motion)) = &self.seats[other] else { continue };
            let (old, is_first) = (&draft.level.doors[door], draft.level.doors[door].rooms[0] == room);
            let (seats, was) = (
                if is_first { [&seat, theirs] } else { [theirs, &seat] },
                motion.apply(draft.ends[door][usize::from(!is_first)]),
            );
            let is_free = |end: usize, index: usize| !self.is_taken(old.rooms[end], seats[end], index);
            let as_before =
                self.joined[door] && motion == *their_motion && (0..2).all(|it| is_free(it, old.sides[it].door));
            self.doorways[door] = match as_before {
                true => Some([0, 1].map(|end| seats[end].doorway(old.sides[end].door, was.position))),
                false => seats[0].meeting(seats[1], was, draft.tolerance, is_free),
            };
            if self.doorways[door].is_none() {
                self.part(room);
                let reason =
                    format!("the doors of {} and {} would not meet", self.name(room, &seat), self.called(other));
                return Err(ReworkError::new(reason, "choose a room whose doors lie where the old one's did"));
            }
        }
        if let Some(fault) = self.obstruction(room, &seat, &motion) {
            self.part(room);
            let name =
                if rooms[room].room.is_empty() { format!("`{}`", seat.template.name) } else { self.name(room, &seat) };
            return Err(ReworkError::new(
                format!("{name} would {fault}"),
                "choose a smaller room, or make space first",
            ));
        }
        self.index.insert(room, seat.body().aabb, seat.span());
        self.seats[room] = Some((seat, motion));
        Ok(())
    }

    /// What a room would do wrong at a seat. Two rooms that stand to each other as they did are not judged again.
    fn obstruction(&self, room: usize, seat: &Seat<'a>, motion: &Motion) -> Option<String> {
        let (recipe, tolerance) = (self.limits.recipe, self.draft.tolerance);
        let (body, span, gap) = (seat.body(), seat.span(), recipe.constraints.gap);
        // The index holds shrunk boxes. A corner of one degree shrinks by some 60 tolerances.
        let near = self.index.find(&body.aabb.grown(gap + 64.0 * tolerance), span, |other| {
            let (theirs, their_motion) = self.seats[other].as_ref()?;
            let shared = shared_height(span, theirs.span());
            let is_too_near = || {
                let exact = [seat, theirs].map(|it| Some(it.template.variant.exact.as_ref()?.at(it.transform)));
                let apart = (gap * gap - shared.min(0.0) * shared.min(0.0)).sqrt();
                Some(
                    apart > 0.0
                        && self.neighbours(room).all(|it| it.1 != other)
                        && exact[0]?.is_within(apart, &exact[1]?),
                )
            };
            if self.intact[room] && self.intact[other] && motion == their_motion {
                None
            } else if shared > 0.99 * tolerance && body.overlaps(&theirs.body()) {
                Some(format!("overlap {}", self.called(other)))
            } else {
                is_too_near()?.then(|| format!("be within the least gap of {}", self.called(other)))
            }
        });
        if near.is_some() || self.intact[room] && *motion == Motion::NONE {
            return near;
        }
        let bounds = recipe.constraints.bounds.map(|it| Aabb { min: it.min.into(), max: it.max.into() });
        let node = recipe.nodes.get(self.draft.level.rooms[room].node.as_str());
        let mut elevations = recipe.elevation.into_iter().chain(node.and_then(|node| node.elevation));
        let is_kept_out = |(area, own): &(Collider, [f64; 2])| {
            shared_height(*own, span) > tolerance && body.overlaps(&area.at(Transform::IDENTITY))
        };
        let faults = [
            (
                bounds.is_some_and(|it| !it.grown(tolerance / 2.0).holds(&Aabb::around(seat.outline()))),
                "leave the bounds",
            ),
            (self.limits.keep_out.iter().any(is_kept_out), "overlap a keep-out area"),
            (
                elevations.any(|[low, high]| !(low - tolerance..=high + tolerance).contains(&seat.elevation)),
                "lie at the wrong elevation",
            ),
        ];
        faults.into_iter().find(|it| it.0).map(|it| it.1.into())
    }

    fn take(&mut self, room: usize) {
        self.part(room);
        self.index.remove(room);
        self.seats[room] = None;
    }

    fn part(&mut self, room: usize) {
        self.doors[room].iter().for_each(|&door| self.doorways[door] = None);
    }

    fn no_door(&self, room: usize, by: Option<usize>) -> ReworkError {
        let own = match &self.draft.wishes[room] {
            Wish::OneOf(templates) if templates.iter().all(|it| it.name == templates[0].name) => {
                format!("`{}`", templates[0].name)
            }
            Wish::OneOf(_) => format!("a new room {room}"),
            Wish::Own(_) => called(&self.draft.level.rooms[room]),
        };
        let other = by.and_then(|door| self.parent(room, door)).map_or("the level".into(), |it| self.called(it.1));
        ReworkError::new(
            format!("no door is left by which {own} can join {other}"),
            "choose a room with doors enough, of the same sockets and widths",
        )
    }

    fn name(&self, room: usize, seat: &Seat<'_>) -> String {
        format!("room {room} (`{}`)", seat.template.name)
    }

    fn called(&self, room: usize) -> String {
        self.seats[room].as_ref().map_or_else(|| called(&self.draft.level.rooms[room]), |it| self.name(room, &it.0))
    }
}
