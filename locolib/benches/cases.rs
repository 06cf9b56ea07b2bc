//! Times every level of every project in a folder: `cargo bench -p locolib --bench cases -- [FOLDER [SECONDS]]`.
//!
//! `docs/performance.md` says what it prints, and how to give it another generator's times.

#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../tests/levels/checker/mod.rs"]
mod checker;

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use locolib::Project;
use locolib::file::Syntax;

type Outcome<T> = Result<T, Box<dyn Error>>;

const PEER_FILE: &str = "times.json";
/// So many seeds of each level are held against the project, after the timing.
const CHECKED_SEEDS: u64 = 20;
/// The checker compares every pair of rooms, so larger levels get only `Level::check`.
const MOST_CHECKED_ROOMS: usize = 2000;

/// Another generator's mean time for a level, by case.
#[derive(Default, serde::Deserialize)]
struct Peer {
    peer: String,
    mean_ms: BTreeMap<String, f64>,
}

#[derive(Default)]
struct Timing {
    seeds: u64,
    failed: u64,
    rooms: usize,
    layouts: HashSet<String>,
    /// With the time to compile the recipe.
    total: Duration,
    slowest: Duration,
}

impl Timing {
    fn of(project: &Project, level: &str, allowed: Duration) -> Outcome<Self> {
        let start = Instant::now();
        let generator = project.generator(level)?;
        let mut timing = Self::default();
        while timing.seeds == 0 || start.elapsed() < allowed {
            let before = Instant::now();
            match black_box(generator.generate(timing.seeds)) {
                Ok(level) => {
                    timing.rooms += level.rooms.len();
                    timing.layouts.insert(level.fingerprint.to_string());
                }
                Err(_) => timing.failed += 1,
            }
            timing.slowest = timing.slowest.max(before.elapsed());
            timing.seeds += 1;
        }
        timing.total = start.elapsed();

        for level in (0..timing.seeds.min(CHECKED_SEEDS)).filter_map(|seed| generator.generate(seed).ok()) {
            level.check()?;
            if level.rooms.len() <= MOST_CHECKED_ROOMS {
                checker::check(project, &level);
            }
        }
        Ok(timing)
    }

    fn mean_ms(&self) -> f64 {
        1000.0 * self.total.as_secs_f64() / self.seeds as f64
    }
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Outcome<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    // Cargo starts a benchmark in its package's folder, wherever it was called.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("the package has no parent folder")?;
    let folder = root.join(arguments.next().as_deref().unwrap_or("locolib/benches/cases"));
    let seconds = arguments.next().map_or(Some(2.0), |text| text.parse().ok());
    let allowed = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).ok_or("SECONDS is a number from 0")?;
    let (files, peer) = (projects_in(&folder)?, peer_in(&folder)?);

    let peer_heading = if peer.peer.is_empty() { String::new() } else { format!("{} ms", peer.peer) };
    let ratio_heading = if peer.peer.is_empty() { "" } else { "ratio" };
    println!(
        "{:32}{:>8}{:>9}{:>8}{:>9}{:>11}{:>12}{peer_heading:>16}{ratio_heading:>8}",
        "case", "rooms", "seeds", "failed", "layouts", "mean ms", "slowest ms"
    );
    let (mut ratios, mut failed) = (Vec::new(), 0);
    for file in files {
        let project = Project::load(&file)?;
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        for level in project.levels.names() {
            let case = if project.levels.len() == 1 { stem.to_string() } else { format!("{stem} {level}") };
            let timing = Timing::of(&project, level, allowed).map_err(|error| format!("{case}: {error}"))?;
            let Timing { seeds, failed: own, .. } = timing;
            let (rooms, layouts) = (timing.rooms as u64 / (seeds - own).max(1), timing.layouts.len());
            let (mean, slowest) = (timing.mean_ms(), 1000.0 * timing.slowest.as_secs_f64());
            print!("{case:32}{rooms:8}{seeds:9}{own:8}{layouts:9}{mean:11.4}{slowest:12.2}");
            if let Some(theirs) = peer.mean_ms.get(&case) {
                print!("{theirs:16.2}{:8.1}", theirs / mean);
                ratios.push(theirs / mean);
            }
            println!();
            failed += own;
        }
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("Against {}: {mean:.1} times as fast as a geometric mean, and {worst:.1} at worst.", peer.peer);
    }
    if failed > 0 {
        println!("{failed} seeds gave no level. Their time is in the means.");
    }
    Ok(())
}

fn projects_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    files.retain(|file| Syntax::of(file).is_ok() && !file.ends_with(PEER_FILE));
    files.sort();
    if files.is_empty() {
        Err(format!("{} holds no .ron or .json project", folder.display()).into())
    } else {
        Ok(files)
    }
}

fn peer_in(folder: &Path) -> Outcome<Peer> {
    let file = folder.join(PEER_FILE);
    if !file.exists() {
        return Ok(Peer::default());
    }
    Ok(serde_json::from_slice(&std::fs::read(&file)?).map_err(|error| format!("{}: {error}", file.display()))?)
}
