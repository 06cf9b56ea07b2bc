//! What a level is generated from.

use std::sync::{Arc, OnceLock};

use locolib::Project;
use locolib::analysis::{Cancelled, Progress};
use locolib::level::{Failure, Generator, Level, Recipe};
use locolib::problem::{Path, Problems};
use locolib::project::FlatRecipe;

/// The tries between two looks at whether to stop.
const TRIES_AT_A_TIME: u64 = 2048;

/// A recipe and its project, compiled once by whichever job first needs it. Two are equal if one is a clone.
#[derive(Clone)]
pub struct Source(Arc<Shared>);

struct Shared {
    name: String,
    project: Project,
    /// Unless a piece is at fault.
    flat: Option<FlatRecipe<'static>>,
    generator: OnceLock<Result<Generator, Problems>>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Source {
    /// The source of the level `name`. It is `earlier` itself if the edits since cannot change a level,
    /// so that keeping a favourite or freezing a level starts no work again.
    pub fn new(project: &Project, name: &str, earlier: Option<Self>) -> Self {
        let mut recipe = project.levels.get(name).cloned().unwrap_or_default();
        recipe.favourites.clear();
        recipe.nodes.values_mut().for_each(|node| node.canvas = None);
        let used = recipe.nodes.values().filter_map(|node| project.pieces.get_key_value(node.piece.as_ref()?));
        let project = Project {
            pieces: used.map(|(name, piece)| (name, piece.clone())).collect(),
            levels: [(name, recipe)].into(),
            tolerance: project.tolerance,
            metres_per_unit: project.metres_per_unit,
            room_types: project.room_types.clone(),
            rooms: project.rooms.clone(),
            encounters: project.encounters.clone(),
            difficulty: project.difficulty.clone(),
            enemies: project.enemies.clone(),
            ..Project::default()
        };
        earlier.filter(|earlier| earlier.0.project == project).unwrap_or_else(|| {
            let flat = project.flat_recipe(name).ok().map(FlatRecipe::into_owned);
            Self(Arc::new(Shared { name: name.to_owned(), project, flat, generator: OnceLock::new() }))
        })
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn project(&self) -> &Project {
        &self.0.project
    }

    /// With its pieces written out, as the generator has it.
    pub fn recipe(&self) -> &Recipe {
        self.0.flat.as_ref().map_or(&self.0.project.levels[self.name()], |flat| &flat.recipe)
    }

    /// Where the project has a place of that recipe.
    pub fn written_at(&self, place: Path) -> Path {
        self.0.flat.as_ref().map(|flat| flat.written_at(&place)).unwrap_or(place)
    }

    /// It may compile, so it is for jobs.
    pub fn generator(&self) -> Result<&Generator, &Problems> {
        self.0.generator.get_or_init(|| self.0.project.generator(self.name())).as_ref()
    }

    /// What keeps it from compiling, once a job has found out.
    pub fn problems(&self) -> Option<&Problems> {
        self.0.generator.get()?.as_ref().err()
    }
}

/// The level of a seed. It advances `progress` by up to 100.
pub fn generate(
    generator: &Generator,
    seed: u64,
    progress: &Progress,
) -> Result<Result<Level, Box<Failure>>, Cancelled> {
    let (mut generation, before) = (generator.start(seed), progress.done());
    loop {
        progress.check()?;
        let outcome = generation.step(TRIES_AT_A_TIME);
        progress.advance((before + (generation.progress() * 100.0) as u64).saturating_sub(progress.done()));
        if let Some(outcome) = outcome {
            return Ok(outcome);
        }
    }
}
