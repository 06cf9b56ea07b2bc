//! The Statistics tab.

use egui::{Color32, RichText, Ui};
use locolib::analysis::{Figure, Histogram, Measure, Odds, RoomOdds, Sweep};
use locolib::problem::Path;

use super::charts::{self, Row};
use super::figure::Tone;
use super::source::Source;
use super::study::Lead;
use super::{PREVIEW, REPLAY, notes};
use crate::Cx;
use crate::look::{self, words};
use crate::theme::Colours;
use crate::widgets::{Icon, card, count, glyph, page, sentence};

/// Returns the seed that was clicked.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, sweep: &Sweep) -> Option<Lead> {
    page(ui, |ui| {
        let mut lead = failures(ui, sweep);
        ui.columns(2, |columns| {
            let charts = [
                ("Rooms in a level", &sweep.sizes, "rooms", PREVIEW),
                ("Tries for a seed", &sweep.tries, "tries", REPLAY),
            ];
            for (ui, (title, histogram, unit, tab)) in columns.iter_mut().zip(charts) {
                if let Some(seed) = card(ui, title, &spread(histogram), |ui| charts::histogram(ui, histogram, unit)) {
                    lead = Some(Lead { seed, tab, marked: Vec::new() });
                }
            }
        });
        if sweep.failed < sweep.levels {
            structure(ui, cx, source, sweep);
            ui.columns(2, |columns| {
                odds(&mut columns[0], cx, source, sweep);
                weights(&mut columns[0], cx, source, sweep);
                lead = room_use(&mut columns[1], source, sweep).or(lead.take());
            });
        }
        lead
    })
}

fn spread(histogram: &Histogram) -> String {
    let Histogram { min, median, max, .. } = histogram;
    match histogram.bars.is_empty() {
        true => "No seed gave a level.".into(),
        false => format!("From {min} to {max}, typically {median}. Click a bar to open a seed."),
    }
}

fn failures(ui: &mut Ui, sweep: &Sweep) -> Option<Lead> {
    let (colours, seeds) = (Colours::of(ui), count(sweep.levels as usize, "seed"));
    if sweep.failed == 0 {
        ui.horizontal(|ui| {
            ui.label(RichText::new(glyph(Icon::CircleCheck)).size(18.0).color(colours.good));
            ui.heading(format!("All {seeds} give a level"));
        });
        return None;
    }
    let mut lead = None;
    let title = format!("{} of {seeds} give no level", sweep.failed);
    card(ui, &title, "By cause. Click a bar to replay the first such seed.", |ui| {
        charts::rows(ui, &sweep.failures, |ui, group| {
            let (label, share) = (sentence(&group.cause.replace('`', "")), group.count as f64 / sweep.levels as f64);
            let value = count(group.count as usize, "seed").into();
            let row = Row { label: &label, parts: &[(share, colours.error)], mark: None, value, value_width: 90.0 };
            if row
                .show(ui)
                .on_hover_ui(|ui| drop(ui.label(notes::prose(ui, &group.explanation, colours.text))))
                .clicked()
            {
                lead = Some(Lead { seed: group.seed, tab: REPLAY, marked: Vec::new() });
            }
        });
    });
    lead
}

fn room_use(ui: &mut Ui, source: &Source, sweep: &Sweep) -> Option<Lead> {
    let (colours, project, built) = (Colours::of(ui), source.project(), (sweep.levels - sweep.failed) as f64);
    let mut rooms: Vec<_> = sweep.rooms.iter().collect();
    // Rooms that never appear are the news, so they come first.
    rooms.sort_by_key(|used| (used.uses > 0, std::cmp::Reverse(used.uses)));
    let most = rooms.iter().map(|used| used.uses).max().unwrap_or(0).max(1) as f64;
    let mut lead = None;
    card(ui, "Room use", "Times in a level, on average. Click a bar to see the room in one.", |ui| {
        charts::rows(ui, rooms, |ui, used| {
            let template = project.rooms.get(used.room.as_str());
            let colour = template.map_or(colours.weak, |template| look::room_colour(project, template, colours));
            let (value, tip) = match used.uses {
                0 => (
                    RichText::new("never").color(colours.warning),
                    "No seed used it. Its doors may match no other's.".into(),
                ),
                uses => (
                    format!("{:.2}", uses as f64 / built).into(),
                    format!(
                        "In {:.1}% of levels.\nClick to open seed {}.",
                        100.0 * used.levels as f64 / built,
                        used.seed
                    ),
                ),
            };
            let row = Row {
                label: &used.room,
                parts: &[(used.uses as f64 / most, colour)],
                mark: None,
                value,
                value_width: 52.0,
            };
            if row.show(ui).on_hover_text(tip).clicked() && used.uses > 0 {
                lead = Some(Lead { seed: used.seed, tab: PREVIEW, marked: vec![used.room.clone()] });
            }
        });
    });
    lead
}

/// Odds with their label, their meaning, their colour and the field that sets them.
type OddsRow<'a> = (&'a Odds, String, String, Color32, Path);

fn odds_rows<'a>(source: &Source, sweep: &'a Sweep, colours: &Colours) -> Vec<OddsRow<'a>> {
    let (recipe, level) = (source.recipe(), Path::section("levels").key(source.name()));
    let (pacing, mut rows) = (level.field("pacing"), Vec::new());
    for (index, odds) in sweep.pacing.iter().enumerate() {
        let (label, when, place) = match index.checked_sub(1) {
            None => ("aggressive".into(), "no streak rule applies".into(), pacing.field("aggressive")),
            Some(index) => {
                let rule = &recipe.pacing.streaks[index];
                let streak = format!("{} {}", rule.count, Tone::Group(rule.after).name());
                (format!("… after {streak}"), format!("it follows {streak}"), pacing.field("streaks").index(index))
            }
        };
        rows.push((
            odds,
            label,
            format!("That a room of a run is aggressive, where {when}."),
            colours.aggressive,
            place,
        ));
    }
    let runs = recipe.links.iter().filter(|link| link.run.is_some()).count();
    for share in sweep.types.iter().filter(|share| share.odds.asked < 1.0) {
        let (link, name) = (&recipe.links[share.link], &share.room_type);
        let label = if runs > 1 { format!("{name}, {} → {}", link.from, link.to) } else { name.to_string() };
        let about = format!("The share of {name} within its group, from {} to {}.", link.from, link.to);
        let place = level.field("links").index(share.link).field("run").field("types");
        rows.push((&share.odds, label, about, look::type_colour(source.project(), name, colours), place));
    }
    rows.retain(|row| row.0.draws > 0);
    rows
}

fn odds(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, sweep: &Sweep) {
    let colours = Colours::of(ui);
    card(ui, "Odds delivered and asked", "The bar is what the levels have, and the mark what the recipe asks.", |ui| {
        let rows = odds_rows(source, sweep, colours);
        if rows.is_empty() {
            ui.weak("This recipe leaves no choice of type to chance.");
        }
        charts::rows(ui, rows, |ui, (odds, label, about, colour, place)| {
            let figure = Figure { label, place, measure: Measure::Odds(*odds), is_skewed: odds.is_skewed() };
            figure_row(ui, cx, source, &figure, &about, colour);
        });
    });
}

/// Optional nodes and links, branches, joins, special rooms and props.
fn structure(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, sweep: &Sweep) {
    let (figures, colours) = (sweep.figures(source.recipe()), Colours::of(ui));
    if figures.is_empty() {
        return;
    }
    card(
        ui,
        "What varies by seed",
        "Delivered, then asked. The bar is what the levels have, and the mark what the recipe asks.",
        |ui| {
            charts::rows(ui, &figures, |ui, figure| {
                figure_row(ui, cx, source, figure, &sentence(&figure.label), colours.special);
            });
            for special in sweep.special.iter().chain(&sweep.specials) {
                let share = 100.0 * special.levels as f64 / (sweep.levels - sweep.failed) as f64;
                let held = if special.capped > 0 { " The most allowed holds the odds down." } else { "" };
                ui.weak(format!(
                    "{share:.0}% of levels have a special room, and {} did not fit.{held}",
                    special.blocked
                ));
            }
        },
    );
}

fn weights(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, sweep: &Sweep) {
    if sweep.weights.is_empty() {
        return;
    }
    let (colours, [least, most]) = (Colours::of(ui), RoomOdds::FAIR);
    let mut shares: Vec<_> = sweep.weights.iter().collect();
    shares.sort_by_key(|share| !share.is_skewed());
    let about = format!("Each room's share of its type. It should get {least} to {most} times what its weight asks.");
    card(ui, "Room weights", &about, |ui| {
        charts::rows(ui, shares, |ui, share| {
            let figure = Figure {
                label: format!("{} as {}", share.room, share.room_type),
                place: Path::section("rooms").key(&share.room).field("weight"),
                measure: Measure::Odds(share.odds),
                is_skewed: share.is_skewed(),
            };
            let held = if share.constrained { " Constraints overrule the weights of this type." } else { "" };
            let about = format!("Its share of the places of this type that it has doors enough for.{held}");
            figure_row(ui, cx, source, &figure, &about, look::type_colour(source.project(), &share.room_type, colours));
        });
    });
}

/// A bar of what was delivered, with a mark at what was asked. A click leads to the field.
fn figure_row(ui: &mut Ui, cx: &mut Cx<'_>, source: &Source, figure: &Figure, about: &str, colour: Color32) {
    let (bar, mark, text) = match figure.measure {
        Measure::Odds(Odds { asked, delivered, .. }) => {
            (delivered, Some(asked), format!("{:.0}% / {:.0}%", 100.0 * delivered, 100.0 * asked))
        }
        Measure::Amount(amount) => {
            let [min, max] = amount.asked.map(f64::from);
            let middle = amount.even.then_some(min.midpoint(max) / max.max(1.0));
            (amount.mean / max.max(1.0), middle, format!("{:.1} / {}", amount.mean, words::range(amount.asked)))
        }
    };
    let (asked, delivered, draws) = (figure.measure.asked(), figure.measure.delivered(), figure.measure.draws());
    let (mut value, mut tip) =
        (RichText::new(&text), format!("{about}\nAsked {asked}, delivered {delivered}, in {draws} draws."));
    if figure.is_skewed {
        value = RichText::new(text + " !").color(Colours::of(ui).warning);
        tip += " That is further off than chance explains.";
    }
    let row = Row { label: &figure.label, parts: &[(bar, colour)], mark, value, value_width: 92.0 };
    if row.show(ui).on_hover_text(tip + "\nClick to go to its field.").clicked() {
        cx.reveal(source.written_at(figure.place.clone()));
    }
}
