//! A map of named things, whatever their kind.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::mentions::Mentions;
use crate::Named;

pub(super) trait Entries: Mentions + Any {
    fn list(&self) -> Vec<&str>;
    fn has(&self, name: &str) -> bool;
    /// Puts a copy after each of these, under the name that it maps to.
    fn copy_all(&mut self, copies: &BTreeMap<&str, String>);
    fn remove_all(&mut self, names: &BTreeSet<&str>);
    /// Adds the entry `name` of a map of the same kind, as `new`.
    #[cfg(feature = "edit")]
    fn adopt(&mut self, other: &dyn Entries, name: &str, new: &str);
    /// Whether a map of the same kind has the same under this name.
    #[cfg(feature = "edit")]
    fn agrees_with(&self, other: &dyn Entries, name: &str) -> bool;
}

impl<T: Clone + PartialEq + 'static> Entries for Named<T> {
    fn list(&self) -> Vec<&str> {
        self.names().collect()
    }

    fn has(&self, name: &str) -> bool {
        self.contains_key(name)
    }

    fn copy_all(&mut self, copies: &BTreeMap<&str, String>) {
        for (name, value) in std::mem::take(&mut **self) {
            let copy = copies.get(name.as_str()).map(|copy| (copy.clone(), value.clone()));
            self.extend([(name, value)].into_iter().chain(copy));
        }
    }

    fn remove_all(&mut self, names: &BTreeSet<&str>) {
        self.retain(|name, _| !names.contains(name.as_str()));
    }

    #[cfg(feature = "edit")]
    fn adopt(&mut self, other: &dyn Entries, name: &str, new: &str) {
        if let Some(value) = (other as &dyn Any).downcast_ref::<Self>().and_then(|other| other.get(name)) {
            self.set(new, value.clone());
        }
    }

    #[cfg(feature = "edit")]
    fn agrees_with(&self, other: &dyn Entries, name: &str) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.get(name) == self.get(name))
    }
}

/// Gives out unused names, each once. It goes on from the last number of a stem, so many cost no more each than one.
#[derive(Default)]
pub(super) struct Namer {
    last: HashMap<String, u64>,
}

impl Namer {
    /// The like of `wanted_2`.
    pub fn numbered(&mut self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
        let numbered = wanted.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let number = self.last.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let name = format!("{stem}_{number}");
            if !is_taken(&name) {
                return name;
            }
        }
    }
}
