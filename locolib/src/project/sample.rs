//! The projects that come with the library, and the art that their rooms are drawn in.

use super::Project;
use crate::file::Syntax;
use crate::playthrough::Leg;

/// A file, with its path from the project file.
type File = (&'static str, &'static [u8]);

#[cfg(any(feature = "models", feature = "save"))]
macro_rules! models {
    ($($name:literal),*) => {
        &[$((concat!("sample_models/", $name, ".glb"), include_bytes!(concat!("../../samples/sample_models/", $name, ".glb")))),*]
    };
}

/// The castle's models. `examples/castle` makes them.
#[cfg(any(feature = "models", feature = "save"))]
pub(crate) const MODELS: &[File] = models![
    "chest",
    "corner",
    "corridor",
    "courtyard",
    "fountain",
    "great_hall",
    "junction",
    "library",
    "stairs",
    "store",
    "throne_room",
    "wall"
];

impl Project {
    /// The text of the sample project, [`Sample::Tour`]: commented RON.
    pub const SAMPLE: &str = include_str!("../../sample.ron");

    /// The files that the sample's tile rooms are drawn in, each with its path from the project file.
    pub const SAMPLE_FILES: [File; 2] = [
        ("sample_tiles/crypt.tmx", include_bytes!("../../sample_tiles/crypt.tmx")),
        ("sample_tiles/crypt.png", include_bytes!("../../sample_tiles/crypt.png")),
    ];

    /// The sample project, [`Sample::Tour`].
    pub fn sample() -> Self {
        Self::parse(Self::SAMPLE, Syntax::Ron).expect("the sample is tested")
    }

    /// Writes the samples' tiles or models into `folder`, if a room is drawn in them. A file that exists stays as it is.
    #[cfg(feature = "save")]
    pub fn write_sample_files(&self, folder: &std::path::Path) -> Result<(), crate::file::FileError> {
        let is_used = |kit: &&[File]| self.rooms.values().any(|room| kit.iter().any(|(path, _)| room.file == *path));
        for (path, bytes) in [&Self::SAMPLE_FILES, MODELS].into_iter().filter(is_used).flatten() {
            let path = folder.join(path);
            if !path.exists() {
                let own = crate::file::folder_of(&path);
                std::fs::create_dir_all(own).map_err(|error| crate::file::FileError::io("create", own, &error))?;
                crate::file::write_atomically(path, bytes)?;
            }
        }
        Ok(())
    }
}

/// A project to learn from or to build on. `locogen new` and the editor offer each by its name.
///
/// ```
/// use locolib::project::Sample;
///
/// let level = Sample::Castle.project().generator("castle")?.generate(7)?;
/// assert_eq!(level.rooms[0].asset, "sample_models/courtyard.glb");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sample {
    /// A dungeon of tiles.
    Crypt,
    /// A kit of glTF models.
    Castle,
    /// Rooms off the grid.
    Station,
    /// Waves in lanes.
    TowerDefence,
    /// Endless waves.
    Survival,
    /// The train game.
    Train,
    /// The project that the manual's commands use.
    #[default]
    Tour,
}

impl Sample {
    /// Every sample, in the order in which they are offered.
    pub const ALL: &[Self] =
        &[Self::Crypt, Self::Castle, Self::Station, Self::TowerDefence, Self::Survival, Self::Train, Self::Tour];

    /// Its name, such as `tower_defence`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it holds, in one line.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// The sample of that name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|sample| sample.name() == name)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Crypt => ("crypt", "A 2D dungeon of tiles, drawn in Tiled"),
            Self::Castle => ("castle", "A 3D kit of glTF models, with stairs, a locked door and fights"),
            Self::Station => ("station", "Rooms of any shape, with loops, locks, floors and an endless level"),
            Self::TowerDefence => ("tower_defence", "Waves in three lanes, with a boss"),
            Self::Survival => ("survival", "Endless waves that grow in number, pace and strength"),
            Self::Train => ("train", "A train with carts, nine missions and a campaign"),
            Self::Tour => ("tour", "Some of everything but models. The manual's commands use it"),
        }
    }

    /// The project. [`Project::write_sample_files`] writes its art, which is also found without being written.
    pub fn project(self) -> Project {
        let whole = Project::parse(self.source(), Syntax::Ron).expect("the samples are tested");
        self.part_of_tour().unwrap_or(std::convert::identity)(whole)
    }

    /// The project as RON, with its comments.
    #[cfg(feature = "save")]
    pub fn file(self) -> super::ProjectFile {
        let mut file = super::ProjectFile::parse(self.source(), Syntax::Ron).expect("the samples are tested");
        let Some(part_of) = self.part_of_tour() else { return file };
        file.update(&part_of(file.project().clone())).expect("the samples are tested");
        super::ProjectFile::parse(&without_headings(file.text()), Syntax::Ron).expect("the samples are tested")
    }

    /// What cuts it out of the tour, unless it has a file of its own.
    fn part_of_tour(self) -> Option<fn(Project) -> Project> {
        match self {
            Self::Crypt => Some(crypt_of),
            Self::Station => Some(station_of),
            Self::Train => Some(train_of),
            Self::Castle | Self::TowerDefence | Self::Survival | Self::Tour => None,
        }
    }

    /// The text that it is, or is a part of.
    fn source(self) -> &'static str {
        match self {
            Self::Castle => include_str!("../../samples/castle.ron"),
            Self::TowerDefence => include_str!("../../samples/tower_defence.ron"),
            Self::Survival => include_str!("../../samples/survival.ron"),
            Self::Crypt | Self::Station | Self::Train | Self::Tour => Project::SAMPLE,
        }
    }
}

/// `text` without the comments that stand above no entry, as those of the tour's other parts now do.
#[cfg(feature = "save")]
fn without_headings(text: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for line in text.lines().rev() {
        let is_above_entry = kept.last().is_some_and(|below| !matches!(below.trim(), "" | "}," | ")"));
        if is_above_entry || !(line.is_empty() || line.trim_start().starts_with("//")) {
            kept.pop_if(|below| below.is_empty() && line.ends_with('{'));
            kept.push(line);
        }
    }
    kept.into_iter().rev().flat_map(|line| [line, "\n"]).collect()
}

/// The tour with only the crypt's levels, rooms and types, or with only the others.
fn levels_of(mut tour: Project, crypt: bool) -> Project {
    let kept = |name: &str| name.starts_with("crypt") == crypt;
    tour.room_types.retain(|name, _| kept(name));
    tour.rooms.retain(|name, _| kept(name));
    tour.levels.retain(|name, _| kept(name));
    tour
}

fn crypt_of(tour: Project) -> Project {
    let Project { room_types, rooms, room_imports, levels, .. } = levels_of(tour, true);
    Project { room_types, rooms, room_imports, levels, ..Project::default() }
}

fn station_of(tour: Project) -> Project {
    let Project { room_types, rooms, pieces, levels, encounters, difficulty, enemies, mut playthroughs, .. } =
        levels_of(tour, false);
    playthroughs.retain(|_, run| run.legs.iter().all(|leg| matches!(leg, Leg::Level(_))));
    Project { room_types, rooms, pieces, levels, encounters, difficulty, enemies, playthroughs, ..Project::default() }
}

fn train_of(tour: Project) -> Project {
    let Project { enemies, train, carts, mut missions, campaign, .. } = tour;
    missions.retain(|_, mission| mission.lanes.is_empty());
    Project { enemies, train, carts, missions, campaign, ..Project::default() }
}
