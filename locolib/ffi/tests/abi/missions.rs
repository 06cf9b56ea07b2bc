//! The spawner and the grid.

use std::mem::MaybeUninit;

use loco::*;
use locolib::Project;
use locolib::mission::{GridShape, Mission};
use locolib::waves::{Wave, WaveSide};

use crate::{assert_fails, open, read};

/// Four seekers on the right, at twice their strength, on a grid three cells wide.
fn mission() -> (Box<LocoSpawner>, Box<LocoGrid>) {
    let mut project = Project::sample();
    let waves = [Wave::new(1.0, WaveSide::Right).with("seeker", 4)];
    let grid = GridShape { columns: 3, ..GridShape::default() };
    project.enemies["seeker"].durability.health = 10.0;
    project.missions.set("test", Mission { grid, strength: 2.0, ..Mission::new(waves) });
    let (project, name) = (open(&project), c"test".as_ptr());
    unsafe { (loco_spawner_new(Some(&project), name, 7).unwrap(), loco_grid_new(Some(&project), name, 7).unwrap()) }
}

fn due(spawner: &mut LocoSpawner, mut grid: Option<&mut LocoGrid>) -> Vec<LocoSpawn> {
    let mut spawn = MaybeUninit::uninit();
    let next = || {
        (loco_spawner_next(Some(spawner), grid.as_deref_mut(), Some(&mut spawn)) == 1)
            .then(|| unsafe { spawn.assume_init() })
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn enemies_wait_for_a_cell_and_step_across_the_grid() {
    let (mut spawner, mut grid) = mission();
    assert!(due(&mut spawner, Some(&mut grid)).is_empty());
    loco_spawner_advance(Some(&mut spawner), 1.0);
    let first = due(&mut spawner, Some(&mut grid));
    assert_eq!((first.len(), read(first[0].enemy), first[0].health), (3, "seeker".into(), 20.0));

    let (from, mut cell, mut id) = (first[2].cell, first[2].cell, MaybeUninit::uninit());
    assert_eq!(loco_grid_step(Some(&mut grid), first[2].kind, Some(&mut cell)), 1);
    assert_eq!((loco_grid_occupant(Some(&grid), cell, Some(&mut id)), unsafe { id.assume_init() }), (1, 2));
    assert_eq!(loco_grid_claim(Some(&mut grid), cell, 9), 0);
    assert_eq!(due(&mut spawner, Some(&mut grid))[0].cell, from);

    let (mut point, mut back) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    assert_eq!(loco_grid_position(Some(&grid), cell, Some(&mut point)), 0);
    assert_eq!(loco_grid_cell_at(Some(&grid), unsafe { point.assume_init() }, Some(&mut back)), 1);
    assert_eq!(unsafe { back.assume_init() }, cell);
    assert_eq!([0, 1, 2, 3].map(|id| loco_spawner_killed(Some(&mut spawner), id)), [0, 0, 0, 1]);
    assert_eq!(loco_spawner_is_cleared(Some(&spawner)), 1);
}

#[test]
fn without_a_grid_no_enemy_waits() {
    let (mut spawner, _) = mission();
    loco_spawner_advance(Some(&mut spawner), 1.0);
    let sides: Vec<_> = due(&mut spawner, None).iter().map(|spawn| spawn.cell.side).collect();
    assert_eq!(sides, [LocoSide::Right as i32; 4]);
}

#[test]
fn a_cell_or_kind_that_does_not_exist_is_an_error() {
    let ((_, mut grid), mut cell) = (mission(), LocoCell { side: 0, x: 0, y: 0 });
    assert_fails(loco_grid_claim(Some(&mut grid), LocoCell { side: 2, ..cell }, 0) < 0, "2 is not a LocoSide");
    assert_fails(loco_grid_release(Some(&mut grid), LocoCell { x: i32::MIN, ..cell }) < 0, "no cell");
    assert_fails(loco_grid_step(Some(&mut grid), 0, Some(&mut cell)) < 0, "no enemy holds");
    assert_fails(loco_grid_step(Some(&mut grid), 1, Some(&mut cell)) < 0, "kind 1");
}

#[test]
fn lanes_players_events_and_saves_reach_c() {
    let mut project = Project::sample();
    let boss = Wave { event: "alarm".into(), boss: true, ..Wave::in_lanes(0.0, &["south"]).with("obelisk", 1) };
    let (lanes, waves) = (vec!["north".into(), "south".into()], [Wave::in_lanes(1.0, &[]).with("seeker", 2), boss]);
    project.missions.set("test", Mission { lanes, per_player: vec![1.0, 2.0], ..Mission::new(waves) });
    let new = || unsafe { loco_spawner_new(Some(&open(&project)), c"test".as_ptr(), 7) }.unwrap();
    let due = |spawner: &mut LocoSpawner| {
        let mut spawn = MaybeUninit::uninit();
        let next = || {
            (loco_spawner_next_in_lane(Some(spawner), Some(&mut spawn)) == 1).then(|| unsafe { spawn.assume_init() })
        };
        std::iter::from_fn(next).map(|it| (read(it.lane_name), it.strength, it.boss)).collect::<Vec<_>>()
    };
    let mut spawner = new();
    assert_eq!(
        (loco_spawner_lane_count(Some(&spawner)), read(loco_spawner_lane_name(Some(&spawner), 1))),
        (2, "south".into())
    );
    assert_eq!(
        [loco_spawner_set_players(Some(&mut spawner), 2), loco_spawner_shut_lane(Some(&mut spawner), 0, 1)],
        [0; 2]
    );
    loco_spawner_advance(Some(&mut spawner), 1.0);
    assert_eq!(due(&mut spawner), vec![("south".into(), 1.0, 0); 2]);
    assert_fails(loco_spawner_set_players(Some(&mut spawner), 3) < 0, "has begun");
    assert_fails(loco_spawner_shut_lane(Some(&mut spawner), 2, 1) < 0, "no lane 2");
    assert_fails(loco_spawner_next(Some(&mut spawner), None, Some(&mut MaybeUninit::uninit())) < 0, "no train");

    let (save, mut loaded) = (loco_spawner_save(Some(&spawner)), new());
    assert_fails(unsafe { loco_spawner_load(Some(&mut mission().0), save) } < 0, "another wave table");
    assert_eq!(
        unsafe {
            [loco_spawner_load(Some(&mut loaded), save), loco_spawner_report(Some(&mut loaded), c"alarm".as_ptr())]
        },
        [0, 1]
    );
    unsafe { loco_string_free(save) };
    assert_eq!(due(&mut loaded), [("north".into(), 1.0, 0), ("north".into(), 1.0, 0), ("south".into(), 2.0, 1)]);
}
