//! Levels, and streams of them.

use godot::prelude::*;
use locolib::geometry::{Preset, Scale};
use locolib::level::{Level, Section, Stream};
use locolib::playthrough::Savable;
use locolib::query::LevelIndex;
use locolib::scene::Scene;
use serde_json::{Value, json};

use crate::{Result, logged, to_variant};

/// A level, or a section of a stream. Its points are in the space of the node that `LocoLoader` builds for it.
#[derive(GodotClass)]
#[class(no_init)]
pub struct LocoLevel {
    index: LevelIndex,
    scene: Value,
    axes: (Preset, Scale),
}

impl LocoLevel {
    pub fn whole(level: Level, axes: (Preset, Scale)) -> Result<Gd<Self>> {
        let scene = json!(Scene::new(&level, axes.0, axes.1));
        Ok(Gd::from_object(Self { index: LevelIndex::new(level)?, scene, axes }))
    }

    fn section(section: &Section, axes: (Preset, Scale)) -> Result<Gd<Self>> {
        let mut scene = json!(Scene::of_section(section, axes.0, axes.1));
        scene["origin"] = json!(axes.0.position_at(section.origin, section.elevation, axes.1));
        scene["section"] = json!(section.number());
        Ok(Gd::from_object(Self { index: LevelIndex::new(section.level.clone())?, scene, axes }))
    }
}

#[godot_api]
impl LocoLevel {
    /// The dictionary that an export's JSON would give, for `LocoLoader.build`.
    #[func]
    fn scene(&self) -> VarDictionary {
        to_variant(&self.scene).to()
    }

    /// The id of the room that holds a point of a 3D level, or -1.
    #[func]
    fn room_at(&self, point: Vector3) -> i64 {
        let location = self.axes.0.location(point.to_array().map(f64::from), self.axes.1);
        self.index.room_at(location).map_or(-1, |room| room as i64)
    }

    /// The same in a 2D level.
    #[func]
    fn room_at_2d(&self, point: Vector2) -> i64 {
        self.room_at(Vector3::new(point.x, point.y, 0.0))
    }

    /// The rooms of a way through the fewest doors for someone who holds `keys`. It is empty if there is none.
    #[func]
    fn route(&self, from: u32, to: u32, keys: PackedStringArray) -> PackedInt32Array {
        let keys: Vec<_> = keys.as_slice().iter().map(GString::to_string).collect();
        let route = self.index.route(from as usize, to as usize, &Vec::from_iter(keys.iter().map(String::as_str)));
        route.into_iter().flat_map(|route| route.rooms).map(|room| room as i32).collect()
    }

    /// The rooms that are at most `doors` doors from a room, the nearest first.
    #[func]
    fn within(&self, room: u32, doors: u32) -> PackedInt32Array {
        self.index.within(room as usize, doors as usize).into_iter().map(|(room, _)| room as i32).collect()
    }
}

/// An endless level.
#[derive(GodotClass)]
#[class(no_init)]
pub struct LocoStream {
    pub stream: Stream,
    pub axes: (Preset, Scale),
}

#[godot_api]
impl LocoStream {
    /// Works ahead for about `tries` tries. Gives true once `next_section` would answer at once.
    #[func]
    fn step(&mut self, tries: u32) -> bool {
        self.stream.step(tries.into())
    }

    /// Does the work that is left, and gives the next section.
    #[func]
    fn next_section(&mut self) -> Option<Gd<LocoLevel>> {
        logged(|| LocoLevel::section(&*self.stream.next_section()?, self.axes))
    }

    /// The sections that stand, the oldest first, to build after `LocoProject.resume`.
    #[func]
    fn sections(&self) -> Array<Gd<LocoLevel>> {
        self.stream.sections().filter_map(|section| logged(|| LocoLevel::section(section, self.axes))).collect()
    }

    /// The text for `LocoProject.resume`, or "" if it fails.
    #[func]
    fn save(&self) -> GString {
        logged(|| Ok(self.stream.save().to_save()?)).unwrap_or_default().as_str().into()
    }
}
