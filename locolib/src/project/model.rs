//! What a project file holds.

use serde::{Deserialize, Serialize};

use super::piece::GraphPiece;
use super::wave_import::WaveImport;
use crate::Named;
use crate::campaign::Campaign;
use crate::defaults::{is_default, is_one, one};
use crate::geometry::Scale;
use crate::level::{Difficulty, Encounter, Frozen, Recipe};
use crate::mission::{Cart, Enemy, Mission, Train};
use crate::playthrough::Playthrough;
use crate::rooms::{Kit, Room, RoomImport, RoomType};

const DEFAULT_TOLERANCE: f64 = 0.01;

/// A project. Every section but `format` may be absent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// The version of the file format.
    pub format: u32,
    /// Rooms may overlap by this much. Doors lie on their edge, match in width and meet, within it.
    #[serde(default = "default_tolerance", skip_serializing_if = "is_default_tolerance")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = default_tolerance())))]
    pub tolerance: f64,
    /// How many metres one unit is. Exports scale by it.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[cfg_attr(feature = "schema", schemars(extend("default" = one())))]
    pub metres_per_unit: f64,
    /// The purposes that rooms can serve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room_types: Named<RoomType>,
    /// Room templates.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rooms: Named<Room>,
    /// The files that rooms were imported from, and how.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room_imports: Vec<RoomImport>,
    /// Pieces of graph that recipes share.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pieces: Named<GraphPiece>,
    /// Level recipes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub levels: Named<Recipe>,
    /// Levels kept exactly as they were.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frozen: Named<Frozen>,
    /// What happens in rooms: waves and an objective.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounters: Named<Encounter>,
    /// How the enemies of encounters grow stronger.
    #[serde(default, skip_serializing_if = "is_default")]
    pub difficulty: Difficulty,
    /// Kinds of enemy.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemies: Named<Enemy>,
    /// What every train has in common.
    #[serde(default, skip_serializing_if = "is_default")]
    pub train: Train,
    /// Kinds of cart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carts: Named<Cart>,
    /// Missions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missions: Named<Mission>,
    /// The tables that waves were imported from, and how.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wave_imports: Vec<WaveImport>,
    /// Missions in a row, with credits that carry over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub campaign: Campaign,
    /// Whole runs of the game: levels and missions in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub playthroughs: Named<Playthrough>,
}

fn default_tolerance() -> f64 {
    DEFAULT_TOLERANCE
}

fn is_default_tolerance(tolerance: &f64) -> bool {
    *tolerance == DEFAULT_TOLERANCE
}

impl Default for Project {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            tolerance: DEFAULT_TOLERANCE,
            metres_per_unit: 1.0,
            room_types: Named::default(),
            rooms: Named::default(),
            room_imports: Vec::new(),
            wave_imports: Vec::new(),
            pieces: Named::default(),
            levels: Named::default(),
            frozen: Named::default(),
            encounters: Named::default(),
            difficulty: Difficulty::default(),
            enemies: Named::default(),
            train: Train::default(),
            carts: Named::default(),
            missions: Named::default(),
            campaign: Campaign::default(),
            playthroughs: Named::default(),
        }
    }
}

impl From<&Project> for Scale {
    fn from(project: &Project) -> Self {
        Self { metres_per_unit: project.metres_per_unit, ..Self::default() }
    }
}

impl Project {
    /// The newest file format that this release reads, and the one that it writes.
    pub const FORMAT: u32 = 1;

    /// The rooms that its levels are built from.
    pub fn kit(&self) -> Kit<'_> {
        Kit { tolerance: self.tolerance, room_types: &self.room_types, rooms: &self.rooms }
    }
}
