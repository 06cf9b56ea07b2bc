//! `locogen import`.

use crate::Folder;

#[test]
fn waves_replace_those_of_a_mission_and_comments_survive() {
    let folder = Folder::new();
    folder.write("waves.csv", "Cue;Side;Seeker;Reward\n12,5;Left;3;100");
    let ended = folder.run("import waves waves.csv --into game.ron --mission first_run --map Cue=time");
    for part in [
        "Cue     time (s)",
        "note: columns left out: `Reward`",
        "Replaced the 5 waves of `first_run` with 1 wave.\n  12.5 s",
    ] {
        assert!(ended.err.contains(part), "{}", ended.err);
    }
    let saved = folder.read("game.ron");
    assert!(saved.contains(r#"(at: 12.5, side: left, spawns: [(enemy: "seeker", count: 3)])"#));
    assert!(locolib::Project::SAMPLE.lines().filter(|line| line.contains("//")).all(|line| saved.contains(line)));
}

#[test]
fn exported_waves_make_a_new_mission() {
    let folder = Folder::new();
    let exported = folder.ok("export waves game.ron --mission first_run");
    folder.write("waves.json", &exported);
    let ended = folder.run("import waves waves.json --into game.ron --mission copy");
    assert!(
        ended.err.contains("Created the mission `copy` with 5 waves.") && !ended.err.contains("note:"),
        "{ended:?}"
    );
    assert_eq!(folder.ok("export waves game.ron --mission copy"), exported);
}

#[test]
fn a_failed_import_or_a_dry_run_changes_nothing() {
    let folder = Folder::new();
    folder.write("bad.csv", "time,enemy,count\n5,seeker,3\n9,disrupter,1");
    let message = folder.fails("import waves bad.csv --into game.ron --mission fresh");
    let fault = "bad.csv: row 3, column `enemy`: there is no enemy `disrupter`; did you mean `disruptor`?";
    assert!(message.starts_with(&format!("game.ron is unchanged.\nerror: {fault}\n")), "{message}");
    assert!(message.ends_with("--mission fresh --enemy disrupter=disruptor\n"), "{message}");
    assert!(folder.fails("import waves none.csv --into game.ron --mission fresh").contains("none.csv: cannot read"));
    folder.ok("import waves bad.csv --into game.ron --mission fresh --enemy disrupter=disruptor --dry-run");
    assert_eq!(folder.read("game.ron"), locolib::Project::SAMPLE);
}

#[test]
fn waves_can_be_an_encounters() {
    let folder = Folder::new();
    folder.write("waves.csv", "time,marker,seeker\n0,spawn,2");
    let ended = folder.run("import waves waves.csv --into game.ron --encounter ambush_2");
    assert!(ended.err.contains("Created the encounter `ambush_2` with 1 wave.\n"), "{ended:?}");
    assert!(folder.read("game.ron").contains(r#"marker: "spawn", spawns: [(enemy: "seeker", count: 2)]"#));
    assert_eq!(folder.run("import waves waves.csv --into game.ron").status, Some(2));
}

#[test]
fn rooms_generate_a_level_at_once_and_a_second_import_changes_nothing() {
    let folder = Folder::new();
    let map = r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16"><objectgroup name="Gates">
        <object id="1" x="0" y="32"/><object id="2" x="128" y="32"/></objectgroup></map>"#;
    folder.write("pipe.tmx", map);
    let report = folder.run("import rooms pipe.tmx --into game.ron --doors gates").err;
    assert!(report.contains("Added `pipe`: 2 doors, 0 markers."), "{report}");
    assert!(folder.ok(report.split_once("try them with: locogen ").unwrap().1).contains(r#""room":"pipe""#));
    let saved = folder.read("game.ron");
    assert_eq!(folder.run("import rooms pipe.tmx --into game.ron").err, "`pipe` is as it was.\n");
    folder.write("torn.tmx", &map[..100]);
    assert!(folder.fails("import rooms pipe.tmx torn.tmx --into game.ron --prefix new_").contains("torn.tmx: line 1"));
    assert_eq!(folder.read("game.ron"), saved);
}

#[test]
fn rooms_that_give_no_level_print_the_command_that_does_and_then_export_as_a_map() {
    let folder = Folder::new();
    let map = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png" width="8" height="8"/></tileset>
        <layer name="Rock" width="4" height="3"><data encoding="csv">1,1,1,1,0,0,0,0,1,1,1,1</data></layer></map>"#;
    folder.write("cave.tmx", map);
    let report = folder.run("import rooms cave.tmx --into game.ron").err;
    assert!(report.contains("warning: the rooms give no level: no room has a door"), "{report}");
    let command = report.split_once("with: locogen ").unwrap().1.trim();
    assert_eq!(command, "import rooms cave.tmx --into game.ron --walls Rock");
    assert!(folder.run(command).err.contains("Added the level `imported`"));
    let ended = folder.run("export level game.ron --level imported --seed 1 --out level.tmx");
    assert_eq!(ended.err, "note: the image t.png is missing, so its tiles do not show\n");
    assert!(folder.read("level.tmx").contains(r#"<layer id="1" name="Rock""#));
    assert!(!folder.ok("export level game.ron --level imported --seed 1 --format tmx --no-tiles").contains("<layer"));
}

#[test]
fn the_command_that_a_refusal_prints_imports_the_table_and_the_next_import_needs_no_options() {
    let folder = Folder::new();
    let import = "import waves td.csv --into game.ron --mission td";
    folder.write("td.csv", "level,wave,enemy,count,delay\n1,1,rat,5,800\n2,1,rat,6,500");
    let refusal = folder.fails(import);
    folder.ok(refusal.lines().last().unwrap().trim().strip_prefix("locogen ").unwrap());
    folder.write("td.csv", "level,wave,enemy,count,delay\n1,1,rat,5,800\n2,1,rat,7,400");
    folder.ok(import);
    let project = locolib::Project::load(folder.0.path().join("game.ron")).unwrap();
    let wave = &project.missions["td_2"].waves[0];
    assert_eq!((wave.size(), wave.spacing), (7, 0.4));
    folder.fails(&format!("{import} --reset"));
}
