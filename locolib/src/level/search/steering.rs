//! Which way a new room should lead, where any way would fit now but most end badly later.

use super::progress::Progress;
use crate::geometry::Vector;
use crate::level::ids::SlotId;
use crate::level::layout::Layout;
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Placer, Steer};
use crate::level::plan::{Hop, Order};

#[derive(Default)]
pub(super) struct Steering {
    pub order: Order,
    /// How firmly a long line is steered outward. It rises with each stall, and eases without.
    firmness: u32,
}

impl Steering {
    pub fn new(order: Order) -> Self {
        Self { order, firmness: 0 }
    }

    pub fn tighten(&mut self) {
        self.firmness = (self.firmness + 1).min(PARAMETERS.most_steering);
    }

    #[inline]
    pub fn ease(&mut self) {
        self.firmness -= u32::from(self.firmness > 1);
    }

    /// Along the designer's heading; else away from the other branches, or from the rest of a long line.
    /// Also gives whether the direction matters more than the room that the slot wishes for.
    #[inline]
    pub fn steer(&self, placer: &mut Placer<'_>, progress: &Progress, hop: Hop, stall: u32) -> Option<(Steer, bool)> {
        let (rules, sharpness) = (&placer.blueprint.rules, 2 + self.firmness / 2);
        if let Some((heading, strength)) = rules.heading
            && placer.random.chance(strength)
            && stall < 16
        {
            return Some((Steer { heading, sharpness }, true));
        }
        if self.order == Order::Spread {
            let dead_ends = placer.plan.slots[hop.to].step.map_or(0, |step| progress.dead_ends(step));
            let sharpness = PARAMETERS.spread_sharpness.saturating_sub(dead_ends + stall / 64);
            let heading = (sharpness > 0).then(|| repulsion(placer, progress, hop.from))?.try_normalize()?;
            return Some((Steer { heading, sharpness }, false));
        }
        let odds = (0.5 + 0.1 * f64::from(self.firmness)).min(0.95);
        if self.firmness == 0 || rules.bounds.is_some() || !placer.random.chance(odds) {
            return None;
        }
        let away_from = |rooms: &Layout| (placer.layout.centre(hop.from) - rooms.centre_of_all()).normalize_or_zero();
        let from_behind = placer.seam.map_or(Vector::ZERO, |seam| away_from(&seam.behind));
        let heading = match placer.seam {
            Some(_) => away_from(placer.layout) + from_behind,
            None => placer.layout.centre(hop.from) - placer.layout.centre_of_all(),
        };
        let heading = heading.try_normalize()?;
        let firm = if stall > 0 { PARAMETERS.substitute_steering } else { PARAMETERS.most_steering };
        Some((Steer { heading, sharpness }, self.firmness >= firm))
    }
}

/// A potential field: each room pushes with its own weight and that of all that is yet to be built on it, and with a
/// force that falls with distance. Such a flow keeps its density, so each branch gets space in step with its size.
fn repulsion(placer: &mut Placer<'_>, progress: &Progress, from: SlotId) -> Vector {
    let (layout, schedule) = (&*placer.layout, &progress.schedule);
    let (here, stride) = (layout.centre(from), schedule.steps.len().div_ceil(PARAMETERS.repelling_rooms));
    let width = placer.catalogue().cells.width / 2.0;
    let (mut force, mut total) = (Vector::ZERO, 0.0);
    for id in schedule.steps.indices().skip(placer.random.below(stride)).step_by(stride) {
        let Some(hop) = schedule.hops_of(id).first() else { continue };
        let (slot, load) =
            if progress.is_done(id) { (hop.to, 1.0) } else { (hop.from, f64::from(placer.plan.slots[hop.to].load)) };
        if layout.stands(slot) {
            // What is yet to be built will lie ahead of where it begins.
            let outward = || (layout.centre(slot) - layout.centre(SlotId::START)).normalize_or_zero();
            let ahead = if load > 1.0 && slot != from {
                outward() * (PARAMETERS.look_ahead * width * load.sqrt())
            } else {
                Vector::ZERO
            };
            let away = here - layout.centre(slot) - ahead;
            force += away * (load / (away.length_squared() + 0.01 * width * width));
            total += load;
        }
    }
    placer.log.work += (schedule.steps.len() / stride / 32) as u64;
    // Each side of the bounds pushes like a mirror image of the level behind it.
    if let Some(bounds) = placer.blueprint.rules.bounds {
        let centre = layout.centre_of_all();
        let [low, high] = [bounds.min, bounds.max].map(|side| 2.0 * side - centre);
        for image in [centre.with_x(low.x), centre.with_x(high.x), centre.with_y(low.y), centre.with_y(high.y)] {
            let away = here - image;
            force += away * (total / (away.length_squared() + placer.catalogue().tolerance));
        }
    }
    force
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::rig::{Rig, square};

    #[test]
    fn the_end_of_a_straight_line_is_pushed_straight_on() {
        let mut rig = Rig::new(&[square(&[0, 2], false)], &[("a", "b", 4)]);
        let mut progress = Progress::new(rig.schedule.clone());
        for step in rig.schedule.steps.indices().take(4) {
            rig.take(step.index());
            progress.succeed(step);
        }
        let end = SlotId::new(3);
        let along = (rig.layout.centre(end) - rig.layout.centre(SlotId::START)).normalize();
        assert!(repulsion(&mut rig.placer(), &progress, end).normalize().abs_diff_eq(along, 1e-9));
    }
}
