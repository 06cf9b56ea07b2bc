//! A project kept as what sets it apart from another, so that a step of history costs what its edit changed.

use std::collections::HashMap;

use locolib::waves::Wave;
use locolib::{Named, Project};

/// How many entries at the start and at the end of a list are left out, because the other project has the same.
#[derive(Clone, Copy, Default)]
struct Ends {
    head: usize,
    tail: usize,
}

/// Only the parts that can be large are thinned. The rest is kept whole.
pub(super) struct Difference {
    rest: Project,
    rooms: Ends,
    levels: Ends,
    frozen: Ends,
    missions: Tables,
    encounters: Tables,
}

impl Difference {
    pub fn new(mut project: Project, other: &Project) -> Self {
        Self {
            rooms: Ends::cut_from(&mut project.rooms, &other.rooms),
            levels: Ends::cut_from(&mut project.levels, &other.levels),
            frozen: Ends::cut_from(&mut project.frozen, &other.frozen),
            missions: Tables::cut_from(&mut project.missions, &other.missions, |it| &mut it.waves, |it| &it.waves),
            encounters: Tables::cut_from(
                &mut project.encounters,
                &other.encounters,
                |it| &mut it.waves,
                |it| &it.waves,
            ),
            rest: project,
        }
    }

    /// The whole project, given the same `other`.
    pub fn restore(self, other: &Project) -> Project {
        let mut project = self.rest;
        self.rooms.restore(&mut project.rooms, &other.rooms);
        self.levels.restore(&mut project.levels, &other.levels);
        self.frozen.restore(&mut project.frozen, &other.frozen);
        self.missions.restore(&mut project.missions, &other.missions, |it| &mut it.waves, |it| &it.waves);
        self.encounters.restore(&mut project.encounters, &other.encounters, |it| &mut it.waves, |it| &it.waves);
        project
    }
}

impl Ends {
    fn of<I: DoubleEndedIterator<Item: PartialEq> + Clone>(own: I, other: I) -> Self {
        let is_same = |(a, b): &(I::Item, I::Item)| a == b;
        let (most, head) =
            (own.clone().zip(other.clone()).count(), own.clone().zip(other.clone()).take_while(is_same).count());
        Self { head, tail: own.rev().zip(other.rev()).take(most - head).take_while(is_same).count() }
    }

    /// The head of `other`, then `middle`, then its tail.
    fn around<T>(self, middle: impl Iterator<Item = T>, other: usize, copy: impl Fn(usize) -> T) -> Vec<T> {
        (0..self.head).map(&copy).chain(middle).chain((other - self.tail..other).map(&copy)).collect()
    }

    fn cut_from<T: PartialEq>(own: &mut Named<T>, other: &Named<T>) -> Self {
        let (ends, count) = (Self::of(own.iter(), other.iter()), own.len());
        *own = own.drain(ends.head..count - ends.tail).collect();
        ends
    }

    fn restore<T: Clone>(self, own: &mut Named<T>, other: &Named<T>) {
        let entries: Vec<_> = other.iter().collect();
        let copy = |index: usize| (entries[index].0.clone(), entries[index].1.clone());
        *own = self.around(own.drain(..), other.len(), copy).into_iter().collect();
    }
}

/// For things that have waves: the things left out, and the waves left out of each that is kept.
struct Tables {
    things: Ends,
    waves: HashMap<String, Ends>,
}

type Waves<T> = fn(&T) -> &[Wave];
type WavesMut<T> = fn(&mut T) -> &mut Vec<Wave>;

impl Tables {
    fn cut_from<T: PartialEq>(own: &mut Named<T>, other: &Named<T>, waves_mut: WavesMut<T>, waves: Waves<T>) -> Self {
        let things = Ends::cut_from(own, other);
        let cut = |(name, thing): (&String, &mut T)| {
            let (own, other) = (waves_mut(thing), waves(other.get(name)?));
            let (ends, count) = (Ends::of(own.iter(), other.iter()), own.len());
            *own = own.drain(ends.head..count - ends.tail).collect();
            Some((name.clone(), ends))
        };
        Self { things, waves: own.iter_mut().filter_map(cut).collect() }
    }

    fn restore<T: Clone>(self, own: &mut Named<T>, other: &Named<T>, waves_mut: WavesMut<T>, waves: Waves<T>) {
        for (name, ends) in self.waves {
            let (own, other) = (waves_mut(&mut own[&name]), waves(&other[&name]));
            *own = ends.around(own.drain(..), other.len(), |row| other[row].clone());
        }
        self.things.restore(own, other);
    }
}
