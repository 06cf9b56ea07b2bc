//! Waves as rows of a DataTable, and as the cells of an encounter.

use super::table::Cell::{self, Array, Flag, Number, Struct, Text, Whole};
use super::table::{Column, properties};
use crate::export::mission::{after_name, wave_properties};
use crate::project::{Scenario, Setting};
use crate::waves::{FlatWave, PoolEnemy, Spawn, WaveTable};

pub(super) struct WaveRow {
    name: String,
    side: String,
    wave: FlatWave,
}

/// Those of `FLocoWaveRow`.
const USUAL: [Column<WaveRow>; 9] = [
    ("Name", |row| Text(&row.name)),
    ("SpawnTime", |row| Number(row.wave.at)),
    ("After", |row| Text(after_name(row.wave.after))),
    ("Side", |row| Text(&row.side)),
    ("Enemies", |row| spawns(&row.wave.spawns)),
    ("Spacing", |row| Number(row.wave.spacing)),
    ("Repeats", |row| Whole(row.wave.repeats.into())),
    ("Every", |row| Number(row.wave.every)),
    ("Properties", |row| properties(&row.wave.properties)),
];

/// The fields that `FLocoFullWaveRow` and `FLocoEncounterWave` add, each with whether a wave uses it.
fn further(wave: &FlatWave) -> [(&'static str, bool, Cell<'_>); 15] {
    fn texts(names: &[String]) -> Cell<'_> {
        Array(names.iter().map(|name| Text(name)).collect())
    }
    let number = |name, value: f64, default: f64| (name, value != default, Number(value));
    [
        ("Label", !wave.name.is_empty(), Text(&wave.name)),
        ("Lanes", !wave.lanes.is_empty(), texts(&wave.lanes)),
        ("WaitFor", !wave.wait_for.is_empty(), texts(&wave.wait_for)),
        ("Event", !wave.event.is_empty(), Text(&wave.event)),
        number("Budget", wave.budget, 0.0),
        ("Pool", !wave.pool.is_empty(), Array(wave.pool.iter().map(pool_enemy).collect())),
        number("Chance", wave.chance, 1.0),
        ("Endless", wave.endless, Flag(wave.endless)),
        number("Quicken", wave.quicken, 0.0),
        number("MinEvery", wave.min_every, 0.0),
        number("Growth", wave.growth, 0.0),
        number("Strength", wave.strength, 1.0),
        number("StrengthGrowth", wave.strength_growth, 0.0),
        ("Boss", wave.boss, Flag(wave.boss)),
        ("Cap", wave.cap > 0, Whole(wave.cap.into())),
    ]
}

/// The rows of a table, in the order of the project. Each of a game's own lanes is written out.
pub(super) fn rows(scenario: &Scenario) -> Vec<WaveRow> {
    let rows = (1..).zip(&scenario.table.waves).map(|(number, wave)| {
        let mut properties = wave_properties(&wave.properties);
        // In the author's order, so that an import changes no line of the project.
        properties.sort_by_key(|property| wave.properties.get_index_of(property.name.as_str()));
        let lanes = match scenario.setting {
            Setting::Train { .. } => wave.lanes.clone(),
            _ => wave.lanes_among(&scenario.table.lanes).into_iter().map(String::from).collect(),
        };
        let flat = FlatWave { lanes, properties, ..FlatWave::new(wave, |enemy| scenario.threat(enemy)) };
        WaveRow {
            name: format!("Wave_{number}"),
            side: wave.side.map(|side| side.to_string()).unwrap_or_default(),
            wave: flat,
        }
    });
    rows.collect()
}

/// What every row repeats of the whole table, if that has it.
fn shared<'a>(table: &WaveTable) -> impl Iterator<Item = (&'static str, Cell<'a>)> {
    let cap = table.cap.map(|cap| ("TotalCap", Whole(cap.into())));
    let factors = Array(table.per_player.iter().copied().map(Number).collect());
    cap.into_iter().chain((!table.per_player.is_empty()).then_some(("PerPlayer", factors)))
}

/// The cells of each row: those of `FLocoWaveRow`, or of `FLocoFullWaveRow` if any wave needs them.
pub(super) fn cells<'a>(rows: &'a [WaveRow], table: &WaveTable) -> (Vec<&'static str>, Vec<Vec<Cell<'a>>>) {
    let needing = rows.iter().map(|row| further(&row.wave)).find(|cells| cells.iter().any(|&(_, is_used, _)| is_used));
    let names = USUAL.iter().map(|column| column.0).chain(shared(table).map(|cell| cell.0));
    let names = names.chain(needing.iter().flatten().map(|cell| cell.0)).collect();
    let cells = rows.iter().map(|row| {
        let further = needing.is_some().then(|| further(&row.wave)).into_iter().flatten();
        let usual = USUAL.iter().map(|(_, cell)| cell(row)).chain(shared(table).map(|(_, cell)| cell));
        usual.chain(further.map(|(.., cell)| cell)).collect()
    });
    (names, cells.collect())
}

/// A `FLocoEncounterWave`.
pub(super) fn encounter_wave(wave: &FlatWave) -> Cell<'_> {
    let usual = [
        ("SpawnTime", Number(wave.at)),
        ("After", Text(after_name(wave.after))),
        ("Marker", Text(&wave.marker)),
        ("Enemies", spawns(&wave.spawns)),
        ("Spacing", Number(wave.spacing)),
        ("Repeats", Whole(wave.repeats.into())),
        ("Every", Number(wave.every)),
        ("Properties", properties(&wave.properties)),
    ];
    let further = further(wave).map(|(name, is_used, cell)| (name, cell.used_if(is_used)));
    Struct(usual.into_iter().chain(further).collect())
}

fn spawns(spawns: &[Spawn]) -> Cell<'_> {
    let cells = spawns.iter().map(|spawn| {
        let most = Whole(spawn.up_to.unwrap_or(0).into()).used_if(spawn.up_to.is_some());
        Struct(vec![("Id", Text(&spawn.enemy)), ("Count", Whole(spawn.count.into())), ("UpTo", most)])
    });
    Array(cells.collect())
}

fn pool_enemy(entry: &PoolEnemy) -> Cell<'_> {
    let &PoolEnemy { ref enemy, weight, threat, unlock } = entry;
    Struct(vec![
        ("Id", Text(enemy)),
        ("Weight", Number(weight)),
        ("Threat", Number(threat)),
        ("Unlock", Number(unlock)),
    ])
}
