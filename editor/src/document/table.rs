//! Patches for the waves of a mission or an encounter, which may be far too many to copy.

use std::mem;
use std::sync::Arc;

use locolib::Project;
use locolib::problem::Path;
use locolib::project::Subject;
use locolib::waves::Wave;
use locolib::waves::edit::Plan;

use super::patch::{self, Data, Entries, List, Map, Patch, digest, lens};
use crate::place::Place;

/// A table of waves, by its owner.
#[derive(Clone, Hash)]
pub struct Table {
    is_mission: bool,
    name: Arc<str>,
}

impl Table {
    /// That of the mission or the encounter that a place is in.
    pub fn at(place: &Path) -> Option<Self> {
        let section = place.key_at(0).filter(|section| matches!(*section, "missions" | "encounters"))?;
        Some(Self { is_mission: section == "missions", name: place.key_at(1)?.into() })
    }

    pub fn subject(&self) -> Subject<'_> {
        if self.is_mission { Subject::Mission(&self.name) } else { Subject::Encounter(&self.name) }
    }

    /// The place of the list.
    pub fn place(&self) -> Path {
        self.subject().place().field("waves")
    }

    pub fn waves<'p>(&self, project: &'p Project) -> &'p [Wave] {
        match self.is_mission {
            true => project.missions.get(&*self.name).map_or(&[], |mission| &mission.waves),
            false => project.encounters.get(&*self.name).map_or(&[], |encounter| &encounter.waves),
        }
    }

    pub fn entries(&self, rows: impl IntoIterator<Item = usize>) -> Entries<Wave> {
        let table = self.clone();
        let list = lens(move |project: &mut Project| Some(project.waves_mut(table.subject())? as &mut dyn List<Wave>));
        Entries::new(self, list, rows.into_iter().collect())
    }

    /// Puts other waves in place of all that it has.
    pub fn replace(&self, waves: Vec<Wave>) -> Box<dyn Patch> {
        let table = self.clone();
        patch::value(self, move |project| project.waves_mut(table.subject()), waves)
    }

    pub fn patches(&self, plan: Plan) -> Vec<Box<dyn Patch>> {
        let (rows, waves): (Vec<_>, _) = plan.replaced.into_iter().unzip();
        let (first, new) = plan.inserted;
        let inserted = Rows { table: self.clone(), rows: (first..first + new.len()).collect(), held: new };
        let removed = Rows { table: self.clone(), rows: plan.removed.into(), held: Vec::new() };
        vec![self.entries(rows).set(|wave| wave, waves), Box::new(removed), Box::new(inserted)]
    }
}

/// Takes rows out of a table or, while it holds their waves, puts them in.
#[derive(Clone)]
struct Rows {
    table: Table,
    /// In rising order.
    rows: Arc<[usize]>,
    held: Vec<Wave>,
}

impl Patch for Rows {
    fn swap(&mut self, project: &mut Project) {
        let (Some(waves), [first, .., last] | [first @ last]) =
            (project.waves_mut(self.table.subject()), &self.rows[..])
        else {
            return;
        };
        let is_one_stretch = last - first + 1 == self.rows.len();
        if is_one_stretch && waves.len() == if self.held.is_empty() { self.rows.len() } else { 0 } {
            mem::swap(waves, &mut self.held);
        } else if is_one_stretch && self.held.is_empty() {
            self.held = waves.drain(*first..=*last).collect();
        } else if is_one_stretch {
            waves.splice(*first..*first, mem::take(&mut self.held));
        } else if self.held.is_empty() {
            let (mut rows, mut wanted) = (*first.., self.rows.iter().peekable());
            self.held.reserve_exact(self.rows.len());
            self.held
                .extend(waves.extract_if(*first..=*last, |_| wanted.next_if_eq(&&rows.next().unwrap_or(0)).is_some()));
        } else {
            let mut after = waves.split_off(*first).into_iter();
            for (&row, wave) in self.rows.iter().zip(mem::take(&mut self.held)) {
                waves.extend(after.by_ref().take(row - waves.len()).chain([wave]));
            }
            waves.extend(after);
        }
    }

    fn is_idle(&self, _: &mut Project) -> bool {
        self.rows.is_empty()
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }
}

/// Replaces all of an item but its waves.
pub fn rules<T: Data>(map: Map<T>, name: &str, waves: fn(&mut T) -> &mut Vec<Wave>, rules: T) -> Box<dyn Patch> {
    Box::new(Rules { map, name: name.to_owned(), waves, rules })
}

#[derive(Clone)]
struct Rules<T> {
    map: Map<T>,
    name: String,
    waves: fn(&mut T) -> &mut Vec<Wave>,
    /// With no waves.
    rules: T,
}

impl<T: Data> Patch for Rules<T> {
    fn swap(&mut self, project: &mut Project) {
        if let Some(own) = (self.map)(project).get_mut(&self.name) {
            mem::swap((self.waves)(own), (self.waves)(&mut self.rules));
            mem::swap(own, &mut self.rules);
        }
    }

    fn is_idle(&self, project: &mut Project) -> bool {
        (self.map)(project).get_mut(&self.name).is_none_or(|own| {
            let waves = mem::take((self.waves)(own));
            let is_same = *own == self.rules;
            *(self.waves)(own) = waves;
            is_same
        })
    }

    fn copy(&self) -> Box<dyn Patch> {
        Box::new(self.clone())
    }

    fn target(&self) -> Option<u64> {
        Some(digest((std::any::TypeId::of::<Self>(), &self.name)))
    }
}
