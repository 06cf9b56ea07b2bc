//! Copying things with what they depend on, and pasting them into any project.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::graph::{self, GraphParts};
use super::needs::{SECTIONS, complete};
use crate::Project;
use crate::defaults::is_default;
use crate::file::{FileError, Syntax};
use crate::level::Recipe;
use crate::mission::Mission;
use crate::problem::{Path, Segment};
use crate::project::GraphPiece;
use crate::project::entries::Namer;
use crate::rooms::Room;
use crate::rooms::edit::{Fragment, Parts, PartsError};
use crate::waves::{Side, Wave};

/// The first line of a clip's text.
const HEADING: &str = "// Copied from a locolib project.";
/// The name of the piece or the mission that holds copied nodes or waves. Nothing of a designer's can take it.
const HOLDER: &str = "";

/// Things that were copied, with all that they depend on.
///
/// ```
/// use locolib::Project;
/// use locolib::problem::Path;
/// use locolib::project::edit::Clip;
///
/// let clip = Clip::of_items(&Project::sample(), &[Path::section("levels").key("sector")]);
/// let mut project = Project::default();
/// clip.paste(&mut project, &Path::default())?;
/// assert!(project.generator("sector")?.generate(7).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    picked: Picked,
    /// The folder that the paths in it start from.
    #[serde(default, skip_serializing_if = "is_default")]
    folder: Option<String>,
    project: Project,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Picked {
    /// Each by its section and its name.
    Items(Vec<(String, String)>),
    RoomParts(Fragment),
    /// Of the holder's nodes.
    Nodes(BTreeSet<String>),
    Waves,
}

/// What a paste did.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pasted {
    /// Where the copied things now are.
    pub places: Vec<Path>,
    /// Copied waves, for the caller to [insert](crate::waves::edit::insert) into a table.
    pub waves: Vec<Wave>,
    /// The things that were added because those depend on them.
    pub brought: Vec<Path>,
    /// The project's own things that are used in place of different ones of the same name.
    pub differing: Vec<Path>,
}

/// Why nothing was pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PasteError {
    /// The place is no room.
    #[error("corners, doors and markers go into a room, so open one first")]
    NeedsRoom,
    /// The place is no level or piece.
    #[error("nodes and links go into a level or a piece, so open one first")]
    NeedsGraph,
    /// They do not fit the room.
    #[error(transparent)]
    Parts(#[from] PartsError),
}

fn item(place: &Path) -> Option<(&str, &str)> {
    match &place.0[..] {
        [Segment::Key(section), Segment::Key(name), ..] => Some((section, name)),
        _ => None,
    }
}

impl Clip {
    /// Named things such as `rooms.hall` or `levels.sector`.
    pub fn of_items(project: &Project, places: &[Path]) -> Self {
        let items = places.iter().filter(|place| place.0.len() == 2 && project.has(place)).filter_map(item);
        let items: Vec<_> = items.map(|(section, name)| (section.to_owned(), name.to_owned())).collect();
        Self::new(project, only(project, &items), Picked::Items(items))
    }

    /// Corners, doors and markers.
    pub fn of_room_parts(room: &Room, parts: &Parts) -> Self {
        Self { picked: Picked::RoomParts(parts.copy(room)), folder: None, project: Project::default() }
    }

    /// Nodes and links, with the links between those nodes.
    pub fn of_graph_parts(project: &Project, recipe: &Recipe, parts: &GraphParts) -> Self {
        let part = Project { pieces: [(HOLDER, parts.extract(recipe))].into(), ..Project::default() };
        Self::new(project, part, Picked::Nodes(parts.nodes.clone()))
    }

    /// Waves that were [taken out](crate::waves::edit::extract) of a table.
    pub fn of_waves(project: &Project, waves: Vec<Wave>) -> Self {
        Self::new(
            project,
            Project { missions: [(HOLDER, Mission::new(waves))].into(), ..Project::default() },
            Picked::Waves,
        )
    }

    fn new(source: &Project, mut project: Project, picked: Picked) -> Self {
        complete(&mut project, source, &Project::default());
        Self { picked, folder: None, project }
    }

    /// The same for a project in `folder`. The first call says where its pictures and maps are, and later ones rewrite
    /// their paths.
    #[must_use]
    pub fn in_folder(mut self, folder: &std::path::Path) -> Self {
        let folder = std::path::absolute(std::path::Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
        if let Some(from) = self.folder.map(PathBuf::from).filter(|from| *from != folder) {
            self.project.move_paths(&from, &folder);
        }
        Self { folder: folder.to_str().map(String::from), ..self }
    }

    /// Its waves, if waves are what was copied.
    pub fn waves(&self) -> Option<&[Wave]> {
        self.project.missions.get(HOLDER).filter(|_| self.picked == Picked::Waves).map(|holder| &holder.waves[..])
    }

    /// For the system's clipboard.
    pub fn to_text(&self) -> String {
        format!("{HEADING}\n{}", Syntax::Ron.write(self))
    }

    /// Reads [`Clip::to_text`]. `None` is text of another kind.
    pub fn parse(text: &str) -> Option<Result<Self, FileError>> {
        text.trim_start().starts_with(HEADING).then(|| Syntax::Ron.read(text))
    }

    /// The sections that pasting it at a place can change.
    pub fn sections<'a>(&self, into: &'a Path) -> Vec<&'a str> {
        let is_filled = |section: &&str| self.project.names(&Path::section(section)).iter().any(|name| *name != HOLDER);
        let has_target = matches!(self.picked, Picked::RoomParts(_) | Picked::Nodes(_));
        let target = item(into).map(|(section, _)| section).filter(|_| has_target);
        SECTIONS.into_iter().filter(is_filled).chain(target).chain(["room_imports"]).collect()
    }

    /// Adds it to a project. Parts of a room or of a graph go `into` the room, level or piece at that place.
    ///
    /// What was copied gets an unused name. What it depends on comes along, unless the project has that name already.
    /// A room that serves none of the same types counts as another room, and a graph brings rooms only for those of
    /// its types that the project has no room for.
    pub fn paste(&self, project: &mut Project, into: &Path) -> Result<Pasted, PasteError> {
        let mut pasted = Pasted::default();
        match &self.picked {
            Picked::Items(items) => _ = self.bring(items, project, &mut pasted),
            Picked::RoomParts(fragment) => {
                let Some(("rooms", name)) = item(into) else { return Err(PasteError::NeedsRoom) };
                let room = project.rooms.get_mut(name).ok_or(PasteError::NeedsRoom)?;
                let Parts { corners, doors, markers } = fragment.insert(room, project.tolerance)?;
                for (list, indices) in [("outline", corners), ("doors", doors), ("markers", markers)] {
                    let list = Path::section("rooms").key(name).field(list);
                    pasted.places.extend(indices.into_iter().map(|index| list.index(index)));
                }
            }
            Picked::Nodes(nodes) => {
                let (section, name) = item(into).ok_or(PasteError::NeedsGraph)?;
                let (place, is_graph) = (Path::section(section).key(name), matches!(section, "levels" | "pieces"));
                (is_graph && project.has(&place)).then_some(()).ok_or(PasteError::NeedsGraph)?;
                let mut part = self.bring(&[("pieces".into(), HOLDER.into())], project, &mut pasted);
                let piece = part.pieces.swap_remove(HOLDER).unwrap_or_default();
                let parts = if section == "levels" {
                    graph::insert(piece, nodes, &mut project.levels[name])
                } else {
                    let mut recipe = Recipe::from(std::mem::take(&mut project.pieces[name]));
                    let parts = graph::insert(piece, nodes, &mut recipe);
                    project.pieces[name] = GraphPiece::from(recipe);
                    parts
                };
                pasted.places.extend(parts.nodes.iter().map(|node| place.field("nodes").key(node)));
                pasted.places.extend(parts.links.into_iter().map(|link| place.field("links").index(link)));
            }
            Picked::Waves => {
                let mut part = self.bring(&[("missions".into(), HOLDER.into())], project, &mut pasted);
                pasted.waves = part.missions.swap_remove(HOLDER).unwrap_or_default().waves;
            }
        }
        Ok(pasted)
    }

    /// Adds these items, but for a holder, and what they need. Gives all of that as it was added.
    fn bring(&self, items: &[(String, String)], project: &mut Project, pasted: &mut Pasted) -> Project {
        let mut part = only(&self.project, items);
        pasted.differing = complete(&mut part, &self.project, project);
        let picked: BTreeSet<_> = items.iter().map(|(section, name)| (section.as_str(), name.as_str())).collect();
        // From the end, so that what mentions a thing is added only once it follows the thing's new name.
        for section in SECTIONS.into_iter().rev() {
            let (map, mut namer) = (Path::section(section), Namer::default());
            let (mut mentioned, mut renamed) = (part.mentioned(&map), Vec::new());
            mentioned.extend(part.frozen.values().flat_map(|frozen| frozen.rooms.keys().cloned()));
            let Some((from, to)) = part.map(&map).zip(project.map_mut(&map)) else { continue };
            for name in from.list().into_iter().filter(|name| *name != HOLDER) {
                let new =
                    if to.has(name) { namer.numbered(name, |it| to.has(it) || from.has(it)) } else { name.into() };
                to.adopt(from, name, &new);
                let list = if picked.contains(&(section, name)) { &mut pasted.places } else { &mut pasted.brought };
                list.push(map.key(&new));
                renamed.extend((new != name && mentioned.contains(name)).then(|| (name.to_owned(), new)));
            }
            renamed.iter().for_each(|(old, new)| part.rename_mentions(&map, old, new));
        }
        project.room_imports.append(&mut part.room_imports);
        part
    }
}

/// The lanes that a mission needs once it has these waves too. One that has a train and waves of its own keeps none.
pub fn lanes_for(mission: &Mission, waves: &[Wave]) -> Vec<String> {
    let mut lanes = mission.lanes.clone();
    let is_side = |lane: &String| Side::ALL.iter().any(|side| side.name() == lane);
    let named = waves.iter().flat_map(|wave| &wave.lanes);
    if !mission.has_train() || mission.waves.is_empty() && !named.clone().all(is_side) {
        for lane in named {
            lanes.extend((!lanes.contains(lane)).then(|| lane.clone()));
        }
    }
    lanes
}

/// A project of these items alone.
fn only(source: &Project, items: &[(String, String)]) -> Project {
    let mut part = Project::default();
    for (section, name) in items {
        let map = Path::section(section);
        if let Some((to, from)) = part.map_mut(&map).zip(source.map(&map)) {
            to.adopt(from, name, name);
        }
    }
    part
}
