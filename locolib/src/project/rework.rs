//! Changes by hand to a project's levels.

use super::Project;
use crate::level::{Change, Generator, Level, Recipe, ReworkError, ReworkOptions, Reworked, Reworker, Services};
use crate::problem::Problems;

/// A designer waits for the answer, and many a wish cannot be met, so the generator gives up early.
const PATIENCE: f64 = 0.1;

impl Project {
    /// Changes a level of this project by hand. The result is valid and can be finished, or `Err` says why it would not be.
    /// `seed` draws whatever is left to chance.
    ///
    /// Every change also brings the level up to date with today's templates and encounters. Its recipe must still be
    /// in the project, for its bounds, keep-out areas, gap and elevations, which hold. Its counts and odds do not.
    ///
    /// ```
    /// use locolib::level::Change;
    ///
    /// let mut project = locolib::Project::sample();
    /// let level = project.generator("hive")?.generate(7)?;
    /// let key = level.keys[0].name.clone();
    /// let to = |room| Change::MoveKey { key: key.clone(), room, position: None };
    ///
    /// assert!(project.rework(&level, &to(level.goal), 0).is_err()); // behind its own lock
    /// let reworked = project.rework(&level, &to(level.start), 0)?;
    /// project.freeze("easy_hive", reworked.level);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rework(&self, level: &Level, change: &Change, seed: u64) -> Result<Reworked, ReworkError> {
        self.with_reworker(level, |reworker| reworker.apply(change, seed))
    }

    /// The templates, exits and walls that a [`Change`] can name for one room of a level.
    pub fn rework_options(&self, level: &Level, room: usize) -> Result<ReworkOptions, ReworkError> {
        self.with_reworker(level, |reworker| reworker.options(room))
    }

    fn with_reworker<T>(
        &self,
        level: &Level,
        work: impl FnOnce(&Reworker<'_>) -> Result<T, ReworkError>,
    ) -> Result<T, ReworkError> {
        let flat = self.flat_recipe(&level.level)?;
        let services = OfRecipe { project: self, name: &level.level, recipe: &flat.recipe };
        work(&Reworker::new(self.kit(), &flat.recipe, level, &services)?)
    }
}

struct OfRecipe<'a> {
    project: &'a Project,
    name: &'a str,
    recipe: &'a Recipe,
}

impl Services for OfRecipe<'_> {
    fn generator(&self) -> Result<Generator, Problems> {
        Ok(self.project.generator(self.name)?.with_patience(PATIENCE))
    }

    fn dress(&self, level: &mut Level) -> Result<(), Problems> {
        self.project.encounter_kit().dress(self.recipe, level)
    }
}
