//! What a cell holds, and how it turns.

/// A tile as Tiled numbers it: one id over all the tilesets, with its flips in the top three bits. 0 is none.
///
/// To draw one, swap its x and y if it is transposed, and then flip it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const TRANSPOSE: u32 = 1 << 29;
    /// The highest id. Tiled keeps a fourth bit for hexagons.
    pub(crate) const MAX_ID: u32 = u32::MAX >> 4;

    /// Its number without the flips.
    pub fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Whether left and right are swapped.
    pub fn flips_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    /// Whether top and bottom are swapped.
    pub fn flips_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }

    /// Whether x and y are swapped.
    pub fn is_transposed(self) -> bool {
        self.0 & Self::TRANSPOSE != 0
    }

    pub(crate) fn new(id: u32, [x, y, transposed]: [bool; 3]) -> Self {
        let flags = [(x, Self::FLIP_X), (y, Self::FLIP_Y), (transposed, Self::TRANSPOSE)];
        Self(flags.into_iter().fold(id & Self::MAX_ID, |bits, (is_set, flag)| if is_set { bits | flag } else { bits }))
    }

    pub(crate) fn flips(self) -> [bool; 3] {
        [self.flips_x(), self.flips_y(), self.is_transposed()]
    }
}

/// A cell of the collision grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ground {
    /// No room is here. It cannot be entered.
    #[default]
    Outside,
    /// It can be walked on.
    Floor,
    /// It is solid.
    Wall,
}

/// A room's pose without its position, in a map's axes: y is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    pub mirrored: bool,
    /// Counter-clockwise as the map is shown, from 0 to 3.
    pub quarters: u8,
}

impl Turn {
    /// From 0 to 7.
    pub fn index(self) -> usize {
        usize::from(self.quarters) * 2 + usize::from(self.mirrored)
    }

    pub fn point<T: Copy + std::ops::Neg<Output = T>>(self, [x, y]: [T; 2]) -> [T; 2] {
        (0..self.quarters).fold([if self.mirrored { -x } else { x }, y], |[x, y], _| [y, -x])
    }

    pub fn undo(self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = (0..self.quarters).fold(point, |[x, y], _| [-y, x]);
        [if self.mirrored { -x } else { x }, y]
    }

    /// The top left corner and the size of a rectangle, once it is turned.
    pub fn rectangle(self, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> ([i32; 2], [i32; 2]) {
        let (a, b) = (self.point([x, y]), self.point([x + width, y + height]));
        ([a[0].min(b[0]), a[1].min(b[1])], [(a[0] - b[0]).abs(), (a[1] - b[1]).abs()])
    }

    pub fn tile(self, tile: Tile) -> Tile {
        let [x, y, transposed] = tile.flips();
        let mirrored = [x != self.mirrored, y, transposed];
        Tile::new(tile.id(), (0..self.quarters).fold(mirrored, |[x, y, transposed], _| [y, !x, !transposed]))
    }
}
