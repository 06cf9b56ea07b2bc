//! Makes up for the rooms that the search loses.
//!
//! Trading keeps a level's rooms as they were drawn, but in a crowded tree some large rooms fit nowhere and give way to
//! small ones, and a tight corner never fits between two wide rooms. A few pilot levels measure that. A room is then
//! not wished for between the types where it never stood, and is wished for more often elsewhere by as much as it was
//! lost. It follows from the recipe and the kit alone, so every machine finds the same factors.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::attempt::{Attempt, Setup};
use super::blueprint::Blueprint;
use super::compile::{ChoiceSet, Setting, TypeSpec};
use super::ids::{IndexVec, RoomTypeId, VariantId, index_vec};
use super::parameters::PARAMETERS;
use super::plan::Origin;

/// The pilots may stop after so many rooms, if each stands about as often as it is wished for.
const GLANCE: usize = 120;
/// A room is unfit for a setting if it never stood there, though it was due so many times.
const NEVER_IN: f64 = 8.0;
/// A room that stands less often than this for each wish mostly cannot, and more wishes would only slow the search.
const HOPELESS: f64 = 0.45;
/// Where more than this share of a type is such rooms, the rooms around a slot decide what it is.
const DICTATED: f64 = 0.4;
/// Where more than this share of all rooms gives way, as in a kit that curls up, other wishes make the shares no better.
const OVERRULED: f64 = 0.25;
/// The least and the greatest factor on a weight.
const FACTORS: [f64; 2] = [0.25, 32.0];

/// What the pilots had, but for the runs on loops.
struct Tally {
    types: IndexVec<RoomTypeId, OfType>,
    rooms: usize,
    work: u64,
}

/// A kind of slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// A node has none. It may be a room's only chance, so no room is ruled out there.
    setting: Option<Setting>,
    needs: [u32; 2],
}

#[derive(Clone, Copy, Default)]
struct Moves {
    wished: f64,
    gave_way: f64,
    stood_in: f64,
}

impl Moves {
    fn standard_error(self) -> f64 {
        (self.gave_way + self.stood_in).sqrt()
    }

    fn are_harmless(self) -> bool {
        (self.gave_way - self.stood_in).abs() + 1.5 * self.standard_error() <= 0.2 * self.wished
    }
}

#[derive(Clone)]
struct OfType {
    /// How many slots each place had, and the rooms that stood in them.
    places: BTreeMap<Place, (f64, ChoiceSet)>,
    moves: IndexVec<VariantId, Moves>,
}

/// Sets the wish weights of a recipe that is mostly a line or a tree. A loop takes whatever rooms close it.
pub(super) fn calibrate(setup: &mut Setup) {
    let blueprint = &setup.blueprint;
    let runs = blueprint.graph.links.iter().filter(|link| link.length[1] > 0).map(|link| link.menu);
    let has_choice = runs
        .chain(blueprint.extras.branches.iter().map(|rule| rule.menu))
        .flat_map(|menu| blueprint.menus[menu].types())
        .chain(blueprint.graph.nodes.iter().map(|node| node.room_type))
        .any(|room_type| blueprint.catalogue.types[room_type].choices.len() > 1);
    if !has_choice || blueprint.expand(0).is_tangled || blueprint.typical_rooms() > PARAMETERS.pilot_rooms {
        return;
    }
    let mut first_cost = None;
    for round in 0..PARAMETERS.pilot_rounds {
        let tally = fly(setup, round);
        let cost = tally.work as f64 / tally.rooms.max(1) as f64;
        let Some(Blueprint { catalogue, .. }) = Arc::get_mut(&mut setup.blueprint) else { return };
        if cost > 3.0 * *first_cost.get_or_insert(cost) {
            return catalogue
                .types
                .iter_mut()
                .for_each(|spec| spec.set_wishes(|choice| (choice.weight * choice.wish).sqrt()));
        }
        let gave_way: f64 = tally.types.iter().flat_map(|own| &own.moves).map(|moves| moves.gave_way).sum();
        let is_overruled = gave_way > OVERRULED * tally.rooms as f64;
        let corrected = catalogue.types.iter_mut().zip(&tally.types).filter(|(_, own)| !own.places.is_empty());
        if corrected.map(|(spec, own)| correct(spec, own, is_overruled)).filter(|&was_off| was_off).count() == 0 {
            return;
        }
    }
}

fn fly(setup: &Setup, round: u64) -> Tally {
    let catalogue = &setup.blueprint.catalogue;
    let none = OfType { places: BTreeMap::new(), moves: index_vec![Moves::default(); catalogue.variants.len()] };
    let mut tally = Tally { types: index_vec![none; catalogue.types.len()], rooms: 0, work: 0 };
    for seed in round << 32.. {
        let mut attempt = Attempt::new(&setup.blueprint, seed, None, 1.0);
        let topology = setup.blueprint.expand(seed);
        let rooms = attempt.pilot(setup, PARAMETERS.pilot_work.saturating_sub(tally.work));
        for (plan, layout, id) in
            rooms.into_iter().flat_map(|(plan, layout)| plan.rooms().map(move |id| (plan, layout, id)))
        {
            let (slot, variant) = (&plan.slots[id], layout.placement(id).variant);
            let setting = match slot.origin {
                Origin::Node(_) => None,
                Origin::Run(link) if topology.on_loop[link] => continue,
                _ => Some(plan.setting_of(id)),
            };
            let Some(wish) = slot.wish else { continue };
            let OfType { places, moves } = &mut tally.types[slot.room_type];
            let (count, stood) = places.entry(Place { setting, needs: slot.needs }).or_default();
            *count += 1.0;
            stood.insert(catalogue.types[slot.room_type].index_of(variant));
            moves[wish].wished += 1.0;
            moves[wish].gave_way += f64::from(wish != variant);
            moves[variant].stood_in += f64::from(wish != variant);
            tally.rooms += 1;
        }
        tally.work += attempt.log().work;
        let is_clear =
            tally.rooms >= GLANCE && tally.types.iter().flat_map(|own| &own.moves).all(|moves| moves.are_harmless());
        if is_clear || tally.rooms >= PARAMETERS.pilot_rooms || tally.work >= PARAMETERS.pilot_work {
            break;
        }
    }
    tally
}

/// By choice, how many wishes it can expect among the pilots' slots.
fn expected_wishes(spec: &TypeSpec, tally: &OfType) -> Vec<f64> {
    let is_unfit = |place: Place, index| place.setting.is_some_and(|setting| spec.unfit_in(setting).has(index));
    shares(spec, tally, |place, index| if is_unfit(place, index) { 0.0 } else { spec.choices[index].wish })
}

/// By choice, its share of the pilots' slots that it has doors enough for, given its weight in each place.
fn shares(spec: &TypeSpec, tally: &OfType, weight: impl Fn(Place, usize) -> f64) -> Vec<f64> {
    let mut shares = vec![0.0; spec.choices.len()];
    for (&place, (count, _)) in &tally.places {
        let hosts = spec.choices.iter().map(|choice| choice.capacity.hosts(place.needs));
        let weights = hosts.enumerate().map(|(index, hosts)| if hosts { weight(place, index) } else { 0.0 });
        let total = weights.clone().sum::<f64>().max(f64::MIN_POSITIVE);
        shares.iter_mut().zip(weights).for_each(|(share, weight)| *share += count * (weight / total));
    }
    shares
}

/// Gives whether any room was off its share by more than chance explains.
fn correct(spec: &mut TypeSpec, tally: &OfType, is_overruled: bool) -> bool {
    let moves: Vec<Moves> = spec.choices.iter().map(|choice| tally.moves[choice.variant]).collect();
    // The wishes' own luck is known, so it is left out.
    let before = expected_wishes(spec, tally);
    let delivered: Vec<f64> =
        before.iter().zip(&moves).map(|(wished, moves)| (wished + moves.stood_in - moves.gave_way).max(0.0)).collect();

    let all_wishes: f64 = spec.choices.iter().map(|choice| choice.wish).sum();
    for (&Place { setting, needs }, &(count, stood)) in &tally.places {
        let Some(setting) = setting else { continue };
        for (index, choice) in spec.choices.iter().enumerate() {
            if choice.capacity.hosts(needs) && count * choice.wish / all_wishes >= NEVER_IN && !stood.has(index) {
                spec.unfit.entry(setting).or_default().insert(index);
            }
        }
    }

    let wished = expected_wishes(spec, tally);
    let is_hopeless = |index: usize| delivered[index] <= HOPELESS * wished[index] || wished[index] == 0.0;
    let (hopeless, others): (Vec<usize>, Vec<usize>) = (0..spec.choices.len()).partition(|&index| is_hopeless(index));
    let asked = shares(spec, tally, |_, index| spec.choices[index].weight);
    let weight = |indices: &[usize]| indices.iter().map(|&index| asked[index]).sum::<f64>();
    let scale = others.iter().map(|&index| delivered[index]).sum::<f64>() / weight(&others);
    let slots: f64 = tally.places.values().map(|(count, _)| count).sum();
    spec.is_dictated |= 4.0 * slots >= GLANCE as f64 && weight(&hopeless) > DICTATED * slots;

    let mut targets = wished.clone();
    for index in others.into_iter().filter(|_| !is_overruled) {
        let due = asked[index] * scale;
        let (miss, ratio) = ((delivered[index] - due).abs(), due / delivered[index]);
        if miss >= 0.1 * due && miss >= 2.0 * moves[index].standard_error() {
            // More wishes for a room are each met less often, so it is given somewhat more than it lacks.
            targets[index] *= ratio * ratio.sqrt().sqrt();
        } else {
            // It got its share by trading, so it keeps its wishes, also those in settings that are now ruled out.
            targets[index] = before[index];
        }
    }
    let is_off = targets != wished;
    if is_off {
        fit_wishes(spec, tally, &targets);
    }
    is_off
}

/// Iterative proportional fitting: a room that is unfit in some settings must make that up in the others.
fn fit_wishes(spec: &mut TypeSpec, tally: &OfType, targets: &[f64]) {
    let total: f64 = targets.iter().sum();
    for _ in 0..if spec.unfit.is_empty() { 1 } else { 6 } {
        let wished = expected_wishes(spec, tally);
        let scale = wished.iter().sum::<f64>() / total;
        let mut factors = targets.iter().zip(wished).map(|(target, wished)| scale * target / wished);
        spec.set_wishes(|choice| {
            let factor = factors.next().filter(|factor| factor.is_finite()).unwrap_or(1.0);
            (choice.wish * factor).clamp(FACTORS[0] * choice.weight, FACTORS[1] * choice.weight)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::rig::{Rig, square};

    #[test]
    fn a_room_makes_up_in_one_setting_for_another_where_it_never_fits() {
        let mut rig = Rig::new(&[square(&[0, 2], false), square(&[0, 1], false)], &[("a", "b", 1)]);
        let spec = &mut rig.blueprint.catalogue.types.raw[0];
        let settings = [1, 2].map(|count| Setting::of(std::iter::repeat_n(RoomTypeId::new(0), count)));
        spec.unfit.entry(settings[0]).or_default().insert(0);
        let places = settings.map(|setting| Place { setting: Some(setting), needs: [1, 1] });
        let tally = OfType {
            places: places.map(|place| (place, (100.0, ChoiceSet::default()))).into(),
            moves: IndexVec::new(),
        };
        assert_eq!(expected_wishes(spec, &tally), [50.0, 150.0]);
        fit_wishes(spec, &tally, &[80.0, 120.0]);
        assert!((expected_wishes(spec, &tally)[0] - 80.0).abs() < 2.0);
    }
}
