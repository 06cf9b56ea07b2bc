//! Tables for any game: lanes, waits, draws, growth, players, stress and saves.

use locolib::Project;
use locolib::file::Syntax;
use locolib::mission::{EventKind, Input, Mission};
use locolib::playthrough::Savable;
use locolib::project::Subject;
use locolib::waves::{OpenLanes, Rehearsal, RestoreError, Spawned, Spawner, SpawnerState, Timeline, Wave, edit};
use proptest::prelude::*;

/// A project whose mission `m` has the lanes `a`, `b` and `c`, and these fields.
fn project(fields: &str) -> Project {
    let enemies = r#"{"rat": (), "wolf": (threat: 3), "ogre": (threat: 10), "ghost": (threat: 0)}"#;
    let text = format!(r#"(format: 1, enemies: {enemies}, missions: {{"m": (lanes: ["a", "b", "c"], {fields})}})"#);
    Project::parse(&text, Syntax::Ron).unwrap()
}

fn spawner(fields: &str, seed: u64) -> Spawner {
    project(fields).scenario(Subject::Mission("m")).unwrap().spawner(seed).unwrap()
}

fn due(spawner: &mut Spawner, time: f64) -> Vec<Spawned<locolib::Name>> {
    spawner.advance_to(time);
    std::iter::from_fn(|| spawner.spawn(&mut OpenLanes)).collect()
}

fn times(rehearsal: Rehearsal) -> Vec<(f64, usize)> {
    rehearsal.map(|(time, enemy)| (time, enemy.wave)).collect()
}

fn count(enemies: &[Spawned<locolib::Name>], name: &str) -> usize {
    enemies.iter().filter(|enemy| enemy.enemy == name).count()
}

const RAT: &str = r#"spawns: [(enemy: "rat", count: 1)]"#;

#[test]
fn enemies_take_their_lanes_in_turn_from_one_arrival_into_the_next() {
    let fields = r#"waves: [
        (at: 0, repeats: 1, every: 1, spawns: [(enemy: "rat", count: 2), (enemy: "wolf", count: 2)]),
        (at: 5, lanes: ["c", "a"], spawns: [(enemy: "rat", count: 3)])]"#;
    let lanes: String = due(&mut spawner(fields, 0), 9.0).iter().map(|enemy| enemy.point.as_str()).collect();
    assert_eq!(lanes, "abcabcabcac");
}

#[test]
fn a_wave_waits_for_every_row_of_every_name() {
    let fields = format!(
        r#"waves: [(at: 2, wait_for: ["x", "y"], {RAT}), (name: "x", at: 1, {RAT}), (name: "x", at: 7, {RAT}),
        (name: "y", at: 3, {RAT}), (at: 1, after: previous_cleared, wait_for: ["x"], {RAT})]"#
    );
    assert_eq!(times(Rehearsal::new(spawner(&fields, 0), 4.0)), [(1.0, 1), (3.0, 3), (7.0, 2), (12.0, 4), (13.0, 0)]);
    let waves = &project(&fields).missions["m"].waves;
    let starts: Vec<_> = Timeline::new(waves, |_| 1.0).blocks.iter().map(|block| block.start).collect();
    assert_eq!(starts, [9.0, 1.0, 7.0, 3.0, 8.0]);

    let mut edited = waves.clone();
    edit::remove(&mut edited, &[1, 2, 3].into());
    assert_eq!(edited.iter().map(|wave| (wave.at, wave.wait_for.len())).collect::<Vec<_>>(), [(9.0, 0), (8.0, 0)]);
}

#[test]
fn a_wave_that_chance_leaves_out_holds_nothing_up() {
    let fields = format!(r#"waves: [(name: "x", at: 5, chance: 0.25, {RAT}), (at: 1, wait_for: ["x"], {RAT})]"#);
    let came = (0..400).filter(|&seed| match times(Rehearsal::new(spawner(&fields, seed), 2.0))[..] {
        [(5.0, 0), (8.0, 1)] => true,
        [(6.0, 1)] => false,
        ref other => panic!("{other:?}"),
    });
    assert!((70..130).contains(&came.count()));
}

#[test]
fn a_wave_waits_for_the_games_report() {
    let mut spawner = spawner(&format!(r#"waves: [(at: 2, event: "alarm", {RAT})]"#), 0);
    assert!(due(&mut spawner, 50.0).is_empty() && !spawner.is_cleared());
    assert_eq!(["siren", "alarm", "alarm"].map(|event| spawner.report(event)), [false, true, false]);
    assert_eq!([51.9, 52.0].map(|time| due(&mut spawner, time).len()), [0, 1]);
}

#[test]
fn counts_are_drawn_evenly_for_each_arrival() {
    let fields = r#"waves: [(at: 0, repeats: 2999, every: 1, spawns: [(enemy: "rat", count: 2, up_to: 4)])]"#;
    let (mut spawner, mut sizes) = (spawner(fields, 1), [0; 5]);
    (0..3000).for_each(|second| sizes[due(&mut spawner, second.into()).len()] += 1);
    assert!(sizes[..2] == [0, 0] && sizes[2..].iter().all(|count| (900..1100).contains(count)), "{sizes:?}");
    assert_eq!(spawner.total(), Some(spawner.spawned().into()));
}

#[test]
fn a_budget_is_spent_by_weight_on_what_fits_and_is_unlocked() {
    let fields = r#"waves: [(at: 10, endless: true, every: 10,
        draw: (budget: 25, pool: {"wolf": 3, "ogre": 1, "ghost": 0}, unlock: {"ogre": 30}))]"#;
    let (mut spawner, mut first_ogres) = (spawner(fields, 3), 0);
    assert_eq!(count(&due(&mut spawner, 20.0), "wolf"), 16);
    for arrival in 3..403 {
        let enemies = due(&mut spawner, f64::from(arrival) * 10.0);
        let spent = 3 * count(&enemies, "wolf") + 10 * count(&enemies, "ogre");
        assert!((23..=25).contains(&spent) && count(&enemies, "ghost") == 0, "{spent}");
        first_ogres += count(&enemies[..1], "ogre");
    }
    assert!((70..130).contains(&first_ogres), "{first_ogres}");
}

#[test]
fn the_order_of_a_pool_changes_nothing() {
    let enemies = |pool| due(&mut spawner(&format!("waves: [(at: 0, draw: (budget: 90, pool: {{{pool}}}))]"), 5), 0.0);
    assert_eq!(enemies(r#""rat": 1, "wolf": 2"#), enemies(r#""wolf": 2, "rat": 1"#));
}

#[test]
fn an_endless_wave_grows_in_number_pace_and_strength() {
    let fields = r#"strength: 2, waves: [(at: 1, endless: true, every: 10, quicken: 3, min_every: 5, growth: 0.5,
        strength: 1.5, strength_growth: 1, spawns: [(enemy: "rat", count: 2)])]"#;
    let enemies: Vec<_> = Rehearsal::new(spawner(fields, 0), 0.0).until(28.0).collect();
    let arrivals = enemies.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.len(), same[0].1.strength));
    let wanted = [(1.0, 2, 3.0), (11.0, 3, 6.0), (18.0, 4, 9.0), (23.0, 5, 12.0), (28.0, 6, 15.0)];
    assert_eq!(arrivals.collect::<Vec<_>>(), wanted);
    assert_eq!(Timeline::until(&project(fields).missions["m"].waves, |_| 1.0, Some(29.0)).total.count, 20);
}

#[test]
fn more_players_meet_more_enemies_and_stronger_bosses() {
    let fields = r#"per_player: [1, 1.5, 2], waves: [
        (at: 0, spawns: [(enemy: "wolf", count: 4)], draw: (budget: 10, pool: {"rat": 1})),
        (at: 0, boss: true, spawns: [(enemy: "ogre", count: 1)])]"#;
    let met = [1, 2, 3, 9].map(|players| {
        let enemies = due(&mut spawner(fields, 0).with_players(players), 0.0);
        (["wolf", "rat", "ogre"].map(|name| count(&enemies, name)), enemies[enemies.len() - 1].strength)
    });
    assert_eq!(met, [([4, 10, 1], 1.0), ([6, 15, 1], 1.5), ([8, 20, 1], 2.0), ([8, 20, 1], 2.0)]);
}

#[test]
fn a_waves_cap_holds_up_only_its_own_and_no_cap_holds_up_a_boss() {
    let fields = r#"cap: 4, waves: [(at: 0, cap: 2, spawns: [(enemy: "rat", count: 5)]),
        (at: 1, spawns: [(enemy: "wolf", count: 3)]), (at: 2, boss: true, spawns: [(enemy: "ogre", count: 1)])]"#;
    let wanted = [(0, 0), (0, 0), (1, 1), (1, 1), (2, 2), (10, 0), (11, 0), (11, 1), (20, 0)];
    assert_eq!(times(Rehearsal::new(spawner(fields, 0), 10.0)), wanted.map(|(time, row)| (f64::from(time), row)));
}

#[test]
fn stress_stops_the_clock_of_drawn_waves_only() {
    let fields = format!(
        r#"stress: (high: 0.8, low: 0.3), waves: [(at: 0, endless: true, every: 10, draw: (budget: 1, pool: {{"rat": 1}})),
        (at: 25, {RAT})]"#
    );
    let (mut spawner, mut seen) = (spawner(&fields, 0), Vec::new());
    for second in 0..=70 {
        seen.extend(due(&mut spawner, second.into()).iter().map(|enemy| (second, enemy.wave)));
        spawner.set_stress(match second {
            14 => 0.8,
            54 => 0.3,
            _ => 0.5,
        });
    }
    assert_eq!(seen, [(0, 0), (10, 0), (25, 1), (60, 0), (70, 0)]);
}

#[test]
fn a_thousand_hours_of_backlog_take_no_room() {
    let fields = r#"cap: 5, waves: [(at: 0, endless: true, every: 1, growth: 1, draw: (budget: 9, pool: {"rat": 1}))]"#;
    let size_at = |time: f64| {
        let mut spawner = spawner(fields, 0);
        assert_eq!(due(&mut spawner, time).len(), 5);
        spawner.state().to_save().unwrap().len()
    };
    assert!(size_at(3.6e6) < size_at(3.6e3) + 20);
}

#[test]
fn each_mistake_names_its_place_and_cause() {
    let cases = [
        (r#"(at: 0, lanes: ["d"])"#, "waves[0].lanes[0]: there is no lane `d`"),
        ("(at: 0, side: left)", "waves[0].side: with `lanes` there is no train"),
        (r#"(name: "one", at: 0), (at: 0, wait_for: ["onne"])"#, "wait_for[0]: there is no wave named `onne`; did you"),
        (r#"(name: "x", at: 0, wait_for: ["x"])"#, "waves[0].wait_for: the wave never comes"),
        (
            r#"(at: 0, wait_for: ["x"]), (name: "x", at: 0, after: previous_cleared)"#,
            "waves[0].wait_for: the wave never",
        ),
        (&format!(r#"(name: "x", at: 0, endless: true, every: 1, {RAT}), (at: 0, wait_for: ["x"])"#), "`x` is endless"),
        ("(at: 0, endless: true)", "waves[0].every: an endless wave needs time"),
        ("(at: 0, endless: true, every: 5, quicken: 1)", "waves[0].min_every: an endless wave needs time"),
        ("(at: 0, chance: 50)", "waves[0].chance: 50 is not allowed"),
        (r#"(at: 0, spawns: [(enemy: "rat", count: 3, up_to: 2)])"#, "spawns[0].up_to: 2 is below"),
        (r#"(at: 0, draw: (budget: 5, pool: {"ghost": 1}))"#, "draw.pool.ghost: `ghost` has no threat"),
        (r#"(at: 0, draw: (budget: 5, pool: {"rat": 0}))"#, "draw.pool: the pool has no enemy"),
        (r#"(at: 0, draw: (budget: 5, pool: {"rta": 1}))"#, "draw.pool.rta: there is no enemy"),
        (r#"(at: 0, draw: (budget: 1e9, pool: {"rat": 1}))"#, "waves[0].draw: with this wave the table brings more"),
    ];
    for (waves, wanted) in cases {
        let refused = project(&format!("waves: [{waves}]")).scenario(Subject::Mission("m")).unwrap_err();
        assert!(refused.len() == 1 && refused.to_string().contains(wanted), "{refused}");
    }
    assert!(project("").arena("m").unwrap_err().to_string().contains("no train"));
}

#[test]
fn renaming_and_removing_an_enemy_reach_pools() {
    let mut project =
        project(r#"waves: [(at: 0, draw: (budget: 5, pool: {"rat": 1, "wolf": 1}, unlock: {"rat": 9}))]"#);
    let enemies = locolib::problem::Path::section("enemies");
    let mouse = project.rename(&enemies.key("rat"), "mouse").unwrap();
    assert_eq!(project.users(&mouse)[0].to_string(), "missions.m.waves[0].draw.pool.mouse");
    assert!(!project.validate().has_errors() && project.remove(&mouse).is_empty() && !project.validate().has_errors());
}

#[test]
fn the_train_plays_lanes_and_strength_of_the_same_table() {
    let mut project = Project::sample();
    let wave = Wave { strength: 3.0, ..Wave::in_lanes(0.0, &["right"]).with("seeker", 1) };
    project.missions.set("m", Mission::new([wave]));
    let mut game = project.arena("m").unwrap().start(&["cargo"], 0).unwrap();
    game.step(Input::default());
    assert!(matches!(&game.events()[0].kind, EventKind::Spawn { actor, .. } if actor.side.name() == "right"));
    assert_eq!(game.enemies()[0].health.health(), 30.0);
    while game.outcome().is_none() {
        game.step(Input::default());
    }
    assert_eq!(game.train_health(), 0.25);
}

const BUSY: &str = r#"cap: 6, per_player: [1, 2], stress: (high: 0.8, low: 0.3), waves: [
    (name: "x", at: 1, spacing: 0.7, cap: 3, repeats: 3, every: 2, chance: 0.8, spawns: [(enemy: "rat", count: 1, up_to: 5)]),
    (at: 0, endless: true, every: 6, growth: 0.3, spacing: 0.4, draw: (budget: 8, pool: {"rat": 2, "wolf": 1})),
    (at: 1, wait_for: ["x"], event: "alarm", boss: true, lanes: ["b"], spawns: [(enemy: "ogre", count: 1)])]"#;

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn a_spawner_saved_at_any_moment_goes_on_as_it_would_have(
        seed: u64,
        steps in prop::collection::vec((0.0..2.0, 0.0..1.0, 0..60u32), 60),
    ) {
        let fresh = spawner(BUSY, 0);
        let mut straight = fresh.restarted(seed).with_players(2);
        let mut loaded = straight.clone();
        for (seconds, stress, victim) in steps {
            loaded = fresh.restored(&SpawnerState::from_save(&loaded.state().to_save().unwrap()).unwrap()).unwrap();
            let [one, other] = [&mut straight, &mut loaded].map(|spawner| {
                spawner.set_stress(stress);
                let cleared: Vec<_> = (victim.saturating_sub(9)..victim).map(|id| spawner.killed(id)).collect();
                let reported = victim % 7 == 0 && spawner.report("alarm");
                (cleared, reported, due(spawner, spawner.time() + seconds), spawner.latest_wave())
            });
            prop_assert_eq!(one, other);
        }
        prop_assert!(straight.spawned() > 0);
    }

    #[test]
    fn what_a_seed_brings_depends_on_nothing_that_happens_in_play(seed: u64, lifetime in 0.0..9.0) {
        let fields = BUSY.replace("endless: true", "repeats: 4");
        let brought = |lifetime| {
            let rehearsal = Rehearsal::new(spawner(&fields, seed), lifetime).reporting("alarm", 3.0);
            let mut all: Vec<_> = rehearsal.map(|(_, it)| (it.wave, it.arrival, it.lane, it.kind)).collect();
            all.sort_unstable();
            all
        };
        prop_assert_eq!(Some(brought(lifetime).len() as u64), spawner(&fields, seed).total());
        prop_assert_eq!(brought(lifetime), brought(0.0));
    }
}

#[test]
fn a_save_of_another_table_is_refused() {
    let state = spawner(BUSY, 0).state();
    let edited = spawner(&BUSY.replace("budget: 8", "budget: 9"), 0);
    assert_eq!(edited.restored(&state).unwrap_err(), RestoreError::OtherTable);
}
