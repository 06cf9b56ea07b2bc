//! Stage 4: writes the level, room by room, and only once everything stands.

use super::compile::Blueprint;
use super::keep::Keep;
use super::place::{Doors, Placement, Search};
use super::plan::{NONE, Origin};
use super::{GENERATOR, Key, Level, Opening, PlacedDoor, PlacedMarker, PlacedRoom, RoomRole, Wall, WallReason};
use crate::geometry::{Point, Vector, degrees, direction};
use crate::random::{Fingerprint, Random};
use crate::{Name, Property};

pub(crate) struct Finish {
    level: Level,
    blocked: Vec<Doors>,
    /// By index in the catalogue.
    used_assets: Vec<bool>,
    fingerprint: Fingerprint,
}

impl Finish {
    pub fn new(blueprint: &Blueprint, search: &Search, blocked: Vec<Doors>, seed: u64) -> Self {
        let plan = &search.plan;
        let level = Level {
            format: Level::FORMAT,
            generator: GENERATOR,
            reworked: false,
            level: blueprint.name.clone(),
            seed,
            fingerprint: Name::default(),
            start: 0,
            goal: plan.node_slots[blueprint.goal] as usize,
            rooms: Vec::with_capacity(plan.slots.len()),
            doors: Vec::with_capacity(plan.edges.len()),
            walls: Vec::new(),
            keys: Vec::new(),
            encounters: Vec::new(),
            intensity: Vec::new(),
            assets: Vec::new(),
        };
        Self {
            level,
            blocked,
            used_assets: vec![false; blueprint.catalogue.assets.len()],
            fingerprint: Fingerprint::default(),
        }
    }

    /// Writes the next room and the next door. Gives `false` once there are none.
    #[inline]
    pub fn advance(&mut self, blueprint: &Blueprint, search: &Search) -> bool {
        let more_rooms = self.level.rooms.len() < search.plan.slots.len();
        let more_doors = self.level.doors.len() < search.plan.edges.len();
        if more_rooms {
            self.add_walls(blueprint, search);
            self.add_room(blueprint, search);
        }
        if more_doors {
            self.add_door(blueprint, search);
        }
        more_rooms || more_doors
    }

    pub fn into_level(mut self, blueprint: &Blueprint, search: &Search, keep: Option<&Keep>) -> Level {
        let mut on_path = self.level.goal as u32;
        while let Some(room) = self.level.rooms.get_mut(on_path as usize) {
            room.main_path = true;
            on_path = search.plan.slots[on_path as usize].came_from;
        }
        if !blueprint.maze.keys.is_empty() {
            self.add_keys(blueprint, search, keep);
        }
        let assets = blueprint.catalogue.assets.iter().zip(self.used_assets).skip(1);
        self.level.assets = assets.filter(|&(_, used)| used).map(|(name, _)| name.clone()).collect();
        self.level.fingerprint = self.fingerprint.to_name();
        if let Some(dressing) = &blueprint.dressing {
            dressing.dress(&mut self.level);
        }
        self.level
    }

    #[inline]
    fn asset(&mut self, blueprint: &Blueprint, asset: usize) -> Name {
        self.used_assets[asset] = true;
        blueprint.catalogue.assets[asset].clone()
    }

    #[inline]
    fn mix(&mut self, word: u64, point: Point) {
        self.fingerprint = self.fingerprint.with(word ^ point.x.to_bits()).with(point.y.to_bits());
    }

    #[inline]
    fn add_room(&mut self, blueprint: &Blueprint, search: &Search) {
        let (catalogue, id) = (&blueprint.catalogue, self.level.rooms.len());
        let slot = &search.plan.slots[id];
        let placement @ Placement { variant, transform } = search.layout.spots[id].placement;
        let (shape, template, pose) =
            (catalogue.shape(variant), catalogue.template_of(variant), placement.pose(catalogue));
        let room_type = &catalogue.types[slot.room_type as usize];
        let (role, node, link) = match slot.origin {
            Origin::Node(node) => (RoomRole::Node, Some(&blueprint.nodes[node as usize]), -1),
            Origin::Run(link) => (RoomRole::Run, None, link as i32),
            Origin::Special => (RoomRole::Special, None, -1),
        };
        let markers = template.markers.iter().map(|(marker, properties)| PlacedMarker {
            name: marker.name.as_str().into(),
            tag: marker.tag.as_str().into(),
            position: Point::of(transform.apply(shape.local(marker.position))),
            elevation: 0.0,
            rotation: degrees(transform.turn.rotate(shape.local(direction(marker.rotation).into()))),
            size: marker.size.into(),
            points: marker.points.iter().map(|&point| Point::of(transform.apply(shape.local(point)))).collect(),
            properties: properties.clone(),
        });
        self.mix(template.hash ^ pose.rotation.to_bits().rotate_left(32) ^ u64::from(pose.mirrored), pose.position);
        let asset = self.asset(blueprint, template.asset);
        self.level.rooms.push(PlacedRoom {
            id,
            room: template.name.clone(),
            room_type: room_type.name.clone(),
            group: room_type.group,
            role,
            node: node.map(|node| node.name.clone()).unwrap_or_default(),
            link,
            depth: slot.depth,
            main_path: false,
            asset,
            position: pose.position,
            elevation: 0.0,
            bottom: 0.0,
            height: 0.0,
            rotation: pose.rotation,
            mirrored: pose.mirrored,
            outline: template.outline.iter().map(|&corner| Point::of(transform.apply(shape.local(corner)))).collect(),
            markers: markers.collect(),
            properties: merged(&template.properties, node.map_or(&[], |node| &node.properties)),
        });
    }

    #[inline]
    fn add_walls(&mut self, blueprint: &Blueprint, search: &Search) {
        let (catalogue, room) = (&blueprint.catalogue, self.level.rooms.len());
        let spot = &search.layout.spots[room];
        let Placement { variant, transform } = spot.placement;
        let ports = catalogue.shape(variant).ports.iter().enumerate();
        for (door, port) in ports.filter(|&(door, port)| !port.sliding && spot.taken >> door & 1 == 0) {
            let spec = &catalogue.template_of(variant).doors[door];
            let (normal, middle) = (transform.turn.rotate(port.normal), transform.apply(port.first));
            let [from, to] = ends(middle, normal, port.width);
            let blocked = self.blocked.get(room).is_some_and(|doors| doors >> door & 1 == 1);
            let asset = self.asset(blueprint, spec.wall_asset);
            self.level.walls.push(Wall {
                room,
                side: spec.side.clone(),
                from,
                to,
                position: Point::of(middle),
                elevation: 0.0,
                opening: Opening::Wall,
                rotation: degrees(normal),
                socket: spec.socket.clone(),
                asset,
                reason: if blocked { WallReason::Blocked } else { WallReason::Unused },
            });
        }
    }

    #[inline]
    fn add_door(&mut self, blueprint: &Blueprint, search: &Search) {
        let (catalogue, index) = (&blueprint.catalogue, self.level.doors.len());
        let edge = &search.plan.edges[index];
        let join = search.layout.joins[index].expect("a complete search has joined every edge");
        let rooms = edge.ends.map(|end| end as usize);
        let placements = rooms.map(|room| &search.layout.spots[room].placement);
        let specs = [0, 1].map(|end| &catalogue.template_of(placements[end].variant).doors[join.doors[end] as usize]);
        let port = &catalogue.shape(placements[0].variant).ports[join.doors[0] as usize];
        let normal = placements[0].transform.turn.rotate(port.normal);
        let [from, to] = ends(join.middle, normal, port.width);
        let gate = search.plan.gate_of(index).map(|link| &blueprint.links[link]);
        self.mix(u64::from(edge.ends[0]), from);
        let asset =
            self.asset(blueprint, if specs[0].door_asset == 0 { specs[1].door_asset } else { specs[0].door_asset });
        self.level.doors.push(PlacedDoor {
            rooms,
            sides: [specs[0].side.clone(), specs[1].side.clone()],
            link: if edge.link == NONE { -1 } else { edge.link as i32 },
            from,
            to,
            position: Point::of(join.middle),
            elevation: 0.0,
            opening: Opening::Wall,
            rotation: degrees(normal),
            socket: specs[0].socket.clone(),
            asset,
            lock: gate.map(|link| link.lock.clone()).unwrap_or_default(),
            one_way: gate.is_some_and(|link| link.one_way),
        });
    }

    fn add_keys(&mut self, blueprint: &Blueprint, search: &Search, keep: Option<&Keep>) {
        let (plan, random) = (&search.plan, &mut Random::new(self.level.seed, "keys"));
        let rooms_in = |place: usize| match plan.node_slots.get(place) {
            Some(&slot) => slot as usize..slot as usize + 1,
            None => plan.run_of(place - plan.node_slots.len()),
        };
        let place_of = |room: usize| match plan.slots.get(room)?.origin {
            Origin::Node(node) => Some(node as usize),
            Origin::Run(link) => Some(plan.node_slots.len() + link as usize),
            Origin::Special => None,
        };
        let kept = |key: usize| keep?.key_room(&blueprint.maze.keys[key].name);
        let places = blueprint.maze.hide_keys(|place| rooms_in(place).len(), |key| place_of(kept(key)?), random);
        for (key, place) in places.into_iter().enumerate() {
            let rooms = rooms_in(place);
            let room = kept(key)
                .filter(|room| rooms.contains(room))
                .unwrap_or_else(|| rooms.start + random.below(rooms.len()));
            let earlier = self.level.keys.iter().filter(|key| key.room == room).count();
            let mut markers = self.level.rooms[room].markers.iter().filter(|marker| marker.tag == "key").cycle();
            let Placement { variant, transform } = search.layout.spots[room].placement;
            let middle = || Point::of(transform.apply(blueprint.catalogue.shape(variant).middle()));
            let position = markers.nth(earlier).map_or_else(middle, |marker| marker.position);
            self.mix(room as u64, position);
            self.level.keys.push(Key { name: blueprint.maze.keys[key].name.clone(), room, position, elevation: 0.0 });
        }
    }
}

#[inline]
fn ends(middle: Vector, normal: Vector, width: f64) -> [Point; 2] {
    let half = normal.perp() * (width / 2.0);
    [Point::of(middle - half), Point::of(middle + half)]
}

/// Sorted by name; the node's win.
#[inline]
fn merged(room: &[Property], node: &[Property]) -> Vec<Property> {
    let mut all = [node, room].concat();
    if !node.is_empty() {
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|later, earlier| later.name == earlier.name);
    }
    all
}
