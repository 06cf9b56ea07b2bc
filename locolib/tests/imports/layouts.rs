//! Sheets as people lay them out: in blocks, with a column for each wave or lane, and with ranges in their cells.

use locolib::import::{Meaning, WaveOptions};

use crate::read_with;
use crate::shapes::{adding, shown};

const UNTIMED: &str = "0 s | 3 rat, 2 bat; cleared + 0 s | 5 rat";
const TIMED: &str = "0 s | 3 rat; 5 s | 2 bat; wave_1 cleared + 0 s | 5 rat; wave_1 cleared + 8 s | 4 bat";

fn waves(table: &str, options: &WaveOptions) -> String {
    shown(&read_with(table, options).unwrap_or_else(|error| panic!("{table}\n{error}")))
}

fn refusal(table: &str) -> String {
    read_with(table, &adding()).map(|imported| shown(&imported)).expect_err(table).to_string()
}

#[test]
fn titles_between_the_rows_part_them_into_waves() {
    for (table, wanted) in [
        ("Enemy,Count\nWave 1,\nrat,3\nbat,2\n,\nWave 2: more rats,\nrat,5", UNTIMED),
        ("Enemy,Count\n# round 1\nrat,3\nbat,2\n#ogre,1\n# round 2\nrat,5\nTotal,10", UNTIMED),
        ("Enemy,Count\nrat,3\nbat,2\n,== Wave 1 ==\nrat,5", UNTIMED),
        ("Enemy,Count\nWave 1\nrat,3\nbat,2\nBoss wave\nrat,5", UNTIMED),
        ("怪物,数量\n第1波\nrat,3\nbat,2\n第2波\nrat,5", UNTIMED),
        ("Enemy,Count\nWave 1-1\nrat,3\nbat,2\nWave 1-2\nrat,5", UNTIMED),
        ("Wave 1\nTime,Enemy,Count\n0,rat,3\n5,bat,2\n\nWave 2\nTIME,enemy,count\n0,rat,5\n8,bat,4", TIMED),
        ("Time,Enemy,Count\nWave 1,easy,\n0,rat,3\n5,bat,2\nWave 2,hard,\n0,rat,5\n8,bat,4", TIMED),
        (",Time,Enemy,Count\nwave_1,0,rat,3\n,5,bat,2\nwave_2,0,rat,5\n,8,bat,4", TIMED),
        ("Time,Enemy,Count\nWave 1\n0,rat,3\n---,---\nWave 2\n30,bat,4", "0 s | 3 rat; 30 s | 4 bat"),
        ("Time,Enemy,Count\nCalm\n0,rat,3\nStorm\n30,bat,4", "0 s | 3 rat; 30 s | 4 bat"),
    ] {
        assert_eq!(waves(table, &adding()), wanted, "{table}");
    }
}

#[test]
fn blocks_that_each_begin_again_are_not_laid_over_each_other() {
    let table =
        |[first, second]: [&str; 2]| format!("Time,Enemy,Count\n{first}\n0,rat,3\n5,bat,2\n{second}\n0,rat,5\n8,bat,4");
    let mapped = |meaning| WaveOptions { columns: vec![("block".into(), meaning)], ..adding() };
    let second = "0 s | 5 rat; 8 s | 4 bat";
    for breaks in [["", ""], ["", ",,"], ["", "Time,Enemy,Count"]] {
        assert!(refusal(&table(breaks)).contains("begins again"), "{breaks:?}");
        assert_eq!(waves(&table(breaks), &mapped(Meaning::Wave)), TIMED);
    }
    for titles in [["Moor", "Keep"], ["# moor", "# keep"]] {
        assert!(refusal(&table(titles)).contains("begins again"), "{titles:?}");
        assert_eq!(
            waves(&table(titles), &WaveOptions { level: Some("keep".into()), ..mapped(Meaning::Mission) }),
            second
        );
    }
    let levels = table(["Level 1", "Level 2"]);
    assert!(refusal(&levels).contains("choose a level"));
    assert_eq!(waves(&levels, &WaveOptions { level: Some("2".into()), ..adding() }), second);
    assert!(refusal("Wave,Enemy,Count\n1,rat,3\n2,bat,2\n\n1,rat,5\n2,bat,4").contains("begins again"));
}

#[test]
fn an_empty_row_changes_nothing_where_the_blocks_are_one_table() {
    for table in [
        "Time,Enemy,Count\n0,rat,3\n5,rat,2\n\n1,bat,5\n8,bat,4",
        "Time,Lane,Enemy\n0,north,rat\n5,north,bat\n\n1,south,rat\n8,south,bat",
        "Time,Enemy,Count\n9,rat,3\n5,bat,2\n\n1,rat,5\n8,bat,4",
        "Wave,Time,Enemy\n1,0,rat\n1,5,bat\n\n2,0,rat\n2,8,bat",
    ] {
        assert_eq!(waves(table, &adding()), waves(&table.replace("\n\n", "\n"), &adding()));
    }
}

#[test]
fn a_column_for_each_wave_is_read_as_a_row_for_each() {
    for (table, wanted) in [
        ("Enemy,Wave 1,Wave 2\nrat,3,5\nbat,2,0", UNTIMED),
        ("My game\n,Round 1,Round 2,Total\nrat,3,5,8\nbat,2,,2", UNTIMED),
        ("Wave 2,Wave 1,Enemy\n5,3,rat\n,2,bat", UNTIMED),
        ("Enemy,Wave 1,Wave 2\nbig rat,3,5\nbat,2,1", "0 s | 3 big rat, 2 bat; cleared + 0 s | 5 big rat, 1 bat"),
        ("Enemy,1,2\nrat,3,5\nbat,2,", UNTIMED),
        ("Time,0,5,9\nType,rat,bat,rat", "0 s | 1 rat; 5 s | 1 bat; 9 s | 1 rat"),
        ("Wave,1,2\nrat,3,5\nbat,2,-", UNTIMED),
        ("Enemy,HP,Wave 1,Wave 2\nrat,10,3,5\nbat,4,2,0", UNTIMED),
        (
            ",Wave 1,Wave 2\nEnemy,rat,bat\nCount,3,5\nInterval,1,2",
            "0 s | 3 rat, 1 s apart; cleared + 0 s | 5 bat, 2 s apart",
        ),
    ] {
        assert_eq!(waves(table, &adding()), wanted, "{table}");
    }
}

#[test]
fn layouts_that_would_lose_something_are_refused_by_name() {
    for (table, words) in [
        ("Wave 1,,,Wave 2,\nEnemy,Count,,Enemy,Count\nrat,3,,rat,5", "side by side"),
        (",Interval,Wave 1,Wave 2\nrat,2,3,5", "`Interval` is none"),
        ("Enemy,Wave 1,Wave 2\nrat,3,#REF!\nbat,1,2\nogre,0,1", "with its columns as rows"),
        ("Enemy,Count\nWave 1\nrat,3\nWave 2\nbat,1,250", "left over"),
        ("Enemy,Wave 1,Wave 2,\nrat,3,5,8", "has no heading"),
        ("Enemy,Wave 1,Wave 2\nrat,3,5\nLevel 2\nEnemy,Wave 1,Wave 2\nrat,6,9", "row 4 begins another"),
        ("Wave,Time,Enemy,Count\n1-3,0,rat,3\n4,90,bat,2", "ranges"),
        ("Time,Enemy,Top,Left\n1,rat,200,20\n2,bat,140,30", "`Top`"),
        ("Wave,Enemy,Count\n1,rat,3\n2+,bat,2", "ranges"),
        ("Wave,Enemy,Count\n1,rat,3\nevery 5,ogre,1", "ranges"),
        ("Wave,Enemy,Count\n1,rat,3\n1,wait,4\n1,bat,2", "`wait` is a step"),
        ("Wave,Enemy,Count,Repeat\n1,rat,3,2\n2,bat,2,1", "in all"),
        ("Wave,Bridge,Cave\n1,3 rats,\n2,,2 bats", "where the enemies come from"),
        ("Time,Enemy,Count\n10-20,rat,3\n40-50,bat,2", "the latest that it begins"),
        ("Wave,Enemy,Count\n1,rat,3\nAll,bat,1", "ranges"),
        ("Wave,Enemy,Count\n1,rat,3\n2,same,5", "`same` is not an enemy"),
        ("Wave,Enemy,Count,Difficulty\n1,rat,3,Easy\n1,rat,6,Hard", "into levels"),
        ("Wave,Enemy,Active\n1,rat,✓\n2,bat,✗", "switch rows off"),
        (r#"[{"enemy": "rat", "count": {"easy": 3, "hard": 6}}]"#, "not a number"),
        ("Wave,North,South\n1,3 rats,\n2,#REF!,2 bats\n3,4 rats,\n4,5 rats,", "row 3"),
    ] {
        let error = refusal(table);
        assert!(error.contains(words), "{table}\n{error}");
    }
}

#[test]
fn a_column_for_each_lane_or_group_is_read_as_a_row_for_each() {
    for (table, rows) in [
        (
            "Wave,North,South\n1,3 rats,-\n2,5 rats,2 bats",
            "Wave,Lane,Enemy\n1,North,3 rats\n2,North,5 rats\n2,South,2 bats",
        ),
        ("Time,Lane 1,Lane 2,Lane 3\n0,rat,,\n5,rat,bat,", "Time,Lane,Enemy\n0,Lane 1,rat\n5,Lane 1,rat\n5,Lane 2,bat"),
        ("Time,Left,Right\n0,rat x2,bat\n5,,rat", "Time,Side,Enemy\n0,left,rat x2\n0,right,bat\n5,right,rat"),
        (
            "Wave,Enemy,Path A,Path B\n1,rat,3,0\n2,bat,1,2\nTotal,,4,2",
            "Wave,Enemy,Lane,Count\n1,rat,Path A,3\n2,bat,Path A,1\n2,bat,Path B,2",
        ),
        ("Enemy,Lane,W1,W2\nrat,a,,5\nbat,b,2,1", "Wave,Enemy,Lane,Count\n1,bat,b,2\n2,rat,a,5\n2,bat,b,1"),
        ("Lane,Wave 1,Wave 2\na,3 rats,\nb,1 rat,2 bats", "Wave,Lane,Enemy\n1,a,3 rats\n1,b,1 rats\n2,b,2 bats"),
        (
            ",North,,South\nWave,Enemy,Count,Enemy,Count,Gold\n1,rat,3,,,9\n2,rat,5,bat,2,9",
            "Wave,Lane,Enemy,Count\n1,North,rat,3\n2,North,rat,5\n2,South,bat,2",
        ),
        (
            "Time,rat,,bat\n,Count,Interval,Count,Interval\n0,3,1,,\n9,5,1,2,4",
            "Time,Enemy,Count,Interval\n0,rat,3,1\n9,rat,5,1\n9,bat,2,4",
        ),
        (",rat,bat\nWave,Count,Count\n1,3,2\n2,5,", "Wave,rat,bat\n1,3,2\n2,5,"),
        ("Wave 1,Wave 2\nrat,bat\nrat,", "Wave,Enemy,Count\n1,rat,2\n2,bat,1"),
        (
            "Wave,Lane 1 Enemy,Lane 1 Count,Lane 2 Enemy,Lane 2 Count\n1,rat,3,bat,2",
            "Wave,Lane,Enemy,Count\n1,Lane 1,rat,3\n1,Lane 2,bat,2",
        ),
        ("Wave,rat,,bat\n,North,South,North,South\n1,3,0,0,2", "Wave,Lane,Enemy,Count\n1,North,rat,3\n1,South,bat,2"),
        (
            "Enemy,Wave 1,Wave 2\nNorth\nrat,3,5\nSouth\nrat,1,",
            "Wave,Lane,Enemy,Count\n1,North,rat,3\n1,South,rat,1\n2,North,rat,5",
        ),
        (
            "Enemy,Count\nWave 1 - North\nrat,3\nWave 2 - South\nbat,2",
            "Wave,Lane,Enemy,Count\n1,North,rat,3\n2,South,bat,2",
        ),
        ("Wave,Group 1,Group 2\n1,3x rat,2x bat\n2,5x rat,", "Wave,Enemy\n1,3x rat\n1,2x bat\n2,5x rat"),
    ] {
        assert_eq!(waves(table, &adding()), waves(rows, &adding()), "{table}");
    }
}

#[test]
fn a_column_for_each_difficulty_is_a_level() {
    let table = "Wave,Enemy,Easy,Hard\n1,rat,3,6\n,bat,2,\n2,rat,5,9";
    let of = |level: &str| waves(table, &WaveOptions { level: Some(level.into()), ..adding() });
    assert!(refusal(table).contains("choose a level"));
    assert_eq!([of("easy"), of("hard")], [UNTIMED, "0 s | 6 rat; cleared + 0 s | 9 rat"]);
}

#[test]
fn a_row_comes_in_each_wave_of_its_range() {
    let wanted = "0 s | 3 rat, 2 bat; cleared + 0 s | 3 rat, 2 bat; cleared + 0 s | 1 ogre";
    for table in [
        "Wave,Enemy,Count\n1-2,rat,3\n1-2,bat,2\n3,ogre,1",
        "Waves,Enemy,Count\n1 – 2,rat,3\n,bat,2\n3,ogre,1",
        "Wave,Enemy,Count\nWaves 1-2,rat,3\n,bat,2\n3 (boss),ogre,1",
        "Enemy,Waves 1-2,Wave 3\nrat,3,\nbat,2,\nogre,,1",
        "Round;rat;bat;ogre\n3;;;1\n1, 2;3;2;",
        "From wave,To wave,Enemy,Count\n1,2,rat,3\n1,2,bat,2\n3,3,ogre,1",
        r#"[{"minWave": 1, "maxWave": 2, "enemies": {"rat": 3, "bat": 2}}, {"minWave": 3, "maxWave": 3, "enemies": {"ogre": 1}}]"#,
    ] {
        assert_eq!(waves(table, &adding()), wanted, "{table}");
    }
    assert_eq!(waves("Wave,Enemy,Count\n1-1,rat,3\n1-1,bat,2\n1-2,rat,5", &adding()), UNTIMED);
}

#[test]
fn cells_are_read_as_they_are_meant() {
    for (table, plain) in [
        ("Time,Enemy,Count\n0:00-0:30,rat,3\n0:30 to 1:30,bat,2", "Time,End,Enemy,Count\n0,30,rat,3\n30,90,bat,2"),
        ("Time,Enemy,Lane\n0,rat,1-3\n5,bat,1&3", "Time,Enemy,Lane\n0,rat,\"1,2,3\"\n5,bat,\"1,3\""),
        ("Time,Enemy,Repeat,Every\n0,rat,x3,5", "Time,Enemy,Repeats,Every\n0,rat,2,5"),
        ("Wave,Enemy,Enabled\n1,rat,x\n2,bat,\n3,ogre,x", "Wave,Enemy\n1,rat\n3,ogre"),
        ("Wave,Enemy,Disabled\n1,rat,\n2,bat,yes", "Wave,Enemy\n1,rat"),
        ("Time,Enemy,Enabled\n10,rat,yes\n40,orc,no\n,bat,yes", "Time,Enemy\n10,rat\n40,bat"),
        ("Time,Enemy,Count\n10,rat,1\n40,,\n,bat,2", "Time,Enemy,Count\n10,rat,1\n40,bat,2"),
        ("Time,Enemy,Count,Interval\n0,rat,3,500-700ms", "Time,Enemy,Count,Interval\n0,rat,3,0.6"),
        (
            "Time,Enemy,Count\n0-1 min,rat,3\n1-2 min,bat,2\n2:00+,orc,1",
            "Time,End,Enemy,Count\n0,60,rat,3\n60,120,bat,2\n120,,orc,1",
        ),
        ("Lane,Enemy,W1,W2\na,rat,3,\n,bat,,2\nb,orc,1,", "Lane,Enemy,W1,W2\na,rat,3,\na,bat,,2\nb,orc,1,"),
        (
            "Wave,Lane,Enemy,Count\n1,a,rat,3\n,,bat,2\n2,,orc,1",
            "Wave,Lane,Enemy,Count\n1,a,rat,3\n1,a,bat,2\n2,all,orc,1",
        ),
        ("/* A comment,\nof two lines. */\n[[{\"id\": \"rat\", \"count\": 3}]]", "Wave,Enemy,Count\n1,rat,3"),
        (r#"[{"MonsterArr": ["rat", "bat"], "Monster_CountArr": [3, 2]}]"#, "Wave,Enemy\n1,3 rat + 2 bat"),
        ("wave_id,round_index,enemy\n1,1,rat\n1,2,bat", "Wave,Enemy\n1,rat\n2,bat"),
        ("Wave,Enemy,Enabled\n1,rat,TRUE\n2,bat,FALSE\n,ogre,", "Wave,Enemy\n1,rat\n2,ogre"),
        ("Time,Enemy,Count,Interval\n0,rat,3,0.5-1.5", "Time,Enemy,Count,Interval\n0,rat,3,1"),
        ("Time,Enemy,Lane\n0,rat,N\n5,rat,S\n9,bat,N/S", "Time,Enemy,Lane\n0,rat,N\n5,rat,S\n9,bat,N+S"),
        ("Wave,Enemy A,Qty,Enemy B,Qty\n1,rat,3,bat,2\n2,rat,5,,", "Wave,rat,bat\n1,3,2\n2,5,"),
        ("Enemy,W1,W2\nrat,3,5\nbat,2,", "Wave,rat,bat\n1,3,2\n2,5,"),
    ] {
        assert_eq!(waves(table, &adding()), waves(plain, &adding()), "{table}");
    }
}

#[test]
fn a_cap_or_a_chance_is_each_row_s_own_unless_every_wave_has_only_one() {
    for meaning in [Meaning::Cap, Meaning::Chance] {
        let options = WaveOptions { columns: vec![("Own".into(), meaning.clone())], ..adding() };
        let groups = |last: u32| {
            let table = format!("Wave,Enemy,Count,Own\n1,rat,9,5\n1,bat,9,5\n2,rat,9,8\n2,bat,9,{last}");
            read_with(table, &options).unwrap().waves.len()
        };
        assert_eq!([groups(8), groups(3)], [2, 4], "{meaning:?}");
    }
}

#[test]
fn rows_of_stats_and_of_totals_are_no_waves() {
    for table in ["Wave,rat,bat\n1,3,2\n2,5,0\n,8,2", "Wave,rat,bat\nHP,100,40\n1,3,2\n2,5,0\nMax,5,2\nTotal HP,800,80"]
    {
        assert_eq!(waves(table, &adding()), UNTIMED, "{table}");
    }
    let continued = waves("Wave,rat,bat\n1,3,2\n2,5,0\n,8,1", &adding());
    assert!(continued.contains("8 rat, 1 bat"), "{continued}");
}

#[test]
fn a_letter_after_enemy_is_no_name_by_itself_and_a_question_mark_is_no_lane() {
    let wide = waves("wave,enemyA,enemyB,enemyRat\n1,3,0,1\n2,0,2,0", &adding());
    assert_eq!(wide, "0 s | 3 enemyA, 1 rat; cleared + 0 s | 2 enemyB");
    let lanes = waves("time,lane,enemy,count\n0,north,rat,3\n5,?,bat,2", &adding());
    assert_eq!(lanes, "0 s | north | 3 rat; 5 s | 2 bat");
}

#[test]
fn a_wave_s_id_does_not_hide_the_levels_that_its_number_begins_again_with() {
    let table = "WAVE_ID,STAGE_ID,WAVE_NUM,START_T,MON_ID,数量,HP倍率\n\
        // 70,6,1,0,rat,1,1\n71,7,1,0,rat,3,1.5\n#,#,#,0,#,0,0\n72,7,2,30,bat,2,2\n81,8,1,0,ogre,1,1\n82,8,2,20,rat,4,1";
    assert!(refusal(table).contains("holds the levels `7`, `8`"));
    assert_eq!(waves(table, &WaveOptions { level: Some("7".into()), ..adding() }), "0 s | 3 rat; 30 s | 2 bat");
}

#[test]
fn a_boss_beside_a_row_that_repeats_comes_once() {
    let columns = vec![("boss".into(), Meaning::Enemy)];
    let table = "time,end,enemy,count,every,boss\n0,30,rat,2,10,ogre";
    let imported = read_with(table, &WaveOptions { columns, ..adding() }).unwrap();
    let arrivals = imported.waves.iter().map(|wave| (&*wave.spawns[0].enemy, wave.spawns.len(), wave.repeats));
    assert_eq!(Vec::from_iter(arrivals), [("ogre", 1, 0), ("rat", 1, 2)]);
}

#[test]
fn waves_within_levels_are_not_laid_over_each_other_whatever_their_heading() {
    let rows = |level| [1, 2].map(|id| format!("{level},{id},rat,3,0\n{level},{id},bat,2,5\n")).concat();
    let table = format!("mission,ID,enemy,count,time\n{}{}", rows("a"), rows("b"));
    assert!(refusal(&table).contains("column `ID`: the table begins again"));
}

#[test]
fn a_wave_or_a_level_goes_by_its_key_as_by_its_number() {
    for heading in ["WaveKey", "round_code", "StageKey", "level_idx"] {
        let table = format!("Key,{heading},Enemy,Count\n7,10,rat,3\n8,10,bat,2\n9,11,rat,5");
        assert_eq!(waves(&table, &adding()), UNTIMED, "{heading}");
    }
    assert_eq!(waves("t_start_s,t_end_s,enemy,count\n5,11,rat,3", &adding()), "5 s | 3 rat, 2 s apart");
}
