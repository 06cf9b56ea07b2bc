//! Meeting in the middle, with one half worked out beforehand.
//!
//! A table holds every open door from which a given row of rooms can lead to a target door. It is grown backward from
//! the target, one room at a time, and doors that coincide are kept once. On a lattice a table therefore grows with
//! the square of its rooms, not exponentially. Overlap is ignored, so a door that is not in a table certainly cannot
//! close the loop: that covers headings, parity and reach alike.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::pool::{Doorway, Pool};
use crate::geometry::Vector;
use crate::level::compile::{Catalogue, Menus};
use crate::level::ids::MenuId;
use crate::rooms::Socket;

/// Doors within one cell of this many tolerances count as one.
const CELL: f64 = 5.0;

/// A menu, and whether its room is entered and left along its links.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoolId {
    pub menu: MenuId,
    pub forward: [bool; 2],
    /// Whether rooms at the kit's rare angles are left out.
    pub common_angles: bool,
}

impl PoolId {
    fn reversed(self) -> Self {
        Self { forward: [!self.forward[1], !self.forward[0]], ..self }
    }
}

#[derive(Debug)]
pub(crate) struct Table {
    /// The doors at the far end of the row of rooms, pointing away from the target.
    ends: Vec<Doorway>,
    /// The cells of the doors that can join those.
    cells: FxHashSet<u64>,
    cells_per_unit: f64,
    /// Whether few of its doors coincided, as on a kit with no lattice. A hit is then rare, and worth a larger table.
    pub is_sparse: bool,
    /// By pool, the table for one more room.
    longer: Box<[OnceLock<Box<Table>>]>,
}

impl Table {
    fn new(ends: impl Iterator<Item = Doorway>, tolerance: f64, pools: usize) -> Self {
        let longer = (0..pools).map(|_| OnceLock::new()).collect();
        let mut table = Self {
            ends: Vec::new(),
            cells: FxHashSet::default(),
            cells_per_unit: 1.0 / (CELL * tolerance),
            is_sparse: false,
            longer,
        };
        let mut count = 0;
        ends.for_each(|end| {
            count += 1;
            let (door, cell) = (end.mate(), table.cell(&end.mate()));
            if table.cells.insert(cell) {
                table.ends.push(end);
                // Rounded coordinates put a door a little to either side of a cell's border.
                let corners = [Vector::ONE, Vector::NEG_ONE, Vector::ONE.perp(), Vector::NEG_ONE.perp()];
                let cells =
                    corners.map(|corner| table.cell(&Doorway { middle: door.middle + corner * tolerance, ..door }));
                table.cells.extend(cells.into_iter().filter(|&other| other != cell));
            }
        });
        table.is_sparse = 5 * table.ends.len() > 3 * count;
        table.ends.shrink_to_fit();
        table
    }

    /// Whether the rooms can lead from this door to the target.
    #[inline]
    pub fn leads_from(&self, door: &Doorway) -> bool {
        self.cells.contains(&self.cell(door))
    }

    /// The offset keeps the numbers positive, where the cast rounds down, and round numbers near a cell's centre.
    #[inline]
    fn cell(&self, door: &Doorway) -> u64 {
        let cell = |value: f64| (value + 1_073_741_824.47) as i64 as u64;
        let [x, y, z] = [door.middle.x, door.middle.y, door.sill].map(|value| cell(value * self.cells_per_unit));
        let heading = cell(door.normal.x * 32.0) << 56 ^ cell(door.normal.y * 32.0) << 48;
        (x << 32 ^ y).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            ^ heading
            ^ z << 20
            ^ door.socket.index() as u64
    }
}

/// The pools and tables of one recipe. Each follows from the kit alone, so which seed built it changes no level.
#[derive(Debug)]
pub(crate) struct Reach {
    pools: Box<[OnceLock<Option<Pool>>]>,
    /// By the target's socket and direction.
    targets: Box<[OnceLock<Box<Table>>]>,
}

impl Reach {
    pub fn new(catalogue: &Catalogue, menus: &Menus) -> Self {
        let pools = menus.all.len() << (2 * u8::from(catalogue.has_roles) + u8::from(catalogue.has_rare_angles));
        let targets = Socket::count(catalogue.sockets) * (2 * catalogue.fixed_normals.len()).max(1);
        Self {
            pools: (0..pools).map(|_| OnceLock::new()).collect(),
            targets: (0..targets).map(|_| OnceLock::new()).collect(),
        }
    }

    #[inline]
    fn index(catalogue: &Catalogue, PoolId { menu, forward, common_angles }: PoolId) -> usize {
        let directions = 2 * usize::from(forward[0]) + usize::from(forward[1]);
        let index = if catalogue.has_roles { 4 * menu.index() + directions } else { menu.index() };
        if catalogue.has_rare_angles { 2 * index + usize::from(common_angles) } else { index }
    }

    /// `None` if the menu's rooms have too many doors to list every way through them.
    #[inline]
    pub fn pool(&self, catalogue: &Catalogue, menus: &Menus, id: PoolId) -> Option<&Pool> {
        self.pools[Self::index(catalogue, id)]
            .get_or_init(|| Pool::new(catalogue, &menus[id.menu], id.forward, id.common_angles))
            .as_ref()
    }

    /// The table of no rooms for a target at the origin, and the turn from that table's frame into the world.
    /// Where every room may rotate, all directions share a table. Otherwise only those of fixed doors have one.
    pub fn target(&self, catalogue: &Catalogue, target: &Doorway) -> Option<(&Table, Vector)> {
        let fixed = &catalogue.fixed_normals;
        let (heading, normal, turn) = if fixed.is_empty() {
            let normal = target.socket.orient(Vector::X);
            (0, normal, target.normal * normal.x)
        } else if let Some(index) = catalogue.fixed_normal(target.normal) {
            (2 * index, fixed[index], Vector::X)
        } else {
            let index = catalogue.fixed_normal(-target.normal)?;
            (2 * index + 1, -fixed[index], Vector::X)
        };
        let door = Doorway { middle: Vector::ZERO, sill: 0.0, normal, socket: target.socket };
        let table = self.targets[heading * Socket::count(catalogue.sockets) + target.socket.index()]
            .get_or_init(|| Box::new(Table::new([door].into_iter(), catalogue.tolerance, self.pools.len())));
        Some((table, turn))
    }

    /// The table with one more room before those of `table`, unless it takes more than `work` to build.
    pub fn longer<'a>(
        &self,
        catalogue: &Catalogue,
        menus: &Menus,
        table: &'a Table,
        room: PoolId,
        work: usize,
    ) -> Option<&'a Table> {
        let pool =
            self.pool(catalogue, menus, room.reversed()).filter(|pool| table.ends.len() * pool.breadth <= work)?;
        Some(table.longer[Self::index(catalogue, room)].get_or_init(|| {
            let fans = table.ends.iter().flat_map(|end| pool.fans_from(end).map(move |fan| (end, fan)));
            let ends = fans.flat_map(|(end, fan)| fan.strides.iter().map(|stride| end.after(&fan.class, stride)));
            Box::new(Table::new(ends, catalogue.tolerance, self.pools.len()))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Named;
    use crate::level::recipe::{Recipe, Run};
    use crate::problem::Problems;
    use crate::rooms::{Door, Kit, Room, RoomType};

    /// Squares of 4 with a door in the middle of each side. The row of rooms leads from the top door of one
    /// square back into its right door.
    #[test]
    fn squares_lead_round_a_corner_in_odd_numbers_only() {
        let doors = [[[1, 0], [3, 0]], [[4, 1], [4, 3]], [[1, 4], [3, 4]], [[0, 1], [0, 3]]];
        let doors = doors.map(|[from, to]| Door::fixed(from.map(f64::from), to.map(f64::from))).into();
        let rooms = Named::from([("square", Room { doors, ..Room::rectangle("room", 4.0, 4.0) })]);
        let kit = Kit { tolerance: 0.01, room_types: &[("room", RoomType::default())].into(), rooms: &rooms };
        let recipe = Recipe::line("room", Run::default(), "room");
        let shape = |name: &str, room: &Room, problems: &mut Problems| kit.compile(name, room, 0.01, problems);
        let catalogue = Catalogue::new(kit, &recipe, 0.01, shape, &mut Problems::default()).unwrap();
        let mut menus = Menus::default();
        let room = PoolId {
            menu: menus.single(catalogue.type_named("room").unwrap()),
            forward: [true; 2],
            common_angles: false,
        };

        let socket = catalogue.variants.raw[0].shape.ports[0].socket;
        let right = Doorway { middle: Vector::ZERO, sill: 0.0, normal: Vector::X, socket };
        let top = Doorway { middle: Vector::new(-2.0, 2.0), normal: Vector::Y, ..right };
        let reach = Reach::new(&catalogue, &menus);
        let (none, _) = reach.target(&catalogue, &right).unwrap();
        let tables = std::iter::successors(Some(none), |table| reach.longer(&catalogue, &menus, table, room, 10_000));
        let lengths: Vec<usize> =
            tables.take(8).enumerate().filter(|(_, t)| t.leads_from(&top)).map(|(n, _)| n).collect();
        assert_eq!(lengths, [3, 5, 7]);
    }
}
