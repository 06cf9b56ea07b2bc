//! `play`, `export waves`, `balance`, `tune` and `matrix`.

use serde_json::{Value, json};

use crate::Folder;

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A folder whose `only.json` is the sample with `waves` as its one mission, `m`.
fn with_waves(waves: Value) -> Folder {
    let folder = Folder::new();
    folder.ok("convert game.ron only.json");
    let mut project = parse(&folder.read("only.json"));
    project["missions"] = json!({"m": {"waves": waves}});
    folder.write("only.json", project.to_string());
    folder
}

fn seekers(at: f64, side: &str, count: u32) -> Value {
    json!({"at": at, "side": side, "spawns": [{"enemy": "seeker", "count": count}]})
}

#[test]
fn events_are_flat_lines_that_end_with_the_result() {
    let folder = with_waves(json!([seekers(2.0, "right", 30)]));
    let out = folder.ok("play only.json --mission m --seed 18446744073709551615 --events");
    let events: Vec<_> = out.lines().map(parse).collect();
    let spawn = &events[0];
    assert_eq!([&spawn["t"], &spawn["event"], &spawn["id"]], [&json!(2.0), &json!("spawn"), &json!(0)]);
    assert_eq!([&spawn["enemy"], &spawn["side"], &spawn["cell"]["y"]], [&json!("seeker"), &json!("right"), &json!(7)]);

    let count = |name: &str| events.iter().filter(|event| event["event"] == name).count();
    assert_eq!([count("spawn"), count("killed"), count("end")], [30, 30, 1]);
    assert!(count("move") > 0 && count("latch") > 0);
    assert_eq!(events.last().unwrap()["won"], true);
}

#[test]
fn a_summary_tells_how_it_went() {
    let folder = with_waves(json!([seekers(0.0, "left", 4)]));
    let out = folder.ok("play only.json --mission m --loadout cargo --skill novice");
    assert!(out.contains("Lost with the last cart") && out.contains("cargo   destroyed at"), "{out}");
    assert!(folder.fails("play only.json --mission m --loadout cargo,shild").contains("did you mean `shield`?"));
    assert!(folder.fails("play game.ron --mission seige").contains("did you mean `siege`?"));
    assert_eq!(folder.run("play game.ron --mission siege --skill godlike").status, Some(2));
}

#[test]
fn a_recorded_game_replays() {
    let folder = Folder::new();
    let played = folder.ok("play game.ron --mission first_run --seed 3 --events --record game.json");
    assert_eq!(folder.ok("play game.ron --mission first_run --events --replay game.json"), played);
    assert!(folder.run("play game.ron --mission siege --replay game.json").err.contains("may have changed"));
}

#[test]
fn plain_waves_export_plainly_and_in_time_order() {
    let [late, early] = [seekers(12.5, "both", 2), seekers(5.0, "random", 3)];
    let folder = with_waves(json!([late, early]));
    assert_eq!(parse(&folder.ok("export waves only.json --mission m")), json!({"waves": [early, late]}));
}

#[test]
fn a_bad_wave_stops_every_command_and_names_its_place() {
    let folder = with_waves(json!([seekers(-1.0, "left", 1)]));
    for command in ["play", "balance", "export waves", "tune --win-rate 0.5"] {
        let message = folder.fails(&format!("{command} only.json --mission m"));
        assert!(message.contains("missions.m.waves[0].at: the time -1 is negative"), "{message}");
    }
}

#[test]
fn balance_reports_every_loadout_the_same_on_any_number_of_threads() {
    let folder = with_waves(json!([seekers(0.0, "both", 24)]));
    let balance =
        |flags: &str| folder.ok(&format!("balance only.json --mission m --seeds 0..5 --skill novice {flags}"));
    let out = balance("--json --threads 1");
    assert_eq!(out, balance("--json --threads 3"));
    let report = parse(&out);
    let first = &report["loadouts"][0];
    assert_eq!((first["carts"][0].as_str(), first["runs"].as_u64()), (Some("machine_gun"), Some(5)));
    assert!(first["win_rate"].is_f64() && first["profit"].is_f64() && report["simulated_seconds"].is_f64());
    assert_eq!(balance("").lines().count(), 3 + 14);
    assert!(balance("--loadout rail_gun,cargo,cargo --loadout shield").contains("rail_gun, 2 cargo"));
}

#[test]
fn tune_writes_only_when_asked_and_only_counts() {
    let (folder, tune) = (Folder::new(), "tune game.ron --mission first_run --win-rate 0.5 --seeds 0..10");
    let before = folder.read("game.ron");
    assert!(folder.ok(tune).contains("waves[0]: seeker 2 -> "));
    assert_eq!(folder.read("game.ron"), before);

    let proposal = parse(&folder.ok(&format!("{tune} --write --json")));
    assert_eq!(parse(&folder.ok("export waves game.ron --mission first_run"))["waves"], proposal["waves"]);
    let without_digits = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    assert_eq!(without_digits(&folder.read("game.ron")), without_digits(&before));
}

#[test]
fn the_matrix_names_each_counter() {
    let out = Folder::new().ok("matrix game.ron --seeds 0..5");
    assert!(out.lines().any(|line| line.contains("disruptor") && line.contains("rail_gun, ")), "{out}");
}

#[test]
fn spawns_runs_the_spawner_alone() {
    let folder = Folder::new();
    let waves = r#"[(name: "a", at: 1, spawns: [(enemy: "rat", count: 1)]),
        (at: 2, wait_for: ["a"], lanes: ["s"], endless: true, every: 500, spawns: [(enemy: "rat", count: 1)]),
        (at: 0.5, event: "alarm", boss: true, spawns: [(enemy: "rat", count: 1)])]"#;
    let mission = format!(r#"(lanes: ["n", "s"], per_player: [1, 2], waves: {waves})"#);
    folder.write("td.ron", format!(r#"(format: 1, enemies: {{"rat": ()}}, missions: {{"m": {mission}}})"#));
    let out = folder.ok("spawns td.ron --mission m --seed 1 --players 2 --lifetime 3 --until 6 --event alarm@2");
    let wanted = [
        r#"{"t":1.0,"wave":0,"enemy":"rat","lane":"n"}"#,
        r#"{"t":1.0,"wave":0,"enemy":"rat","lane":"s"}"#,
        r#"{"t":2.5,"wave":2,"enemy":"rat","lane":"n","strength":2.0,"boss":true}"#,
        r#"{"t":6.0,"wave":1,"enemy":"rat","lane":"s"}"#,
        r#"{"t":6.0,"wave":1,"enemy":"rat","lane":"s"}"#,
    ];
    assert_eq!(out.lines().collect::<Vec<_>>(), wanted);

    let ended = folder.run("spawns td.ron --mission m");
    assert!(
        ended.out.lines().count() == 3 && ended.err.contains("endless") && ended.err.contains("alarm"),
        "{ended:?}"
    );
    assert!(folder.fails("spawns td.ron --mission m --event alram@2").contains("did you mean `alarm`"));
    assert!(folder.fails("play td.ron --mission m").contains("no train"));
    assert!(folder.ok("spawns game.ron --mission siege").contains(r#""lane":"right""#));
    assert!(folder.ok("spawns game.ron --encounter skirmish").contains(r#""lane":"spawn""#));
}

#[test]
fn the_model_balances_and_tunes_an_encounter_and_a_level() {
    let folder = Folder::new();
    let json = |arguments: &str| serde_json::from_str::<serde_json::Value>(&folder.ok(arguments)).unwrap();
    let odds = |damage: u32| json(&format!("balance game.ron --encounter skirmish --damage {damage} --lives 1 --json"));
    assert_eq!([0, 1000].map(|damage| odds(damage)["wins"].as_u64()), [Some(0), Some(100)]);
    let level = json("balance game.ron --level citadel --seed 7 --seeds 0..2 --json");
    let rooms = level["encounters"].as_array().unwrap();
    assert!(rooms[0]["strength"].as_f64() < rooms[rooms.len() - 1]["strength"].as_f64(), "{level}");

    let before = folder.read("game.ron");
    let tuned = json("tune game.ron --encounter skirmish --damage 400 --win-rate 0.5 --seeds 0..20 --json --write");
    assert!(tuned["scale"].as_f64() > Some(1.0) && folder.read("game.ron").lines().count() == before.lines().count());
    assert_eq!(
        json("balance game.ron --encounter skirmish --damage 400 --seeds 0..20 --json")["win_rate"],
        tuned["win_rate"]
    );
    assert!(folder.fails("balance game.ron --mission siege -- ./absent").contains("`./absent` cannot be started"));
}
