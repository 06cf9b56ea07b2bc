//! A level as Rust reads it: `Option` where its files have `""`, -1 or 0, and things by name.

use rustc_hash::FxHashMap;

use super::output::{Branch, DoorSide, Key, Level, PlacedDoor, PlacedMarker, PlacedProp, PlacedRoom, Wall};
use super::placed_encounter::{ObjectiveKind, PlacedEncounter};
use crate::Property;
use crate::geometry::{Point, Pose};

fn present(name: &str) -> Option<&str> {
    (!name.is_empty()).then_some(name)
}

impl Level {
    /// The room of the node called `name`.
    pub fn node(&self, name: &str) -> Option<&PlacedRoom> {
        self.rooms.iter().find(|room| room.node() == Some(name))
    }

    /// The key called `name`.
    pub fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// By id, the id of the room of `other` that has the same template in the same place, as after a rework.
    pub fn ids_in(&self, other: &Self) -> Vec<Option<usize>> {
        let place = |room: &PlacedRoom| {
            let turned = room.pose().apply([1.0, 0.0]);
            // The offset keeps round numbers away from the edge between two steps.
            let steps = [room.position.x, room.position.y, room.elevation, turned.x, turned.y];
            (room.room.clone(), room.mirrored, steps.map(|it| libm::floor(it * 1e5 + 0.437) as i64))
        };
        let ids: FxHashMap<_, _> = other.rooms.iter().map(|room| (place(room), room.id)).collect();
        self.rooms.iter().map(|room| ids.get(&place(room)).copied()).collect()
    }

    /// By room, the indices of its doors. The level must be [whole](Self::check).
    pub(crate) fn doors_by_room(&self) -> Vec<Vec<usize>> {
        let mut doors = vec![Vec::new(); self.rooms.len()];
        for (index, door) in self.doors.iter().enumerate() {
            door.rooms.iter().for_each(|&room| doors[room].push(index));
        }
        doors
    }
}

impl PlacedRoom {
    /// The name of its node, if it is one.
    pub fn node(&self) -> Option<&str> {
        present(&self.node)
    }

    /// The index of the link whose run it is in.
    pub fn link(&self) -> Option<usize> {
        self.link.try_into().ok()
    }

    /// What the game loads for it.
    pub fn asset(&self) -> Option<&str> {
        present(&self.asset)
    }

    /// Its height, unless it fills every elevation.
    pub fn height(&self) -> Option<f64> {
        (self.height > 0.0).then_some(self.height)
    }

    /// Its property called `name`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        Property::find(&self.properties, name)
    }

    /// Its marker called `name`.
    pub fn marker(&self, name: &str) -> Option<&PlacedMarker> {
        self.markers.iter().find(|marker| marker.name() == Some(name))
    }

    /// Its markers that have `tag`.
    pub fn markers_tagged(&self, tag: &str) -> impl Iterator<Item = &PlacedMarker> + Clone {
        self.markers.iter().filter(move |marker| marker.tag == tag)
    }
}

impl PlacedMarker {
    /// Its name in the template.
    pub fn name(&self) -> Option<&str> {
        present(&self.name)
    }

    /// What it is for.
    pub fn tag(&self) -> Option<&str> {
        present(&self.tag)
    }

    /// The width and height of the area that it marks, unless it is a point.
    pub fn size(&self) -> Option<[f64; 2]> {
        (self.size != Point::default()).then_some(self.size.into())
    }

    /// Its property called `name`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        Property::find(&self.properties, name)
    }

    /// Where it stands and which way it faces.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, mirrored: false }
    }
}

impl PlacedDoor {
    /// The index of its link, if it lies along one.
    pub fn link(&self) -> Option<usize> {
        self.link.try_into().ok()
    }

    /// The name of the key that opens it, if it is locked.
    pub fn lock(&self) -> Option<&str> {
        present(&self.lock)
    }

    /// What the game puts here.
    pub fn asset(&self) -> Option<&str> {
        present(&self.asset)
    }

    /// The property called `name` of the first room's door, or else of the second's.
    pub fn property(&self, name: &str) -> Option<&Property> {
        self.sides.iter().find_map(|side| side.property(name))
    }

    /// The room on its other side from `room`, whether it opens that way or not. `None` if it is not in `room`.
    pub fn opposite(&self, room: usize) -> Option<usize> {
        self.rooms.iter().position(|&own| own == room).map(|side| self.rooms[1 - side])
    }

    /// The room that it leads to from `room`, locks aside. `None` from the wrong side of a one-way door.
    pub fn leads_from(&self, room: usize) -> Option<usize> {
        self.opposite(room).filter(|_| !self.one_way || self.rooms[0] == room)
    }

    /// Its middle, with +x leading from the first room into the second.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, mirrored: false }
    }
}

impl DoorSide {
    /// Its name in the template.
    pub fn name(&self) -> Option<&str> {
        present(&self.name)
    }

    /// Its property called `name`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        Property::find(&self.properties, name)
    }
}

impl Wall {
    /// What the game puts here.
    pub fn asset(&self) -> Option<&str> {
        present(&self.asset)
    }

    /// Its middle, with +x leading out of the room.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, mirrored: false }
    }
}

impl Branch {
    /// The id of the room that it rejoins, unless it is a dead end.
    pub fn to(&self) -> Option<usize> {
        self.to.try_into().ok()
    }
}

impl PlacedProp {
    /// What the game loads for it.
    pub fn asset(&self) -> Option<&str> {
        present(&self.asset)
    }

    /// Where it stands and which way it faces.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position, rotation: self.rotation, mirrored: false }
    }
}

impl PlacedEncounter {
    /// How long the player must survive, if that is the objective.
    pub fn seconds(&self) -> Option<f64> {
        (self.objective == ObjectiveKind::Survive).then_some(self.seconds)
    }

    /// What the game must report, if that is the objective.
    pub fn report(&self) -> Option<&str> {
        present(&self.report)
    }

    /// The most enemies alive at once, if there is a limit.
    pub fn cap(&self) -> Option<u32> {
        (self.cap > 0).then_some(self.cap)
    }

    /// Its property called `name`.
    pub fn property(&self, name: &str) -> Option<&Property> {
        Property::find(&self.properties, name)
    }
}
