//! Rooms above rooms.

use std::collections::BTreeSet;

use locolib::Project;
use locolib::geometry::Rect;
use locolib::level::{Candidate, Constraint, KeepOutVolume, Level, Opening, Recipe, Run};
use locolib::project::Syntax;
use locolib::rooms::{Door, Hatch, Room};

use crate::checker::check;
use crate::support::*;

fn mine() -> Project {
    Project::parse(include_str!("../kits/mine.json"), Syntax::Json).unwrap()
}

/// A square of one floor, with a hatch off its centre in the floor and in the ceiling.
fn cell() -> Room {
    let hatch = |hatch| Door::fixed([0.5, 1.0], [2.5, 1.0]).with_hatch(hatch);
    square("room").with_height(3.0).with_door(hatch(Hatch::Floor)).with_door(hatch(Hatch::Ceiling))
}

/// Squares, and stairs that rise by 3.
fn with_stairs(main: Recipe) -> Project {
    let mut stairs = straight("room", 4.0, 4.0).with_height(6.0);
    stairs.doors[1].elevation = 3.0;
    project([("square", square("room").with_height(3.0)), ("stairs", stairs)], main)
}

fn at_elevations(mut recipe: Recipe, nodes: &[(&str, f64)]) -> Recipe {
    nodes.iter().for_each(|&(name, elevation)| recipe.nodes[name].elevation = Some([elevation; 2]));
    recipe
}

fn floors(level: &Level) -> usize {
    BTreeSet::from_iter(level.rooms.iter().map(|room| room.elevation.to_bits())).len()
}

#[test]
fn ramps_of_uneven_rise_stack_rooms_off_the_grid() {
    assert!(levels(&mine(), "deep", 4).iter().all(|level| floors(level) > 3));
    levels(&mine(), "shaft", 10);
}

#[test]
fn a_tower_stands_within_the_bounds_of_one_room() {
    let mut main = line(80);
    main.constraints.bounds = Some(Rect { min: [0.0; 2], max: [4.0; 2] });
    for level in levels(&project([("cell", Room { rotate: false, ..cell() })], main), "main", 3) {
        assert!(floors(&level) == 82 && level.doors.iter().all(|door| door.opening != Opening::Wall));
    }
}

#[test]
fn a_hatch_joins_either_way_round() {
    let main = at_elevations(graph("a-z"), &[("z", 3.0)]);
    let turns =
        levels(&project([("cell", cell())], main), "main", 20).into_iter().map(|level| level.rooms[1].rotation as i32);
    assert_eq!(BTreeSet::from_iter(turns), [0, 180].into());
}

#[test]
fn loops_close_through_hatches_and_stairs() {
    let mut ring = at_elevations(graph("a-b b-z z-c c-a"), &[("b", 3.0), ("z", 6.0), ("c", 3.0)]);
    ring.links.iter_mut().for_each(|link| link.run = Some(Run::new(1, 4, [("room", 1.0)])));
    levels(&with_stairs(ring.clone()), "main", 15);
    for (rotate, mirror) in [(true, false), (false, true), (true, true)] {
        levels(&project([("cell", Room { rotate, mirror, ..cell() })], ring.clone()), "main", 10);
    }
    let mut sliding = grid();
    for room in sliding.rooms.values_mut() {
        room.height = Some(6.0);
        room.doors[0].elevation = 3.0;
    }
    sliding.levels.set("main", at_elevations(graph("a-b b-c c-d d-z z-e e-a"), &[("z", 3.0)]));
    levels(&sliding, "main", 10);
}

#[test]
fn a_graph_that_cannot_lie_flat_is_built_by_a_kit_that_climbs() {
    let mut utilities = graph("a-x a-y a-z b-x b-y b-z c-x c-y c-z");
    utilities.links.iter_mut().for_each(|link| link.run = Some(Run::new(1, 6, [("room", 1.0)])));
    levels(&project([("cell", cell())], utilities.clone()), "main", 5);
    assert_error(&project([("square", square("room"))], utilities), "levels.main.links", "cannot lie flat");
}

#[test]
fn a_run_climbs_to_its_node_evenly_and_within_the_level() {
    let mut main = at_elevations(line(40), &[("goal", -30.0)]);
    main.elevation = Some([-33.0, 0.0]);
    let all = levels(&with_stairs(main), "main", 20);
    let halfway = all.iter().map(|level| level.rooms[20].elevation).sum::<f64>() / 20.0;
    assert!((-22.0..-8.0).contains(&halfway), "{halfway}");
    let mut uneven = mine();
    recipe(&mut uneven, "shaft").nodes["exit"].elevation = Some([6.6 - 6.4 - 4.1; 2]);
    levels(&uneven, "shaft", 5);
}

#[test]
fn an_elevation_that_no_stairs_reach_is_refused() {
    for (length, elevation) in [(5, 4.0), (5, 24.0)] {
        let project = with_stairs(at_elevations(line(length), &[("goal", elevation)]));
        assert_error(&project, "levels.main.nodes.goal.elevation", "no stairs reach");
    }
    let flat = project([("square", square("room"))], at_elevations(line(3), &[("goal", 3.0)]));
    assert_error(&flat, "levels.main.nodes.goal.elevation", "no stairs reach");
    assert_error(
        &with_stairs(Recipe { elevation: Some([1.0, 9.0]), ..line(3) }),
        "levels.main.elevation",
        "start room",
    );
}

struct AboveGround;

impl Constraint for AboveGround {
    fn name(&self) -> &str {
        "above ground"
    }

    fn allows(&self, room: &Candidate<'_>) -> bool {
        room.span().is_some_and(|[low, _]| low >= 0.0)
    }
}

#[test]
fn keep_outs_gaps_and_constraints_know_elevation() {
    let mut main = line(25);
    let everywhere = vec![[-999.0, -999.0], [999.0, -999.0], [0.0, 999.0]];
    main.constraints.keep_out_volumes.push(KeepOutVolume { outline: everywhere, elevation: [6.0, 9.0] });
    let project = project([("cell", cell())], main);
    assert!(levels(&project, "main", 10).iter().any(|level| floors(level) > 2));
    let generator = project.generator("main").unwrap().with_constraint(AboveGround);
    assert!((0..10).all(|seed| generator.generate(seed).unwrap().rooms.iter().all(|room| room.elevation >= 0.0)));
    let mut spaced = mine();
    recipe(&mut spaced, "shaft").constraints.gap = 2.0;
    levels(&spaced, "shaft", 3);
}

#[test]
fn kept_rooms_keep_their_floors() {
    let project = mine();
    let generator = project.generator("deep").unwrap();
    let level = generator.generate(1).unwrap();
    let highest = level.rooms[..100].iter().max_by(|a, b| a.elevation.abs().total_cmp(&b.elevation.abs())).unwrap();
    let redrawn = generator.redraw(&level, &[highest.id], 2).unwrap();
    check(&project, &redrawn);
    assert!(highest.elevation != 0.0 && redrawn.rooms[highest.id].elevation == highest.elevation);
}
