//! Places the start room at the origin.

use smallvec::SmallVec;

use super::placer::{Miss, Placer};
use crate::geometry::{Transform, Vector};
use crate::level::ids::SlotId;
use crate::level::layout::Placement;
use crate::level::seam::Entry;
use crate::rooms::Shape;

pub(crate) fn start(placer: &mut Placer<'_>) -> Result<(), Miss> {
    let (catalogue, slot) = (placer.catalogue(), SlotId::START);
    if let Some(&Entry { placement, taken, .. }) = placer.seam.and_then(|seam| seam.entry.as_ref()) {
        placer.note(slot, placement, None);
        placer.layout.put(catalogue, placer.plan, slot, placement, placement.body(catalogue).aabb);
        placer.layout.spots[slot].taken = taken;
        return Ok(());
    }
    let (room_type, wish) = (placer.plan.slots[slot].room_type, placer.plan.slots[slot].wish);
    let wish = wish.filter(|&wish| placer.tactics.stall < 2 && placer.weigh(slot, room_type, wish, 1.0) > 0.0);
    let drawn = || {
        let choices = &catalogue.types[room_type].choices;
        let weights: SmallVec<[f64; 16]> =
            choices.iter().map(|choice| placer.weigh(slot, room_type, choice.variant, choice.weight)).collect();
        placer.random.weighted(weights.iter().copied()).map(|index| choices[index].variant)
    };
    let variant = wish.or_else(drawn).ok_or(Miss::Template(slot))?;
    let transform = Transform { turn: turn(placer, catalogue.shape(variant)), shift: Vector::ZERO };
    let placement = Placement { variant, transform, elevation: 0.0 };
    placer.try_put(slot, placement, &placement.body(catalogue), None).map_err(|_| Miss::Space(None))
}

/// The start room stands as it was drawn, unless the level needs it to face another way.
fn turn(placer: &mut Placer<'_>, shape: &Shape) -> Vector {
    let (fixed, stalled, random) = (&placer.catalogue().fixed_normals, placer.tactics.stall > 0, &mut *placer.random);
    let quarters = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y];
    if !shape.rotate {
        Vector::X
    } else if stalled && !fixed.is_empty() && random.chance(0.5) && !shape.ports.is_empty() {
        let port = &shape.ports[random.below(shape.ports.len())];
        Transform::turn_between(port.normal, -fixed[random.below(fixed.len())])
    } else if stalled && random.chance(0.5) {
        quarters[random.below(4)]
    } else if let Some((heading, _)) = placer.blueprint.rules.heading {
        let exits = shape.doors(true).iter().map(|&door| shape.port(door).normal);
        let lead = |turn: &Vector| exits.clone().map(|normal| turn.rotate(normal).dot(heading)).fold(-1.0, f64::max);
        quarters.into_iter().rev().max_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap_or(Vector::X)
    } else {
        Vector::X
    }
}
