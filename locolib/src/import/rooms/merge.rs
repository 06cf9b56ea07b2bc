//! Lays what a file has over what the project has.
//!
//! Each imported thing's `source` is its id in the file, then `@`, then a stamp for each thing that the file
//! stated last time. A stamp that is there again means that the file has not changed its mind, so whatever
//! the project has stays. That tells an edit in the file from an edit here without a copy of the file.

use std::collections::{HashMap, HashSet};

use super::draft::{Draft, RoomDraft};
use super::settings::Imported;
use crate::Value;
use crate::geometry::Point;
use crate::import::Fault;
use crate::import::words::key;
use crate::random::Fingerprint;
use crate::rooms::{Door, Room, source_id as id};

const STAMP: usize = 6;

fn stamp(name: &str, value: &str) -> String {
    format!("{:06x}", Fingerprint::default().with_text(name).with_text(value).0 >> 40)
}

fn field_stamp((name, value): (&String, &Value)) -> String {
    stamp(name, &value.to_string())
}

fn stamps(source: &str) -> HashSet<&[u8]> {
    source.rsplit_once('@').map_or("", |(_, stamps)| stamps).as_bytes().chunks(STAMP).collect()
}

/// `old` with the geometry of `draft`, and the fields that have changed in the file. `more` are stamps to record.
fn settle<T: Imported>(old: &T, draft: &Draft<T>, more: String) -> Result<T, Fault> {
    let (before, mut new) = (stamps(old.source()), old.clone());
    new.reshape(&draft.shape);
    let unset = draft.shape.settings();
    let is_stated = |setting: &str| draft.fields.iter().any(|(name, _)| key(name) == setting);
    let stated: Vec<_> = draft.fields.iter().map(|(name, value)| field_stamp((name, value))).collect();
    let now: HashSet<_> = stated.iter().collect();
    for ((name, value), stamp) in draft.fields.iter().zip(&stated) {
        if !before.contains(stamp.as_bytes()) {
            new.set(name, value).map_err(|fault| fault.within_any(&draft.place))?;
        }
    }
    // A stamp of a setting's key alone tells that the file stated it, so that clearing it there clears it here.
    let mut keys = String::new();
    for (setting, value) in unset {
        let stamp = stamp(setting, "\0");
        if is_stated(setting) {
            keys += &stamp;
        } else if before.contains(stamp.as_bytes()) {
            new.set(setting, &Value::String(value))?;
        }
    }
    let is_withdrawn = |stamp: String| before.contains(stamp.as_bytes()) && !now.contains(&stamp);
    new.properties().retain(|name, value| !is_withdrawn(field_stamp((name, value))));
    let stamps = stated.concat() + &keys + &more;
    let is_bare = stamps.is_empty() && !draft.id.contains('@');
    new.set_source(if is_bare { draft.id.clone() } else { format!("{}@{stamps}", draft.id) });
    Ok(new)
}

/// `old` with the shapes of `draft`. Also gives the place in the file of each door.
pub(super) fn room<'a>(old: &Room, draft: &'a RoomDraft) -> Result<(Room, Vec<&'a str>), Fault> {
    let RoomDraft { doors, markers, reach, .. } = draft;
    let parts = doors.iter().map(|door| &door.id).chain(markers.iter().map(|marker| &marker.id));
    let mut room = settle(old, &draft.room, parts.map(|id| stamp("", id)).collect())?;
    let mut before = stamps(&old.source);
    // An object that was a marker and is now a door, or the other way round, was not deleted here.
    let sources = old.doors.iter().map(|door| &door.source).chain(old.markers.iter().map(|marker| &marker.source));
    sources.for_each(|source| _ = before.remove(stamp("", id(source)).as_bytes()));
    // A gap has no id but its place, so one that has moved a little is still the same door.
    let is_same_gap = |door: &Door, draft: &Draft<Door>| {
        let facings = id(&door.source).split_once(' ').zip(draft.id.split_once(' '));
        facings.is_some_and(|(old, new)| old.0 == new.0)
            && Point::from(door.from).distance(draft.shape.from.into()) <= *reach
    };
    room.markers = list(&old.markers, markers, &before, |_, _| false)?.into_iter().map(|(marker, _)| marker).collect();
    let places;
    (room.doors, places) = list(&old.doors, doors, &before, is_same_gap)?.into_iter().unzip();
    if draft.room.shape.height.is_some() {
        lift(&mut room, draft);
    }
    Ok((room, places))
}

/// Gives the doors and markers of a model the elevations that they have there.
fn lift(room: &mut Room, draft: &RoomDraft) {
    let doors: HashMap<_, _> = draft.doors.iter().map(|door| (&*door.id, &door.shape)).collect();
    for door in &mut room.doors {
        if let Some(drawn) = doors.get(id(&door.source)) {
            (door.elevation, door.hatch) = (drawn.elevation, drawn.hatch);
        }
    }
    let markers: HashMap<_, _> = draft.markers.iter().map(|marker| (&*marker.id, marker.shape.elevation)).collect();
    for marker in &mut room.markers {
        marker.elevation = markers.get(id(&marker.source)).copied().unwrap_or(marker.elevation);
    }
}

/// What was added here stays, and what was deleted here or in the file goes. The order is the project's.
fn list<'a, T: Imported>(
    old: &[T],
    drafts: &'a [Draft<T>],
    before: &HashSet<&[u8]>,
    is_moved: impl Fn(&T, &Draft<T>) -> bool,
) -> Result<Vec<(T, &'a str)>, Fault> {
    let mut by_id: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, draft) in drafts.iter().enumerate().rev() {
        by_id.entry(&draft.id).or_default().push(index);
    }
    let mut is_new: Vec<_> = drafts.iter().map(|draft| !before.contains(stamp("", &draft.id).as_bytes())).collect();
    let updated = |old: &T, index: usize| Ok((settle(old, &drafts[index], String::new())?, &*drafts[index].place));
    let (mut merged, kept) = (Vec::new(), old.iter().map(|old| id(old.source())).collect::<HashSet<_>>());
    for old in old {
        let found = match by_id.get_mut(id(old.source())).map(Vec::pop) {
            Some(Some(index)) => Some(index),
            None if !old.source().is_empty() => (0..drafts.len())
                .find(|&it| is_new[it] && !kept.contains(&*drafts[it].id) && is_moved(old, &drafts[it])),
            // It was made here, perhaps as a copy of one that was imported.
            _ => {
                let mut own = old.clone();
                own.set_source(String::new());
                merged.push((own, ""));
                continue;
            }
        };
        if let Some(index) = found {
            is_new[index] = false;
            merged.push(updated(old, index)?);
        }
    }
    let new = (0..drafts.len()).filter(|&index| is_new[index]).map(|index| updated(&drafts[index].shape, index));
    merged.into_iter().map(Ok).chain(new).collect()
}
