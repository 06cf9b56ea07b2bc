//! The kinds of item that a project holds: one section of the outline each.

use egui::{Color32, Ui};
use locolib::Project;
use locolib::problem::Path;

use crate::look::{self, roster};
use crate::theme::Colours;
use crate::widgets::Icon;
use crate::{Command, Cx, Place, inspectors};

/// Adds an item with this name.
type Add = fn(&mut Cx<'_>, &str);

pub(crate) struct Kind {
    /// Its field in the project. The library must know it as a map of named things, unless it is a single thing.
    pub section: &'static str,
    pub title: &'static str,
    /// What one is called.
    pub noun: &'static str,
    /// What they are for, shown while none is selected.
    pub about: &'static str,
    pub icon: Icon,
    /// Whether the section is itself the item, with no names in it.
    pub single: bool,
    /// The command that adds one, and what it does, given an unused name.
    pub add: Option<(Command, Add)>,
    /// The colour of an item's swatch in the outline.
    pub colour: fn(&Project, &str, &Colours) -> Option<Color32>,
    /// Whether the outline has the section even while it has no item.
    pub is_needed: fn(&Project) -> bool,
    /// The fields of what is selected inside an item.
    pub inspect_parts: fn(&mut Ui, &mut Cx<'_>),
    /// The fields of the selected item.
    pub inspect: fn(&mut Ui, &mut Cx<'_>),
}

/// In the order of the outline.
pub(crate) const KINDS: &[Kind] = &[
    Kind {
        section: "levels",
        title: "Levels",
        noun: "level",
        about: "A level is a recipe: named rooms joined by runs of generated ones. Each seed gives another layout.",
        icon: Icon::Map,
        single: false,
        add: Some((Command::AddLevel, inspectors::level::add)),
        colour: |_, _, _| None,
        is_needed: |_| true,
        inspect_parts: inspectors::recipe_parts::inspect,
        inspect: inspectors::level::inspect,
    },
    Kind {
        section: "rooms",
        title: "Rooms",
        noun: "room",
        about: "Rooms are the pieces that levels are built from: an outline, with doors on its edges.",
        icon: Icon::Shapes,
        single: false,
        add: Some((Command::AddRoom, inspectors::room::add)),
        colour: |project, name, colours| Some(look::room_colour(project, project.rooms.get(name)?, colours)),
        is_needed: |_| true,
        inspect_parts: inspectors::room_parts::inspect,
        inspect: inspectors::room::inspect,
    },
    Kind {
        section: "room_types",
        title: "Room types",
        noun: "room type",
        about: "A room type is a purpose, such as corridor or arena. Levels ask for types, and rooms serve as them.",
        icon: Icon::Tags,
        single: false,
        add: Some((Command::AddRoomType, inspectors::room_type::add)),
        colour: |project, name, colours| Some(look::type_colour(project, name, colours)),
        is_needed: |_| false,
        inspect_parts: |_, _| {},
        inspect: inspectors::room_type::inspect,
    },
    Kind {
        section: "pieces",
        title: "Pieces",
        noun: "piece",
        about: "A piece is a part of a graph, such as a locked treasure loop. A node of any level can stand for it.",
        icon: Icon::Puzzle,
        single: false,
        add: Some((Command::AddPiece, inspectors::level::add_piece)),
        colour: |_, _, _| None,
        is_needed: |_| false,
        inspect_parts: inspectors::recipe_parts::inspect_piece,
        inspect: inspectors::level::inspect_piece,
    },
    Kind {
        section: "frozen",
        title: "Frozen levels",
        noun: "frozen level",
        about: "A frozen level stays as it is, whatever happens to the rooms, until you rework or refresh it. Freeze one from a level's preview.",
        icon: Icon::Snowflake,
        single: false,
        add: None,
        colour: |_, _, _| None,
        is_needed: |_| false,
        inspect_parts: |_, _| {},
        inspect: inspectors::frozen::inspect,
    },
    Kind {
        section: "encounters",
        title: "Encounters",
        noun: "encounter",
        about: "An encounter is the fight in a room: waves at its markers, and what opens the way on.",
        icon: Icon::Skull,
        single: false,
        add: Some((Command::AddEncounter, inspectors::encounter::add)),
        colour: |_, _, _| None,
        is_needed: |_| false,
        inspect_parts: inspectors::wave::inspect,
        inspect: inspectors::encounter::inspect,
    },
    Kind {
        section: "difficulty",
        title: "Difficulty",
        noun: "difficulty",
        about: "How the enemies of encounters grow stronger.",
        icon: Icon::TrendingUp,
        single: true,
        add: None,
        colour: |_, _, _| None,
        is_needed: |project| !project.encounters.is_empty() || project.difficulty != Default::default(),
        inspect_parts: |_, _| {},
        inspect: inspectors::encounter::inspect_difficulty,
    },
    Kind {
        section: "missions",
        title: "Missions",
        noun: "mission",
        about: "A mission is a table of waves that come by your game's lanes, or at a train. Drag them, and play it.",
        icon: Icon::Swords,
        single: false,
        add: Some((Command::AddMission, inspectors::mission::add)),
        colour: |_, _, _| None,
        is_needed: |_| false,
        inspect_parts: inspectors::wave::inspect,
        inspect: inspectors::mission::inspect,
    },
    Kind {
        section: "enemies",
        title: "Enemies",
        noun: "enemy",
        about: "An enemy is composed from health, movement, attacks and armour. Waves name them.",
        icon: Icon::Bug,
        single: false,
        add: Some((Command::AddEnemy, inspectors::enemy::add)),
        colour: |project, name, colours| Some(roster::enemy_colour(project, name, colours)),
        is_needed: |project| !(project.missions.is_empty() && project.encounters.is_empty()),
        inspect_parts: |_, _| {},
        inspect: inspectors::enemy::inspect,
    },
    Kind {
        section: "carts",
        title: "Carts",
        noun: "cart",
        about: "A cart takes one slot of the train: a weapon, a shield or cargo.",
        icon: Icon::Container,
        single: false,
        add: Some((Command::AddCart, inspectors::cart::add)),
        colour: |project, name, colours| Some(roster::cart_colour(project.carts.get(name)?, colours)),
        is_needed: Project::has_train,
        inspect_parts: |_, _| {},
        inspect: inspectors::cart::inspect,
    },
    Kind {
        section: "train",
        title: "Train",
        noun: "train",
        about: "What every train has in common.",
        icon: Icon::TrainFront,
        single: true,
        add: None,
        colour: |_, _, _| None,
        is_needed: Project::has_train,
        inspect_parts: |_, _| {},
        inspect: inspectors::cart::inspect_train,
    },
    Kind {
        section: "campaign",
        title: "Campaign",
        noun: "campaign",
        about: "Missions in a row, with credits that carry over.",
        icon: Icon::Flag,
        single: true,
        add: None,
        colour: |_, _, _| None,
        is_needed: Project::has_train,
        inspect_parts: |_, _| {},
        inspect: inspectors::campaign::inspect,
    },
    Kind {
        section: "playthroughs",
        title: "Playthroughs",
        noun: "playthrough",
        about: "A playthrough is a whole run of the game from one seed: levels and missions in a row.",
        icon: Icon::Route,
        single: false,
        add: Some((Command::AddPlaythrough, inspectors::playthrough::add)),
        colour: |_, _, _| None,
        is_needed: |_| false,
        inspect_parts: |_, _| {},
        inspect: inspectors::playthrough::inspect,
    },
];

impl Kind {
    /// The kind that a place belongs to. The project's own settings have none.
    pub fn of(place: &Path) -> Option<&'static Self> {
        KINDS.iter().find(|kind| place.key_at(0) == Some(kind.section))
    }

    /// Whether one form can edit several of them.
    pub fn edits_several(&self) -> bool {
        matches!(self.section, "rooms" | "room_types")
    }

    pub fn place(&self) -> Path {
        Path::section(self.section)
    }
}
