//! The waves as a spreadsheet: a row each, with a cursor that the keyboard moves.

use std::sync::Arc;

use egui::{Align2, Event, Id, Key, Modifiers, Rect, Response, RichText, ScrollArea, Sense};
use egui::{StrokeKind, TextEdit, TextStyle, Ui, pos2, vec2};
use locolib::waves::Wave;
use locolib::waves::edit::{Plan, Rows};

use super::cells::Column;
use super::{MANY, Source, WaveEditor};
use crate::look::roster;
use crate::theme::{Colours, GAP, ROW};
use crate::widgets::{Icon, command_button, count, sentence, severity_icon, toolbar, truncated};
use crate::{Command, Cx};

/// The widths of the row numbers, and of the least column.
const NUMBERS: f32 = 50.0;
const COLUMN: f32 = 58.0;

#[derive(Default)]
pub struct Table {
    /// The cursor's column. With none, whole rows are selected. Its row is the selected wave.
    column: Option<usize>,
    /// The row that Shift extends the selection from.
    anchor: usize,
    draft: Option<Draft>,
    /// Keys that were typed ahead, for the next cell.
    ahead: Vec<Event>,
    /// The cursor when it was last scrolled to.
    shown: (Option<usize>, Option<usize>),
}

/// A cell that is being typed in.
struct Draft {
    row: usize,
    column: usize,
    text: String,
}

/// Where the cells are on screen.
struct Sheet {
    columns: Vec<Column>,
    /// The left edge of each column, then those of the totals and of the end.
    edges: Vec<f32>,
    top: f32,
}

impl Sheet {
    fn new(ui: &Ui, columns: Vec<Column>, width: f32) -> Self {
        let wanted = |column: &Column| match column {
            Column::Enemy(name) => (name.chars().count() as f32 * 6.6 + 28.0).clamp(COLUMN, 140.0),
            Column::Marker | Column::Lanes(_) => 90.0,
            Column::Name | Column::WaitFor => 76.0,
            Column::Pool(_) => 170.0,
            _ => COLUMN + 6.0,
        };
        let widths: Vec<_> = columns.iter().map(wanted).chain([COLUMN]).collect();
        let stretch = ((width - NUMBERS) / widths.iter().sum::<f32>()).clamp(1.0, 1.8);
        let mut edges = vec![ui.max_rect().left() + NUMBERS];
        widths.iter().for_each(|width| edges.push(edges[edges.len() - 1] + width * stretch));
        Self { columns, edges, top: ui.max_rect().top() + ROW }
    }

    fn cell(&self, row: usize, column: usize) -> Rect {
        let top = self.top + row as f32 * ROW;
        Rect::from_x_y_ranges(self.edges[column]..=self.edges[column + 1], top..=top + ROW)
    }

    fn row(&self, row: usize) -> Rect {
        self.cell(row, self.columns.len()).with_min_x(self.edges[0] - NUMBERS)
    }
}

impl Table {
    pub fn is_in_cell(&self) -> bool {
        self.column.is_some()
    }

    /// Keeps Tab and the arrows from moving egui's focus, and lets a frame have the keys of one cell only.
    fn take_keyboard(&mut self, ui: &Ui) {
        let ahead = std::mem::take(&mut self.ahead);
        if !ui.memory(|memory| memory.has_focus(table_id()) || memory.has_focus(draft_id())) {
            return;
        }
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        ui.input_mut(|input| {
            input.events.splice(0..0, ahead);
            if let Some(last) = input.events.iter().position(leaves_cell) {
                let is_typing = |event: &mut Event| matches!(event, Event::Text(_) | Event::Key { pressed: true, .. });
                self.ahead = input.events.extract_if(last + 1.., is_typing).collect();
            }
        });
        if !self.ahead.is_empty() {
            ui.request_repaint();
        }
    }
}

impl WaveEditor {
    /// Fills the rest of `ui` with the table, under its toolbar.
    pub(crate) fn show_table(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>) {
        toolbar(ui, |ui| {
            command_button(ui, cx, Command::CopyWaves, Icon::ClipboardCopy, "Copy", false);
            command_button(ui, cx, Command::Paste, Icon::ClipboardPaste, "Paste", false);
            command_button(ui, cx, Command::SortWaves, Icon::ArrowDown01, "Sort by time", false);
            ui.separator();
            ui.weak(format!(
                "{}, {}. Click a cell and type.",
                count(source.len(), "wave"),
                count(source.summary.timeline.total.count as usize, "enemy")
            ));
        });
        self.table.take_keyboard(ui);
        let width = ui.available_width() - GAP;
        ScrollArea::both().auto_shrink(false).animated(false).show(ui, |ui| {
            let sheet = Sheet::new(ui, Column::all(cx.project, source), width);
            let whole = sheet.row(source.len()).with_min_y(sheet.top - ROW);
            ui.allocate_rect(whole, Sense::hover());
            let response = ui.interact(whole, table_id(), Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Table, true, "Wave table"));
            self.table.column = self.table.column.map(|column| column.min(sheet.columns.len() - 1));

            self.paint_rows(ui, cx, source, &sheet);
            self.type_in_cell(ui, cx, source, &sheet, &response);
            paint_header(ui, cx, &sheet);
            self.point(cx, source, &sheet, &response, ui.clip_rect().top() + ROW);
            if let Some(row) = self.lead.filter(|_| self.table.shown != (self.lead, self.table.column)) {
                let cell = sheet.cell(row, self.table.column.unwrap_or(0));
                ui.scroll_to_rect(cell.expand2(vec2(NUMBERS, ROW)), None);
            }
            self.table.shown = (self.lead, self.table.column);
        });
    }

    fn paint_rows(&self, ui: &Ui, cx: &Cx<'_>, source: &Source<'_>, sheet: &Sheet) {
        let (colours, painter, font) = (Colours::of(ui), ui.painter(), TextStyle::Body.resolve(ui.style()));
        let [first, last] = [ui.clip_rect().top(), ui.clip_rect().bottom()].map(|y| ((y - sheet.top) / ROW) as usize);
        let right = |cell: Rect, text: String, colour| {
            let at = cell.right_center() - vec2(GAP, 0.0);
            painter.with_clip_rect(cell).text(at, Align2::RIGHT_CENTER, text, font.clone(), colour);
        };
        for (row, wave) in source.waves.iter().enumerate().take(last + 1).skip(first) {
            let rect = sheet.row(row);
            if self.selected.contains(&row) {
                painter.rect_filled(rect, 0.0, colours.canvas.lerp_to_gamma(colours.accent, 0.16));
            }
            painter.hline(rect.x_range(), rect.bottom(), (1.0, colours.grid));
            right(rect.with_max_x(sheet.edges[0]), (row + 1).to_string(), colours.weak);
            if let Some(severity) = cx.problems.severity_in(&source.place.index(row)) {
                truncated(ui, rect.left_center() + vec2(3.0, 0.0), 20.0, severity_icon(ui, severity));
            }
            for (index, column) in sheet.columns.iter().enumerate() {
                let (cell, text) = (sheet.cell(row, index), column.text(wave));
                let id = Id::unique(("wave cell", row, index));
                let name = format!("{} of wave {}", column.title(), row + 1);
                ui.interact(cell, id, Sense::hover())
                    .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Cell, true, &name));
                painter.vline(cell.left(), cell.y_range(), (1.0, colours.grid));
                if column.is_number() {
                    right(cell, text, colours.text);
                } else {
                    truncated(ui, cell.left_center() + vec2(GAP, 0.0), cell.width() - GAP, text.into());
                }
            }
            right(
                sheet.cell(row, sheet.columns.len()),
                source.block(row).map(|block| block.total.count.to_string()).unwrap_or_default(),
                colours.weak,
            );
        }
        let at = sheet.cell(source.len(), 0).left_center() + vec2(GAP, 0.0);
        truncated(ui, at, 200.0, RichText::new("+ Click to add a wave").weak());
        if let Some((row, column)) = self.lead.zip(self.table.column) {
            painter.rect_stroke(sheet.cell(row, column), 0.0, (2.0, colours.accent), StrokeKind::Inside);
        }
    }

    /// A click moves the cursor, and a double click opens the cell. Above `header` there are no cells.
    fn point(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, sheet: &Sheet, response: &Response, header: f32) {
        let Some(pointer) = response.interact_pointer_pos().filter(|at| response.clicked() && at.y > header) else {
            return;
        };
        let row = ((pointer.y - sheet.top) / ROW) as usize;
        let column = sheet.edges.iter().rposition(|&edge| edge <= pointer.x);
        self.table.column = column.filter(|&column| column < sheet.columns.len());
        response.request_focus();
        if row >= source.len() {
            self.table.column = Some(0);
            self.select(cx, source, Rows::new(), None);
            return cx.run(Command::AddWave);
        }
        let modifiers = response.ctx.input(|input| input.modifiers);
        if modifiers.command {
            self.select(cx, source, &*self.selected ^ &Rows::from([row]), Some(row));
        } else {
            self.go_to(cx, source, row, modifiers.shift);
        }
        if let Some(column) = self.table.column.filter(|_| response.double_clicked()) {
            self.open_cell(&response.ctx, row, column, sheet.columns[column].text(&source.waves[row]));
        }
    }

    fn go_to(&mut self, cx: &mut Cx<'_>, source: &Source<'_>, row: usize, extend: bool) {
        let row = row.min(source.len() - 1);
        if !(extend && self.selected.contains(&self.table.anchor)) {
            self.table.anchor = self.lead.filter(|_| extend).unwrap_or(row);
        }
        self.select(cx, source, (row.min(self.table.anchor)..=row.max(self.table.anchor)).collect(), Some(row));
    }

    fn open_cell(&mut self, ctx: &egui::Context, row: usize, column: usize, text: String) {
        let mut state = egui::text_edit::TextEditState::default();
        state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::one(egui::text::CCursor::new(text.chars().count()))));
        state.store(ctx, draft_id());
        ctx.memory_mut(|memory| memory.request_focus(draft_id()));
        self.table.draft = Some(Draft { row, column, text });
    }

    fn type_in_cell(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, source: &Source<'_>, sheet: &Sheet, table: &Response) {
        // Waves that were added in this frame are selected already, and are not in `source` yet.
        let is_settled = self.selected.last().is_some_and(|&last| last < source.len());
        if let Some((row, column)) =
            self.lead.zip(self.table.column).filter(|_| is_settled && self.table.draft.is_none())
        {
            let what = &sheet.columns[column];
            if cx.command(Command::Delete) {
                let label = format!("clear {}", what.title().to_lowercase());
                let (rows, what) = (Arc::clone(&self.selected), what.clone());
                let clear = move |wave: &mut Wave| drop(what.write(wave, ""));
                if rows.len() > MANY {
                    source.rewrite(cx, &label, move |waves| {
                        rows.iter().for_each(|&row| clear(&mut waves[row]));
                        Arc::unwrap_or_clone(rows)
                    });
                } else {
                    source.change(cx, &label, rows.iter().copied(), |waves| waves.iter_mut().for_each(clear));
                }
            }
            let typed = if table.has_focus() { take_typed(ui) } else { String::new() };
            if !typed.is_empty() {
                self.open_cell(ui, row, column, typed);
            } else if cx.command(Command::Rename) || table.has_focus() && take_key(ui, Modifiers::NONE, Key::Enter) {
                self.open_cell(ui, row, column, what.text(&source.waves[row]));
            }
        }
        match self.table.draft.take().filter(|draft| draft.row < source.len() && draft.column < sheet.columns.len()) {
            Some(draft) => self.edit_draft(ui, cx, source, sheet, table, draft),
            None if table.has_focus() && source.len() > 0 => self.move_cursor(ui, cx, source, sheet),
            None => {}
        }
    }

    fn edit_draft(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx<'_>,
        source: &Source<'_>,
        sheet: &Sheet,
        table: &Response,
        mut draft: Draft,
    ) {
        let (column, cell) = (&sheet.columns[draft.column], sheet.cell(draft.row, draft.column));
        // The keys that leave the cell are held back from the field, and move the cursor once the text is in.
        let leaving: Vec<_> = ui.input_mut(|input| input.events.extract_if(.., |event| leaves_cell(event)).collect());
        let field = TextEdit::singleline(&mut draft.text).id(draft_id()).lock_focus(true).align(Align2::LEFT_CENTER);
        let field = ui.place(cell, field).accessible_name(format!("New {}", column.title().to_lowercase()));
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return table.request_focus();
        }
        let mut wave = source.waves[draft.row].clone();
        match (column.write(&mut wave, &draft.text), ui.memory(|memory| memory.has_focus(draft_id()))) {
            (Ok(()), true) if leaving.is_empty() => self.table.draft = Some(draft),
            (Ok(()), _) => {
                let label = format!("change {}", column.title().to_lowercase());
                source.carry_out(cx, &label, Plan::replace(source.waves, draft.row, wave));
                if !leaving.is_empty() {
                    table.request_focus();
                    ui.input_mut(|input| input.events.extend(leaving));
                    self.move_cursor(ui, cx, source, sheet);
                }
            }
            (Err(reason), true) => {
                ui.painter().rect_stroke(cell, 0.0, (2.0, Colours::of(ui).error), StrokeKind::Inside);
                field.show_tooltip_text(sentence(&reason));
                self.table.draft = Some(draft);
            }
            (Err(reason), false) => cx.notify(format!("Wave {} is as it was: {reason}.", draft.row + 1)),
        }
    }

    fn move_cursor(&mut self, ui: &Ui, cx: &mut Cx<'_>, source: &Source<'_>, sheet: &Sheet) {
        let (width, page) = (sheet.columns.len(), (ui.clip_rect().height() / ROW) as usize);
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let (row, column) = (self.lead.unwrap_or(0), self.table.column.unwrap_or(0));
            let (row, column) = match key {
                Key::ArrowUp => (row.saturating_sub(1), column),
                Key::ArrowDown | Key::Enter => (row + 1, column),
                Key::ArrowLeft => (row, column.saturating_sub(1)),
                Key::ArrowRight => (row, column + 1),
                Key::PageUp => (row.saturating_sub(page), column),
                Key::PageDown => (row + page, column),
                Key::Home => (if modifiers.command { 0 } else { row }, 0),
                Key::End => (if modifiers.command { source.len() } else { row }, width),
                Key::Tab => {
                    let cell = (row * width + column).saturating_add_signed(if modifiers.shift { -1 } else { 1 });
                    (cell / width, cell % width)
                }
                _ => continue,
            };
            self.table.column = Some(column.min(width - 1));
            ui.request_repaint();
            self.go_to(cx, source, row, modifiers.shift && key != Key::Tab);
        }
    }
}

fn table_id() -> Id {
    Id::unique("wave table")
}

/// Whether it is a key that ends typing in a cell.
fn leaves_cell(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter | Key::Tab | Key::ArrowUp | Key::ArrowDown, pressed: true, .. })
}

fn draft_id() -> Id {
    Id::unique("wave cell draft")
}

fn take_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(modifiers, key))
}

/// The text typed in this frame.
fn take_typed(ui: &Ui) -> String {
    let text = |event| if let Event::Text(text) = event { text } else { String::new() };
    ui.input_mut(|input| input.events.extract_if(.., |event| matches!(event, Event::Text(_))).map(text).collect())
}

/// The titles, which stay in view as the rows scroll.
fn paint_header(ui: &Ui, cx: &Cx<'_>, sheet: &Sheet) {
    let (colours, top) = (Colours::of(ui), ui.clip_rect().top().max(sheet.top - ROW));
    let header = Rect::from_x_y_ranges(ui.clip_rect().x_range(), top..=top + ROW);
    ui.painter().rect_filled(header, 0.0, colours.panel);
    let titles = sheet.columns.iter().map(|column| (column.title(), column.tip(), column.is_number()));
    for (index, (title, tip, is_number)) in
        titles.chain([("Total", "Its enemies, with every repeat.", true)]).enumerate()
    {
        let cell = Rect::from_x_y_ranges(sheet.cell(0, index).x_range(), header.y_range());
        let enemy = matches!(sheet.columns.get(index), Some(Column::Enemy(_)));
        let room = cell.width() - 2.0 * GAP - if enemy { 12.0 } else { 0.0 };
        let text = egui::WidgetText::from(RichText::new(title).size(12.5));
        let galley = text.into_galley(ui, Some(egui::TextWrapMode::Truncate), room, TextStyle::Body);
        let left = if is_number { cell.right() - GAP - galley.size().x } else { cell.left() + GAP };
        if enemy {
            roster::enemy_mark(ui.painter(), cx.project, title, pos2(left - 10.0, cell.center().y), 5.0);
        }
        ui.painter().galley(pos2(left, cell.center().y - galley.size().y / 2.0), galley, colours.weak);
        ui.interact(cell, Id::unique(("wave column", index)), Sense::hover()).on_hover_text(tip);
    }
}
