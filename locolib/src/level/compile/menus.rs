//! The tables of room types that slots draw from.

use super::catalogue::Catalogue;
use crate::Named;
use crate::level::ids::{IndexVec, MenuId, RoomTypeId};
use crate::random::weights_of;
use crate::rooms::Group;

/// Room types with weights of at most 1, none of them 0.
pub(crate) type Weights = Vec<(RoomTypeId, f64)>;

/// The types that a slot can have.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Menu {
    /// The passive types and the aggressive ones, if pacing chooses between them. Otherwise the first has them all.
    pub tables: [Weights; 2],
}

impl Menu {
    #[inline]
    pub fn is_paced(&self) -> bool {
        !self.tables[1].is_empty()
    }

    /// Which of the tables a room of `group` is drawn from.
    #[inline]
    pub fn side(&self, group: Group) -> usize {
        usize::from(self.is_paced() && group == Group::Aggressive)
    }

    #[inline]
    pub fn table(&self, group: Group) -> &Weights {
        &self.tables[self.side(group)]
    }

    pub fn types(&self) -> impl Iterator<Item = RoomTypeId> + Clone {
        self.tables.iter().flatten().map(|&(room_type, _)| room_type)
    }
}

/// Every menu of a recipe, each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menus {
    pub all: IndexVec<MenuId, Menu>,
    known: rustc_hash::FxHashMap<[Vec<(RoomTypeId, u64)>; 2], MenuId>,
}

impl Menus {
    pub fn single(&mut self, room_type: RoomTypeId) -> MenuId {
        self.intern([vec![(room_type, 1.0)], Vec::new()])
    }

    /// Types that are drawn by weight alone.
    pub fn flat(&mut self, catalogue: &Catalogue, types: &Named<f64>) -> MenuId {
        self.intern([weights_of(types, |name| catalogue.type_named(name)), Vec::new()])
    }

    /// Types that are drawn within the group that pacing gives.
    pub fn paced(&mut self, catalogue: &Catalogue, types: &Named<f64>) -> MenuId {
        let mut tables = [Group::Passive, Group::Aggressive].map(|group| {
            weights_of(types, |name| catalogue.type_named(name).filter(|&id| catalogue.types[id].group == group))
        });
        if tables[0].is_empty() {
            tables.reverse();
        }
        self.intern(tables)
    }

    fn intern(&mut self, tables: [Weights; 2]) -> MenuId {
        let key = tables.each_ref().map(|table| table.iter().map(|&(id, weight)| (id, weight.to_bits())).collect());
        *self.known.entry(key).or_insert_with(|| self.all.push(Menu { tables }))
    }
}

impl std::ops::Index<MenuId> for Menus {
    type Output = Menu;

    #[inline]
    fn index(&self, id: MenuId) -> &Menu {
        &self.all[id]
    }
}
