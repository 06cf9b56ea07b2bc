//! Whatever goes wrong in writing, the old files stay whole.

use crate::Folder;

#[test]
fn no_output_replaces_a_project() {
    let folder = Folder::new();
    let names = ["index.json", "mission-siege.json"];
    for name in names {
        folder.ok(&format!("convert game.ron {name}"));
    }
    let before = ["game.ron", names[0], names[1]].map(|name| (name, folder.read(name)));
    for command in [
        "export level game.ron --level sector --seed 1 --out ./game.ron",
        "export waves game.ron --mission siege --out index.json",
        "play game.ron --mission first_run --record game.ron",
        "export project game.ron --seeds 0..1 --out .",
        "export project index.json --seeds 0..1 --format svg --out .",
    ] {
        assert!(folder.fails(command).contains("it is a project"), "{command}");
        assert!(before.iter().all(|(name, text)| folder.read(name) == *text), "{command}");
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 3, "{command}");
    }
    for _ in 0..2 {
        folder.ok("export project game.ron --seeds 0..1 --out build");
    }
}

#[test]
fn every_writer_runs_twice_and_replaces_other_files_only_by_force() {
    let folder = Folder::new();
    for (command, file) in [
        ("export level game.ron --level sector --seed # --out a.json", "a.json"),
        ("export waves game.ron --mission siege --out b.json", "b.json"),
        ("play game.ron --mission first_run --seed # --record c.ron", "c.ron"),
        ("export project game.ron --seeds #..3 --format unreal-csv --out d", "d/index.json"),
        ("schemas e", "e/level.schema.json"),
        ("convert game.ron f.json", "f.json"),
    ] {
        folder.ok(&command.replace('#', "1"));
        let command = command.replace('#', "2");
        folder.ok(&command);
        for other in [r#"{"format": 1, "tolerence": 2}"#, r#"{"format": 1}"#] {
            folder.write(file, other);
            assert!(folder.fails(&command).contains("--force") && folder.read(file) == other, "{command}");
        }
        folder.ok(&format!("{command} --force"));
        assert!(folder.read(file).len() > 100);
    }
    folder.ok("playthrough start game.ron --name station --save slot.json");
    folder.fails("export level game.ron --level sector --seed 1 --out slot.json");
    #[cfg(unix)]
    for (out, is_shown) in [("/dev/stdout", true), ("/dev/null", false)] {
        let shown = folder.ok(&format!("export waves game.ron --mission siege --format csv --out {out}"));
        assert_eq!(shown.starts_with("wave,time"), is_shown);
    }
}

#[test]
fn imports_at_once_all_arrive() {
    let folder = Folder::new();
    folder.write("small.ron", r#"(format: 1, enemies: {"rat": ()})"#);
    folder.write("waves.csv", "time,enemy,count\n5,rat,3");
    for round in 0..50 {
        let import = |name| folder.command(&format!("import waves waves.csv --into small.ron --mission {name}{round}"));
        let running = ["a", "b", "c"].map(|name| import(name).stderr(std::process::Stdio::null()).spawn().unwrap());
        assert!(running.map(|mut child| child.wait().unwrap().success()) == [true; 3]);
    }
    assert_eq!(locolib::Project::load(folder.0.path().join("small.ron")).unwrap().missions.len(), 150);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3);
}

#[test]
fn what_a_killed_run_left_is_removed_by_the_next_but_not_while_it_runs() {
    let folder = Folder::new();
    let entries = || folder.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let has_staged = || entries().any(|path| path.read_dir().is_ok_and(|files| files.count() > 1));
    let mut export = folder.command("export project game.ron --seeds 0..100000 --threads 1 --out .").spawn().unwrap();
    while !has_staged() && export.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    folder.ok("new a.ron");
    let was_kept = has_staged();
    export.kill().and_then(|()| export.wait()).unwrap();
    folder.ok("new b.ron");
    assert_eq!((was_kept, entries().count()), (true, ["game.ron", "a.ron", "b.ron", "sample_tiles"].len()));
}

/// The shell's limit on file size makes a write fail midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_a_save_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("out.json", "old");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert game.ron out.json --force";
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder.0.path()).args(["-c", script, env!("CARGO_BIN_EXE_locogen")]);
    let ended = crate::Ended::from(shell.output().unwrap());
    assert!(ended.status == Some(1) && ended.err.starts_with("error: out.json: cannot write it"), "{ended:?}");
    assert_eq!((folder.read("out.json").as_str(), folder.0.path().read_dir().unwrap().count()), ("old", 2));
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported_and_keeps_its_files() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let folder = Folder::new();
    let (path, set_mode) = (folder.0.path(), |path: &std::path::Path, mode| {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    });
    folder.write("waves.csv", "time,enemy,count\n5,seeker,3");
    folder.write("old.svg", "");
    folder.ok("playthrough start game.ron --name station --save slot.json");
    // Root writes anywhere, so it runs the program as nobody, from a copy that nobody can reach.
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_locogen")).arg(path).status().unwrap().success());
    let files = || {
        let files = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let files = files.filter(|file| !file.ends_with("locogen"));
        files.map(|file| (std::fs::read(&file).unwrap(), file)).collect::<std::collections::BTreeSet<_>>()
    };
    let before = files();
    before.iter().for_each(|(_, file)| set_mode(file, 0o666));
    set_mode(&path.join("locogen"), 0o755);
    set_mode(path, 0o555);

    for arguments in [
        "new other.ron",
        "import waves waves.csv --into game.ron --mission first_run",
        "export level game.ron --level sector --seed 1 --out old.svg",
        "export project game.ron --seeds 0..1 --out build",
        "playthrough advance game.ron --save slot.json",
    ] {
        let mut command = Command::new(path.join("locogen"));
        if path.metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        let ended = crate::Ended::from(command.current_dir(path).args(arguments.split(' ')).output().unwrap());
        assert!(ended.status == Some(1) && ended.err.contains("check the permissions"), "{arguments}: {ended:?}");
        assert!(files() == before, "{arguments}");
    }
    set_mode(path, 0o755);
}
