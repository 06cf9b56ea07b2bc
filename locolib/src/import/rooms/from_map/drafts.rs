//! Drafts of the rooms that maps hold.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::evidence;
use super::fields::field;
use super::remarks::{Remark, Remarks};
use super::survey::{IMPLIED_ROLE, rooms};
use super::world::World;
use crate::Project;
use crate::file::folder_of;
use crate::foreign::words::{is_one_of, key, listed, quoted};
use crate::foreign::{Fault, ImportError};
use crate::import::rooms::draft::{Draft, Drafts, RoomDraft};
use crate::rooms::{Door, DoorRole, RoomOptions, source_id};
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::{GAPS, Meanings, TILE_COLLISION, class_of, numbered, singular, stated_type};
use crate::tiles::{Meaning, Part};

/// The rooms of each of `files`.
pub(in crate::import::rooms) fn drafts(
    files: &[&MapFile],
    project: &Project,
    options: &RoomOptions,
) -> Result<Vec<Drafts>, ImportError> {
    ImportError::check(unknown_names(files, project, options))?;
    let (mut remarks, world) = (Remarks::default(), World::new(files, options));
    let usual_width = evidence::usual_width(files.iter().flat_map(|file| &*file.maps), options);
    let of_file = |file: &&MapFile| {
        let mut drafts = Drafts { notes: file.notes.clone(), ..Drafts::default() };
        let mut surveys = Vec::new();
        for map in &*file.maps {
            match rooms(map, &world, usual_width, folder_of(&file.path), options, &mut remarks) {
                Ok(rooms) => surveys.extend(rooms),
                Err(fault) => drafts.faults.push(fault.within_any(&map.place)),
            }
        }
        (drafts, surveys)
    };
    let (mut all, mut surveys): (Vec<_>, Vec<_>) = files.iter().map(of_file).unzip();
    if Part::gaps(options).meaning != Meaning::Door {
        evidence::weigh(&mut Vec::from_iter(surveys.iter_mut().flatten().filter(|it| !it.is_blank)));
    }
    let grid = evidence::usual_grid(surveys.iter().flatten());
    for (drafts, surveys) in all.iter_mut().zip(surveys) {
        drafts.rooms = surveys.into_iter().map(|survey| survey.finish(grid, &mut remarks)).collect();
    }
    settle_roles(&mut all, project, &options.prefix, &mut remarks);
    all.last_mut().into_iter().zip([remarks]).for_each(|(drafts, remarks)| drafts.notes.extend(remarks.notes()));
    Ok(all)
}

/// What `files` hold that can be given a meaning, each once.
pub(in crate::import::rooms) fn parts(files: &[&MapFile], options: &RoomOptions) -> Vec<Part> {
    let mut parts = IndexMap::<_, Part>::new();
    for part in files.iter().flat_map(|file| &*file.maps).flat_map(|map| Meanings::new(map, options).parts()) {
        let known = parts.entry(singular(&part.name)).or_insert_with(|| part.clone());
        // A point among a layer's walls is a marker, and the layer is walls all the same.
        if known.meaning == Meaning::Scenery || known.meaning == Meaning::Marker && part.meaning != Meaning::Scenery {
            known.meaning = part.meaning;
        }
    }
    parts.into_values().collect()
}

/// A fault for each name that the options give and that no map has. The usual names, and those of an earlier import
/// of other files, are never unknown.
fn unknown_names(files: &[&MapFile], project: &Project, options: &RoomOptions) -> Vec<Fault> {
    const USUAL: &str = "outline door entry entrance exit wall collision solid";
    let mut names = IndexSet::<String>::new();
    for map in files.iter().flat_map(|file| &*file.maps) {
        for layer in &map.layers {
            let values = layer.values.iter().flat_map(|values| values.iter());
            let of_values =
                values.flat_map(|it| [it.name.clone(), it.group.clone(), format!("{}:{}", layer.name, it.value)]);
            names.extend([layer.name.clone(), layer.group().into()].into_iter().chain(of_values));
        }
        names.extend(
            map.objects.iter().flat_map(|object| [&object.class, &object.name, stated_type(object)]).map(Into::into),
        );
        names.extend(map.tilesets.iter().flat_map(|tileset| &tileset.details).map(|tile| class_of(tile).into()));
    }
    names.shift_remove("");
    let earlier = project
        .room_imports
        .iter()
        .flat_map(|it| Meaning::ALL.into_iter().flat_map(|meaning| meaning.names(&it.options)));
    let known: HashSet<_> =
        names.iter().chain(earlier).map(String::as_str).chain([GAPS, TILE_COLLISION]).map(singular).collect();
    let given = Meaning::ALL.into_iter().flat_map(|meaning| meaning.names(options)).filter(|_| !files.is_empty());
    let is_tile = |name: &str| {
        let has = |map: &Map| {
            let tiles: HashSet<_> = map.layers.iter().flat_map(|layer| &layer.tiles).map(|it| it.tile).collect();
            tiles.into_iter().any(|tile| singular(&numbered(map, tile)) == singular(name))
        };
        name.contains(':') && files.iter().flat_map(|file| &*file.maps).any(has)
    };
    let unknown =
        given.filter(|name| !known.contains(&singular(name)) && !is_one_of(&singular(name), USUAL) && !is_tile(name));
    let remedy = || format!("use one of {}", listed(names.iter().map(|name| quoted(name))));
    unknown.map(|name| Fault::new(format!("no layer or class is called {}", quoted(name)), remedy())).collect()
}

/// Doors that are all called `exit` mean only "a way out": with that role, their room could never be entered.
fn settle_roles(all: &mut [Drafts], project: &Project, prefix: &str, remarks: &mut Remarks) {
    let is_exit = |door: &Draft<Door>| field(&door.fields, "role").map(|role| key(&role.to_string()) == "exit");
    let rooms = || all.iter().flat_map(|drafts| &drafts.rooms);
    let roles: HashSet<_> = rooms().flat_map(|room| &room.doors).map(is_exit).collect();
    let is_one_way = |room: &RoomDraft| room.doors.len() > 1 && room.doors.iter().all(|door| is_exit(door).is_some());
    // The rooms that this import makes again no longer have a say.
    let again: HashSet<_> = rooms().map(|draft| format!("{prefix}{}", draft.room.id)).collect();
    let others =
        project.rooms.values().filter(|room| !room.file.is_empty() && !again.contains(source_id(&room.source)));
    let mut imported = others.flat_map(|room| &room.doors);
    let opposite = if roles.contains(&Some(true)) { DoorRole::Entry } else { DoorRole::Exit };
    let is_lopsided = roles.iter().flatten().count() == 1
        && (roles.len() == 1 || rooms().any(is_one_way))
        && imported.all(|door| door.role != opposite);
    for room in all.iter_mut().flat_map(|drafts| &mut drafts.rooms).filter(|_| is_lopsided) {
        for door in &mut room.doors {
            if let Some(index) = door.fields.iter().position(|(name, _)| name == IMPLIED_ROLE) {
                door.fields.remove(index);
                remarks.add(Remark::OneRole, &room.name);
            }
        }
    }
}
