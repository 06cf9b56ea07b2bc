//! Times each main feature through the crate, `locogen`, the C interface and the npm package, and prints a Markdown
//! table. The package is measured if `npm pack` has built it.
//!
//! Each cell is measured in a process of its own, so that its peak memory is its own. Times are CPU
//! times, so other programs change them little. Arguments keep only the features whose names hold them, and
//! `SCALE=10` multiplies every size.

mod c;
mod features;
mod files;
#[path = "../../../benches/inputs/mod.rs"]
mod inputs;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/models/kit.rs"]
mod kit;
mod rust;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use features::{FEATURES, Feature};
use wait4::Wait4;

const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../web");

/// A median time, and peak memory in bytes.
type Cost = (Duration, u64);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, feature, part, size] = &arguments[..]
        && flag == "--child"
    {
        return child(&FEATURES[feature.parse::<usize>().unwrap()], part, size.parse().unwrap());
    }
    let scale = std::env::var("SCALE").map_or(1, |scale| scale.parse().expect("SCALE is a whole number"));
    println!("| feature | sizes | crate | `locogen` | C | npm |\n|---|---|---|---|---|---|");
    for (index, feature) in FEATURES.iter().enumerate() {
        if arguments.is_empty() || arguments.iter().any(|wanted| feature.name.contains(wanted)) {
            let sizes @ [small, large] = [1, 10].map(|times| feature.usual * scale * times);
            let [usual, tenfold] = sizes.map(|size| measure(index, size));
            let cells: Vec<_> = usual.into_iter().zip(tenfold).map(|(a, b)| cell(a.zip(b))).collect();
            println!("| {} | {small}, {large} {} | {} |", feature.name, feature.unit, cells.join(" | "));
        }
    }
}

/// Runs in the folder of the inputs.
fn child(feature: &Feature, part: &str, size: usize) {
    let case = match part {
        "inputs" => return (feature.inputs)(size),
        "c" => feature.c.unwrap(),
        _ => feature.rust,
    };
    println!("{}", case(size).as_nanos());
}

fn measure(index: usize, size: usize) -> [Option<Cost>; 4] {
    let (feature, folder) = (&FEATURES[index], tempfile::tempdir().unwrap());
    let timing_itself = |command: &mut Command| {
        let printed = folder.path().join("printed");
        let output = std::fs::File::create(&printed).unwrap().into();
        let (_, memory) = run(command.arg(size.to_string()), folder.path(), output);
        let nanos = std::fs::read_to_string(printed).unwrap().trim().parse().ok()?;
        Some((Duration::from_nanos(nanos), memory))
    };
    let in_child = |part: &str| {
        timing_itself(Command::new(std::env::current_exe().unwrap()).args(["--child", &index.to_string(), part]))
    };
    in_child("inputs");
    let (rust, c) = (in_child("rust"), feature.c.and_then(|_| in_child("c")));
    let npm = feature.npm.filter(|_| Path::new(PACKAGE).join("dist/node.js").exists());
    let npm =
        npm.and_then(|case| timing_itself(Command::new("node").args([&format!("{PACKAGE}/test/bench.js"), case])));
    let locogen = feature.locogen.map(|line| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_locogen"));
        for word in line.split(' ') {
            match word {
                "{files}" => command.args(files::model_names(size)),
                _ => command.arg(word.replace("{size}", &size.to_string())),
            };
        }
        median_of(|| {
            files::reset(folder.path());
            run(&mut command, folder.path(), Stdio::null())
        })
    });
    [rust, locogen, c, npm]
}

fn run(command: &mut Command, folder: &Path, output: Stdio) -> Cost {
    let messages = folder.join("messages");
    command.current_dir(folder).stdout(output).stderr(std::fs::File::create(&messages).unwrap());
    let ended = command.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command:?}: {}", std::fs::read_to_string(messages).unwrap());
    (ended.rusage.utime + ended.rusage.stime, ended.rusage.maxrss)
}

fn median<T>(mut work: impl FnMut() -> T) -> Duration {
    median_after(|| (), |()| work())
}

/// `prepare` is not timed.
fn median_after<I, T>(mut prepare: impl FnMut() -> I, mut work: impl FnMut(I) -> T) -> Duration {
    median_of(|| {
        let (input, start) = (prepare(), ProcessTime::now());
        std::hint::black_box(work(input));
        start.elapsed()
    })
}

/// Of at least five runs, and as many as fit in half a second.
fn median_of<T: Ord>(mut run: impl FnMut() -> T) -> T {
    let (begun, mut costs) = (Instant::now(), Vec::new());
    while costs.len() < 5 || costs.len() < 10_000 && begun.elapsed() < Duration::from_millis(500) {
        costs.push(run());
    }
    costs.sort();
    costs.swap_remove(costs.len() / 2)
}

fn cell(costs: Option<(Cost, Cost)>) -> String {
    let Some(((short, little), (long, much))) = costs else { return "–".into() };
    let milliseconds = |time: Duration| {
        let number = time.as_secs_f64() * 1e3;
        format!("{number:.*}", (1.0 - number.log10().floor()).max(0.0) as usize)
    };
    let megabytes = |bytes: u64| bytes.div_ceil(1_000_000);
    format!("{}, {} ms<br>{}, {} MB", milliseconds(short), milliseconds(long), megabytes(little), megabytes(much))
}
