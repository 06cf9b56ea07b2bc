//! Puts props on markers. Each kind draws from a stream of its own, after every room stands.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::blueprint::Blueprint;
use crate::level::compile::PropSpec;
use crate::level::ids::{AssetId, SlotId};
use crate::level::keep::Keep;
use crate::level::layout::Layout;
use crate::level::plan::Plan;
use crate::random::{Fingerprint, Random};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Prop {
    pub slot: SlotId,
    pub marker: usize,
    /// Its index among the recipe's props, by name.
    pub kind: usize,
    pub asset: AssetId,
}

/// One kind of prop, on its way through the markers that it can stand on.
struct Scatter<'a> {
    kind: usize,
    spec: &'a PropSpec,
    random: Random,
    /// With each marker's factor by depth, in the order of their turns, the next one last.
    markers: Vec<(SlotId, usize, f64)>,
    in_room: FxHashMap<SlotId, usize>,
    placed: usize,
}

#[derive(Default)]
struct Scattered {
    props: Vec<Prop>,
    taken: FxHashSet<(SlotId, usize)>,
}

/// The props, by room and marker. `Err` holds a kind for whose least count there are too few markers.
pub(crate) fn scatter_props(
    blueprint: &Blueprint,
    plan: &Plan,
    layout: &Layout,
    keep: Option<&Keep>,
    seed: u64,
) -> Result<Vec<Prop>, usize> {
    let specs = blueprint.extras.props.iter().enumerate();
    let mut kinds: Vec<_> = specs.map(|(kind, spec)| Scatter::new(blueprint, plan, layout, kind, spec, seed)).collect();
    let mut all = Scattered::default();
    for (slot, kept) in keep.iter().flat_map(|keep| keep.props()) {
        let Some(kind) = kinds.iter_mut().find(|kind| kind.spec.name == kept.prop) else { continue };
        let template = blueprint.catalogue.variants[layout.placement(slot).variant].template;
        let asset = blueprint
            .catalogue
            .asset_named(&kept.asset)
            .filter(|&asset| kind.spec.assets.iter().any(|own| own.0 == asset));
        let is_allowed = kind.spec.markers[template].contains(&kept.marker)
            && kind.spec.count.is_none_or(|[_, most]| kind.placed < most);
        if is_allowed && asset.is_some() {
            kind.put(&mut all, slot, kept.marker, asset);
        }
    }
    // Those with the fewest markers to spare choose first, and every kind has its least before any has more.
    kinds.sort_by_key(|kind| kind.spec.count.map_or(usize::MAX, |[least, _]| kind.markers.len().saturating_sub(least)));
    let mut wanted = Vec::new();
    for kind in &mut kinds {
        let Some(count @ [least, most]) = kind.spec.count else { continue };
        let drawn = kind.random.within(count);
        wanted.push(keep.map_or(drawn, |keep| keep.prop_count(&kind.spec.name).clamp(least, most)));
        if !kind.fill(&mut all, least) {
            return Err(kind.kind);
        }
    }
    for (kind, count) in kinds.iter_mut().zip(wanted) {
        kind.fill(&mut all, count);
    }
    for kind in kinds.iter_mut().filter(|kind| kind.spec.count.is_none()) {
        while let Some((slot, marker, factor)) = kind.markers.pop() {
            if kind.random.chance(kind.spec.chance * factor) && keep.is_none_or(|keep| !keep.stands(slot)) {
                kind.put(&mut all, slot, marker, None);
            }
        }
    }
    all.props.sort_unstable();
    Ok(all.props)
}

impl<'a> Scatter<'a> {
    fn new(blueprint: &Blueprint, plan: &Plan, layout: &Layout, kind: usize, spec: &'a PropSpec, seed: u64) -> Self {
        let mut random = Random::new(Fingerprint(seed).with_text(&spec.name).0, "props");
        let mut markers = Vec::new();
        for (slot, planned) in plan.slots.iter_enumerated().skip(plan.inherits_start.into()) {
            let own = &spec.markers[blueprint.catalogue.variants[layout.placement(slot).variant].template];
            let factor = spec.by_depth.at(planned.depth.into());
            markers.extend(own.iter().filter(|_| factor > 0.0).map(|&marker| (slot, marker, factor)));
        }
        if spec.by_depth.0.is_empty() {
            random.shuffle(&mut markers);
        } else {
            // Efraimidis and Spirakis: sorting by these keys draws by weight, without replacement.
            let mut keyed: Vec<_> =
                markers.iter().map(|&marker| (libm::log(1.0 - random.unit()) / marker.2, marker)).collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            markers = keyed.into_iter().map(|(_, marker)| marker).collect();
        }
        Self { kind, spec, random, markers, in_room: FxHashMap::default(), placed: 0 }
    }

    /// Gives whether there were markers for `count` in all.
    fn fill(&mut self, all: &mut Scattered, count: usize) -> bool {
        while self.placed < count {
            let Some((slot, marker, _)) = self.markers.pop() else { return false };
            self.put(all, slot, marker, None);
        }
        true
    }

    /// Unless the marker is taken or the room is full. Without an `asset`, one is drawn.
    fn put(&mut self, all: &mut Scattered, slot: SlotId, marker: usize, asset: Option<AssetId>) {
        let in_room = self.in_room.entry(slot).or_default();
        if *in_room < self.spec.per_room && all.taken.insert((slot, marker)) {
            (*in_room, self.placed) = (*in_room + 1, self.placed + 1);
            let asset = asset.unwrap_or_else(|| self.random.pick(&self.spec.assets));
            all.props.push(Prop { slot, marker, kind: self.kind, asset });
        }
    }
}
