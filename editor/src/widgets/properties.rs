//! The game's own data, in a form.

use egui::{Id, TextEdit, Ui};
use locolib::{Properties, Value};

use super::form::{identify, split_row};
use super::numbers::{Style, add_number};
use super::several::MIXED;
use super::{Form, Icon, glyph, icon_button, problem_note, settled_text};
use crate::theme::GAP;

impl Form<'_, '_> {
    /// The game's own data, under `properties`.
    pub fn properties(&mut self, properties: &mut Properties) {
        self.at(self.place.field("properties"), |form| form.property_rows(properties));
    }

    /// The same, in a section of its own.
    pub fn properties_section(&mut self, properties: &mut Properties) {
        let title = format!("Properties ({})", properties.len());
        self.section("properties", &title, false, |form| form.property_rows(properties));
    }

    fn property_rows(&mut self, properties: &mut Properties) {
        let names: Vec<_> = properties.keys().cloned().collect();
        for (index, name) in names.iter().enumerate() {
            self.property(index, name, properties);
        }
        let menu = self.ui.menu_button((glyph(Icon::Plus), "Add a property"), |ui| {
            let kinds = [
                ("Text", Value::String(String::new())),
                ("Whole number", Value::Integer(0)),
                ("Number", Value::Number(0.0)),
                ("Yes or no", Value::Bool(false)),
            ];
            kinds.into_iter().filter(|(kind, _)| ui.button(*kind).clicked()).last()
        });
        identify(
            &menu.response.on_hover_text("The game's own data. It reaches every export."),
            "Add a property",
            &self.place,
        );
        if let Some((_, value)) = menu.inner.flatten() {
            let mut numbered = (1..).map(|number| format!("property_{number}"));
            properties.set(numbered.find(|name| !properties.contains_key(name)).unwrap_or_default(), value);
            self.changed("add a property");
        }
    }

    fn property(&mut self, index: usize, name: &str, properties: &mut Properties) {
        let place = self.place.key(name);
        let (mut value, is_mixed) = (properties[name].clone(), self.is_mixed(&place));
        let read = |new: &str| match new {
            "" => Err("a name cannot be empty".to_owned()),
            _ if new != name && properties.contains_key(new) => Err(format!("the name `{new}` is taken")),
            _ => Ok(new.to_owned()),
        };
        let inputs = |ui: &mut Ui| {
            let width = (ui.available_width() - GAP) / 2.0;
            let (key, renamed) = settled_text(ui, Id::unique((&self.place, index)), name, width, read);
            key.accessible_name(format!("Name of {name}"));
            let (response, changed) = if is_mixed {
                let response = ui.add_sized([width, crate::theme::ROW], egui::Button::new(MIXED));
                let response = response.on_hover_text(format!("Click to give all of them the value {value}."));
                (response.clone(), response.clicked())
            } else {
                property_value(ui, Id::unique((&place, "value")), width, &mut value)
            };
            identify(&response, name, &place);
            (renamed, changed, response.rect)
        };
        let ((renamed, changed, rect), remove) =
            split_row(self.ui, inputs, |ui| icon_button(ui, Icon::X, &format!("Remove {name}")));
        self.mark_if(|revealed| *revealed == place, rect);
        self.cx.problems.within(&place).for_each(|problem| problem_note(self.ui, problem));

        if changed || renamed.is_some() || remove.clicked() {
            if let Some((index, ..)) = properties.shift_remove_full(name)
                && !remove.clicked()
            {
                properties.shift_insert(index, renamed.unwrap_or_else(|| name.to_owned()), value);
            }
            self.touch(&place);
            self.changed("change a property");
        }
    }
}

fn property_value(ui: &mut Ui, id: Id, width: f32, value: &mut Value) -> (egui::Response, bool) {
    let response = match value {
        Value::Bool(flag) => ui.checkbox(flag, ""),
        Value::String(text) => ui.add(TextEdit::singleline(text).desired_width(width).hint_text("text")),
        Value::Number(value) => add_number(ui, width, "", Style::default(), value, f64::MIN..=f64::MAX),
        // As text, because a drag value would round a large one through a float.
        Value::Integer(_) | Value::Unsigned(_) => {
            let read = |text: &str| match (text.parse(), text.parse(), text.parse::<f64>()) {
                (Ok(whole), ..) => Ok(Value::Integer(whole)),
                (_, Ok(whole), _) => Ok(Value::Unsigned(whole)),
                (.., Ok(number)) if number.is_finite() => Ok(Value::Number(number)),
                _ => Err("type a number".to_owned()),
            };
            let (response, typed) = settled_text(ui, id, &value.to_string(), width, read);
            return (response, typed.map(|typed| *value = typed).is_some());
        }
    };
    let changed = response.changed();
    (response, changed)
}
