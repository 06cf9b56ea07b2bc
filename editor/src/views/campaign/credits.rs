//! Credits from stage to stage, and where players go broke.

use egui::{Align2, Id, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use locolib::analysis::{CampaignOdds, StageOdds};

use crate::look::roster;
use crate::theme::{CANVAS_FONT, Colours};
use crate::widgets;

const GUTTER: f32 = 62.0;
/// The height of each row of text under the chart.
const LINE: f32 = 18.0;

/// It takes its room even before there are odds, so that the page does not jump.
pub fn show(ui: &mut Ui, odds: Option<&CampaignOdds>, is_current: bool) {
    let colours = Colours::of(ui);
    ui.multiply_opacity(if is_current { 1.0 } else { 0.5 });
    ui.label(odds.map_or("Playing the campaign…".to_owned(), summary));
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), (ui.available_width() * 0.22).clamp(140.0, 300.0)));
    let Some(odds) = odds else { return };
    let (painter, plot) =
        (ui.painter(), Rect::from_min_max(whole.min + vec2(GUTTER, 8.0), whole.max - vec2(0.0, 2.0 * LINE + 4.0)));
    let reached = odds.stages.iter().take_while(|stage| stage.reached > 0).map(|stage| stage.credits);
    let bands: Vec<_> = reached.chain((odds.finished > 0).then_some(odds.final_credits)).collect();
    let highest = bands.iter().map(|band| band.high).fold(100.0, f64::max);
    let round = 10f64.powf(highest.log10().floor());
    let (top, pitch) = ((highest / round).ceil() * round, plot.width() / (odds.stages.len() + 1) as f32);
    let at = |index: usize, credits: f64| {
        pos2(plot.left() + (index as f32 + 0.5) * pitch, plot.bottom() - (credits / top) as f32 * plot.height())
    };
    let note = |y: f32, text: String| {
        painter.text(pos2(plot.left() - 8.0, y), Align2::RIGHT_CENTER, text, CANVAS_FONT, colours.weak)
    };

    for credits in [0.0, top / 2.0, top] {
        painter.hline(plot.x_range(), at(0, credits).y, (1.0, colours.line));
        note(at(0, credits).y, format!("{credits:.0}"));
    }
    let edges = bands.iter().enumerate().map(|(index, band)| [at(index, band.high), at(index, band.low)]);
    widgets::band(painter, edges, colours.key.gamma_multiply(0.22));
    let medians: Vec<_> = bands.iter().enumerate().map(|(index, band)| at(index, band.median)).collect();
    medians.iter().for_each(|&point| _ = painter.circle_filled(point, 3.0, colours.key));
    painter.add(Shape::line(medians, Stroke::new(2.0, colours.key)));

    let [names, broke] = [0.5, 1.5].map(|line| plot.bottom() + 4.0 + line * LINE);
    note(names, "mission".into());
    note(broke, "go broke".into());
    let every = (34.0 / pitch).ceil() as usize;
    for (index, stage) in odds.stages.iter().enumerate() {
        let column = Rect::from_center_size(pos2(at(index, 0.0).x, whole.center().y), vec2(pitch, whole.height()));
        let response = ui.interact(column, Id::unique(("credits", index)), Sense::hover());
        if response.on_hover_ui(|ui| drop(ui.label(explain(stage, odds.runs)))).hovered() {
            painter.rect_filled(column, 4.0, colours.text.gamma_multiply(0.05));
        }
        if index % every == 0 {
            let colour = if stage.broke > 0 { colours.error } else { colours.weak };
            painter.text(pos2(column.center().x, names), Align2::CENTER_CENTER, index + 1, CANVAS_FONT, colours.text);
            painter.text(
                pos2(column.center().x, broke),
                Align2::CENTER_CENTER,
                percent(stage.broke, odds.runs),
                CANVAS_FONT,
                colour,
            );
        }
    }
    painter.text(pos2(at(odds.stages.len(), 0.0).x, names), Align2::CENTER_CENTER, "end", CANVAS_FONT, colours.text);
}

fn percent(part: u64, whole: u64) -> String {
    match part as f64 / whole as f64 * 100.0 {
        percent if part > 0 && percent < 1.0 => "<1%".to_owned(),
        percent if part < whole && percent > 99.0 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn summary(odds: &CampaignOdds) -> String {
    let share = |count: fn(&StageOdds) -> u64| percent(odds.stages.iter().map(count).sum(), odds.runs);
    let (finish, broke, give_up) =
        (percent(odds.finished, odds.runs), share(|stage| stage.broke), share(|stage| stage.gave_up));
    format!("{finish} finish, {broke} go broke and {give_up} give up.")
}

fn explain(stage: &StageOdds, runs: u64) -> String {
    let StageOdds { mission, reached, credits, broke, .. } = stage;
    format!(
        "{mission}\n{reached} of {runs} players get here, with {:.0} to {:.0} credits.\n\
         They need {:.1} tries, and {broke} go broke.\nWith enough credits they take {}.",
        credits.low,
        credits.high,
        stage.tries as f64 / (*reached).max(1) as f64,
        roster::loadout_in_words(&stage.loadout),
    )
}
