//! Writes the level, room by room, and only once everything stands.

use super::blueprint::Blueprint;
use super::compile::DoorSpec;
use super::dress::Prop;
use super::ids::{AssetId, EdgeId, IndexVec, SlotId, each, index_vec};
use super::layout::Layout;
use super::output::{
    Branch, DoorKind, DoorSide, GENERATOR, Key, Level, Opening, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom,
    RoomRole, Wall, WallReason,
};
use super::plan::{Origin, Owner, Plan};
use crate::geometry::{Point, Vector, degrees};
use crate::random::{Fingerprint, Random};
use crate::rooms::{Doors, Hatch, Port};
use crate::{Name, Property};

/// Cloning this is quicker than making an empty name.
static NO_NAME: Name = Name::new_inline("");

/// What the dressing decided, beyond the plan and the layout.
#[derive(Default)]
pub(crate) struct Trimmings {
    /// By slot, the doors where a special room was drawn and none fitted. It may be short.
    pub blocked: IndexVec<SlotId, Doors>,
    pub keys: Vec<(Name, SlotId)>,
    pub props: Vec<Prop>,
    /// In a stream: the section's number, and the doors of its start room that the one before has joined.
    pub section: Option<(u32, Doors)>,
}

pub(crate) struct Finish {
    level: Level,
    trimmings: Trimmings,
    used_assets: IndexVec<AssetId, bool>,
    /// Templates and nodes bring a hash of their own, so only where they stand is mixed in here.
    fingerprint: Fingerprint,
    /// The hashes of rooms, walls and doors are summed, so that the order in which they are written does not matter.
    parts: u64,
}

impl Finish {
    pub fn new(blueprint: &Blueprint, plan: &Plan, trimmings: Trimmings, seed: u64) -> Self {
        let goal = plan.slot_of(blueprint.graph.goal).index();
        let section = trimmings.section.map_or(0, |(number, _)| number);
        let level = Level {
            format: Level::FORMAT,
            generator: GENERATOR,
            reworked: false,
            section,
            level: blueprint.name.clone(),
            seed,
            fingerprint: Name::default(),
            start: SlotId::START.index(),
            goal,
            rooms: Vec::with_capacity(plan.slots.len()),
            doors: Vec::with_capacity(plan.edges.len()),
            walls: Vec::new(),
            keys: Vec::new(),
            branches: Vec::new(),
            props: Vec::new(),
            encounters: Vec::new(),
            intensity: Vec::new(),
            assets: Vec::new(),
        };
        let used_assets = index_vec![false; blueprint.catalogue.assets.len()];
        Self {
            level,
            trimmings,
            used_assets,
            fingerprint: Fingerprint(goal as u64 | u64::from(section) << 32),
            parts: 0,
        }
    }

    /// Writes up to `count` more rooms and as many doors. Gives how many of either that were.
    pub fn advance(&mut self, blueprint: &Blueprint, plan: &Plan, layout: &Layout, count: usize) -> usize {
        let (mut rooms, mut doors) = (std::mem::take(&mut self.level.rooms), std::mem::take(&mut self.level.doors));
        let next = |done: usize, all: usize| done..all.min(done.saturating_add(count));
        let (slots, edges) = (next(rooms.len(), plan.slots.len()), next(doors.len(), plan.edges.len()));
        let written = slots.len().max(edges.len());
        slots.clone().for_each(|slot| self.add_walls(blueprint, layout, SlotId::new(slot)));
        rooms.extend(slots.map(|slot| self.room(blueprint, plan, layout, SlotId::new(slot))));
        doors.extend(edges.map(|edge| self.door(blueprint, plan, layout, EdgeId::new(edge))));
        (self.level.rooms, self.level.doors) = (rooms, doors);
        written
    }

    pub fn is_done(&self, plan: &Plan) -> bool {
        self.level.rooms.len() == plan.slots.len() && self.level.doors.len() == plan.edges.len()
    }

    pub fn into_level(mut self, blueprint: &Blueprint, plan: &Plan, layout: &Layout) -> Level {
        for slot in std::iter::successors(Some(SlotId::new(self.level.goal)), |&slot| plan.slots[slot].came_from) {
            self.level.rooms[slot.index()].main_path = true;
        }
        for branch in &plan.branches {
            let rooms = each(branch.rooms.clone()).map(SlotId::index).collect();
            let to = branch.to.map_or(-1, |to| to.index() as i32);
            self.fingerprint = self.fingerprint.with(branch.rule as u64);
            self.level.branches.push(Branch { rule: branch.rule, from: branch.from.index(), rooms, to });
        }
        for (name, slot) in std::mem::take(&mut self.trimmings.keys) {
            self.add_key(blueprint, layout, name, slot);
        }
        for prop in std::mem::take(&mut self.trimmings.props) {
            self.add_prop(blueprint, prop);
        }
        let assets = blueprint.catalogue.assets.iter().zip(self.used_assets);
        self.level.assets = assets.filter(|&(_, used)| used).map(|(name, _)| name.clone()).collect();
        self.level.fingerprint = self.fingerprint.with(self.parts).to_name();
        self.level
    }

    /// The name of an asset, or of the variant that is drawn for it at this place.
    #[inline]
    fn asset<'a>(&mut self, blueprint: &'a Blueprint, asset: Option<AssetId>, at: Vector, elevation: f64) -> &'a Name {
        asset.map_or(&NO_NAME, |asset| self.use_asset(blueprint, asset, at, elevation))
    }

    fn use_asset<'a>(
        &mut self,
        blueprint: &'a Blueprint,
        mut asset: AssetId,
        place: Vector,
        elevation: f64,
    ) -> &'a Name {
        if let Some(variants) = blueprint.extras.variants.get(asset).filter(|variants| !variants.is_empty()) {
            let cells = [place.x, place.y, elevation]
                .map(|value| libm::floor(value / blueprint.catalogue.tolerance + 0.37) as i64 as u64);
            let seed = cells
                .into_iter()
                .fold(Fingerprint(self.level.seed).with_text(&blueprint.catalogue.assets[asset]), Fingerprint::with);
            asset = Random::new(seed.0, "variants").pick(variants);
            self.parts = self.parts.wrapping_add(seed.with_text(&blueprint.catalogue.assets[asset]).0);
        }
        self.used_assets[asset] = true;
        &blueprint.catalogue.assets[asset]
    }

    #[inline]
    fn mix(&mut self, word: u64, point: Point, elevation: f64) {
        let hash =
            Fingerprint(word).with(point.x.to_bits()).with(point.y.to_bits() ^ elevation.to_bits().rotate_left(32));
        self.parts = self.parts.wrapping_add(hash.0);
    }

    #[inline]
    fn room(&mut self, blueprint: &Blueprint, plan: &Plan, layout: &Layout, id: SlotId) -> PlacedRoom {
        let (catalogue, slot, placement) = (&blueprint.catalogue, &plan.slots[id], layout.placement(id));
        let (variant, template) = (&catalogue.variants[placement.variant], catalogue.template_of(placement.variant));
        let (pose, transform, elevation) = (placement.pose(catalogue), placement.transform, tidy(placement.elevation));
        let room_type = &catalogue.types[slot.room_type];
        let (role, node, link) = match slot.origin {
            Origin::Node(node) => (RoomRole::Node, Some(&blueprint.graph.nodes[node]), -1),
            Origin::Run(link) => (RoomRole::Run, None, link.index() as i32),
            Origin::Branch(_) => (RoomRole::Branch, None, -1),
            Origin::Special(_) | Origin::Spare => (RoomRole::Special, None, -1),
        };
        let markers = variant.markers_at(&transform, placement.elevation);
        let markers = markers.map(|marker| PlacedMarker { elevation: tidy(marker.elevation), ..marker });
        let content = template.hash ^ room_type.hash.rotate_left(1) ^ node.map_or(0, |node| node.hash.rotate_left(2));
        self.mix(
            Fingerprint(content)
                .with(pose.rotation.to_bits() ^ ((id.index() as u64) << 1 | u64::from(pose.mirrored)))
                .0,
            pose.position,
            elevation,
        );
        let asset = self.asset(blueprint, template.asset, transform.shift, elevation);
        PlacedRoom {
            id: id.index(),
            room: template.name.clone(),
            room_type: room_type.name.clone(),
            group: room_type.group,
            role,
            node: node.map_or(&NO_NAME, |node| &node.name).clone(),
            link,
            depth: slot.depth,
            main_path: false,
            asset: asset.clone(),
            position: pose.position,
            elevation,
            bottom: template.extent[0],
            height: template.extent[1],
            rotation: pose.rotation,
            mirrored: pose.mirrored,
            outline: variant.outline.iter().map(|&corner| Point::of(transform.apply(corner))).collect(),
            markers: if variant.markers.is_empty() { Vec::new() } else { markers.collect() },
            properties: merged(&template.properties, node.map_or(&[], |node| &node.properties)),
        }
    }

    #[inline]
    fn add_walls(&mut self, blueprint: &Blueprint, layout: &Layout, slot: SlotId) {
        let (catalogue, spot) = (&blueprint.catalogue, &layout.spots[slot]);
        let shape = catalogue.shape(spot.placement.variant);
        let section = self.trimmings.section;
        let inherited = section.filter(|_| slot == SlotId::START).map_or(Doors::NONE, |(_, doors)| doors);
        let leads_on = section.is_some() && slot.index() == self.level.goal;
        for door in shape.fixed.without(spot.taken.without(inherited)).each() {
            let (port, shared) = (shape.port(door), leads_on || inherited.has(door));
            let spec = &catalogue.template_of(spot.placement.variant).doors[door.index()];
            let doorway = spot.placement.doorway(port, port.first);
            let ([from, to], elevation) = (ends(doorway.middle, doorway.normal, port.width), tidy(doorway.sill));
            let blocked = self.trimmings.blocked.get(slot).is_some_and(|doors| doors.has(door));
            if blocked {
                self.mix(door.index() as u64, from, elevation);
            }
            let asset = self.asset(blueprint, spec.wall_asset.filter(|_| !shared), doorway.middle, elevation);
            self.level.walls.push(Wall {
                room: slot.index(),
                side: side(spec),
                from,
                to,
                position: Point::of(doorway.middle),
                elevation,
                opening: opening_of(port),
                rotation: degrees(doorway.normal),
                socket: spec.socket.clone(),
                asset: asset.clone(),
                reason: if blocked { WallReason::Blocked } else { WallReason::Unused },
                shared,
            });
        }
    }

    #[inline]
    fn door(&mut self, blueprint: &Blueprint, plan: &Plan, layout: &Layout, id: EdgeId) -> PlacedDoor {
        let (catalogue, edge) = (&blueprint.catalogue, &plan.edges[id]);
        let join = layout.joins[id].expect("a complete search has joined every edge");
        let (rooms, placements) = (edge.ends.map(SlotId::index), edge.ends.map(|slot| layout.placement(slot)));
        let specs = [0, 1].map(|end| &catalogue.template_of(placements[end].variant).doors[join.doors[end].index()]);
        let port = catalogue.shape(placements[0].variant).port(join.doors[0]);
        let (normal, elevation) =
            (port.normal_at(placements[0].transform.turn), tidy(placements[0].elevation + port.sill));
        let [from, to] = ends(join.middle, normal, port.width);
        let (kind, link, lock) = match edge.owner {
            Owner::Link(link) => (DoorKind::Link, link.index() as i32, Some(&blueprint.graph.links[link].lock)),
            Owner::Branch(id) => (DoorKind::Branch, -1, Some(&blueprint.extras.branches[plan.branches[id].rule].lock)),
            Owner::Special => (DoorKind::Special, -1, None),
            Owner::Join => (DoorKind::Join, -1, None),
        };
        let lock = lock.filter(|_| edge.locked).unwrap_or(&NO_NAME);
        let word = (rooms[0] as u64) << 40 ^ (rooms[1] as u64) << 18 ^ (kind as u64) << 1 ^ u64::from(edge.one_way);
        let hash = Fingerprint(id.index() as u64).with(word.wrapping_add((link as u64) << 3));
        self.mix(if edge.locked { hash.with_text(lock).0 } else { hash.0 }, from, elevation);
        let asset = self.asset(blueprint, specs[0].door_asset.or(specs[1].door_asset), join.middle, elevation);
        PlacedDoor {
            rooms,
            sides: [side(specs[0]), side(specs[1])],
            kind,
            link,
            from,
            to,
            position: Point::of(join.middle),
            elevation,
            opening: opening_of(port),
            rotation: degrees(normal),
            socket: specs[0].socket.clone(),
            asset: asset.clone(),
            lock: lock.clone(),
            one_way: edge.one_way,
        }
    }

    /// A key lies on the room's next marker tagged `key`, or else in its middle, level with its lowest door.
    fn add_key(&mut self, blueprint: &Blueprint, layout: &Layout, name: Name, slot: SlotId) {
        let (room, placement) = (slot.index(), layout.placement(slot));
        let earlier = self.level.keys.iter().filter(|key| key.room == room).count();
        let mut markers = self.level.rooms[room].markers.iter().filter(|marker| marker.tag == "key").cycle();
        let middle = || {
            let (middle, floor) = blueprint.catalogue.shape(placement.variant).key_place();
            (Point::of(placement.transform.apply(middle)), tidy(placement.elevation + floor))
        };
        let (position, elevation) =
            markers.nth(earlier).map_or_else(middle, |marker| (marker.position, marker.elevation));
        self.fingerprint = self.fingerprint.with_text(&name);
        self.mix(room as u64, position, elevation);
        self.level.keys.push(Key { name, room, position, elevation });
    }

    fn add_prop(&mut self, blueprint: &Blueprint, Prop { slot, marker, kind, asset }: Prop) {
        let (room, prop) = (slot.index(), blueprint.extras.props[kind].name.clone());
        let &PlacedMarker { position, elevation, rotation, .. } = &self.level.rooms[room].markers[marker];
        self.used_assets[asset] = true;
        let asset = blueprint.catalogue.assets[asset].clone();
        self.fingerprint =
            self.fingerprint.with_text(&prop).with_text(&asset).with((room as u64) << 32 ^ marker as u64);
        self.level.props.push(PlacedProp { prop, room, marker, asset, position, elevation, rotation });
    }
}

/// Rises such as 6.4 up and down again leave rounding errors, which would make two floors of one.
#[inline]
pub(super) fn tidy(elevation: f64) -> f64 {
    if elevation == 0.0 { 0.0 } else { libm::round(elevation * 1e7) / 1e7 + 0.0 }
}

#[inline]
pub(super) fn opening_of(port: &Port) -> Opening {
    match port.socket.hatch() {
        None => Opening::Wall,
        Some(Hatch::Floor) => Opening::Floor,
        Some(Hatch::Ceiling) => Opening::Ceiling,
    }
}

#[inline]
pub(super) fn ends(middle: Vector, normal: Vector, width: f64) -> [Point; 2] {
    let half = normal.perp() * (width / 2.0);
    [Point::of(middle - half), Point::of(middle + half)]
}

#[inline]
fn side(DoorSpec { side, .. }: &DoorSpec) -> DoorSide {
    DoorSide { door: side.door, name: side.name.clone(), properties: copied(&side.properties) }
}

/// Most lists are empty, and this spares them a call.
#[inline]
fn copied(properties: &[Property]) -> Vec<Property> {
    if properties.is_empty() { Vec::new() } else { properties.to_vec() }
}

/// Sorted by name; the node's win.
#[inline]
pub(super) fn merged(room: &[Property], node: &[Property]) -> Vec<Property> {
    if node.is_empty() {
        return copied(room);
    }
    let mut all = [node, room].concat();
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all.dedup_by(|later, earlier| later.name == earlier.name);
    all
}
