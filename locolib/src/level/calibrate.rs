//! Makes up for the rooms that the search loses.
//!
//! Trading keeps a level's rooms as they were drawn, but in a crowded tree some large rooms fit nowhere and give way to
//! small ones. A few pilot levels measure that loss, and the rooms that suffer it are then wished for that much more
//! often. It follows from the recipe and the kit alone, so every machine finds the same factors.

use std::sync::Arc;

use super::attempt::{Attempt, Setup};
use super::blueprint::Blueprint;
use super::compile::Choice;
use super::ids::{IndexVec, RoomTypeId, VariantId, index_vec};
use super::parameters::PARAMETERS;
use super::plan::Origin;

/// The pilots stop after so many rooms if the search lost under a thirtieth of them.
const GLANCE: usize = 120;
/// A room that gets less than this share of its due mostly cannot stand, and wishing for it would only slow the search.
const HOPELESS: f64 = 0.45;
/// Where more than this share of a type is such rooms, the rooms around a slot decide what it is.
const DICTATED: f64 = 0.4;
/// The least and the greatest factor on a weight.
const FACTORS: [f64; 2] = [0.25, 4.0];

/// What the pilots' runs and branches had.
struct Tally {
    /// By type: its rooms, and by variant how often one gave way and how often one stood in.
    types: IndexVec<RoomTypeId, (usize, IndexVec<VariantId, [u32; 2]>)>,
    rooms: usize,
    lost: usize,
    work: u64,
}

/// Sets the wish weights of a recipe that is mostly a line or a tree. A loop takes whatever rooms close it.
pub(super) fn calibrate(setup: &mut Setup) {
    let blueprint = &setup.blueprint;
    let topology = blueprint.expand(0);
    let runs = blueprint.graph.links.iter().filter(|link| link.length[1] > 0).map(|link| link.menu);
    let mut types = runs
        .chain(blueprint.extras.branches.iter().map(|rule| rule.menu))
        .flat_map(|menu| blueprint.menus[menu].types());
    let has_choice = types.any(|room_type| blueprint.catalogue.types[room_type].choices.len() > 1);
    drop(types);
    if !has_choice || topology.is_tangled || blueprint.typical_rooms() > PARAMETERS.pilot_rooms {
        return;
    }
    let mut first_cost = None;
    for round in 0..PARAMETERS.pilot_rounds {
        let tally = fly(setup, round);
        let cost = tally.work as f64 / tally.rooms.max(1) as f64;
        let Some(blueprint) = Arc::get_mut(&mut setup.blueprint) else { return };
        if cost > 3.0 * *first_cost.get_or_insert(cost) {
            return blueprint
                .catalogue
                .types
                .iter_mut()
                .for_each(|spec| spec.set_wishes(|choice| (choice.weight * choice.wish).sqrt()));
        }
        if !correct(blueprint, &tally) {
            return;
        }
    }
}

fn fly(setup: &Setup, round: u64) -> Tally {
    let catalogue = &setup.blueprint.catalogue;
    let types = catalogue.types.iter().map(|_| (0, index_vec![[0; 2]; catalogue.variants.len()])).collect();
    let mut tally = Tally { types, rooms: 0, lost: 0, work: 0 };
    for seed in round << 32.. {
        let mut attempt = Attempt::new(&setup.blueprint, seed, None, 1.0);
        let topology = setup.blueprint.expand(seed);
        let rooms = attempt.pilot(setup, PARAMETERS.pilot_work.saturating_sub(tally.work));
        for (slot, spot) in rooms.into_iter().flat_map(|(plan, layout)| plan.slots.iter().zip(&layout.spots)) {
            let counts = matches!(slot.origin, Origin::Branch(_))
                || matches!(slot.origin, Origin::Run(link) if !topology.on_loop[link]);
            let Some(wish) = slot.wish.filter(|_| counts) else {
                continue;
            };
            let (count, moves) = &mut tally.types[slot.room_type];
            (*count, tally.rooms) = (*count + 1, tally.rooms + 1);
            let is_other = u32::from(wish != spot.placement.variant);
            moves[wish][0] += is_other;
            moves[spot.placement.variant][1] += is_other;
            tally.lost +=
                usize::from(catalogue.variants[wish].template != catalogue.variants[spot.placement.variant].template);
        }
        tally.work += attempt.log().work;
        let is_clear = tally.rooms >= GLANCE && 30 * tally.lost < tally.rooms;
        if is_clear || tally.rooms >= PARAMETERS.pilot_rooms || tally.work >= PARAMETERS.pilot_work {
            break;
        }
    }
    tally
}

/// Gives whether any room was off its share by more than chance explains.
fn correct(blueprint: &mut Blueprint, tally: &Tally) -> bool {
    let mut is_off = false;
    for (spec, (count, moves)) in
        blueprint.catalogue.types.iter_mut().zip(&tally.types).filter(|(_, (count, _))| *count > 0)
    {
        let (weights, wishes) = (spec.total_weight(), spec.choices.iter().map(|choice| choice.wish).sum::<f64>());
        // The wishes' own luck is known, so it is left out.
        let delivered = |choice: &Choice| {
            choice.wish / wishes
                + (f64::from(moves[choice.variant][1]) - f64::from(moves[choice.variant][0])) / *count as f64
        };
        let is_hopeless = |choice: &Choice| delivered(choice) < HOPELESS * choice.weight / weights;
        let others = spec.choices.iter().filter(|choice| !is_hopeless(choice));
        let scale = others.clone().map(delivered).sum::<f64>() / others.map(|choice| choice.weight).sum::<f64>();
        let hopeless: f64 = spec.choices.iter().filter(|choice| is_hopeless(choice)).map(|choice| choice.weight).sum();
        spec.is_dictated |= *count >= GLANCE / 4 && hopeless > DICTATED * weights;
        spec.set_wishes(|choice| {
            let (due, noise) = (choice.weight * scale, f64::from(moves[choice.variant].iter().sum::<u32>()).sqrt());
            let miss = (delivered(choice) - due).abs();
            if is_hopeless(choice) || miss < 0.1 * due || miss * (*count as f64) < 2.0 * noise {
                return choice.wish;
            }
            is_off = true;
            let ratio = due / delivered(choice);
            (choice.wish * ratio * ratio.sqrt().sqrt()).clamp(FACTORS[0] * choice.weight, FACTORS[1] * choice.weight)
        });
    }
    is_off
}
