//! Sets of elevations, as sorted ranges.

/// Beyond this many ranges the narrowest gaps are filled, so that a set only ever grows.
const MOST_RANGES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Elevations(Vec<[f64; 2]>);

impl Elevations {
    pub fn between(range: [f64; 2]) -> Self {
        Self(vec![range])
    }

    pub fn union(ranges: impl Iterator<Item = [f64; 2]>) -> Self {
        let mut ranges: Vec<_> = ranges.collect();
        ranges.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut gap = 1e-6;
        loop {
            ranges.dedup_by(|later, earlier| {
                let touches = later[0] - earlier[1] <= gap;
                earlier[1] = if touches { earlier[1].max(later[1]) } else { earlier[1] };
                touches
            });
            if ranges.len() <= MOST_RANGES {
                return Self(ranges);
            }
            gap *= 4.0;
        }
    }

    /// Each of its elevations plus each of `offsets`.
    pub fn shifted(&self, offsets: impl Iterator<Item = f64>) -> Self {
        Self::union(offsets.flat_map(|offset| self.0.iter().map(move |range| range.map(|end| end + offset))))
    }

    /// Its own elevations that lie within `slack` of the other's.
    pub fn within(&self, other: &Self, slack: f64) -> Self {
        let pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        let shared = pairs.map(|(a, b)| [a[0].max(b[0] - slack), a[1].min(b[1] + slack)]);
        Self::union(shared.filter(|[low, high]| low <= high))
    }

    pub fn ranges(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.iter().copied()
    }

    /// Its lowest and its highest. `None` if it is empty.
    pub fn hull(&self) -> Option<[f64; 2]> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    #[inline]
    pub fn contains(&self, elevation: f64, slack: f64) -> bool {
        let next = self.0.get(self.0.partition_point(|range| range[1] + slack < elevation));
        next.is_some_and(|range| range[0] - slack <= elevation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_flights_of_stairs_reach_every_other_floor() {
        let flight = || [-5.0, 5.0].into_iter();
        let reached = Elevations::between([0.0, 0.0]).shifted(flight()).shifted(flight());
        assert_eq!(reached, Elevations(vec![[-10.0; 2], [0.0; 2], [10.0; 2]]));
        assert!(reached.contains(10.005, 0.01) && !reached.contains(5.0, 0.01));
        assert_eq!(reached.within(&Elevations::between([4.0, 6.0]), 0.01).hull(), None);
    }

    #[test]
    fn a_crowded_set_loses_no_elevation() {
        let squares = (0..200).map(|step| f64::from(step * step));
        let set = Elevations::between([0.0, 0.0]).shifted(squares.clone());
        assert!(set.0.len() <= MOST_RANGES && squares.into_iter().all(|square| set.contains(square, 0.0)));
    }
}
