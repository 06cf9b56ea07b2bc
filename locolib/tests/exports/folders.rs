//! A whole project in one folder.

use std::fs;

use locolib::analysis::Progress;
use locolib::export::{ExportError, FolderExport, Format, Index, Options};
use locolib::file::Syntax;

use crate::{awkward, first_level};

#[test]
fn every_file_has_a_plain_name_of_its_own_inside_the_folder() {
    let mut project = awkward();
    for name in ["a", "A", "a/", "/a", "..", "", &"long".repeat(100)] {
        project.freeze(name, first_level(&project, 9));
    }
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("new/levels");
    let export = FolderExport { seeds: 3..5, formats: Format::ALL.into(), options: Options::new(&project) };
    let index = export.run(&project, &folder, &Progress::new()).unwrap();

    let written = |kind: &str| index.files.iter().filter(|entry| entry.kind == kind).count();
    let formats = Format::ALL.iter().filter(|format| format.holds_levels()).count();
    assert_eq!(["level", "frozen", "mission", "encounter"].map(written), [2 * formats, 7 * formats, 6, 6]);
    assert_eq!(Syntax::Json.read::<Index>(&fs::read_to_string(folder.join("index.json")).unwrap()).unwrap(), index);
    assert_eq!(folder.read_dir().unwrap().count(), index.files.len() + ["index.json", "LocoRows.h"].len());
    for entry in &index.files {
        let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_.".contains(letter);
        assert!(entry.file.chars().all(is_plain) && folder.join(&entry.file).is_file(), "{}", entry.file);
    }
    let frozen = fs::read_to_string(folder.join("frozen-a.svg")).unwrap();
    assert_eq!(frozen, crate::export(Format::Svg, &project, &first_level(&project, 9)));
}

#[test]
fn a_failed_export_changes_nothing() {
    let project = locolib::Project::sample();
    let root = tempfile::tempdir().unwrap();
    let export = FolderExport { seeds: 0..2, formats: vec![Format::Svg], options: Options::new(&project) };
    fs::write(root.path().join("level-sector-0.svg"), "").unwrap();
    fs::create_dir(root.path().join("index.json")).unwrap();
    assert!(matches!(export.run(&project, root.path(), &Progress::new()), Err(ExportError::File(_))));

    let cancelled = Progress::new();
    cancelled.cancel();
    assert!(matches!(export.run(&project, &root.path().join("a/b"), &cancelled), Err(ExportError::Cancelled(_))));
    let endless = FolderExport { seeds: 0..u64::MAX, ..export };
    assert!(matches!(endless.run(&project, root.path(), &Progress::new()), Err(ExportError::Invalid(_))));

    assert_eq!(root.path().read_dir().unwrap().count(), 2);
    assert_eq!(fs::read(root.path().join("level-sector-0.svg")).unwrap(), b"");
}
