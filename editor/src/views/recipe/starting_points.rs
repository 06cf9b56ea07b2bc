//! What a new level can start as.

use std::sync::LazyLock;

use locolib::Project;
use locolib::level::{BranchRule, Joins, Recipe};
use locolib::problem::Path;

use super::starter;

static SAMPLE: LazyLock<Project> = LazyLock::new(Project::sample);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StartingPoint {
    Line,
    BranchingFloor,
    Facility,
}

impl StartingPoint {
    /// With their titles, and what each is.
    pub const ALL: [(Self, &str, &str); 3] = [
        (Self::Line, "Line", "One way from the start to the goal."),
        (
            Self::BranchingFloor,
            "Branching floor",
            "Two to four side branches, and a side room that only some seeds have.",
        ),
        (Self::Facility, "Facility", "Many branches, doors that are joined where they meet, and props."),
    ];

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
        let branches = starter::branches(project, &recipe);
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
        let recipe = SAMPLE.levels[example].clone();
        let mut places = vec![Path::section("levels").key(example)];
        for piece in recipe.nodes.values().filter_map(|node| node.piece.as_deref()) {
            places.push(Path::section("pieces").key(piece));
            project.pieces.entry(piece.to_owned()).or_insert_with(|| SAMPLE.pieces[piece].clone());
        }
        for (name, room_type) in &SAMPLE.room_types {
            let users = SAMPLE.users(&Path::section("room_types").key(name));
            if users.iter().any(|user| places.iter().any(|place| user.is_within(place))) {
                project.room_types.entry(name.clone()).or_insert_with(|| room_type.clone());
            }
        }
        for (name, room) in &SAMPLE.rooms {
            if room.types.iter().all(|name| project.room_types.contains_key(name)) {
                project.rooms.set(name, room.clone());
            }
        }
        project.levels.set(level, recipe);
    }
}
