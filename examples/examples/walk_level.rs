//! Walks a generated level from start to goal, and runs each encounter on the way.
//!
//! `cargo run -p locolib-examples --example walk_level -- [SEED]`

use std::collections::VecDeque;

use anyhow::Context;
use locolib::Project;
use locolib::level::{Fight, ObjectiveKind, Walk};

const FRAME: f64 = 1.0 / 60.0;
const DAMAGE_PER_SECOND: f64 = 120.0;

fn main() -> anyhow::Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?;
    let project = Project::sample();
    let mut walk = Walk::new(project.generator("citadel")?.generate(seed)?)?;

    while !walk.is_finished() {
        let shut = walk.shut_doors().count();
        if let Some(fight) = walk.fight_mut() {
            let encounter = fight.encounter();
            println!("    `{}` at strength {:.2}; doors shut: {shut}", encounter.name, encounter.strength);
            let kills = play(fight, &project);
            println!("    met after {:.1} s and {kills} kills", fight.time());
        }
        // A game calls `go_through` when the player crosses a doorway. This player keeps to the main path.
        let rooms = &walk.level().rooms;
        let is_onward = |room: usize| rooms[room].main_path && rooms[room].depth > rooms[walk.room()].depth;
        let door = walk.doors().iter().find(|&&door| walk.beyond(door).is_ok_and(is_onward));
        let room = walk.go_through(*door.context("the way on is locked")?)?;
        println!("{}", walk.level().rooms[room].room);
    }
    Ok(())
}

/// Stands for the game's frames and its combat. Gives the number of kills.
fn play(fight: &mut Fight, project: &Project) -> u32 {
    let (mut enemies, mut kills) = (VecDeque::new(), 0);
    while !fight.is_met() {
        fight.advance(FRAME);
        while let Some(spawned) = fight.spawn() {
            // A game creates the enemy at `spawned.point.position`.
            let enemy = project.enemies[spawned.enemy.as_str()].strengthened(fight.encounter().strength);
            enemies.push_back((spawned.id, enemy.durability.health + enemy.durability.shield));
        }
        if let Some((id, health)) = enemies.front_mut() {
            *health -= DAMAGE_PER_SECOND * FRAME;
            if *health <= 0.0 {
                fight.killed(*id);
                enemies.pop_front();
                kills += 1;
            }
        }
        if fight.encounter().objective == ObjectiveKind::Report && fight.time() > 15.0 {
            fight.report("console_hacked");
        }
    }
    kills
}
