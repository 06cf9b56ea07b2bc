//! A seed gives one level, however and wherever it is generated.

use std::collections::{BTreeMap, BTreeSet};

use locolib::Project;
use locolib::level::{Event, GENERATOR, Level, Lock};

use crate::support::*;

/// A change here changes players' levels. It needs a new [`GENERATOR`] number and a line in the changelog.
#[test]
fn fingerprints_are_pinned() {
    let cases = [
        (station(), "sector", 0),
        (station(), "branching", 7),
        (station(), "rooms_1k", 1),
        (tight(), "deep", u64::MAX),
        (grid(), "keep", 3),
        (Project::sample(), "hive", 5),
        (Project::sample(), "spire", 2),
        (facility(), "heist", 4),
    ];
    let found = cases.map(|(project, name, seed)| project.generator(name).unwrap().generate(seed).unwrap().fingerprint);
    assert_eq!(
        (GENERATOR, found.join(" ").as_str()),
        (
            2,
            "0b05dfb326787dd8 b55f7abcd7e78686 9d7432e655a9eb0f 986cada53ad5120b 7f8ab6ad3f90b174 425a81f7b9134cc8 22a2570e5e582f36 ba753f95d52e7243"
        )
    );
}

#[test]
fn the_order_of_keys_and_other_levels_change_nothing() {
    let sample = Project::sample();
    let mut reversed = sample.clone();
    reversed.rooms.reverse();
    reversed.room_types.reverse();
    reversed.rooms.values_mut().for_each(|room| room.properties.reverse());
    reversed.room_types.set("aaa", Default::default());
    reversed.rooms.set("aaa", straight("aaa", 4.0, 4.0));
    for recipe in reversed.levels.values_mut() {
        recipe.nodes.reverse();
        recipe.constraints.uses.reverse();
        recipe.links.iter_mut().filter_map(|link| link.run.as_mut()).for_each(|run| run.types.reverse());
        recipe.special.iter_mut().for_each(|special| special.types.reverse());
    }
    for name in sample.levels.names() {
        let alone = Project { levels: [(name, reversed.levels[name].clone())].into(), ..reversed.clone() };
        assert_eq!(levels(&alone, name, 3), levels(&sample, name, 3));
    }
}

#[test]
fn threads_that_share_a_generator_agree() {
    let generator = Project::sample().generator("hive").unwrap();
    let forward: Vec<_> = (0..20).map(|seed| generator.generate(seed)).collect();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| (0..20).rev().for_each(|seed| assert_eq!(generator.generate(seed), forward[seed as usize])));
        }
    });
}

#[test]
fn the_largest_seed_survives_json() {
    let level = station().generator("sector").unwrap().generate(u64::MAX).unwrap();
    let json = serde_json::to_string(&level).unwrap();
    assert!(json.contains(r#""seed":"18446744073709551615""#) && !json.contains("null") && !json.contains("[["));
    assert_eq!(serde_json::from_str::<Level>(&json).unwrap(), level);
}

#[test]
fn stepping_is_bounded_and_its_trace_rebuilds_the_level() {
    for (project, name) in [(tight(), "deep"), (station(), "sector"), (Project::sample(), "hive")] {
        let generator = project.generator(name).unwrap();
        for seed in 0..5 {
            let mut generation = generator.start(seed);
            let (mut standing, mut tries, mut steps) = (BTreeMap::new(), 0, 0);
            let mut observer = |event| match event {
                Event::Tried(tried) => {
                    tries += 1;
                    if tried.rejection.is_none() {
                        assert_eq!(standing.insert(tried.piece.id, (tried.piece.room, tried.piece.pose)), None);
                    }
                }
                Event::Undone(id) => assert!(standing.remove(&id).is_some()),
                Event::Restarted => standing.clear(),
                Event::Renumbered => standing = std::mem::take(&mut standing).into_values().enumerate().collect(),
                _ => {}
            };
            let level = loop {
                steps += 1;
                if let Some(result) = generation.step_traced(3, &mut observer) {
                    break result.unwrap();
                }
            };
            assert_eq!(level, generator.generate(seed).unwrap());
            assert!(steps > level.rooms.len() / 3 && generation.progress() == 1.0 && generation.step(1).is_none());
            assert_eq!(tries, generation.effort().tries);
            assert_eq!(standing, level.rooms.iter().map(|room| (room.id, (room.room.clone(), room.pose()))).collect());
        }
    }
}

#[test]
fn patience_never_changes_a_level() {
    let (mut found, mut failed) = (0, 0);
    let angled = Project::load(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cases/angled_six_loops.json")).unwrap();
    for (project, name) in [(tight(), "deep"), (Project::sample(), "hive"), (facility(), "heist"), (angled, "main")] {
        let generator = project.generator(name).unwrap();
        for (seed, patience) in (0..10).flat_map(|seed| [1e-6, 3e-4, 50.0].map(|patience| (seed, patience))) {
            let Ok(level) = generator.clone().with_patience(patience).generate(seed) else {
                failed += 1;
                continue;
            };
            assert_eq!(level, generator.generate(seed).unwrap());
            found += 1;
        }
    }
    assert!(found > 40 && failed > 0, "{found} found, {failed} failed");
}

#[test]
fn whatever_a_game_builds_changes_the_fingerprint() {
    let mut sample = Project::sample();
    sample.levels["citadel"].links[3].lock = Some(Lock { key: "gold".into(), key_in: None });
    let level = sample.generator("citadel").unwrap().generate(3).unwrap();
    let (room, encounter) = (level.rooms[0].room.as_str(), level.encounters[0].name.as_str());
    let changes: [&dyn Fn(&mut Project); 9] = [
        &|project| project.rooms[room].outline.rotate_left(1),
        &|project| project.rooms[room].markers.push(Default::default()),
        &|project| project.rooms[room].asset.push('2'),
        &|project| project.rooms[room].height = Some(7.0),
        &|project| project.rooms[room].doors.iter_mut().for_each(|door| door.wall_asset.push('2')),
        &|project| project.levels["citadel"].links[3].lock.as_mut().unwrap().key.push('2'),
        &|project| project.encounters[encounter].waves[0].spawns[0].count += 1,
        &|project| project.encounters[encounter].seal ^= true,
        &|project| project.difficulty.by_level.0 = vec![[1.0, 1.7]],
    ];
    let mut seen = BTreeSet::from([level.fingerprint.clone()]);
    for (index, change) in changes.into_iter().enumerate() {
        let mut project = sample.clone();
        change(&mut project);
        assert!(seen.insert(project.generator("citadel").unwrap().generate(3).unwrap().fingerprint), "change {index}");
    }
    let mut harder = level.clone();
    sample.difficulty.apply(&mut harder, 5);
    assert!(seen.insert(harder.fingerprint.clone()));
    sample.difficulty.apply(&mut harder, 1);
    assert_eq!(harder, level);
}
