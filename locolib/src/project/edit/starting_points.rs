//! What a new level can start as.

use std::sync::LazyLock;

use crate::Project;
use crate::level::{BranchRule, Joins, Recipe};
use crate::problem::{Path, Segment};

use super::clip::Clip;
use super::starter;

static SAMPLE: LazyLock<Project> = LazyLock::new(Project::sample);

/// A kind of level to start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartingPoint {
    /// One way from the start to the goal.
    Line,
    /// Two to four side branches, and a side room that only some seeds have.
    BranchingFloor,
    /// Many branches, doors that are joined where they meet, and props.
    Facility,
}

impl StartingPoint {
    /// The sample's level of this kind.
    fn example(self) -> Option<&'static str> {
        match self {
            Self::Line => None,
            Self::BranchingFloor => Some("dungeon"),
            Self::Facility => Some("facility"),
        }
    }

    /// A recipe for the rooms of `project`.
    pub fn recipe(self, project: &Project) -> Recipe {
        let mut recipe = starter::recipe(project);
        let branches = starter::branches(project, &recipe.links);
        match self {
            Self::Line => {}
            Self::BranchingFloor => {
                recipe.branches.push(BranchRule { end: starter::special_types(project), ..branches });
                recipe.special = Some(starter::side_room(project));
            }
            Self::Facility => {
                recipe.links.iter_mut().filter_map(|link| link.run.as_mut()).for_each(|run| run.length = [8, 12]);
                recipe.branches.push(BranchRule { count: [4, 7], ..branches });
                recipe.joins = Some(Joins { chance: 1.0 });
                let (prop, mut markers) =
                    (starter::prop(project), project.rooms.values().flat_map(|room| &room.markers));
                if markers.any(|marker| marker.tag == prop.tag) {
                    recipe.props.set(prop.tag.clone(), prop);
                }
            }
        }
        recipe
    }

    /// Makes `level` start as this. A project with no rooms gets the sample's level, with its rooms.
    pub fn apply(self, project: &mut Project, level: &str) {
        let Some(example) = self.example().filter(|_| project.rooms.is_empty()) else {
            return project.levels.set(level, self.recipe(project));
        };
        let clip = Clip::of_items(&SAMPLE, &[Path::section("levels").key(example)]);
        let pasted = clip.paste(project, &Path::default()).ok().and_then(|mut pasted| pasted.places.pop()?.0.pop());
        if let Some(Segment::Key(name)) = pasted
            && let Some(recipe) = project.levels.shift_remove(name.as_str())
        {
            project.levels.set(level, recipe);
        }
    }
}
