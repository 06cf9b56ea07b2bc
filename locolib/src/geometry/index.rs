//! Finds the boxes that meet a box, in constant time however many there are.

use super::scan::Scan;
use super::{Aabb, Vector};

/// Up to this many boxes, reading them all is faster than hashing.
const FEW: usize = 256;
const END: u32 = u32::MAX;
/// It keeps cell numbers positive, where a cast rounds down, and rooms off the cells' borders.
const OFFSET: f64 = 1_073_741_824.37;

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: u32,
    next: u32,
}

/// The size of an index's cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    pub width: f64,
    /// Without one, a cell holds every elevation.
    pub height: Option<f64>,
}

/// Boxes by id, in a hashed grid. A tree of boxes would cost more with every room of a long level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    boxes: Vec<Aabb>,
    /// The same boxes, while there are few.
    few: Scan,
    cells_per_unit: f64,
    /// 0 if a cell holds every elevation.
    layers_per_unit: f64,
    /// The lowest and the highest layer of each box. Empty unless cells have a height.
    layers: Vec<[i64; 2]>,
    /// The first entry of each bucket. Empty while there are few boxes.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    /// The first entry that is free for reuse.
    free: u32,
}

impl Index {
    /// For about `count` boxes, most of them no larger than a cell.
    pub fn new(count: usize, cells: Cells) -> Self {
        let buckets = if count > FEW { (count * 4).next_power_of_two() } else { 0 };
        Self {
            boxes: Vec::with_capacity(count),
            few: Scan::with_capacity(count.min(FEW)),
            cells_per_unit: 1.0 / cells.width,
            layers_per_unit: cells.height.filter(|_| buckets > 0).map_or(0.0, |height| 1.0 / height),
            layers: Vec::new(),
            buckets: vec![END; buckets],
            entries: Vec::with_capacity(buckets),
            free: END,
        }
    }

    #[inline]
    pub fn get(&self, id: usize) -> Aabb {
        self.boxes[id]
    }

    pub fn boxes(&self) -> impl DoubleEndedIterator<Item = (usize, &Aabb)> {
        self.boxes.iter().enumerate().filter(|(_, aabb)| aabb.min.x <= aabb.max.x)
    }

    /// `span` is the elevations that the box fills.
    #[inline]
    pub fn insert(&mut self, id: usize, aabb: Aabb, span: [f64; 2]) {
        if self.boxes.len() <= id {
            self.boxes.resize(id + 1, Aabb::EMPTY);
        }
        self.boxes[id] = aabb;
        if self.buckets.is_empty() {
            return self.few.set(id, &aabb);
        }
        if self.layers_per_unit > 0.0 {
            self.layers.resize(self.boxes.len(), [0; 2]);
            self.layers[id] = self.layers_of(span);
        }
        self.each_bucket(id, &aabb, |index, bucket| {
            let entry = Entry { id: id as u32, next: index.buckets[bucket] };
            if index.free == END {
                index.buckets[bucket] = index.entries.len() as u32;
                index.entries.push(entry);
            } else {
                index.buckets[bucket] = index.free;
                index.free = std::mem::replace(&mut index.entries[index.free as usize], entry).next;
            }
        });
    }

    #[inline]
    pub fn remove(&mut self, id: usize) {
        let aabb = std::mem::replace(&mut self.boxes[id], Aabb::EMPTY);
        if self.buckets.is_empty() {
            self.few.set(id, &Aabb::EMPTY);
        } else {
            self.each_bucket(id, &aabb, |index, bucket| index.unlink(bucket, id as u32));
        }
    }

    #[inline]
    fn each_bucket(&mut self, id: usize, aabb: &Aabb, mut visit: impl FnMut(&mut Self, usize)) {
        let (low, high, layers) =
            (self.cell(aabb.min), self.cell(aabb.max), self.layers.get(id).copied().unwrap_or([0; 2]));
        for z in layers[0]..layers[1] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    visit(self, self.bucket([x, y], z));
                }
            }
        }
    }

    fn unlink(&mut self, bucket: usize, id: u32) {
        let (mut before, mut at) = (END, self.buckets[bucket]);
        while self.entries[at as usize].id != id {
            (before, at) = (at, self.entries[at as usize].next);
        }
        let next = std::mem::replace(&mut self.entries[at as usize].next, self.free);
        self.free = at;
        match before {
            END => self.buckets[bucket] = next,
            _ => self.entries[before as usize].next = next,
        }
    }

    /// The first answer that `test` gives for a box that meets `aabb`. Boxes far from `span` may be left out.
    #[inline]
    pub fn find<T>(&self, aabb: &Aabb, span: [f64; 2], mut test: impl FnMut(usize) -> Option<T>) -> Option<T> {
        if self.buckets.is_empty() {
            return self.few.find(aabb, |id| self.boxes[id].meets(aabb).then(|| test(id)).flatten());
        }
        self.find_in_cells(aabb, span, test)
    }

    #[inline]
    fn find_in_cells<T>(&self, aabb: &Aabb, span: [f64; 2], mut test: impl FnMut(usize) -> Option<T>) -> Option<T> {
        let (low, high, layers) = (self.cell(aabb.min), self.cell(aabb.max), self.layers_of(span));
        let cells =
            (high[0] - low[0] + 1).saturating_mul(high[1] - low[1] + 1).saturating_mul(layers[1] - layers[0] + 1);
        if cells > self.boxes.len() as i64 {
            return self.boxes().rev().filter(|(_, other)| other.meets(aabb)).find_map(|(id, _)| test(id));
        }
        for z in layers[0]..layers[1] + 1 {
            for y in low[1]..high[1] + 1 {
                for x in low[0]..high[0] + 1 {
                    let mut at = self.buckets[self.bucket([x, y], z)];
                    while let Some(&Entry { id, next }) = self.entries.get(at as usize) {
                        let other = &self.boxes[id as usize];
                        // Two boxes may share several cells. Only the cell with the corner of their overlap counts.
                        if other.meets(aabb)
                            && self.cell(other.min.max(aabb.min)) == [x, y]
                            && self.layers.get(id as usize).is_none_or(|own| own[0].max(layers[0]) == z)
                            && let Some(found) = test(id as usize)
                        {
                            return Some(found);
                        }
                        at = next;
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn layers_of(&self, span: [f64; 2]) -> [i64; 2] {
        if self.layers_per_unit == 0.0 { [0; 2] } else { span.map(|end| (end * self.layers_per_unit + OFFSET) as i64) }
    }

    #[inline]
    fn cell(&self, point: Vector) -> [i64; 2] {
        (point * self.cells_per_unit + OFFSET).to_array().map(|value| value as i64)
    }

    #[inline]
    fn bucket(&self, [x, y]: [i64; 2], z: i64) -> usize {
        let mixed = x.wrapping_add(y.wrapping_mul(0x9e37_79b1)).wrapping_add(z.wrapping_mul(0x85eb_ca6b));
        (mixed & (self.buckets.len() as i64 - 1)) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_finds_every_box_that_meets_another() {
        let random = &mut Random::new(0, "test");
        let mut draw = || {
            let [x, y, z, side] = [100.0, 100.0, 30.0, 12.0].map(|most| most * random.unit());
            (Aabb { min: Vector::new(x, y), max: Vector::new(x, y) + side }, [z, z + side])
        };
        let boxes: Vec<_> = (0..300).map(|_| draw()).collect();
        let mut index = Index::new(boxes.len(), Cells { width: 10.0, height: Some(5.0) });
        boxes.iter().enumerate().for_each(|(id, &(aabb, span))| index.insert(id, aabb, span));
        (0..boxes.len()).step_by(3).for_each(|id| index.remove(id));
        for (aabb, span) in (0..100).map(|_| draw()) {
            let mut found = Vec::new();
            index.find(&aabb, span, |id| (found.push(id), None::<()>).1);
            for (id, (other, [low, high])) in boxes.iter().enumerate() {
                let meets = id % 3 != 0 && other.meets(&aabb);
                assert!(found.contains(&id) == meets || (meets && (*low > span[1] || *high < span[0])));
            }
        }
    }
}
