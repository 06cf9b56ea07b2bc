//! Checks encounters, and the rooms that host them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Included};

use super::{Difficulty, Encounter, Objective};
use crate::Named;
use crate::health::MAX_POINTS;
use crate::level::Recipe;
use crate::problem::{Path, Problems};
use crate::rooms::Kit;
use crate::waves::{self, MAX_SECONDS, Timeline, Wave};

/// The most that a curve of the difficulty may give.
const MAX_FACTOR: f64 = 1e9;

/// All that a level needs to know of an enemy.
pub(crate) struct Foe<'a> {
    pub threat: f64,
    pub asset: &'a str,
}

/// The parts of a project that its encounters are made from.
pub(crate) struct EncounterKit<'a> {
    pub kit: Kit<'a>,
    pub encounters: &'a Named<Encounter>,
    pub difficulty: &'a Difficulty,
    pub enemies: Named<Foe<'a>>,
}

/// The names of the encounters that rooms of each type may be asked to host.
pub(super) type Hosted<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

impl<'a> EncounterKit<'a> {
    /// Checks every encounter, and every mention of one.
    pub fn validate(&self, levels: impl Iterator<Item = (&'a str, &'a Recipe)>, problems: &mut Problems) {
        self.difficulty.validate(problems);
        for (name, encounter) in self.encounters {
            self.check_encounter(name, encounter, problems);
        }
        self.check_hosts(self.kit.room_types.names(), levels, problems);
    }

    pub fn check_encounter(&self, name: &str, encounter: &Encounter, problems: &mut Problems) {
        let at = Path::section("encounters").key(name);
        let (table, before) = (at.field("waves"), problems.len());
        let mut played = encounter.table(|enemy| self.threat(enemy));
        // Its lanes are whatever tags its waves name, so only the rooms that host it can lack one.
        let tags = std::mem::take(&mut played.lanes);
        played.validate(&at, problems);
        if let Some(defence) = &encounter.defence {
            defence.validate(&Vec::from_iter(tags.iter().map(String::as_str)), &at, problems);
        }
        waves::validate_enemies(&encounter.waves, &self.enemies, &table, problems);
        for (row, wave) in encounter.waves.iter().enumerate() {
            if wave.side.is_some() && wave.named_lanes().is_empty() {
                let remedy = "remove `side`, and name the tag of the markers to spawn at in `marker`";
                problems.error(table.index(row).field("side"), "a room has no sides", remedy);
            }
        }
        encounter.properties.validate(&at, problems);
        if !problems.has_errors_since(before) {
            check_objective(&at, encounter, problems);
        }
    }

    /// An unknown enemy counts as 1.
    pub(super) fn threat(&self, enemy: &str) -> f64 {
        self.enemies.get(enemy).map_or(1.0, |foe| foe.threat)
    }

    /// Checks the threat of enemies. A whole project's validation does that with the rest of each enemy.
    pub(super) fn check_threat(&self, enemy: &str, problems: &mut Problems) {
        if let Some(foe) = self.enemies.get(enemy) {
            problems.check_number(Path::section("enemies").key(enemy).field("threat"), foe.threat, 0.0..=MAX_POINTS);
        }
    }

    /// Checks that what these types and levels name exists, and that every room which may host it has its markers.
    pub(super) fn check_hosts<'b>(
        &self,
        types: impl Iterator<Item = &'b str>,
        levels: impl Iterator<Item = (&'b str, &'b Recipe)>,
        problems: &mut Problems,
    ) -> Hosted<'b>
    where
        'a: 'b,
    {
        let mut hosted = Hosted::new();
        let mut host = |at: Path, room_type: &'b str, name: &'b str| {
            if problems.check_name(at.field("encounter"), "encounter", name, self.encounters).is_some() {
                hosted.entry(room_type).or_default().insert(name);
            }
        };
        for room_type in types {
            if let Some(name) = self.kit.room_types.get(room_type).and_then(|known| known.encounter.as_deref()) {
                host(Path::section("room_types").key(room_type), room_type, name);
            }
        }
        for (level, recipe) in levels {
            for (node_name, node) in &recipe.nodes {
                if let Some(name) = &node.encounter {
                    host(Path::section("levels").key(level).field("nodes").key(node_name), &node.room_type, name);
                }
            }
        }
        self.check_markers(&hosted, problems);
        hosted
    }

    fn check_markers(&self, hosted: &Hosted<'_>, problems: &mut Problems) {
        // For each type, the tags that its rooms need, each with the first encounter that needs it.
        let tags = |names: &BTreeSet<&str>| -> BTreeMap<&str, &str> {
            let known = names.iter().rev().filter_map(|&name| self.encounters.get_key_value(name));
            known
                .flat_map(|(name, known)| {
                    known.waves.iter().flat_map(Encounter::tags_of).map(|tag| (tag, name.as_str()))
                })
                .collect()
        };
        let needs: BTreeMap<&str, _> = hosted.iter().map(|(&room_type, names)| (room_type, tags(names))).collect();
        for (name, room) in self.kit.rooms.iter().filter(|(_, room)| room.weight != 0.0) {
            let mut seen: BTreeSet<&str> = room.markers.iter().map(|marker| marker.tag.as_str()).collect();
            for (room_type, tags) in room.types.iter().filter_map(|own| needs.get_key_value(own.as_str())) {
                for (tag, encounter) in tags.iter().filter(|(tag, _)| seen.insert(tag)) {
                    problems.error(
                        Path::section("rooms").key(name).field("markers"),
                        format!(
                            "as a `{room_type}` the room can host the encounter `{encounter}`, \
                             which spawns at markers tagged `{tag}`, and it has none"
                        ),
                        format!("add a marker with the tag `{tag}`, or change the waves' `marker`"),
                    );
                }
            }
        }
    }
}

impl Difficulty {
    pub(crate) fn validate(&self, problems: &mut Problems) {
        let (at, factors) = (Path::section("difficulty"), (Excluded(0.0), Included(MAX_FACTOR)));
        self.by_depth.validate(&at.field("by_depth"), factors, problems);
        self.by_level.validate(&at.field("by_level"), factors, problems);
    }
}

fn check_objective(at: &Path, encounter: &Encounter, problems: &mut Problems) {
    let objective = at.field("objective");
    match &encounter.objective {
        Objective::Clear if encounter.waves.is_empty() => problems.warning(
            at.field("waves"),
            "there is nothing to clear, so the objective is met at once",
            "add a wave, or choose another objective",
        ),
        Objective::Clear => {
            if let Some(row) = encounter.waves.iter().position(Wave::goes_on) {
                let message = "the wave is endless, so the room can never be cleared";
                problems.error(at.field("waves").index(row).field("endless"), message, "choose another objective");
            }
        }
        &Objective::Survive { seconds } => {
            if !problems.check_number(objective, seconds, (Excluded(0.0), Included(MAX_SECONDS))) {
                return;
            }
            let blocks = Timeline::new(&encounter.waves, |_| 0.0).blocks;
            if let Some(row) = blocks.iter().position(|block| block.start >= seconds) {
                problems.warning(
                    at.field("waves").index(row).field("at"),
                    format!("the wave never comes, because the encounter ends after {seconds} seconds"),
                    "bring it forward, or lengthen the objective",
                );
            }
        }
        Objective::Report { name } if name.is_empty() => {
            problems.error(objective, "the objective has no name", "name what the game will report, such as `hacked`");
        }
        Objective::Optional if encounter.seal => problems.warning(
            at.field("seal"),
            "an optional encounter shuts no door",
            "remove `seal`, or choose another objective",
        ),
        _ => {}
    }
}
