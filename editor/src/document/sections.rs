//! Makes patches of a change that is only a function, by comparing the sections that it may touch.

use locolib::{Named, Project};

use super::patch::{self, Data, Map, Patch, Splice};

/// The fields of the project that a change may touch, by their names in the file. `None` is all of them.
pub type Scope = Option<Vec<String>>;

/// Given the changed project, gives the patches that bring a field back to what it was.
type Comparison = Box<dyn FnOnce(&mut Project) -> Vec<Box<dyn Patch>>>;

/// Copies of some of a project's fields, from before a change.
pub(super) struct Before(Vec<Comparison>);

macro_rules! copies {
    ($project:ident, $is_wanted:ident, maps: $($map:ident)*, others: $($other:ident)*) => {{
        // A field that is missing from the lists does not compile.
        let Project { $($map,)* $($other,)* } = $project;
        let mut copies = Vec::<Comparison>::new();
        $(if $is_wanted(stringify!($map)) {
            let old = $map.clone();
            copies.push(Box::new(|now| of_map(old, |project| &mut project.$map, now)));
        })*
        $(if $is_wanted(stringify!($other)) {
            let old = Clone::clone($other);
            copies.push(Box::new(move |now| {
                Vec::from_iter((old != now.$other).then(|| patch::value((), |project| Some(&mut project.$other), old)))
            }));
        })*
        copies
    }};
}

impl Before {
    pub fn of(project: &Project, is_wanted: impl Fn(&str) -> bool) -> Self {
        Self(copies!(
            project,
            is_wanted,
            maps: room_types rooms pieces levels frozen encounters enemies carts missions playthroughs,
            others: format tolerance metres_per_unit room_imports difficulty train wave_imports campaign
        ))
    }

    /// The patches that take the change back.
    pub fn patches(self, now: &mut Project) -> Vec<Box<dyn Patch>> {
        self.0.into_iter().flat_map(|compare| compare(now)).collect()
    }
}

fn of_map<T: Data>(mut old: Named<T>, map: Map<T>, now: &mut Project) -> Vec<Box<dyn Patch>> {
    let now = map(now);
    if old.keys().eq(now.keys()) {
        let changed = old.drain(..).zip(now.values()).filter(|((_, old), now)| old != *now);
        return changed.map(|((name, old), _)| patch::item(map, &name, old)).collect();
    }
    let head = old.iter().zip(now.iter()).take_while(|(old, now)| old == now).count();
    let ends = old.iter().rev().zip(now.iter().rev()).take(old.len().min(now.len()) - head);
    let (tail, count) = (ends.take_while(|(old, now)| old == now).count(), old.len());
    vec![Box::new(Splice { map, range: head..now.len() - tail, items: old.drain(head..count - tail).collect() })]
}
