//! Other ways to read maps that give no level as they are read. Each rests on something that the maps show.

mod doors;
mod walls;

use super::area::Site;
use super::drafts::parts;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::Meanings;
use crate::tiles::{Meaning, Part};

/// How many maps are looked at, and how many names are tried for each meaning.
const SAMPLE: usize = 24;
/// No more maps are looked at once they have so many cells and tiles.
const SAMPLE_CELLS: u64 = 200_000;

/// Other meanings for the layers and classes, the likeliest first.
pub(in crate::import::rooms) fn readings(files: &[&MapFile], options: &RoomOptions) -> Vec<RoomOptions> {
    let (parts, maps, names) = (parts(files, options), sample(files), doors::names(files, options));
    let doors = |options: &RoomOptions| {
        let lists = [doors::with_more(&maps, &parts, &names, options), doors::exits_alone(&parts, options)];
        Vec::from_iter(lists.into_iter().flatten())
    };
    let walls = walls::readings(&maps, &parts, &[names.clone(), known(&parts, Meaning::Door)].concat(), options);
    [walls.first().map(doors).unwrap_or_default(), walls, doors(options)].concat()
}

/// `options` with what else looks like doors, if anything does.
pub(in crate::import::rooms) fn more_doors(files: &[&MapFile], options: &RoomOptions) -> Option<RoomOptions> {
    let names = Some(doors::names(files, options)).filter(|names| !names.is_empty())?;
    doors::with_more(&sample(files), &parts(files, options), &names, options)
}

fn sample<'a>(files: &[&'a MapFile]) -> Vec<&'a Map> {
    let mut cells = 0;
    let is_affordable = |map: &&Map| {
        let before = cells;
        cells += map.bounds.unwrap_or_default().area() + map.layers.iter().map(|it| it.tiles.len() as u64).sum::<u64>();
        before < SAMPLE_CELLS
    };
    let all: Vec<_> = files.iter().flat_map(|file| &*file.maps).filter(|map| !map.is_blank()).collect();
    all.iter().copied().step_by(all.len().div_ceil(SAMPLE).max(1)).take_while(is_affordable).collect()
}

fn with(options: &RoomOptions, meaning: Meaning, names: Vec<String>) -> RoomOptions {
    let mut options = options.clone();
    meaning.give(names, &mut options);
    options
}

fn known(parts: &[Part], meaning: Meaning) -> Vec<String> {
    parts.iter().filter(|part| part.meaning == meaning).map(|part| part.name.clone()).collect()
}

fn sites<'a>(maps: &[&'a Map], options: &RoomOptions) -> impl Iterator<Item = Site<'a>> {
    maps.iter().map(|map| Site::new(map, &Meanings::new(map, options)))
}
