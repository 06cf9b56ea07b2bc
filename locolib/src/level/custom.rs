//! Constraints that a programmer writes.

use super::compile::Catalogue;
use super::ids::SlotId;
use super::layout::{Layout, Placement};
use super::output::Level;
use super::plan::Plan;
use super::trace::Piece;
use crate::geometry::Point;

/// A rule of your own, for [`Generator::with_constraint`](super::Generator::with_constraint).
///
/// Its answers must depend only on what it is shown, or a seed will not always give the same level.
///
/// ```
/// use locolib::level::{Candidate, Constraint};
///
/// struct AboveTheSea;
///
/// impl Constraint for AboveTheSea {
///     fn name(&self) -> &str {
///         "above the sea"
///     }
///
///     fn allows(&self, room: &Candidate<'_>) -> bool {
///         room.outline().all(|corner| corner.y > -40.0)
///     }
/// }
///
/// let generator = locolib::Project::sample().generator("sector")?.with_constraint(AboveTheSea);
/// assert!(generator.generate(7)?.bounds().min[1] > -40.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Constraint: Send + Sync {
    /// What a failure calls it.
    fn name(&self) -> &str;

    /// Whether a room may stand. If not, another is tried. It is asked only of rooms that meet every other rule.
    fn allows(&self, _room: &Candidate<'_>) -> bool {
        true
    }

    /// Whether a finished level will do. If not, the seed begins again, so prefer [`allows`](Self::allows).
    fn accepts(&self, _level: &Level) -> bool {
        true
    }
}

/// A room that is about to be placed.
///
/// Rooms are not placed in order of depth, and may be taken away again. A rule between two rooms is asked
/// when the second is placed, whichever that is.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    catalogue: &'a Catalogue,
    plan: &'a Plan,
    layout: &'a Layout,
    slot: SlotId,
    placement: Placement,
}

impl<'a> Candidate<'a> {
    pub(super) fn new(
        catalogue: &'a Catalogue,
        plan: &'a Plan,
        layout: &'a Layout,
        slot: SlotId,
        placement: Placement,
    ) -> Self {
        Self { catalogue, plan, layout, slot, placement }
    }

    /// Its id, template, type, pose and elevation.
    pub fn piece(&self) -> Piece {
        self.placement.piece(self.catalogue, self.plan, self.slot)
    }

    /// The fewest doors between it and the start. A shortcut or a join that comes later may lessen that.
    pub fn depth(&self) -> u32 {
        self.plan.slots[self.slot].depth
    }

    /// Its corners in the world, counter-clockwise.
    pub fn outline(&self) -> impl Iterator<Item = Point> + use<'a> {
        let Placement { variant, transform, .. } = self.placement;
        self.catalogue.variants[variant].outline.iter().map(move |&corner| Point::of(transform.apply(corner)))
    }

    /// The lowest and the highest elevation that it fills. `None` if it fills them all.
    pub fn span(&self) -> Option<[f64; 2]> {
        Some(self.placement.span(self.catalogue)).filter(|span| span[0].is_finite())
    }

    /// The rooms that stand and will share a door with it.
    pub fn neighbours(&self) -> impl Iterator<Item = Self> {
        self.plan.neighbours(self.slot).filter_map(|slot| self.standing_at(slot))
    }

    /// Every room that stands.
    pub fn standing(&self) -> impl Iterator<Item = Self> {
        self.layout.spots.indices().filter_map(|slot| self.standing_at(slot))
    }

    fn standing_at(&self, slot: SlotId) -> Option<Self> {
        self.layout.stands(slot).then(|| Self { slot, placement: *self.layout.placement(slot), ..*self })
    }
}

impl std::fmt::Debug for Candidate<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Candidate").field(&self.piece()).finish()
    }
}
