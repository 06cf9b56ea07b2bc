//! The speed of the simulation, of seeking and of the balance lab: `cargo bench -p locolib --bench missions`.

use divan::Bencher;
use divan::counter::ItemsCount;
use locolib::Project;
use locolib::analysis::{Balance, Progress, sensible_loadouts};
use locolib::mission::{Arena, GridShape, Mission, Pilot, Playback, Skill};
use locolib::random::Random;
use locolib::waves::{Draw, Origin, Rehearsal, Spawner, Wave, WaveSide, WaveTable};

const ENEMIES: [&str; 3] = ["seeker", "disruptor", "obelisk"];

fn main() {
    divan::main();
}

/// `mission` with the sample's enemies, and carts that last.
fn sturdy(mission: &Mission) -> Arena {
    let mut project = Project::sample();
    project.carts.values_mut().for_each(|cart| cart.durability.health = 1e12);
    Arena::new(project.roster(), "bench", mission).unwrap()
}

/// `count` waves of one enemy, evenly spread over `seconds`.
fn table(count: u32, seconds: f64) -> Vec<Wave> {
    let wave = |row| {
        Wave::new(f64::from(row) * seconds / f64::from(count), WaveSide::Random).with(ENEMIES[row as usize % 3], 1)
    };
    (0..count).map(wave).collect()
}

/// An item is a simulated second, so items a second is the multiple of real time.
#[divan::bench(args = Project::sample().campaign.stages.into_iter().map(|stage| stage.mission).collect::<Vec<_>>())]
fn sample_mission(bencher: Bencher, name: &str) {
    let arena = Project::sample().arena(name).unwrap();
    let loadout = arena.default_loadout();
    let play = || (0..10).map(|seed| arena.play(&loadout, Skill::Average, seed).unwrap().seconds).sum::<f64>();
    bencher.counter(ItemsCount::new(play() as u64)).bench(play);
}

/// An item is a step, with events, while at least this many enemies are alive.
#[divan::bench(args = [200, 2000, 20_000], sample_count = 10)]
fn crowd(bencher: Bencher, living: u32) {
    const STEPS: u32 = 300;
    let wave = ENEMIES.into_iter().fold(Wave::new(0.0, WaveSide::Both), |wave, enemy| wave.with(enemy, living / 2));
    let columns = (living / 10).min(1000);
    let arena =
        sturdy(&Mission { grid: GridShape { columns, rows: 40, ..GridShape::default() }, ..Mission::new([wave]) });
    let (mut game, mut pilot) = (arena.start(&arena.default_loadout(), 0).unwrap(), Pilot::new(Skill::Expert, 0));
    while game.enemies().len() < living as usize * 11 / 10 {
        game.step(pilot.input(game.view()));
    }
    bencher.counter(ItemsCount::new(STEPS)).with_inputs(|| (game.clone(), pilot.clone())).bench_refs(
        |(game, pilot)| {
            for _ in 0..STEPS {
                game.step(pilot.input(game.view()));
            }
            assert!(game.enemies().len() >= living as usize);
        },
    );
}

/// Checks, plays and records ten minutes of 1,000 waves, as an editor does after an edit.
#[divan::bench(sample_count = 10)]
fn record_ten_minutes(bencher: Bencher) {
    let (project, mission) =
        (Project::sample(), Mission { time_limit: Some(600.0), ..Mission::new(table(1000, 599.0)) });
    let loadout = sturdy(&mission).default_loadout();
    let mut carts = project.carts.clone();
    carts.values_mut().for_each(|cart| cart.durability.health = 1e12);
    bencher.bench(|| {
        let arena =
            Arena::new(locolib::mission::Roster { carts: &carts, ..project.roster() }, "bench", &mission).unwrap();
        Playback::piloted(&arena, &loadout, Skill::Expert, 0).unwrap().duration()
    });
}

/// One jump to a random time in those ten minutes.
#[divan::bench(sample_count = 1000)]
fn seek(bencher: Bencher) {
    let arena = sturdy(&Mission { time_limit: Some(600.0), ..Mission::new(table(1000, 599.0)) });
    let mut playback = Playback::piloted(&arena, &arena.default_loadout(), Skill::Expert, 0).unwrap();
    let mut random = Random::new(0, "seek");
    bencher.bench_local(|| playback.seek(random.unit() * 600.0).steps());
}

/// Every loadout of the longest sample mission, with 100 seeds each.
#[divan::bench(args = [1, 2], sample_count = 3)]
fn balance_on_threads(bencher: Bencher, threads: usize) {
    let arena = Project::sample().arena("last_stop").unwrap();
    let loadouts = sensible_loadouts(arena.roster()).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    bencher.bench(|| {
        pool.install(|| Balance::measure(&arena, &loadouts, Skill::Expert, 0..100, &Progress::new(), |_| {}))
    });
}

/// An item is a wave, checked, spawned and cleared.
#[divan::bench(args = [1000, 100_000], sample_count = 10)]
fn spawner(bencher: Bencher, waves: u32) {
    let table = table(waves, f64::from(waves));
    bencher.counter(ItemsCount::new(waves)).bench(|| {
        let mut spawner = Spawner::new(&table, 0).unwrap();
        while !spawner.is_cleared() {
            spawner.advance(0.5);
            while let Some(enemy) = spawner.spawn(&mut |_: Origin, _: u32, _: &mut Random| Some(())) {
                spawner.killed(enemy.id);
            }
        }
    });
}

/// An item is an enemy of an endless table with three lanes and a pool, from the start of that hour.
#[divan::bench(args = [0, 999], sample_count = 20)]
fn endless_in_hour(bencher: Bencher, hour: u32) {
    const ENEMIES: usize = 10_000;
    let draw = Some(Draw::new(6.0, [("rat", 3.0), ("ogre", 1.0)]).into());
    let wave = Wave { draw, endless: true, every: 30.0, growth: 0.001, spacing: 0.1, ..Wave::default() };
    let table = WaveTable { lanes: ["a", "b", "c"].map(String::from).into(), ..WaveTable::new([wave]) };
    let spawner = Spawner::of(table.with_threat(|enemy| enemy.len() as f64 - 2.0), 7).unwrap();
    let mut rehearsal = Rehearsal::new(spawner, 5.0);
    rehearsal.find(|&(time, _)| time >= f64::from(hour) * 3600.0);
    bencher.counter(ItemsCount::new(ENEMIES)).with_inputs(|| rehearsal.clone()).bench_refs(|from| from.nth(ENEMIES));
}
