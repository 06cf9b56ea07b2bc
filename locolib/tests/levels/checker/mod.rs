//! Holds a level against its project by plain means, sharing no code with the generator.

mod graph;
mod play;
mod shapes;
mod space;

use locolib::Project;
use locolib::level::Level;

pub use shapes::Solid;

pub fn check(project: &Project, level: &Level) {
    let recipe = &*project.flat_recipe(&level.level).unwrap().recipe;
    assert_eq!(level.check(), Ok(()));
    space::Space { project, level, recipe, slack: 2.0 * project.tolerance.max(1e-6) }.check();
    graph::check(recipe, level);
    assert!(level.rooms.iter().all(|room| project.rooms[room.room.as_str()].weight > 0.0));
    play::check(level);
    play::check_shortcuts(level);
}

/// What holds after any change by hand: all but the recipe's graph, counts and odds.
pub fn check_reworked(project: &Project, level: &Level) {
    let recipe = &*project.flat_recipe(&level.level).unwrap().recipe;
    assert_eq!(level.check(), Ok(()));
    space::Space { project, level, recipe, slack: 2.0 * project.tolerance.max(1e-6) }.check();
    play::check(level);
    let depths = play::distances(level, level.start, level.doors.iter().map(|door| (door.rooms, door.one_way)));
    assert!(level.rooms.iter().map(|room| Some(room.depth)).eq(depths));
    assert_eq!(level.rooms.iter().filter(|room| room.main_path).count(), level.rooms[level.goal].depth as usize + 1);
    for room in &level.rooms {
        let of_node = recipe.nodes.get(room.node.as_str()).and_then(|node| node.encounter.as_deref());
        let wanted = of_node.or(project.room_types[room.room_type.as_str()].encounter.as_deref());
        assert_eq!(level.encounter_in(room.id).map(|encounter| encounter.name.as_str()), wanted);
    }
    assert!(level.props.iter().all(|prop| prop.position == level.rooms[prop.room].markers[prop.marker].position));
}
