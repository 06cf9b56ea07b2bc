//! `new`, `check` and `convert`.

use crate::Folder;

#[test]
fn new_writes_a_sound_sample_and_never_overwrites() {
    let folder = Folder::new();
    for name in ["new.ron", "NEW.JSON"] {
        folder.ok(&format!("new {name}"));
        assert_eq!(folder.ok(&format!("check {name} --strict")), format!("{name}: no problems\n"));
        folder.write(name, "mine");
        assert!(folder.fails(&format!("new {name}")).contains("exists already"));
        assert_eq!(folder.read(name), "mine");
    }
    assert!(folder.read("sample_tiles/crypt.tmx").contains("crypt.png"));
    assert!(folder.fails("new notes.txt").contains("end it in `.ron` or `.json`"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 4, "no temporary file is left");
}

#[test]
fn new_offers_the_samples_by_name() {
    let folder = Folder::new();
    folder.ok("new tour.ron");
    assert_eq!(folder.read("tour.ron"), locolib::Project::SAMPLE);
    assert!(folder.run("new castle.json --sample castle").err.contains("Levels: castle."));
    assert!(folder.0.path().join("sample_models/stairs.glb").is_file());
    assert!(folder.ok("generate castle.json --level castle --seed 1").contains("throne_room"));

    let refused = folder.run("new other.ron --sample castel");
    assert!(refused.status == Some(2) && refused.err.contains("tower_defence"), "{refused:?}");
    assert_eq!(folder.run("new other.ron --sample castle --empty").status, Some(2));
}

#[test]
fn check_gives_each_problem_its_line() {
    let folder = Folder::new();
    folder.write("bad.ron", "(\n  format: 1,\n  metres_per_unit: -2,\n)");
    let ended = folder.run("check bad.ron");
    assert!(ended.out.starts_with("bad.ron:3:3: error: metres_per_unit: -2 is not allowed here; use a"), "{ended:?}");
    assert_eq!((ended.status, ended.err.as_str()), (Some(1), "error: bad.ron has 1 error, 0 warnings\n"));
}

#[test]
fn convert_goes_there_and_back() {
    let folder = Folder::new();
    for command in ["convert game.ron a.json", "convert a.json b.ron", "convert b.ron c.json"] {
        folder.ok(command);
    }
    assert_eq!(folder.read("a.json"), folder.read("c.json"));
}

#[test]
fn convert_refuses_what_json_cannot_hold() {
    let folder = Folder::new();
    folder.write("nan.ron", "(format: 1, tolerance: NaN)");
    folder.write("out.json", "old");
    assert!(folder.fails("convert nan.ron out.json --force").contains("tolerance"));
    assert_eq!(folder.read("out.json"), "old");
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::new();
    for arguments in ["", "frobnicate", "check", "check game.ron --nonsense"] {
        assert_eq!(folder.run(arguments).status, Some(2), "{arguments}");
    }
    assert!(folder.ok("completions bash").contains("convert"));
}

#[test]
fn exported_waves_import_back_unchanged() {
    let (folder, project) = (Folder::new(), include_str!("../../../tests/exports/awkward.ron"));
    folder.write("awkward.ron", project);
    for (format, table) in [("csv", "plain.csv"), ("unreal-csv", "table.csv"), ("unreal-json", "table.json")] {
        folder.ok(&format!("export waves awkward.ron --mission CON --format {format} --out {table}"));
        folder.write("edited.ron", project.replace("at: 9.5", "at: 4"));
        folder.ok(&format!("import waves {table} --into edited.ron --mission CON"));
        assert_eq!(folder.read("edited.ron"), project, "{format}");
    }
}
