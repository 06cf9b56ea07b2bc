//! The rows of the table.

use std::time::Duration;

use crate::{c, files, rust};

/// Times a feature at a size, on the inputs in the current folder.
type Case = fn(usize) -> Duration;

pub struct Feature {
    pub name: &'static str,
    pub usual: usize,
    pub unit: &'static str,
    pub inputs: fn(usize),
    pub rust: Case,
    /// The arguments, in which `{size}` stands for the size.
    pub locogen: Option<&'static str>,
    pub c: Option<Case>,
}

pub const FEATURES: [Feature; 13] = [
    Feature {
        name: "Generate a level",
        usual: 100,
        unit: "rooms",
        inputs: files::level,
        rust: rust::generate,
        locogen: Some("generate game.ron --level descent --seed 1"),
        c: Some(c::generate),
    },
    Feature {
        name: "Sweep `sector`",
        usual: 10_000,
        unit: "seeds",
        inputs: files::sample,
        rust: rust::sweep,
        locogen: Some("sweep game.ron --level sector --seeds 0..{size}"),
        c: None,
    },
    Feature {
        name: "Export glTF",
        usual: 1000,
        unit: "rooms",
        inputs: files::level,
        rust: rust::export,
        locogen: Some("export level game.ron --level descent --seed 1 --out level.gltf"),
        c: None,
    },
    Feature {
        name: "Open and check a project",
        usual: 100,
        unit: "templates",
        inputs: files::templates,
        rust: rust::check,
        locogen: Some("check game.ron"),
        c: Some(c::check),
    },
    Feature {
        name: "Save one edit",
        usual: 100,
        unit: "templates",
        inputs: files::templates,
        rust: rust::save,
        locogen: Some("import waves table.csv --into game.ron --mission first_run"),
        c: None,
    },
    Feature {
        name: "Import waves over as many",
        usual: 1000,
        unit: "rows",
        inputs: files::mission_and_table,
        rust: rust::import_waves,
        locogen: Some("import waves table.csv --into game.ron --mission long"),
        c: None,
    },
    Feature {
        name: "Import from LDtk",
        usual: 100,
        unit: "rooms",
        inputs: files::world,
        rust: rust::import_rooms,
        locogen: Some("import rooms world.ldtk --into game.ron"),
        c: None,
    },
    Feature {
        name: "Play a mission",
        usual: 100,
        unit: "waves",
        inputs: files::mission,
        rust: rust::play,
        locogen: Some("play game.ron --mission long"),
        c: Some(c::play),
    },
    Feature {
        name: "Balance `last_stop`",
        usual: 100,
        unit: "seeds",
        inputs: files::sample,
        rust: rust::balance,
        locogen: Some("balance game.ron --mission last_stop --seeds 0..{size}"),
        c: None,
    },
    Feature {
        name: "Drive the spawner",
        usual: 100,
        unit: "waves",
        inputs: files::mission,
        rust: rust::spawn,
        locogen: None,
        c: Some(c::spawn),
    },
    Feature {
        name: "Walk a level, with its fights",
        usual: 100,
        unit: "rooms",
        inputs: files::level,
        rust: rust::walk,
        locogen: None,
        c: Some(c::walk),
    },
    Feature {
        name: "Write a save",
        usual: 100,
        unit: "rooms",
        inputs: files::save,
        rust: rust::write_save,
        locogen: Some("playthrough advance game.ron --save slot.json"),
        c: None,
    },
    Feature {
        name: "Read a save",
        usual: 100,
        unit: "rooms",
        inputs: files::save,
        rust: rust::read_save,
        locogen: Some("playthrough show slot.json"),
        c: None,
    },
];
