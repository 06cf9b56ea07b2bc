//! One form for several things. It shows the first, marks where the others differ, and gives each change to all.

use std::sync::Arc;

use egui::Ui;
use locolib::problem::{Path, Segment};
use locolib::{Named, Project};

use super::Form;
use crate::Cx;
use crate::cx::Several;
use crate::document::fields::{Fields, Places, differences};
use crate::document::patch::{Entries, Map, Patch, lens};
use crate::text::count;

/// What stands in place of a value that the things do not share.
pub const MIXED: &str = "Mixed";

/// A section of named things, to read.
type Reader<T> = fn(&Project) -> &Named<T>;

/// The first thing as the user left it, and the places in it that the user set.
pub struct Changes<T> {
    lead: T,
    pub places: Vec<Vec<Segment>>,
}

impl<T: Fields> Changes<T> {
    pub fn patches(&self, entries: &Entries<T>) -> Vec<Box<dyn Patch>> {
        self.places.iter().map(|place| self.lead.assignment(place, lens(|it| Some(it))).patch(entries, place)).collect()
    }
}

impl<'a> Form<'_, 'a> {
    /// Shows the `lead` of several things, which is at `place`. The others differ from it where it is `mixed`.
    pub fn show_several<T: Fields>(
        ui: &mut Ui,
        cx: &mut Cx<'a>,
        (place, lead): (Path, &T),
        mixed: Arc<Places>,
        fields: impl FnOnce(&mut Form<'_, 'a>, &mut T),
    ) -> Option<Changes<T>> {
        let mut copy = lead.clone();
        cx.several = Some(Several { lead: place.clone(), mixed, touched: Places::new() });
        let edit = Form::show(ui, cx, place, |form| fields(form, &mut copy));
        let mut places = cx.several.take()?.touched;
        edit?;
        places.extend(differences(&copy, [lead]));
        let mut places = Vec::from_iter(places);
        places.sort_by_cached_key(|place| Path(place.clone()).to_string());
        Some(Changes { lead: copy, places })
    }

    /// Like [`Form::item`], for all the selected items. `noun` is what one is called.
    pub fn items<T: Fields>(
        ui: &mut Ui,
        cx: &mut Cx<'a>,
        noun: &str,
        (map, map_mut): (Reader<T>, Map<T>),
        fields: impl FnOnce(&mut Form<'_, 'a>, &mut T),
    ) {
        let (all, names) = (map(cx.project), cx.selection.names_in(&Path(cx.selection.0[..1].to_vec())));
        let indices: Vec<_> = names.into_iter().filter_map(|name| all.get_index_of(name)).collect();
        let [lead, _, ..] = indices[..] else { return Form::item(ui, cx, map, map_mut, fields) };
        let mixed = differences(&all[lead], indices.iter().map(|&index| &all[index]));
        if let Some(changes) = Form::show_several(ui, cx, (cx.item_place(), &all[lead]), mixed.into(), fields) {
            let label = format!("change {}", count(indices.len(), noun));
            cx.patch_from_form(&label, changes.patches(&Entries::of_map(map_mut, indices)));
        }
    }

    /// The fields of one or more parts of the form's thing. The first is at `place`.
    pub fn each<T: Fields>(
        &mut self,
        noun: &str,
        place: Path,
        mut parts: Vec<&mut T>,
        fields: impl FnOnce(&mut Form<'_, 'a>, &mut T),
    ) {
        match &mut parts[..] {
            [] => {}
            [only] => self.at(place, |form| {
                form.own_problems();
                fields(form, only);
            }),
            [lead, others @ ..] => {
                let mixed = differences(&**lead, others.iter().map(|other| &**other));
                let Some(changes) = Form::show_several(self.ui, self.cx, (place, &**lead), mixed.into(), fields) else {
                    return;
                };
                for place in &changes.places {
                    let assignment = changes.lead.assignment(place, lens(|it| Some(it)));
                    parts.iter_mut().for_each(|part| assignment.apply(part));
                }
                self.changed(format!("change {}", count(parts.len(), noun)));
            }
        }
    }

    /// Whether it stands for several things.
    pub fn is_several(&self) -> bool {
        self.cx.several.is_some()
    }

    /// Whether those differ at a place, inside it, or in what holds it.
    pub fn is_mixed(&self, place: &Path) -> bool {
        self.has_mixed(place, |mixed, own| mixed.starts_with(own) || own.starts_with(mixed))
    }

    /// Whether some have the optional part at a place and some do not.
    pub fn is_mixed_itself(&self, place: &Path) -> bool {
        self.has_mixed(place, |mixed, own| own.starts_with(mixed))
    }

    fn has_mixed(&self, place: &Path, counts: impl Fn(&[Segment], &[Segment]) -> bool) -> bool {
        self.cx.several.as_ref().is_some_and(|Several { lead, mixed, .. }| {
            place.0.strip_prefix(&lead.0[..]).is_some_and(|own| mixed.iter().any(|mixed| counts(mixed, own)))
        })
    }

    /// Notes that the user has set the value at a place, so that all the things get it.
    pub fn touch(&mut self, place: &Path) {
        if let Some(Several { lead, touched, .. }) = &mut self.cx.several {
            touched.extend(place.0.strip_prefix(&lead.0[..]).filter(|own| !own.is_empty()).map(<[_]>::to_vec));
        }
    }
}
