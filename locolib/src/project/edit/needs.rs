//! What some things of a project depend on.

use std::collections::BTreeSet;

use crate::Project;
use crate::problem::Path;
use crate::rooms::Room;

/// The sections of named things. Each mentions only those after it.
pub(super) const SECTIONS: [&str; 10] =
    ["playthroughs", "levels", "frozen", "missions", "pieces", "rooms", "room_types", "encounters", "enemies", "carts"];

/// Adds to `part` all that it depends on in `source`, but for what `target` has. Gives the places of those things that
/// `target` has in another form.
///
/// A graph depends on the rooms that serve its types, unless `target` has rooms for those.
pub(super) fn complete(part: &mut Project, source: &Project, target: &Project) -> Vec<Path> {
    let mut differing = Vec::new();
    for section in SECTIONS {
        let map = Path::section(section);
        let mut needed = part.mentioned(&map);
        let servers = if section == "rooms" { servers(part, source, target) } else { BTreeSet::new() };
        needed.extend(servers.iter().cloned());
        if section == "rooms" {
            needed.extend(part.frozen.values().flat_map(|frozen| frozen.rooms.keys().cloned()));
        }
        let (Some(own), Some(from), Some(theirs)) = (part.map_mut(&map), source.map(&map), target.map(&map)) else {
            continue;
        };
        for name in from.list().into_iter().filter(|name| needed.contains(*name)) {
            let is_another = || section == "rooms" && !shares_a_type(&source.rooms[name], &target.rooms[name]);
            if own.has(name) {
                continue;
            } else if !theirs.has(name) || servers.contains(name) || is_another() {
                own.adopt(from, name, name);
            } else if !theirs.agrees_with(from, name) {
                differing.push(map.key(name));
            }
        }
    }
    let files: BTreeSet<_> = part.rooms.values().map(|room| &room.file).collect();
    let is_needed = |file: &String| files.contains(file) && target.import_options(file).is_none();
    for mut import in source.room_imports.iter().cloned() {
        import.files.retain(is_needed);
        part.room_imports.extend(Some(import).filter(|import| !import.files.is_empty()));
    }
    differing
}

/// The rooms of `source` for the types that the graphs of `part` ask for, and that `target` has no room for.
fn servers(part: &mut Project, source: &Project, target: &Project) -> BTreeSet<String> {
    let rooms = std::mem::take(&mut part.rooms);
    let mut types = part.mentioned(&Path::section("room_types"));
    part.rooms = rooms;
    target.rooms.values().flat_map(|room| &room.types).for_each(|served| _ = types.remove(served));
    let serving = source.rooms.iter().filter(|(_, room)| room.types.iter().any(|own| types.contains(own)));
    serving.map(|(name, _)| name.clone()).collect()
}

fn shares_a_type(a: &Room, b: &Room) -> bool {
    a.types == b.types || a.types.iter().any(|own| b.types.contains(own))
}
