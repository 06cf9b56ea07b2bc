//! A project, from which all else is made.

use godot::classes::FileAccess;
use godot::prelude::*;
use locolib::Project;
use locolib::geometry::{Preset, Scale};
use locolib::level::{SavedStream, StreamOptions};
use locolib::playthrough::Savable;
use locolib::project::Subject;

use crate::level::{LocoLevel, LocoStream};
use crate::waves::LocoWaves;
use crate::{Result, logged};

#[derive(GodotClass)]
#[class(no_init)]
struct LocoProject {
    project: Project,
    /// Levels are in 2D at this scale, or in 3D if it is 0.
    #[var]
    pixels_per_unit: f64,
}

impl LocoProject {
    fn axes(&self) -> Result<(Preset, Scale)> {
        Ok(match self.pixels_per_unit {
            0.0 => (Preset::Godot3d, Scale::from(&self.project)),
            pixels => (Preset::Godot2d, Scale::new(self.project.metres_per_unit, pixels)?),
        })
    }
}

/// Godot's ints have a sign, so a negative seed is that plus 2⁶⁴.
#[godot_api]
impl LocoProject {
    /// Reads a `.ron` or `.json` project, also from an exported game's archive.
    #[func]
    fn open(path: GString) -> Option<Gd<Self>> {
        logged(|| {
            if !FileAccess::file_exists(&path) {
                return Err(format!("{path} is missing; in an exported game, include it as a non-resource file").into());
            }
            let project = Project::from_bytes(FileAccess::get_file_as_bytes(&path).as_slice(), path.to_string())?;
            Ok(Gd::from_object(Self { project, pixels_per_unit: 0.0 }))
        })
    }

    /// The level of a recipe and a seed. `number` counts the player's levels, and sets the strength of enemies.
    #[func]
    fn generate(&self, level: GString, seed: i64, #[opt(default = 1)] number: u32) -> Option<Gd<LocoLevel>> {
        logged(|| {
            let mut level = self.project.generator(&level.to_string())?.generate(seed.cast_unsigned())?;
            self.project.difficulty.apply(&mut level, number);
            LocoLevel::whole(level, self.axes()?)
        })
    }

    /// An endless level, each of whose sections keeps clear of the `behind` before it.
    #[func]
    fn stream(&self, level: GString, seed: i64, #[opt(default = 8)] behind: u32) -> Option<Gd<LocoStream>> {
        logged(|| {
            let options = StreamOptions::default().with_behind(behind as usize);
            let stream = self.project.generator(&level.to_string())?.stream(seed.cast_unsigned(), options)?;
            Ok(Gd::from_object(LocoStream { stream, axes: self.axes()? }))
        })
    }

    /// Goes on from the save of a stream.
    #[func]
    fn resume(&self, level: GString, save: GString) -> Option<Gd<LocoStream>> {
        logged(|| {
            let saved = SavedStream::from_save(&save.to_string())?;
            let stream = self.project.generator(&level.to_string())?.resume(saved)?;
            Ok(Gd::from_object(LocoStream { stream, axes: self.axes()? }))
        })
    }

    /// The waves of a mission, at time 0.
    #[func]
    fn waves(&self, mission: GString, seed: i64, #[opt(default = 1)] players: u32) -> Option<Gd<LocoWaves>> {
        logged(|| {
            let scenario = self.project.scenario(Subject::Mission(&mission.to_string()))?;
            Ok(Gd::from_object(LocoWaves { spawner: scenario.spawner(seed.cast_unsigned())?.with_players(players) }))
        })
    }
}
