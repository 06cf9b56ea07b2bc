//! What a recipe adds once its links stand: branches, special rooms, props and variants of assets.

use super::catalogue::Catalogue;
use super::graph::Graph;
use super::menus::Menus;
use crate::level::ids::{AssetId, IndexVec, MenuId, NodeId, RoomTypeId, SlotId, TemplateId};
use crate::level::recipe::{BranchRule, PropRule, Recipe, Special};
use crate::random::weights_of;
use crate::{Curve, Name};

#[derive(Clone, Debug)]
pub(crate) struct BranchSpec {
    pub count: [usize; 2],
    pub length: [usize; 2],
    pub menu: MenuId,
    pub end: Option<MenuId>,
    /// By type, whether a branch may leave it.
    pub from: IndexVec<RoomTypeId, bool>,
    pub depth: Option<[u32; 2]>,
    /// The name of its key, or `""`.
    pub lock: Name,
    pub key_in: Option<NodeId>,
    pub rejoin: Option<u32>,
    pub one_way: bool,
}

impl BranchSpec {
    pub fn leaves_at(&self, depth: u32) -> bool {
        self.depth.is_none_or(|[min, max]| (min..=max).contains(&depth))
    }

    /// The menu of room number `index` of `length`.
    pub fn menu_at(&self, index: usize, length: usize) -> MenuId {
        self.end.filter(|_| index + 1 == length).unwrap_or(self.menu)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SpecialSpec {
    pub menu: MenuId,
    pub chance: f64,
    pub level_chance: Option<f64>,
    pub max: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct PropSpec {
    pub name: Name,
    /// The least and the most. Without it, `chance` applies.
    pub count: Option<[usize; 2]>,
    pub chance: f64,
    pub assets: Vec<(AssetId, f64)>,
    pub per_room: usize,
    pub by_depth: Curve,
    /// By template, the indices of its markers with the tag.
    pub markers: IndexVec<TemplateId, Vec<usize>>,
}

impl PropSpec {
    /// How many of these a room can hold.
    pub fn room_for(&self, template: TemplateId) -> usize {
        self.markers[template].len().min(self.per_room)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Extras {
    pub branches: Vec<BranchSpec>,
    /// The odds that two doors which coincide are joined.
    pub joins: f64,
    pub specials: Vec<SpecialSpec>,
    /// Sorted by name.
    pub props: Vec<PropSpec>,
    /// By asset, those that stand in for it. Empty if the recipe has none.
    pub variants: IndexVec<AssetId, Vec<(AssetId, f64)>>,
}

impl Extras {
    pub fn new(recipe: &Recipe, catalogue: &Catalogue, graph: &Graph, menus: &mut Menus) -> Self {
        let homes = recipe.key_homes();
        let branch = |rule: &BranchRule| {
            let may_leave = |name: &Name| rule.from.is_empty() || rule.from.iter().any(|from| from == name);
            let key = rule.lock.as_ref().map_or("", |lock| &lock.key);
            BranchSpec {
                count: rule.count.map(|count| count as usize),
                length: rule.length.map(|length| length as usize),
                menu: menus.paced(catalogue, &rule.types),
                end: (!rule.end.is_empty()).then(|| menus.flat(catalogue, &rule.end)),
                from: catalogue.types.iter().map(|spec| may_leave(&spec.name)).collect(),
                depth: rule.depth,
                lock: key.into(),
                key_in: homes.get(key).and_then(|home| graph.node_named(home)),
                rejoin: rule.rejoin,
                one_way: rule.one_way,
            }
        };
        let branches = recipe.branches.iter().map(branch).collect();
        let special = |special: &Special| SpecialSpec {
            menu: menus.flat(catalogue, &special.types),
            chance: special.chance,
            level_chance: special.level_chance,
            max: special.max.map_or(SlotId::MAX_INDEX, |max| max as usize),
        };
        let variants_of = |asset: &Name| {
            let table = recipe.variants.get(asset.as_str());
            table.map(|table| weights_of(table, |name| catalogue.asset_named(name))).unwrap_or_default()
        };
        Self {
            branches,
            joins: recipe.joins.as_ref().map_or(0.0, |joins| joins.chance),
            specials: recipe.special_rules().map(special).collect(),
            props: recipe.props.sorted().into_iter().map(|(name, rule)| prop(name, rule, catalogue)).collect(),
            variants: catalogue.assets.iter().filter(|_| !recipe.variants.is_empty()).map(variants_of).collect(),
        }
    }

    /// Whether a level may have doors that shorten the way between two rooms.
    pub fn has_shortcuts(&self) -> bool {
        self.joins > 0.0 || self.branches.iter().any(|rule| rule.rejoin.is_some())
    }

    /// Each menu that these rooms are drawn from, with the most rooms that a level can have from it.
    pub fn menus(&self) -> impl Iterator<Item = (MenuId, usize)> + Clone {
        let branches = self.branches.iter().flat_map(|rule| {
            let [count, ends] = [rule.count[1], usize::from(rule.end.is_some())];
            [(rule.menu, count * (rule.length[1] - ends))].into_iter().chain(rule.end.map(|end| (end, count)))
        });
        branches.chain(self.specials.iter().map(|special| (special.menu, special.max))).filter(|&(_, most)| most > 0)
    }
}

fn prop(name: &str, rule: &PropRule, catalogue: &Catalogue) -> PropSpec {
    let markers = catalogue.templates.iter().map(|template| {
        let markers = catalogue.variants[template.variant].markers.iter().enumerate();
        markers.filter(|(_, (marker, _))| marker.tag == rule.tag).map(|(index, _)| index).collect()
    });
    PropSpec {
        name: name.into(),
        count: rule.count.map(|count| count.map(|count| count as usize)),
        chance: rule.chance.unwrap_or(0.0),
        assets: weights_of(&rule.assets, |name| catalogue.asset_named(name)),
        per_room: rule.per_room.map_or(usize::MAX, |most| most as usize),
        by_depth: rule.by_depth.clone(),
        markers: markers.collect(),
    }
}
