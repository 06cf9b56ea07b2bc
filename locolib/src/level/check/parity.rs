//! Rooms of one size with doors in the middles of their sides lie on a chessboard. Every door leads from a black
//! square to a white one, so only loops of an even number of rooms close.

use petgraph::unionfind::UnionFind;

use super::parts::Parts;
use crate::geometry::{Aabb, Vector};
use crate::level::ids::{IndexVec, RoomTypeId};
use crate::level::topology::Outcome;
use crate::problem::{Path, Problems};
use crate::rooms::Shape;

pub(super) fn check(at: &Path, parts: Parts<'_>, certain: &Outcome, problems: &mut Problems) {
    let Parts { catalogue, graph, .. } = parts;
    let tolerance = catalogue.tolerance;
    let common = |mut cells: Box<dyn Iterator<Item = Option<Vector>> + '_>| {
        let first = cells.next()??;
        cells.all(|cell| cell.is_some_and(|cell| cell.distance(first) <= tolerance)).then_some(first)
    };
    let cell_of_type = |id| common(Box::new(catalogue.shapes_of(id).map(|shape| cell_of(shape, tolerance))));
    let cells: IndexVec<RoomTypeId, Option<Vector>> = catalogue.types.indices().map(cell_of_type).collect();

    // Each node stands twice, once for each colour. A link of a fixed length says which colours go together.
    let mut colours = UnionFind::new(2 * graph.nodes.len());
    for id in certain.present_links() {
        let link = &graph.links[id];
        let types = [link.from, link.to].map(|node| graph.nodes[node].room_type).into_iter().chain(parts.run_types(id));
        if link.length[0] != link.length[1] || common(Box::new(types.map(|room_type| cells[room_type]))).is_none() {
            continue;
        }
        let (from, to, doors) = (2 * link.from.index(), 2 * link.to.index(), link.length[0] + 1);
        colours.union(from, to + doors % 2);
        colours.union(from + 1, to + 1 - doors % 2);
        if colours.equiv(from, from + 1) {
            return problems.error(
                parts.link_at(at, id),
                "this link closes a loop of an odd number of rooms, and has the wrong parity: \
                 rooms of one size with doors in the middles of their sides form only even loops",
                "make one of the loop's runs a room longer or shorter, or give it a range of lengths",
            );
        }
    }
}

/// The size of the square that a room takes, if each of its doors is fixed in the middle of a side.
fn cell_of(shape: &Shape, tolerance: f64) -> Option<Vector> {
    let aabb = Aabb::around(shape.polygon.corners.iter().copied());
    let size = aabb.max - aabb.min;
    let is_central = shape.ports.iter().all(|port| {
        let on_axis = port.normal.abs().max_element() > 1.0 - 1e-9 && port.count == 1 && !port.socket.is_hatch();
        on_axis && port.first.distance(aabb.centre() + port.normal * size / 2.0) <= tolerance
    });
    (is_central && (!shape.rotate || (size.x - size.y).abs() <= tolerance)).then_some(size)
}
