//! What is exported imports back unchanged.

use locolib::export::{Format, Options};
use locolib::file::Syntax;
use locolib::import::{Spreadsheet, WaveOptions};
use locolib::mission::{Enemy, Mission};
use locolib::waves::{After, Draw, Spawn, Wave, WaveSide};
use locolib::{Project, Value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Names that look like formulas, lists, numbers, headings, comments or nothing at all.
fn name() -> impl Strategy<Value = String> {
    let pieces = [
        "=", "+", "-", "@", "'", "\"", "\\", ",", ";", "\t", "\n", "\r", " ", "(", ")", "[", "{", "<", "&", "../", "#",
        "//", "|", "3", "1,5", "x", "s", "none", "total", "time", "left", "Seeker", "seeker", "é", "e\u{301}", "敵",
        "\u{feff}", "true",
    ];
    vec(select(pieces.to_vec()), 1..4).prop_map(|pieces| pieces.concat())
}

fn seconds() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), Just(1.125), Just(1e-7), (0..100u32).prop_map(f64::from), 0.0..1e4]
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Integer),
        prop_oneof![Just(2.0), Just(1e21), -1e9..1e9].prop_map(Value::Number),
        prop_oneof![name(), Just(String::new())].prop_map(Value::String),
    ]
}

fn wave(enemies: Vec<String>) -> impl Strategy<Value = Wave> {
    let sides = vec![WaveSide::Left, WaveSide::Right, WaveSide::Both, WaveSide::Random];
    let spawn =
        (any::<Index>(), 0..1500u32).prop_map(move |(enemy, count)| Spawn::new(enemy.get(&enemies).clone(), count));
    let when = (seconds(), select(vec![After::Start, After::PreviousCleared]), proptest::option::of(select(sides)));
    (when, vec(spawn, 0..4), 0..3u32, seconds(), vec((name(), value()), 0..3)).prop_map(
        |((at, after, side), spawns, repeats, every, properties)| {
            let (spacing, properties) = (every / 1e3, properties.into_iter().collect());
            Wave {
                at,
                after,
                side,
                marker: String::new(),
                spawns,
                spacing,
                repeats,
                every,
                properties,
                ..Wave::default()
            }
        },
    )
}

fn table() -> impl Strategy<Value = (Vec<String>, Vec<Wave>)> {
    vec(name(), 1..5).prop_flat_map(|enemies| (Just(enemies.clone()), vec(wave(enemies), 0..6)))
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn exported_waves_import_back_unchanged((enemies, waves) in table()) {
        let project = Project {
            enemies: enemies.iter().map(|name| (name, Enemy::default())).collect(),
            carts: crate::SAMPLE.carts.clone(),
            missions: [("raid", Mission::new(waves))].into(),
            ..Project::default()
        };
        let table = project.wave_table("raid").unwrap();
        let formats = [Format::Csv, Format::UnrealCsv, Format::UnrealJson, Format::Json];
        let exports = formats.map(|format| format.mission(&project, "raid", &Options::new(&project)).unwrap());
        for text in exports.into_iter().chain([Syntax::Json.write(&table)]) {
            let read = Spreadsheet::read(text.as_bytes()).and_then(|file| file.waves(&project.enemies, &WaveOptions::default()));
            let mut copy = project.clone();
            read.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?.apply(&mut copy, "raid");
            prop_assert_eq!(&copy.wave_table("raid").unwrap(), &table, "{}", text);
        }
    }
}

#[test]
fn every_field_of_a_table_with_lanes_imports_back() {
    let draw = Draw { unlock: [("obelisk", 30.5)].into(), ..Draw::new(12.5, [("obelisk", 0.25), ("seeker", 3.0)]) };
    let spawns = vec![Spawn { up_to: Some(5), ..Spawn::new("seeker", 2) }, Spawn::new("obelisk", 1)];
    let waves = [
        Wave {
            name: "-a, b".into(),
            spawns,
            chance: 0.5,
            cap: Some(3),
            ..Wave::in_lanes(0.0, &["all", "the gate, west"])
        },
        Wave { wait_for: vec!["-a, b".into()], boss: true, strength: 2.5, ..Wave::in_lanes(1.0, &["all"]) }
            .with("obelisk", 1),
        Wave {
            event: "none".into(),
            draw: Some(draw.into()),
            endless: true,
            every: 20.0,
            quicken: 0.5,
            min_every: 4.0,
            growth: 0.125,
            strength_growth: 0.01,
            ..Wave::in_lanes(90.0, &["the gate, west"])
        },
    ];
    let mut project = crate::SAMPLE.clone();
    let lanes = vec!["all".into(), "the gate, west".into()];
    project.missions.set("raid", Mission { lanes, cap: Some(40), per_player: vec![1.0, 1.75], ..Mission::new(waves) });
    let formats = [Format::Csv, Format::UnrealCsv, Format::UnrealJson, Format::Json];
    let exports = formats.map(|format| format.mission(&project, "raid", &Options::new(&project)).unwrap());
    let copied = locolib::export::copied_waves(&project.missions["raid"].waves);
    assert_eq!(crate::read(copied).waves, project.missions["raid"].waves);
    for text in exports.into_iter().chain([Syntax::Json.write(&project.wave_table("raid").unwrap())]) {
        let mut copy = crate::SAMPLE.clone();
        crate::read(&text).apply(&mut copy, "raid");
        assert_eq!(copy.missions["raid"], project.missions["raid"], "{text}");
    }
}
