//! Runs the `sh` and then the `rust` samples of each page of the manual, in a folder of the page's own.
//!
//! `locogen` must be on the path. A page that does not make `game.ron` itself finds the sample there, and
//! every page finds `examples` and a map, `world.ldtk`.

use std::process::{Command, Stdio};

use locolib_examples::manual;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[allow(unused, clippy::all, reason = "samples show values without going on to use them")]
mod samples {
    use super::Outcome;

    include!(concat!(env!("OUT_DIR"), "/samples.rs"));

    pub fn run(page: &str) -> Outcome {
        PAGES.iter().find(|(name, _)| *name == page).ok_or("the page is newer than this program")?.1()
    }
}

fn main() -> Outcome {
    for page in manual::pages()? {
        eprintln!("== {}", page.name);
        let folder = tempfile::tempdir()?;
        std::env::set_current_dir(&folder)?;
        let commands = page.samples("sh").concat();
        let first = if commands.contains("locogen new game.ron") { "" } else { "locogen new game.ron" };
        let script = format!("ln -s \"$0\"/../{{examples,.ci/samples/world.ldtk}} .\n{first}\n{commands}");
        let arguments = ["-euc", &script, env!("CARGO_MANIFEST_DIR")];
        if !Command::new("bash").args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).status()?.success() {
            return Err(format!("a command in {} failed", page.name).into());
        }
        samples::run(&page.name)?;
    }
    Ok(())
}
