//! What holds in every game, judged from its events alone.

use std::collections::BTreeMap;

use locolib::Project;
use locolib::mission::{Actor, Cell, EventKind, Mission, Pilot, Skill};
use locolib::waves::{After, Side, Wave, WaveSide};
use proptest::prelude::*;

const ENEMIES: [&str; 3] = ["seeker", "disruptor", "obelisk"];

fn waves() -> impl Strategy<Value = Wave> {
    let side = prop::sample::select(&[WaveSide::Left, WaveSide::Right, WaveSide::Both, WaveSide::Random]);
    let spawns = prop::collection::vec((0..3usize, 0..7u32), 0..3);
    let timing = (prop::bool::weighted(0.25), prop_oneof![Just(0.0), 0.0..1.5], 0..3u32, 0.0..6.0);
    (0..20u32, side, spawns, timing).prop_map(|(at, side, spawns, (waits, spacing, repeats, every))| {
        let after = if waits { After::PreviousCleared } else { After::Start };
        let wave = Wave { after, spacing, repeats, every, ..Wave::new(at.into(), side) };
        spawns.into_iter().fold(wave, |wave, (enemy, count)| wave.with(ENEMIES[enemy], count))
    })
}

/// Who is where, as a game that reads only events would have it.
#[derive(Default)]
struct Board {
    cells: BTreeMap<(Side, Cell), u32>,
    /// Each living enemy as last seen, and whether it is on the grid.
    living: BTreeMap<u32, (Actor, bool)>,
}

impl Board {
    fn claim(&mut self, actor: &Actor) {
        assert_eq!(self.cells.insert((actor.side, actor.cell), actor.id), None, "two enemies hold one cell");
        assert!(self.living.insert(actor.id, (actor.clone(), true)).is_none());
    }

    fn release(&mut self, actor: &Actor) -> (Actor, bool) {
        let (before, on_grid) = self.living.remove(&actor.id).expect("only the living act");
        assert_eq!((before.side, &before.enemy), (actor.side, &actor.enemy));
        if on_grid {
            assert_eq!(self.cells.remove(&(before.side, before.cell)), Some(actor.id));
        }
        (before, on_grid)
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn every_game_keeps_the_rules(
        grid in crate::grid::shapes(),
        waves in prop::collection::vec(waves(), 0..5),
        cap in prop::option::of(1..8u32),
        reaches in [0..4u32, 0..4, 0..4],
        sturdy: bool,
        seed: u64,
    ) {
        let mut project = Project::sample();
        for (enemy, reach) in ENEMIES.into_iter().zip(reaches) {
            project.enemies[enemy].movement.reach = reach;
        }
        project.carts.values_mut().for_each(|cart| cart.durability.health = if sturdy { 1e9 } else { 40.0 });
        let timeline = project.roster().timeline(&waves);
        project.missions.set("random", Mission { grid, cap, ..Mission::new(waves.clone()) });
        let arena = project.arena("random").unwrap();
        let (mut game, mut pilot) = (arena.start(&arena.default_loadout(), seed).unwrap(), Pilot::new(Skill::Average, seed));

        let (mut board, mut spawned, mut damage) = (Board::default(), BTreeMap::new(), BTreeMap::new());
        while game.outcome().is_none() {
            game.step(pilot.input(game.view()));
            for event in game.events() {
                match &event.kind {
                    EventKind::Spawn { actor, wave } => {
                        board.claim(actor);
                        prop_assert!(game.grid().spawn_cells().any(|cell| cell == actor.cell));
                        prop_assert!(event.t + 1e-6 >= timeline.blocks[*wave].start);
                        prop_assert!(timeline.blocks[*wave].shares[actor.side as usize] > 0.0);
                        prop_assert!(board.living.len() as u32 <= cap.unwrap_or(u32::MAX));
                        *spawned.entry(actor.enemy.to_string()).or_insert(0) += 1;
                    }
                    EventKind::Move(actor) => {
                        let (before, on_grid) = board.release(actor);
                        let step = (actor.cell.x - before.cell.x).abs().max((actor.cell.y - before.cell.y).abs());
                        prop_assert!((1..=project.enemies[&*actor.enemy].movement.reach).contains(&(step as u32)));
                        prop_assert!(on_grid && game.grid().contains(actor.cell));
                        board.claim(actor);
                    }
                    EventKind::Latch { actor, .. } => {
                        prop_assert!(board.release(actor).1 && actor.cell.y == 0);
                        board.living.insert(actor.id, (actor.clone(), false));
                    }
                    EventKind::Damaged { actor, health, .. } => *damage.entry(actor.id).or_insert(0.0) += health,
                    EventKind::Killed { actor, exploded } => {
                        board.release(actor);
                        let whole = project.enemies[&*actor.enemy].durability.health;
                        prop_assert!(*exploded || (damage[&actor.id] - whole).abs() < 1e-9);
                    }
                    _ => {}
                }
            }
            prop_assert!(game.enemies().iter().all(|enemy| enemy.mover.position().y * enemy.mover.side().sign() > 0.0));
            prop_assert!(board.cells.iter().all(|(&(side, cell), &id)| game.grid().occupant(side, cell) == Some(id)));
        }

        let outcome = game.outcome().unwrap();
        prop_assert!(outcome.won() || !sturdy, "{outcome:?}");
        let is_end = matches!(game.events().last().unwrap().kind, EventKind::End { won, .. } if won == outcome.won());
        prop_assert!(is_end);
        if outcome.won() {
            let shown: BTreeMap<_, _> = timeline.enemies.iter().map(|(enemy, tally)| (enemy.clone(), tally.count)).collect();
            prop_assert_eq!(spawned, shown);
            prop_assert_eq!(waves.iter().map(Wave::total).sum::<u64>(), u64::from(outcome.spawned));
            prop_assert!(board.living.is_empty());
        }
    }

    #[test]
    fn no_wave_is_drawn_lower_than_its_threat(waves in prop::collection::vec(waves(), 0..8), period in 0.3..20.0) {
        let timeline = locolib::waves::Timeline::new(&waves, |enemy| enemy.len() as f64);
        let periods = timeline.threat_over_time(period, (timeline.end / period) as usize + 1);
        prop_assert!(periods.iter().flatten().all(|&threat| threat > -1e-9));
        prop_assert!(periods.iter().flatten().sum::<f64>() > timeline.total.threat - 1e-6);
        for (wave, block) in waves.iter().zip(&timeline.blocks) {
            let [left, right] = periods[(block.start / period) as usize];
            prop_assert!(left + right > block.total.threat / f64::from(wave.repeats + 1) - 1e-6);
        }
    }
}
