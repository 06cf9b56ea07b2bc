//! Other ways to read maps that give no level as they are read. Each rests on something that the maps show.

use std::collections::HashSet;

use super::area::{Site, point};
use super::doors::{gaps, walled_share};
use super::drafts::parts;
use super::survey::drawn_door;
use crate::foreign::words::{is_one_of, key};
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Layer, Map, MapFile};
use crate::tiles::meaning::{Meanings, TILE_COLLISION, words};
use crate::tiles::{Meaning, Part, PartKind};

/// How many maps are looked at, and how many names are tried for each meaning.
const SAMPLE: usize = 24;
/// No more maps are looked at once they have so many cells and tiles.
const SAMPLE_CELLS: u64 = 200_000;
/// What the words of a door's name begin with.
const DOORS: &str = "door exit entranc entry gate portal warp teleport connect transition passage opening socket \
    porta porte puerta sortie saida salida tür tuer ausgang deur drzwi двер выход";
/// Words for what only has to do with a door.
const BY_DOORS: &str = "key switch button lever plate spawn target destination sign";
const SOLIDS: &str = "ground platform terrain obstacle block blocker barrier border bound boundary";
const NO_WALLS: &str = "back bg deco floor parallax shad";

/// Other meanings for the layers and classes, the likeliest first.
pub(in crate::import::rooms) fn readings(files: &[&MapFile], options: &RoomOptions) -> Vec<RoomOptions> {
    let (parts, mut cells) = (parts(files, options), 0);
    let is_affordable = |map: &&Map| {
        let before = cells;
        cells += map.bounds.unwrap_or_default().area() + map.layers.iter().map(|it| it.tiles.len() as u64).sum::<u64>();
        before < SAMPLE_CELLS
    };
    let all = files.iter().flat_map(|file| &*file.maps).collect::<Vec<_>>();
    let maps: Vec<_> =
        all.iter().copied().step_by(all.len().div_ceil(SAMPLE).max(1)).take_while(is_affordable).collect();
    let walls = walls(&maps, &parts, options);
    let of_walls = walls.first().map(|walls| doors(&maps, &parts, walls)).unwrap_or_default();
    [of_walls, walls, doors(&maps, &parts, options)].concat()
}

fn with(options: &RoomOptions, meaning: Meaning, names: Vec<String>) -> RoomOptions {
    let mut options = options.clone();
    meaning.give(names, &mut options);
    options
}

fn names<'a>(parts: impl IntoIterator<Item = &'a Part>, meaning: Meaning) -> Vec<String> {
    parts.into_iter().filter(|part| part.meaning == meaning).map(|part| part.name.clone()).collect()
}

fn sites<'a>(maps: &[&'a Map], options: &RoomOptions) -> impl Iterator<Item = Site<'a>> {
    maps.iter().map(|map| Site::new(map, &Meanings::new(map, options)))
}

/// Walls run round much of a room, and leave space to walk, where most of its markers are. An IntGrid is likelier to be
/// them than a picture is. What is a wall already stays one.
fn walls(maps: &[&Map], parts: &[Part], options: &RoomOptions) -> Vec<RoomOptions> {
    let share = |site: Site| {
        let Some(area) = site.areas().unwrap_or_default().into_iter().next() else { return 0.0 };
        let markers: Vec<_> = site.objects(Meaning::Marker).map(|it| site.cell_at(point(it.centre))).collect();
        let are_buried =
            markers.len() > 2 && 3 * markers.iter().filter(|&&it| site.is_wall(it)).count() > 2 * markers.len();
        let is_roomy = 20 * area.floors(&site).sizes.iter().sum::<usize>() as u64 >= site.plan.area.area();
        if is_roomy && !are_buried { walled_share(&area, &site) } else { 0.0 }
    };
    // The mean of all the maps, and of the better half: not every map need have the layer.
    let enclosing = |options: &RoomOptions| {
        let mut shares: Vec<_> = sites(maps, options).map(share).collect();
        shares.sort_by(f64::total_cmp);
        [&shares[..], &shares[shares.len() / 2..]].map(|shares| shares.iter().sum::<f64>() / shares.len() as f64)
    };
    // A grid that is mostly empty holds what is solid, and is taken whole. In a full one, some values are the floor.
    let is_full = |map: &Map, layer: &Layer| 2 * layer.tiles.len() as u64 >= map.bounds.unwrap_or_default().area();
    let layers = || maps.iter().flat_map(|map| map.layers.iter().map(move |layer| (map, layer)));
    let is_value_of = |layer: &Layer, name: &str| {
        let mut values = layer.values.iter().flat_map(|values| values.iter());
        values.any(|it| it.name == name || format!("{}:{}", layer.name, it.value) == name)
    };
    let is_lone_value = |name: &str| {
        let mut grids = layers().filter(|it| is_value_of(it.1, name)).peekable();
        grids.peek().is_some() && !grids.any(|(map, layer)| is_full(map, layer))
    };
    // The layer that holds the player and the enemies is not the walls.
    let is_mixed = |layer: &str| {
        let objects = maps.iter().flat_map(|map| &map.objects).filter(|it| it.layer == layer && !it.class.is_empty());
        objects.map(|it| &it.class).collect::<HashSet<_>>().len() > 1
    };
    let is_free = |part: &&Part| {
        matches!(part.meaning, Meaning::Scenery | Meaning::Marker)
            && !is_lone_value(&part.name)
            && !is_mixed(&part.name)
            && !NO_WALLS.split(' ').any(|word| key(&part.name).contains(word))
    };
    let mut free: Vec<_> = parts.iter().filter(is_free).collect();
    free.sort_by_key(|part| part.kind == PartKind::Objects);
    let grids = maps.iter().take(1).flat_map(|map| &map.layers).filter(|layer| layer.values.is_some());
    // Shapes that are called the ground or platforms are drawn for nothing but to collide with.
    let least = |part: &Part| match part.kind {
        PartKind::Objects if words(&part.name).iter().any(|word| is_one_of(word, SOLIDS)) => 0.1,
        _ => 0.4,
    };
    let others = grids.map(|layer| (&layer.name, 0.1)).chain(free.into_iter().map(|part| (&part.name, least(part))));
    let ([now, _], known) = (enclosing(options), names(parts, Meaning::Wall));
    // Once walls run along the rooms, more of them would only close the doorways, or make some of the sky.
    let merit = |(name, least): (&String, f64)| {
        let options = with(options, Meaning::Wall, known.iter().chain([name]).cloned().collect());
        let [all, better] = enclosing(&options);
        (all > 2.0 * now && better > least).then_some((all - least, options))
    };
    // A designer who has drawn collision in every map has said all that is solid.
    let is_said = known.iter().any(|name| name != TILE_COLLISION && key(name).contains("colli"))
        && sites(maps, options).all(|site| site.has_walls);
    let mut walls: Vec<_> = others.take(if now < 0.5 && !is_said { SAMPLE } else { 0 }).filter_map(merit).collect();
    walls.sort_by(|a, b| b.0.total_cmp(&a.0));
    walls.into_iter().take(2).map(|(_, options)| options).collect()
}

/// The doors that are known, with all that is called something like a door and is mostly at the edge of its room. Then the
/// exits alone: where rooms have both, an entrance is often only the place that the player appears at.
fn doors(maps: &[&Map], parts: &[Part], options: &RoomOptions) -> Vec<RoomOptions> {
    let has_word = |name: &str, is_it: &dyn Fn(&str) -> bool| words(name).iter().any(|word| is_it(word));
    let is_door_word = |word: &str| word.ends_with("door") || DOORS.split_whitespace().any(|it| word.starts_with(it));
    let is_at_edge = |part: &&Part| {
        let (mut count, mut placed) = (0, 0);
        for site in sites(maps, &with(options, Meaning::Door, vec![part.name.clone()])) {
            let areas = site.areas().unwrap_or_default();
            let areas: Vec<_> = areas.iter().map(|area| (area, gaps(area, &site))).collect();
            for door in site.objects(Meaning::Door).map(|object| drawn_door(object, None, false)) {
                count += 1;
                placed += usize::from(areas.iter().any(|(area, gaps)| door.on(area, &site, gaps).is_some()));
            }
        }
        3 * placed >= count
    };
    let named = parts.iter().filter(|part| {
        matches!(part.meaning, Meaning::Marker | Meaning::Scenery)
            && has_word(&part.name, &is_door_word)
            && !has_word(&part.name, &|word| is_one_of(word, BY_DOORS))
    });
    let more: Vec<_> = named.take(SAMPLE).filter(is_at_edge).map(|part| part.name.clone()).collect();
    let known = names(parts, Meaning::Door);
    let is_entry = |name: &String| has_word(name, &|word| is_one_of(word, "entry entrance"));
    let exits: Vec<_> = known.iter().filter(|name| !is_entry(name)).cloned().collect();
    let lists = [
        (!more.is_empty()).then(|| [&known[..], &more].concat()),
        (1..known.len()).contains(&exits.len()).then_some(exits),
    ];
    lists.into_iter().flatten().map(|names| with(options, Meaning::Door, names)).collect()
}
