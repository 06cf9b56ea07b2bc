//! `generate`, `sweep` and `export`.

use std::io::Read;
use std::process::Stdio;

use locolib::Project;
use locolib::file::Syntax;
use serde_json::Value;

use crate::{Ended, Folder};

const ENDLESS: &str = "generate game.ron --level sector --seeds 0..18446744073709551615";

#[test]
fn generate_prints_seeds_in_order_at_any_thread_count() {
    let folder = Folder::new();
    let lines = folder.ok("generate game.ron --level descent --seeds 5..205 --threads 1");
    assert!(lines == folder.ok("generate game.ron --level descent --seeds 5..205 --threads 3"));
    let seeds = lines.lines().map(|line| line.split_once("\"seed\":\"").unwrap().1.split_once('"').unwrap().0);
    assert!(seeds.map(|seed| seed.parse::<u64>().unwrap()).eq(5..205));

    let last = folder.ok("generate game.ron --level sector --seed 18446744073709551615");
    let expected = Project::sample().generator("sector").unwrap().generate(u64::MAX).unwrap();
    assert_eq!(Syntax::Json.read::<locolib::level::Level>(&last).unwrap(), expected);
}

#[test]
fn stream_prints_the_sections_of_the_library_in_one_world_space() {
    let folder = Folder::new();
    let lines = folder.ok("stream game.ron --level endless --seed 7 --sections 30 --behind 3");
    let options = locolib::level::StreamOptions::default().with_behind(3);
    let mut stream = Project::sample().generator("endless").unwrap().stream(7, options).unwrap();
    let printed = lines.lines().map(|line| Syntax::Json.read::<locolib::level::Level>(line).unwrap());
    assert!(printed.eq((0..30).map(|_| stream.next_section().unwrap().in_world())));
    let message = folder.fails("stream game.ron --level sector --seed 7 --sections 1");
    assert!(message.contains("levels.sector.goal: in a stream the goal room is also"), "{message}");
}

#[test]
fn a_frozen_level_is_printed_and_exported_like_any_other() {
    let (folder, mut project) = (Folder::new(), Project::sample());
    project.freeze("best", project.generator("sector").unwrap().generate(7).unwrap());
    folder.write("frozen.ron", project.to_text(Syntax::Ron));
    for command in ["generate", "export level --format gltf"] {
        let frozen = folder.ok(&format!("{command} frozen.ron --frozen best"));
        assert!(frozen == folder.ok(&format!("{command} game.ron --level sector --seed 7")));
    }
    assert!(folder.fails("generate frozen.ron --frozen bestt").contains("did you mean `best`?"));
}

#[test]
fn a_failed_seed_is_explained_with_status_1() {
    let (folder, mut project) = (Folder::new(), Project::sample());
    project.levels["outpost"].constraints.keep_out = vec![vec![[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]]];
    folder.write("shut.json", project.to_text(Syntax::Json));
    let message = folder.fails("generate shut.json --level outpost --seed 3");
    assert!(message.contains("seed 3: `keep_out` leaves no room") && message.contains("keep-out area 1"), "{message}");
    let ended = folder.run("sweep shut.json --level outpost --seeds 0..2 --json");
    let report: Value = serde_json::from_str(&ended.out).unwrap();
    assert_eq!((ended.status, &report["levels"], &report["failed"]), (Some(1), &2.into(), &2.into()));
    folder.write("old.svg", "old");
    folder.fails("export level shut.json --level outpost --seed 3 --out old.svg");
    assert_eq!(folder.read("old.svg"), "old");
}

#[test]
fn sweep_reports_for_people() {
    let report = Folder::new().ok("sweep game.ron --level sector --seeds 0..50");
    for expected in
        ["sector: 50 seeds, 0 failed", "Rooms: ", "Tries: ", "  airlock  ", "after 2 passive", "did not fit"]
    {
        assert!(report.contains(expected), "{expected}\n{report}");
    }
}

#[test]
fn bad_names_are_status_1_and_bad_seeds_status_2() {
    let folder = Folder::new();
    assert!(folder.fails("sweep game.ron --level sectr").contains("did you mean `sector`?"));
    for seeds in ["", "--seed -1", "--seed 18446744073709551616", "--seeds 5", "--seeds 5..5", "--seed 1 --threads 0"] {
        assert_eq!(folder.run(&format!("generate game.ron --level sector {seeds}")).status, Some(2), "{seeds}");
    }
}

#[test]
fn export_takes_the_format_from_the_name() {
    let folder = Folder::new();
    let level = "export level game.ron --level sector --seed 1";
    folder.ok(&format!("{level} --out a.TMX"));
    assert!(folder.read("a.TMX").contains("<map "));
    assert!(folder.fails(&format!("{level} --out a.txt")).contains("add --format"));

    folder.ok("export project game.ron --seeds 0..1 --format svg,csv --out build");
    assert_eq!(
        folder.read("build/mission-first_run.csv"),
        folder.ok("export waves game.ron --mission first_run --format csv")
    );
    assert_eq!(
        folder.read("build/mission-first_run.svg"),
        folder.ok("export mission game.ron --mission first_run --format svg")
    );
}

/// An endless `generate` that has begun to print.
fn printing(folder: &Folder) -> std::process::Child {
    let mut child = folder.command(ENDLESS).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let mut child = printing(&Folder::new());
    drop(child.stdout.take());
    let ended = Ended::from(child.wait_with_output().unwrap());
    assert_eq!((ended.status, ended.err.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_after_a_whole_line() {
    let child = printing(&Folder::new());
    let interrupt = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let ended = Ended::from(child.wait_with_output().unwrap());
    assert_eq!((ended.status, ended.err.as_str()), (Some(130), "Interrupted.\n"));
    assert!(ended.out.ends_with("}\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let ended = Ended::from(Folder::new().command(ENDLESS).stdout(full).output().unwrap());
    assert!(ended.status == Some(1) && ended.err.starts_with("error: cannot write the output: No space"), "{ended:?}");
}
