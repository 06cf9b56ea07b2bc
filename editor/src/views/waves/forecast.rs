//! The threat of each arrival as a curve, with its spread over seeds.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Response, Ui, pos2};
use locolib::analysis::Forecast;

use super::charts::Strip;
use super::{Source, clock};
use crate::look::roster;
use crate::theme::Colours;
use crate::{Cx, widgets};

/// How near the pointer must be to an arrival to ask about it, in points.
const REACH: f32 = 14.0;
/// Without room above it, a level curve would lie on the strip's border.
const HEADROOM: f64 = 1.25;

/// Each wave that repeats has a curve of its own, in the colour of its first enemy. All the others share one.
pub fn show(
    ui: &Ui,
    cx: &Cx<'_>,
    response: &Response,
    mut strip: Strip<'_>,
    source: &Source<'_>,
    arrivals: &[Forecast],
) {
    let (colours, [from, to]) = (Colours::of(ui), strip.axis.visible());
    let in_view = arrivals.iter().filter(|arrival| (from..=to).contains(&arrival.time));
    let most = in_view.map(|arrival| arrival.threat.high).fold(1.0, f64::max);
    strip.top = most * HEADROOM;
    strip.label(ui, "Threat", &format!("up to {most:.0}"), colours);

    let mut curves: BTreeMap<Option<usize>, Vec<&Forecast>> = BTreeMap::new();
    // After an edit these are for a moment those of the table before it.
    for arrival in arrivals.iter().filter(|arrival| arrival.wave < source.len()) {
        curves.entry(Some(arrival.wave).filter(|&row| source.waves[row].arrivals() > 1)).or_default().push(arrival);
    }
    let at = |arrival: &Forecast, threat: f64| pos2(strip.axis.x(arrival.time), strip.y(threat));
    for (row, curve) in curves {
        let enemy = row.and_then(|row| source.waves[row].enemies().next());
        let colour: Color32 = enemy.map_or(colours.text, |enemy| roster::enemy_colour(cx.project, enemy, colours));
        let spread = |arrival: &&Forecast| [at(arrival, arrival.threat.high), at(arrival, arrival.threat.low)];
        let below = |arrival: &&Forecast| [at(arrival, arrival.threat.median), at(arrival, 0.0)];
        widgets::band(&strip.painter, curve.iter().map(below), colour.gamma_multiply(0.08));
        widgets::band(&strip.painter, curve.iter().map(spread), colour.gamma_multiply(0.25));
        let line: Vec<Pos2> = curve.iter().map(|arrival| at(arrival, arrival.threat.median)).collect();
        if line.len() as f32 * 8.0 < strip.rect.width() {
            for (arrival, &point) in curve.iter().zip(&line) {
                strip.painter.line_segment([at(arrival, 0.0), point], (1.0, colour.gamma_multiply(0.4)));
                strip.painter.line_segment(spread(arrival), (1.0, colour));
                strip.painter.circle_filled(point, 2.5, colour);
            }
        }
        strip.painter.line(line, (1.5, colour));
    }

    let Some(pointer) = response.hover_pos().filter(|_| !response.is_pointer_button_down_on()) else { return };
    let distance = |arrival: &&Forecast| at(arrival, arrival.threat.median).distance(pointer);
    let nearest = arrivals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let text = match nearest.filter(|arrival| distance(arrival) < REACH) {
        Some(Forecast { wave, arrival, time, threat }) => format!(
            "Wave {}, arrival {}, at {}\nThreat {:.0}. 8 seeds in 10: {:.0} to {:.0}",
            wave + 1,
            arrival + 1,
            clock(*time, false),
            threat.median,
            threat.low,
            threat.high
        ),
        None => "The threat of each arrival, times its strength. The band holds 8 seeds in 10.".to_owned(),
    };
    response.clone().on_hover_text_at_pointer(text);
}
