//! Props on markers, and variants of assets.

use locolib::level::{Level, PropRule, Recipe};
use locolib::rooms::{Marker, Room};
use locolib::{Curve, Project};

use crate::support::*;

/// Ten halls in a row. The rare `stash` has two markers, and the others one unless `bare`.
fn halls(bare: bool, change: impl FnOnce(&mut Recipe)) -> Project {
    let hall = |markers, weight| Room {
        markers: vec![Marker { tag: "loot".into(), position: [2.0, 2.0], ..Marker::default() }; markers],
        asset: "hall".into(),
        weight,
        ..straight("room", 4.0, 4.0)
    };
    let mut main = line(8);
    change(&mut main);
    project([("hall", hall(usize::from(!bare), 1.0)), ("stash", hall(2, 0.02))], main)
}

fn coins(count: [u32; 2]) -> PropRule {
    PropRule::counted("loot", count, [("gold", 1.0), ("copper", 3.0)])
}

#[test]
fn counts_assets_and_chances_come_at_their_odds() {
    let dust = PropRule { count: None, chance: Some(0.5), ..coins([0, 0]) };
    let all = levels(&halls(false, |main| main.props = [("coin", coins([2, 5])), ("dust", dust)].into()), "main", 400);
    let count = |level: &Level, name: &str| level.props.iter().filter(|prop| prop.prop == name).count();
    (2..=5).for_each(|coins| assert_odds(all.iter().filter(|level| count(level, "coin") == coins).count(), 400, 0.25));
    let props = || all.iter().flat_map(|level| &level.props);
    assert_odds(props().filter(|prop| prop.asset == "gold").count(), props().count(), 0.25);
    let markers: usize = all.iter().flat_map(|level| &level.rooms).map(|room| room.markers.len()).sum();
    let dust = props().filter(|prop| prop.prop == "dust").count();
    assert_odds(dust, markers - (props().count() - dust), 0.5);
}

#[test]
fn depth_biases_a_prop() {
    let by_depth = Curve(vec![[1.0, 0.0], [2.0, 1.0], [5.0, 1.0], [6.0, 3.0]]);
    let rule = PropRule { by_depth, per_room: Some(1), ..coins([1, 1]) };
    let all = levels(&halls(false, |main| main.props.set("coin", rule)), "main", 400);
    let depths = || all.iter().map(|level| level.rooms[level.props[0].room].depth);
    assert!(depths().all(|depth| depth >= 2));
    assert_odds(depths().filter(|&depth| depth >= 6).count(), 400, 0.75);
}

#[test]
fn a_prop_moves_no_room_and_no_other_prop_unless_markers_are_short() {
    let (before, mut project) = (many(&facility(), "heist", 20), facility());
    recipe(&mut project, "heist").props.set("alarm", PropRule { tag: "vent".into(), ..coins([0, 0]) });
    recipe(&mut project, "heist").props["scrap"].assets.set("props/gear", 1.0);
    for (old, new) in before.iter().zip(many(&project, "heist", 20)) {
        let breaker = |level: &Level| level.props.iter().find(|prop| prop.prop == "breaker").cloned();
        assert_eq!((&old.rooms, &old.doors, breaker(old)), (&new.rooms, &new.doors, breaker(&new)));
    }
}

#[test]
fn the_search_sees_to_enough_markers_and_validation_to_the_impossible() {
    assert!(
        levels(&halls(true, |main| main.props.set("coin", coins([9, 9]))), "main", 10)
            .iter()
            .all(|level| uses(level, "stash") >= 5)
    );
    assert_error(
        &halls(true, |main| main.props.set("coin", coins([21, 30]))),
        "levels.main.props.coin.count",
        "at most 20",
    );
}

#[test]
fn variants_stand_in_for_an_asset_by_weight() {
    let project = halls(false, |main| main.variants.set("hall", [("hall", 3.0), ("ruin", 1.0)].into()));
    let all = levels(&project, "main", 100);
    assert_odds(all.iter().flat_map(|level| &level.rooms).filter(|room| room.asset == "ruin").count(), 1000, 0.25);
    assert!(
        all.iter()
            .all(|level| level.assets.contains(&"ruin".into()) == level.rooms.iter().any(|room| room.asset == "ruin"))
    );
}
