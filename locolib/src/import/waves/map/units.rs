//! Finds what times are in. Enemies do not come 500 seconds apart, and one table seldom has two units.

use super::evidence::typical;
use super::layout::{Layout, Mapped};
use crate::import::Fault;
use crate::import::waves::headings::Hint;
use crate::import::waves::meaning::Meaning::{self, *};
use crate::import::waves::options::Choice;
use crate::import::waves::unit::Unit;

/// What it means or, while that is open, what its heading suggests.
fn kind(column: &Mapped) -> Option<Meaning> {
    match (&column.meaning, &column.words.hint) {
        (None, Hint::Maybe(Rate)) => Some(Spacing),
        (Some(meaning), _) | (None, Hint::Maybe(meaning)) => Some(meaning.clone()).filter(Meaning::is_seconds),
        _ => None,
    }
}

/// `crowd` is how many enemies a row usually has.
fn by_size(column: &Mapped, crowd: f64) -> Option<Unit> {
    let numbers = column.numbers();
    let (usual, most) = (typical(numbers.iter().copied()), numbers.iter().copied().fold(0.0, f64::max));
    let is_round = |step: f64| numbers.iter().all(|number| number % step == 0.0);
    match kind(column).filter(|_| is_round(1.0))? {
        // No table begins after several minutes.
        Time if most < 5000.0 && numbers.len() > 2 && numbers.iter().all(|&time| time >= 300.0) => {
            Some(Unit::USUAL_FRAMES)
        }
        Time | Gap | Until | Duration | Lasts => (most >= 5000.0 && is_round(50.0)).then_some(Unit::Milliseconds),
        Spacing if usual >= 150.0 => Some(Unit::Milliseconds),
        Spacing if usual >= 10.0 && most >= 20.0 || usual >= 5.0 && usual * crowd >= 300.0 => Some(Unit::USUAL_FRAMES),
        _ => (usual >= 200.0 && is_round(10.0)).then_some(Unit::Milliseconds),
    }
}

/// Gives the likeliest unit to each column of times that names none and does not look like seconds.
pub(super) fn guess(layout: &mut Layout) {
    // Beside fractions of a second, a wait of 300 is five minutes.
    let has_fractions = |own: &Mapped| own.words.unit.is_none() && own.numbers().iter().any(|time| time.fract() != 0.0);
    let is_in_seconds = layout.columns.iter().any(|column| kind(column).is_some() && has_fractions(column));
    let crowd = typical(layout.counts().flat_map(Mapped::numbers));
    let by_size = |column: &Mapped| {
        by_size(column, crowd)
            .filter(|_| !is_in_seconds || kind(column) == Some(Spacing) || typical(column.numbers()) >= 500.0)
    };
    let own = |column: &Mapped| column.unit.or_else(|| by_size(column));
    let is_fine = |unit: &Unit| matches!(unit, Unit::Milliseconds | Unit::Frames(_));
    let unnamed = layout.columns.iter().filter(|column| column.words.unit.is_none());
    let of_table = unnamed.filter_map(own).filter(is_fine).min_by_key(|unit| *unit != Unit::Milliseconds);
    for column in layout.columns.iter_mut().filter(|column| column.unit.is_none()) {
        let least = match (kind(column), of_table) {
            (None, _) => continue,
            (Some(Time | Until | Duration | Lasts), Some(Unit::Milliseconds)) => 2000.0,
            (Some(Time | Until | Duration | Lasts), _) => 600.0,
            (_, Some(Unit::Milliseconds)) => 50.0,
            _ => 30.0,
        };
        let is_large = column.numbers().iter().any(|&number| number >= least);
        column.unit = of_table.filter(|_| is_large).or_else(|| by_size(column));
    }
}

/// A guess is a doubt, and so is the length of a frame.
pub(super) fn ask(layout: &mut Layout) {
    guess(layout);
    for index in layout.find(|column| column.is_read() && kind(column).is_some() && !column.is_unit_chosen) {
        let (unit, why) = match (layout.columns[index].unit, layout.columns[index].words.unit) {
            (Some(unit), None) => (unit, "its times may not be seconds"),
            (Some(unit @ Unit::Frames(_)), _) => (unit, "it is in frames or turns, whose length is not known"),
            _ => continue,
        };
        let others = [Unit::Milliseconds, Unit::USUAL_FRAMES, Unit::Seconds].into_iter().filter(|own| *own != unit);
        let answers = [unit].into_iter().chain(others).map(|unit| Choice::Unit(layout.name_of(index), unit)).collect();
        layout.raise(index, Fault::new(why, "give its unit: `ms`, `s`, or frames such as `60fps`"), answers);
    }
}
