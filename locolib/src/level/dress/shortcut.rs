//! A branch that rejoins is a loop whose far end is free to choose.

use smallvec::SmallVec;

use super::zones::Zones;
use crate::geometry::Aabb;
use crate::level::ids::{BranchId, SlotId, each};
use crate::level::parameters::PARAMETERS;
use crate::level::place::{Placer, Scratch, close};
use crate::level::plan::{Hop, draw_types};

/// The most lengths that are tried toward one room.
const LENGTHS: usize = 8;

/// Tries to lead a branch of a rule from `host` into a room at least `apart` doors away. Later rounds try harder.
pub(super) fn rejoin(
    placer: &mut Placer<'_>,
    zones: &Zones,
    rule: usize,
    host: SlotId,
    apart: u32,
    round: u32,
    scratch: &mut Scratch,
) -> Option<BranchId> {
    let (blueprint, spec) = (placer.blueprint, &placer.blueprint.extras.branches[rule]);
    placer.tactics.stall = 2 * round;
    for target in targets(placer, zones, rule, host, apart) {
        let [least, most] = spec.length;
        let mut lengths: SmallVec<[usize; LENGTHS]> = if most - least < LENGTHS {
            (least..=most).collect()
        } else {
            (0..LENGTHS).map(|_| placer.random.within(spec.length)).collect()
        };
        placer.random.shuffle(&mut lengths);
        for length in lengths {
            let mark = placer.plan.mark();
            let branch = placer.plan.add_branch(rule, spec, host, length, Some(target));
            placer.layout.grow(placer.plan);
            placer.log.work += length as u64;
            let planned = placer.plan.branches[branch].clone();
            draw_types(blueprint, placer.plan, host, planned.rooms, placer.random);
            let hops: SmallVec<[Hop; 12]> = each(planned.edges).map(|edge| placer.plan.hop(edge, true)).collect();
            if close(placer, &hops, scratch).is_ok() {
                return Some(branch);
            }
            placer.layout.roll_back(placer.plan, mark);
        }
    }
    None
}

/// A few rooms with a free door that are near in space, far enough in doors, and behind no lock that `host` is not.
fn targets(placer: &mut Placer<'_>, zones: &Zones, rule: usize, host: SlotId, apart: u32) -> Vec<SlotId> {
    let (catalogue, plan, layout) = (placer.catalogue(), &*placer.plan, &*placer.layout);
    let spec = &placer.blueprint.extras.branches[rule];
    let (mut near, mut ring) = (rustc_hash::FxHashSet::default(), vec![host]);
    for _ in 0..apart {
        ring.retain(|&slot| near.insert(slot));
        let edges = ring.iter().flat_map(|&slot| plan.edges_at(slot).map(move |edge| (slot, edge)));
        ring = edges
            .filter(|&(_, edge)| !plan.is_shortcut(edge))
            .map(|(slot, edge)| plan.edges[edge].beyond(slot))
            .collect();
        if ring.is_empty() {
            break;
        }
    }

    let types = placer.blueprint.menus[spec.menu].types().map(|room_type| &catalogue.types[room_type]);
    let (stride, rise) = types.fold((0.0, 0.0), |(stride, rise), spec| (spec.stride.max(stride), spec.rise.max(rise)));
    let rooms = spec.length[1] as f64;
    let (reach, rise) = (PARAMETERS.easy_reach * stride * (rooms + 1.0), rise * rooms + catalogue.tolerance);
    let (around, [low, high]): (Aabb, _) = (layout.body(catalogue, host).aabb, layout.placement(host).span(catalogue));
    let mut found = Vec::new();
    layout.find::<()>(&around.grown(reach), [low - rise, high + rise], |other| {
        let [bottom, top] = layout.placement(other).span(catalogue);
        let is_safe = || if spec.one_way { zones.comes_first(other, host) } else { zones.are_one(other, host) };
        let is_open = placer.takes_extras(other) && layout.free_doors(catalogue, other, false).next().is_some();
        found.extend(
            (is_open && bottom < high + rise && top > low - rise && !near.contains(&other) && is_safe())
                .then_some(other),
        );
        None
    });
    placer.log.work += (near.len() + found.len()) as u64 / 4;
    found.sort_unstable();
    placer.random.shuffle(&mut found);
    found.truncate(PARAMETERS.rejoin_targets);
    found
}
