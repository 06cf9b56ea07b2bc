//! The units that models were made in.

use crate::models::ModelFile;

/// A project's scale, and a tolerance to suit it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Units {
    /// See [`Project::metres_per_unit`](crate::Project::metres_per_unit).
    pub metres_per_unit: f64,
    /// See [`Project::tolerance`](crate::Project::tolerance).
    pub tolerance: f64,
}

impl Units {
    /// `None` if the taller of the models have the height of a room in metres.
    pub(in crate::import) fn of<'a>(files: impl Iterator<Item = &'a ModelFile>) -> Option<Self> {
        let bounds = files.flat_map(|file| &file.models).map(|model| model.bounds());
        let mut sizes: Vec<_> = bounds.map(|[low, high]| high - low).collect();
        sizes.sort_by(|a, b| a.z.total_cmp(&b.z));
        let size = *sizes.get(sizes.len() * 2 / 3)?;
        let (metres_per_unit, tolerance) = match (size.z, size.max_element()) {
            (2000.0.., _) => (0.001, 10.0),
            (60.0.., _) => (0.01, 1.0),
            (_, 1e-3..0.4) => (100.0, 1e-4),
            _ => return None,
        };
        Some(Self { metres_per_unit, tolerance })
    }

    pub(in crate::import) fn note(self) -> String {
        let Self { metres_per_unit, tolerance } = self;
        format!(
            "by their size the models are not in metres, so `metres_per_unit` is {metres_per_unit} and `tolerance` {tolerance}"
        )
    }
}
