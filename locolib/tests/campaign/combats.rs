//! The lab with combats other than the train's.

use locolib::analysis::{Forecast, Lab, LabError, Progress, Report, Trial, Verdict};
use locolib::file::Syntax;
use locolib::project::{Scenario, Subject};
use locolib::waves::{Defence, Rehearsal};
use locolib::{Curve, Project};

/// A mission with two lanes and these fields. A rat has 10 health, and a hare is a rat at twice the speed.
fn scenario(fields: &str) -> Scenario {
    let enemies =
        r#"{"rat": (durability: (health: 10)), "hare": (durability: (health: 10), movement: (speed: 6), threat: 2)}"#;
    let text = format!(r#"(format: 1, enemies: {enemies}, missions: {{"m": (lanes: ["a", "b"], {fields})}})"#);
    Project::parse(&text, Syntax::Ron).unwrap().scenario(Subject::Mission("m")).unwrap()
}

fn modelled(fields: &str) -> Report {
    let scenario = scenario(fields);
    Lab::new(&scenario, scenario.defence.as_ref().unwrap(), 0..3).measure(&Progress::new()).unwrap()
}

fn wave(at: u32, lane: &str, enemy: &str, count: u32) -> String {
    format!(r#"(at: {at}, lanes: ["{lane}"], spawns: [(enemy: "{enemy}", count: {count})])"#)
}

#[test]
fn the_model_lets_through_what_its_damage_cannot_kill_in_time() {
    let waves =
        [wave(0, "a", "rat", 12), wave(20, "a", "hare", 12), wave(40, "b", "rat", 12), wave(90, "a", "rat", 12)];
    let lanes = r#"lanes: {"b": (travel: 3)}"#;
    let defence = format!("defence: (damage: [(60, 10.5), (70, 21)], travel: 10, lives: 99, spread: 0, {lanes})");
    let report = modelled(&format!("{defence}, waves: [{}]", waves.join(", ")));
    assert_eq!((report.win_rate, report.harm), (1.0, vec![2.0, 7.0, 9.0, 0.0]));

    let report = modelled(&format!("{}, waves: [{}]", defence.replace("99", "5"), waves.join(", ")));
    assert_eq!((report.wins, report.losses[0].wave, report.lost_after.median.round()), (0, 1, 25.0));
}

#[test]
fn an_endless_table_is_won_by_lasting_and_a_boss_takes_every_life() {
    let table = |limit: u32, more: &str| {
        let endless = r#"(at: 0, endless: true, every: 10, growth: 1, spawns: [(enemy: "rat", count: 2)])"#;
        modelled(&format!("time_limit: {limit}, defence: (damage: [(0, 5.5)], spread: 0), waves: [{endless}, {more}]"))
    };
    assert_eq!([table(60, "").wins, table(600, "").wins], [3, 0]);
    let boss = table(60, r#"(at: 0, boss: true, strength: 50, spawns: [(enemy: "hare", count: 1)])"#);
    assert_eq!((boss.wins, boss.harm[1]), (0, 10.0));
}

#[test]
fn the_tuner_fits_a_curve_over_the_waves() {
    let waves: Vec<_> = (0..6).rev().map(|number| wave(number * 10, "a", "rat", 100)).collect();
    let scenario = scenario(&format!("waves: [{}]", waves.join(", ")));
    // The player of seed n is beaten by the first wave of more than 2n enemies.
    let combat = |trial: Trial| {
        let times: Vec<_> = Rehearsal::new(trial.spawner, 0.0).map(|(time, _)| time).collect();
        Verdict {
            won: times.chunk_by(|a, b| a == b).all(|wave| wave.len() as u64 <= 2 * trial.seed),
            ..Verdict::default()
        }
    };
    let lab = Lab::new(&scenario, &combat, 0..50);
    let tuning = lab.tune(&[0.9, 0.7, 0.4], &Progress::new()).unwrap();
    assert_eq!(tuning.stretches.iter().map(|it| it.win_rate).collect::<Vec<_>>(), [0.9, 0.7, 0.4]);
    assert_eq!(tuning.waves.iter().map(|wave| wave.size().div_ceil(2)).max(), Some(30));
    assert!(tuning.reached && tuning.stretches[0].rows == [4, 5] && tuning.waves[5].size() <= 10);
    assert!(tuning.waves.iter().all(|wave| wave.chance == 1.0));
    assert_eq!(lab.tune(&[0.5, 0.9], &Progress::new()), Err(LabError::Curve(6)));
    assert_eq!(tuning.warning(&scenario), None);
}

#[test]
fn the_tuner_tells_when_spaced_waves_grow_long() {
    let scenario = scenario(r#"waves: [(at: 0, spacing: 1, spawns: [(enemy: "rat", count: 5)])]"#);
    let combat = |trial: Trial| {
        let enemies = Rehearsal::new(trial.spawner, 0.0).count() as u64;
        Verdict { won: enemies <= 36 + trial.seed, ..Verdict::default() }
    };
    let tuning = Lab::new(&scenario, &combat, 0..10).tune(&[0.5], &Progress::new()).unwrap();
    assert!(tuning.warning(&scenario).unwrap().contains("take 40 s to spawn, and took 4 s"));
}

#[test]
fn the_tuner_fits_the_size_and_growth_of_an_endless_table() {
    let waves = r#"[(at: 0, endless: true, every: 10, growth: 0.5, draw: (budget: 40, pool: {"rat": 1})),
        (at: 50, endless: true, every: 50, boss: true, strength: 0.01, spawns: [(enemy: "hare", count: 1)])]"#;
    let scenario = scenario(&format!("time_limit: 200, waves: {waves}"));
    let defence = Defence { damage: Curve(vec![[0.0, 20.0]]), spread: 0.5, ..Defence::default() };
    let tuning = Lab::new(&scenario, &defence, 0..40).tune(&[0.8, 0.4], &Progress::new()).unwrap();
    assert!(tuning.reached && tuning.win_rate_before == 0.0 && tuning.waves[0].growth < 0.5, "{tuning:?}");
    assert_eq!(tuning.waves[1], scenario.table.waves[1]);
}

#[test]
fn a_forecast_gives_each_arrival_of_any_span_with_its_spread() {
    let waves = r#"[(at: 5, endless: true, every: 10, growth: 1, spawns: [(enemy: "hare", count: 1, up_to: 3)])]"#;
    let span = |seconds| {
        let forecast = Forecast::measure(&scenario(&format!("waves: {waves}")), seconds, 1, 0..100, &Progress::new());
        forecast.unwrap().iter().map(|it| (it.time, it.threat.low, it.threat.high)).collect::<Vec<_>>()
    };
    assert_eq!(span(0.0..20.0), [(5.0, 2.0, 6.0), (15.0, 4.0, 12.0)]);
    assert_eq!(span(3.6e6..3_600_010.0), [(3_600_005.0, 720_002.0, 2_160_006.0)]);
}

#[cfg(unix)]
mod programs {
    use std::process::Command;
    use std::time::Duration;

    use locolib::analysis::Program;

    use super::*;

    fn measure(script: &str, timeout: f64) -> Result<Report, String> {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        let program = Program::start(command, Duration::from_secs_f64(timeout)).unwrap();
        let scenario = scenario(&format!("waves: [{}]", wave(4, "b", "rat", 1)));
        Lab::new(&scenario, &program, 0..4).measure(&Progress::new()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_program_is_started_once_and_answers_each_trial() {
        let script = r#"n=0; while read -r line; do n=$((n + 1)); case "$line" in
            *'"seed":"2"'*'"t":4.0'*'"lane":"b"'*) echo "{\"won\": false, \"wave\": 0, \"seconds\": $n}";;
            *) echo "{\"won\": true, \"seconds\": $n}";; esac; done"#;
        let report = measure(script, 60.0).unwrap();
        assert_eq!((report.wins, report.losses[0].seed, report.simulated_seconds), (3, 2, 10.0));
    }

    #[test]
    fn a_program_that_dies_hangs_or_chatters_is_a_clear_error() {
        let cases = [
            (r#"read -r line; echo '{"won": true}'; exit 3"#, 60.0, "exit status: 3"),
            ("while read -r line; do :; done", 0.05, "in 0.05 seconds; flush its output"),
            ("while read -r line; do echo Loading; done", 60.0, "answered `Loading`, which is no verdict"),
            (r#"while read -r line; do echo '{"win": true}'; done"#, 60.0, "unknown field `win`"),
            (r#"while read -r line; do echo '{"won": false, "wave": 1}'; done"#, 60.0, "a wave that the table lacks"),
        ];
        for (script, timeout, wanted) in cases {
            let error = measure(script, timeout).unwrap_err();
            assert!(error.contains(wanted), "{error}");
        }
        let absent = Program::start(Command::new("./no such program"), Duration::ZERO).unwrap_err();
        assert!(absent.to_string().contains("cannot be started"), "{absent}");
    }
}
