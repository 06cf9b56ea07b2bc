//! Options that read a set of maps better, each tried before it is offered.

use super::file::RoomFile;
use super::importer::ImportedRooms;
use super::{from_map, trial};
use crate::Project;
use crate::rooms::RoomOptions;
use crate::tiles::maps::MapFile;
use crate::tiles::{Meaning, PartKind};

impl ImportedRooms {
    /// Better options for `files`, which gave these rooms, if they give no level in `project`, or most have no door, or
    /// their walls are missing or do not enclose them, or the maps have more doors under another name. It tries other layers
    /// or tiles as the walls and other objects as the doors, with mirroring or rotating if they need it, and last sliding
    /// doors. What it gives has given a level.
    pub fn advice(&self, files: &[RoomFile], project: &Project) -> Option<RoomOptions> {
        let (maps, options) = (files.iter().map(RoomFile::map).collect::<Option<Vec<_>>>()?, &self.record.options);
        let blank = blank(project);
        let has_walls =
            |options: &RoomOptions| Self::parts(files, options).iter().any(|it| it.meaning == Meaning::Wall);
        let undrawn = maps.iter().flat_map(|file| &*file.maps).filter(|map| map.is_blank()).count();
        let is_usable = |imported: &Self| 3 * imported.usable() >= imported.rooms.len().saturating_sub(undrawn);
        let joins = is_usable(self) && self.gives_level(&blank);
        if joins
            && has_walls(options)
            && let Some(more) = self.with_more_doors(files, &maps, project)
        {
            return Some(more);
        }
        let works = |options: &RoomOptions| works(files, project, options);
        // Rooms that have doors must not lose them to a guess.
        let is_sound = |options: &RoomOptions| {
            Self::new(files, &blank, options).is_ok_and(|it| is_usable(&it) && 4 * it.usable() >= 3 * self.usable())
        };
        let readings = from_map::readings(&maps, options);
        let is_wanted = |other: &&RoomOptions| !joins || other.doors == options.doors;
        let mut sound: Vec<_> = readings.iter().filter(is_wanted).filter(|it| is_sound(it)).collect();
        if joins {
            return sound.into_iter().find(|it| works(it)).cloned();
        }
        // Rooms that have walls are turned before their doors are read anew. Those that have none need walls first.
        let place = if has_walls(options) { 0 } else { sound.len() };
        sound.splice(place..place, is_usable(self).then_some(options));
        let turned = |[mirror, rotate]: [bool; 2]| {
            let turn = move |it: &&RoomOptions| RoomOptions {
                mirror: it.mirror || mirror,
                rotate: it.rotate || rotate,
                ..(*it).clone()
            };
            sound.iter().map(turn)
        };
        // What needs both a guess and a turn, as portals that stand on the ground do, is likely no door.
        let turns = [[false, false], [true, false], [false, true]].into_iter().flat_map(turned);
        let (turns, far_fetched): (Vec<_>, Vec<_>) = turns
            .partition(|it| it.rotate == options.rotate || (&it.doors, &it.walls) == (&options.doors, &options.walls));

        // With tiles and no walls, a sliding door would open nothing.
        let walled_files = |options: &RoomOptions| {
            let is_walled = |file: &&RoomFile| {
                Self::parts(std::slice::from_ref(file), options).iter().any(|it| it.meaning == Meaning::Wall)
            };
            files.iter().filter(is_walled).count()
        };
        let same_doors = || [options].into_iter().chain(&readings).filter(|it| it.doors == options.doors);
        let walled = same_doors()
            .find(|it| 2 * walled_files(it) > files.len())
            .or_else(|| same_doors().find(|it| has_walls(it)));
        let has_no_tiles = || Self::parts(files, options).iter().all(|part| part.kind == PartKind::Objects);
        let to_cut = walled.or_else(|| has_no_tiles().then_some(options));
        let sliding = to_cut
            .into_iter()
            .flat_map(|it| [2, 1].map(|width| RoomOptions { sliding_doors: Some(width), ..it.clone() }));
        turns
            .into_iter()
            .chain(sliding.filter(is_sound))
            .chain(far_fetched)
            .find(|other| other != options && works(other))
    }

    /// The rooms give a level. Do some lack doors that the maps have under another name?
    fn with_more_doors(&self, files: &[RoomFile], maps: &[&MapFile], project: &Project) -> Option<RoomOptions> {
        let count = |imported: &Self| imported.rooms.iter().map(|it| it.room.doors.len()).sum::<usize>();
        let more = from_map::more_doors(maps, &self.record.options)?;
        let [now, then] = [&self.record.options, &more].map(|options| Self::new(files, &blank(project), options).ok());
        let (now, then) = now.zip(then)?;
        (count(&then) > count(&now) && then.usable() >= now.usable() && works(files, project, &more)).then_some(more)
    }

    /// How many of the rooms a level can use.
    fn usable(&self) -> usize {
        self.rooms.iter().filter(|it| !it.room.doors.is_empty() && it.room.weight > 0.0).count()
    }

    fn gives_level(&self, project: &Project) -> bool {
        let mut project = project.clone();
        for name in self.rooms.iter().flat_map(|it| &it.room.types) {
            project.room_types.entry(name.clone()).or_default();
        }
        self.apply(&mut project);
        trial::gives_level(&project, &Vec::from_iter(self.rooms.iter().map(|it| &it.room)))
    }
}

fn blank(project: &Project) -> Project {
    Project { tolerance: project.tolerance, ..Project::default() }
}

/// What the project keeps from the import before could spoil options that work on their own, so both are tried.
fn works(files: &[RoomFile], project: &Project, options: &RoomOptions) -> bool {
    let gives_level =
        |project: &Project| ImportedRooms::new(files, project, options).is_ok_and(|it| it.gives_level(project));
    gives_level(&blank(project)) && gives_level(project)
}
