//! `locogen generate`.

use std::io::Write;
use std::ops::RangeInclusive;

use locolib::analysis::Progress;
use locolib::level::{Failure, Generator};
use rayon::prelude::*;

use crate::args::{self, Threads};
use crate::console::{counted, note, stdout, write_json};
use crate::project::ProjectPath;

/// About how many rooms are held in memory between two writes.
const ROOMS_IN_A_BATCH: usize = 20_000;
const FAILURES_EXPLAINED: u64 = 5;

/// Print levels as JSON, one to a line, in the order of their seeds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  locogen generate game.ron --level sector --seeds 0..100 > levels.jsonl")]
pub struct Generate {
    #[command(flatten)]
    project: ProjectPath,
    /// The name of the level's recipe
    #[arg(long, required_unless_present = "frozen")]
    level: Option<String>,
    /// One seed, from 0 to 18446744073709551615
    #[arg(long, value_name = "N", value_parser = args::seed, required_unless_present_any = ["seeds", "frozen"])]
    seed: Option<u64>,
    /// The seeds from A up to B, without B
    #[arg(long, value_name = "A..B", value_parser = args::seeds, conflicts_with = "seed")]
    seeds: Option<std::ops::Range<u64>>,
    /// Print a level that is frozen in the project
    #[arg(long, value_name = "NAME", conflicts_with_all = ["level", "seed", "seeds"])]
    frozen: Option<String>,
    #[command(flatten)]
    threads: Threads,
}

impl Generate {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let mut out = stdout();
        let seeds = self.seeds.map(|seeds| seeds.start..=seeds.end - 1).or(self.seed.map(|seed| seed..=seed));
        let Some((level, seeds)) = self.level.zip(seeds) else {
            write_json(&mut out, file.frozen(&self.frozen.unwrap_or_default())?)?;
            return Ok(out.flush()?);
        };
        let generator = file.generator(&level)?;
        let written = self.threads.run("levels", |progress| write_levels(&generator, seeds, progress, &mut out))?;
        out.flush()?;
        let failed = written?;
        anyhow::ensure!(failed == 0, "{} gave no level", counted(failed, "seed"));
        Ok(())
    }
}

/// Gives the number of seeds that failed.
fn write_levels(
    generator: &Generator,
    mut seeds: RangeInclusive<u64>,
    progress: &Progress,
    out: &mut impl Write,
) -> anyhow::Result<u64> {
    progress.start(seeds.end() - seeds.start() + 1);
    let mut failed = 0;
    let mut report = |failure: Box<Failure>| {
        failed += 1;
        if failed <= FAILURES_EXPLAINED {
            note(format_args!("error: {failure}"));
        }
    };
    let generate = |seed| progress.finish(&mut generator.start(seed)).inspect(|_| progress.advance(1));
    while let Some(seed) = seeds.next() {
        // The first level of a batch goes straight out, and its size decides how many more are buffered.
        let rooms = match generate(seed)? {
            Ok(level) => write_json(out, &level).map(|()| level.rooms.len())?,
            Err(failure) => {
                report(failure);
                continue;
            }
        };
        let batch: Vec<_> = seeds.by_ref().take(ROOMS_IN_A_BATCH / rooms).collect();
        let lines = batch.into_par_iter().map(|seed| {
            let mut line = Vec::new();
            match generate(seed)? {
                Ok(level) => write_json(&mut line, &level)?,
                Err(failure) => return Ok(Err(failure)),
            }
            anyhow::Ok(Ok(line))
        });
        for line in lines.collect::<Result<Vec<_>, _>>()? {
            match line {
                Ok(line) => out.write_all(&line)?,
                Err(failure) => report(failure),
            }
        }
    }
    Ok(failed)
}
