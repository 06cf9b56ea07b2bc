//! `locogen find`.

use std::io::Write;
use std::ops::Range;

use locolib::analysis::SeedFilter;

use crate::args::{self, Threads};
use crate::console::{counted, note, stdout, write_json};
use crate::project::ProjectPath;

const HELP: &str = "\
Conditions are joined by commas or `and`; `or` binds more tightly. Each is how many, of what, and where:
  how many  a, no, every, the, 3, 3 or more, at most 3, 3 to 5
  what      the name of a room type, template, node, key or prop; or rooms, special rooms, keys, locks, props,
            encounters, branches, shortcuts, loops, floors, goal
  where     at depth 5 or more, on floor -1, on the main path, off the main path, in a vault

The exit status is 1 if no seed is found.

Example:
  locogen find game.ron --level hive \"has a vault, and every key at depth 5 or more\"";

/// Print the first seeds whose levels hold something, one to a line
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Find {
    #[command(flatten)]
    project: ProjectPath,
    /// What a level must hold
    #[arg(value_name = "CONDITIONS")]
    conditions: String,
    /// The name of the level's recipe
    #[arg(long)]
    level: String,
    /// Look among the seeds from A up to B, without B
    #[arg(long, value_name = "A..B", value_parser = args::seeds, default_value = "0..100000")]
    seeds: Range<u64>,
    /// Stop after finding this many
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    threads: Threads,
    /// Print `{seeds, tried, failed}` as JSON, with the seeds as strings
    #[arg(long)]
    json: bool,
}

impl Find {
    pub fn run(self) -> anyhow::Result<()> {
        let generator = self.project.open()?.generator(&self.level)?;
        let filter = SeedFilter::parse(&self.conditions, &generator)?;
        let search = |progress: &_| filter.search(&generator, self.seeds.clone(), self.count as usize, progress);
        let found = self.threads.run("levels", search)??;
        let (mut out, seeds) = (stdout(), Vec::from_iter(found.seeds.iter().map(u64::to_string)));
        if self.json {
            write_json(&mut out, &serde_json::json!({"seeds": seeds, "tried": found.tried, "failed": found.failed}))?;
        } else {
            seeds.iter().try_for_each(|seed| writeln!(out, "{seed}"))?;
        }
        out.flush()?;
        let failed =
            if found.failed > 0 { format!(", of which {} gave no level", found.failed) } else { String::new() };
        let among = format!("among {}{failed}", counted(found.tried, "seed"));
        anyhow::ensure!(!seeds.is_empty(), "none found {among}; ask for less, or widen --seeds");
        note(format_args!("Found {} {among}.", seeds.len()));
        Ok(())
    }
}
