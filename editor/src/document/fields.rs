//! Things taken field by field, so that one form can edit several of them.

use std::collections::HashSet;
use std::sync::Arc;

use locolib::Named;
use locolib::level::{Link, Lock, Node, Run};
use locolib::palette::Colour;
use locolib::problem::Segment;
use locolib::rooms::{Door, DoorRole, Group, Marker, Room, RoomType};
use locolib::waves::{After, Draw, Spawn, Wave, WaveSide};

use super::patch::{Data, Entries, Lens, Patch, Values, lens};

/// Places inside a thing, such as `run.length[0]`.
pub type Places = HashSet<Vec<Segment>>;

/// By default a type is one field.
pub trait Fields: Data {
    /// Adds the places at which it differs from `other`, which it does somewhere. Both are `at` a place.
    fn compare(&self, _other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
        note(at, found);
    }

    /// What gives another of its type, found in an `R`, the value that it has at a place.
    fn assignment<R: 'static>(&self, _place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
        whole(self, find)
    }
}

/// A change to one field of an `R`.
pub trait Assignment<R> {
    fn apply(&self, to: &mut R);
    /// The same for entries of the project. `place` is the field's.
    fn patch(&self, entries: &Entries<R>, place: &[Segment]) -> Box<dyn Patch>;
}

/// The places at which any of `others` differs from `lead`.
pub fn differences<'a, T: Fields>(lead: &T, others: impl IntoIterator<Item = &'a T>) -> Places {
    let (mut at, mut found) = Default::default();
    others.into_iter().for_each(|other| lead.compare(other, &mut at, &mut found));
    found
}

struct Derive<R, T>(Lens<R, T>, Arc<dyn Fn(&T) -> T + Send + Sync>);

impl<R: 'static, T: Data> Assignment<R> for Derive<R, T> {
    fn apply(&self, to: &mut R) {
        if let Some(own) = self.0(to) {
            *own = self.1(own);
        }
    }

    fn patch(&self, entries: &Entries<R>, place: &[Segment]) -> Box<dyn Patch> {
        entries.column(place, Arc::clone(&self.0), Values::Derived(Arc::clone(&self.1)))
    }
}

fn whole<R: 'static, T: Data>(value: &T, find: Lens<R, T>) -> Box<dyn Assignment<R>> {
    let value = value.clone();
    Box::new(Derive(find, Arc::new(move |_| value.clone())))
}

fn changed<R: 'static, T: Data>(
    find: Lens<R, T>,
    change: impl Fn(&mut T) + Send + Sync + 'static,
) -> Box<dyn Assignment<R>> {
    let derive = move |old: &T| {
        let mut new = old.clone();
        change(&mut new);
        new
    };
    Box::new(Derive(find, Arc::new(derive)))
}

fn note(at: &[Segment], found: &mut Places) {
    if !found.contains(at) {
        found.insert(at.to_vec());
    }
}

fn within(at: &mut Vec<Segment>, step: Segment, visit: impl FnOnce(&mut Vec<Segment>)) {
    at.push(step);
    visit(at);
    at.pop();
}

macro_rules! single {
    ($($type:ty),*) => { $(impl Fields for $type {})* };
}

single!(f64, u32, bool, String, Vec<String>, Colour, Group, DoorRole, After, WaveSide);

/// Fields that are left out are each thing's own, such as a room's outline. `sets` are lists whose order is no matter.
macro_rules! fields {
    ($($type:ty: $($field:ident $(as $key:literal)?),* $(; sets $($set:ident),*)?.)*) => {$(
        impl Fields for $type {
            fn compare(&self, other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
                $(if self.$field != other.$field {
                    let key = Segment::Key([$($key,)? stringify!($field)][0].into());
                    within(at, key, |at| self.$field.compare(&other.$field, at, found));
                })*
                $($(within(at, Segment::Key(stringify!($set).into()), |at| compare_sets(&self.$set, &other.$set, at, found));)*)?
            }

            fn assignment<R: 'static>(&self, place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
                match place {
                    $([Segment::Key(key), rest @ ..] if key == [$($key,)? stringify!($field)][0] => {
                        self.$field.assignment(rest, lens(move |root| Some(&mut find(root)?.$field)))
                    })*
                    $($([Segment::Key(key), rest @ ..] if key == stringify!($set) => {
                        assign_set(&self.$set, rest, lens(move |root| Some(&mut find(root)?.$set)))
                    })*)?
                    [] => whole(self, find),
                    _ => changed(find, |_| {}),
                }
            }
        }
    )*};
}

fields! {
    RoomType: group, encounter, colour.
    Room: weight, rotate, mirror, height, bottom, asset, properties; sets types, tags.
    Door: elevation, width, step, role, socket, name, door_asset, wall_asset, properties.
    Marker: name, tag, position, elevation, rotation, properties.
    Node: room_type as "type", chance, choice, weight, no_keys, elevation, encounter, canvas, properties.
    Link: run, lock, one_way, chance.
    Run: length, types.
    Lock: key, key_in.
    Wave: name, at, after, wait_for, event, side, marker, lanes, spawns, draw, chance, spacing, repeats, endless, every,
        quicken, min_every, growth, strength, strength_growth, boss, cap, properties.
    Spawn: enemy, count, up_to.
    Draw: budget, pool, unlock.
}

fn compare_sets(own: &[String], other: &[String], at: &mut Vec<Segment>, found: &mut Places) {
    for name in own.iter().chain(other).filter(|name| own.contains(name) != other.contains(name)) {
        within(at, Segment::Key(name.into()), |at| note(at, found));
    }
}

fn assign_set<R: 'static>(own: &[String], place: &[Segment], find: Lens<R, Vec<String>>) -> Box<dyn Assignment<R>> {
    let [Segment::Key(name)] = place else { return whole(&own.to_vec(), find) };
    let (name, is_in) = (name.to_string(), own.iter().any(|own| own == name));
    changed(find, move |set| match is_in {
        true if set.contains(&name) => {}
        true => set.push(name.clone()),
        false => set.retain(|own| *own != name),
    })
}

impl<T: Fields> Fields for Option<T> {
    fn compare(&self, other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
        match (self, other) {
            (Some(own), Some(other)) => own.compare(other, at, found),
            _ => note(at, found),
        }
    }

    fn assignment<R: 'static>(&self, place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
        match self {
            Some(own) if !place.is_empty() => own.assignment(place, lens(move |root| find(root)?.as_mut())),
            _ => whole(self, find),
        }
    }
}

impl<T: Fields> Fields for Box<T> {
    fn compare(&self, other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
        T::compare(self, other, at, found);
    }

    fn assignment<R: 'static>(&self, place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
        T::assignment(self, place, lens(move |root| Some(&mut **find(root)?)))
    }
}

/// Lists whose entries are compared by position.
macro_rules! lists {
    ($($type:ty),*) => {$(
        impl Fields for $type {
            fn compare(&self, other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
                if self.len() != other.len() {
                    note(at, found);
                }
                for (index, (own, other)) in self.iter().zip(other).enumerate().filter(|(_, (own, other))| own != other) {
                    within(at, Segment::Index(index), |at| own.compare(other, at, found));
                }
            }

            fn assignment<R: 'static>(&self, place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
                match place {
                    &[Segment::Index(index), ref rest @ ..] if index < self.len() => {
                        self[index].assignment(rest, lens(move |root| find(root)?.get_mut(index)))
                    }
                    _ => whole(self, find),
                }
            }
        }
    )*};
}

lists!([f64; 2], [u32; 2], Vec<Spawn>);

impl<T: Data> Fields for Named<T> {
    fn compare(&self, other: &Self, at: &mut Vec<Segment>, found: &mut Places) {
        for name in self.names().chain(other.names()).filter(|name| self.get(*name) != other.get(*name)) {
            within(at, Segment::Key(name.into()), |at| note(at, found));
        }
    }

    fn assignment<R: 'static>(&self, place: &[Segment], find: Lens<R, Self>) -> Box<dyn Assignment<R>> {
        let [Segment::Key(name), ..] = place else { return whole(self, find) };
        let (name, value) = (name.to_string(), self.get(name.as_str()).cloned());
        changed(find, move |map| match &value {
            Some(value) => map.set(&name, value.clone()),
            None => drop(map.shift_remove(&name)),
        })
    }
}
