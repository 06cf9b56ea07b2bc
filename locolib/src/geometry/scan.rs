//! Finds the boxes that meet a box by reading them all, eight at a time. For a few, nothing is faster.

use wide::f32x8;

use super::Aabb;

const LANES: usize = 8;

/// The least x and y and the negated greatest x and y of eight boxes, so that all four compare the same way.
/// Rounding to 32 bits keeps the order of numbers, so no box that meets another is missed.
type Block = [f32x8; 4];

const EMPTY: Block = [f32x8::splat(f32::INFINITY); 4];

#[derive(Clone, Debug, Default)]
pub(super) struct Scan {
    blocks: Vec<Block>,
}

impl Scan {
    pub fn with_capacity(count: usize) -> Self {
        Self { blocks: Vec::with_capacity(count.div_ceil(LANES)) }
    }

    #[inline]
    pub fn set(&mut self, id: usize, aabb: &Aabb) {
        if self.blocks.len() <= id / LANES {
            self.blocks.resize(id / LANES + 1, EMPTY);
        }
        for (lanes, value) in self.blocks[id / LANES].iter_mut().zip([aabb.min.x, aabb.min.y, -aabb.max.x, -aabb.max.y])
        {
            lanes.as_mut_array()[id % LANES] = value as f32;
        }
    }

    /// The first answer that `test` gives for a box that meets `aabb` or very nearly does, from the highest id down.
    #[inline]
    pub fn find<T>(&self, aabb: &Aabb, mut test: impl FnMut(usize) -> Option<T>) -> Option<T> {
        let [a, b, c, d] = [aabb.max.x, aabb.max.y, -aabb.min.x, -aabb.min.y].map(|value| f32x8::splat(value as f32));
        // The hits of 64 boxes are gathered before any is looked at, which leaves few branches to mispredict.
        for (word, blocks) in self.blocks.chunks(64 / LANES).enumerate().rev() {
            let mut hits = blocks.iter().rev().fold(0, |hits, block| {
                let meets = block[0].simd_le(a) & block[1].simd_le(b) & block[2].simd_le(c) & block[3].simd_le(d);
                hits << LANES | u64::from(meets.to_bitmask())
            });
            while let Some(bit) = hits.checked_ilog2() {
                hits ^= 1 << bit;
                if let found @ Some(_) = test(64 * word + bit as usize) {
                    return found;
                }
            }
        }
        None
    }
}
