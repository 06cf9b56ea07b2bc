//! Tables that hold waves, however they are spelt.

use locolib::Value;
use locolib::import::{Meaning, Spreadsheet, WaveOptions};
use locolib::waves::{After, Wave, WaveSide};

use crate::{expected, mapping, read, read_with};

const LONG: &str =
    "time,side,enemy,count\n5,left,seeker,3\n12.5,right,seeker,2\n12.5,right,disruptor,1\n75,both,obelisk,2\n";

/// Each holds [`expected`].
pub const SPELLINGS: &[&str] = &[
    LONG,
    // Long.
    "Start\tSide\tEnemy Type\tQuantity\n0:05\tL\tSeeker\t3\n0:12.5\tR\tSeeker\t2\n0:12.5\tR\tDisruptor\t1\n1:15\tBoth\tObelisk\t2",
    "Qty;Type;Lane;Time (ms)\n3;Seeker;Left;5000\n2;Seeker;Right;12.500\n1;Disruptor;Right;12500\n2;Obelisk;Both;75 000",
    "Zeit;Seite;Gegner;Anzahl\n5;Links;Seeker;3\n12,500;Rechts;Seeker;2\n12,5;Rechts;Disruptor;1\n75;Beide;Obelisk;2",
    "time_sec,side,enemy,#\n5s,left,seekers,x3\n12.5 s,right,SEEKER,2.0\n,,disruptor,1\n1m 15s,L+R,obelisk,2e0\nTotal,,,8",
    "Wave,Seconds,Side,Unit,Number\n1,00:00:05,left,seeker,3\n2,\"00:00:12,5\",right,seeker,2\n2,,,disruptor,1\n3,00:01:15,both,obelisk,2",
    "time,side,enemy,count\n5,left,seeker,3\n12.5,right,seeker,2\n75,both,obelisk,2\n5,left,disruptor,0\n12.5,right,disruptor,1",
    "5\tleft\tseeker\t3\n12.5\tright\tseeker\t2\n12.5\tright\tdisruptor\t1\n75\tboth\tobelisk\t2",
    "Wave,Gap,Side,Enemy,Count\n1,5,left,seeker,3\n2,7.5,right,seeker,2\n2,7.5,right,disruptor,1\n3,62.5,both,obelisk,2",
    "Time,Side,Enemy 1,Count 1,Enemy 2,Count 2\n5,left,seeker,3,,\n12.5,right,seeker,2,disruptor,1\n75,both,obelisk,2,-,0",
    // Wide.
    "Mission 1;;;;\r\n;;;;\r\nTime;Side;Seeker;Disruptor;Obelisk\r\n5;Left;3;;\r\n12,5;Right;2;1;\r\n75;Both;;;2\r\n;;;;\r\n",
    "Notes,# Obelisks,Disruptor Count,NumSeekers,Side,Spawn Time (s),Total\r\"a,\rb\",-,-,3,LEFT ,5,3\r,0,1,2,R,12.5,3\r,2,,,b,75,2",
    "Time,Side,Enemies,,\n,,Seeker,Disruptor,Obelisk\ns,,pcs,pcs,pcs\nAct 1\n5,left,3\n12.5,right,2,1\n# 60,left,9\n75,both,,,2",
    "| Time | Side | Seeker | Disruptor | Obelisk |\n|--:|---|---|---|---|\n| 5 | left | 3 | | |\n| 12.5 | right | 2 | 1 | |\n| 75 | both | | | 2 |",
    "sep=,\nＴｉｍｅ（ｓ）,Side,Seeker,Disruptor,Obelisk,Reward\n５,left,3,,,10\n12.5,right,2,1,,20\nTime(s),Side,Seeker\n75,both,,,2,30",
    // A list in each row.
    "Time, Side, Enemies\n5, left, 3 seekers\n12.5, right, \"Seeker x2, Disruptor\"\n75, both, obelisk:2",
    r#"---,SpawnTime,Enemies,Side
       A,"5.000000","((""Seeker"", 3))","Left"
       B,"12.500000","((""Seeker"", 2),(""Disruptor"", 1))","Right"
       C,"75.000000","((Obelisk, 2))","EWaveSide::Both""#,
    r#"Name,Time,Groups,Side
       A,5,"((Enemy=Seeker,Count=3))",Left
       B,12.5,"((Count=2,Enemy=(TagName=""Enemy.Seeker"")),(Enemy=""/Game/BP_Disruptor.BP_Disruptor_C"",Count=1))",Right
       C,75,"((Enemy_2_0123456789ABCDEF0123456789ABCDEF=""Obelisk"",Count_5_0123456789ABCDEF0123456789ABCDEF=2))",Both"#,
    // JSON.
    r#"[{"Name": "A", "SpawnTime": 5, "Enemies": {"Seeker": 3}, "Side": "Left"},
        {"Side": "Right", "Enemies": {"Disruptor": 1, "Seeker": 2}, "SpawnTime": "12.5"},
        {"Name": null, "SpawnTime": 75, "Enemies": [{"Id": "Obelisk", "Count": 2.0}], "Side": "Both"}]"#,
    r#"{"A": {"Time": 5, "Side": "L", "Seeker": 3}, "B": {"Time": 12.5, "Side": "R", "Seeker": 2, "Disruptor": 1},
        "C": {"Time": 75, "Side": "Both", "Obelisk": 2}}"#,
    r#"{"waves": [{"at": 5, "side": "left", "spawns": [{"enemy": "seeker", "count": 3}]},
        {"at": 12.5, "side": "right", "spawns": [{"enemy": "seeker", "count": 2}, {"enemy": "disruptor", "count": 1}]},
        {"at": 75, "side": "both", "spawns": [{"enemy": "obelisk", "count": 2}]}]}"#,
];

#[test]
fn every_spelling_gives_the_same_waves() {
    for table in SPELLINGS {
        assert_eq!(read(table).waves, expected(), "{table}");
    }
}

#[test]
fn encodings_do_not_matter() {
    let table = "Vagues du désert, à côté;;;\nTemps;Côté;Ennemi;Quantité\n5;Gauche;Seeker;3\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{table}").encode_utf16().flat_map(unit).collect();
    let latin = table.chars().map(|character| character as u8).collect();
    let marked = format!("\u{feff}{table}").into();
    for bytes in [table.into(), marked, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin] as [Vec<u8>; 5] {
        assert_eq!(read(bytes).waves, expected()[..1]);
    }
}

#[test]
fn every_field_of_a_wave_has_a_column() {
    let table = "Time,After,Side,Obelisk,Seeker,Spacing (ms),Repeats,Every,property:music,Properties,Notes\n\
                 2,Previous cleared,random,1,4,250,2,0:10,007,\"{\"\"gold\"\": 2.0}\",hard";
    let wave = Wave {
        after: After::PreviousCleared,
        spacing: 0.25,
        repeats: 2,
        every: 10.0,
        properties: [("music", Value::String("007".into())), ("gold", Value::Number(2.0))].into(),
        ..Wave::new(2.0, WaveSide::Random).with("obelisk", 1).with("seeker", 4)
    };
    assert_eq!(read(table).waves, [wave]);
}

#[test]
fn rows_share_a_wave_unless_something_parts_them() {
    let sizes = |table: &str| read(table).waves.iter().map(Wave::size).collect::<Vec<_>>();
    assert_eq!(sizes("time,enemy,count\n5,seeker,1\n5,obelisk,2"), [3]);
    assert_eq!(sizes("wave,time,enemy,count\n1,5,seeker,1\n2,5,obelisk,2"), [1, 2]);
    assert_eq!(sizes("time,side,enemy,count\n5,left,seeker,1\n5,right,obelisk,2"), [1, 2]);
    assert_eq!(sizes("time,after,enemy,count\n5,,seeker,4\n5,cleared,seeker,1\n5,cleared,obelisk,2"), [4, 1, 2]);
    assert_eq!(sizes("time,seeker,obelisk\n5,1,\n5,,2"), [1, 2]);
}

#[test]
fn other_headings_and_names_can_be_mapped() {
    let table = "Cue,Time,Grunts,Loot\n5,noon,3,12";
    let mut options = mapping(&[("cue", "time"), ("#4", "property:gold")]);
    options.enemy_names.push(("Grunt".into(), "seeker".into()));
    let waves = read_with(table, &options).unwrap().waves;
    let properties = [("gold", Value::Integer(12))].into();
    assert_eq!(waves, [Wave { at: 5.0, properties, ..Wave::default() }.with("seeker", 3)]);

    let columns = Spreadsheet::parse(table).unwrap().mapping(&locolib::Project::sample().enemies, &options).columns;
    let meanings: Vec<_> = columns.iter().map(|column| column.meaning.to_string()).collect();
    assert_eq!(meanings, ["time", "ignore", "count:seeker", "property:gold"]);
    assert_eq!((columns[1].heading.as_str(), &columns[1].examples[..]), ("Time", &["noon".to_owned()][..]));
    assert!("when".parse::<Meaning>().unwrap_err().contains("time, enemy"));
}

#[test]
fn an_encounter_names_markers() {
    let options = WaveOptions { markers: true, ..WaveOptions::default() };
    let waves = read_with("Time,Tag,Seeker\n0,balcony,2", &options).unwrap().waves;
    assert_eq!(waves, [Wave::at_marker(0.0, "balcony").with("seeker", 2)]);
    assert!(read_with(LONG, &options).unwrap_err().to_string().contains("an encounter has none"));
}

#[test]
fn new_enemies_and_missions_are_added_on_request() {
    let options = WaveOptions { add_enemies: true, ..WaveOptions::default() };
    for table in ["time,enemy,count\n1,Tank,2\n2,tank,1\n2,seeker,1", "time,Tank,Seeker,Total\n1,2,,2\n2,1,1,2"] {
        let imported = read_with(table, &options).unwrap();
        assert_eq!(imported.new_enemies, ["Tank"]);
        let mut project = locolib::Project::sample();
        imported.apply(&mut project, "fresh");
        assert_eq!(project.missions["fresh"].waves.iter().map(Wave::size).sum::<u64>(), 4);
        assert!(!project.validate().has_errors());
    }
}

#[test]
fn a_table_of_several_missions_gives_the_one_asked_for() {
    let table = "Mission,Time,Seeker\nFirst Run,1,1\n,2,2\nDesert,3,3\n,4,4";
    let options = WaveOptions { mission: Some("first_run".into()), ..WaveOptions::default() };
    assert_eq!(read_with(table, &options).unwrap().waves.iter().map(Wave::size).collect::<Vec<_>>(), [1, 2]);
    assert!(crate::refusal(table).contains("`First Run`, `Desert`"));
}

#[test]
fn whatever_is_left_out_or_assumed_is_noted() {
    assert_eq!(read(LONG).notes, [""; 0]);
    let notes = read("time,side,seeker,reward,notes\n\n5,,3,10,a\n9,left,0,20,b\nPhase 2\n12,left,1,30,c").notes;
    let wanted = [
        "columns left out: `reward`",
        "row 3: on both sides, for want of a side",
        "row 5: skipped as a title, a comment or a total",
        "row 4: skipped, for want of enemies",
    ];
    assert_eq!(notes, wanted);
}
