//! Sheets as people lay them out: in blocks under titles, or with a column for each wave.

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
        ("Enemy,Interval,Wave 1,Wave 2\nrat,2,3,5", "`Interval` is none"),
        ("Enemy,Wave 1,Wave 2\nrat,3,#REF!\nbat,1,2\nogre,0,1", "with its columns as rows"),
        ("Enemy,Count\nWave 1\nrat,3\nWave 2\nbat,1,250", "left over"),
        ("Enemy,Wave 1,Wave 2,\nrat,3,5,8", "has no heading"),
        ("Enemy,Wave 1,Wave 2\nrat,3,5\nLevel 2\nEnemy,Wave 1,Wave 2\nrat,6,9", "row 4 begins another"),
        ("Wave,Enemy,Count\n1-3,rat,3\n4,bat,2", "ranges"),
    ] {
        let error = refusal(table);
        assert!(error.contains(words), "{table}\n{error}");
    }
}
