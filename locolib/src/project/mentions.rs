//! How each shape of field finds, renames and forgets a name.

use crate::Named;
use crate::campaign::Stage;
use crate::level::{Link, Required};
use crate::problem::Path;
use crate::waves::{Spawn, Wave};

/// A field that can mention things by name.
pub(super) trait Mentions {
    /// Where it mentions `name`, given that it is `at` a place.
    fn places(&self, name: &str, at: &Path) -> Vec<Path>;
    /// Calls `found` with each name that it mentions.
    fn each_name(&self, found: &mut dyn FnMut(&str));
    fn rename(&mut self, old: &str, new: &str);
    /// Stops mentioning `name`, if it can do without.
    fn forget(&mut self, name: &str);
}

impl Mentions for String {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        found(self);
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        if self == name { vec![at.clone()] } else { Vec::new() }
    }

    fn rename(&mut self, old: &str, new: &str) {
        if self == old {
            new.clone_into(self);
        }
    }

    fn forget(&mut self, _: &str) {}
}

impl Mentions for Option<String> {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        self.iter().for_each(|inner| found(inner));
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        self.iter().flat_map(|inner| inner.places(name, at)).collect()
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.iter_mut().for_each(|inner| inner.rename(old, new));
    }

    fn forget(&mut self, name: &str) {
        self.take_if(|inner| inner == name);
    }
}

/// An entry that still needs the name is dropped whole.
impl<T: Mentions> Mentions for Vec<T> {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        self.iter().for_each(|entry| entry.each_name(found));
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        self.iter().enumerate().flat_map(|(index, entry)| entry.places(name, &at.index(index))).collect()
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.iter_mut().for_each(|entry| entry.rename(old, new));
    }

    fn forget(&mut self, name: &str) {
        self.retain_mut(|entry| {
            entry.forget(name);
            entry.places(name, &Path::default()).is_empty()
        });
    }
}

impl<T> Mentions for Named<T> {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        self.names().for_each(found);
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        if self.contains_key(name) { vec![at.key(name)] } else { Vec::new() }
    }

    fn rename(&mut self, old: &str, new: &str) {
        // An entry that already has the new name was dangling. The one that worked wins.
        if old != new && self.contains_key(old) {
            self.shift_remove(new);
        }
        if let Some((index, _, value)) = self.shift_remove_full(old) {
            self.shift_insert(index, new.to_owned(), value);
        }
    }

    fn forget(&mut self, name: &str) {
        self.shift_remove(name);
    }
}

/// Implements [`Mentions`] for a type that has them in one field.
macro_rules! mentions_in_field {
    ($($owner:ty: $field:ident),*) => {$(
        impl Mentions for $owner {
            fn each_name(&self, found: &mut dyn FnMut(&str)) {
                self.$field.each_name(found);
            }

            fn places(&self, name: &str, at: &Path) -> Vec<Path> {
                self.$field.places(name, &at.field(stringify!($field)))
            }

            fn rename(&mut self, old: &str, new: &str) {
                self.$field.rename(old, new);
            }

            fn forget(&mut self, name: &str) {
                self.$field.forget(name);
            }
        }
    )*};
}

mentions_in_field!(Required: room, Spawn: enemy, Stage: mission);

impl Mentions for Wave {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        self.enemies().chain(self.draw.iter().flat_map(|draw| draw.unlock.names())).for_each(found);
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        let drawn = self.draw.iter().flat_map(|draw| draw.pool.places(name, &at.field("draw").field("pool")));
        self.spawns.places(name, &at.field("spawns")).into_iter().chain(drawn).collect()
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.spawns.rename(old, new);
        self.draw.iter_mut().flat_map(|draw| [&mut draw.pool, &mut draw.unlock]).for_each(|map| map.rename(old, new));
    }

    fn forget(&mut self, name: &str) {
        self.spawns.forget(name);
        self.draw.iter_mut().flat_map(|draw| [&mut draw.pool, &mut draw.unlock]).for_each(|map| map.forget(name));
        self.draw.take_if(|draw| draw.pool.is_empty());
    }
}

impl Mentions for Link {
    fn each_name(&self, found: &mut dyn FnMut(&str)) {
        found(&self.from);
        found(&self.to);
        self.lock.iter().for_each(|lock| lock.key_in.each_name(found));
    }

    fn places(&self, name: &str, at: &Path) -> Vec<Path> {
        let key = self.lock.iter().flat_map(|lock| lock.key_in.places(name, &at.field("lock").field("key_in")));
        let ends = [self.from.places(name, &at.field("from")), self.to.places(name, &at.field("to"))];
        ends.into_iter().flatten().chain(key).collect()
    }

    fn rename(&mut self, old: &str, new: &str) {
        self.from.rename(old, new);
        self.to.rename(old, new);
        self.lock.iter_mut().for_each(|lock| lock.key_in.rename(old, new));
    }

    fn forget(&mut self, name: &str) {
        self.lock.iter_mut().for_each(|lock| lock.key_in.forget(name));
    }
}
