//! Inputs that change a value only when the user does, and keep what was typed.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{DragValue, Id, Key, Response, TextEdit, Ui};

use crate::theme::Colours;

/// How many items of a menu the keyboard can always reach.
const ALWAYS_LAID_OUT: usize = 100;

/// A number to drag or type. It is shown in full, and `range` limits only what the user enters.
pub fn number<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    let speed = if N::INTEGRAL { 0.1 } else { 0.05 };
    // egui parses its own text again when focus leaves, so rounded text would round the value.
    let exact = |value: f64, _| if value.abs() < 1e16 { format!("{}", value + 0.0) } else { format!("{value:e}") };
    let drag = DragValue::new(value).range(range).clamp_existing_to_range(false);
    drag.speed(speed).clip_text(true).custom_formatter(exact).custom_parser(parse_number)
}

/// Reads a decimal comma as well as a point, except where it could be separating thousands.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let ambiguous = text.split_once(',').is_some_and(|(whole, rest)| rest.len() == 3 && whole != "0");
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !ambiguous)
}

/// What has been typed in place of the value `of`.
#[derive(Clone, Default)]
struct Draft {
    of: String,
    text: String,
    refused: bool,
}

/// Text that counts only once it is whole, such as a name or a seed.
///
/// The result comes on Enter, a press elsewhere or a shortcut such as Ctrl+S. Escape gives it up. Text that `read`
/// refuses stays in the field, marked and with the reason, until it is corrected or the value changes.
pub fn settled_text<T>(
    ui: &mut Ui,
    id: Id,
    current: &str,
    width: f32,
    read: impl Fn(&str) -> Result<T, String>,
) -> (Response, Option<T>) {
    let draft = ui.data_mut(|data| data.remove_temp::<Draft>(id)).filter(|draft| draft.of == current);
    // Text that was refused must not take effect later by itself, when the name that it wanted comes free.
    let draft = draft.filter(|draft| !draft.refused || read(draft.text.trim()).is_err());
    let mut text = draft.map_or_else(|| current.to_owned(), |draft| draft.text);
    let refusal = |text: &str| read(text.trim()).err().filter(|_| text != current);
    let colour = refusal(&text).map(|_| Colours::of(ui).error);
    let mut response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(width).text_color_opt(colour));
    response.flags.remove(egui::response::Flags::CHANGED);

    let (escaped, pressed) = ui.input(|input| (input.key_pressed(Key::Escape), input.pointer.any_pressed()));
    if text == current || escaped {
        return (response, None);
    }
    let left = !ui.memory(|memory| memory.has_focus(id)) || pressed && !response.contains_pointer();
    let refused = match read(text.trim()) {
        Ok(value) if left => return (response, Some(value)),
        Ok(_) => false,
        Err(reason) => {
            response.show_tooltip_text(super::sentence(&reason));
            true
        }
    };
    ui.data_mut(|data| data.insert_temp(id, Draft { of: current.to_owned(), text, refused }));
    (response, None)
}

/// A seed to type. The response tells whether it changed.
pub fn seed_input(ui: &mut Ui, id: Id, seed: &mut u64, width: f32) -> Response {
    let read = |text: &str| text.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX));
    let (mut response, typed) = settled_text(ui, id, &seed.to_string(), width, read);
    if let Some(typed) = typed {
        *seed = typed;
        response.mark_changed();
    }
    response
}

/// The items of a menu of names. Returns the one clicked.
pub fn name_menu<'n>(ui: &mut Ui, names: impl IntoIterator<Item = &'n str>, current: &str) -> Option<&'n str> {
    let mut names = names.into_iter().peekable();
    if names.peek().is_none() {
        ui.weak("Nothing to choose from");
    }
    let mut height = 0.0;
    let is_clicked = |&(index, name): &(usize, &str)| {
        // Of thousands, those out of view only take up their space.
        let row = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, height));
        if index >= ALWAYS_LAID_OUT && (ui.is_sizing_pass() || !ui.is_rect_visible(row)) {
            ui.allocate_space(row.size());
            return false;
        }
        let response = ui.selectable_label(name == current, name);
        height = response.rect.height();
        response.clicked()
    };
    names.enumerate().filter(is_clicked).last().map(|(_, name)| name)
}
