//! Levels can be walked, on foot.

use std::collections::{HashSet, VecDeque};

use glam::DVec2;
use locolib::Project;
use locolib::geometry::Point;
use locolib::level::{Barrier, Level, Lock, Recipe, Run, Walk};
use locolib::models::{Assembly, Measures, Models, Walker};

use crate::importing::imported_kit;

/// Every place that can be reached from the start by steps along the axes and by hatches, and the barriers met.
pub fn explore(level: Level, project: &Project, models: &Models) -> (Vec<Walker>, Vec<Barrier>) {
    const STEP: f64 = 0.7;
    let assembly = Assembly::new(&level, models, Measures::of(project));
    let mut pending = VecDeque::from([Walker::new(Walk::new(level).unwrap(), assembly.into(), Measures::of(project))]);
    let (mut seen, mut reached, mut barriers) = (HashSet::new(), Vec::new(), Vec::new());
    while let Some(walker) = pending.pop_front() {
        for way in 0..6 {
            let mut next = walker.clone();
            let moved = match [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].get(way) {
                Some(way) => next.step(way * STEP),
                None => next.climb(way == 4).map(|_| ()),
            };
            barriers.extend(moved.err());
            let cell = (next.position() / STEP * 1.3).to_array().map(|at| at.round() as i32);
            if seen.insert((next.walk().room(), next.walk().keys().count(), cell)) {
                pending.push_back(next);
            }
        }
        reached.push(walker);
    }
    (reached, barriers)
}

#[test]
fn the_walls_of_models_stop_a_walker_and_a_lock_needs_its_key() {
    let (mut project, folder) = imported_kit();
    for link in &mut project.levels["imported"].links {
        link.run.iter_mut().for_each(|run| run.length = [1, 1]);
    }
    project.rooms["ell"].weight = 0.0;
    project.levels["imported"].links[0].lock = Some(Lock { key: "red".into(), key_in: Some("start".into()) });
    let mut level = project.generator("imported").unwrap().generate(1).unwrap();
    let models = Models::load(&project, folder.path());

    let (reached, _) = explore(level.clone(), &project, &models);
    assert!(reached.iter().any(|walker| walker.walk().is_finished()));
    let in_start = reached.iter().filter(|walker| walker.walk().room() == level.start);
    let across = in_start.map(|walker| walker.position().y.abs()).fold(0.0, f64::max);
    assert!((1.0..1.5).contains(&across), "the walls begin at 1.5, and it came to {across}");
    let nears_a_plug = |walker: &Walker| {
        let at = Point::new(walker.position().x, walker.position().y);
        level.walls.iter().any(|wall| wall.room == walker.walk().room() && wall.position.distance(at) < 0.4)
    };
    assert!(!level.walls.is_empty() && !reached.iter().any(nears_a_plug));

    level.keys.clear();
    let (reached, barriers) = explore(level, &project, &models);
    assert!(!reached.iter().any(|walker| walker.walk().is_finished()));
    assert!(barriers.contains(&Barrier::Locked("red".into())));
}

#[test]
fn the_stairs_of_the_sample_castle_can_be_climbed() {
    let mut project = locolib::project::Sample::Castle.project();
    project.room_types.values_mut().for_each(|room_type| room_type.encounter = None);
    project.levels.set("up", Recipe::line("store", Run::new(1, 1, [("stairs", 1.0)]), "store"));
    let level = project.generator("up").unwrap().generate(1).unwrap();
    let (reached, _) = explore(level, &project, &Models::load(&project, "."));
    assert!(reached.iter().any(|walker| walker.walk().is_finished() && walker.position().z.abs() > 3.0));
}
