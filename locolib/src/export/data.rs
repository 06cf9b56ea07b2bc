//! JSON and RON.

use serde::Serialize;

use super::exporter::Exporter;
use super::out::Out;
use super::{ExportedMission, Options, Scene};
use crate::file::{List, Syntax};
use crate::level::Level;
use crate::project::Scenario;
use crate::scene::Placements;

pub(super) struct Data(pub Syntax);

impl Data {
    pub fn level(&self, out: &mut Out, level: &Level, options: &Options) {
        let encounters: List = ("encounters", &mut self.items(&level.encounters));
        if let Some(preset) = options.preset {
            let placements = Placements::new(level, preset, options);
            let mut items = self.items(placements.iter());
            return self.0.write_rows(out, &Scene::head(&placements), &mut [("placements", &mut items), encounters]);
        }
        let (rooms, doors, walls, props) = Default::default();
        let head = Level {
            level: level.level.clone(),
            fingerprint: level.fingerprint.clone(),
            keys: level.keys.clone(),
            branches: level.branches.clone(),
            intensity: level.intensity.clone(),
            assets: level.assets.clone(),
            encounters: Vec::new(),
            rooms,
            doors,
            walls,
            props,
            ..*level
        };
        let lists: &mut [List] = &mut [
            ("rooms", &mut self.items(&level.rooms)),
            ("doors", &mut self.items(&level.doors)),
            ("walls", &mut self.items(&level.walls)),
            ("props", &mut self.items(&level.props)),
            encounters,
        ];
        self.0.write_rows(out, &head, lists);
    }

    fn items(&self, items: impl IntoIterator<Item: Serialize>) -> impl Iterator<Item = String> {
        items.into_iter().map(|item| self.0.compact(&item))
    }
}

impl Exporter for Data {
    fn write(&self, scenario: &Scenario, options: &Options) -> String {
        // The line tells other readers of RON that an enemy's attacks are written without `Some`.
        let header = if self.0 == Syntax::Ron { "#![enable(implicit_some)]\n" } else { "" };
        [header, &self.0.write(&ExportedMission::new(scenario, options))].concat()
    }
}
