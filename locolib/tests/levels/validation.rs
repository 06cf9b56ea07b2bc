//! Mistakes get an error that names the place and the cause.

use locolib::Project;
use locolib::level::{Favourite, GENERATOR, Node, Recipe, Required, Run, Uses};
use locolib::rooms::{Door, Room};

use crate::support::*;

fn with_room(change: impl FnOnce(&mut Room)) -> Project {
    let mut room = straight("room", 4.0, 4.0);
    change(&mut room);
    project([("hall", room)], line(3))
}

fn with_recipe(change: impl FnOnce(&mut Recipe)) -> Project {
    let mut project = with_room(|_| {});
    change(recipe(&mut project, "main"));
    project
}

fn run(recipe: &mut Recipe) -> &mut Run {
    recipe.links[0].run.as_mut().unwrap()
}

#[test]
fn bad_outlines() {
    let outline = |corners: &[[f64; 2]]| with_room(|room| room.outline = corners.to_vec());
    assert_error(
        &with_room(|room| room.outline.swap(0, 1)),
        "rooms.hall.outline",
        "crosses or touches itself near (2.00, 2.00)",
    );
    assert_error(&with_room(|room| room.outline[2][0] = f64::NAN), "rooms.hall.outline[2]", "not a pair of numbers");
    assert_error(&with_room(|room| room.outline[1][1] = 1e300), "rooms.hall.outline[1]", "within");
    assert_error(&outline(&[]), "rooms.hall.outline", "three corners");
    assert_error(&outline(&[[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]), "rooms.hall.outline", "three corners");
    assert_error(
        &outline(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [2.0, 0.0], [0.0, 4.0]]),
        "rooms.hall.outline",
        "touches",
    );
    assert_error(&outline(&[[1.0, 2.0]; 1001]), "rooms.hall.outline", "more than 1000");
    assert_error(
        &with_room(|room| *room = straight("room", 4.0, 0.004)),
        "rooms.hall.outline",
        "thinner than the tolerance",
    );
}

#[test]
fn bad_doors() {
    let door = |door: Door| with_room(|room| room.doors[0] = door);
    assert_error(&door(Door::fixed([1.0, 0.0], [3.0, 0.5])), "rooms.hall.doors[0].to", "0.500 off the outline");
    assert_error(&door(Door::fixed([3.0, 0.0], [4.0, 1.0])), "rooms.hall.doors[0]", "different edges");
    assert_error(&door(Door::fixed([1.0, 0.0], [1.0, 0.0])), "rooms.hall.doors[0]", "same point");
    assert_error(&door(Door::fixed([f64::INFINITY, 0.0], [1.0, 0.0])), "rooms.hall.doors[0].from", "finite");
    assert_error(&door(Door::fixed([0.0, 4.0], [2.0, 4.0])), "rooms.hall.doors[1]", "overlaps the one from (");
    assert_error(
        &door(Door::sliding([1.0, 0.0], [3.0, 0.0], 3.0, 1.0)),
        "rooms.hall.doors[0].width",
        "only 2.000 long",
    );
    assert_error(&door(Door::sliding([0.0, 0.0], [4.0, 0.0], 2.0, 0.0)), "rooms.hall.doors[0].step", "above 0");
    assert_error(&door(Door::sliding([0.0, 0.0], [4.0, 0.0], 2.0, 1e-200)), "rooms.hall.doors[0].step", "places");
    assert_error(
        &door(Door { step: Some(1.0), ..Door::fixed([1.0, 0.0], [3.0, 0.0]) }),
        "rooms.hall.doors[0].step",
        "no width",
    );
    assert_error(&with_room(|room| room.doors = vec![room.doors[0].clone(); 129]), "rooms.hall.doors", "more than 128");
}

#[test]
fn bad_numbers_and_names() {
    assert_error(&with_room(|room| room.weight = -1.0), "rooms.hall.weight", "from 0");
    assert_error(&with_room(|room| room.weight = f64::NAN), "rooms.hall.weight", "NaN");
    assert_error(&with_room(|room| room.weight = 0.0), "levels.main.nodes.start", "weight above 0");
    assert_error(&Project { tolerance: -1.0, ..with_room(|_| {}) }, "tolerance", "from 0");
    assert_error(
        &with_recipe(|main| run(main).types["room"] = 0.0),
        "levels.main.links[0].run.types",
        "no type has a weight",
    );
    assert_error(
        &with_recipe(|main| run(main).types.set("rooom", 1.0)),
        "levels.main.links[0].run.types.rooom",
        "did you mean `room`",
    );
    assert_error(
        &with_recipe(|main| run(main).length = [5, 2]),
        "levels.main.links[0].run.length",
        "above the greatest",
    );
    assert_error(&with_recipe(|main| run(main).length = [0, u32::MAX]), "levels.main.links", "the limit is 1000000");
    assert_error(&with_recipe(|main| main.goal = "gaol".into()), "levels.main.goal", "did you mean `goal`");
    assert_error(&with_recipe(|main| main.pacing.aggressive = 40.0), "levels.main.pacing.aggressive", "up to 1");
    assert_error(
        &with_recipe(|main| main.constraints.uses.set("hal", Uses::default())),
        "levels.main.constraints.uses.hal",
        "`hall`",
    );
    let unknown = with_room(|_| {}).generator("mian").unwrap_err();
    assert!(unknown.to_string().contains("did you mean `main`"), "{unknown}");
}

#[test]
fn impossible_recipes() {
    let straight_graph = |links| with_recipe(|main| *main = graph(links));
    assert_error(&straight_graph("a-b b-c b-d"), "levels.main.nodes.b", "no `room` room has doors for that");
    assert_error(&straight_graph("a-b c-d"), "levels.main.nodes.c", "no links join");
    assert_error(&straight_graph("a-a"), "levels.main.links[0].to", "back to itself");
    assert_error(&on_grid(graph("a-x a-y a-z b-x b-y b-z c-x c-y c-z")), "levels.main.links", "cannot lie flat");
    assert_error(
        &on_grid(graph("a-b a-c a-d a-e b-c b-d b-e c-d c-e d-m m-e")),
        "levels.main.links",
        "cannot lie flat",
    );

    let mut sockets = with_recipe(|main| main.nodes.set("goal", Node::new("pod")));
    let mut pod = straight("pod", 4.0, 4.0);
    pod.doors.iter_mut().for_each(|door| door.socket = "dock".into());
    sockets.room_types.set("pod", Default::default());
    sockets.rooms.set("pod", pod);
    assert_error(&sockets, "levels.main.links[0]", "no doors of equal socket and width lead from `start` to `goal`");

    let nine = Uses { min: 9, max: None };
    assert_error(
        &with_recipe(|main| main.constraints.uses.set("hall", nine)),
        "levels.main.constraints.uses.hall",
        "5 place(s)",
    );
    let backward = Required { room: "hall".into(), depth: [3, 1] };
    assert_error(
        &with_recipe(|main| main.constraints.required.push(backward)),
        "levels.main.constraints.required[0].depth",
        "swap",
    );
    let small = locolib::geometry::Rect { min: [0.0, 0.0], max: [5.0, 5.0] };
    assert_error(
        &with_recipe(|main| main.constraints.bounds = Some(small)),
        "levels.main.constraints.bounds",
        "cover 80",
    );
}

#[test]
fn every_problem_is_reported_and_only_those_of_a_level_stop_it() {
    let mut project = with_room(|_| {});
    project.room_types.set("unused", Default::default());
    project.rooms.set("broken", Room { weight: -1.0, ..Room::new("unused", []) });
    project.levels.set("other", Recipe::default());
    assert_eq!(project.validate().errors().count(), 4);
    assert!(project.generator("main").is_ok());
}

#[test]
fn a_favourite_of_another_generator_is_reported() {
    let favourites = vec![Favourite::new(1), Favourite { generator: GENERATOR + 1, ..Favourite::new(2) }];
    let problems = with_recipe(|main| main.favourites = favourites).validate();
    assert_eq!(
        problems.iter().map(|problem| problem.path.to_string()).collect::<Vec<_>>(),
        ["levels.main.favourites[1]"]
    );
}
