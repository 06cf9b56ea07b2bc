//! What else could be the doors.

use std::collections::HashSet;
use std::path::Path;

use indexmap::{IndexMap, IndexSet};

use super::{SAMPLE, known, sites, with};
use crate::Value;
use crate::foreign::words::{is_one_of, key};
use crate::import::rooms::from_map::doors::{gaps, has_sky};
use crate::import::rooms::from_map::fields::leaves;
use crate::import::rooms::from_map::survey::drawn_door;
use crate::rooms::RoomOptions;
use crate::tiles::maps::{Map, MapFile};
use crate::tiles::meaning::{Meanings, class_of, stated_type, words};
use crate::tiles::{FieldValue, MapObject, Meaning, Part, Shape};

/// What the words of a door's name begin with.
const DOORS: &str = "door exit entranc entry gate portal warp teleport connect transition passage opening socket \
    sortie saida salida ausgang выход";
/// Words for what only has to do with a door.
const BY_DOORS: &str = "key switch button lever plate spawn target destination sign camera";
const SIDES: &str = "north south east west";

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_one_of(word, list))
}

fn sounds_like_door(name: &str) -> bool {
    let is_door_word =
        |word: &String| word.ends_with("door") || DOORS.split_whitespace().any(|it| word.starts_with(it));
    let leads_on = has_word(name, "change next previous prev goto") && has_word(name, "map room level scene");
    (words(name).iter().any(is_door_word) || leads_on || is_one_of(&key(name), SIDES)) && !has_word(name, BY_DOORS)
}

/// Whether `object` names another of the `maps`, or refers to an entity of another level.
fn leads_elsewhere(object: &MapObject, map: &Map, maps: &HashSet<String>) -> bool {
    let is_other = |path: &Path| {
        let name = key(&path.file_stem().unwrap_or_default().to_string_lossy());
        name.contains(char::is_alphabetic) && maps.contains(&name) && name != key(&map.name)
    };
    let leads = |value: &FieldValue| match value {
        FieldValue::Plain(Value::String(text)) => is_other(text.as_ref()),
        FieldValue::File(path) => is_other(path),
        FieldValue::Object(id) => *id == 0 && map.definitions.is_some(),
        _ => false,
    };
    // A point that names a map is mostly where the player arrives from there.
    object.shape != Shape::Point && (is_other(object.name.as_ref()) || leaves(&object.fields).into_iter().any(leads))
}

/// The names of what means nothing or is a marker, and is called something like a door or leads to another map. A class
/// or a layer stands for its objects if most of them do.
pub(super) fn names(files: &[&MapFile], options: &RoomOptions) -> Vec<String> {
    let maps = || files.iter().flat_map(|file| &*file.maps);
    let map_names: HashSet<_> = maps().map(|map| key(&map.name)).collect();
    // For each class or stated type, or else layer: how many objects it has, and the own names of those that may be doors.
    let mut groups = IndexMap::<&str, (usize, Vec<&str>)>::new();
    let (mut of_tiles, mut sounds) = (IndexSet::new(), IndexMap::new());
    for map in maps() {
        let meanings = Meanings::new(map, options);
        for object in &map.objects {
            let own = [&object.class, stated_type(object), &object.name];
            let group =
                [&object.class, stated_type(object)].into_iter().find(|it| !it.is_empty()).unwrap_or(&object.layer);
            let (count, doors) = groups.entry(group).or_default();
            *count += 1;
            let called = own.into_iter().find(|name| *sounds.entry(*name).or_insert_with(|| sounds_like_door(name)));
            let is_door = called.is_some()
                || *sounds.entry(group).or_insert_with(|| sounds_like_door(group))
                || leads_elsewhere(object, map, &map_names);
            if is_door
                && matches!(meanings.object(object), Meaning::Marker | Meaning::Scenery)
                && !own.into_iter().chain([group]).any(|name| has_word(name, BY_DOORS))
            {
                doors.push(called.or(own.into_iter().skip(1).find(|name| !name.is_empty())).unwrap_or_default());
            }
        }
        for layer in map.layers.iter().filter(|layer| !layer.tiles.is_empty()) {
            let values = layer.values.iter().flat_map(|values| values.iter()).map(|it| &*it.name);
            of_tiles.extend(values.chain(layer.values.is_none().then_some(&*layer.name)));
        }
        let classes = map.tilesets.iter().flat_map(|tileset| &tileset.details).map(class_of);
        of_tiles.extend(classes.filter(|class| !class.is_empty()));
    }
    let of_group =
        |(group, (count, doors)): (_, (usize, Vec<_>))| if 4 * doors.len() >= 3 * count { vec![group] } else { doors };
    let names = groups.into_iter().flat_map(of_group).chain(of_tiles.into_iter().filter(|name| sounds_like_door(name)));
    names.filter(|name| !name.is_empty()).collect::<IndexSet<_>>().into_iter().take(SAMPLE).map(Into::into).collect()
}

/// The doors that are known, with those of `names` that are mostly at the edge of their room.
pub(super) fn with_more(maps: &[&Map], parts: &[Part], names: &[String], options: &RoomOptions) -> Option<RoomOptions> {
    let is_at_edge = |name: &&String| {
        let (mut count, mut placed, mut pads) = (0, 0, 0);
        for site in sites(maps, &with(options, Meaning::Door, vec![name.to_string()])) {
            let areas = site.objects(Meaning::Door).next().and_then(|_| site.areas().ok()).unwrap_or_default();
            let areas: Vec<_> = areas.iter().map(|area| (area, gaps(area, &site))).collect();
            for door in site.objects(Meaning::Door).map(|object| drawn_door(object, None, true)) {
                count += 1;
                let on_outline = areas.iter().find_map(|(area, gaps)| Some((area, door.on(area, &site, gaps)?)));
                let Some((area, (stretch, is_inset))) = on_outline else { continue };
                placed += 1;
                // Under the sky, what lies on the ground is stepped on, and no shaft leads down from it.
                pads += usize::from(is_inset && stretch.facing() == "south" && has_sky(area, &site));
            }
        }
        // Tiles are not counted. A class of them that no map uses is no part.
        3 * placed >= count && 4 * pads <= placed && (count > 0 || parts.iter().any(|part| part.name == **name))
    };
    let is_taken = |part: &Part| !matches!(part.meaning, Meaning::Marker | Meaning::Scenery);
    let is_free = |name: &&String| !parts.iter().any(|part| part.name == **name && is_taken(part));
    let more: Vec<_> = names.iter().filter(is_free).filter(is_at_edge).cloned().collect();
    (!more.is_empty()).then(|| with(options, Meaning::Door, [known(parts, Meaning::Door), more].concat()))
}

/// Where rooms have both, an entrance is often only the place that the player appears at.
pub(super) fn exits_alone(parts: &[Part], options: &RoomOptions) -> Option<RoomOptions> {
    let doors = known(parts, Meaning::Door);
    let exits: Vec<_> = doors.iter().filter(|name| !has_word(name, "entry entrance")).cloned().collect();
    (1..doors.len()).contains(&exits.len()).then(|| with(options, Meaning::Door, exits))
}
