//! Where one named thing of a project mentions another, so that renaming and removing leave nothing dangling.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::entries::{Entries, Namer};
use super::mentions::Mentions;
use crate::level::Frozen;
use crate::playthrough::Leg;
use crate::problem::{Path, Segment};
use crate::{Name, Project};

/// Why a thing cannot take a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenameError {
    /// The project has nothing named at this place.
    #[error("there is nothing to rename at `{0}`")]
    Missing(Path),
    /// The new name is empty.
    #[error("a name cannot be empty")]
    Empty,
    /// Another thing of the same kind has the new name.
    #[error("the name `{0}` is taken")]
    Taken(String),
}

/// The map of named things at a place. A macro, so that one list serves reading and writing.
macro_rules! map_at {
    ($project:ident, $place:expr, $get:ident $(, $mut:tt)?) => {
        match keys($place)?[..] {
            ["room_types"] => Some(&$($mut)? $project.room_types),
            ["rooms"] => Some(&$($mut)? $project.rooms),
            ["levels"] => Some(&$($mut)? $project.levels),
            ["levels", level, "nodes"] => Some(&$($mut)? $project.levels.$get(level)?.nodes),
            ["pieces"] => Some(&$($mut)? $project.pieces),
            ["pieces", piece, "nodes"] => Some(&$($mut)? $project.pieces.$get(piece)?.nodes),
            ["frozen"] => Some(&$($mut)? $project.frozen),
            ["enemies"] => Some(&$($mut)? $project.enemies),
            ["carts"] => Some(&$($mut)? $project.carts),
            ["missions"] => Some(&$($mut)? $project.missions),
            ["playthroughs"] => Some(&$($mut)? $project.playthroughs),
            ["encounters"] => Some(&$($mut)? $project.encounters),
            _ => None,
        }
    };
}

/// The part of [`each_mention`] for the nodes and links of the recipe or the piece called `$name` in `$section`.
macro_rules! each_in_graph {
    ($graph:ident, $section:literal, $name:ident, $map:ident, $visit:ident $(, $mut:tt)?) => {
        let at = Path::section($section).key($name);
        for (name, node) in &$($mut)? *$graph.nodes {
            let at = |field| at.field("nodes").key(name).field(field);
            match $map[..] {
                ["room_types"] => $visit(at("type"), &$($mut)? node.room_type),
                ["encounters"] => $visit(at("encounter"), &$($mut)? node.encounter),
                ["pieces"] => {
                    if let Some(piece) = &$($mut)? node.piece {
                        $visit(at("piece"), piece);
                    }
                }
                _ => break,
            }
        }
        match $map[..] {
            ["room_types"] => {
                for (index, link) in (0..).zip(&$($mut)? $graph.links) {
                    if let Some(run) = &$($mut)? link.run {
                        $visit(at.field("links").index(index).field("run").field("types"), &$($mut)? run.types);
                    }
                }
            }
            [$section, owner, "nodes"] if owner == $name => {
                $visit(at.field("start"), &$($mut)? $graph.start);
                $visit(at.field("goal"), &$($mut)? $graph.goal);
                $visit(at.field("links"), &$($mut)? $graph.links);
            }
            _ => {}
        }
    };
}

/// Calls `visit(place, mentions)` for everything that can mention a name from the map at `$map`.
macro_rules! each_mention {
    ($project:ident, $map:expr, $visit:ident $(, $mut:tt)?) => {
        let map = keys($map).unwrap_or_default();
        match map[..] {
            ["room_types"] => {
                for (name, room) in &$($mut)? *$project.rooms {
                    $visit(Path::section("rooms").key(name).field("types"), &$($mut)? room.types);
                }
            }
            ["encounters"] => {
                for (name, room_type) in &$($mut)? *$project.room_types {
                    $visit(Path::section("room_types").key(name).field("encounter"), &$($mut)? room_type.encounter);
                }
            }
            ["enemies"] => {
                for (name, encounter) in &$($mut)? *$project.encounters {
                    $visit(Path::section("encounters").key(name).field("waves"), &$($mut)? encounter.waves);
                }
            }
            ["missions"] => $visit(Path::section("campaign").field("stages"), &$($mut)? $project.campaign.stages),
            ["carts"] => {
                for (index, stage) in (0..).zip(&$($mut)? $project.campaign.stages) {
                    $visit(Path::section("campaign").field("stages").index(index).field("gift"), &$($mut)? stage.gift);
                }
            }
            _ => {}
        }
        for (name, playthrough) in &$($mut)? *$project.playthroughs {
            for (index, leg) in (0..).zip(&$($mut)? playthrough.legs) {
                if let (["levels"], Leg::Level(named))
                | (["frozen"], Leg::Frozen(named))
                | (["missions"], Leg::CampaignUntil(named)) = (&map[..], leg)
                {
                    $visit(Path::section("playthroughs").key(name).field("legs").index(index), named);
                }
            }
        }
        for (name, piece) in &$($mut)? *$project.pieces {
            each_in_graph!(piece, "pieces", name, map, $visit $(, $mut)?);
        }
        for (name, recipe) in &$($mut)? *$project.levels {
            each_in_graph!(recipe, "levels", name, map, $visit $(, $mut)?);
            let at = Path::section("levels").key(name);
            let (rules_at, rules) = (at.field("constraints"), &$($mut)? recipe.constraints);
            match map[..] {
                ["room_types"] => {
                    for (index, rule) in (0..).zip(&$($mut)? recipe.branches) {
                        let at = at.field("branches").index(index);
                        $visit(at.field("types"), &$($mut)? rule.types);
                        $visit(at.field("end"), &$($mut)? rule.end);
                        $visit(at.field("from"), &$($mut)? rule.from);
                    }
                    if let Some(special) = &$($mut)? recipe.special {
                        $visit(at.field("special").field("types"), &$($mut)? special.types);
                    }
                    for (index, special) in (0..).zip(&$($mut)? recipe.specials) {
                        $visit(at.field("specials").index(index).field("types"), &$($mut)? special.types);
                    }
                    $visit(rules_at.field("type_uses"), &$($mut)? rules.type_uses);
                    $visit(rules_at.field("no_keys"), &$($mut)? rules.no_keys);
                    $visit(rules_at.field("neighbours"), &$($mut)? rules.neighbours);
                    for (name, neighbours) in &$($mut)? *rules.neighbours {
                        let at = rules_at.field("neighbours").key(name);
                        $visit(at.field("only"), &$($mut)? neighbours.only);
                        $visit(at.field("never"), &$($mut)? neighbours.never);
                    }
                }
                ["rooms"] => {
                    $visit(at.field("uses"), &$($mut)? recipe.uses);
                    $visit(rules_at.field("uses"), &$($mut)? rules.uses);
                    $visit(rules_at.field("depth_weights"), &$($mut)? rules.depth_weights);
                    $visit(rules_at.field("required"), &$($mut)? rules.required);
                }
                ["levels", level, "nodes"] if level == name => {
                    for (index, rule) in (0..).zip(&$($mut)? recipe.branches) {
                        if let Some(lock) = &$($mut)? rule.lock {
                            $visit(at.field("branches").index(index).field("lock").field("key_in"), &$($mut)? lock.key_in);
                        }
                    }
                }
                _ => {}
            }
        }
        for (name, mission) in &$($mut)? *$project.missions {
            let at = Path::section("missions").key(name);
            match map[..] {
                ["enemies"] => $visit(at.field("waves"), &$($mut)? mission.waves),
                ["carts"] => $visit(at.field("loadout"), &$($mut)? mission.loadout),
                _ => {}
            }
        }
    };
}

/// A named thing is given by its place, such as `rooms.hall` or `levels.sector.nodes.start`.
///
/// ```
/// use locolib::Project;
/// use locolib::problem::Path;
/// use locolib::rooms::{Room, RoomType};
///
/// let mut project = Project::default();
/// project.room_types.set("fight", RoomType::default());
/// project.rooms.set("hall", Room::rectangle("fight", 8.0, 6.0));
///
/// let combat = project.rename(&Path::section("room_types").key("fight"), "combat")?;
/// assert_eq!(project.rooms["hall"].types, ["combat"]);
/// assert_eq!(project.users(&combat)[0].to_string(), "rooms.hall.types[0]");
/// # Ok::<(), locolib::project::RenameError>(())
/// ```
impl Project {
    /// The names in the map at a place, such as `rooms`, in the order of the file.
    pub fn names(&self, map: &Path) -> Vec<&str> {
        self.map(map).map(Entries::list).unwrap_or_default()
    }

    /// Whether there is a named thing at this place.
    pub fn has(&self, thing: &Path) -> bool {
        split(thing).is_some_and(|(map, name)| self.map(&map).is_some_and(|map| map.has(name)))
    }

    /// `wanted` if nothing in the map has that name, or else the like of `wanted_2`.
    pub fn unused_name(&self, map: &Path, wanted: &str) -> String {
        let taken = |name: &str| self.map(map).is_some_and(|map| map.has(name));
        if taken(wanted) { Namer::default().numbered(wanted, taken) } else { wanted.to_owned() }
    }

    /// Every place that mentions a thing. Frozen levels are whole in themselves, and do not count.
    pub fn users(&self, thing: &Path) -> Vec<Path> {
        let mut users = Vec::new();
        if let Some((map, name)) = split(thing) {
            let mut visit = |at: Path, mentions: &dyn Mentions| users.extend(mentions.places(name, &at));
            each_mention!(self, &map, visit);
        }
        users
    }

    /// Every place that mentions any of several things, but for places inside those things.
    pub fn users_of_all(&self, things: &[Path]) -> Vec<Path> {
        let mut users = Vec::new();
        for (map, names) in by_map(things) {
            let used = self.mentioned(&map).into_iter().filter(|name| names.contains(name.as_str()));
            users.extend(used.flat_map(|name| self.users(&map.key(&name))));
        }
        users.retain(|user| !things.iter().any(|thing| user.is_within(thing)));
        users
    }

    /// The sections that can change when something in the map at a place is renamed or removed.
    pub fn sections_tied_to(&self, map: &Path) -> BTreeSet<Name> {
        let mut sections: BTreeSet<_> = key(map, 0).into_iter().chain(["frozen"]).map(Name::from).collect();
        let mut visit = |at: Path, _: &dyn Mentions| sections.extend(key(&at, 0).map(Name::from));
        each_mention!(self, map, visit);
        sections
    }

    /// The place that [`Project::rename`] would give, or why it would refuse.
    pub fn check_rename(&self, thing: &Path, new: &str) -> Result<Path, RenameError> {
        let (map, old) = split(thing).filter(|_| self.has(thing)).ok_or_else(|| RenameError::Missing(thing.clone()))?;
        let renamed = map.key(new);
        if new.is_empty() {
            Err(RenameError::Empty)
        } else if new != old && self.has(&renamed) {
            Err(RenameError::Taken(new.to_owned()))
        } else {
            Ok(renamed)
        }
    }

    /// Renames a thing and every mention of it, in frozen levels too, and returns its new place. It keeps its order.
    pub fn rename(&mut self, thing: &Path, new: &str) -> Result<Path, RenameError> {
        let renamed = self.check_rename(thing, new)?;
        if let Some((map, old)) = split(thing) {
            if let Some(entries) = self.map_mut(&map) {
                entries.rename(old, new);
            }
            self.rename_mentions(&map, old, new);
        }
        Ok(renamed)
    }

    /// Puts a copy of a thing after it, under an unused name, and returns the copy's place.
    pub fn duplicate(&mut self, thing: &Path) -> Option<Path> {
        self.duplicate_all(std::slice::from_ref(thing)).pop()
    }

    /// The same for several things at once.
    pub fn duplicate_all(&mut self, things: &[Path]) -> Vec<Path> {
        let mut places = Vec::new();
        for (map, names) in by_map(things) {
            let (Some(entries), mut namer) = (self.map_mut(&map), Namer::default()) else { continue };
            let names = names.into_iter().filter(|name| entries.has(name));
            let copies: BTreeMap<_, _> = names.map(|name| (name, namer.numbered(name, |it| entries.has(it)))).collect();
            entries.copy_all(&copies);
            places.extend(copies.values().map(|copy| map.key(copy)));
        }
        places
    }

    /// Removes a thing, and the entries of lists that mention it, such as a node's links.
    ///
    /// A field that must name something, such as a node's type, keeps the name. Those places are returned,
    /// and validation reports them.
    pub fn remove(&mut self, thing: &Path) -> Vec<Path> {
        self.remove_all(std::slice::from_ref(thing));
        self.users(thing)
    }

    /// The same for several things at once.
    pub fn remove_all(&mut self, things: &[Path]) {
        for (map, names) in by_map(things) {
            if let Some(entries) = self.map_mut(&map) {
                entries.remove_all(&names);
            }
            let visit = |_: Path, mentions: &mut dyn Mentions| {
                let mut gone = BTreeSet::new();
                mentions.each_name(&mut |name| gone.extend(names.get(name).copied()));
                gone.into_iter().for_each(|name: &str| mentions.forget(name));
            };
            each_mention!(self, &map, visit, mut);
        }
    }

    /// The names from the map at a place that anything mentions, whether the map has them or not.
    pub(super) fn mentioned(&self, map: &Path) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let mut visit = |_: Path, mentions: &dyn Mentions| {
            mentions.each_name(&mut |name| _ = names.contains(name) || names.insert(name.to_owned()));
        };
        each_mention!(self, map, visit);
        names
    }

    pub(super) fn rename_mentions(&mut self, map: &Path, old: &str, new: &str) {
        let visit = |_: Path, mentions: &mut dyn Mentions| mentions.rename(old, new);
        each_mention!(self, map, visit, mut);
        for frozen in self.frozen.values_mut() {
            rename_in_frozen(frozen, map, old, new);
        }
    }

    pub(super) fn map(&self, place: &Path) -> Option<&dyn Entries> {
        map_at!(self, place, get)
    }

    pub(super) fn map_mut(&mut self, place: &Path) -> Option<&mut dyn Entries> {
        map_at!(self, place, get_mut, mut)
    }
}

fn keys(place: &Path) -> Option<Vec<&str>> {
    (0..place.0.len()).map(|position| key(place, position)).collect()
}

fn key(place: &Path, position: usize) -> Option<&str> {
    match place.0.get(position)? {
        Segment::Key(key) => Some(key),
        Segment::Index(_) => None,
    }
}

/// The names of things, by their maps.
fn by_map(things: &[Path]) -> IndexMap<Path, BTreeSet<&str>> {
    let mut maps: IndexMap<_, BTreeSet<_>> = IndexMap::new();
    for (map, name) in things.iter().filter_map(split) {
        maps.entry(map).or_default().insert(name);
    }
    maps
}

/// A thing's map and its name.
fn split(thing: &Path) -> Option<(Path, &str)> {
    let last = thing.0.len().checked_sub(1)?;
    Some((Path(thing.0[..last].to_vec()), key(thing, last)?))
}

fn rename_in_frozen(frozen: &mut Frozen, map: &Path, old: &str, new: &str) {
    let follow = |name: &mut Name| {
        if name == old {
            *name = new.into();
        }
    };
    let level = &mut frozen.layout;
    match keys(map).unwrap_or_default()[..] {
        ["room_types"] => level.rooms.iter_mut().for_each(|room| follow(&mut room.room_type)),
        ["rooms"] => {
            frozen.rooms.rename(old, new);
            level.rooms.iter_mut().for_each(|room| follow(&mut room.room));
        }
        ["levels"] => follow(&mut level.level),
        ["levels", name, "nodes"] if level.level == name => {
            level.rooms.iter_mut().for_each(|room| follow(&mut room.node));
        }
        ["encounters"] => level.encounters.iter_mut().for_each(|encounter| follow(&mut encounter.name)),
        ["enemies"] => {
            let waves = level.encounters.iter_mut().flat_map(|encounter| Arc::make_mut(&mut encounter.waves));
            waves.for_each(|wave| wave.spawns.rename(old, new));
        }
        _ => {}
    }
}
