//! Arguments that several commands share.

use std::ops::Range;
use std::path::Path;

use locolib::analysis::{Cancelled, Progress};
use locolib::export::{overwrite_file, write_file};
use locolib::level::Generator;
use locolib::project::Subject;

use crate::console::with_progress;
use crate::project::ProjectPath;

/// Reads a seed, for `#[arg(value_parser)]`.
pub fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// Reads `A..B`, for `#[arg(value_parser)]`.
pub fn seeds(text: &str) -> Result<Range<u64>, String> {
    let (first, end) = text.split_once("..").ok_or("write a range as A..B, such as 0..1000")?;
    let seeds = seed(first)?..seed(end)?;
    if seeds.is_empty() { Err("A..B excludes B, so B must be greater than A".into()) } else { Ok(seeds) }
}

/// Reads carts with commas between.
pub fn loadout(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|cart| !cart.is_empty()).map(String::from).collect()
}

/// The mission or the encounter that a command works on.
#[derive(clap::Args)]
#[group(id = "subject", required = true, multiple = false)]
pub struct SubjectName {
    /// The mission's name
    #[arg(long)]
    mission: Option<String>,
    /// The encounter's name
    #[arg(long)]
    encounter: Option<String>,
}

impl SubjectName {
    pub fn get(&self) -> Subject<'_> {
        let mission = Subject::Mission(self.mission.as_deref().unwrap_or_default());
        self.encounter.as_deref().map_or(mission, Subject::Encounter)
    }
}

/// Whether an output may replace any file.
#[derive(clap::Args)]
pub struct Force {
    /// Replace a file even if it is not earlier output of this kind
    #[arg(long)]
    pub force: bool,
}

impl Force {
    pub fn write(&self, path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        Ok(if self.force { overwrite_file(path, bytes) } else { write_file(path, bytes) }?)
    }
}

/// How many threads long work gets.
#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use. The result is the same with any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Runs `work` on that many threads, with a progress bar that counts `unit`s. Ctrl+C cancels it.
    pub fn run<T: Send>(&self, unit: &str, work: impl FnOnce(&Progress) -> T + Send) -> anyhow::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;
        with_progress(unit, |progress| pool.install(|| work(progress)))
    }
}

/// Many seeds of one level, to be reported on.
#[derive(clap::Args)]
pub struct Survey {
    #[command(flatten)]
    project: ProjectPath,
    /// The name of the level's recipe
    #[arg(long)]
    level: String,
    /// The seeds from A up to B, without B
    #[arg(long, value_name = "A..B", value_parser = seeds, default_value = "0..1000")]
    seeds: Range<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Survey {
    pub fn run<T: Send>(
        &self,
        measure: fn(&Generator, Range<u64>, &Progress) -> Result<T, Cancelled>,
    ) -> anyhow::Result<(Generator, T)> {
        let generator = self.project.open()?.generator(&self.level)?;
        let result = self.threads.run("levels", |progress| measure(&generator, self.seeds.clone(), progress))??;
        Ok((generator, result))
    }
}
