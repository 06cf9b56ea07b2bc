//! JSON and RON.

use super::exporter::Exporter;
use super::{ExportedMission, Options, Scene};
use crate::file::Syntax;
use crate::level::Level;
use crate::project::Scenario;

pub(super) struct Data(pub Syntax);

impl Exporter<Level> for Data {
    fn write(&self, level: &Level, options: &Options) -> String {
        match options.preset {
            Some(preset) => self.0.write_rows(&Scene::new(level, preset, options)),
            None => self.0.write_rows(level),
        }
    }
}

impl Exporter<Scenario> for Data {
    fn write(&self, scenario: &Scenario, options: &Options) -> String {
        // The line tells other readers of RON that an enemy's attacks are written without `Some`.
        let header = if self.0 == Syntax::Ron { "#![enable(implicit_some)]\n" } else { "" };
        [header, &self.0.write(&ExportedMission::new(scenario, options))].concat()
    }
}
