//! Sets slots aside for the rooms that must appear, so that no level comes back without one.

use super::{NONE, Origin, Plan};
use crate::level::compile::{Blueprint, Demand};
use crate::random::Random;

impl Plan {
    /// `Err` holds a template that this plan has no place for.
    pub(super) fn meet_quotas(&mut self, blueprint: &Blueprint, random: &mut Random) -> Result<(), usize> {
        self.reserved = vec![0; blueprint.catalogue.templates.len()];
        for slot in self.slots.iter().filter(|slot| slot.forced != NONE) {
            self.reserved[slot.forced as usize] += 1;
        }
        for demand in &blueprint.rules.demands {
            let count = self.reserve(blueprint, demand, random);
            if count > 0 && !blueprint.can_be_special(demand.template) {
                return Err(demand.template);
            }
            if count > 0 {
                self.owed.push(*demand);
            }
        }
        self.reserve_for_nodes(blueprint, random);
        Ok(())
    }

    /// Gives how many are still missing. Slots that are planned for such a room come first, so pacing seldom changes.
    fn reserve(&mut self, blueprint: &Blueprint, demand: &Demand, random: &mut Random) -> u32 {
        let template = demand.template;
        let in_range = (0..self.slots.len()).filter(|&slot| demand.covers(self.slots[slot].depth));
        let met = in_range.clone().filter(|&slot| self.slots[slot].forced == template as u32).count() as u32;
        let mut missing = demand.count.saturating_sub(met);
        let mut options: Vec<_> =
            in_range.filter_map(|slot| Some((self.type_for(blueprint, slot, template)?, slot))).collect();
        random.shuffle(&mut options);
        options.sort_by_key(|&((upset, _), _)| upset);
        for ((_, room_type), slot) in options {
            if missing > 0 && self.can_force(blueprint, slot, template) {
                self.slots[slot].room_type = room_type as u32;
                self.force(slot, template);
                missing -= 1;
            }
        }
        missing
    }

    /// A type under which `slot` can be `template`, and how much that upsets the plan: not, within the group, or across.
    fn type_for(&self, blueprint: &Blueprint, slot: usize, template: usize) -> Option<(u8, usize)> {
        let catalogue = &blueprint.catalogue;
        let own = self.slots[slot].room_type as usize;
        if catalogue.serves(template, own) {
            return Some((0, own));
        }
        let Origin::Run(link) = self.slots[slot].origin else { return None };
        let others =
            blueprint.links[link as usize].all_types().filter(|&room_type| catalogue.serves(template, room_type));
        others
            .map(|room_type| (1 + u8::from(catalogue.types[room_type].group != catalogue.types[own].group), room_type))
            .min()
    }

    /// A node whose rooms are all rationed gets its own first, or the runs could use them up.
    fn reserve_for_nodes(&mut self, blueprint: &Blueprint, random: &mut Random) {
        let catalogue = &blueprint.catalogue;
        let mut nodes: Vec<usize> = self.node_slots.iter().map(|&slot| slot as usize).collect();
        nodes.sort_by_key(|&slot| std::cmp::Reverse(self.edges_at(slot).len()));
        for slot in nodes {
            let choices = &catalogue.types[self.slots[slot].room_type as usize].choices;
            let options = choices.iter().map(|choice| (choice.template, choice.weight));
            let options = options.filter(|&(template, _)| self.can_force(blueprint, slot, template));
            if options.clone().all(|(template, _)| blueprint.rules.max_uses[template] != u32::MAX) {
                let weights = options.clone().map(|(template, weight)| {
                    weight * blueprint.rules.depth_weights[template].at(self.slots[slot].depth.into())
                });
                if let Some((template, _)) = random.weighted(weights).and_then(|index| { options }.nth(index)) {
                    self.force(slot, template);
                }
            }
        }
    }

    fn can_force(&self, blueprint: &Blueprint, slot: usize, template: usize) -> bool {
        let (rules, catalogue) = (&blueprint.rules, &blueprint.catalogue);
        self.slots[slot].forced == NONE
            && self.reserved[template] < rules.max_uses[template]
            && catalogue.shape(catalogue.templates[template].variant).capacity.hosts(self.slots[slot].needs)
            && rules.depth_weights[template].at(self.slots[slot].depth.into()) > 0.0
            && !(rules.no_repeat && self.neighbours(slot).any(|other| self.slots[other].forced == template as u32))
    }

    fn force(&mut self, slot: usize, template: usize) {
        self.slots[slot].forced = template as u32;
        self.reserved[template] += 1;
    }
}
