//! Lays a level out for C, and takes it back.

use std::ffi::c_char;
use std::sync::Arc;

use bumpalo::Bump;
use locolib::file::Syntax;
use locolib::geometry::Scale;
use locolib::level::{
    Branch, DoorKind, DoorSide, Key, Level, ObjectiveKind, PlacedDoor, PlacedEncounter, PlacedMarker, PlacedProp,
    PlacedRoom, RoomRole, Wall, WallReason,
};
use locolib::rooms::Group;
use locolib::scene::Scene;
use locolib::{Property, PropertyKind};

use crate::boundary::{Result, c_string, given, guard, owned, text};
use crate::plain::*;

/// What a `LocoLevel *` really points to.
#[repr(C)]
struct Exported {
    plain: LocoLevel,
    level: Arc<Level>,
    arena: Arena,
}

/// The level as JSON, as `locogen generate` prints it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_level_json(level: *const LocoLevel) -> *mut c_char {
    guard(|| Ok(owned(serde_json::to_string(&**unsafe { source(level) }?)?)))
}

/// The level as one list of things to place, in the JSON of `locogen export level --preset`.
/// `preset` is a name such as "unity-3d". A 3D one uses `metres_per_unit`, and a 2D one `pixels_per_unit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_level_scene(
    level: *const LocoLevel,
    preset: *const c_char,
    metres_per_unit: f64,
    pixels_per_unit: f64,
) -> *mut c_char {
    guard(|| {
        let (preset, scale) =
            (unsafe { text(preset, "preset") }?.parse()?, Scale::new(metres_per_unit, pixels_per_unit)?);
        Ok(owned(serde_json::to_string(&Scene::new(unsafe { source(level) }?, preset, scale))?))
    })
}

/// Reads a level from its JSON, as from a save or from `locogen generate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_level_parse(json: *const c_char) -> *mut LocoLevel {
    guard(|| {
        let level: Level = Syntax::Json.read(unsafe { text(json, "json") }?)?;
        level.check()?;
        Ok(export(level))
    })
}

/// Frees a level, and all that it points to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_level_free(level: *mut LocoLevel) {
    if !level.is_null() {
        // SAFETY: it came from `export`.
        drop(unsafe { Box::from_raw(level.cast::<Exported>()) });
    }
}

pub(crate) fn export(level: Level) -> *mut LocoLevel {
    const BYTES_PER_ROOM: usize = 768;
    let arena = Arena(Bump::with_capacity(level.rooms.len() * BYTES_PER_ROOM));
    Box::into_raw(Box::new(Exported { plain: arena.level(&level), level: Arc::new(level), arena })).cast()
}

/// The level that `plain` was made from.
pub(crate) unsafe fn source<'a>(plain: *const LocoLevel) -> Result<&'a Arc<Level>> {
    // SAFETY: the caller passes null or what `export` gave.
    Ok(&given(unsafe { plain.cast::<Exported>().as_ref() }, "level")?.level)
}

/// Memory that never moves, for strings and arrays that C points to.
#[derive(Default)]
pub(crate) struct Arena(Bump);

impl Arena {
    pub fn clear(&mut self) {
        self.0.reset();
    }

    pub fn text(&self, text: &str) -> *const c_char {
        if text.is_empty() {
            return c"".as_ptr();
        }
        if text.contains('\0') {
            return self.0.alloc_slice_copy(c_string(text).as_bytes_with_nul()).as_ptr().cast();
        }
        let bytes = self.0.alloc_slice_fill_copy(text.len() + 1, 0);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        bytes.as_ptr().cast()
    }

    pub fn marker(&self, marker: &PlacedMarker) -> LocoMarker {
        LocoMarker {
            name: self.text(&marker.name),
            tag: self.text(&marker.tag),
            position: marker.position.into(),
            rotation: marker.rotation,
            properties: self.list(&marker.properties, Self::property),
            property_count: marker.properties.len(),
            elevation: marker.elevation,
            size: marker.size.into(),
            points: self.list(&marker.points, |_, &point| point.into()),
            point_count: marker.points.len(),
        }
    }

    pub fn list<T, C: Copy>(&self, items: &[T], convert: impl Fn(&Self, &T) -> C) -> *const C {
        self.0.alloc_slice_fill_iter(items.iter().map(|item| convert(self, item))).as_ptr()
    }

    fn level(&self, level: &Level) -> LocoLevel {
        LocoLevel {
            level: self.text(&level.level),
            fingerprint: self.text(&level.fingerprint),
            seed: level.seed,
            start: level.start as u32,
            goal: level.goal as u32,
            rooms: self.list(&level.rooms, Self::room),
            room_count: level.rooms.len(),
            doors: self.list(&level.doors, Self::door),
            door_count: level.doors.len(),
            walls: self.list(&level.walls, Self::wall),
            wall_count: level.walls.len(),
            keys: self.list(&level.keys, Self::key),
            key_count: level.keys.len(),
            encounters: self.list(&level.encounters, Self::encounter),
            encounter_count: level.encounters.len(),
            intensity: self.list(&level.intensity, |_, point| point.value),
            intensity_count: level.intensity.len(),
            assets: self.list(&level.assets, |arena, asset| arena.text(asset)),
            asset_count: level.assets.len(),
            branches: self.list(&level.branches, Self::branch),
            branch_count: level.branches.len(),
            props: self.list(&level.props, Self::prop),
            prop_count: level.props.len(),
        }
    }

    fn room(&self, room: &PlacedRoom) -> LocoRoom {
        LocoRoom {
            room: self.text(&room.room),
            room_type: self.text(&room.room_type),
            node: self.text(&room.node),
            asset: self.text(&room.asset),
            position: room.position.into(),
            rotation: room.rotation,
            role: match room.role {
                RoomRole::Node => LocoRole::Node,
                RoomRole::Run => LocoRole::Run,
                RoomRole::Branch => LocoRole::Branch,
                RoomRole::Special => LocoRole::Special,
            },
            link: room.link,
            depth: room.depth,
            mirrored: room.mirrored,
            aggressive: room.group == Group::Aggressive,
            main_path: room.main_path,
            outline: self.list(&room.outline, |_, &corner| corner.into()),
            corner_count: room.outline.len(),
            markers: self.list(&room.markers, Self::marker),
            marker_count: room.markers.len(),
            properties: self.list(&room.properties, Self::property),
            property_count: room.properties.len(),
            elevation: room.elevation,
            bottom: room.bottom,
            height: room.height,
        }
    }

    fn side(&self, room: usize, side: &DoorSide) -> LocoDoorSide {
        LocoDoorSide {
            room: room as u32,
            door: side.door as u32,
            name: self.text(&side.name),
            properties: self.list(&side.properties, Self::property),
            property_count: side.properties.len(),
        }
    }

    fn door(&self, door: &PlacedDoor) -> LocoDoor {
        LocoDoor {
            first: self.side(door.rooms[0], &door.sides[0]),
            second: self.side(door.rooms[1], &door.sides[1]),
            from: door.from.into(),
            to: door.to.into(),
            position: door.position.into(),
            rotation: door.rotation,
            socket: self.text(&door.socket),
            asset: self.text(&door.asset),
            lock: self.text(&door.lock),
            link: door.link,
            one_way: door.one_way,
            elevation: door.elevation,
            opening: door.opening.into(),
            kind: match door.kind {
                DoorKind::Link => LocoDoorKind::Link,
                DoorKind::Branch => LocoDoorKind::Branch,
                DoorKind::Special => LocoDoorKind::Special,
                DoorKind::Join => LocoDoorKind::Join,
            },
        }
    }

    pub fn wall(&self, wall: &Wall) -> LocoWall {
        LocoWall {
            side: self.side(wall.room, &wall.side),
            from: wall.from.into(),
            to: wall.to.into(),
            position: wall.position.into(),
            rotation: wall.rotation,
            socket: self.text(&wall.socket),
            asset: self.text(&wall.asset),
            blocked: wall.reason == WallReason::Blocked,
            elevation: wall.elevation,
            opening: wall.opening.into(),
        }
    }

    fn key(&self, key: &Key) -> LocoKey {
        LocoKey {
            name: self.text(&key.name),
            position: key.position.into(),
            room: key.room as u32,
            elevation: key.elevation,
        }
    }

    fn branch(&self, branch: &Branch) -> LocoBranch {
        LocoBranch {
            rule: branch.rule as u32,
            from: branch.from as u32,
            to: branch.to,
            rooms: self.list(&branch.rooms, |_, &id| id as u32),
            room_count: branch.rooms.len(),
        }
    }

    fn prop(&self, prop: &PlacedProp) -> LocoProp {
        LocoProp {
            prop: self.text(&prop.prop),
            asset: self.text(&prop.asset),
            position: prop.position.into(),
            elevation: prop.elevation,
            rotation: prop.rotation,
            room: prop.room as u32,
            marker: prop.marker as u32,
        }
    }

    fn encounter(&self, encounter: &PlacedEncounter) -> LocoEncounter {
        LocoEncounter {
            name: self.text(&encounter.name),
            report: self.text(&encounter.report),
            seconds: encounter.seconds,
            strength: encounter.strength,
            threat: encounter.threat,
            room: encounter.room as u32,
            objective: match encounter.objective {
                ObjectiveKind::Clear => LocoObjective::Clear,
                ObjectiveKind::Survive => LocoObjective::Survive,
                ObjectiveKind::Report => LocoObjective::Report,
                ObjectiveKind::Optional => LocoObjective::Optional,
            },
            seal: encounter.seal,
            properties: self.list(&encounter.properties, Self::property),
            property_count: encounter.properties.len(),
        }
    }

    pub fn property(&self, property: &Property) -> LocoProperty {
        let kind = match property.kind {
            PropertyKind::String => LocoPropertyKind::String,
            PropertyKind::Number => LocoPropertyKind::Number,
            PropertyKind::Bool => LocoPropertyKind::Bool,
        };
        LocoProperty { name: self.text(&property.name), kind, text: self.text(&property.text), number: property.number }
    }
}
