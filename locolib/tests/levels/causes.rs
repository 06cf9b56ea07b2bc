//! A recipe that cannot work is told which rule is to blame: by validation where that can prove it, else by the failure.

use locolib::geometry::Rect;
use locolib::level::{Cause, Recipe, Required, Rule, Run, Uses};
use locolib::rooms::Room;
use locolib::{Curve, Project};

use crate::support::*;

fn screens(mut main: Recipe, change: impl FnOnce(&mut Recipe)) -> Project {
    change(&mut main);
    project([("screen", Room { rotate: false, ..square("room") })], main)
}

fn cause(project: &Project) -> Cause {
    project.generator("main").unwrap().with_patience(0.005).generate(0).unwrap_err().cause
}

#[test]
fn validation_names_the_rule() {
    let no_repeat = screens(line(0), |main| main.constraints.no_repeat = true);
    assert_error(&no_repeat, "levels.main.constraints.no_repeat", "needs a second");
    let uses = screens(line(5), |main| main.constraints.uses.set("screen", Uses { min: 0, max: Some(4) }));
    assert_error(&uses, "levels.main.constraints.uses", "has 7 `room` room(s), and `uses` allows 4");
    let fading =
        screens(line(1), |main| main.constraints.depth_weights.set("screen", Curve(vec![[1.0, 1.0], [2.0, 0.0]])));
    assert_error(&fading, "levels.main.constraints.depth_weights", "`goal` lies at depth 2");
    let mut upright = screens(line(3), |_| {});
    upright.rooms["screen"].doors.drain(1..3);
    assert_error(&upright, "levels.main.links[0]", "`rotate` is off");
    let odd = screens(graph("a-z z-a"), |main| {
        (3..)
            .zip(&mut main.links)
            .for_each(|(length, link)| link.run = Some(Run::new(length, length, [("room", 1.0)])));
    });
    assert_error(&odd, "levels.main.links[1]", "parity");
}

#[test]
fn a_failure_names_the_rule() {
    assert_eq!(cause(&screens(graph("a-b a-c a-z"), |main| main.constraints.gap = 1.0)), Cause::Rule(Rule::Gap));
    let strip = Some(Rect { min: [0.0, -99.0], max: [4.0, 99.0] });
    assert_eq!(
        cause(&screens(graph("a-b a-c a-z"), |main| main.constraints.bounds = strip)),
        Cause::Rule(Rule::Bounds)
    );
    let dip = Curve(vec![[1.0, 1.0], [2.0, 0.0], [3.0, 1.0]]);
    assert_eq!(
        cause(&screens(line(4), |main| main.constraints.depth_weights.set("screen", dip))),
        Cause::Rule(Rule::DepthWeights)
    );

    // Only the square has doors enough for a fork, and two forks are neighbours.
    let forks = |change: &dyn Fn(&mut Recipe)| {
        let mut project = screens(graph("a-b b-c b-d c-e c-z"), change);
        project.rooms.set("hall", straight("room", 4.0, 4.0));
        cause(&project)
    };
    assert_eq!(forks(&|main| main.constraints.no_repeat = true), Cause::Rule(Rule::NoRepeat));
    assert_eq!(
        forks(&|main| main.constraints.uses.set("screen", Uses { min: 0, max: Some(1) })),
        Cause::Rule(Rule::Uses)
    );
}

#[test]
fn depth_rules_hold_where_loops_take_other_lengths() {
    let mut project = screens(graph("a-b b-c c-a c-d d-e e-c e-z"), |main| {
        main.links.iter_mut().for_each(|link| link.run = Some(Run::new(1, 4, [("room", 1.0)])));
        main.constraints.required.push(Required { room: "deep".into(), depth: [9, 9] });
        main.constraints.depth_weights.set("deep", Curve(vec![[4.0, 0.0], [5.0, 1.0]]));
    });
    project.rooms.set("deep", square("room"));
    levels(&project, "main", 30);
}
