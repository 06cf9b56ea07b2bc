//! `locogen sweep`.

use std::io::{self, Write};

use locolib::analysis::{self, Histogram, Measure, Odds, RoomOdds};
use locolib::level::Recipe;

use crate::args::Survey;
use crate::console::{counted, stdout, write_json};

/// Build many levels and print statistics: failures, sizes, tries, use of each room, and odds asked and delivered
#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if any seed fails.\n\n\
                        Example:\n  locogen sweep game.ron --level sector --seeds 0..10000")]
pub struct Sweep {
    #[command(flatten)]
    survey: Survey,
}

impl Sweep {
    pub fn run(self) -> anyhow::Result<()> {
        let (generator, sweep) = self.survey.run(analysis::Sweep::measure)?;
        let mut out = stdout();
        let written = if self.survey.json {
            write_json(&mut out, &sweep)
        } else {
            write_report(&mut out, &sweep, generator.recipe())
        };
        let written = written.and_then(|()| out.flush());
        anyhow::ensure!(sweep.failed == 0, "{} of {} gave no level", sweep.failed, counted(sweep.levels, "seed"));
        Ok(written?)
    }
}

fn write_report(out: &mut impl Write, sweep: &analysis::Sweep, recipe: &Recipe) -> io::Result<()> {
    writeln!(out, "{}: {}, {} failed", sweep.level, counted(sweep.levels, "seed"), sweep.failed)?;
    for group in &sweep.failures {
        writeln!(out, "\n{}: {}. The first:\n{}", counted(group.count, "failure"), group.cause, group.explanation)?;
    }
    write_histogram(out, "Rooms", &sweep.sizes)?;
    write_histogram(out, "Tries", &sweep.tries)?;
    writeln!(
        out,
        "  In all: {} dead ends, {} types drawn again, {} restarts",
        sweep.dead_ends, sweep.redraws, sweep.restarts
    )?;
    if sweep.failed < sweep.levels {
        write_rooms(out, sweep)?;
        write_weights(out, sweep)?;
        write_odds(out, sweep, recipe)?;
    }
    Ok(())
}

fn write_histogram(out: &mut impl Write, title: &str, histogram: &Histogram) -> io::Result<()> {
    let Histogram { min, median, mean, p99, max, bars, .. } = histogram;
    let Some(tallest) = bars.iter().map(|bar| bar.count).max() else { return Ok(()) };
    writeln!(out, "\n{title}: {min} to {max}, median {median}, mean {mean:.1}, 99% at most {p99}")?;
    for bar in bars {
        let values = if bar.from == bar.to { bar.to.to_string() } else { format!("{}-{}", bar.from, bar.to) };
        let drawn = "#".repeat((bar.count * 30).div_ceil(tallest) as usize);
        writeln!(out, "  {values:>13} {drawn:30} {:>8}   seed {}", bar.count, bar.seed)?;
    }
    Ok(())
}

fn write_rooms(out: &mut impl Write, sweep: &analysis::Sweep) -> io::Result<()> {
    let built = (sweep.levels - sweep.failed) as f64;
    let width = sweep.rooms.iter().map(|room| room.room.chars().count()).fold(12, usize::max);
    writeln!(out, "\n{:width$}    per level  in levels", "Room use")?;
    for room in &sweep.rooms {
        let (mean, share) = (room.uses as f64 / built, 100.0 * room.levels as f64 / built);
        let remark = if room.uses == 0 { "   never used" } else { "" };
        writeln!(out, "  {:width$}  {mean:9.2}  {share:8.1}%{remark}", room.room.as_str())?;
    }
    Ok(())
}

fn write_weights(out: &mut impl Write, sweep: &analysis::Sweep) -> io::Result<()> {
    let labels: Vec<_> = sweep.weights.iter().map(|share| format!("{} as {}", share.room, share.room_type)).collect();
    let Some(width) = labels.iter().map(|label| label.chars().count().max(12)).max() else { return Ok(()) };
    writeln!(out, "\n{:width$}     asked  delivered       draws", "Room weights")?;
    for (label, share) in labels.iter().zip(&sweep.weights) {
        let (measure, [least, most]) = (Measure::Odds(share.odds), RoomOdds::FAIR);
        let remark = match share.is_skewed() {
            true => format!("   outside {least} to {most} times its share"),
            false if share.constrained => "   constraints apply".into(),
            false => String::new(),
        };
        writeln!(
            out,
            "  {label:width$}  {:>6}  {:>9}  {:10}{remark}",
            measure.asked(),
            measure.delivered(),
            share.odds.draws
        )?;
    }
    Ok(())
}

fn write_odds(out: &mut impl Write, sweep: &analysis::Sweep, recipe: &Recipe) -> io::Result<()> {
    let rules =
        recipe.pacing.streaks.iter().map(|rule| format!("aggressive, after {} {}", rule.count, rule.after.name()));
    let mut rows: Vec<(String, &Odds)> = ["aggressive".into()].into_iter().chain(rules).zip(&sweep.pacing).collect();
    for share in sweep.types.iter().filter(|share| share.odds.asked < 1.0) {
        let link = &recipe.links[share.link];
        rows.push((format!("{} in its group, from {} to {}", share.room_type, link.from, link.to), &share.odds));
    }
    let mut rows: Vec<_> =
        rows.into_iter().map(|(label, odds)| (label, Measure::Odds(*odds), odds.is_skewed())).collect();
    rows.extend(sweep.figures(recipe).into_iter().map(|figure| (figure.label, figure.measure, figure.is_skewed)));
    rows.retain(|(_, measure, _)| measure.draws() > 0);
    let Some(width) = rows.iter().map(|(label, ..)| label.chars().count()).max() else { return Ok(()) };
    let widest =
        |text: fn(&Measure) -> String, least| rows.iter().map(|row| text(&row.1).len()).fold(least, usize::max);
    let (asked, delivered) = (widest(Measure::asked, 6), widest(Measure::delivered, 9));
    writeln!(out, "\n{:width$}    {:>asked$}  {:>delivered$}       draws", "Odds", "asked", "delivered")?;
    for (label, measure, is_skewed) in rows {
        let remark = if is_skewed { "   more than chance explains" } else { "" };
        let (wanted, got, draws) = (measure.asked(), measure.delivered(), measure.draws());
        writeln!(out, "  {label:width$}  {wanted:>asked$}  {got:>delivered$}  {draws:10}{remark}")?;
    }
    for special in sweep.special.iter().chain(&sweep.specials) {
        let share = 100.0 * special.levels as f64 / (sweep.levels - sweep.failed) as f64;
        let (placed, blocked) = (special.placed, special.blocked);
        write!(out, "  Special rooms: in {share:.1}% of levels; {placed} placed, {blocked} did not fit")?;
        if special.capped > 0 {
            write!(out, "; `max` held back {}", counted(special.capped, "level"))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
