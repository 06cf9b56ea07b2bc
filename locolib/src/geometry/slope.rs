//! The ramp that joins a room's doors at several elevations. Blockouts and navigation meshes have the same one.

use super::{Vector, edges};

/// The most rise for each unit of a floor that slopes as a whole. Engines' characters climb up to 45°.
const STEEPEST: f64 = 0.9;
/// The level floor in front of a door, in metres.
const LANDING: f64 = 1.5;

/// The doorways of a room that have one sill.
#[derive(Clone, Debug)]
pub(crate) struct Storey {
    pub sill: f64,
    /// Both ends of each.
    pub ends: Vec<Vector>,
}

impl Storey {
    /// Sills that differ by less than this many metres are level.
    pub const LEVEL: f64 = 0.02;
}

/// A floor whose elevation depends only on the distance along `uphill`.
#[derive(Clone, Debug)]
pub(crate) struct Slope {
    pub uphill: Vector,
    /// Distances, each with the elevation there. It is level before the first and after the last.
    pub knots: Vec<[f64; 2]>,
    steepness: f64,
}

impl Slope {
    /// `storeys` are two or more, from the lowest up, and `metre` is the length of one. `None` if no slope joins them.
    pub fn gentlest(outline: &[Vector], storeys: &[Storey], metre: f64) -> Option<Self> {
        let middle = |storey: &Storey| storey.ends.iter().sum::<Vector>() / storey.ends.len() as f64;
        let slope = |uphill: Vector| {
            let mut slope = Self { uphill, knots: Vec::new(), steepness: 0.0 };
            for pair in storeys.windows(2) {
                let [lower, upper] = [&pair[0], &pair[1]].map(|it| it.ends.iter().map(|end| end.dot(uphill)));
                let (foot, head) = (lower.fold(f64::MIN, f64::max), upper.fold(f64::MAX, f64::min));
                let (rise, run) = (pair[1].sill - pair[0].sill, head - foot);
                let landing = ((run - rise / STEEPEST) / 3.0).clamp(0.0, LANDING * metre);
                slope.knots.extend([[foot + landing, pair[0].sill], [head - landing, pair[1].sill]]);
                slope.steepness = slope.steepness.max((run > Storey::LEVEL * metre).then_some(rise / run)?);
            }
            Some(slope)
        };
        // A slope that is square to a wall looks meant, so the direct one must be clearly gentler to win.
        let direct = (middle(storeys.last()?) - middle(&storeys[0])).try_normalize();
        let direct = direct.and_then(slope).map(|slope| (1.2 * slope.steepness, slope));
        let square = edges(outline).filter_map(|(from, to)| slope((from - to).perp().try_normalize()?));
        let slopes = square.map(|slope| (slope.steepness, slope)).chain(direct);
        slopes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, slope)| slope)
    }

    pub fn can_be_walked(&self) -> bool {
        self.steepness <= STEEPEST
    }

    pub fn elevation_at(&self, point: Vector) -> f64 {
        let distance = point.dot(self.uphill);
        let next = self.knots.partition_point(|knot| knot[0] < distance).clamp(1, self.knots.len() - 1);
        let ([from, low], [to, high]) = (self.knots[next - 1], self.knots[next]);
        if distance >= to { high } else { low + (high - low) * ((distance - from) / (to - from)).max(0.0) }
    }
}
