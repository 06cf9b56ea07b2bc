//! A number in a form.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Align, Layout, Response, RichText, Ui, vec2};

use super::inputs::{number, parse_number};
use super::several::MIXED;
use crate::theme::ROW;

#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a> {
    pub unit: &'a str,
    pub speed: Option<f64>,
    /// Whether the number is only one of several different ones, so that it is not shown.
    pub is_mixed: bool,
}

pub(super) fn add_number<N: Numeric>(
    ui: &mut Ui,
    width: f32,
    prefix: &str,
    Style { unit, speed, is_mixed }: Style<'_>,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    // A copy, written back only after real input: egui also clamps and reports a change when focus merely leaves.
    let (before, mut copy) = (value.to_f64(), *value);
    let allowed = range.start().to_f64()..=range.end().to_f64();
    let widened = N::from_f64(allowed.start().min(before))..=N::from_f64(allowed.end().max(before));
    let is_typed = Cell::new(false);
    let mut drag = number(&mut copy, widened).min_size(vec2(width, ROW));
    if is_mixed {
        let read = |text: &str| parse_number(text).inspect(|_| is_typed.set(true));
        drag = drag.custom_formatter(|_, _| MIXED.to_owned()).custom_parser(read);
    }
    if let Some(speed) = speed {
        drag = drag.speed(speed);
    }
    if !prefix.is_empty() {
        drag = drag.prefix(RichText::new(format!("{prefix} ")).weak());
    }
    if !unit.is_empty() && !is_mixed {
        // A unit that counts things is in the plural.
        let unit = if before == 1.0 { singular(unit) } else { unit };
        let space = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
        drag = drag.suffix(RichText::new(format!("{space}{unit}")).weak());
    }
    let (_, rect) = ui.allocate_space(vec2(width, ROW));
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    ui.shrink_clip_rect(rect.expand(1.0));
    let mut response = ui.add(drag);
    if is_typed.get() {
        response.mark_changed();
        *value = copy;
    } else if copy.to_f64().total_cmp(&before).is_eq() || copy.to_f64() == before {
        response.flags.remove(egui::response::Flags::CHANGED);
    } else {
        *value = copy;
    }
    response
}

fn singular(unit: &str) -> &str {
    match unit {
        "doors away" => "door away",
        _ => unit.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.contains(' ')).unwrap_or(unit),
    }
}
