//! `locogen matrix`.

use std::io::{self, Write};
use std::ops::Range;

use locolib::analysis::{LabError, WeaponMatrix};

use crate::args::{self, Threads};
use crate::console::{stdout, write_json};
use crate::project::ProjectPath;

/// Measure how long each weapon takes to kill a typical group of each enemy
#[derive(clap::Args)]
pub struct Matrix {
    #[command(flatten)]
    project: ProjectPath,
    /// The seeds to play for each pair; B is excluded
    #[arg(long, value_name = "A..B", value_parser = args::seeds, default_value = "0..200")]
    seeds: Range<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Matrix {
    pub fn run(self) -> anyhow::Result<()> {
        let (file, mut out) = (self.project.open()?, stdout());
        let project = file.project();
        let measure = |progress: &_| WeaponMatrix::measure(project.roster(), &project.missions, self.seeds, progress);
        let matrix = match self.threads.run("games", measure)? {
            Err(LabError::Problems(problems)) => return Err(file.refuse(&problems)),
            measured => measured?,
        };
        if self.json {
            write_json(&mut out, &matrix)?;
        } else {
            write_table(&mut out, &matrix)?;
        }
        Ok(out.flush()?)
    }
}

fn write_table(out: &mut impl Write, matrix: &WeaponMatrix) -> io::Result<()> {
    let groups: Vec<_> = matrix.enemies.iter().map(|row| format!("{} {}", row.group, row.enemy)).collect();
    let width = groups.iter().map(|group| group.chars().count()).fold("group".len(), usize::max);
    let columns = || matrix.weapons.iter().map(|weapon| (weapon, weapon.chars().count().max(8)));
    write!(out, "{:width$}", "group")?;
    columns().try_for_each(|(weapon, width)| write!(out, "  {weapon:>width$}"))?;
    writeln!(out, "  counter")?;
    for (row, group) in matrix.enemies.iter().zip(groups) {
        write!(out, "{group:width$}")?;
        for (seconds, (_, width)) in row.seconds.iter().zip(columns()) {
            write!(out, "  {:>width$}", seconds.map_or("never".into(), |seconds| format!("{seconds:.1} s")))?;
        }
        match row.counter().map(|(weapon, lead)| (&matrix.weapons[weapon], lead)) {
            Some((weapon, lead)) if lead.is_finite() => {
                writeln!(out, "  {weapon}, {lead:.1} times as fast as the next")?;
            }
            Some((weapon, _)) => writeln!(out, "  {weapon} alone")?,
            None => writeln!(out, "  none")?,
        }
    }
    Ok(())
}
