//! The timeline of a table's waves, with a band for each lane.

use std::collections::BTreeMap;

use super::{COLOURS, HEADING, Legend, MARGIN, Svg, begin};
use crate::export::Options;
use crate::export::exporter::Exporter;
use crate::export::text::{Xml, put};
use crate::palette::{Colour, Palette};
use crate::project::Scenario;
use crate::waves::{Block, Wave};
use crate::wording::counted;

/// In pixels.
const WIDTH: f64 = 1100.0;
const BANDS: f64 = 330.0;
const LEAST_BAND: f64 = 70.0;
const LEFT: f64 = MARGIN + 72.0;
const LEAST_BAR: f64 = 10.0;
/// Of a wave that repeats more often, only this many arrivals are drawn, evenly spread.
const MOST_BARS: u64 = 50;
/// More bars than this could not be told apart, so the rest may hide each other.
const MOST_PILED: usize = 1000;

impl Exporter for Svg {
    fn write(&self, scenario: &Scenario, _: &Options) -> String {
        let Palette { aggressive, passive, special, key, door, weak, text, canvas, .. } = COLOURS;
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
        let mut bars = bars(scenario, &timeline.blocks, per_second);
        pile_up(&mut bars);
        let per_enemy = (band - 20.0) / bars.iter().map(Bar::top).fold(4.0, f64::max);
        for bars in bars.chunk_by(|a, b| a.row == b.row) {
            let row = bars[0].row;
            let (wave, own) = (&table.waves[row], table.waves[row].lanes_among(&table.lanes));
            let spawns: Vec<_> = wave.mean_counts(0, &threat).map(|(enemy, n)| format!("{enemy} × {n:.0}")).collect();
            put!(out, "<g opacity=\"{}\">", if timeline.blocks[row].waits { 0.6 } else { 0.9 });
            put!(out, "<title>wave {}, {}: {}</title>", row + 1, Xml(&own.join(", ")), Xml(&spawns.join(", ")));
            for &Bar { arrival, lane, x, width, size, base, .. } in bars {
                // A pixel parts it from the next.
                let (width, mut y) = ((width - 1.0).max(1.0), feet[lane] - 1.0 - base * per_enemy);
                for (enemy, count) in wave.mean_counts(arrival, &threat).filter(|&(_, count)| count > 0.0) {
                    let (height, fill) = (count / own.len() as f64 * per_enemy, colour(enemy));
                    put!(out, "<path d=\"M{x:.1},{y:.1}h{width:.1}v-{height:.1}h-{width:.1}z\" fill=\"{fill}\"/>");
                    y -= height;
                }
                // The arrival's size stands once, in the first lane that it takes: in its bar, if that has room.
                if lane == own[0] {
                    let has_room = size * per_enemy >= 14.0 && width >= 14.0;
                    let (y, ink) = if has_room { (y + 11.0, canvas) } else { (y - 4.0, text) };
                    put!(out, "<text x=\"{:.1}\" y=\"{y:.1}\" fill=\"{ink}\"", x + width / 2.0);
                    put!(out, " font-size=\"11\" text-anchor=\"middle\">{:.0}</text>", size * own.len() as f64);
                }
            }
            out.push_str("</g>\n");
        }
        out + &legend.end(bottom)
    }
}

/// One arrival in one lane. `x` and `width` are in pixels, and `size` and `base` in enemies.
struct Bar<'a> {
    row: usize,
    arrival: u64,
    lane: &'a str,
    x: f64,
    width: f64,
    size: f64,
    base: f64,
}

impl Bar<'_> {
    fn top(&self) -> f64 {
        self.base + self.size
    }
}

/// In the order of the rows. A bar ends where the next of its own row begins, at the latest.
fn bars<'a>(scenario: &'a Scenario, blocks: &[Block], per_second: f64) -> Vec<Bar<'a>> {
    let mut bars = Vec::new();
    for (row, (wave, block)) in scenario.table.waves.iter().zip(blocks).enumerate() {
        let (lanes, step) = (wave.lanes_among(&scenario.table.lanes), block.arrivals.div_ceil(MOST_BARS).max(1));
        let left = |arrival| LEFT + (block.start + wave.rhythm().offset(arrival)) * per_second;
        for arrival in (0..block.arrivals).step_by(step as usize) {
            let (x, next) = (left(arrival), arrival.saturating_add(step));
            let room = if next < block.arrivals { left(next) - x } else { f64::INFINITY };
            let width = (block.stream() * per_second).max(LEAST_BAR).min(room);
            let counts =
                wave.mean_counts(arrival, &|enemy| scenario.threat(enemy)).map(|(_, count)| count).sum::<f64>();
            let size = counts / lanes.len() as f64;
            bars.extend(lanes.iter().map(|&lane| Bar { row, arrival, lane, x, width, size, base: 0.0 }));
        }
    }
    bars
}

/// Lifts each bar to the lowest place where it hides none of an earlier row.
fn pile_up(bars: &mut [Bar]) {
    for index in 1..bars.len().min(MOST_PILED) {
        let Bar { lane, x, width, size, .. } = bars[index];
        let is_in_the_way =
            |other: &&Bar| other.lane == lane && other.x + other.width > x + 0.5 && x + width > other.x + 0.5;
        let mut others: Vec<_> = bars[..index].iter().filter(is_in_the_way).collect();
        others.sort_by(|a, b| a.base.total_cmp(&b.base));
        let lift = |base: f64, other: &Bar| if other.base < base + size { base.max(other.top()) } else { base };
        bars[index].base = others.into_iter().fold(0.0, lift);
    }
}

fn subtitle(scenario: &Scenario) -> String {
    let (waves, timeline) = (&scenario.table.waves, scenario.timeline());
    let about = if waves.iter().any(Wave::varies) { "about " } else { "" };
    let mut subtitle = format!("{} · {about}{}", counted(waves.len(), "wave"), counted(timeline.total.count, "enemy"));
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
