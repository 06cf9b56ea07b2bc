//! Options that read a set of maps better, each tried before it is offered.

use super::file::RoomFile;
use super::importer::ImportedRooms;
use super::{from_map, trial};
use crate::Project;
use crate::rooms::RoomOptions;
use crate::tiles::{Meaning, PartKind};

impl ImportedRooms {
    /// Better options for `files`, which gave these rooms, if they give no level in `project`, or most have no door, or
    /// they have no walls to seal a doorway with. It tries other layers as the walls and other classes as the doors,
    /// with mirroring or rotating if they need it, and last sliding doors. What it gives has given a level.
    pub fn advice(&self, files: &[RoomFile], project: &Project) -> Option<RoomOptions> {
        let (maps, options) = (files.iter().map(RoomFile::map).collect::<Option<Vec<_>>>()?, &self.record.options);
        let blank = Project { tolerance: project.tolerance, ..Project::default() };
        let has_walls =
            |options: &RoomOptions| Self::parts(files, options).iter().any(|it| it.meaning == Meaning::Wall);
        let joins = self.is_usable() && self.gives_level(&blank);
        if joins && has_walls(options) {
            return None;
        }
        // What the project keeps from the import before could spoil options that work on their own.
        let works = |options: &RoomOptions| {
            let gives_level = |project| Self::new(files, project, options).is_ok_and(|it| it.gives_level(project));
            gives_level(&blank) && gives_level(project)
        };
        // Rooms that have doors must not lose them to a guess.
        let is_sound = |options: &RoomOptions| {
            Self::new(files, &blank, options).is_ok_and(|it| it.is_usable() && 4 * it.usable() >= 3 * self.usable())
        };
        let readings = from_map::readings(&maps, options);
        let is_wanted = |other: &&RoomOptions| !joins || other.doors == options.doors;
        let mut sound: Vec<_> = readings.iter().filter(is_wanted).filter(|it| is_sound(it)).collect();
        if joins {
            return sound.into_iter().find(|it| works(it)).cloned();
        }
        // Rooms that have walls are turned before their doors are read anew. Those that have none need walls first.
        let place = if has_walls(options) { 0 } else { sound.len() };
        sound.splice(place..place, self.is_usable().then_some(options));
        let turned = |[mirror, rotate]: [bool; 2]| {
            let turn = move |it: &&RoomOptions| RoomOptions {
                mirror: it.mirror || mirror,
                rotate: it.rotate || rotate,
                ..(*it).clone()
            };
            sound.iter().map(turn)
        };
        // What needs both a guess at its doors and a turn, as portals that stand on the ground do, is likely no door.
        let turns = [[false, false], [true, false], [false, true]].into_iter().flat_map(turned);
        let (turns, far_fetched): (Vec<_>, Vec<_>) =
            turns.partition(|it| it.rotate == options.rotate || it.doors == options.doors);

        // With tiles and no walls, a sliding door would open nothing.
        let walled =
            [options].into_iter().chain(&readings).filter(|it| it.doors == options.doors).find(|it| has_walls(it));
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

    /// How many of the rooms a level can use.
    fn usable(&self) -> usize {
        self.rooms.iter().filter(|it| !it.room.doors.is_empty() && it.room.weight > 0.0).count()
    }

    fn is_usable(&self) -> bool {
        3 * self.usable() >= self.rooms.len()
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
