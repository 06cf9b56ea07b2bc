//! What the user says of a table, and how a project keeps that.

use std::fmt;
use std::str::FromStr;

use super::meaning::Meaning;
use super::unit::Unit;
use crate::Named;
use crate::import::Fault;
use crate::project::{Project, WaveImport};

/// How to read a table. The defaults suit one that leaves nothing in doubt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveOptions {
    /// The sheet of a workbook. Default: the one that holds waves, or of several the one named like `mission`.
    pub sheet: Option<String>,
    /// The mission or encounter that the waves are for. It picks among sheets and levels.
    pub mission: Option<String>,
    /// Of a table with several levels, the one to read.
    pub level: Option<String>,
    /// Whether each level of such a table becomes a mission of its own.
    pub all_levels: bool,
    /// What columns mean, each named by its heading or by its position, such as `#3`. A later entry wins.
    pub columns: Vec<(String, Meaning)>,
    /// What the times of columns are in, named in the same way.
    pub units: Vec<(String, Unit)>,
    /// What the table leaves to the game's code, such as a `spacing`: one value for every row. Times are in seconds.
    pub values: Vec<(Meaning, String)>,
    /// What times count from. Default: the start, unless they begin again with each wave.
    pub times: Option<Times>,
    /// How the groups of a wave that has no times follow each other. Default: by what the table shows.
    pub groups: Option<Groups>,
    /// Whether columns that have no meaning become properties, rather than being left out.
    pub properties: bool,
    /// The table's names for enemies, each with the project's.
    pub enemy_names: Vec<(String, String)>,
    /// Whether a name that the project lacks is a new enemy, rather than a fault.
    pub add_enemies: bool,
    /// Whether the waves are an encounter's, which name marker tags rather than sides.
    pub markers: bool,
}

/// What a table's times count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Times {
    /// `start`: the start of the mission.
    Start,
    /// `wave`: the moment when the wave before is cleared.
    Wave,
}

/// How the groups of one wave follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Groups {
    /// `together`: each begins with the wave, after its own delay.
    Together,
    /// `in-turn`: each begins when the one before has spawned.
    InTurn,
}

/// One thing that a user can say of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// What a column means.
    Meaning(String, Meaning),
    /// What a column's times are in.
    Unit(String, Unit),
    /// That these columns are left out.
    Ignore(Vec<String>),
    /// That the columns with no meaning become properties.
    Properties,
    /// A value for every row.
    Value(Meaning, String),
    /// What times count from.
    Times(Times),
    /// How the groups of a wave follow each other.
    Groups(Groups),
    /// Which sheet is read.
    Sheet(String),
    /// That each level becomes a mission.
    AllLevels,
    /// The project's name for an enemy of the table.
    Enemy(String, String),
    /// That enemies may be added.
    AddEnemies,
}

impl Choice {
    /// A sentence on how the table is then read.
    pub fn about(&self) -> &'static str {
        match self {
            Self::Meaning(_, meaning) => meaning.about(),
            Self::Ignore(_) => "They have no bearing on the waves.",
            Self::Properties => "They are kept as the waves' properties.",
            Self::Value(..) => "A stand-in for what the table lacks. Put in your game's value.",
            Self::Unit(_, Unit::Frames(_)) => "Frames, of which that many make a second.",
            Self::Unit(_, Unit::Milliseconds) => "Thousandths of a second.",
            Self::Unit(_, Unit::Seconds) => "Seconds.",
            Self::Unit(_, Unit::Minutes) => "Minutes.",
            Self::Unit(_, Unit::Hours) => "Hours.",
            Self::Times(Times::Start) => "Times count from the start.",
            Self::Times(Times::Wave) => "Times count from when the wave before is cleared.",
            Self::Groups(Groups::Together) => "The groups of a wave come side by side.",
            Self::Groups(Groups::InTurn) => "Each group begins when the one before has spawned.",
            Self::Sheet(_) => "That sheet holds the waves.",
            Self::AllLevels => "Each level becomes a mission.",
            Self::Enemy(..) => "It is that enemy of the project.",
            Self::AddEnemies => "It is a new enemy.",
        }
    }
}

impl WaveOptions {
    /// Adds a choice, in place of any earlier one on the same matter.
    pub fn choose(&mut self, choice: Choice) {
        fn set<K: PartialEq, T>(list: &mut Vec<(K, T)>, name: K, value: T) {
            list.retain(|(other, _)| *other != name);
            list.push((name, value));
        }
        match choice {
            Choice::Meaning(column, meaning) => set(&mut self.columns, column, meaning),
            Choice::Ignore(columns) => columns.into_iter().for_each(|own| set(&mut self.columns, own, Meaning::Ignore)),
            Choice::Properties => self.properties = true,
            Choice::Value(meaning, value) => set(&mut self.values, meaning, value),
            Choice::Unit(column, unit) => set(&mut self.units, column, unit),
            Choice::Enemy(theirs, ours) => set(&mut self.enemy_names, theirs, ours),
            Choice::Times(times) => self.times = Some(times),
            Choice::Groups(groups) => self.groups = Some(groups),
            Choice::Sheet(sheet) => self.sheet = Some(sheet),
            Choice::AllLevels => (self.all_levels, self.level) = (true, None),
            Choice::AddEnemies => self.add_enemies = true,
        }
    }

    /// The options with which `file` was last imported into `mission`. Failing that, how its columns were read for
    /// another mission. `file` is a path from the project's folder.
    pub fn stored(project: &Project, file: &str, mission: &str) -> Result<Self, Fault> {
        fn parsed<T: FromStr<Err = String>>(texts: &Named<String>) -> Result<Vec<(String, T)>, String> {
            texts.iter().map(|(name, text)| Ok((name.into(), text.parse()?))).collect()
        }
        let new = Self { mission: Some(mission.into()), ..Self::default() };
        let of_file = project.wave_imports.iter().filter(|import| import.file == file);
        // Another sheet has other columns.
        let other = || of_file.clone().rfind(|import| import.sheet.is_none());
        let Some(import) = of_file.clone().find(|import| import.into == mission).or_else(other) else { return Ok(new) };
        let values = import.values.iter().map(|(meaning, value)| Ok((meaning.parse()?, value.clone())));
        let read = || {
            Ok(Self {
                sheet: import.sheet.clone(),
                level: import.level.clone().filter(|_| import.into == mission),
                all_levels: import.all_levels && import.into == mission,
                columns: parsed(&import.columns)?,
                units: parsed(&import.units)?,
                values: values.collect::<Result<_, String>>()?,
                times: import.times.as_deref().map(str::parse).transpose()?,
                groups: import.groups.as_deref().map(str::parse).transpose()?,
                properties: import.properties,
                enemy_names: import.enemies.iter().map(|(theirs, ours)| (theirs.into(), ours.clone())).collect(),
                ..new
            })
        };
        read().map_err(|error: String| Fault::new(error, "correct it").within("the project's `wave_imports`"))
    }

    /// Keeps them in the project, for [`stored`](Self::stored). `add_enemies` is not kept: it would hide later slips.
    pub fn store(&self, project: &mut Project, file: &str) {
        fn texts(list: &[(impl ToString, impl ToString)]) -> Named<String> {
            list.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
        }
        let plain =
            WaveImport { file: file.into(), into: self.mission.clone().unwrap_or_default(), ..WaveImport::default() };
        let import = WaveImport {
            sheet: self.sheet.clone(),
            level: self.level.clone(),
            all_levels: self.all_levels,
            columns: texts(&self.columns),
            units: texts(&self.units),
            values: texts(&self.values),
            times: self.times.map(|times| times.to_string()),
            groups: self.groups.map(|groups| groups.to_string()),
            properties: self.properties,
            enemies: texts(&self.enemy_names),
            ..plain.clone()
        };
        let imports = &mut project.wave_imports;
        let old = imports.iter().position(|old| (&old.file, &old.into) == (&plain.file, &plain.into));
        imports
            .splice(old.map_or(imports.len()..imports.len(), |old| old..old + 1), (import != plain).then_some(import));
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Start { "start" } else { "wave" })
    }
}

impl FromStr for Times {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::Start, Self::Wave].into_iter().find(|times| times.to_string() == text);
        named.ok_or_else(|| "times count from `start` or from `wave`".into())
    }
}

impl fmt::Display for Groups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Together { "together" } else { "in-turn" })
    }
}

impl FromStr for Groups {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::Together, Self::InTurn].into_iter().find(|groups| groups.to_string() == text);
        named.ok_or_else(|| "groups come `together` or `in-turn`".into())
    }
}
