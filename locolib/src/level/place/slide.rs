//! Chooses where sliding doors open, so that a chain of rooms spans a given offset.

use smallvec::SmallVec;

use crate::geometry::Vector;
use crate::random::Random;

/// One sliding door of the chain: opening `index` moves the chain's end by `index * step` along `along`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide {
    pub along: Vector,
    pub step: f64,
    pub count: u32,
    pub index: u32,
}

impl Slide {
    fn half(&self) -> f64 {
        self.step * f64::from(self.count - 1) / 2.0
    }
}

/// Sets each index at random among those that leave `offset` within reach of the remaining slides.
/// Gives what is left of the offset, if that is within `tolerance`.
///
/// Together the slides reach a convex region, which their directions and normals bound exactly.
pub(super) fn solve(slides: &mut [Slide], mut offset: Vector, tolerance: f64, random: &mut Random) -> Option<Vector> {
    const PARALLEL: f64 = 1e-3;
    let mut axes: SmallVec<[(Vector, f64); 8]> = SmallVec::new();
    for slide in slides.iter().filter(|slide| slide.count > 1) {
        offset -= slide.along * slide.half();
        if axes.iter().all(|(axis, _)| axis.perp_dot(slide.along).abs() > PARALLEL) {
            axes.extend([(slide.along, tolerance / 2.0), (slide.along.perp(), tolerance / 2.0)]);
        }
    }
    for (axis, reach) in &mut axes {
        *reach += slides.iter().map(|slide| axis.dot(slide.along).abs() * slide.half()).sum::<f64>();
    }
    for slide in slides.iter_mut().filter(|slide| slide.count > 1) {
        let half = slide.half();
        let (mut low, mut high) = (-half, half);
        for (axis, reach) in &mut axes {
            let share = axis.dot(slide.along);
            *reach -= share.abs() * half;
            if share.abs() > PARALLEL {
                let stretch = 1.0 / share;
                let (middle, spread) = (axis.dot(offset) * stretch, *reach * stretch.abs());
                (low, high) = (low.max(middle - spread), high.min(middle + spread));
            }
        }
        // Casts round toward zero, so both ends are counted from the side on which they are positive.
        let per_unit = 1.0 / slide.step;
        let last = (((high + half) * per_unit + 1.0 + 1e-9) as u32).checked_sub(1)?;
        let first = slide.count - ((half - low) * per_unit + 1.0 + 1e-9) as u32;
        slide.index = first + random.below(last.checked_sub(first)? as usize + 1) as u32;
        offset -= slide.along * (f64::from(slide.index) * slide.step - half);
    }
    (offset.length_squared() <= tolerance * tolerance).then_some(offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slides_span_exactly_the_offsets_within_their_reach() {
        let random = &mut Random::new(0, "test");
        let slide = |along| Slide { along, step: 1.0, count: 4, index: 0 };
        for (x, y) in (-1..9).flat_map(|x| (-1..5).map(move |y| (x, y))) {
            let (mut slides, offset) = ([Vector::X, Vector::Y, Vector::X].map(slide), Vector::new(x.into(), y.into()));
            let solved = solve(&mut slides, offset, 0.01, random).is_some();
            assert_eq!(solved, (0..=6).contains(&x) && (0..=3).contains(&y), "{x}, {y}");
            let spanned: Vector = slides.iter().map(|slide| slide.along * f64::from(slide.index)).sum();
            assert!(!solved || spanned == offset);
        }
    }
}
