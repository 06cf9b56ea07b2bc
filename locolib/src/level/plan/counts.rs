//! How often each template and type is spoken for, which is what the rules on uses limit.

use super::slots::{Pin, Plan, Slot};
use crate::level::compile::{Catalogue, Rules};
use crate::level::ids::{IndexVec, RoomTypeId, TemplateId, index_vec};

/// Both tables are empty unless the recipe limits templates.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counts {
    pub templates: IndexVec<TemplateId, u32>,
    pub types: IndexVec<RoomTypeId, u32>,
}

impl Counts {
    /// What the plan has pinned.
    pub fn of_pins(catalogue: &Catalogue, rules: &Rules, plan: &Plan) -> Self {
        if !rules.limits_templates {
            return Self::default();
        }
        let mut counts =
            Self { templates: index_vec![0; catalogue.templates.len()], types: index_vec![0; catalogue.types.len()] };
        plan.own_rooms().for_each(|slot| counts.add_pin(&plan.slots[slot], 1));
        counts
    }

    /// Counts what a slot has pinned, or with -1 forgets it.
    pub fn add_pin(&mut self, slot: &Slot, change: i32) {
        self.add((slot.pin != Pin::Free).then_some(slot.room_type), slot.pin.template(), change);
    }

    /// Counts what a room adds to the `pin` of its slot, or with -1 forgets it.
    #[inline]
    pub fn add_room(&mut self, pin: Pin, room_type: RoomTypeId, template: TemplateId, change: i32) {
        self.add((pin == Pin::Free).then_some(room_type), pin.template().is_none().then_some(template), change);
    }

    #[inline]
    fn add(&mut self, room_type: Option<RoomTypeId>, template: Option<TemplateId>, change: i32) {
        if !self.types.is_empty() {
            let counts = [room_type.map(|id| &mut self.types[id]), template.map(|id| &mut self.templates[id])];
            counts.into_iter().flatten().for_each(|count| *count = count.wrapping_add_signed(change));
        }
    }
}
