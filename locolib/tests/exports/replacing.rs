//! An export replaces an earlier one of its kind, and nothing else.

use std::fs;
use std::path::Path;

use locolib::Project;
use locolib::export::{ExportError, Format, LevelExport, Options, Preset, check_replaceable};
use locolib::file::Syntax;

fn replaces(new: impl AsRef<[u8]>, old: impl AsRef<[u8]>) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, old).unwrap();
    match check_replaceable(file.path(), new.as_ref()) {
        Err(ExportError::Foreign { .. }) => false,
        other => other.map(|()| true).unwrap(),
    }
}

fn level(format: Format, seed: u64, preset: Option<Preset>) -> Vec<u8> {
    let project = Project::sample();
    let level = project.generator("sector").unwrap().generate(seed).unwrap();
    format.level_bytes(&level, &Options { preset, ..Options::new(&project) }).unwrap()
}

fn mission(format: Format, name: &str) -> String {
    let project = Project::sample();
    format.mission(&project, name, &Options::new(&project)).unwrap()
}

#[test]
fn every_format_knows_its_own_output() {
    for format in Format::ALL.into_iter().filter(|format| format.holds_levels()) {
        assert!(replaces(level(format, 1, None), level(format, 2, Some(Preset::Godot3d))), "{format}");
        let (project, file) = (Project::sample(), tempfile::NamedTempFile::new().unwrap());
        fs::write(&file, level(format, 2, None)).unwrap();
        let (new, options) = (project.generator("sector").unwrap().generate(1).unwrap(), Options::new(&project));
        LevelExport::new(format, &new, &options).unwrap().write_file(&file).unwrap();
    }
    for format in Format::ALL.into_iter().filter(|format| format.holds_missions()) {
        for name in Project::sample().missions.names() {
            let from_windows = mission(format, name).replace('\n', "\r\n");
            assert!(replaces(mission(format, "siege"), from_windows), "{format} {name}");
        }
    }
}

/// A long file is known by its start, since one of over 256 MiB is never read whole.
#[test]
fn a_long_export_is_replaced_by_its_own_kind_only() {
    let (mut project, folder) = (Project::sample(), tempfile::tempdir().unwrap());
    let generate = |project: &Project| project.generator("sector").unwrap().generate(1).unwrap();
    let small = generate(&project);
    project.rooms.values_mut().for_each(|room| room.properties.set("note", locolib::Value::String("é".repeat(40_000))));
    let (large, options) = (generate(&project), Options::new(&project));
    for format in [Format::Json, Format::Ron, Format::Tmx, Format::Tscn, Format::Glb, Format::UnrealCsv] {
        let path = folder.path().join(format.name());
        LevelExport::new(format, &large, &options).unwrap().write_file(&path).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_len(300 << 20).unwrap();
        let picture = LevelExport::new(Format::Svg, &small, &options).unwrap().write_file(&path);
        assert!(picture.unwrap_err().to_string().contains("another kind of export"), "{format}");
        LevelExport::new(format, &small, &options).unwrap().write_file(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), format.level_bytes(&small, &options).unwrap());
    }
}

/// Each file is named after what it holds and its format.
#[test]
fn the_files_of_the_first_release_are_known() {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/exports/released").read_dir().unwrap();
    for path in files.map(|file| file.unwrap().path()) {
        let format = Format::ALL.into_iter().find(|format| path.extension().unwrap() == format.name()).unwrap();
        let is_level = path.file_stem().unwrap() == "level";
        let new = if is_level { level(format, 1, None) } else { mission(format, "siege").into() };
        assert!(replaces(new, fs::read(&path).unwrap()), "{}", path.display());
    }
}

#[test]
fn other_files_are_kept() {
    let released = |name| fs::read_to_string(format!("{}/tests/exports/released/{name}", env!("CARGO_MANIFEST_DIR")));
    let project = Project::sample().to_text(Syntax::Json);
    let saved = |format| String::from_utf8(level(format, 1, None)).unwrap();
    let others = [
        project.replacen("outline", "outlin", 1),
        project[..project.len() - 3].into(),
        r#"{"waves": [{"at": 1, "spawns": []}]}"#.into(),
        "wave,time,enemy,count\n1,5,rat,3\n".into(),
        r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#.into(),
        "\0\u{1}".into(),
        released("level.json").unwrap() + "notes",
        // Exports that Tiled and Godot have saved since.
        released("level.tmx").unwrap().replace(" orientation", " tiledversion=\"1.8.2\" orientation"),
        saved(Format::Tmx).replace("tiledversion=\"1.8", "tiledversion=\"1.8.2"),
        saved(Format::Tmj).replace("tiledversion\":\"1.8", "tiledversion\":\"1.8.2"),
        released("level.tscn").unwrap().replace("= {\"", "= {\n\""),
    ];
    let levels = Format::ALL.into_iter().filter(|format| format.holds_levels()).map(|format| level(format, 1, None));
    for new in levels.chain([Format::Json, Format::Csv].map(|format| mission(format, "siege").into())) {
        assert!(others.iter().all(|old| !replaces(&new, old)) && replaces(&new, ""));
    }
    assert!(!replaces(level(Format::Json, 1, None), mission(Format::Json, "siege")));
}
