//! Checks that each of a recipe's constraints makes sense by itself.

use super::tables::{check_elevations, check_range, check_type_list};
use crate::Named;
use crate::geometry::{Collider, Polygon};
use crate::level::recipe::{Constraints, Uses};
use crate::problem::{Path, Problems};
use crate::rooms::Kit;

/// Gives the keep-out areas, each with the elevations that it fills.
pub(crate) fn constraints(
    at: &Path,
    kit: Kit<'_>,
    constraints: &Constraints,
    tolerance: f64,
    problems: &mut Problems,
) -> Vec<(Collider, [f64; 2])> {
    check_room_uses(&at.field("uses"), kit, &constraints.uses, problems);
    for (name, uses) in &constraints.type_uses {
        problems.check_name(at.field("type_uses").key(name), "room type", name, kit.room_types);
        check_uses(at.field("type_uses").key(name), uses, problems);
    }
    for (name, neighbours) in &constraints.neighbours {
        let at = at.field("neighbours").key(name);
        check_type_list(&at.field("only"), kit, &neighbours.only, problems);
        check_type_list(&at.field("never"), kit, &neighbours.never, problems);
        problems.check_name(at, "room type", name, kit.room_types);
    }
    check_type_list(&at.field("no_keys"), kit, &constraints.no_keys, problems);
    for (name, curve) in &constraints.depth_weights {
        let at = at.field("depth_weights").key(name);
        problems.check_name(at.clone(), "room", name, kit.rooms);
        curve.validate(&at, 0.0..=1e12, problems);
    }
    for (index, required) in constraints.required.iter().enumerate() {
        let at = at.field("required").index(index);
        problems.check_name(at.field("room"), "room", &required.room, kit.rooms);
        check_range(at.field("depth"), "depth", required.depth, problems);
    }
    if let Some(bounds) = constraints.bounds {
        let at = at.field("bounds");
        let finite = bounds.min.into_iter().chain(bounds.max).all(|value| problems.check_number(at.clone(), value, ..));
        if finite && bounds.size().iter().any(|side| *side <= 0.0) {
            problems.error(at, "the bounds have no area", "put `min` below and to the left of `max`");
        }
    }
    problems.check_number(at.field("gap"), constraints.gap, 0.0..=Polygon::MAX_COORDINATE);
    if let Some(heading) = &constraints.heading {
        problems.check_number(at.field("heading").field("degrees"), heading.degrees, ..);
        problems.check_number(at.field("heading").field("strength"), heading.strength, 0.0..=1.0);
    }

    let areas = constraints.keep_out.iter().enumerate();
    let mut areas: Vec<_> =
        areas.map(|(index, outline)| (at.field("keep_out").index(index), outline, [f64::MIN, f64::MAX])).collect();
    for (index, volume) in constraints.keep_out_volumes.iter().enumerate() {
        let at = at.field("keep_out_volumes").index(index);
        check_elevations(at.field("elevation"), volume.elevation, problems);
        areas.push((at.field("outline"), &volume.outline, volume.elevation));
    }
    let area = |(at, outline, span): (Path, &Vec<[f64; 2]>, _)| {
        let collider = Polygon::new(outline.iter().copied()).and_then(|polygon| Collider::shrunk(&polygon, tolerance));
        Some((problems.check_shape(&at, collider)?, span))
    };
    areas.into_iter().filter_map(area).collect()
}

pub(super) fn check_room_uses(at: &Path, kit: Kit<'_>, all: &Named<Uses>, problems: &mut Problems) {
    for (name, uses) in all {
        problems.check_name(at.key(name), "room", name, kit.rooms);
        check_uses(at.key(name), uses, problems);
    }
}

fn check_uses(at: Path, uses: &Uses, problems: &mut Problems) {
    if let Some(max) = uses.max.filter(|max| *max < uses.min) {
        problems.error(at, format!("the least uses, {}, are above the most, {max}", uses.min), "swap them");
    }
}
