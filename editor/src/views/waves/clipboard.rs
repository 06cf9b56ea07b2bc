//! Copies and pastes waves as the cells of a spreadsheet.

use egui::{Event, Ui, ViewportCommand};
use locolib::export::copied_waves;
use locolib::import::{WaveOptions, pasted_waves};
use locolib::waves::edit;

use super::{Source, WaveEditor};
use crate::look::lanes::Lane;
use crate::widgets::count;
use crate::{Command, Cx};

/// The window system turns Ctrl+C, X and V into events of their own, so they are no command's keys.
pub fn exchange(editor: &mut WaveEditor, ui: &Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
    if cx.command(Command::PasteWaves) {
        ui.send_viewport_cmd(ViewportCommand::RequestPaste);
    }
    if source.len() > 0 && cx.command(Command::CopyWaves) {
        copy(editor, ui, cx, source);
    }
    if ui.text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy if source.len() > 0 => copy(editor, ui, cx, source),
            Event::Cut if !editor.selected.is_empty() => {
                copy(editor, ui, cx, source);
                editor.delete(cx, source);
            }
            Event::Paste(text) => paste(editor, cx, source, &text),
            _ => {}
        }
    }
}

/// With nothing selected, it copies the whole table.
fn copy(editor: &WaveEditor, ui: &Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
    let waves =
        if editor.selected.is_empty() { source.waves.to_vec() } else { edit::extract(source.waves, &editor.selected) };
    ui.copy_text(copied_waves(&waves));
    cx.notify(format!("Copied {}, to paste here or in a spreadsheet.", count(waves.len(), "wave")));
}

/// Adds to the table, or replaces it if all of its several waves are selected.
fn paste(editor: &mut WaveEditor, cx: &mut Cx<'_>, source: &Source<'_>, text: &str) {
    let options = WaveOptions { markers: matches!(source.lanes[0], Lane::Marker(_)), ..WaveOptions::default() };
    let pasted = match pasted_waves(text, &cx.project.enemies, &options) {
        Ok(pasted) => pasted,
        Err(error) => return cx.alert("Nothing was pasted", error),
    };
    let (what, replaces) =
        (count(pasted.waves.len(), "wave"), source.len() > 1 && editor.selected.len() == source.len());
    let label = format!("paste {what}");
    if replaces {
        source.carry_out(cx, &label, edit::Plan::remove(source.waves, &editor.selected));
    }
    let rows =
        source.carry_out(cx, &label, edit::Plan::insert(if replaces { &[] } else { source.waves }, pasted.waves));
    editor.select(cx, source, rows, None);
    let how = if replaces { " in place of the table." } else { ". To replace the table, select all of it first." };
    cx.notify(format!("Pasted {what}{how}"));
    if !pasted.notes.is_empty() {
        cx.alert(format!("Pasted {what}, with notes"), pasted.notes.join("\n"));
    }
}
