//! A project's levels: generators for its recipes, and levels frozen in it.

use super::Project;
use crate::encounter::{EncounterKit, Foe};
use crate::level::{Frozen, Generator, Level};
use crate::problem::{Path, Problems};

impl Project {
    /// Compiles the recipe called `level`. Only that recipe, and the rooms and encounters that it can use, need to be valid.
    pub fn generator(&self, level: &str) -> Result<Generator, Problems> {
        let flat = self.flat_recipe(level)?;
        let generator = Generator::new(self.kit(), level, &flat.recipe).and_then(|it| self.encounter_kit().stage(it));
        generator.map_err(|mut problems| {
            flat.locate(&mut problems);
            problems
        })
    }

    /// The frozen level called `name`, unless it is damaged.
    pub fn frozen_level(&self, name: &str) -> Result<&Level, Problems> {
        let mut problems = Problems::default();
        let frozen = problems.check_name(Path::section("frozen"), "frozen level", name, &self.frozen);
        let Some(frozen) = frozen else { return Err(problems) };
        frozen.validate(&Path::section("frozen").key(name), self.kit(), &mut problems);
        problems.into_result().map(|()| &frozen.layout)
    }

    /// Keeps `level` in the project under `name`, in place of any that had that name.
    pub fn freeze(&mut self, name: impl Into<String>, level: Level) {
        self.frozen.set(name, Frozen::new(self.kit(), level));
    }

    pub(super) fn encounter_kit(&self) -> EncounterKit<'_> {
        let foes = self.enemies.iter().map(|(name, enemy)| (name, Foe { threat: enemy.threat, asset: &enemy.asset }));
        EncounterKit {
            kit: self.kit(),
            encounters: &self.encounters,
            difficulty: &self.difficulty,
            enemies: foes.collect(),
        }
    }
}
