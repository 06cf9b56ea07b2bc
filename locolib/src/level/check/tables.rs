//! Checks of the ranges and weighted tables that many fields of a recipe have.

use std::fmt::Display;

use crate::Named;
use crate::geometry::Polygon;
use crate::problem::{Path, Problems};
use crate::rooms::Kit;

/// `what` is the range's noun, such as "length".
pub(super) fn check_range<T: PartialOrd + Display>(at: Path, what: &str, [min, max]: [T; 2], problems: &mut Problems) {
    if min > max {
        problems.error(at, format!("the least {what}, {min}, is above the greatest, {max}"), "swap them");
    }
}

pub(super) fn check_elevations(at: Path, range: [f64; 2], problems: &mut Problems) {
    let limit = Polygon::MAX_COORDINATE;
    if range.into_iter().all(|end| problems.check_number(at.clone(), end, -limit..=limit)) {
        check_range(at, "elevation", range, problems);
    }
}

/// `what` is what the table holds, such as "room type".
pub(super) fn check_weights(at: &Path, what: &str, table: &Named<f64>, drawn_from: bool, problems: &mut Problems) {
    for (name, weight) in table {
        problems.check_number(at.key(name), *weight, 0.0..);
    }
    if drawn_from && table.values().all(|weight| *weight == 0.0) {
        let noun = what.rsplit(' ').next().unwrap_or(what);
        let message = format!("no {noun} has a weight above 0, so nothing can be drawn");
        problems.error(at.clone(), message, format!("give at least one {what} a weight"));
    }
}

pub(super) fn check_types(at: &Path, kit: Kit<'_>, types: &Named<f64>, drawn_from: bool, problems: &mut Problems) {
    for name in types.names() {
        problems.check_name(at.key(name), "room type", name, kit.room_types);
    }
    check_weights(at, "room type", types, drawn_from, problems);
}

pub(super) fn check_type_list(at: &Path, kit: Kit<'_>, types: &[String], problems: &mut Problems) {
    for (index, name) in types.iter().enumerate() {
        problems.check_name(at.index(index), "room type", name, kit.room_types);
    }
}
