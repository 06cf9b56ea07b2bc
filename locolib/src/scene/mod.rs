//! A level as one list of things to place, in an engine's axes and units.
//!
//! ```
//! use locolib::geometry::Preset;
//! use locolib::scene::Scene;
//!
//! let project = locolib::Project::sample();
//! let level = project.generator("sector")?.generate(7)?;
//! for placement in &Scene::new(&level, Preset::Gltf, &project).placements {
//!     println!("{} at {:?}, turned {}°", placement.asset, placement.position, placement.rotation);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod placement;
mod placements;

pub use placement::{Placement, PlacementKind};
pub(crate) use placements::Placements;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::geometry::{Preset, Scale};
use crate::level::{Branch, Intensity, Level, PlacedEncounter, Section};

/// A level in an engine's axes and units. A loader needs one loop: put each placement's asset at its pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scene {
    /// The version of this format.
    pub format: u32,
    /// The name of the preset whose axes and units it has.
    pub preset: Name,
    /// The generator number.
    pub generator: u32,
    /// The name of the level's recipe.
    pub level: Name,
    /// The seed that gave it.
    pub seed: String,
    /// Whether it was changed by hand. Its `seed` then gives only the level that it began as.
    #[serde(default)]
    pub reworked: bool,
    /// A hash of the layout. It is the same under every preset.
    pub fingerprint: Name,
    /// The id of the room where the player begins.
    pub start: usize,
    /// The id of the room where the level ends.
    pub goal: usize,
    /// Everything that the game must load for it.
    pub assets: Vec<Name>,
    /// Rooms, then doors, walls, markers, keys and props. A room's id is its index here.
    pub placements: Vec<Placement>,
    /// The side branches and shortcuts, by the ids of their rooms.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// The encounters, by the id of their room. Door 3 of their `shuts` is the placement `door_3`.
    pub encounters: Vec<PlacedEncounter>,
    /// A point for each room of the main path, from the start to the goal. Empty if its recipe uses no encounter.
    pub intensity: Vec<Intensity>,
}

impl Scene {
    /// `level` in the axes and units of `preset`. A `&Project` serves as the scale.
    pub fn new(level: &Level, preset: Preset, scale: impl Into<Scale>) -> Self {
        let placements = Placements::new(level, preset, scale);
        Self {
            placements: placements.iter().collect(),
            encounters: level.encounters.clone(),
            ..Self::head(&placements)
        }
    }

    /// All of it but its placements and its encounters.
    pub(crate) fn head(Placements { level, preset, .. }: &Placements) -> Self {
        Self {
            format: Level::FORMAT,
            preset: preset.name().into(),
            generator: level.generator,
            level: level.level.clone(),
            seed: level.seed.to_string(),
            reworked: level.reworked,
            fingerprint: level.fingerprint.clone(),
            start: level.start,
            goal: level.goal,
            assets: level.assets.clone(),
            placements: Vec::new(),
            branches: level.branches.clone(),
            encounters: Vec::new(),
            intensity: level.intensity.clone(),
        }
    }

    /// A section of a stream, in its own space. It lacks the goal room and that room's markers, which the next section
    /// has as its start, so a game can remove each section whole. Find a room by its placement's `room`.
    pub fn of_section(section: &Section, preset: Preset, scale: impl Into<Scale>) -> Self {
        let mut scene = Self::new(&section.level, preset, scale);
        let is_shared = |it: &Placement| matches!(it.kind, PlacementKind::Room | PlacementKind::Marker);
        scene.placements.retain(|placement| placement.room != scene.goal || !is_shared(placement));
        scene
    }
}
