//! Checks a whole project.

use std::ops::Bound::{Excluded, Included};

use super::Project;
use crate::problem::{Path, Problems};

impl Project {
    /// Every problem in the project, each with its place and a remedy.
    pub fn validate(&self) -> Problems {
        let mut problems = Problems::default();
        problems.check_number(Path::section("metres_per_unit"), self.metres_per_unit, (Excluded(0.0), Included(1e6)));
        let flat = self.flat_recipes(&mut problems);
        let levels = flat.iter().map(|(name, flat)| (name.as_str(), &*flat.recipe));
        crate::level::validate(self.kit(), levels.clone(), &self.frozen, &mut problems);
        self.encounter_kit().validate(levels, &mut problems);
        flat.values().for_each(|flat| flat.locate(&mut problems));
        self.validate_missions(&mut problems);
        self.validate_playthroughs(&mut problems);
        problems
    }
}
