//! Options worth trying for maps that give no level as they are read.

use super::area::{Site, point};
use super::doors::walled_share;
use super::drafts::{parts, site};
use crate::foreign::words::key;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::Meanings;
use crate::tiles::{Meaning, Part, PartKind};

/// How many maps are looked at, and how many names are tried for each meaning.
const SAMPLE: usize = 24;
const DOOR_WORDS: &str = "door exit entr gate portal warp teleport connect transition passage opening socket link";
const NO_WALLS: &str = "back bg deco floor parallax shad";

/// The likeliest first.
pub(in crate::import::rooms) fn candidates(files: &[&MapFile], options: &RoomOptions) -> Vec<RoomOptions> {
    let (parts, maps) =
        (parts(files, options), files.iter().flat_map(|file| &*file.maps).take(SAMPLE).collect::<Vec<_>>());
    let walls = walls(&maps, &parts, options);
    let has = |meaning| parts.iter().any(|part| part.meaning == meaning);
    let has_walls = !walls.is_empty() || has(Meaning::Wall);
    // Options that take the meaning from what is already called a wall or a door are the last resort.
    let (walls, other_walls) = if has(Meaning::Wall) { (Vec::new(), walls) } else { (walls, Vec::new()) };
    let best = walls.first().unwrap_or(options).clone();
    let is_door = |name: &String| parts.iter().any(|part| part.name == *name && part.meaning == Meaning::Door);
    let (fewer_doors, doors): (Vec<_>, Vec<_>) =
        doors(&maps, &parts, &best).into_iter().partition(|it| it.doors.iter().all(is_door));
    let readings = [walls, doors].concat();

    let likely = || [options].into_iter().chain(readings.first());
    let mirrored = likely().map(|it| RoomOptions { mirror: true, ..it.clone() });
    let rotated = likely().map(|it| RoomOptions { rotate: true, ..it.clone() });
    // With tiles and no walls, a sliding door would open nothing.
    let can_slide = has_walls || parts.iter().all(|part| part.kind == PartKind::Objects);
    let sliding = [2, 1].map(|width| RoomOptions { sliding_doors: Some(width), ..best.clone() });
    let all = readings.iter().cloned().chain(mirrored).chain(rotated).chain(fewer_doors).chain(other_walls);
    let all = all.chain(sliding.into_iter().filter(|_| can_slide));
    all.filter(|other| other != options).collect()
}

fn with(options: &RoomOptions, meaning: Meaning, names: &[String]) -> RoomOptions {
    let mut options = options.clone();
    meaning.give(names.into(), &mut options);
    options
}

fn hints_at(part: &Part, words: &str) -> bool {
    words.split(' ').any(|word| key(&part.name).contains(word))
}

fn sites<'a>(maps: &[&'a Map], options: &RoomOptions) -> impl Iterator<Item = Site<'a>> {
    maps.iter().map(|map| site(map, &Meanings::new(map, options)))
}

/// Walls run round much of a room, and leave space to walk. An IntGrid is likelier to be them than a picture is.
fn walls(maps: &[&Map], parts: &[Part], options: &RoomOptions) -> Vec<RoomOptions> {
    let share = |site: Site| {
        let area = site.areas().unwrap_or_default().into_iter().next();
        let area =
            area.filter(|area| 20 * area.floors(&site).sizes.iter().sum::<usize>() as u64 >= site.plan.area.area());
        area.map_or(0.0, |area| walled_share(&area, &site))
    };
    // The mean of all the maps, and of the better half: not every map need have the layer.
    let enclosing = |options: &RoomOptions| {
        let mut shares: Vec<_> = sites(maps, options).map(share).collect();
        shares.sort_by(f64::total_cmp);
        [&shares[..], &shares[shares.len() / 2..]].map(|shares| shares.iter().sum::<f64>() / shares.len() as f64)
    };
    let is_free =
        |part: &&Part| matches!(part.meaning, Meaning::Scenery | Meaning::Marker) && !hints_at(part, NO_WALLS);
    let mut free: Vec<_> = parts.iter().filter(is_free).collect();
    free.sort_by_key(|part| part.kind == PartKind::Objects);
    let grids = maps.iter().take(1).flat_map(|map| &map.layers).filter(|layer| layer.values.is_some());
    let names = grids.map(|layer| (&layer.name, 0.1)).chain(free.into_iter().map(|part| (&part.name, 0.4)));
    let [now, _] = enclosing(options);
    let merit = |(name, least): (&String, f64)| {
        let options = with(options, Meaning::Wall, std::slice::from_ref(name));
        let [all, better] = enclosing(&options);
        (all > now && better > least).then_some((all - least, options))
    };
    let mut walls: Vec<_> = names.take(SAMPLE).filter_map(merit).collect();
    walls.sort_by(|a, b| b.0.total_cmp(&a.0));
    walls.into_iter().take(3).map(|(_, options)| options).collect()
}

/// What is called something like a door. If nothing is a door yet, then also any kind of object that is only ever at the
/// edge of its room.
fn doors(maps: &[&Map], parts: &[Part], options: &RoomOptions) -> Vec<RoomOptions> {
    let named: Vec<_> = parts.iter().filter(|part| hints_at(part, DOOR_WORDS)).map(|part| part.name.clone()).collect();
    let mut doors: Vec<_> = named.chunks(1).take(SAMPLE).map(|name| with(options, Meaning::Door, name)).collect();
    doors.extend((named.len() > 1).then(|| with(options, Meaning::Door, &named)));
    let is_at_edge = |site: Site| {
        let areas = site.areas().unwrap_or_default();
        site.objects(Meaning::Door)
            .map(|object| point(object.centre))
            .all(|at| areas.iter().any(|area| area.polygon.nearest_on_outline(at).distance(at) <= 1.5 * site.cell()[0]))
    };
    if parts.iter().any(|part| part.meaning == Meaning::Door) {
        return doors;
    }
    let others = parts
        .iter()
        .filter(|it| it.kind == PartKind::Objects && it.meaning != Meaning::Wall && !named.contains(&it.name));
    let others = others.take(SAMPLE).map(|part| with(options, Meaning::Door, std::slice::from_ref(&part.name)));
    doors.extend(others.filter(|options| sites(maps, options).all(is_at_edge)));
    doors
}
