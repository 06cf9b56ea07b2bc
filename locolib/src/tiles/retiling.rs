//! The tiles in and around the doorways of a room, once each is open or sealed.
//!
//! Where a hand drew the room, the best example of a wall is the same wall a few cells further on. Rules, and walls that
//! have no such stretch, go by the [`Examples`] of the whole kit.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::doorways::{DEEPEST, Doorway, Dressing};
use super::examples::{Examples, Pattern, REACH, STEPS, Suggestion};
use super::grid::CellRect;
use super::room::{Laid, Piece};
use super::tile::Ground;

/// How far along a wall its other cells are looked for.
const ALONG: i32 = 12;
/// How many of the nearest have a vote.
const VOTERS: usize = 7;
/// How far away the cells may be whose material a new one takes.
const MATERIAL_REACH: i32 = 4;

/// Every piece of a room in one state. `index` is the room's among those of `examples`.
pub(super) fn pieces<'a>(dressing: &Dressing, examples: impl Fn() -> &'a Examples, index: usize) -> Vec<Laid> {
    let (room, retiling) = (dressing.room, Retiling::new(dressing));
    let redrawn = dressing.changed.keys().chain(&retiling.painted_doors).flat_map(|&cell| around(cell, REACH));
    let near: BTreeSet<_> =
        redrawn.filter(|cell| room.area.index(*cell).is_some() && !dressing.drawn.contains_key(cell)).collect();
    let is_replaced = |laid: &Laid| {
        near.contains(&laid.cell) || laid.piece.is_wall && dressing.drawn.get(&laid.cell) == Some(&Ground::Floor)
    };
    let mut pieces: Vec<_> = room.pieces.iter().copied().filter(|laid| !is_replaced(laid)).collect();
    near.iter().for_each(|&cell| retiling.add(cell, examples(), index, &mut pieces));
    pieces.extend(&dressing.shown);
    pieces.sort_by_key(|laid| (laid.piece.layer, laid.order, laid.cell[1], laid.cell[0]));
    pieces
}

fn around(first: [i32; 2], reach: i32) -> impl Iterator<Item = [i32; 2]> + Clone {
    CellRect { first, size: [1, 1] }.grown(reach).cells()
}

fn of_layer(column: &[Piece], layer: u32) -> Vec<Piece> {
    column.iter().copied().filter(|it| it.layer == layer).collect()
}

struct Retiling<'a> {
    dressing: &'a Dressing<'a>,
    is_automatic: bool,
    /// Cells of sealed doorways that were solid all along, but show a door or a gap.
    painted_doors: BTreeSet<[i32; 2]>,
    /// Cells that were opened and already show a door or a gap, behind a wall that cannot be seen.
    painted_ways: BTreeSet<[i32; 2]>,
}

impl<'a> Retiling<'a> {
    fn new(dressing: &'a Dressing) -> Self {
        let (room, is_automatic) = (dressing.room, dressing.room.is_automatic());
        let mut retiling =
            Self { dressing, is_automatic, painted_doors: BTreeSet::new(), painted_ways: BTreeSet::new() };
        let is_shown = |piece: &Piece| {
            let layer = &room.map.layers[piece.layer as usize];
            layer.style.visible && layer.values.is_none()
        };
        // A wall may have rare tiles, which the few cells beside a doorway do not show.
        let plain = LazyCell::new(|| {
            let is_clear = |cell: &[i32; 2]| !dressing.doorways.iter().any(|it| it.is_in_line(*cell, 1));
            let walls = room.area.cells().filter(|&cell| room.ground_at(cell) == Ground::Wall).filter(is_clear);
            FxHashSet::from_iter(walls.map(|cell| room.pieces_on(cell)))
        });
        let is_plain = |cell| plain.contains(&room.pieces_on(cell));
        for &doorway in dressing.doorways.iter().filter(|_| !is_automatic) {
            let lanes = doorway.edge().cells().map(|cell| (0..DEEPEST).map(move |depth| doorway.inward(cell, depth)));
            let is_wall = |cell: &[i32; 2]| [room.ground_at(*cell), dressing.ground_at(*cell)].contains(&Ground::Wall);
            let cells = lanes.flat_map(|lane| lane.take_while(is_wall));
            let cells =
                cells.filter(|cell| room.ground_at(*cell) == Ground::Wall && !dressing.drawn.contains_key(cell));
            let is_unlike_its_wall = |&cell: &[i32; 2]| {
                let wall = retiling.alongside(doorway, cell, Pattern::around(cell, |it| room.ground_at(it)));
                wall.is_some_and(|wall| !wall.all.contains(&room.pieces_on(cell))) && !is_plain(cell)
            };
            let cells: Vec<_> = cells.filter(is_unlike_its_wall).collect();
            if !doorway.is_joined {
                retiling.painted_doors.extend(cells.iter().filter(|cell| !dressing.changed.contains_key(*cell)));
            } else if !room.slides.get(doorway.door).is_some_and(|&slides| slides) {
                let is_only_picture = |cell: &[i32; 2]| {
                    let mut shown = room.column(*cell).iter().map(|it| it.piece).filter(is_shown).peekable();
                    dressing.changed.contains_key(cell) && shown.peek().is_some() && shown.all(|it| !it.is_wall)
                };
                retiling.painted_ways.extend(cells.into_iter().filter(is_only_picture));
            }
        }
        retiling
    }

    /// The columns of the nearest cells that are in line with `cell` along the wall of `doorway`, clear of any doorway,
    /// and like `pattern`.
    fn in_line(&self, doorway: Doorway, cell: [i32; 2], pattern: Pattern) -> Vec<Vec<Piece>> {
        let (Dressing { room, doorways, .. }, [y, x]) = (self.dressing, STEPS[doorway.facing]);
        let cells = (0..=ALONG).flat_map(|step| [-step, step]).skip(1).map(|it| [cell[0] + x * it, cell[1] + y * it]);
        let cells = cells.filter(|&cell| pattern.is_at(cell, |it| room.ground_at(it)));
        let cells = cells.filter(|&cell| !doorways.iter().any(|it| it.is_in_line(cell, 1)));
        cells.take(VOTERS).map(|cell| room.pieces_on(cell)).collect()
    }

    /// What the wall of a doorway has in line with `cell`, if it repeats itself there. Trees and rocks do not.
    fn alongside(&self, doorway: Doorway, cell: [i32; 2], pattern: Pattern) -> Option<Suggestion> {
        // Moss or cladding further on that has not reached the doorway is no part of its wall.
        let posts = doorway.posts(doorway.depth_of(cell)).map(|post| self.dressing.room.pieces_on(post));
        let is_on_posts = |piece: &Piece| posts.iter().all(|post| post.iter().any(|it| it.layer == piece.layer));
        let columns = self.in_line(doorway, cell, pattern).into_iter().filter(|it| it.iter().all(is_on_posts));
        let wall = Suggestion::new(columns.map(|column| (column, 1)).collect());
        let repeats = wall.all.iter().filter(|column| wall.all.iter().filter(|it| it == column).count() > 1).count();
        (2 * repeats > wall.all.len()).then_some(wall)
    }

    /// The pieces of the nearest cells that have had the ground of `cell` all along.
    fn material(&self, cell: [i32; 2]) -> Vec<Piece> {
        let (room, ground) = (self.dressing.room, self.dressing.ground_at(cell));
        let is_same = |cell: &[i32; 2]| room.ground_at(*cell) == ground && !self.is_redrawn(*cell);
        let within = |reach| Vec::from_iter(around(cell, reach).filter(is_same).flat_map(|it| room.pieces_on(it)));
        (0..=MATERIAL_REACH).map(within).find(|pieces| !pieces.is_empty()).unwrap_or_default()
    }

    /// Whether all the pieces of a cell give way.
    fn is_redrawn(&self, cell: [i32; 2]) -> bool {
        self.painted_doors.contains(&cell)
            || self.dressing.changed.contains_key(&cell) && !self.painted_ways.contains(&cell)
    }

    /// Adds the pieces of a cell that has changed, or that is near one.
    fn add(&self, cell: [i32; 2], examples: &Examples, index: usize, pieces: &mut Vec<Laid>) {
        let Dressing { room, doorways, changed, .. } = self.dressing;
        let (own, ground) = (room.column(cell), self.dressing.ground_at(cell));
        if self.painted_ways.contains(&cell) {
            return pieces.extend(own.iter().filter(|laid| !laid.piece.is_wall));
        }
        let (is_redrawn, is_beside) = (self.is_redrawn(cell), around(cell, 1).any(|it| self.is_redrawn(it)));
        let is_wall_beside = is_beside && room.ground_at(cell) == Ground::Wall;
        let sealed = doorways.iter().copied().min_by_key(|it| it.distance(cell)).filter(|it| !it.is_joined);
        let sealed = sealed.filter(|_| !self.is_automatic);
        let after = Pattern::around(cell, |it| self.dressing.ground_at(it));
        if !(is_redrawn || is_wall_beside || self.is_automatic) {
            let behind = sealed.filter(|it| is_beside && ground == Ground::Floor && it.is_in_line(cell, 1));
            return pieces.extend(behind.map_or_else(|| own.to_vec(), |it| self.behind_seal(it, cell, after)));
        }
        let material = if self.is_automatic || sealed.is_some() { Vec::new() } else { self.material(cell) };
        let suggest = |pattern| examples.suggest(pattern, index, self.is_automatic, &material);
        let alongside = sealed.and_then(|doorway| self.alongside(doorway, cell, after));
        let is_sure = alongside.is_some();
        let new = alongside.unwrap_or_else(|| suggest(after));
        let old = LazyCell::new(|| suggest(Pattern::around(cell, |it| room.ground_at(it))));
        // A new wall may give the floor beside it a shadow, but takes no tile away, however bare the example is.
        let stays_painted =
            ground == Ground::Floor && around(cell, REACH).all(|it| changed.get(&it) != Some(&Ground::Floor));
        let column = room.pieces_on(cell);
        for (layer, number) in room.map.layers.iter().zip(0..) {
            // The only example of a narrow way may be a niche with a coin in it.
            let is_hand_drawn = !layer.is_automatic && layer.values.is_none();
            let is_left_bare = is_hand_drawn && is_redrawn && ground == Ground::Floor && examples.holds_things(number);
            let (now, wanted) =
                (of_layer(&column, number), of_layer(if is_left_bare { &[] } else { &new.usual }, number));
            let is_everywhere = || is_sure && new.all.iter().all(|column| of_layer(column, number) == wanted);
            // What a hand drew gives way only where it is part of the wall, and no example has it in such a place.
            let follows = layer.is_automatic && !(stays_painted && wanted.is_empty())
                || is_wall_beside
                    && layer.values.is_none()
                    && (!now.is_empty() || is_everywhere())
                    && !wanted.is_empty();
            let is_stale = || {
                new.all.iter().all(|column| of_layer(column, number) != now)
                    && (is_sure || of_layer(&old.usual, number) != wanted)
            };
            let kept = own.iter().filter(|laid| laid.piece.layer == number);
            if is_redrawn && !new.all.is_empty() || follows && is_stale() {
                let order = kept.map(|laid| laid.order).max().unwrap_or_default();
                pieces.extend(wanted.into_iter().map(|piece| Laid { cell, piece, order }));
            } else {
                pieces.extend(kept);
            }
        }
    }

    /// The floor at the foot of a seal gets the shadow or the overhang that all the wall beside it has. That takes the
    /// place of plain floor only.
    fn behind_seal(&self, doorway: Doorway, cell: [i32; 2], pattern: Pattern) -> Vec<Laid> {
        let room = self.dressing.room;
        let (mut own, plain) = (room.column(cell).to_vec(), room.pieces_on(doorway.inward(cell, 1)));
        let wall = self.in_line(doorway, cell, pattern);
        let Some((first, others @ [_, ..])) = wall.split_first() else { return own };
        for &piece in first.iter().filter(|piece| others.iter().all(|column| column.contains(piece))) {
            match own.iter_mut().find(|laid| laid.piece.layer == piece.layer) {
                Some(laid) if plain.contains(&laid.piece) && !plain.contains(&piece) => laid.piece = piece,
                Some(_) => {}
                None => own.push(Laid { cell, piece, order: 0 }),
            }
        }
        own
    }
}
