//! `locogen` as its users run it.

mod disk;
mod imports;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../../tests/models/kit.rs"]
mod kit;
mod kit_report;
mod levels;
#[cfg(target_os = "linux")]
mod limits;
mod missions;
mod playthroughs;
mod project_files;
mod reworking;

use std::process::Command;

/// A scratch folder that holds the sample as `game.ron`.
struct Folder(tempfile::TempDir);

/// How a command ended.
#[derive(Debug)]
struct Ended {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game.ron", locolib::Project::SAMPLE);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `locogen` with `arguments`, which are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_locogen"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Ended {
        self.command(arguments).output().unwrap().into()
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let ended = self.run(arguments);
        assert_eq!(ended.status, Some(0), "{ended:?}");
        ended.out
    }

    /// The message of a command that must fail with status 1.
    #[track_caller]
    fn fails(&self, arguments: &str) -> String {
        let ended = self.run(arguments);
        assert_eq!(ended.status, Some(1), "{ended:?}");
        ended.err
    }
}

impl From<std::process::Output> for Ended {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}
