//! The rooms that a redraw keeps, in a generated level or a frozen one.

use std::collections::BTreeSet;

use egui::Ui;
use locolib::level::{Change, Level};

use super::menu::Ask;
use super::picture::Picture;
use super::stage::Stage;
use crate::widgets::{Icon, command_button};
use crate::{Command, Cx};

pub fn show_tools(ui: &mut Ui, cx: &mut Cx<'_>, stage: &Stage) {
    command_button(ui, cx, Command::PinTool, Icon::Pin, "Pin", stage.pinning);
    command_button(ui, cx, Command::Redraw, Icon::RefreshCw, "Redraw", false)
        .on_disabled_hover_text("Pin the rooms to keep first.");
    command_button(ui, cx, Command::Unpin, Icon::PinOff, "", false);
}

/// Gives a redraw, if that is asked for.
pub fn run_commands(cx: &mut Cx<'_>, stage: &mut Stage, pins: &mut BTreeSet<usize>) -> Option<Change> {
    stage.pinning ^= cx.command(Command::PinTool);
    if !pins.is_empty() && cx.command(Command::Unpin) {
        pins.clear();
    }
    (!pins.is_empty() && cx.command(Command::Redraw)).then(|| Change::Redraw { keep: pins.iter().copied().collect() })
}

/// Gives the change that `ask` is, unless it is about pins.
pub fn carry_out(ask: Ask, pins: &mut BTreeSet<usize>, picture: &Picture) -> Option<Change> {
    match ask {
        Ask::TogglePin(id) if pins.remove(&id) => {}
        Ask::TogglePin(id) => pins.extend([id]),
        Ask::PinTheWayTo(id) => pins.extend(picture.way_to(id)),
        Ask::Change(change) => return Some(change),
    }
    None
}

/// The pins of `old` whose rooms stand in `new` too, by their ids there.
pub fn followed(pins: &BTreeSet<usize>, old: &Level, new: &Level) -> BTreeSet<usize> {
    let ids = if pins.is_empty() { Vec::new() } else { old.ids_in(new) };
    pins.iter().filter_map(|&id| *ids.get(id)?).collect()
}
