//! The Kit report tab: which room to build next.

use egui::{RichText, Sense, Ui, vec2};
use locolib::analysis::{KitReport, Shortage};
use locolib::problem::Path;

use super::charts::{self, Row};
use super::study::Lead;
use super::{PREVIEW, REPLAY, notes};
use crate::Cx;
use crate::look;
use crate::theme::{Colours, GAP, RADIUS};
use crate::widgets::{Icon, button, card, count, empty_state, page, swatch, truncated};

/// Returns the seed that was clicked.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, report: &KitReport) -> Option<Lead> {
    let seeds = count(report.levels as usize, "seed");
    let Some(worst) = report.shortages.first() else {
        let advice = format!("Over {seeds}, no piece was rejected and no room came again soon after itself.");
        empty_state(ui, Icon::CircleCheck, "The kit lacks nothing", &advice, |_| {});
        return None;
    };
    let colours = Colours::of(ui);
    page(ui, |ui| {
        card(ui, "Build next", "", |ui| advise(ui, cx, report, worst));
        let about = format!("In a level, on average over {seeds}. Click a bar to open the seed where it was worst.");
        card(ui, "What each shortage costs", &about, |ui| {
            ui.horizontal_wrapped(|ui| {
                swatch(ui, colours.error);
                ui.small("Retries: pieces rejected or undone   ");
                swatch(ui, colours.accent);
                ui.small(format!("Repeats: the same room again within {} rooms", KitReport::NEAR));
            });
            let mut lead = None;
            charts::rows(ui, &report.shortages, |ui, shortage| {
                let share = |count: u64| count as f64 / worst.cost() as f64;
                let label =
                    format!("{} ({})", shortage.subject().replace('`', ""), count(shortage.rooms.len(), "room"));
                let parts = [(share(shortage.retries), colours.error), (share(shortage.repeats), colours.accent)];
                let row = Row {
                    label: &label,
                    parts: &parts,
                    mark: None,
                    value: cost(report, shortage).into(),
                    value_width: 170.0,
                };
                let tip = format!("{}\nClick to open seed {}.", shortage.advice(), shortage.worst_seed);
                if row.show(ui).on_hover_text(notes::prose(ui, &tip, colours.text)).clicked() {
                    let tab = if shortage.retries > shortage.repeats { REPLAY } else { PREVIEW };
                    lead = Some(Lead { seed: shortage.worst_seed, tab, marked: shortage.rooms.clone() });
                }
            });
            lead
        })
    })
}

fn cost(report: &KitReport, shortage: &Shortage) -> String {
    let [retries, repeats] = [shortage.retries, shortage.repeats].map(|count| match report.per_level(count) {
        mean @ 100.0.. => format!("{mean:.0}"),
        mean @ 1.0.. => format!("{mean:.1}"),
        mean => format!("{mean:.2}"),
    });
    format!("{retries} retries, {repeats} repeats")
}

fn advise(ui: &mut Ui, cx: &mut Cx<'_>, report: &KitReport, worst: &Shortage) {
    let colours = Colours::of(ui);
    let mut advice = notes::prose(ui, &worst.advice(), colours.text);
    advice.sections.iter_mut().for_each(|section| section.format.font_id.size = 18.0);
    ui.label(advice);
    let stock = match worst.rooms.len() {
        0 => "The kit has no such room".to_owned(),
        rooms => format!("The kit has {} like that", count(rooms, "room")),
    };
    ui.weak(format!("{stock}, and the shortage costs a level {}.", cost(report, worst)));
    ui.add_space(GAP);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = GAP;
        worst.rooms.iter().take(12).for_each(|name| thumbnail(ui, cx, name));
    });
    ui.add_space(GAP);
    let room_type = Path::section("room_types").key(&worst.room_type);
    if button(ui, Icon::Shapes, &format!("Go to the rooms of type {}", worst.room_type)).clicked() {
        cx.select(room_type);
    }
}

fn thumbnail(ui: &mut Ui, cx: &mut Cx<'_>, name: &str) {
    let Some(room) = cx.project.rooms.get(name) else { return };
    let (rect, response) = ui.allocate_exact_size(vec2(104.0, 100.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Open {name}")));
    let colours = Colours::of(ui);
    let border = if response.hovered() || response.has_focus() { colours.accent } else { colours.line };
    ui.painter().rect(rect, RADIUS, colours.canvas, (1.0, border), egui::StrokeKind::Inside);
    let (picture, footer) = rect.shrink(8.0).split_top_bottom_at_y(rect.bottom() - 26.0);
    look::room::thumbnail(
        ui,
        picture,
        cx.project,
        room,
        cx.shelves.shelf.above(name, &room.asset),
        cx.tiles.room(name),
    );
    truncated(ui, footer.left_center() + vec2(0.0, 4.0), footer.width(), RichText::new(name).small());
    if response.clicked() {
        cx.select(Path::section("rooms").key(name));
    }
}
