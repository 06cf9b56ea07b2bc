//! Exports, read back as their tools would read them.

mod blockout;
mod branches;
mod folders;
mod missions;
mod poses;
mod replacing;
mod text;

use locolib::Project;
use locolib::export::{Format, Options};
use locolib::file::Syntax;
use locolib::level::Level;

fn awkward() -> Project {
    Project::parse(include_str!("awkward.ron"), Syntax::Ron).unwrap()
}

fn first_level(project: &Project, seed: u64) -> Level {
    project.generator(project.levels.names().next().unwrap()).unwrap().generate(seed).unwrap()
}

fn export(format: Format, project: &Project, level: &Level) -> String {
    format.level(level, &Options::new(project)).unwrap()
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

/// The cells of a CSV file, by column name.
fn rows(text: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}
