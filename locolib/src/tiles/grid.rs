//! Cells without bounds, in chunks, so that memory follows what is filled.

use rustc_hash::FxHashMap;

const SHIFT: u32 = 4;
const SIDE: usize = 1 << SHIFT;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellRect {
    /// The column and row of its top left cell.
    pub first: [i32; 2],
    /// How many columns and rows it has.
    pub size: [i32; 2],
}

impl CellRect {
    /// The smallest that holds `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = [i32; 2]>) -> Option<Self> {
        let ends = cells.into_iter().map(|cell| (cell, cell));
        let (first, last) =
            ends.reduce(|a, b| ([0, 1].map(|it| a.0[it].min(b.0[it])), [0, 1].map(|it| a.1[it].max(b.1[it]))))?;
        Some(Self { first, size: [0, 1].map(|axis| last[axis].saturating_sub(first[axis]).saturating_add(1)) })
    }

    /// Rectangles that hold `cells` and no others.
    pub(crate) fn covering(cells: impl Iterator<Item = [i32; 2]>) -> Vec<Self> {
        let mut blocks: Vec<_> = cells.map(|first| Self { first, size: [1, 1] }).collect();
        for (along, across) in [(1, 0), (0, 1)] {
            blocks.sort_by_key(|it| (it.first[across], it.size[across], it.first[along]));
            blocks.dedup_by(|next, block| {
                let is_in_line = (next.first[across], next.size[across]) == (block.first[across], block.size[across]);
                let joins = is_in_line && next.first[along] == block.first[along] + block.size[along];
                block.size[along] += if joins { next.size[along] } else { 0 };
                joins
            });
        }
        blocks
    }

    /// The column and row of its bottom right cell.
    pub fn last(self) -> [i32; 2] {
        [0, 1].map(|axis| self.first[axis] + self.size[axis] - 1)
    }

    /// How many cells it has.
    pub fn area(self) -> u64 {
        self.size.into_iter().map(|side| side.max(0) as u64).product()
    }

    /// Its cells, row by row from the top.
    pub fn cells(self) -> impl Iterator<Item = [i32; 2]> + Clone {
        let Self { first: [left, top], size: [width, height] } = self;
        (0..height).flat_map(move |y| (0..width).map(move |x| [left + x, top + y]))
    }

    /// Where `cell` is among its [`cells`](Self::cells).
    pub fn index(self, cell: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| cell[axis].wrapping_sub(self.first[axis]));
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        is_inside.then(|| y as usize * self.size[0] as usize + x as usize)
    }

    /// Its top and bottom rows, and its left and right columns.
    #[cfg(feature = "import")]
    pub(crate) fn sides(self) -> [Self; 4] {
        let (Self { first: [left, top], size: [width, height] }, [right, bottom]) = (self, self.last());
        let sides = [
            ([left, top], [width, 1]),
            ([left, bottom], [width, 1]),
            ([left, top], [1, height]),
            ([right, top], [1, height]),
        ];
        sides.map(|(first, size)| Self { first, size })
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { first: self.first.map(|at| at - margin), size: self.size.map(|side| side + 2 * margin) }
    }
}

/// A value for each cell, by column and row. Rows count downward. Most cells hold the default, and take no memory.
#[derive(Clone, Debug, Default)]
pub struct Grid<T> {
    /// Each with its top left cell, in the order that they were first written.
    chunks: Vec<([i32; 2], [T; SIDE * SIDE])>,
    by_corner: FxHashMap<[i32; 2], usize>,
    /// The chunk last written to, which is most often the next too.
    last: usize,
}

fn split(cell: [i32; 2]) -> ([i32; 2], usize) {
    let [x, y] = cell.map(|at| at as usize & (SIDE - 1));
    (cell.map(|at| at >> SHIFT << SHIFT), y * SIDE + x)
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    /// What the cell holds.
    pub fn get(&self, cell: [i32; 2]) -> T {
        let (corner, index) = split(cell);
        self.by_corner.get(&corner).map_or_else(T::default, |&chunk| self.chunks[chunk].1[index])
    }

    /// Each cell that does not hold the default.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], T)> + Clone {
        self.chunks()
            .flat_map(|(area, values)| area.cells().zip(values.iter().copied()))
            .filter(|it| it.1 != T::default())
    }

    /// Squares of 16 cells that together hold all that is filled, each with its values row by row.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (CellRect, &[T])> + Clone {
        self.chunks.iter().map(|(first, values)| (CellRect { first: *first, size: [SIDE as i32; 2] }, &values[..]))
    }

    /// The value of every cell of `area`, row by row.
    pub fn within(&self, area: CellRect) -> Vec<T> {
        let mut values = vec![T::default(); area.area() as usize];
        self.iter()
            .filter_map(|(cell, value)| Some((area.index(cell)?, value)))
            .for_each(|(index, value)| values[index] = value);
        values
    }

    #[inline]
    pub(crate) fn entry(&mut self, cell: [i32; 2]) -> &mut T {
        let (corner, index) = split(cell);
        if self.chunks.get(self.last).is_none_or(|(own, _)| *own != corner) {
            self.last = *self.by_corner.entry(corner).or_insert_with(|| {
                self.chunks.push((corner, [T::default(); SIDE * SIDE]));
                self.chunks.len() - 1
            });
        }
        &mut self.chunks[self.last].1[index]
    }
}
