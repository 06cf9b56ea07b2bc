//! Holds a level against its project by plain means, sharing no code with the generator.

mod graph;
mod play;
mod shapes;
mod space;

use locolib::Project;
use locolib::level::Level;

pub use shapes::Solid;

pub fn check(project: &Project, level: &Level) {
    let recipe = &*project.flat_recipe(&level.level).unwrap().recipe;
    assert_eq!(level.check(), Ok(()));
    space::Space { project, level, recipe, slack: 2.0 * project.tolerance.max(1e-6) }.check();
    graph::check(recipe, level);
    play::check(level);
}
