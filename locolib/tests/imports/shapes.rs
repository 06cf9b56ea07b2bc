//! The shapes of table that games have: lists in lists, no times, and several levels.

use locolib::import::{Choice, ImportedWaves, Meaning, WaveOptions, describe_wave};
use locolib::mission::Mission;
use locolib::project::Subject;
use locolib::{Project, Value};

use crate::{SAMPLE, read, read_with, refusal};

pub fn adding() -> WaveOptions {
    WaveOptions { add_enemies: true, ..WaveOptions::default() }
}

/// Each wave as `when | where | what`, with `;` between them.
pub fn shown(imported: &ImportedWaves) -> String {
    let shown = |wave| Vec::from_iter(describe_wave(wave).into_iter().filter(|part| !part.is_empty())).join(" | ");
    let mut project = SAMPLE.clone();
    imported.clone().apply(&mut project, "t");
    assert!(!project.validate().has_errors(), "{}", project.validate());
    imported.waves.iter().map(shown).collect::<Vec<_>>().join("; ")
}

#[test]
fn what_is_certain_needs_no_options() {
    let tables = [
        ("time,enemy,count,interval\n10,rat,3,2\n10,bat,3,2", "10 s | 3 rat, 2 s apart; 10 s | 3 bat, 2 s apart"),
        (
            r#"[{"time": 5, "enemies": [{"type": "rat", "count": 6, "interval": 0.5},
                                        {"type": "bat", "count": 2, "delay": 12, "side": "left"}]}]"#,
            "5 s | 6 rat, 0.5 s apart; 17 s | left | 2 bat",
        ),
        (
            "---,Time,Groups\nA,5,\"((Id=rat,Count=6,Interval=0.5),(Id=bat,Count=2,Delay=12))\"",
            "5 s | 6 rat, 0.5 s apart; 17 s | 2 bat",
        ),
        ("time,enemy_id,count\n5,101,4\n20,102,6", "5 s | 4 101; 20 s | 6 102"),
        ("oleada,nombre,enemigo,cantidad\n1,Inicio,rat,3\n2,Avance,bat,4", "0 s | 3 rat; cleared + 0 s | 4 bat"),
        ("oleada,nombre,enemigo,cantidad\n1,,rat,3", "0 s | 3 rat"),
        ("vague,ennemi,nombre\n1,rat,3", "0 s | 3 rat"),
        (r#"{"oleadas": [{"nombre": "Cerco", "rival": {"rat": 2, "bat": 1}}]}"#, "0 s | 2 rat, 1 bat"),
        ("time,enemy,InitialCount\n5,rat,3", "5 s | 3 rat"),
        ("time,enemy,count\n5,rat,2-4", "5 s | 2-4 rat"),
        ("time,enemy,min_count,max_count\n5,res://foes/rat.tscn,2,4", "5 s | 2-4 rat"),
        ("time,seeker,obelisk,damage\n5,3,0,12\n20,4,2,0", "5 s | 3 seeker; 20 s | 4 seeker, 2 obelisk"),
        ("Min,Sec,Enemy,Count\n0,30,rat,3\n1,15,bat,4", "30 s | 3 rat; 75 s | 4 bat"),
        ("wave,enemy,count,delay_after_previous_group\n1,rat,3,2\n1,bat,2,2", "2 s | 3 rat; 4 s | 2 bat"),
        ("time_min,time_sec,enemy,count\n0,30,rat,3\n1,0,bat,4", "30 s | 3 rat; 60 s | 4 bat"),
        (r#"{"_units": "times are seconds", "_owner": "QA", "waves": [{"enemy": "rat", "count": 3}]}"#, "0 s | 3 rat"),
        ("time,enemy,count\n23:30,rat,3\n24:30:00,bat,4", "1410 s | 3 rat; 1470 s | 4 bat"),
        ("time,lane,enemy,count\n5,north,rat,3\n9,any,rat,2", "5 s | north | 3 rat; 9 s | 2 rat"),
        ("time,lane,seeker\n5,Caf\u{e9},3\n9,cafe\u{301},2", "5 s | Caf\u{e9} | 3 seeker; 9 s | Caf\u{e9} | 2 seeker"),
        ("Wave,Enemy,Count\n2,bat,4\n1,rat,3\n1,bat,1", "0 s | 3 rat, 1 bat; cleared + 0 s | 4 bat"),
        ("wave,rats,bats,gapAfter\n1,3,0,5\n2,0,1,6", "0 s | 3 rats; cleared + 5 s | 1 bats"),
        (
            "wave,time,enemy,count\n1,0,rat,3\n,10,bat,1\n2,0,rat,4\n,10,bat,2",
            "0 s | 3 rat; 10 s | 1 bat; wave_1 cleared + 0 s | 4 rat; wave_1 cleared + 10 s | 2 bat",
        ),
        ("wave,time,enemy,count\n1,0,rat,3\n1,40,bat,1\n2,30,rat,4", "0 s | 3 rat; 40 s | 1 bat; 30 s | 4 rat"),
        ("wave,enemy,level,count\n1,rat,2,9\n2,bat,1,5", "0 s | 9 rat; cleared + 0 s | 5 bat"),
        (
            r#"[{"start": 4, "fleet": [{"pos": {"x": 1}, "type": "rat"}, {"pos": {"x": 2}, "type": "bat"}]}]"#,
            "4 s | 1 rat, 1 bat",
        ),
        (r#"[["rat", "rat", "bat"], ["bat"]]"#, "0 s | 2 rat, 1 bat; cleared + 0 s | 1 bat"),
        (r#"{"1": {"enemies": {"rat": 2}}, "2": {"enemies": {"bat": 1}}}"#, "0 s | 2 rat; cleared + 0 s | 1 bat"),
        (
            r#"{"enemies": {"rat": {"hp": 5}}, "waves": [{"spawnInterval": 2, "spawns": [["rat", 3], ["bat", 1]]}]}"#,
            "0 s | 3 rat, 1 bat, 2 s apart",
        ),
        (r#"[{"enemies": {"rat": {"amount": 10, "startDelay": 5, "spawnDelay": 0.6}}}]"#, "5 s | 10 rat, 0.6 s apart"),
        ("// Tuned.\n[{\"enemyPrefabPath\": \"rat\", \"numberOfEnemy\": 4,},]", "0 s | 4 rat"),
        (r#"[{"count": 9, "types": {"rat": 0.7, "bat": 0.3}}]"#, "0 s | 9 drawn from rat/bat"),
        (r#"[{"count": 3, "enemies": {"rat": 2, "bat": 1}}]"#, "0 s | 2 rat, 1 bat"),
        ("wave,enemies\n1,\"7:15, 9:2\"", "0 s | 15 7, 2 9"),
        ("wave,monster_id,count\n1,101|102,5|2\n2,102,7", "0 s | 5 101, 2 102; cleared + 0 s | 7 102"),
        (
            r#"[{"time": 5, "enemyTypes": ["rat", "bat"], "counts": [2, 4], "intervals": [1, 3]}]"#,
            "5 s | 2 rat, 1 s apart; 5 s | 4 bat, 3 s apart",
        ),
        ("wave,enemy_1,count_1,enemy_2,count_2\n1,rat,3,bat,1\n2,rat,5,,", "0 s | 3 rat, 1 bat; cleared + 0 s | 5 rat"),
        (
            r#"[{"type": ["rat"], "quantity": [3]}, {"type": ["rat", "bat"], "quantity": [5, 4]}]"#,
            "0 s | 3 rat; cleared + 0 s | 5 rat, 4 bat",
        ),
        ("time,enemy,count\n5,rat,1\n9,rat,2\n5,bat,3", "5 s | 1 rat, 3 bat; 9 s | 2 rat"),
        (
            r#"[{"budget": 9, "weights": {"rat": 3, "bat": 1}, "extra": [{"at": 8, "enemy": "ogre", "count": 2}]}]"#,
            "0 s | 9 drawn from rat/bat; 8 s | 2 ogre",
        ),
        ("wave,mon1,mon2\n1,5001,5001\n2,5002,0", "0 s | 2 5001; cleared + 0 s | 1 5002"),
        ("波次,怪物,数量,间隔\n1,rat,3,2", "0 s | 3 rat, 2 s apart"),
        (r#"[{"groups": [{"enemy": "rat", "count": 3}], "boss": {"id": "ogre"}}]"#, "0 s | 3 rat, 1 ogre"),
        ("start,end,enemy,per_second\n0,60,rat,3", "0 s | 1 rat, 180 times, every 0.333333 s"),
        ("time,spawn_unit_id,count\n1,rat,3", "1 s | 3 rat"),
        ("time,enemies,budget\n1,rat|bat,9", "1 s | 9 drawn from rat/bat"),
        ("time,seeker,spawner_index\n1,3,0\n2,4,-1", "1 s | 0 | 3 seeker; 2 s | 4 seeker"),
        ("time,enemy,count,duration\n5,rat,20,10", "5 s | 20 rat, 0.5 s apart"),
        (r#"[{"enemy": "rat", "count": 2, "interval": [1, 2]}]"#, "0 s | 2 rat, 1.5 s apart"),
        ("wave,baseEnemyCount,speedEnemyCount\n1,3,0\n2,4,1", "0 s | 3 base; cleared + 0 s | 4 base, 1 speed"),
        (
            r#"[{"rats": 1, "bats": 0, "loot": {}}, {"rats": 2, "bats": 1, "drops": {"a": 1}}]"#,
            "0 s | 1 rats; cleared + 0 s | 2 rats, 1 bats",
        ),
        (
            r#"[{"pauseBetweenGroups": 3, "groups": [{"type": "rat", "count": 2, "interval": 1}, {"type": "bat", "count": 1}]}]"#,
            "0 s | 2 rat, 1 s apart; 5 s | 1 bat",
        ),
        (
            r#"[{"groups": [{"type": "rat", "count": 2, "interval": 1}, {"type": "bat", "count": 1, "delayAfterPrevGroup": 4}]}]"#,
            "0 s | 2 rat, 1 s apart; 6 s | 1 bat",
        ),
    ];
    for (table, wanted) in tables {
        let imported = read_with(table, &adding()).unwrap_or_else(|error| panic!("{table}\n{error}"));
        assert_eq!(shown(&imported), wanted, "{table}");
    }
}

#[test]
fn what_only_the_code_holds_can_be_set_for_every_row() {
    let options = WaveOptions { values: vec![(Meaning::Spacing, "0.5".into())], ..adding() };
    let imported = read_with("wave,enemy,count\n1,rat,3\n2,bat,2", &options).unwrap();
    assert_eq!(shown(&imported), "0 s | 3 rat, 0.5 s apart; cleared + 0 s | 2 bat, 0.5 s apart");
    let error = read_with("wave,enemy,count,interval\n1,rat,3,2", &options).unwrap_err().to_string();
    assert!(error.contains("which column `interval` gives"), "{error}");
}

#[test]
fn a_column_parts_a_timed_list_into_levels() {
    let row = |stage, time| format!(r#"{{"stage": {stage}, "time": {time}, "enemies": {{"seeker": 2}}}}"#);
    let table = format!("[{}]", [row(1, 0), row(1, 30), row(2, 0), row(2, 20)].join(","));
    let imported = read_with(&table, &WaveOptions { level: Some("2".into()), ..adding() }).unwrap();
    assert_eq!(shown(&imported), "0 s | 2 seeker; 20 s | 2 seeker");
}

#[test]
fn each_level_can_become_a_mission() {
    let table = r#"{"levels": [{"name": "moor", "waves": [{"seeker": 1}, {"seeker": 2}]},
                               {"name": "keep", "waves": [{"obelisk": 3}]}]}"#;
    let one = read_with(table, &WaveOptions { level: Some("Keep".into()), ..adding() }).unwrap();
    assert_eq!(shown(&one), "0 s | 3 obelisk");
    let mut project = SAMPLE.clone();
    read_with(table, &WaveOptions { all_levels: true, ..adding() }).unwrap().apply(&mut project, "td");
    assert_eq!(["td_moor", "td_keep"].map(|name| project.missions[name].waves.len()), [2, 1]);
}

#[test]
fn a_mission_gets_the_lanes_that_its_waves_name() {
    let mut project = SAMPLE.clone();
    project.missions.set("t", Mission { lanes: vec!["North".into()], ..Mission::default() });
    read("time,lane,seeker\n5,north,3\n9,sewer,2").apply(&mut project, "t");
    assert_eq!(project.missions["t"].lanes, ["North", "sewer"]);
    read("time,side,seeker\n5,left,3\n9,both,2").apply(&mut project, "t");
    assert_eq!(project.missions["t"].waves[0].lanes, ["left"]);
    project.scenario(Subject::Mission("t")).unwrap();
}

#[test]
fn choices_are_kept_for_the_file_and_nothing_is_kept_without_any() {
    let mut project = Project::default();
    let plain = WaveOptions::stored(&project, "a.csv", "t").unwrap();
    let mut chosen = WaveOptions { level: Some("2".into()), ..plain.clone() };
    chosen.choose(Choice::Meaning("delay".into(), "spacing".parse().unwrap()));
    chosen.choose(Choice::Unit("delay".into(), "30fps".parse().unwrap()));
    chosen.choose(Choice::Value(Meaning::Pause, "4".into()));
    chosen.store(&mut project, "a.csv");
    assert_eq!(WaveOptions::stored(&project, "a.csv", "t").unwrap(), chosen);
    let other = WaveOptions::stored(&project, "a.csv", "u").unwrap();
    assert_eq!((other.level, other.units), (None, chosen.units));
    assert_eq!(WaveOptions::stored(&project, "b.csv", "t").unwrap(), plain);
    plain.store(&mut project, "a.csv");
    assert_eq!(project, Project::default());
}

#[test]
fn what_spreadsheets_and_unreal_hide_comes_to_light() {
    assert_eq!(
        shown(&read(include_bytes!("tables/past_24_minutes.xlsx"))),
        "1410 s | left | 1 seeker; 1470 s | left | 2 seeker"
    );
    assert!(
        refusal(include_bytes!("tables/formulas_never_calculated.xlsx"))
            .contains("`=A2+10` is a formula with no result")
    );
    assert_eq!(
        read(include_bytes!("tables/hidden_row.xlsx")).notes,
        ["row 3: hidden in the workbook, and imported all the same"]
    );
    let edited = read(include_bytes!("tables/unreal_number.csv")).waves;
    assert_eq!(edited[1].properties, [("gold", Value::Integer(7)), ("elite", Value::Bool(false))].into());
    assert_eq!(edited[2].properties, [("x", Value::Integer(3))].into());
}
