//! Endless levels.

use std::sync::Arc;

use locolib::Project;
use locolib::file::Syntax;
use locolib::geometry::Rect;
use locolib::level::{Cause, Level, Recipe, Run, SavedStream, Section, Stream, StreamOptions, Uses};
use locolib::playthrough::Savable;
use locolib::rooms::Door;

use crate::checker::{self, Solid};
use crate::support::*;

/// The project, with both ends of a recipe of one type.
fn endless(mut project: Project, name: &str, room_type: &str) -> (Project, String) {
    let recipe = recipe(&mut project, name);
    for node in [recipe.start.clone(), recipe.goal.clone()] {
        recipe.nodes[node.as_str()].room_type = room_type.into();
    }
    (project, name.into())
}

fn begin(project: &Project, name: &str, seed: u64, behind: usize) -> Stream {
    project.generator(name).unwrap().stream(seed, StreamOptions::default().with_behind(behind)).unwrap()
}

fn take(stream: &mut Stream, count: usize) -> Vec<Arc<Section>> {
    (0..count).map(|_| stream.next_section().unwrap()).collect()
}

/// Each section follows on from the one before, and keeps `gap` away from those behind it.
fn assert_chain(sections: &[Arc<Section>], behind: usize, gap: f64) {
    let levels: Vec<Level> = sections.iter().map(|section| section.in_world()).collect();
    let solids = |level: &Level, except: usize| -> Vec<_> {
        let rooms = level.rooms.iter().filter(|room| room.id != except);
        rooms.map(|room| (Solid::new(room.outline.clone()), room.span().unwrap_or([-1e300, 1e300]))).collect()
    };
    for (index, level) in levels.iter().enumerate().skip(1) {
        let (goal, start) = (&levels[index - 1].rooms[levels[index - 1].goal], &level.rooms[level.start]);
        assert_eq!((&goal.room, goal.pose(), goal.elevation), (&start.room, start.pose(), start.elevation));
        let own = solids(level, level.start);
        for earlier in &levels[index.saturating_sub(behind)..index] {
            for ((a, span), (b, other)) in
                solids(earlier, earlier.goal).iter().flat_map(|a| own.iter().map(move |b| (a, b)))
            {
                if span[1].min(other[1]) - span[0].max(other[0]) > 0.02 && !a.is_far_from(b, gap) {
                    assert!(a.overlap(b) <= 0.02, "sections {} and {index} overlap", earlier.section);
                    assert!(gap == 0.0 || a.distance(b) >= gap - 0.02);
                }
            }
        }
    }
}

#[test]
fn sections_are_valid_levels_that_follow_on_and_keep_clear_of_those_behind() {
    let cases = [
        endless(station(), "sector", "corridor"),
        endless(station(), "branching", "rest"),
        endless(tight(), "sector", "corridor"),
        endless(facility(), "plant", "hub"),
        endless(facility(), "heist", "hub"),
        endless(Project::sample(), "tower", "hub"),
    ];
    for (seed, (project, name)) in (0..).zip(&cases) {
        let behind = [8, 1, 3][seed as usize % 3];
        let sections = take(&mut begin(project, name, seed, behind), 40);
        for (number, section) in (0..).zip(&sections) {
            assert_eq!((section.number(), section.level.seed), (number, seed));
            let walls = [section.level.walls.clone(), section.passages.clone()].concat();
            checker::check(project, &Level { walls, ..section.level.clone() });
        }
        assert_chain(&sections, behind, 0.0);
    }
}

#[test]
fn sliding_doors_loops_and_a_gap_hold_across_sections() {
    let mut project = on_grid(graph("a-b b-c c-d d-e e-b d-z"));
    let sides =
        [([0.0, 0.0], [8.0, 0.0]), ([8.0, 0.0], [8.0, 6.0]), ([0.0, 6.0], [8.0, 6.0]), ([0.0, 0.0], [0.0, 6.0])];
    let mut hall = straight("room", 8.0, 6.0);
    hall.doors = sides.map(|(from, to)| Door::sliding(from, to, 1.0, 1.0)).into();
    project.rooms = [("hall", hall)].into();
    assert_chain(&take(&mut begin(&project, "main", 1, 8), 60), 8, 0.0);

    let (mut project, name) = endless(station(), "sector", "corridor");
    recipe(&mut project, &name).constraints.gap = 1.0;
    assert_chain(&take(&mut begin(&project, &name, 1, 8), 30), 8, 1.0);
}

#[test]
fn each_door_of_a_shared_room_is_joined_or_walled_by_exactly_one_section() {
    let (project, name) = endless(facility(), "plant", "hub");
    for pair in take(&mut begin(&project, &name, 3, 8), 30).windows(2) {
        let mut built = Vec::new();
        for (level, room) in [(&pair[0].level, pair[0].level.goal), (&pair[1].level, pair[1].level.start)] {
            let sides = level.doors.iter().flat_map(|door| door.rooms.into_iter().zip(&door.sides));
            let sides = sides.chain(level.walls.iter().map(|wall| (wall.room, &wall.side)));
            built.extend(sides.filter(|&(own, _)| own == room).map(|(_, side)| side.door));
        }
        built.sort_unstable();
        assert_eq!(built, Vec::from_iter(0..project.rooms["junction"].doors.len()));
        assert!(pair[1].level.props.iter().all(|prop| prop.room != pair[1].level.start));
        assert!(pair[1].passages.iter().all(|wall| wall.shared && wall.asset.is_empty()));
        assert_eq!(pair[1].new_rooms().count(), pair[1].level.rooms.len() - 1);
    }
}

#[test]
fn a_goal_of_another_type_becomes_the_start_and_counts_once_toward_its_uses() {
    let mut recipe = Recipe::line("first", Run::new(3, 5, [("room", 1.0)]), "last");
    recipe.constraints.uses.set("last", Uses { min: 0, max: Some(1) });
    let project = project(["first", "room", "last"].map(|name| (name, square(name))), recipe);
    let sections = take(&mut begin(&project, "main", 0, 8), 20);
    assert_chain(&sections, 8, 0.0);
    assert!(sections.iter().map(|section| uses(&section.level, "last")).eq([1].into_iter().chain([2; 19])));
}

#[test]
fn split_work_saves_and_patience_never_change_a_stream() {
    let (project, name) = endless(tight(), "sector", "corridor");
    let generator = project.generator(&name).unwrap().with_patience(3.0);
    let mut stream = generator.stream(9, StreamOptions::default()).unwrap();
    for (index, expected) in take(&mut begin(&project, &name, 9, 8), 24).into_iter().enumerate() {
        stream.step(100 * index as u64);
        if index % 4 == 0 {
            stream = generator.resume(SavedStream::from_save(&stream.save().to_save().unwrap()).unwrap()).unwrap();
        }
        while !stream.step(7) {}
        assert_eq!(stream.next_section().unwrap(), expected);
        assert!(stream.sections().map(|section| section.number() as usize).eq(index.saturating_sub(8)..=index));
    }
}

#[test]
fn a_long_stream_keeps_its_odds_its_precision_and_the_size_of_its_save() {
    let (project, name) = endless(station(), "sector", "corridor");
    let [least, most] = project.levels[name.as_str()].links[0].run.as_ref().unwrap().length;
    let mut stream = begin(&project, &name, 0, 8);
    take(&mut stream, 20);
    let early = stream.save().to_save().unwrap().len();
    let sections = take(&mut stream, 1500);
    assert!(stream.save().to_save().unwrap().len() < early * 3 / 2);
    let last = &sections[1499];
    assert!(last.origin.distance(Default::default()) > 5000.0 && last.level.bounds().size()[0] < 500.0);
    assert_chain(&sections[1490..], 8, 0.0);
    let is_longest =
        |section: &&Arc<Section>| section.level.rooms.iter().filter(|room| room.link == 0).count() == most as usize;
    assert_odds(sections.iter().filter(is_longest).count(), 1500, 1.0 / f64::from(most - least + 1));
}

#[test]
fn fights_grow_stronger_along_a_stream_and_the_shared_room_has_one() {
    let (project, name) = endless(Project::sample(), "endless", "combat");
    for section in take(&mut begin(&project, &name, 0, 8), 6) {
        let level = &section.level;
        let strength = project.difficulty.strength(level.rooms[level.goal].depth, section.number() + 1);
        assert_eq!(level.encounter_in(level.goal).unwrap().strength, strength);
        assert_eq!(level.encounter_in(level.start).is_some(), section.number() == 0);
    }
    assert!(project.difficulty.strength(0, 6) > project.difficulty.strength(0, 1));
}

#[test]
fn what_cannot_stream_says_why() {
    let refusal = |project: &Project, name, behind| {
        let options = StreamOptions::default().with_behind(behind);
        project.generator(name).unwrap().stream(0, options).unwrap_err().to_string()
    };
    assert!(
        refusal(&station(), "sector", 8)
            .contains("no `lift` room has doors for both: 1 to arrive by and 1 to leave by")
    );
    assert!(refusal(&project([("square", square("room"))], graph("a-b")), "main", 8).contains("the goal is the start"));
    assert!(refusal(&Project::sample(), "endless", usize::MAX).contains("at most 10000 sections"));

    // The goal's second door has a socket that no other room has.
    let mut last = straight("last", 4.0, 4.0);
    last.doors[1].socket = "vent".into();
    let recipe = Recipe::line("room", Run::new(2, 2, [("room", 1.0)]), "last");
    let mut project = project([("square", square("room")), ("last", last)], recipe);
    let failure = |project: &Project| {
        let generator = project.generator("main").unwrap().with_patience(0.005);
        generator.stream(0, StreamOptions::default()).unwrap().next_section().unwrap_err().cause
    };
    assert_eq!(failure(&project), Cause::NoWayOn);
    project.levels["main"].constraints.bounds = Some(Rect { min: [-1.0, -1.0], max: [11.0, 7.5] });
    assert_eq!(failure(&project), Cause::Rule(locolib::level::Rule::Bounds));
}

#[test]
fn a_save_is_refused_under_another_recipe_or_with_changed_rooms_or_when_damaged() {
    let mut project = Project::sample();
    let mut stream = begin(&project, "endless", 0, 8);
    let (room, saved) = (take(&mut stream, 1)[0].level.rooms[1].room.clone(), stream.save());
    let refusal =
        |project: &Project, name, saved| project.generator(name).unwrap().resume(saved).unwrap_err().to_string();
    assert!(refusal(&project, "crypt", saved.clone()).contains("the save is of the level `endless`"));

    let mut value = serde_json::to_value(&saved).unwrap();
    value["ahead"][1]["section"]["level"]["goal"] = 999.into();
    let damaged = Syntax::Json.read(&value.to_string()).unwrap();
    assert!(refusal(&project, "endless", damaged).contains("in section 2, the level is damaged"));

    project.rooms[room.as_str()].outline.rotate_left(1);
    assert!(refusal(&project, "endless", saved).contains(&format!("`{room}` has been changed")));
}
