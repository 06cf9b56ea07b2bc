//! `locogen stream`.

use std::io::Write;

use locolib::level::StreamOptions;

use crate::args;
use crate::console::{stdout, with_progress, write_json};
use crate::project::ProjectPath;

/// Print an endless level as JSON, one section to a line, all in one world space
#[derive(clap::Args)]
#[command(after_help = "Example:\n  locogen stream game.ron --level endless --seed 7 --sections 100 > sections.jsonl")]
pub struct Stream {
    #[command(flatten)]
    project: ProjectPath,
    /// The name of the sections' recipe
    #[arg(long)]
    level: String,
    /// The seed, from 0 to 18446744073709551615
    #[arg(long, value_name = "N", value_parser = args::seed)]
    seed: u64,
    /// How many sections to print
    #[arg(long, value_name = "K")]
    sections: u32,
    /// How many earlier sections each keeps clear of
    #[arg(long, value_name = "B", default_value_t = StreamOptions::default().behind)]
    behind: usize,
}

impl Stream {
    pub fn run(self) -> anyhow::Result<()> {
        let file = self.project.open()?;
        let stream = file.generator(&self.level)?.stream(self.seed, StreamOptions::default().with_behind(self.behind));
        let (mut stream, mut out) = (stream.map_err(|problems| file.refuse(&problems))?, stdout());
        let written = with_progress("sections", |progress| {
            progress.start(self.sections.into());
            for _ in 0..self.sections {
                write_json(&mut out, &progress.next_section(&mut stream)??.in_world())?;
                progress.advance(1);
            }
            anyhow::Ok(())
        })?;
        out.flush()?;
        written
    }
}
