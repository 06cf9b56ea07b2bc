//! Drafts of rooms meet the project.

use std::collections::{HashMap, HashSet};

use super::draft::RoomDraft;
use super::file::{self, RoomFile};
use super::{from_map, merge, trial};
use crate::foreign::words::quoted;
use crate::foreign::{Fault, ImportError};
use crate::import::models::Units;
use crate::problem::{Path, Problems, Segment};
use crate::rooms::{Kit, Room, RoomImport, RoomOptions, RoomType};
use crate::tiles::Part;
use crate::{Named, Project};

/// The type of a room that has no other, and the name of the level that tries the rooms.
const IMPORTED: &str = "imported";

/// What an import does to a room of the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The project lacks it.
    Added,
    /// Its shape, or something else that its file states, has changed.
    Updated,
    /// The project already has it so.
    Unchanged,
}

/// A room as it will be once it is imported.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedRoom {
    /// Its name in the project.
    pub name: String,
    /// The shapes of the file, with the settings of the project.
    pub room: Room,
    /// How that differs from what the project has.
    pub change: Change,
}

/// The rooms that some files hold.
///
/// ```
/// use locolib::import::{ImportedRooms, MapFile, RoomOptions};
///
/// let tmx = r#"<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">
///     <objectgroup name="Doors"><object id="1" x="0" y="32" width="16" height="32"/></objectgroup>
/// </map>"#;
/// let mut project = locolib::Project::default();
/// ImportedRooms::new(&[MapFile::parse(tmx, "hall.tmx")?], &project, &RoomOptions::default())?.apply(&mut project);
/// assert_eq!(project.rooms["hall"].doors[0].to, [0.0, -4.0]);
/// # Ok::<(), locolib::import::ImportError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportedRooms {
    /// The rooms, in the order of the files.
    pub rooms: Vec<ImportedRoom>,
    /// The types that they have and the project lacks.
    pub new_types: Vec<String>,
    /// What was assumed, and what to add.
    pub notes: Vec<String>,
    /// The files and the options, which the project keeps for the next import.
    pub record: RoomImport,
    /// The units that a project takes from its first rooms, if they are models that are not in metres.
    pub units: Option<Units>,
}

impl ImportedRooms {
    /// Makes rooms of `files`. A room that `project` already has keeps what was set there.
    pub fn new(
        files: &[impl Clone + Into<RoomFile>],
        project: &Project,
        options: &RoomOptions,
    ) -> Result<Self, ImportError> {
        let files: Vec<RoomFile> = files.iter().cloned().map(Into::into).collect();
        let units = Units::of(files.iter().filter_map(RoomFile::models)).filter(|_| project.rooms.is_empty());
        let tolerance = units.map_or(project.tolerance, |units| units.tolerance);
        let mut importer = Importer::new(project, tolerance, options);
        importer.result.notes.extend(units.map(Units::note));
        for (file, mut drafts) in files.iter().zip(file::drafts(&files, project, tolerance, options)?) {
            drafts.faults.extend(drafts.rooms.into_iter().filter_map(|draft| importer.room(draft, file).err()));
            ImportError::check(drafts.faults).map_err(|error| error.in_file(Some(&file.path)))?;
            importer.result.notes.append(&mut drafts.notes);
        }
        let (mut result, mut seen) = (importer.result, HashSet::new());
        result.notes.retain(|note| seen.insert(note.clone()));
        let files = files.iter().map(|file| file.stored_path().into()).collect();
        Ok(Self { record: RoomImport { files, options: options.clone() }, units, ..result })
    }

    /// Puts the rooms and their new types into `project`, with how they were imported.
    pub fn apply(&self, project: &mut Project) {
        if let Some(units) = self.units {
            (project.metres_per_unit, project.tolerance) = (units.metres_per_unit, units.tolerance);
        }
        for name in &self.new_types {
            project.room_types.entry(name.clone()).or_default();
        }
        for imported in &self.rooms {
            project.rooms.set(&imported.name, imported.room.clone());
        }
        let RoomImport { files, options } = &self.record;
        let imports = &mut project.room_imports;
        if !imports.iter().any(|import| import.options == *options) {
            imports.push(RoomImport { files: Vec::new(), options: options.clone() });
        }
        let now: HashSet<_> = files.iter().collect();
        let in_use: HashSet<_> = project.rooms.values().map(|room| &room.file).collect();
        for import in &mut *imports {
            let is_own = import.options == *options;
            import.files.retain(|file| if now.contains(file) { is_own } else { in_use.contains(file) });
            let known: HashSet<_> = import.files.iter().cloned().collect();
            import.files.extend(files.iter().filter(|file| is_own && !known.contains(*file)).cloned());
        }
        imports.retain(|import| !import.files.is_empty());
    }

    /// Once the rooms are in `project`, adds a level to try them with. Gives its name, or `None` if
    /// [`try_level`](Self::try_level) adds none.
    pub fn add_level(&self, project: &mut Project) -> Option<String> {
        self.try_level(project).ok().flatten()
    }

    /// Once the rooms are in `project`, adds a line through their types, and gives its name or why the rooms
    /// cannot be joined. It adds none if the project has a level that uses their types, and it is such a line or
    /// no room is new.
    pub fn try_level(&self, project: &mut Project) -> Result<Option<String>, String> {
        let rooms: Vec<_> = self.rooms.iter().map(|imported| &imported.room).collect();
        let recipe = trial::recipe(project, &rooms)?;
        let any_new = self.rooms.iter().any(|imported| imported.change == Change::Added);
        let types = || rooms.iter().flat_map(|room| &room.types);
        let is_tried = project.levels.iter().any(|(name, level)| {
            (name.starts_with(IMPORTED) || !any_new) && types().any(|room_type| trial::uses(level, room_type))
        });
        if is_tried && self.new_types.is_empty() {
            return Ok(None);
        }
        let name = project.unused_name(&Path::section("levels"), IMPORTED);
        project.levels.set(&name, recipe);
        Ok(Some(name))
    }

    /// The layers, classes and IntGrid values of the maps among `files`, with what `options` take each for.
    pub fn parts(files: &[RoomFile], options: &RoomOptions) -> Vec<Part> {
        from_map::parts(&files.iter().filter_map(RoomFile::map).collect::<Vec<_>>(), options)
    }
}

struct Importer<'a> {
    project: &'a Project,
    tolerance: f64,
    options: &'a RoomOptions,
    /// The project's rooms that each id has made. A room that was duplicated shares its id.
    by_id: HashMap<&'a str, Vec<&'a str>>,
    /// The project's, and the new ones.
    room_types: Named<RoomType>,
    taken: HashSet<String>,
    result: ImportedRooms,
}

impl<'a> Importer<'a> {
    fn new(project: &'a Project, tolerance: f64, options: &'a RoomOptions) -> Self {
        let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
        for (name, room) in &project.rooms {
            by_id.entry(crate::rooms::source_id(&room.source)).or_default().push(name.as_str());
        }
        let (taken, result) = Default::default();
        Self { project, tolerance, options, by_id, room_types: project.room_types.clone(), taken, result }
    }

    fn room(&mut self, mut draft: RoomDraft, file: &RoomFile) -> Result<(), Fault> {
        let RoomOptions { prefix, room_type, door_asset, wall_asset, .. } = self.options;
        draft.room.id.insert_str(0, prefix);
        draft.room.shape.types.insert(0, if room_type.is_empty() { IMPORTED.into() } else { room_type.clone() });
        for (name, asset) in [("door_asset", door_asset), ("wall_asset", wall_asset)] {
            draft.doors.iter_mut().for_each(|door| door.state_unless_stated(name, asset));
        }
        let draft = &draft;
        let name = self.name(draft).map_err(|fault| fault.within_any(&draft.room.place))?;
        let (fresh, places) = merge::room(&draft.room.shape, draft)?;
        if let Some(problem) = self.check(&name, &fresh).errors().next() {
            let place = match problem.path.0.get(2..4) {
                Some([Segment::Key(list), Segment::Index(door)]) if list == "doors" => places[*door],
                _ => &draft.room.place,
            };
            return Err(Fault::new(&problem.message, &problem.remedy).within_any(place));
        }
        let file = file.stored_path().into();
        let (room, change) = match self.project.rooms.get(&name) {
            None => (Room { file, ..fresh }, Change::Added),
            Some(old) => {
                let room = Room { file, ..merge::room(old, draft)?.0 };
                let problems = self.check(&name, &room);
                let notes = problems.errors().map(|problem| format!("what was set here no longer fits: {problem}"));
                self.result.notes.extend(notes);
                let change = if room == *old { Change::Unchanged } else { Change::Updated };
                (room, change)
            }
        };
        for room_type in room.types.iter().filter(|name| !self.project.room_types.contains_key(*name)) {
            if self.room_types.insert(room_type.clone(), RoomType::default()).is_none() {
                self.result.new_types.push(room_type.clone());
            }
        }
        self.result.rooms.push(ImportedRoom { name, room, change });
        Ok(())
    }

    /// The room that the draft made last time, even if either has been renamed since; or else the draft's name.
    fn name(&mut self, draft: &RoomDraft) -> Result<String, Fault> {
        let wanted = format!("{}{}", self.options.prefix, draft.name);
        let made = self.by_id.get(&*draft.room.id).map_or(&[][..], Vec::as_slice);
        let name = made.iter().find(|name| **name == wanted).or(made.first()).map_or(wanted, |&name| name.into());
        let remedy = "rename one, or give the imported rooms a prefix";
        if made.is_empty() && self.project.rooms.contains_key(&name) {
            let message = format!("the project has a room {} that did not come from here", quoted(&name));
            return Err(Fault::new(message, remedy));
        } else if !self.taken.insert(name.clone()) {
            return Err(Fault::new(format!("two rooms would be called {}", quoted(&name)), remedy));
        }
        Ok(name)
    }

    fn check(&self, name: &str, room: &Room) -> Problems {
        let mut problems = Problems::default();
        let room_types = &room.types.iter().map(|name| (name, RoomType::default())).collect();
        let kit = Kit { room_types, tolerance: self.tolerance, ..self.project.kit() };
        if let Some(tolerance) = kit.checked_tolerance(&mut problems) {
            kit.compile(name, room, tolerance, &mut problems);
        }
        problems
    }
}
