//! The generator's front door.

use std::fmt;
use std::sync::Arc;

use super::attempt::Setup;
use super::blueprint::Blueprint;
use super::calibrate::calibrate;
use super::custom::Constraint;
use super::dressing::Dressing;
use super::failure::{Cause, Failure};
use super::generation::Generation;
use super::keep::{self, Anew, Lengths, Resorts};
use super::output::Level;
use super::plan::Skeleton;
use super::recipe::Recipe;
use super::stream::{SavedStream, Stream, StreamOptions};
use crate::problem::Problems;
use crate::rooms::Kit;

/// The share of the usual work that is spent on keeping more of a level than is sure to be possible.
const FIRST_RESORT: f64 = 0.02;

/// A compiled recipe, which turns seeds into levels. It is cheap to clone, and threads can share it.
///
/// ```
/// use locolib::Project;
/// use locolib::level::{Generator, Recipe, Run};
/// use locolib::rooms::{Door, Group, Room, RoomType};
///
/// let hall = Room::rectangle("hall", 8.0, 6.0)
///     .with_door(Door::sliding([0.0, 0.0], [8.0, 0.0], 2.0, 1.0))
///     .with_door(Door::fixed([3.0, 6.0], [5.0, 6.0]));
/// let mut project = Project::default();
/// project.room_types.set("hall", RoomType::new(Group::Passive));
/// project.rooms.set("hall", hall);
///
/// let recipe = Recipe::line("hall", Run::new(5, 5, [("hall", 1.0)]), "hall");
/// let generator = Generator::new(project.kit(), "cellar", &recipe)?;
/// assert_eq!(generator.generate(1)?.rooms.len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    setup: Arc<Setup>,
}

impl Generator {
    /// Checks and compiles a recipe and the rooms that it can use. Levels and problems carry `name`.
    /// Its levels have no encounters; those of [`Project::generator`](crate::Project::generator) do.
    pub fn new(kit: Kit<'_>, name: &str, recipe: &Recipe) -> Result<Self, Problems> {
        let blueprint = Arc::new(Blueprint::new(kit, name, recipe)?);
        let skeleton = Skeleton::new(&blueprint).map(Arc::new);
        let mut setup = Setup { blueprint, skeleton, custom: Vec::new(), dressing: None, patience: 1.0 };
        calibrate(&mut setup);
        Ok(Self { setup: Arc::new(setup) })
    }

    /// Passes every finished level through `dressing`.
    pub(crate) fn with_dressing(mut self, dressing: impl Dressing + 'static) -> Self {
        Arc::make_mut(&mut self.setup).dressing = Some(Arc::new(dressing));
        self
    }

    /// The names of the room types that it can use, sorted.
    pub(crate) fn room_types(&self) -> impl Iterator<Item = &str> + Clone {
        self.blueprint().catalogue.types.iter().map(|room_type| room_type.name.as_str())
    }

    /// Adds a rule of your own, which every level then meets.
    #[must_use]
    pub fn with_constraint(mut self, constraint: impl Constraint + 'static) -> Self {
        Arc::make_mut(&mut self.setup).custom.push(Arc::new(constraint));
        self
    }

    /// Scales the work that a seed may take before it fails. The default, 1, is up to about a second.
    /// It decides only whether a hard seed succeeds, never which level a seed gives.
    #[must_use]
    pub fn with_patience(mut self, patience: f64) -> Self {
        Arc::make_mut(&mut self.setup).patience = patience.max(1e-6);
        self
    }

    /// The name of the recipe.
    pub fn name(&self) -> &str {
        &self.blueprint().name
    }

    /// The recipe that it was compiled from.
    pub fn recipe(&self) -> &Recipe {
        &self.blueprint().recipe
    }

    /// The names of the room templates that it can use, sorted.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.blueprint().catalogue.templates.iter().map(|template| template.name.as_str())
    }

    pub(crate) fn blueprint(&self) -> &Blueprint {
        &self.setup.blueprint
    }

    /// The level of a seed.
    pub fn generate(&self, seed: u64) -> Result<Level, Box<Failure>> {
        self.start(seed).finish()
    }

    /// Begins the level of a seed, to be advanced a little at a time or traced.
    pub fn start(&self, seed: u64) -> Generation {
        Generation::new(self.setup.clone(), seed, None, 1.0)
    }

    /// Begins an endless level, whose sections are levels of this recipe.
    /// It is refused if no room of the goal's type has the doors to be the next start too.
    pub fn stream(&self, seed: u64, options: StreamOptions) -> Result<Stream, Problems> {
        Stream::new(self.setup.clone(), seed, options)
    }

    /// Goes on with a stream that was [saved](Stream::save). It is refused if a room that stands has another outline now.
    pub fn resume(&self, saved: SavedStream) -> Result<Stream, Problems> {
        Stream::resume(self.setup.clone(), saved)
    }

    /// Keeps the rooms of `level` whose ids are in `keep`, and the start room, and draws the rest again.
    ///
    /// With every room kept, nothing is added. Runs keep their lengths, so kept rooms on links keep
    /// their ids. Where no other rooms can lead to a kept one, as is usual off the grid, those that led to it are kept
    /// too. The result depends on `level`, so its seed alone does not give it again:
    /// [freeze](crate::Project::freeze) it to keep it.
    pub fn redraw(&self, level: &Level, keep: &[usize], seed: u64) -> Result<Level, Box<Failure>> {
        if keep.is_empty() {
            return self.generate(seed);
        }
        self.first_that_works(keep::these_rooms(self.blueprint(), level, keep, Lengths::InRange), seed)
            .map(|new| reworked(level, new))
    }

    /// Puts another template in place of the room `id`.
    ///
    /// Every other room stays if one fits between them. Otherwise the rooms behind it are laid out again,
    /// with the same templates if they can be.
    pub fn swap(&self, level: &Level, id: usize, seed: u64) -> Result<Level, Box<Failure>> {
        self.first_that_works(keep::all_but(self.blueprint(), level, &[id], Anew::Template, Lengths::InRange), seed)
            .map(|new| reworked(level, new))
    }

    pub(super) fn first_that_works(
        &self,
        resorts: Result<Resorts<'_>, String>,
        seed: u64,
    ) -> Result<Level, Box<Failure>> {
        let stale = |reason| Box::new(Failure::new(&self.blueprint().name, seed, Cause::Stale(reason)));
        let mut resorts = resorts.map_err(stale)?;
        let mut outcome = Err(stale("there is nothing to keep".into()));
        while outcome.is_err()
            && let Some(keep) = resorts.next()
        {
            let share = if resorts.is_spent() { 1.0 } else { FIRST_RESORT };
            let search = |keep| Generation::new(self.setup.clone(), seed, Some(keep), share).finish();
            outcome = keep.map_err(stale).and_then(search);
        }
        outcome
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("name", &self.name()).finish_non_exhaustive()
    }
}

fn reworked(old: &Level, new: Level) -> Level {
    Level { reworked: old.reworked || new.fingerprint != old.fingerprint, ..new }
}
