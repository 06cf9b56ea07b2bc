//! A sweep says what the levels themselves say.

use std::ops::Range;

use locolib::Project;
use locolib::analysis::{Cancelled, Progress, Sweep};
use locolib::geometry::Rect;
use locolib::level::{DoorKind, Joins, PropRule, Recipe, RoomRole, Run, Special, Uses};
use locolib::rooms::{Door, Room, RoomType};

fn sweep(project: &Project, level: &str, seeds: Range<u64>, threads: usize) -> Sweep {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| Sweep::measure(&project.generator(level).unwrap(), seeds, &Progress::new())).unwrap()
}

#[test]
fn counts_and_example_seeds_agree_with_the_levels() {
    let project = Project::sample();
    let (generator, seeds) = (project.generator("citadel").unwrap(), u64::MAX - 200..u64::MAX);
    let sweep = sweep(&project, "citadel", seeds.clone(), 2);
    let levels: Vec<_> = seeds.map(|seed| generator.generate(seed).unwrap()).collect();
    let rooms = || levels.iter().flat_map(|level| &level.rooms);
    assert_eq!((sweep.levels, sweep.failed, sweep.sizes.mean), (200, 0, rooms().count() as f64 / 200.0));
    for bar in &sweep.sizes.bars {
        let within = levels.iter().filter(|level| (bar.from..=bar.to).contains(&(level.rooms.len() as u64)));
        assert_eq!(within.clone().count() as u64, bar.count);
        assert!({ within }.any(|level| level.seed == bar.seed));
    }
    let mut hardest = generator.start(sweep.tries.bars.last().unwrap().seed);
    hardest.finish().unwrap();
    assert_eq!((hardest.effort().tries, sweep.tries.bars.iter().map(|bar| bar.count).sum()), (sweep.tries.max, 200));
    for used in &sweep.rooms {
        let having: Vec<_> =
            levels.iter().filter(|level| level.rooms.iter().any(|room| room.room == used.room)).collect();
        assert_eq!(used.uses, rooms().filter(|room| room.room == used.room).count() as u64);
        assert_eq!((used.levels, used.seed), (having.len() as u64, having.first().map_or(0, |level| level.seed)));
    }
    let with_role = |role| rooms().filter(|room| room.role == role).count() as u64;
    assert_eq!(sweep.special.unwrap().placed, with_role(RoomRole::Special));
    assert_eq!(sweep.pacing.iter().map(|odds| odds.draws).sum::<u64>(), with_role(RoomRole::Run));
}

#[test]
fn delivered_odds_stand_beside_those_asked() {
    let mut project = Project::sample();
    let honest = sweep(&project, "sector", 0..500, 2);
    let special = honest.special.unwrap().odds;
    assert_eq!(honest.pacing.iter().map(|odds| odds.asked).collect::<Vec<_>>(), [0.4, 0.8, 0.2]);
    for odds in honest.pacing.iter().chain(honest.types.iter().map(|share| &share.odds)).chain([&special]) {
        assert!(odds.draws > 500 && !odds.is_skewed(), "{odds:?}");
    }

    project.levels["sector"].special.as_mut().unwrap().max = Some(1);
    project.levels["sector"].constraints.uses.set("gasket", Uses { min: 0, max: Some(0) });
    let held_back = sweep(&project, "sector", 0..200, 2);
    assert!(held_back.special.as_ref().is_some_and(|special| !special.is_skewed() && special.capped > 150));
    assert!(
        held_back.special.as_ref().is_some_and(|special| special.levels == special.placed && special.odds.is_skewed())
    );
    assert!(held_back.rooms.iter().all(|used| (used.uses == 0) == (used.room == "gasket")));
}

#[test]
fn failures_are_explained_alike_at_any_thread_count() {
    let mut project = Project::sample();
    project.levels["outpost"].constraints.bounds = Some(Rect { min: [-14.0, -6.0], max: [14.0, 52.0] });
    let generator = project.generator("outpost").unwrap().with_patience(0.02);
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Sweep::measure(&generator, 0..60, &Progress::new())).unwrap()
    };
    let alone = run(1);
    assert_eq!(alone, run(5));
    assert_eq!(alone.failed, (0..60).filter(|&seed| generator.generate(seed).is_err()).count() as u64);
    assert_eq!(alone.failures[0].explanation, generator.generate(alone.failures[0].seed).unwrap_err().to_string());
}

#[test]
fn an_endless_sweep_stops_when_cancelled() {
    let (project, progress) = (Project::sample(), Progress::new());
    let generator = project.generator("sector").unwrap();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| Sweep::measure(&generator, 0..u64::MAX, &progress));
        while progress.done() == 0 {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(running.join().unwrap(), Err(Cancelled));
    });
    assert_eq!(sweep(&project, "sector", 5..5, 1).levels, 0);
}

#[test]
fn a_special_room_that_does_not_fit_at_a_sliding_door_counts_as_drawn() {
    let door = |from, to| Door::sliding(from, to, 2.0, 1.0);
    let hall = Room::rectangle("hall", 8.0, 6.0).with_door(door([0.0, 0.0], [8.0, 0.0]));
    let vault = Room::rectangle("vault", 500.0, 500.0).with_door(door([0.0, 0.0], [8.0, 0.0]));
    let mut recipe = Recipe::line("hall", Run::new(1, 1, [("hall", 1.0)]), "hall");
    recipe.special = Some(Special { types: [("vault", 1.0)].into(), chance: 1.0, max: None, level_chance: None });
    recipe.constraints.bounds = Some(Rect { min: [-99.0; 2], max: [99.0; 2] });
    let project = Project {
        room_types: [("hall", RoomType::default()), ("vault", RoomType::default())].into(),
        rooms: [("hall", hall.with_door(door([0.0, 6.0], [8.0, 6.0]))), ("vault", vault)].into(),
        levels: [("line", recipe)].into(),
        ..Project::default()
    };
    let special = sweep(&project, "line", 0..20, 1).special.unwrap();
    assert_eq!((special.placed, special.blocked, special.odds.delivered), (0, special.odds.draws, 1.0));
}

#[test]
fn what_varies_by_seed_is_counted_as_the_levels_have_it() {
    let mut project = Project::sample();
    let dungeon = &mut project.levels["dungeon"];
    dungeon.links[1].chance = 0.5;
    dungeon.props.set("coin", PropRule { count: None, chance: Some(0.3), ..dungeon.props["chest"].clone() });
    dungeon.props["coin"].per_room = None;
    let (generator, sweep) = (project.generator("dungeon").unwrap(), sweep(&project, "dungeon", 0..300, 3));
    assert_eq!(sweep, self::sweep(&project, "dungeon", 0..300, 1));
    let levels: Vec<_> = (0..300).map(|seed| generator.generate(seed).unwrap()).collect();

    let nodes: Vec<_> = sweep.nodes.iter().map(|it| (it.node.as_str(), it.odds.asked)).collect();
    assert_eq!(nodes, [("shop", 0.3), ("forge", 2.0 / 3.0), ("loop.gate", 1.0 / 3.0)]);
    for node in &sweep.nodes {
        let having = levels.iter().filter(|level| level.rooms.iter().any(|room| room.node == node.node)).count();
        assert_eq!((node.odds.delivered, node.odds.draws), (having as f64 / 300.0, 300));
    }
    assert_eq!((sweep.links[0].link, sweep.links[0].odds), (1, sweep.nodes[0].odds));

    let branches = || levels.iter().flat_map(|level| &level.branches);
    let (count, length) = (sweep.branches[0].count, sweep.branches[0].length);
    assert_eq!((count.delivered, count.mean), ([2, 4], branches().count() as f64 / 300.0));
    assert_eq!(length.mean, branches().map(|it| it.rooms.len()).sum::<usize>() as f64 / length.draws as f64);

    let props = |name: &str| levels.iter().flat_map(|level| &level.props).filter(|it| it.prop == name).count();
    let markers = levels.iter().flat_map(|level| &level.rooms).flat_map(|room| &room.markers);
    let free = markers.filter(|marker| marker.tag == "loot").count() - props("chest");
    assert_eq!(sweep.props[0].count.unwrap().mean, props("chest") as f64 / 300.0);
    assert_eq!(sweep.props[1].odds.unwrap().delivered, props("coin") as f64 / free as f64);
    let figures = sweep.figures(generator.recipe());
    assert!(figures.len() == 8 && figures.iter().all(|figure| !figure.is_skewed), "{figures:#?}");
}

#[test]
fn joins_and_each_rule_for_special_rooms_have_their_own_odds() {
    let mut project = Project::sample();
    let facility = &mut project.levels["facility"];
    facility.branches.remove(0);
    facility.joins = Some(Joins { chance: 0.5 });
    facility.specials = vec![
        Special { types: [("shop", 1.0)].into(), chance: 0.1, max: None, level_chance: Some(0.4) },
        Special { types: [("forge", 1.0)].into(), chance: 0.3, ..Special::default() },
    ];
    let (generator, sweep) = (project.generator("facility").unwrap(), sweep(&project, "facility", 0..200, 2));
    let levels: Vec<_> = (0..200).map(|seed| generator.generate(seed).unwrap()).collect();
    let joined = levels.iter().flat_map(|level| &level.doors).filter(|door| door.kind == DoorKind::Join).count();
    let joins = sweep.joins.unwrap();
    assert!(joined > 20 && joins.delivered == joined as f64 / joins.draws as f64 && !joins.is_skewed(), "{joins:?}");
    for (special, name) in sweep.specials.iter().zip(["shop", "forge"]) {
        let rooms = levels.iter().flat_map(|level| &level.rooms).filter(|room| room.room == name);
        assert!(special.placed == rooms.count() as u64 && !special.odds.is_skewed(), "{special:?}");
    }
    assert!(sweep.specials[0].level_odds.is_some_and(|odds| odds.draws == 200 && !odds.is_skewed()));
}

#[test]
fn a_room_is_measured_against_the_rooms_that_have_doors_enough() {
    let through = |width| {
        let room = Room::rectangle("hall", width, 6.0).with_door(Door::fixed([1.0, 0.0], [3.0, 0.0]));
        room.with_door(Door::fixed([1.0, 6.0], [3.0, 6.0]))
    };
    let end = Room::rectangle("hall", 4.0, 6.0).with_door(Door::fixed([1.0, 0.0], [3.0, 0.0]));
    let mut project = Project {
        room_types: [("hall", RoomType::default())].into(),
        rooms: [("end", end), ("heavy", Room { weight: 2.0, ..through(4.0) }), ("wide", through(400.0))].into(),
        levels: [("line", Recipe::line("hall", Run::new(2, 2, [("hall", 1.0)]), "hall"))].into(),
        ..Project::default()
    };
    let fair = sweep(&project, "line", 0..300, 2).weights;
    for (share, (asked, draws)) in fair.iter().zip([(0.25, 600), (7.0 / 12.0, 1200), (7.0 / 24.0, 1200)]) {
        assert!(
            (share.odds.asked - asked).abs() < 1e-9 && share.odds.draws == draws && !share.is_skewed(),
            "{share:?}"
        );
    }
    project.levels["line"].constraints.bounds = Some(Rect { min: [-99.0; 2], max: [99.0; 2] });
    let tight = sweep(&project, "line", 0..300, 2).weights;
    assert!(fair.len() == 3 && tight[2].odds.delivered == 0.0 && tight[2].is_skewed());
}
