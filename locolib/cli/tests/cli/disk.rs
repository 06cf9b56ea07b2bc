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

/// The shell's limit on file size makes a write fail midway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_a_save_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("out.json", "old");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert game.ron out.json";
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
    folder.write("old.svg", "old");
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
