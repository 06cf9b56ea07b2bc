//! A mission or an encounter with its enemies, in a shape that any engine's JSON reader takes.

use serde::{Deserialize, Serialize};

use super::{Options, Vector3};
use crate::Property;
use crate::defaults::is_default;
use crate::health::Durability;
use crate::level::ObjectiveKind;
use crate::mission::{Enemy, Explosion, GridShape, Gun, Laser, Movement, Plates};
use crate::project::{Scenario, Setting};
use crate::waves::{After, FlatWave, Side, Stress, Wave};

/// A mission or an encounter, with everything that its waves name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExportedMission {
    /// The version of this format.
    pub format: u32,
    /// The name of the mission or the encounter.
    pub mission: String,
    /// The name of the preset whose axes and units the cells' positions have, or `""` for the project's own.
    pub preset: String,
    /// One unit of the project in the preset's units. Multiply every other length and speed by it.
    pub unit: f64,
    /// The names of the game's own places to spawn, or an encounter's marker tags. Left out for a train.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<String>,
    /// The most enemies alive at once, or 0 for no limit.
    pub cap: u32,
    /// Multiplies every enemy's health, shield and damage.
    pub strength: f64,
    /// Factors on counts and budgets for one player, two, and so on. Left out if there are none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_player: Vec<f64>,
    /// When its drawn waves hold back. Left out if they never do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stress: Option<Stress>,
    /// Seconds from the start at which it is over, or 0 if it sets none.
    pub time_limit: f64,
    /// Credits for winning.
    pub reward: u32,
    /// The carts that it is played with when none are chosen.
    pub loadout: Vec<String>,
    /// The grid on each side of the train, if it has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid: Option<GridShape>,
    /// Every cell of both sides.
    pub cells: Vec<ExportedCell>,
    /// What only an encounter has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<ExportedEncounter>,
    /// The enemies that its waves name, in alphabetical order.
    pub enemies: Vec<ExportedEnemy>,
    /// Its waves, in time order.
    pub waves: Vec<ExportedWave>,
}

/// The rules of an encounter that is exported by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExportedEncounter {
    /// What opens the way forward. `survive` lasts until the `time_limit`.
    pub objective: ObjectiveKind,
    /// For `report`, what the game reports. Otherwise `""`.
    pub report: String,
    /// Whether the door that the player came in by shuts too.
    pub seal: bool,
    /// The game's own data.
    pub properties: Vec<Property>,
}

/// A cell of a mission's grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExportedCell {
    /// The side of the train.
    pub side: Side,
    /// Along the train, toward its front.
    pub x: i32,
    /// Away from the train.
    pub y: i32,
    /// Whether enemies appear here.
    pub spawn: bool,
    /// Where it is, from the middle of the train.
    pub position: Vector3,
}

/// A kind of enemy. An attack or armour that it lacks is left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExportedEnemy {
    /// Its name.
    pub name: String,
    /// What the game loads for it.
    pub asset: String,
    /// The radius of its body.
    pub radius: f64,
    /// What one of them takes from a wave's budget.
    pub threat: f64,
    /// Its health and shield.
    pub durability: Durability,
    /// How it walks the grid.
    pub movement: Movement,
    /// How it blows itself up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explosion: Option<Explosion>,
    /// How it burns a cart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub laser: Option<Laser>,
    /// How it fires from a distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gun: Option<Gun>,
    /// The armour that turns around it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plates: Option<Plates>,
    /// The game's own data.
    pub properties: Vec<Property>,
}

/// A wave of an [`ExportedMission`]. A train's has its `side` or its `lanes`, and any other has all its `lanes`.
pub type ExportedWave = FlatWave;

impl ExportedMission {
    pub(super) fn new(scenario: &Scenario, options: &Options) -> Self {
        let table = scenario.table.for_export();
        let wave = |wave: &Wave| FlatWave {
            lanes: match wave.side {
                Some(_) => Vec::new(),
                None => wave.lanes_among(&table.lanes).into_iter().map(String::from).collect(),
            },
            properties: wave_properties(&wave.properties),
            ..FlatWave::new(wave, |enemy| scenario.threat(enemy))
        };
        let mission = Self {
            format: 1,
            mission: scenario.name.clone(),
            preset: options.preset.map(|preset| preset.to_string()).unwrap_or_default(),
            unit: options.preset.map_or(1.0, |preset| preset.length(1.0, options)),
            lanes: table.lanes.clone(),
            cap: table.cap.unwrap_or(0),
            strength: table.strength,
            per_player: table.per_player.clone(),
            stress: table.stress,
            time_limit: scenario.time_limit.unwrap_or(0.0),
            reward: 0,
            loadout: Vec::new(),
            grid: None,
            cells: Vec::new(),
            encounter: None,
            enemies: scenario.enemies.iter().map(|(name, enemy)| ExportedEnemy::new(name, enemy.clone())).collect(),
            waves: table.waves.iter().map(wave).collect(),
        };
        match scenario.setting {
            Setting::Train { grid, ref loadout, reward } => {
                Self { reward, loadout: loadout.clone(), grid: Some(grid), cells: cells(grid, options), ..mission }
            }
            Setting::Lanes { reward } => Self { reward, ..mission },
            Setting::Room { ref objective, seal, ref properties } => {
                let (objective, _, report) = objective.parts();
                let (report, properties) = (report.into(), properties.to_list());
                Self { encounter: Some(ExportedEncounter { objective, report, seal, properties }), ..mission }
            }
        }
    }
}

/// Without the train game there is nothing to lay a grid out.
#[cfg(not(feature = "train"))]
fn cells(_: GridShape, _: &Options) -> Vec<ExportedCell> {
    Vec::new()
}

#[cfg(feature = "train")]
fn cells(shape: GridShape, options: &Options) -> Vec<ExportedCell> {
    let Ok(grid) = crate::mission::Grid::new(shape) else { return Vec::new() };
    let place = |point: crate::geometry::Point| match options.preset {
        Some(preset) => preset.position(point, options),
        None => Vector3 { x: point.x, y: point.y, z: 0.0 },
    };
    let spawn_row = grid.spawn_cells().next().map(|cell| cell.y);
    let cells = Side::ALL.into_iter().flat_map(|side| grid.cells().map(move |cell| (side, cell)));
    let cells = cells.map(|(side, cell)| ExportedCell {
        side,
        x: cell.x,
        y: cell.y,
        spawn: Some(cell.y) == spawn_row,
        position: place(grid.position(side, cell)),
    });
    cells.collect()
}

impl ExportedEnemy {
    fn new(name: &str, enemy: Enemy) -> Self {
        let Enemy { durability, radius, movement, explosion, laser, gun, plates, threat, asset, properties } = enemy;
        let (name, properties) = (name.into(), properties.to_list());
        Self { name, asset, radius, threat, durability, movement, explosion, laser, gun, plates, properties }
    }
}

/// As the project file spells it.
pub(super) fn after_name(after: After) -> &'static str {
    match after {
        After::Start => "start",
        After::PreviousCleared => "previous_cleared",
    }
}

/// "2.0" and "2" are different values of a project, and an import must be able to tell.
pub(super) fn wave_properties(properties: &crate::Properties) -> Vec<Property> {
    let mut list = properties.to_list();
    for property in &mut list {
        if let crate::Value::Number(number) = properties[property.name.as_str()] {
            property.text = format!("{number:?}").into();
        }
    }
    list
}
