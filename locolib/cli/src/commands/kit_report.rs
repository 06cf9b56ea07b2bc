//! `locogen kit-report`.

use std::io::{self, Write};

use locolib::analysis;

use crate::args::Survey;
use crate::console::{counted, stdout, write_json};

/// Say which room to build next: the type or socket whose shortage causes the most retries and repeats
#[derive(clap::Args)]
#[command(after_help = "Example:\n  locogen kit-report game.ron --level sector")]
pub struct KitReport {
    #[command(flatten)]
    survey: Survey,
}

impl KitReport {
    pub fn run(self) -> anyhow::Result<()> {
        let (_, report) = self.survey.run(analysis::KitReport::measure)?;
        let mut out = stdout();
        if self.survey.json { write_json(&mut out, &report) } else { write_report(&mut out, &report) }?;
        Ok(out.flush()?)
    }
}

fn write_report(out: &mut impl Write, report: &analysis::KitReport) -> io::Result<()> {
    writeln!(out, "{}: {}, {} failed", report.level, counted(report.levels, "seed"), report.failed)?;
    let Some(worst) = report.shortages.first() else { return writeln!(out, "No retries and no repeats.") };
    let width = report.shortages.iter().map(|shortage| shortage.subject().chars().count()).fold(10, usize::max);
    writeln!(
        out,
        "{}\n\n{:width$}    rooms    retries  dead ends    repeats  worst seed",
        worst.advice(),
        "Per level"
    )?;
    for shortage in &report.shortages {
        let [retries, dead_ends, repeats] =
            [shortage.retries, shortage.dead_ends, shortage.repeats].map(|count| report.per_level(count));
        let (subject, rooms, seed) = (shortage.subject(), shortage.rooms.len(), shortage.worst_seed);
        writeln!(out, "  {subject:width$}  {rooms:5}  {retries:9.2}  {dead_ends:9.2}  {repeats:9.2}  {seed:10}")?;
    }
    Ok(())
}
