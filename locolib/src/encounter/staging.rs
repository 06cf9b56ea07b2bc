//! Puts encounters into a finished level. It only reads the layout, so it never moves a room.

use std::collections::{BTreeMap, BTreeSet};

use super::{Difficulty, Encounter, EncounterKit};
use crate::Name;
use crate::level::{
    Dressing, Generator, Intensity, Level, ObjectiveKind, PlacedEncounter, PlacedRoom, PlacedWave, Recipe, RoomRole,
};
use crate::problem::Problems;
use crate::random::Fingerprint;
use crate::waves::{Timeline, Wave};

impl EncounterKit<'_> {
    /// Checks the encounters that a generator's room types and nodes name, and gives them to its levels.
    pub fn stage(&self, generator: Generator) -> Result<Generator, Problems> {
        Ok(match Staging::new(generator.name(), generator.recipe(), generator.room_types(), self)? {
            Some(staging) => generator.with_dressing(staging),
            None => generator,
        })
    }

    /// Gives its encounters to a level of `recipe` that has none, whatever types its rooms have.
    pub fn dress(&self, recipe: &Recipe, level: &mut Level) -> Result<(), Problems> {
        let types = BTreeSet::from_iter(level.rooms.iter().map(|room| room.room_type.as_str()));
        if let Some(staging) = Staging::new(&level.level, recipe, types.iter().copied(), self)? {
            staging.dress(level);
        }
        Ok(())
    }
}

/// The encounters that one recipe can use.
struct Staging {
    /// Each with the assets of its enemies. The room, the doors and the strength are yet to be filled in.
    encounters: Vec<(PlacedEncounter, Vec<Name>)>,
    /// A hash of each.
    hashes: Vec<u64>,
    /// Indices into `encounters`.
    by_type: BTreeMap<Name, usize>,
    by_node: BTreeMap<Name, usize>,
    difficulty: Difficulty,
}

impl Staging {
    /// Checks only the encounters that the recipe can use. `None` if there are none.
    fn new<'a>(
        level: &'a str,
        recipe: &'a Recipe,
        types: impl Iterator<Item = &'a str> + Clone,
        kit: &'a EncounterKit<'a>,
    ) -> Result<Option<Self>, Problems> {
        let mut problems = Problems::default();
        let hosted = kit.check_hosts(types.clone(), [(level, recipe)].into_iter(), &mut problems);
        let names = Vec::from_iter(hosted.into_values().flatten().collect::<BTreeSet<_>>());
        if names.is_empty() {
            return problems.into_result().map(|()| None);
        }
        kit.difficulty.validate(&mut problems);
        for &name in &names {
            kit.check_encounter(name, &kit.encounters[name], &mut problems);
        }
        let enemies = names.iter().flat_map(|&name| &kit.encounters[name].waves).flat_map(Wave::enemies);
        for enemy in enemies.collect::<BTreeSet<_>>() {
            kit.check_threat(enemy, &mut problems);
        }
        problems.into_result()?;

        let entry =
            |host: &str, name: &Option<String>| Some((host.into(), names.binary_search(&name.as_deref()?).ok()?));
        let encounters: Vec<_> = names.iter().map(|&name| compile(name, &kit.encounters[name], kit)).collect();
        Ok(Some(Self {
            hashes: encounters.iter().map(|encounter| Fingerprint::default().with_json(encounter).0).collect(),
            encounters,
            by_type: types.filter_map(|name| entry(name, &kit.kit.room_types.get(name)?.encounter)).collect(),
            by_node: recipe.nodes.iter().filter_map(|(name, node)| entry(name, &node.encounter)).collect(),
            difficulty: kit.difficulty.clone(),
        }))
    }

    fn hosted_by(&self, room: &PlacedRoom) -> Option<usize> {
        let of_node = if room.role == RoomRole::Node { self.by_node.get(&room.node) } else { None };
        of_node.or_else(|| self.by_type.get(&room.room_type)).copied()
    }
}

impl Dressing for Staging {
    /// Gives a level its encounters and its intensity, and adds the enemies' assets to its own.
    fn dress(&self, level: &mut Level) {
        let mut used = vec![false; self.encounters.len()];
        let mut places = vec![None; level.rooms.len()];
        // The seed decides what a fight draws.
        let mut hash = Fingerprint(level.seed);
        // In a stream, the start room has had its fight as the goal of the section before.
        for room in level.rooms.iter().filter(|room| level.section == 0 || room.id != level.start) {
            let Some(index) = self.hosted_by(room) else { continue };
            hash = hash.with(self.hashes[index] ^ room.id as u64);
            let (encounter, assets) = &self.encounters[index];
            if !std::mem::replace(&mut used[index], true) {
                level.assets.extend_from_slice(assets);
            }
            places[room.id] = (encounter.objective != ObjectiveKind::Optional).then_some(level.encounters.len());
            level.encounters.push(PlacedEncounter { room: room.id, ..encounter.clone() });
        }
        for (index, door) in level.doors.iter().enumerate() {
            for place in door.rooms.into_iter().filter_map(|room| places[room]) {
                level.encounters[place].shuts.push(index);
            }
        }
        level.assets.sort();
        level.assets.dedup();

        let path = level.rooms.iter().filter(|room| room.main_path);
        level.intensity = path.map(|room| Intensity { room: room.id, value: 0.0 }).collect();
        level.intensity.sort_by_key(|point| level.rooms[point.room].depth);
        if !level.encounters.is_empty() {
            toggle(level, hash.0 ^ hash_of_strengths(level));
        }
        self.difficulty.apply(level, level.section.saturating_add(1));
    }
}

impl Difficulty {
    /// Sets the strength of a level's encounters, and its intensity, to those of the level numbered `number`.
    /// A generator gives every level as number 1, and counts up from there along a stream.
    pub fn apply(&self, level: &mut Level, number: u32) {
        let before = hash_of_strengths(level);
        for encounter in &mut level.encounters {
            encounter.strength = self.strength(level.rooms.get(encounter.room).map_or(0, |room| room.depth), number);
        }
        toggle(level, before ^ hash_of_strengths(level));
        let mut intensity = std::mem::take(&mut level.intensity);
        for point in &mut intensity {
            point.value = level.encounter_in(point.room).map_or(0.0, PlacedEncounter::intensity);
        }
        level.intensity = intensity;
    }
}

fn hash_of_strengths(level: &Level) -> u64 {
    level.encounters.iter().fold(Fingerprint::default(), |hash, encounter| hash.with(encounter.strength.to_bits())).0
}

/// Adds a hash to a level's fingerprint, or takes it out again.
fn toggle(level: &mut Level, hash: u64) {
    if let Ok(old) = u64::from_str_radix(&level.fingerprint, 16) {
        level.fingerprint = Fingerprint(old ^ hash).to_name();
    }
}

fn compile(name: &str, encounter: &Encounter, kit: &EncounterKit<'_>) -> (PlacedEncounter, Vec<Name>) {
    let named: BTreeSet<_> = encounter.waves.iter().flat_map(Wave::enemies).collect();
    let assets = named.into_iter().map(|enemy| kit.enemies[enemy].asset).filter(|asset| !asset.is_empty());
    let (objective, seconds, report) = encounter.objective.parts();
    let limit = (objective == ObjectiveKind::Survive).then_some(seconds);
    let timeline = Timeline::until(&encounter.waves, |enemy| kit.threat(enemy), limit);
    let placed = PlacedEncounter {
        room: 0,
        name: name.into(),
        objective,
        seconds,
        report: report.into(),
        shuts: Vec::new(),
        seal: encounter.seal,
        cap: encounter.cap.unwrap_or(0),
        per_player: encounter.per_player.clone(),
        stress: encounter.stress,
        strength: 1.0,
        threat: timeline.total.threat,
        waves: encounter.waves.iter().map(|wave| placed_wave(wave, kit)).collect(),
        properties: encounter.properties.to_list(),
    };
    (placed, assets.map(Name::from).collect())
}

fn placed_wave(wave: &Wave, kit: &EncounterKit<'_>) -> PlacedWave {
    // A reader that knows nothing of `lanes` still finds a place to spawn.
    let marker = Encounter::tags_of(wave).next().unwrap_or_default().into();
    PlacedWave { marker, ..PlacedWave::new(wave, |enemy| kit.threat(enemy)) }
}
