//! Writes a seated draft as a level, from today's templates. What has not moved keeps its numbers to the last digit.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, SAME};
use super::seating::{Motion, Seating};
use super::templates::{Doorway, Seat};
use crate::Name;
use crate::geometry::{Location, Point, Transform, degrees};
use crate::level::finish::{ends, merged, opening_of, tidy};
use crate::level::output::{Key, Level, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom, Wall, WallReason};
use crate::level::recipe::Recipe;
use crate::random::{Fingerprint, Random, weights_of};
use crate::rooms::Kit;

struct Writer<'w, 'a> {
    kit: Kit<'a>,
    recipe: &'w Recipe,
    old: &'w Level,
    seating: &'w Seating<'a>,
}

/// The level has no encounters yet.
pub(super) fn level<'a>(kit: Kit<'a>, recipe: &Recipe, draft: &Draft<'a>, seating: &Seating<'a>) -> Level {
    let (old, writer) = (&draft.level, Writer { kit, recipe, old: &draft.level, seating });
    let rooms: Vec<_> = old.rooms.iter().map(|room| writer.room(room)).collect();
    let mut level = Level {
        fingerprint: Name::default(),
        reworked: true,
        doors: old
            .doors
            .iter()
            .zip(&seating.doorways)
            .map(|(door, at)| writer.door(door, at, draft.tolerance))
            .collect(),
        walls: writer.walls(),
        keys: old.keys.iter().map(|key| writer.key(key, &rooms[key.room])).collect(),
        props: writer.props(&rooms),
        rooms,
        ..old.clone()
    };
    mend_branches(&mut level);
    measure_depths(&mut level, old);
    let assets = level.rooms.iter().map(|it| &it.asset).chain(level.doors.iter().map(|it| &it.asset));
    let assets = assets.chain(level.walls.iter().map(|it| &it.asset)).chain(level.props.iter().map(|it| &it.asset));
    level.assets = BTreeSet::from_iter(assets.filter(|asset| !asset.is_empty()).cloned()).into_iter().collect();
    level.fingerprint = Fingerprint::default().with_json(&level).to_name();
    level
}

/// `new`, unless it differs from `old` only by rounding.
fn settled(new: Point, old: Option<Point>) -> Point {
    old.filter(|old| old.distance(new) <= SAME).unwrap_or(new)
}

fn settled_angle(new: f64, old: Option<f64>) -> f64 {
    old.filter(|old| (180.0 - ((old - new).abs() - 180.0).abs()).abs() <= SAME).unwrap_or(new)
}

impl Writer<'_, '_> {
    /// A template's asset, or one of the recipe's variants of it: the `old` one if that still is one.
    fn asset(&self, asset: &str, old: &str, at: Point) -> Name {
        let table = self.recipe.variants.get(asset).filter(|_| !asset.is_empty());
        let variants = table.map(|table| weights_of(table, |name| table.get_key_value(name).map(|it| it.0.as_str())));
        let Some(variants) = variants.filter(|variants| !variants.is_empty()) else { return asset.into() };
        let seed = Fingerprint(self.old.seed).with(at.x.to_bits()).with(at.y.to_bits());
        if variants.iter().any(|it| it.0 == old) { old } else { Random::new(seed.0, "variants").pick(&variants) }.into()
    }

    fn room(&self, old: &PlacedRoom) -> PlacedRoom {
        let (seat @ Seat { template, transform, elevation }, _) = &self.seating.seats[old.id];
        let types = &template.room.types;
        let room_type = types.iter().find(|&own| *own == old.room_type).or(types.first());
        let room_type = room_type.map_or(old.room_type.clone(), Name::from);
        let marker = |(index, new): (usize, PlacedMarker)| {
            let old = old.markers.get(index);
            let point = |(at, new): (usize, Point)| settled(new, old.and_then(|old| old.points.get(at).copied()));
            PlacedMarker {
                position: settled(new.position, old.map(|old| old.position)),
                elevation: tidy(new.elevation),
                rotation: settled_angle(new.rotation, old.map(|old| old.rotation)),
                points: new.points.iter().copied().enumerate().map(point).collect(),
                ..new
            }
        };
        let of_node = self.recipe.nodes.get(old.node.as_str()).map(|node| node.properties.to_list());
        let position = settled(Point::of(transform.shift), Some(old.position));
        PlacedRoom {
            room: template.name.into(),
            group: self.kit.room_types.get(room_type.as_str()).map_or(old.group, |known| known.group),
            room_type,
            asset: self.asset(&template.room.asset, &old.asset, position),
            position,
            elevation: tidy(*elevation),
            bottom: template.room.height.map_or(0.0, |_| template.room.bottom),
            height: template.room.height.unwrap_or(0.0),
            rotation: settled_angle(degrees(transform.turn), Some(old.rotation)),
            mirrored: template.shape().mirrored,
            outline: seat
                .outline()
                .enumerate()
                .map(|(at, it)| settled(Point::of(it), old.outline.get(at).copied()))
                .collect(),
            markers: template.variant.markers_at(transform, *elevation).enumerate().map(marker).collect(),
            properties: merged(&template.room.properties.to_list(), &of_node.unwrap_or_default()),
            ..old.clone()
        }
    }

    fn door(&self, old: &PlacedDoor, doorways: &[Doorway; 2], tolerance: f64) -> PlacedDoor {
        let seats = old.rooms.map(|room| &self.seating.seats[room].0);
        let drawn = [0, 1].map(|end| &seats[end].template.room.doors[doorways[end].door]);
        let (Doorway { normal, sill, .. }, port) = (doorways[0], seats[0].port(doorways[0].door));
        // Where two doors miss each other a little, the old opening may lie anywhere between them.
        let stays = doorways.iter().all(|it| it.middle.distance(old.position.vector()) <= tolerance);
        let position = if stays { old.position } else { Point::of(doorways[0].middle.midpoint(doorways[1].middle)) };
        let [from, to] = ends(position.vector(), normal, port.width);
        let asset = if drawn[0].door_asset.is_empty() { &drawn[1].door_asset } else { &drawn[0].door_asset };
        PlacedDoor {
            sides: [0, 1].map(|end| seats[end].template.side(doorways[end].door)),
            from: settled(from, Some(old.from)),
            to: settled(to, Some(old.to)),
            position,
            elevation: tidy(sill),
            opening: opening_of(port),
            rotation: settled_angle(degrees(normal), Some(old.rotation)),
            socket: drawn[0].socket.as_str().into(),
            asset: self.asset(asset, &old.asset, position),
            ..old.clone()
        }
    }

    fn walls(&self) -> Vec<Wall> {
        let joined = self.old.doors.iter().zip(&self.seating.doorways);
        let joined: FxHashSet<_> =
            joined.flat_map(|(door, at)| [0, 1].map(|it| (door.rooms[it], at[it].door))).collect();
        let before: FxHashMap<_, _> = self.old.walls.iter().map(|wall| ((wall.room, wall.side.door), wall)).collect();
        let mut walls = Vec::new();
        for (room, (seat, _)) in self.seating.seats.iter().enumerate() {
            for door in seat.doors().filter(|&door| !seat.port(door).sliding && !joined.contains(&(room, door))) {
                let (Doorway { middle, normal, sill, .. }, port) = (seat.middle_of(door), seat.port(door));
                let old = before.get(&(room, door)).filter(|_| self.old.rooms[room].room == seat.template.name);
                let (drawn, [from, to]) = (&seat.template.room.doors[door], ends(middle, normal, port.width));
                let position = settled(Point::of(middle), old.map(|old| old.position));
                walls.push(Wall {
                    room,
                    side: seat.template.side(door),
                    from: settled(from, old.map(|old| old.from)),
                    to: settled(to, old.map(|old| old.to)),
                    position,
                    elevation: tidy(sill),
                    opening: opening_of(port),
                    rotation: settled_angle(degrees(normal), old.map(|old| old.rotation)),
                    socket: drawn.socket.as_str().into(),
                    asset: self.asset(&drawn.wall_asset, old.map_or("", |old| &old.asset), position),
                    reason: old.map_or(WallReason::Unused, |old| old.reason),
                    shared: false,
                });
            }
        }
        walls
    }

    /// A key follows its marker, or else its room. One that has no place there lies where the generator would put it.
    fn key(&self, key: &Key, room: &PlacedRoom) -> Key {
        let (old, (seat, motion)) = (&self.old.rooms[key.room], &self.seating.seats[key.room]);
        let marker = old.markers.iter().position(|it| it.tag == "key" && it.position == key.position);
        let on_marker = marker.and_then(|marker| counterpart(old, marker, room)).map(|marker| &room.markers[marker]);
        let Location { position, elevation } = Motion::apply(motion, (key.position, key.elevation).into());
        let local = Transform::turn_between(seat.transform.turn, position.vector() - seat.transform.shift);
        let is_inside = old.room == room.room
            && seat.template.shape().polygon.contains(Point::of(local))
            && room.span().is_none_or(|[low, high]| (low - SAME..=high).contains(&elevation));
        let (position, elevation) = match on_marker.or(room.markers_tagged("key").next().filter(|_| !is_inside)) {
            Some(marker) => (marker.position, marker.elevation),
            None if is_inside => (position, tidy(elevation)),
            None => {
                let (middle, floor) = seat.template.shape().key_place();
                (Point::of(seat.transform.apply(middle)), tidy(seat.elevation + floor))
            }
        };
        Key { position, elevation, ..key.clone() }
    }

    /// Those whose markers are still there.
    fn props(&self, rooms: &[PlacedRoom]) -> Vec<PlacedProp> {
        let prop = |old: &PlacedProp| {
            let marker = counterpart(&self.old.rooms[old.room], old.marker, &rooms[old.room])?;
            let PlacedMarker { position, elevation, rotation, .. } = rooms[old.room].markers[marker];
            Some(PlacedProp { marker, position, elevation, rotation, ..old.clone() })
        };
        let mut props: Vec<_> = self.old.props.iter().filter_map(prop).collect();
        props.sort_by_key(|prop| (prop.room, prop.marker));
        props.dedup_by_key(|prop| (prop.room, prop.marker));
        props
    }
}

/// The marker of `new` that stands for one of `old`: of its tag and in its place, or of its name, or else in its turn.
fn counterpart(old: &PlacedRoom, marker: usize, new: &PlacedRoom) -> Option<usize> {
    let own = &old.markers[marker];
    let turn = old.markers[..marker].iter().filter(|other| other.tag == own.tag).count();
    let alike = new.markers.iter().enumerate().filter(|(_, other)| other.tag == own.tag);
    let in_turn = alike.clone().nth(turn);
    let is_in_place = |it: &(usize, &PlacedMarker)| it.1.position.distance(own.position) <= SAME;
    let in_place = in_turn.filter(is_in_place).or_else(|| alike.clone().find(is_in_place));
    let named = || alike.clone().find(|it| own.name().is_some() && it.1.name == own.name);
    in_place.or_else(named).or(in_turn).map(|it| it.0)
}

/// A branch that has lost a door is none any more, and a shortcut that has lost its last is a dead end.
fn mend_branches(level: &mut Level) {
    let doors: FxHashSet<_> = level.doors.iter().map(|door| door.rooms).collect();
    level.branches.retain_mut(|branch| {
        let rejoins = branch.rooms.last().zip(branch.to()).is_some_and(|(&last, to)| doors.contains(&[last, to]));
        branch.to = if rejoins { branch.to } else { -1 };
        [branch.from].iter().chain(&branch.rooms).zip(&branch.rooms).all(|(&from, &to)| doors.contains(&[from, to]))
    });
}

/// Where there are several shortest ways to the goal, the main path keeps to that of `old`.
fn measure_depths(level: &mut Level, old: &Level) {
    let (doors, mut before) = (level.doors_by_room(), vec![None; level.rooms.len()]);
    level.rooms.iter_mut().for_each(|room| (room.depth, room.main_path) = (u32::MAX, false));
    level.rooms[level.start].depth = 0;
    let mut queue = VecDeque::from([level.start]);
    while let Some(room) = queue.pop_front() {
        let depth = level.rooms[room].depth + 1;
        for beyond in doors[room].iter().filter_map(|&door| level.doors[door].leads_from(room)) {
            let known = level.rooms[beyond].depth;
            if depth < known || depth == known && old.rooms[room].main_path {
                (level.rooms[beyond].depth, before[beyond]) = (depth, Some(room));
                queue.extend((depth < known).then_some(beyond));
            }
        }
    }
    std::iter::successors(Some(level.goal), |&room| before[room]).for_each(|room| level.rooms[room].main_path = true);
}
