//! Encounters in projects and in generated levels.

use locolib::file::Syntax;
use locolib::level::{Encounter, Level, Objective, RoomRole};
use locolib::problem::{Path, Severity};
use locolib::waves::{Wave, WaveSide};
use locolib::{Curve, Project};

use crate::{generate, row_with};

fn rats() -> Encounter {
    Encounter::new([Wave::at_marker(1.0, "spawn").with("rat", 3)])
}

fn without_encounters(mut project: Project) -> Project {
    project.room_types.values_mut().for_each(|room_type| room_type.encounter = None);
    project.levels.values_mut().flat_map(|recipe| recipe.nodes.values_mut()).for_each(|node| node.encounter = None);
    project
}

/// Each room has the encounter of its node or else of its type, at the strength of its depth.
#[track_caller]
fn assert_staged(project: &Project, level: &Level) {
    level.check().unwrap();
    assert!(!level.intensity.is_empty());
    for room in &level.rooms {
        let node = project.levels[level.level.as_str()].nodes.get(room.node.as_str());
        let of_type = project.room_types[room.room_type.as_str()].encounter.as_deref();
        let wanted = node.and_then(|node| node.encounter.as_deref()).or(of_type);
        let placed = level.encounter_in(room.id);
        assert_eq!(placed.map(|placed| placed.name.as_str()), wanted);
        if let Some(placed) = placed {
            let doors = (0..level.doors.len()).filter(|&door| level.doors[door].rooms.contains(&room.id));
            assert_eq!(placed.shuts, doors.collect::<Vec<_>>());
            assert_eq!(placed.strength, project.difficulty.strength(room.depth, 1));
        }
    }
}

#[test]
fn adding_encounters_never_moves_a_room() {
    let (with, without) = (Project::sample(), without_encounters(Project::sample()));
    for name in with.levels.names() {
        let generators = [&with, &without].map(|project| project.generator(name).unwrap());
        for seed in 0..25 {
            let [staged, bare] = generators.each_ref().map(|generator| generator.generate(seed).unwrap());
            assert!(bare.encounters.is_empty() && bare.intensity.is_empty());
            assert!(bare.assets.iter().all(|asset| staged.assets.contains(asset)));
            let (encounters, intensity, assets) = (Vec::new(), Vec::new(), bare.assets.clone());
            assert_eq!(Level { encounters, intensity, assets, fingerprint: bare.fingerprint.clone(), ..staged }, bare);
        }
    }
}

#[test]
fn every_way_of_generating_carries_them() {
    let project = Project::sample();
    let generator = project.generator("citadel").unwrap();
    for seed in 0..10 {
        let level = generator.generate(seed).unwrap();
        let mut generation = generator.start(seed);
        assert_eq!(std::iter::repeat_with(|| generation.step(3)).flatten().next().unwrap().unwrap(), level);
        let in_run = level.rooms.iter().find(|room| room.role == RoomRole::Run && room.room_type == "corridor");
        assert_staged(&project, &level);
        assert_staged(&project, &generator.redraw(&level, &[0], seed + 100).unwrap());
        assert_staged(&project, &generator.swap(&level, in_run.unwrap().id, seed).unwrap());
    }
}

#[test]
fn intensity_follows_the_main_path_and_both_curves() {
    let mut project = row_with(Encounter::new([Wave::at_marker(0.0, "vent").with("rat", 3).with("ogre", 2)]));
    project.enemies["ogre"].threat = 5.0;
    project.difficulty.by_depth = Curve(vec![[0.0, 1.0], [2.0, 3.0]]);
    project.difficulty.by_level = Curve(vec![[1.0, 1.0], [5.0, 9.0]]);
    let mut level = generate(&project, "row", 1);
    let curve = |level: &Level| -> Vec<_> {
        level.intensity.iter().map(|point| (level.rooms[point.room].node.to_string(), point.value)).collect()
    };
    assert_eq!(curve(&level), [("a".into(), 0.0), ("b".into(), 26.0), ("c".into(), 0.0)]);
    project.difficulty.apply(&mut level, 2);
    assert_eq!((level.encounters[0].strength, curve(&level)[1].1), (6.0, 78.0));
}

#[test]
fn a_level_lists_the_assets_of_the_enemies_that_it_has() {
    let mut project = row_with(rats());
    project.rooms["hall"].asset = "rooms/hall".into();
    project.enemies["rat"].asset = "enemies/rat".into();
    project.enemies["ogre"].asset = "enemies/ogre".into();
    assert_eq!(generate(&project, "row", 1).assets, ["enemies/rat", "rooms/hall"]);
}

#[test]
fn the_json_has_no_null_or_nested_array_and_reads_back() {
    fn is_flat(json: &serde_json::Value) -> bool {
        match json {
            serde_json::Value::Array(items) => items.iter().all(|item| !item.is_array() && is_flat(item)),
            serde_json::Value::Object(fields) => fields.values().all(is_flat),
            other => !other.is_null(),
        }
    }
    let level = generate(&Project::sample(), "citadel", 3);
    assert!(level.encounters.len() >= 2 && is_flat(&serde_json::to_value(&level).unwrap()));
    for syntax in [Syntax::Json, Syntax::Ron] {
        assert_eq!(syntax.read::<Level>(&syntax.write(&level)).unwrap(), level);
    }
}

#[test]
fn each_mistake_is_reported_once_at_its_place() {
    use Severity::{Error, Warning};
    type Edit = fn(&mut Project);
    let cases: [(Edit, Severity, &str); 13] = [
        (|p| p.encounters[0].waves[0].marker = "hatch".into(), Error, "rooms.hall.markers"),
        (|p| p.room_types[0].encounter = Some("figt".into()), Error, "room_types.hall.encounter"),
        (|p| p.levels[0].nodes[1].encounter = Some("x".into()), Error, "levels.row.nodes.b.encounter"),
        (
            |p| p.encounters[0].waves[0].spawns[0].enemy = "bat".into(),
            Error,
            "encounters.fight.waves[0].spawns[0].enemy",
        ),
        (|p| p.encounters[0].waves[0].at = -1.0, Error, "encounters.fight.waves[0].at"),
        (
            |p| p.encounters[0].waves = vec![Wave::new(0.0, WaveSide::Left).with("rat", 1)],
            Error,
            "encounters.fight.waves[0].side",
        ),
        (|p| p.encounters[0].cap = Some(0), Error, "encounters.fight.cap"),
        (|p| p.encounters[0].objective = Objective::Survive { seconds: f64::NAN }, Error, "encounters.fight.objective"),
        (
            |p| p.encounters[0].objective = Objective::Report { name: String::new() },
            Error,
            "encounters.fight.objective",
        ),
        (|p| p.difficulty.by_depth = Curve(vec![[0.0, 0.0]]), Error, "difficulty.by_depth[0]"),
        (|p| p.enemies["rat"].threat = f64::INFINITY, Error, "enemies.rat.threat"),
        (|p| p.encounters[0].objective = Objective::Survive { seconds: 0.5 }, Warning, "encounters.fight.waves[0].at"),
        (|p| p.encounters[0].waves.clear(), Warning, "encounters.fight.waves"),
    ];
    assert_eq!(row_with(rats()).validate().to_string(), "");
    for (edit, severity, place) in cases {
        let mut project = row_with(rats());
        edit(&mut project);
        let found: Vec<_> = project.validate().iter().map(|found| (found.severity, found.path.to_string())).collect();
        assert_eq!(found, [(severity, place.into())]);
        let refused = project.generator("row").err().map(|problems| problems[0].path.to_string());
        assert_eq!(refused.as_deref(), (severity == Error).then_some(place));
    }
}

#[test]
fn a_level_needs_only_its_own_encounters_to_be_valid() {
    let mut project = row_with(rats());
    project.encounters.set("broken", Encounter::new([Wave::at_marker(-1.0, "nowhere").with("nobody", 1)]));
    assert!(project.validate().has_errors());
    assert_eq!(generate(&project, "row", 1).encounters.len(), 1);
}

#[test]
fn renaming_follows_through_to_hosts_waves_and_frozen_levels() {
    let mut project = row_with(rats());
    project.room_types[0].encounter = Some("fight".into());
    project.freeze("kept", generate(&project, "row", 1));
    let brawl = project.rename(&Path::section("encounters").key("fight"), "brawl").unwrap();
    project.rename(&Path::section("enemies").key("rat"), "mouse").unwrap();
    assert_eq!(project.validate().to_string(), "");
    assert_eq!(project.users(&brawl).len(), 2);
    let kept = &project.frozen["kept"].layout;
    assert_eq!(*kept, Level { fingerprint: kept.fingerprint.clone(), ..generate(&project, "row", 1) });
    assert_eq!(project.remove(&brawl), []);
    assert_eq!(generate(&project, "row", 1).encounters, []);
}

#[test]
fn a_threat_is_held_to_one_limit() {
    for (threat, is_allowed) in [(1e12, true), (2e12, false)] {
        let mut project = Project::sample();
        project.enemies.values_mut().for_each(|enemy| enemy.threat = threat);
        assert_eq!([!project.validate().has_errors(), project.generator("sector").is_ok()], [is_allowed; 2]);
    }
}
