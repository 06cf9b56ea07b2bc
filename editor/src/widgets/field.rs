//! One row of a form.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Align, Button, Checkbox, ComboBox, Label, Layout, Response, RichText, TextEdit, Ui, vec2};
use locolib::problem::{Path, Segment};

use super::form::identify;
use super::numbers::{Style, add_number};
use super::several::MIXED;
use super::{Form, Icon, icon_button, name_menu, problem_note};
use crate::theme::{Colours, GAP, ROW};

/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.36;

/// A row that is waiting for its input. Every input returns whether the user changed the value.
#[must_use = "finish it with an input, such as `.number(…)`"]
pub struct Field<'r, 'f, 'a> {
    form: &'r mut Form<'f, 'a>,
    place: Path,
    label: &'r str,
    tip: &'r str,
    unit: &'r str,
    hint: &'r str,
    speed: Option<f64>,
    /// Whether fields below it show the problems inside its place.
    heading: bool,
    colour: Option<egui::Color32>,
    removed: Option<&'r mut bool>,
    /// Whether the several things that the form stands for differ here.
    is_mixed: bool,
    /// Whether a change gives all of them the value at its place. An input that sets a part of that says so itself.
    sets_all: bool,
}

impl<'r, 'f, 'a> Field<'r, 'f, 'a> {
    pub(super) fn new(form: &'r mut Form<'f, 'a>, place: Path, label: &'r str, tip: &'r str) -> Self {
        let (is_mixed, (unit, hint, speed, colour, removed)) = (form.is_mixed(&place), Default::default());
        Self { form, place, label, tip, unit, hint, speed, heading: false, colour, removed, is_mixed, sets_all: true }
    }

    /// What a number counts, such as "s" or "rooms".
    pub fn unit(self, unit: &'r str) -> Self {
        Self { unit, ..self }
    }

    /// What an empty text, an unset number or an unset name means.
    pub fn hint(self, hint: &'r str) -> Self {
        Self { hint, ..self }
    }

    /// How much a number changes for each point dragged.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// The colour of the label, while the field has no problem.
    pub fn colour(self, colour: egui::Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Puts the row at another place than its key gives, such as an entry of a list.
    pub fn at(self, place: Path) -> Self {
        Self { is_mixed: self.form.is_mixed(&place), place, ..self }
    }

    /// Says whether several things differ in a value that is no field of theirs.
    pub fn mixed(self, is_mixed: bool) -> Self {
        Self { is_mixed, sets_all: false, ..self }
    }

    /// Ends the row with a button that sets `removed`.
    pub fn removable(self, removed: &'r mut bool) -> Self {
        Self { removed: Some(removed), ..self }
    }

    pub(crate) fn heading(self) -> Self {
        Self { heading: true, is_mixed: self.form.is_mixed_itself(&self.place), ..self }
    }

    /// An input of the caller's own, given the width that it may take.
    pub fn custom(self, input: impl FnOnce(&mut Ui, f32) -> Response) -> bool {
        let (label, place) = (self.label, self.place.clone());
        self.row(|ui, width| {
            let response = input(ui, width);
            identify(&response, label, &place);
            response.changed()
        })
    }

    /// A number. `range` limits what the user enters, never what the file had.
    pub fn number<N: Numeric>(self, value: &mut N, range: RangeInclusive<N>) -> bool {
        let style = self.style();
        self.custom(|ui, width| add_number(ui, width, "", style, value, range))
    }

    /// A number that may be unset. Setting it starts from `initial`.
    pub fn optional<N: Numeric>(self, value: &mut Option<N>, initial: N, range: RangeInclusive<N>) -> bool {
        let (style, hint, label, place) = (self.style(), self.hint, self.label, self.place.clone());
        self.row(|ui, width| {
            let mut set = value.is_some();
            let tick = ui.add(match (set, style.is_mixed) {
                (true, _) => Checkbox::new(&mut set, ""),
                (false, true) => Checkbox::new(&mut set, MIXED).indeterminate(true),
                (false, false) => Checkbox::new(&mut set, hint),
            });
            if tick.changed() {
                *value = set.then_some(initial);
            }
            let Some(value) = value else {
                identify(&tick, &format!("Set {}", label.to_lowercase()), &place);
                return tick.changed();
            };
            let response = add_number(ui, width - tick.rect.width() - GAP, "", style, value, range);
            identify(&response, label, &place);
            tick.accessible_name(format!("Set {}", label.to_lowercase())).changed() || response.changed()
        })
    }

    /// Odds from 0 to 1, shown as a bar and a percentage.
    pub fn odds(self, value: &mut f64) -> bool {
        let (label, place, style) =
            (self.label, self.place.clone(), Style { unit: "%", speed: Some(0.5), ..self.style() });
        self.row(|ui, width| {
            const BOX: f32 = 58.0;
            ui.spacing_mut().slider_width = width - BOX - GAP;
            // Both inputs get copies, so that neither clamping nor the trip through percent touches the value.
            let mut slid = if value.is_nan() || style.is_mixed { 0.0 } else { value.clamp(0.0, 1.0) };
            let slider = ui.add(egui::Slider::new(&mut slid, 0.0..=1.0).show_value(false)).accessible_name(label);
            let slid = slider.changed().then(|| (slid * 100.0).round() / 100.0);
            let mut percent = (*value * 1e12).round() / 1e10;
            let typed = add_number(ui, BOX, "", style, &mut percent, 0.0..=100.0);
            identify(&typed, label, &place);
            let typed = typed.changed().then(|| (percent * 1e10).round() / 1e12);
            slid.or(typed).map(|new| *value = new).is_some()
        })
    }

    /// Two numbers side by side, each after a short prefix.
    pub fn pair<N: Numeric>(self, prefixes: [&str; 2], values: &mut [N; 2], range: RangeInclusive<N>) -> bool {
        let (label, place, mut changed) = (self.label, self.place.clone(), [false; 2]);
        let styles = [0, 1].map(|index| Style { is_mixed: self.form.is_mixed(&place.index(index)), ..self.style() });
        let (form, any) = Self { sets_all: false, ..self }.lay_out(|ui, width| {
            for (index, (value, prefix)) in values.iter_mut().zip(prefixes).enumerate() {
                let response = add_number(ui, (width - GAP) / 2.0, prefix, styles[index], value, range.clone());
                identify(&response, &format!("{label} {prefix}"), &place.index(index));
                changed[index] = response.changed();
            }
            changed.contains(&true)
        });
        (0..2).filter(|&index| changed[index]).for_each(|index| form.touch(&place.index(index)));
        any
    }

    /// A point.
    pub fn point(self, point: &mut [f64; 2]) -> bool {
        self.pair(["x", "y"], point, f64::MIN..=f64::MAX)
    }

    /// A least and a most.
    pub fn span<N: Numeric>(self, span: &mut [N; 2], range: RangeInclusive<N>) -> bool {
        self.pair(["min", "max"], span, range)
    }

    /// A line of text. Every key press reaches the project at once.
    pub fn text(self, text: &mut String) -> bool {
        let (hint, mut typed) = (RichText::new(if self.is_mixed { MIXED } else { self.hint }).italics(), String::new());
        let is_mixed = self.is_mixed;
        let shown = if is_mixed { &mut typed } else { &mut *text };
        let changed = self.custom(|ui, width| ui.add(TextEdit::singleline(shown).desired_width(width).hint_text(hint)));
        if changed && is_mixed {
            *text = typed;
        }
        changed
    }

    /// A tick box.
    pub fn check(self, value: &mut bool) -> bool {
        let (hint, is_mixed) = (if self.is_mixed { MIXED } else { self.hint }, self.is_mixed);
        let mut ticked = *value && !is_mixed;
        let changed = self.custom(|ui, _| ui.add(Checkbox::new(&mut ticked, hint).indeterminate(is_mixed)));
        changed.then(|| *value = ticked).is_some()
    }

    /// One of a few values: side by side if they fit, or else in a menu.
    pub fn choice<T: PartialEq + Clone>(self, value: &mut T, options: &[(T, &str)]) -> bool {
        let (label, place, is_mixed) = (self.label, self.place.clone(), self.is_mixed);
        self.row(|ui, width| {
            const LETTER: f32 = 6.4;
            let each = (width + 2.0) / options.len() as f32 - 2.0;
            let current = options.iter().find(|(option, _)| option == value).map_or("", |(_, text)| text);
            let current = if is_mixed { MIXED } else { current };
            let chosen = if options.iter().all(|(_, text)| text.len() as f32 * LETTER + 10.0 < each) {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 2.0;
                let texts = options.iter().map(|(_, text)| *text);
                let clicked = texts.filter(|&text| {
                    let response = ui.add_sized([each, ROW], Button::new(text).selected(text == current));
                    identify(&response, text, &place);
                    response.clicked()
                });
                clicked.last()
            } else {
                menu(ui, width, (label, &place), current.into(), |ui| {
                    name_menu(ui, options.iter().map(|o| o.1), current)
                })
            };
            let option = options.iter().find(|(_, text)| Some(*text) == chosen && *text != current);
            option.map(|(option, _)| *value = option.clone()).is_some()
        })
    }

    /// The name of another thing. One that does not exist stays, marked, until the user picks another.
    pub fn name_of<'n>(self, value: &mut String, names: impl Iterator<Item = &'n str> + Clone) -> bool {
        let (label, place, is_mixed) = (self.label, self.place.clone(), self.is_mixed);
        self.row(|ui, width| {
            let shown = if is_mixed { mixed() } else { shown_name(ui, value, names.clone()) };
            let chosen =
                menu(ui, width, (label, &place), shown, |ui| name_menu(ui, names, if is_mixed { "" } else { value }));
            chosen.map(|name| name.clone_into(value)).is_some()
        })
    }

    /// The name of another thing, or none, which the hint describes.
    pub fn optional_name<'n>(self, value: &mut Option<String>, names: impl Iterator<Item = &'n str> + Clone) -> bool {
        let (label, hint, place, is_mixed) = (self.label, self.hint, self.place.clone(), self.is_mixed);
        self.row(|ui, width| {
            let shown = value.as_ref().map_or(RichText::new(hint).weak(), |name| shown_name(ui, name, names.clone()));
            let chosen = menu(ui, width, (label, &place), if is_mixed { mixed() } else { shown }, |ui| {
                let none = ui.selectable_label(value.is_none(), RichText::new(hint).weak()).clicked();
                let name = name_menu(ui, names, value.as_deref().unwrap_or_default());
                name.map(|name| Some(name.to_owned())).or(none.then_some(None))
            });
            chosen.map(|name| *value = name).is_some()
        })
    }

    /// Something to read, not to edit.
    pub fn fact(self, text: impl ToString) {
        let text = if self.is_mixed { mixed() } else { text.to_string().into() };
        self.custom(|ui, _| ui.add(Label::new(text).truncate()));
    }

    /// The label, the input, and under them the problems of this place.
    pub(super) fn row(self, input: impl FnOnce(&mut Ui, f32) -> bool) -> bool {
        self.lay_out(input).1
    }

    fn style(&self) -> Style<'r> {
        Style { unit: self.unit, speed: self.speed, is_mixed: self.is_mixed }
    }

    fn lay_out(self, input: impl FnOnce(&mut Ui, f32) -> bool) -> (&'r mut Form<'f, 'a>, bool) {
        let Self { form, place, label, tip, heading, colour, removed, is_mixed, sets_all, .. } = self;
        let is_here = |other: &Path| if heading { *other == place } else { other.is_within(&place) };
        let problems = form.cx.problems.within(&place).take_while(|problem| is_here(&problem.path));
        let (colours, worst) = (Colours::of(form.ui), problems.clone().map(|problem| problem.severity).min());
        let colour = worst.map_or(colour.unwrap_or(colours.weak), |severity| colours.severity(severity));

        let numbered = matches!(place.0.last(), Some(Segment::Index(_))) && label.parse::<usize>().is_ok();
        let full = form.ui.available_width();
        let label_width = (full * LABEL_SHARE).round().min(if numbered { ROW } else { 150.0 });
        let width = full - label_width - GAP - if removed.is_some() { ROW + GAP } else { 0.0 };
        let (_, rect) = form.ui.allocate_space(vec2(full, ROW));
        // A child of fixed size, so that a long value can never widen the panel.
        let layout = Layout::left_to_right(Align::Center);
        let mut ui = form.ui.new_child(egui::UiBuilder::new().id_salt((&place, label)).max_rect(rect).layout(layout));
        ui.allocate_ui_with_layout(vec2(label_width, ROW), layout, |ui| {
            ui.set_min_width(label_width);
            let label = ui.add(Label::new(RichText::new(label).color(colour)).truncate());
            if !tip.is_empty() {
                label.on_hover_text(tip);
            }
        });
        let inputs = ui.allocate_ui_with_layout(vec2(width, ROW), layout, |ui| {
            ui.set_min_width(width);
            input(ui, width)
        });
        if !tip.is_empty() && !ui.any_popup_open() && !ui.text_edit_focused() {
            inputs.response.on_hover_text(tip);
        }
        let changed = inputs.inner;
        if changed && is_mixed && sets_all {
            form.touch(&place);
        }
        if changed {
            form.changed(format!("change {}", label.to_lowercase()));
        }
        if let Some(removed) = removed
            && icon_button(&mut ui, Icon::X, &format!("Remove {label}")).clicked()
        {
            *removed = true;
            form.changed(format!("remove {}", label.to_lowercase()));
        }
        form.mark_if(is_here, rect);
        problems.for_each(|problem| problem_note(form.ui, problem));
        (form, changed)
    }
}

fn mixed() -> RichText {
    RichText::new(MIXED).italics().weak()
}

fn shown_name<'n>(ui: &Ui, name: &str, mut known: impl Iterator<Item = &'n str>) -> RichText {
    match name {
        "" => RichText::new("Choose…").weak(),
        _ if known.any(|known| known == name) => RichText::new(name),
        _ => RichText::new(name).color(Colours::of(ui).error),
    }
}

fn menu<T>(
    ui: &mut Ui,
    width: f32,
    (label, place): (&str, &Path),
    shown: RichText,
    items: impl FnOnce(&mut Ui) -> Option<T>,
) -> Option<T> {
    let combo = ComboBox::from_id_salt("menu").width(width).truncate().selected_text(shown).show_ui(ui, items);
    identify(&combo.response, label, place);
    combo.inner.flatten()
}
