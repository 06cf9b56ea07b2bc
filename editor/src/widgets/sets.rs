//! A menu of tick boxes for a set of names, such as a room's types.

use egui::{Checkbox, Color32, ComboBox, PopupCloseBehavior, RichText, Sides, Ui};
use locolib::problem::Segment;

use super::Form;

/// A row of a form.
pub struct SetMenu<'r> {
    /// The field's name in the file, its label and its tooltip.
    pub key: &'r str,
    pub label: &'r str,
    pub tip: &'r str,
    /// What stands for no name at all.
    pub hint: &'r str,
}

impl SetMenu<'_> {
    /// `known` gives the names to choose from, with their colours, once the menu is open. `last` ends the menu,
    /// and may give a name to add.
    pub fn show(
        self,
        form: &mut Form<'_, '_>,
        set: &mut Vec<String>,
        known: impl FnOnce() -> Vec<(String, Color32)>,
        last: impl FnOnce(&mut Ui) -> Option<String>,
    ) {
        let place = form.place.field(self.key);
        let mixed =
            form.cx.several.iter().flat_map(|several| several.mixed.iter()).filter_map(|place| match &place[..] {
                [Segment::Key(key), Segment::Key(name)] if key == self.key => Some(name.to_string()),
                _ => None,
            });
        let (mixed, mut touched): (Vec<_>, _) = (mixed.collect(), None);
        let shared: Vec<_> = set.iter().filter(|name| !mixed.contains(name)).map(String::as_str).collect();
        let shown = match (&shared[..], mixed.is_empty()) {
            ([], true) => RichText::new(self.hint).weak(),
            ([], false) => RichText::new(super::several::MIXED).italics().weak(),
            (_, true) => shared.join(", ").into(),
            (_, false) => format!("{}, and mixed", shared.join(", ")).into(),
        };
        let menu = |ui: &mut Ui| {
            let mut names = known();
            let unknown: Vec<_> =
                set.iter().filter(|own| names.iter().all(|(name, _)| name != *own)).cloned().collect();
            names.extend(unknown.into_iter().map(|name| (name, ui.visuals().weak_text_color())));
            for (name, colour) in names {
                let is_mixed = mixed.contains(&name);
                let mut is_in = set.contains(&name) && !is_mixed;
                let tick = Checkbox::new(&mut is_in, RichText::new(&name).color(colour)).indeterminate(is_mixed);
                let only = egui::Button::new(RichText::new("only").small().weak()).frame_when_inactive(false);
                let (tick, only) = Sides::new().show(ui, |ui| ui.add(tick), |ui| ui.add(only));
                if only.accessible_name(format!("Only {name}")).clicked() {
                    (*set, touched) = (vec![name], Some(place.clone()));
                    ui.close();
                } else if tick.changed() {
                    set.retain(|other| *other != name);
                    touched = Some(place.key(&name));
                    set.extend(is_in.then_some(name));
                }
            }
            if let Some(name) = last(ui) {
                touched = Some(place.key(&name));
                set.extend((!set.contains(&name)).then_some(name));
            }
            touched.is_some()
        };
        form.field(self.key, self.label, self.tip).mixed(false).custom(|ui, width| {
            let combo = ComboBox::from_id_salt(self.key).width(width).truncate().selected_text(shown);
            let mut combo = combo.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, menu);
            if combo.inner == Some(true) {
                combo.response.mark_changed();
            }
            combo.response
        });
        touched.iter().for_each(|place| form.touch(place));
    }
}
