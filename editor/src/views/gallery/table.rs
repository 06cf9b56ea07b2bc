//! Rooms as a table of their types, weights and use.

use std::cmp::Ordering;
use std::collections::HashMap;

use egui::{Id, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};
use locolib::Project;
use locolib::problem::Path;
use locolib::project::edit::levels_by_room;

use super::name_at;
use crate::document::patch::Entries;
use crate::live::Live;
use crate::text::some;
use crate::theme::{Colours, GAP, MARGIN, ROW};
use crate::widgets::{Band, Grid, Icon, glyph, number, severity_icon, truncated};
use crate::{Cx, look};

const HEIGHT: f32 = ROW + 6.0;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Types,
    Tags,
    Weight,
    Share,
    Doors,
    Levels,
}

/// Each with its title, its share of the width, and its tooltip.
const COLUMNS: [(Column, &str, f32, &str); 7] = [
    (Column::Name, "Room", 0.22, "Double-click a row to open the room."),
    (Column::Types, "Serves as", 0.16, "Its room types."),
    (Column::Tags, "Tags", 0.12, "Words to find it by."),
    (Column::Weight, "Weight", 0.10, "Drag or type. In a selected row, it sets all that are selected."),
    (Column::Share, "Share", 0.09, "Its weight, out of that of all the rooms of its first type."),
    (Column::Doors, "Doors", 0.08, "How many it has."),
    (Column::Levels, "Used in", 0.23, "The levels that can have it."),
];

#[derive(Default)]
pub struct Table {
    /// The column that it is sorted by, and whether downward.
    sorting: Option<(Column, bool)>,
    /// The rooms as they were last listed.
    order: Vec<usize>,
    /// [`levels_by_room`], by revision.
    levels: Live<u64, Vec<Vec<usize>>>,
}

/// What the columns need to know of the whole project.
struct Facts<'a> {
    project: &'a Project,
    levels: &'a [Vec<usize>],
    /// The sum of the weights of each type's rooms.
    totals: HashMap<&'a str, f64>,
}

impl<'a> Facts<'a> {
    fn of(project: &'a Project, levels: &'a [Vec<usize>]) -> Self {
        let mut totals = HashMap::new();
        for room in project.rooms.values() {
            room.types.iter().for_each(|name| *totals.entry(name.as_str()).or_default() += room.weight);
        }
        Self { project, levels, totals }
    }

    fn share(&self, index: usize) -> f64 {
        let room = &self.project.rooms[index];
        room.types
            .first()
            .map(|name| room.weight / self.totals[name.as_str()])
            .filter(|it| it.is_finite())
            .unwrap_or(0.0)
    }

    fn compare(&self, column: Column, a: usize, b: usize) -> Ordering {
        let (rooms, [first, second]) = (&self.project.rooms, [a, b].map(|index| &self.project.rooms[index]));
        match column {
            Column::Name => name_at(rooms, a).cmp(name_at(rooms, b)),
            Column::Types => first.types.cmp(&second.types),
            Column::Tags => first.tags.cmp(&second.tags),
            Column::Weight => first.weight.total_cmp(&second.weight),
            Column::Share => self.share(a).total_cmp(&self.share(b)),
            Column::Doors => first.doors.len().cmp(&second.doors.len()),
            Column::Levels => self.levels[a].len().cmp(&self.levels[b].len()),
        }
    }
}

/// The cells of a row.
fn cells(row: Rect) -> impl Iterator<Item = Rect> {
    let (mut left, width) = (row.left() + MARGIN, row.width() - MARGIN);
    COLUMNS.into_iter().map(move |(_, _, share, _)| {
        left += share * width;
        Rect::from_x_y_ranges(left - share * width..=left - GAP, row.y_range())
    })
}

impl Table {
    /// `rooms` are indices in the project.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, band: &mut Band, mut rooms: Vec<usize>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.show_titles(ui);
        self.levels.update_here(cx.revision, || levels_by_room(cx.project));
        let Some(levels) = self.levels.get() else { return };
        let (facts, all) = (Facts::of(cx.project, levels), &cx.project.rooms);
        // Rows hold still while a weight is being dragged or typed.
        let is_editing = ui.input(|input| input.pointer.any_down()) || ui.text_edit_focused();
        let mut before = self.order.clone();
        before.sort_unstable();
        if !is_editing || before != rooms {
            if let Some((column, is_down)) = self.sorting {
                rooms.sort_by(|&a, &b| if is_down { facts.compare(column, b, a) } else { facts.compare(column, a, b) });
            }
            self.order = rooms;
        }
        let names: Vec<_> = self.order.iter().map(|&index| name_at(all, index)).collect();
        let cell = vec2(ui.available_width(), HEIGHT);
        let grid = Grid { section: Path::section("rooms"), noun: "room", names: &names, columns: 1, cell, gap: 0.0 };
        grid.show(ui, cx, band, |ui, cx, response, row, selected| {
            crate::widgets::paint_row(ui, response, selected);
            show_row(ui, cx, &facts, response.rect, self.order[row], selected);
        });
    }

    fn show_titles(&mut self, ui: &mut Ui) {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        ui.painter().rect_filled(row, 0.0, Colours::of(ui).panel);
        for ((column, title, _, tip), cell) in COLUMNS.into_iter().zip(cells(row)) {
            let response = ui.interact(cell, Id::unique(("room column", title)), Sense::click());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Sort by {title}")));
            let direction = self.sorting.filter(|(own, _)| *own == column).map(|(_, is_down)| is_down);
            let arrow = direction.map(|is_down| glyph(if is_down { Icon::ArrowDown } else { Icon::ArrowUp }));
            let text = RichText::new(format!("{title} {}", arrow.unwrap_or_default())).size(12.5);
            truncated(ui, cell.left_center(), cell.width() + GAP, if response.hovered() { text } else { text.weak() });
            if response.on_hover_text(format!("{tip} Click to sort.")).clicked() {
                self.sorting = (direction != Some(true)).then_some((column, direction.is_some()));
            }
        }
    }
}

fn show_row(ui: &mut Ui, cx: &mut Cx<'_>, facts: &Facts<'_>, row: Rect, index: usize, selected: bool) {
    let (project, colours) = (facts.project, Colours::of(ui));
    let (name, room) = (name_at(&project.rooms, index), &project.rooms[index]);
    for ((column, ..), mut cell) in COLUMNS.into_iter().zip(cells(row)) {
        let text = match column {
            Column::Name => {
                let picture =
                    Rect::from_center_size(pos2(cell.left() + ROW / 2.0, cell.center().y), vec2(ROW, ROW - 2.0));
                look::room::icon(ui, picture, project, room);
                cell.min.x += ROW + GAP;
                if let Some(severity) = cx.problems.severity_in(&Path::section("rooms").key(name)) {
                    cell.max.x -= 16.0;
                    truncated(ui, cell.right_center(), 20.0, severity_icon(ui, severity));
                }
                RichText::new(name)
            }
            Column::Types => RichText::new(room.types.join(", ")).color(look::room_colour(project, room, colours)),
            Column::Tags => RichText::new(room.tags.join(", ")).weak(),
            Column::Weight => {
                edit_weight(ui, cx, cell.shrink2(vec2(0.0, 3.0)), index, selected);
                continue;
            }
            Column::Share => RichText::new(look::words::percent(facts.share(index))).weak(),
            Column::Doors => RichText::new(room.doors.len().to_string()),
            Column::Levels if facts.levels[index].is_empty() => RichText::new("no level").color(colours.warning),
            Column::Levels => {
                let names: Vec<_> = facts.levels[index].iter().map(|&level| name_at(&project.levels, level)).collect();
                RichText::new(names.join(", ")).weak()
            }
        };
        truncated(ui, cell.left_center(), cell.width(), text);
    }
}

fn edit_weight(ui: &mut Ui, cx: &mut Cx<'_>, cell: Rect, index: usize, selected: bool) {
    let (rooms, name) = (&cx.project.rooms, name_at(&cx.project.rooms, index));
    let (before, mut weight) = (rooms[index].weight, rooms[index].weight);
    let mut ui = ui.new_child(UiBuilder::new().id_salt(("weight", name)).max_rect(cell));
    ui.shrink_clip_rect(cell);
    let field = number(&mut weight, before.min(0.0)..=f64::MAX).min_size(vec2(cell.width().min(64.0), 0.0));
    if ui.add(field).accessible_name(format!("Weight of {name}")).changed() && weight.total_cmp(&before).is_ne() {
        let names = if selected { cx.selection.names_in(&Path::section("rooms")) } else { vec![name] };
        let label = format!("change the weight of {}", some(names.len(), "room"));
        let entries =
            Entries::of_map(|project| &mut project.rooms, names.into_iter().filter_map(|it| rooms.get_index_of(it)));
        cx.patch(&label, [entries.fill(|room| &mut room.weight, weight)]);
    }
}
