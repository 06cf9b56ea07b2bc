//! The timeline of a table's waves, with a band for each lane.

use std::collections::BTreeMap;

use super::{COLOURS, HEADING, Legend, MARGIN, Svg, begin};
use crate::export::Options;
use crate::export::exporter::Exporter;
use crate::export::text::{Xml, put};
use crate::palette::{Colour, Palette};
use crate::project::Scenario;
use crate::waves::{Block, Wave};

/// In pixels.
const WIDTH: f64 = 1100.0;
const BANDS: f64 = 330.0;
const LEAST_BAND: f64 = 70.0;
const LEFT: f64 = MARGIN + 72.0;
const LEAST_BAR: f64 = 10.0;
/// Of a wave that repeats more often, only this many arrivals are drawn, evenly spread.
const MOST_BARS: u64 = 50;

impl Exporter for Svg {
    fn write(&self, scenario: &Scenario, _: &Options) -> String {
        let Palette { aggressive, passive, special, key, door, weak, text, .. } = COLOURS;
        let (table, timeline) = (&scenario.table, scenario.timeline());
        let colour = |enemy: &str| -> Colour {
            let colours = [aggressive, passive, special, key, door, weak];
            colours[timeline.enemies.get_index_of(enemy).unwrap_or_default() % colours.len()]
        };
        let meanings = timeline.enemies.iter().map(|(name, tally)| (format!("{name} × {}", tally.count), colour(name)));
        let (legend, lanes) = (Legend::new(meanings, WIDTH), table.all_lanes());
        let band = (BANDS / lanes.len() as f64).max(LEAST_BAND);
        let bottom = HEADING + band * lanes.len() as f64 + 44.0;
        let mut out = begin([WIDTH, bottom + legend.height()], &scenario.name, &subtitle(scenario));

        let seconds = timeline.end.max(10.0);
        let per_second = (WIDTH - LEFT - MARGIN - LEAST_BAR) / seconds;
        write_axes(&mut out, &lanes, band, seconds, per_second);
        let feet: BTreeMap<&str, f64> =
            (1..).zip(lanes).map(|(n, lane)| (lane, HEADING + band * f64::from(n))).collect();
        let threat = |enemy: &str| scenario.threat(enemy);
        let size = |wave: &Wave, arrival: u64| wave.mean_counts(arrival, &threat).map(|(_, count)| count).sum::<f64>();
        let rows = || table.waves.iter().zip(&timeline.blocks);
        let tallest = rows().flat_map(|(wave, block)| {
            let share = 1.0 / wave.lanes_among(&table.lanes).len() as f64;
            drawn_arrivals(block).map(move |arrival| share * size(wave, arrival))
        });
        let per_enemy = (band - 20.0) / tallest.fold(4.0, f64::max);
        for (index, (wave, block)) in rows().enumerate() {
            let (own, width) = (wave.lanes_among(&table.lanes), (block.stream() * per_second).max(LEAST_BAR));
            let spawns: Vec<_> = wave.mean_counts(0, &threat).map(|(enemy, n)| format!("{enemy} × {n:.0}")).collect();
            put!(out, "<g opacity=\"{}\">", if block.waits { 0.55 } else { 0.9 });
            put!(out, "<title>wave {}, {}: {}</title>", index + 1, Xml(&own.join(", ")), Xml(&spawns.join(", ")));
            for arrival in drawn_arrivals(block) {
                let x = LEFT + (block.start + wave.rhythm().offset(arrival)) * per_second;
                for (position, lane) in own.iter().enumerate() {
                    let mut y = feet[lane] - 1.0;
                    for (enemy, count) in wave.mean_counts(arrival, &threat).filter(|&(_, count)| count > 0.0) {
                        let (height, fill) = (count / own.len() as f64 * per_enemy, colour(enemy));
                        put!(out, "<path d=\"M{x:.1},{y:.1}h{width:.1}v-{height:.1}h-{width:.1}z\" fill=\"{fill}\"/>");
                        y -= height;
                    }
                    // The arrival's size stands once, in the first lane that it takes.
                    if position == 0 {
                        put!(out, "<text x=\"{:.1}\" y=\"{:.1}\" fill=\"{text}\"", x + width / 2.0, y - 4.0);
                        put!(out, " font-size=\"11\" text-anchor=\"middle\">{:.0}</text>", size(wave, arrival));
                    }
                }
            }
            out.push_str("</g>\n");
        }
        out + &legend.end(bottom)
    }
}

fn drawn_arrivals(block: &Block) -> impl Iterator<Item = u64> + use<> {
    (0..block.arrivals).step_by(block.arrivals.div_ceil(MOST_BARS).max(1) as usize)
}

fn subtitle(scenario: &Scenario) -> String {
    let (waves, timeline) = (&scenario.table.waves, scenario.timeline());
    let about = if waves.iter().any(Wave::varies) { "about " } else { "" };
    let mut subtitle = format!("{} waves · {about}{} enemies", waves.len(), timeline.total.count);
    if scenario.is_endless() {
        subtitle += " so far, and it goes on for good";
    }
    if timeline.blocks.iter().any(|block| block.waits) {
        subtitle += " · a pale wave waits for something, and stands at its earliest time";
    }
    subtitle
}

fn write_axes(out: &mut String, lanes: &[&str], band: f64, seconds: f64, per_second: f64) {
    let (weak, height) = (COLOURS.weak, band * lanes.len() as f64);
    put!(out, "<g fill=\"{weak}\">\n");
    for (number, lane) in (1..).zip(lanes) {
        let foot = HEADING + band * f64::from(number);
        put!(out, "<path d=\"M{MARGIN},{foot:.1}H{}\" stroke=\"{weak}\"/>", WIDTH - MARGIN);
        put!(out, "<text x=\"{MARGIN}\" y=\"{:.1}\">{}</text>\n", foot - 10.0, Xml(lane));
    }
    let steps = [1, 2, 5, 10, 15, 30].into_iter().chain((0..50).map(|doublings| 60u64 << doublings));
    let step = { steps }.find(|&step| step as f64 * 14.0 >= seconds).unwrap_or(u64::MAX);
    for time in (0..=seconds as u64 / step).map(|tick| tick * step) {
        let (x, y) = (LEFT + time as f64 * per_second, HEADING + height + 22.0);
        put!(out, "<path d=\"M{x:.1},{HEADING}v{height:.1}\" stroke=\"{weak}\" opacity=\"0.18\"/>");
        put!(out, "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"middle\">{}:{:02}</text>\n", time / 60, time % 60);
    }
    out.push_str("</g>\n");
}
