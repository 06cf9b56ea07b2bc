//! The layers of all the rooms of a level, in one order.

use rustc_hash::FxHashMap;

use super::maps::{Layer, Map, Style};

/// Layers of one name and kind are one layer.
///
/// A layer has one style. So one that the rooms show differently is hidden, and holds all its tiles for the game that
/// asks for it by name. The tiles that can be seen are repeated just above it, on a layer for each style.
pub(super) struct Sources {
    pub layers: Vec<Layer>,
    targets: FxHashMap<*const Map, Vec<Target>>,
}

/// Where the tiles of one layer of one map go.
#[derive(Clone, Copy)]
pub(super) struct Target {
    named: u32,
    shown: Option<u32>,
}

impl Target {
    /// Among [`Sources::layers`].
    pub fn indices(self) -> impl Iterator<Item = u32> {
        [self.named].into_iter().chain(self.shown)
    }
}

/// The layers of several maps that become one: each with its map, and its index there.
type Namesakes<'a> = Vec<(&'a Map, usize)>;

impl Sources {
    pub fn new<'a>(maps: impl Iterator<Item = &'a Map>) -> Self {
        let (mut merged, mut targets) = (Vec::new(), FxHashMap::default());
        for map in maps {
            targets.entry(std::ptr::from_ref(map)).or_insert_with(|| {
                merge(map, &mut merged);
                vec![Target { named: 0, shown: None }; map.layers.len()]
            });
        }
        let mut sources = Self { layers: Vec::new(), targets };
        merged.iter().for_each(|namesakes| sources.add(namesakes));
        sources
    }

    /// By the index of each layer of `map`.
    pub fn targets(&self, map: &Map) -> &[Target] {
        &self.targets[&std::ptr::from_ref(map)]
    }

    fn add(&mut self, namesakes: &Namesakes) {
        let layers = || namesakes.iter().map(|&(map, index)| &map.layers[index]);
        let is_picture = |layer: &&Layer| layer.values.is_none() && !layer.tiles.is_empty();
        let Some(first) = layers().find(is_picture).or(layers().next()) else { return };
        let differs = layers().filter(is_picture).any(|layer| !looks_like(&layer.style, &first.style));
        let named = self.layers.len();
        self.layers.push(first.without_tiles());
        self.layers[named].style.visible &= !differs;
        for (&(map, index), layer) in namesakes.iter().zip(layers()) {
            let shown = (differs && is_picture(&layer) && layer.style.visible).then(|| self.shown(layer, named));
            if let Some(targets) = self.targets.get_mut(&std::ptr::from_ref(map)) {
                targets[index] = Target { named: named as u32, shown };
            }
        }
    }

    /// The layer above `named` that has the style of `layer`. Its properties stay with `named`.
    fn shown(&mut self, layer: &Layer, named: usize) -> u32 {
        let known = (named + 1..self.layers.len()).find(|&it| looks_like(&self.layers[it].style, &layer.style));
        known.unwrap_or_else(|| {
            let style = Style { fields: Vec::new(), ..layer.style.clone() };
            let look = Some(self.layers.len() - named).filter(|&look| look > 1).map(|look| format!(" in look {look}"));
            self.layers.push(Layer {
                name: format!("{} shown{}", layer.name, look.unwrap_or_default()),
                style,
                ..layer.without_tiles()
            });
            self.layers.len() - 1
        }) as u32
    }
}

fn looks_like(a: &Style, b: &Style) -> bool {
    a.visible == b.visible && (!a.visible || a.opacity == b.opacity && a.tint == b.tint)
}

/// A new layer goes just above the one that is under it in its own map.
fn merge<'a>(map: &'a Map, merged: &mut Vec<Namesakes<'a>>) {
    let kind = |layer: &'a Layer| (&layer.name, layer.holds_objects, layer.values.is_some());
    let mut next = 0;
    for (index, layer) in map.layers.iter().enumerate() {
        let is_it = |namesakes: &Namesakes<'a>| {
            namesakes
                .last()
                .is_some_and(|&(last, own)| !std::ptr::eq(last, map) && kind(&last.layers[own]) == kind(layer))
        };
        let position = merged.iter().position(is_it).unwrap_or_else(|| {
            merged.insert(next, Vec::new());
            next
        });
        merged[position].push((map, index));
        next = next.max(position + 1);
    }
}
