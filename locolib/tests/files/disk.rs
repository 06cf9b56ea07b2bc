//! Encodings, links and permissions.

use std::fs;

use locolib::Project;
use locolib::file::{Syntax, Transaction, write_atomically};
use locolib::project::ProjectFile;

#[test]
fn load_then_save_gives_the_same_bytes_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.RON", Project::SAMPLE.into()), ("a.Json", Project::sample().to_text(Syntax::Json))] {
        let path = folder.path().join(name);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |unit: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        for bytes in [text.into(), windows.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            fs::write(&path, &bytes).unwrap();
            assert_eq!(Project::load(&path).unwrap(), Project::sample());
            ProjectFile::open(&path).unwrap().save(&Project::sample(), &path).unwrap();
            assert!(fs::read(&path).unwrap() == bytes);
        }
    }
}

#[test]
fn new_lines_follow_the_files_own_style() {
    let mut file = ProjectFile::parse("(\r\n\tformat: 1,\r\n)", Syntax::Ron).unwrap();
    let room_types = [("a", Default::default())].into();
    file.update(&Project { room_types, ..Project::default() }).unwrap();
    assert_eq!(file.text(), "(\r\n\tformat: 1,\r\n\troom_types: {\r\n\t\t\"a\": (group: passive),\r\n\t},\r\n)");
}

#[test]
fn another_encoding_is_refused_at_its_line() {
    let file = tempfile::NamedTempFile::with_suffix(".ron").unwrap();
    fs::write(&file, b"(format: 1,\n// caf\xe9\n)").unwrap();
    assert!(
        Project::load(&file).unwrap_err().to_string().ends_with(":2:7: this is not UTF-8 text; save the file as UTF-8")
    );
}

#[test]
fn a_save_that_stops_midway_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    write_atomically(&path, "old").unwrap();
    let staged = Transaction::of(&path, "new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    drop(staged);
    assert_eq!((fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[test]
fn what_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path| write_atomically(path, "new").unwrap_err().to_string();
    assert!(error(folder.path().join("absent/game.ron")).ends_with("check the path"));
    assert!(error(folder.path().into()).ends_with("name a file, not a folder"));

    let locked = folder.path().join("locked.ron");
    fs::write(&locked, "old").unwrap();
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(error(locked.clone()).contains("the file is read-only"));
    assert_eq!(fs::read(&locked).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, target, plain] = ["link.ron", "target.ron", "plain"].map(|name| folder.path().join(name));
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    symlink("target.ron", &link).unwrap();
    write_atomically(&link, "first").unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&target), mode(&plain));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o660)).unwrap();
    write_atomically(&link, "second").unwrap();
    assert!(link.is_symlink());
    assert_eq!((fs::read(&target).unwrap(), mode(&target)), (b"second".into(), 0o660));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_hard_links_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = ["one", "other"].map(|name| folder.path().join(name));
    fs::write(&one, "old").unwrap();
    // Only root can give a file away. For anyone else it stays their own.
    let _ = chown(&one, Some(1234), Some(5678));
    let owner = || one.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    write_atomically(&one, "alone").unwrap();
    fs::hard_link(&one, &other).unwrap();
    for text in ["a longer text", "short"] {
        write_atomically(&one, text).unwrap();
        assert_eq!((fs::read_to_string(&other).unwrap().as_str(), owner()), (text, before));
    }
}

#[test]
fn when_the_last_file_cannot_be_changed_the_others_are_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["old", "linked", "new", "blocked"].map(|name| folder.path().join(name));
    paths[..2].iter().for_each(|path| fs::write(path, "before").unwrap());
    fs::hard_link(&paths[1], folder.path().join("link")).unwrap();
    let files = Transaction::default();
    paths.iter().for_each(|path| files.add(path, "after, and longer").unwrap());
    fs::create_dir(&paths[3]).unwrap();
    assert_eq!(files.commit().unwrap_err().file.as_ref(), Some(&paths[3]));
    assert!(paths[..2].iter().all(|path| fs::read(path).unwrap() == b"before"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn a_save_does_not_undo_another_and_an_edit_keeps_both() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    fs::write(&path, "(format: 1)").unwrap();
    let mut stale = ProjectFile::open(&path).unwrap();
    let mut theirs = Some(ProjectFile::open(&path).unwrap());
    let edit = ProjectFile::edit(&path, |project| {
        project.tolerance = 0.5;
        theirs
            .take()
            .map_or(Ok(()), |mut file| file.save(&Project { metres_per_unit: 2.0, ..Project::default() }, &path))
    });
    edit.unwrap();
    let refusal = stale.save(&Project::default(), folder.path().join("./game.ron")).unwrap_err();
    assert!(refusal.message.contains("another program has changed it"));
    assert_eq!(Project::load(&path).unwrap(), Project { tolerance: 0.5, metres_per_unit: 2.0, ..Project::default() });
}

#[test]
fn a_large_whole_number_keeps_its_digits_or_is_warned_of() {
    let with = |number| format!(r#"(format: 1, enemies: {{"rat": (properties: {{"id": {number}}})}})"#);
    let project = Project::parse(&with("18446744073709551615"), Syntax::Ron).unwrap();
    let converted = Project::parse(&project.to_text(Syntax::Json), Syntax::Json).unwrap();
    assert_eq!(converted.enemies["rat"].properties.to_list()[0].text, "18446744073709551615");
    let larger = Project::parse(&with("18446744073709551617.0"), Syntax::Ron).unwrap();
    assert!(larger.validate().to_string().contains("a number this large is rounded"));
}
