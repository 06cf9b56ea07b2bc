//! A plan's graph: a slot for each room and an edge for each door.

use std::ops::Range;

use crate::level::compile::{BranchSpec, Catalogue, ChoiceSet, Graph, Setting};
use crate::level::ids::{
    BranchId, EdgeId, IndexVec, LinkId, MenuId, NodeId, RoomTypeId, SlotId, StepId, TemplateId, VariantId, each,
    index_vec,
};
use crate::level::topology::Topology;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Node(NodeId),
    Run(LinkId),
    Branch(BranchId),
    /// Of the rule with this index.
    Special(usize),
    /// No room: it is set aside, so that a run on a loop can grow without renumbering the others.
    Spare,
}

/// What the search may not change about a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pin {
    Free,
    Type,
    /// Its type and this template.
    Template(TemplateId),
}

impl Pin {
    #[inline]
    pub fn template(self) -> Option<TemplateId> {
        if let Self::Template(template) = self { Some(template) } else { None }
    }
}

/// A room to be placed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub origin: Origin,
    pub menu: MenuId,
    pub room_type: RoomTypeId,
    pub pin: Pin,
    /// The room that the weights drew for it. The search keeps to it as long as it can.
    pub wish: Option<VariantId>,
    /// How many doors it is entered and left by.
    pub needs: [u32; 2],
    pub depth: u32,
    /// The slot before it on a shortest way from the start.
    pub came_from: Option<SlotId>,
    /// About how many rooms need space with it: those that will be built on it, or those of its ear.
    pub load: u32,
    /// The step that places it.
    pub step: Option<StepId>,
    first_edge: Option<EdgeId>,
}

impl Slot {
    fn new(origin: Origin, menu: MenuId, needs: [u32; 2]) -> Self {
        let (room_type, pin) = (RoomTypeId::new(0), Pin::Free);
        Self {
            origin,
            menu,
            room_type,
            pin,
            wish: None,
            needs,
            depth: 0,
            came_from: None,
            load: 1,
            step: None,
            first_edge: None,
        }
    }

    /// Whether more than one way leads on from it.
    #[inline]
    pub fn is_fork(&self) -> bool {
        self.needs[0] + self.needs[1] > 2 || self.origin == Origin::Node(NodeId::START)
    }

    pub fn is_special(&self) -> bool {
        matches!(self.origin, Origin::Special(_))
    }

    /// Changes its type, and so forgets its wish.
    #[inline]
    pub fn set_type(&mut self, room_type: RoomTypeId) {
        if room_type != self.room_type {
            (self.room_type, self.wish) = (room_type, None);
        }
    }
}

/// What a door is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Link(LinkId),
    Branch(BranchId),
    Special,
    Join,
}

/// A door to be made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    /// In the direction of its owner.
    pub ends: [SlotId; 2],
    pub owner: Owner,
    /// Whether it has its owner's lock.
    pub locked: bool,
    pub one_way: bool,
    /// The step that makes it.
    pub step: Option<StepId>,
    /// The next edge at each of its ends.
    next: [Option<EdgeId>; 2],
}

impl Edge {
    fn new(owner: Owner, ends: [SlotId; 2]) -> Self {
        Self { ends, owner, locked: false, one_way: false, step: None, next: [None; 2] }
    }

    /// Which of its ends `slot` is.
    #[inline]
    pub fn end_at(&self, slot: SlotId) -> usize {
        usize::from(self.ends[1] == slot)
    }

    #[inline]
    pub fn beyond(&self, slot: SlotId) -> SlotId {
        self.ends[1 - self.end_at(slot)]
    }
}

/// An edge, and the direction in which it is built.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    pub edge: EdgeId,
    pub from: SlotId,
    pub to: SlotId,
    /// Whether that is the edge's own direction.
    pub forward: bool,
}

impl Hop {
    pub fn reversed(self) -> Self {
        Self { edge: self.edge, from: self.to, to: self.from, forward: !self.forward }
    }
}

/// The slots and edges of a link. Those past its length are spare.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first_slot: SlotId,
    first_edge: EdgeId,
    length: usize,
    capacity: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct PlannedBranch {
    pub rule: usize,
    pub from: SlotId,
    pub rooms: Range<SlotId>,
    pub edges: Range<EdgeId>,
    pub to: Option<SlotId>,
}

/// How far a plan had grown at some moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub slots: SlotId,
    pub edges: EdgeId,
    branches: BranchId,
}

/// Without spare slots, a slot's index is its room's id and an edge's is its door's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub slots: IndexVec<SlotId, Slot>,
    pub edges: IndexVec<EdgeId, Edge>,
    pub node_slots: IndexVec<NodeId, Option<SlotId>>,
    pub branches: IndexVec<BranchId, PlannedBranch>,
    /// Whether the start room belongs to an earlier section of a stream, whose rules and props it has had.
    pub inherits_start: bool,
    stretches: IndexVec<LinkId, Stretch>,
}

impl Plan {
    /// Numbers the rooms from the start, along each link in turn. `with_spares`, runs on loops can be resized.
    pub fn new(graph: &Graph, topology: &Topology, with_spares: bool, mut length: impl FnMut(LinkId) -> usize) -> Self {
        let stretch = |link: LinkId| {
            let length = if topology.outcome.links[link] { length(link) } else { 0 };
            let capacity = if with_spares && topology.on_loop[link] { topology.lengths[link][1] } else { length };
            Stretch { first_slot: SlotId::START, first_edge: EdgeId::new(0), length, capacity }
        };
        let stretches: IndexVec<LinkId, Stretch> = graph.links.indices().map(stretch).collect();
        let in_runs: usize = stretches.iter().map(|stretch| stretch.capacity).sum();
        let mut plan = Self {
            slots: IndexVec::with_capacity(graph.nodes.len() + in_runs),
            edges: IndexVec::with_capacity(graph.links.len() + in_runs),
            node_slots: index_vec![None; graph.nodes.len()],
            branches: IndexVec::new(),
            inherits_start: false,
            stretches,
        };
        let add_node = |plan: &mut Self, node: NodeId| {
            if plan.node_slots[node].is_none() {
                let spec = &graph.nodes[node];
                let slot = Slot::new(Origin::Node(node), spec.menu, topology.needs[node]);
                plan.node_slots[node] =
                    Some(plan.slots.push(Slot { room_type: spec.room_type, pin: Pin::Type, ..slot }));
            }
        };
        add_node(&mut plan, NodeId::START);
        for link in topology.outcome.present_links() {
            let spec = &graph.links[link];
            add_node(&mut plan, spec.from);
            let stretch = &mut plan.stretches[link];
            (stretch.first_slot, stretch.first_edge) = (plan.slots.next_idx(), plan.edges.next_idx());
            plan.slots.resize(plan.slots.len() + stretch.capacity, Slot::new(Origin::Spare, spec.menu, [1, 1]));
            plan.edges
                .resize(plan.edges.len() + stretch.capacity + 1, Edge::new(Owner::Link(link), [SlotId::START; 2]));
            add_node(&mut plan, spec.to);
            plan.wire(graph, link);
        }
        plan
    }

    /// The same links, lengths, types and wishes, with nothing pinned but the nodes.
    pub fn repeated(&self, graph: &Graph, topology: &Topology, with_spares: bool) -> Self {
        let mut plan = Self::new(graph, topology, with_spares, |link| self.run_of(link).len());
        plan.inherits_start = self.inherits_start;
        let pairs: Vec<_> = plan.rooms().zip(self.rooms()).collect();
        for (new, old) in pairs {
            (plan.slots[new].room_type, plan.slots[new].wish) = (self.slots[old].room_type, self.slots[old].wish);
        }
        plan
    }

    #[inline]
    fn wire(&mut self, graph: &Graph, link: LinkId) {
        let spec = &graph.links[link];
        let mut last = self.slot_of(spec.from);
        let mut edge = self.stretches[link].first_edge;
        for slot in each(self.stretch_of(link)) {
            self.slots[slot].origin = Origin::Run(link);
            self.attach(edge, Edge::new(Owner::Link(link), [last, slot]));
            (last, edge) = (slot, edge + 1);
        }
        let gate = Edge::new(Owner::Link(link), [last, self.slot_of(spec.to)]);
        self.attach(edge, Edge { locked: !spec.lock.is_empty(), one_way: spec.one_way, ..gate });
    }

    /// Gives a run another length, within its capacity. None of its rooms may stand.
    pub fn resize(&mut self, graph: &Graph, link: LinkId, length: usize) {
        each(self.edges_of(link)).for_each(|edge| self.detach(edge));
        self.run_of(link).for_each(|slot| self.slots[slot].origin = Origin::Spare);
        self.stretches[link].length = length;
        self.wire(graph, link);
    }

    #[inline]
    fn attach(&mut self, id: EdgeId, edge: Edge) {
        self.edges[id] = Edge { next: edge.ends.map(|end| self.slots[end].first_edge.replace(id)), ..edge };
    }

    fn detach(&mut self, id: EdgeId) {
        let Edge { ends, next, .. } = self.edges[id];
        for (slot, after) in ends.into_iter().zip(next) {
            let before = self.edges_at(slot).take_while(|&edge| edge != id).last();
            match before.map(|before| &mut self.edges[before]) {
                Some(before) => before.next[before.end_at(slot)] = after,
                None => self.slots[slot].first_edge = after,
            }
        }
    }

    pub fn add_edge(&mut self, owner: Owner, ends: [SlotId; 2]) -> EdgeId {
        let id = self.edges.push(Edge::new(owner, ends));
        self.attach(id, self.edges[id]);
        id
    }

    fn add_room(&mut self, host: SlotId, owner: Owner, slot: Slot) -> SlotId {
        let id = self.slots.push(Slot { depth: self.slots[host].depth + 1, came_from: Some(host), ..slot });
        self.add_edge(owner, [host, id]);
        id
    }

    /// Adds a special room of a rule on `host`, and gives the hop into it.
    pub fn add_special(&mut self, host: SlotId, rule: usize, menu: MenuId, room_type: RoomTypeId) -> Hop {
        self.add_room(host, Owner::Special, Slot { room_type, ..Slot::new(Origin::Special(rule), menu, [1, 0]) });
        self.hop(self.edges.last_idx(), true)
    }

    /// Adds a branch of a rule. Its types are yet to be drawn.
    pub fn add_branch(
        &mut self,
        rule: usize,
        spec: &BranchSpec,
        from: SlotId,
        length: usize,
        to: Option<SlotId>,
    ) -> BranchId {
        let (id, mark, mut last) = (self.branches.next_idx(), self.mark(), from);
        for index in 0..length {
            let needs = [1, u32::from(index + 1 < length || to.is_some())];
            last = self.add_room(
                last,
                Owner::Branch(id),
                Slot::new(Origin::Branch(id), spec.menu_at(index, length), needs),
            );
        }
        self.edges[mark.edges].locked = !spec.lock.is_empty();
        if let Some(to) = to {
            let closing = self.add_edge(Owner::Branch(id), [last, to]);
            self.edges[closing].one_way = spec.one_way;
        }
        let (rooms, edges) = (mark.slots..self.slots.next_idx(), mark.edges..self.edges.next_idx());
        self.branches.push(PlannedBranch { rule, from, rooms, edges, to })
    }

    pub fn mark(&self) -> Mark {
        Mark { slots: self.slots.next_idx(), edges: self.edges.next_idx(), branches: self.branches.next_idx() }
    }

    /// Removes all that was added since `mark`.
    pub fn roll_back(&mut self, mark: Mark) {
        each(mark.edges..self.edges.next_idx()).rev().for_each(|edge| self.detach(edge));
        self.edges.truncate(mark.edges.index());
        self.slots.truncate(mark.slots.index());
        self.branches.truncate(mark.branches.index());
    }

    /// Breadth first from the start, and never against a one-way door.
    pub fn measure_depths(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.came_from = None);
        let mut queue = Vec::with_capacity(self.slots.len());
        queue.push(SlotId::START);
        let mut next = 0;
        while let Some(&slot) = queue.get(next) {
            next += 1;
            let (mut at, depth) = (self.slots[slot].first_edge, self.slots[slot].depth + 1);
            while let Some(edge) = at.map(|edge| &self.edges[edge]) {
                let (end, other) = (edge.end_at(slot), edge.beyond(slot));
                at = edge.next[end];
                if self.slots[other].came_from.is_none() && other != SlotId::START && !(edge.one_way && end == 1) {
                    (self.slots[other].depth, self.slots[other].came_from) = (depth, Some(slot));
                    queue.push(other);
                }
            }
        }
    }

    /// Every slot that is not spare.
    pub fn rooms(&self) -> impl Iterator<Item = SlotId> + Clone {
        self.slots.iter_enumerated().filter(|(_, slot)| slot.origin != Origin::Spare).map(|(id, _)| id)
    }

    /// Every slot that is not spare, and not an earlier section's.
    pub fn own_rooms(&self) -> impl Iterator<Item = SlotId> + Clone {
        self.rooms().skip(self.inherits_start.into())
    }

    pub fn has_spares(&self) -> bool {
        self.stretches.iter().any(|stretch| stretch.length < stretch.capacity)
    }

    #[inline]
    pub fn slot_of(&self, node: NodeId) -> SlotId {
        self.node_slots[node].expect("the ends of a link that is present are too")
    }

    /// The edges of a link that is present.
    #[inline]
    pub fn edges_of(&self, link: LinkId) -> Range<EdgeId> {
        let Stretch { first_edge, length, .. } = self.stretches[link];
        first_edge..first_edge + (length + 1)
    }

    /// The slots between a link's two nodes.
    #[inline]
    pub fn stretch_of(&self, link: LinkId) -> Range<SlotId> {
        let Stretch { first_slot, length, .. } = self.stretches[link];
        first_slot..first_slot + length
    }

    #[inline]
    pub fn run_of(&self, link: LinkId) -> impl DoubleEndedIterator<Item = SlotId> + ExactSizeIterator + Clone + use<> {
        each(self.stretch_of(link))
    }

    /// The most rooms that a run can be resized to.
    pub fn capacity_of(&self, link: LinkId) -> usize {
        self.stretches[link].capacity
    }

    #[inline]
    pub fn hop(&self, edge: EdgeId, forward: bool) -> Hop {
        let [from, to] = self.edges[edge].ends;
        let hop = Hop { edge, from, to, forward: true };
        if forward { hop } else { hop.reversed() }
    }

    #[inline]
    pub fn edges_at(&self, slot: SlotId) -> impl Iterator<Item = EdgeId> + Clone {
        std::iter::successors(self.slots[slot].first_edge, move |&id| self.edges[id].next[self.edges[id].end_at(slot)])
    }

    /// The slots that `slot` shares a door with.
    #[inline]
    pub fn neighbours(&self, slot: SlotId) -> impl Iterator<Item = SlotId> + Clone {
        self.edges_at(slot).map(move |edge| self.edges[edge].beyond(slot))
    }

    pub fn setting_of(&self, slot: SlotId) -> Setting {
        Setting::of(self.neighbours(slot).map(|other| self.slots[other].room_type))
    }

    /// The choices of a slot's type that the pilots never saw stand between such neighbours.
    #[inline]
    pub fn unfit_at(&self, catalogue: &Catalogue, slot: SlotId) -> ChoiceSet {
        let (origin, spec) = (self.slots[slot].origin, &catalogue.types[self.slots[slot].room_type]);
        let is_known = !spec.unfit.is_empty() && matches!(origin, Origin::Run(_) | Origin::Branch(_));
        if is_known { spec.unfit_in(self.setting_of(slot)) } else { ChoiceSet::default() }
    }

    /// Whether a door is the last of a shortcut, or a join. Without those, branches hang on the links like twigs.
    pub fn is_shortcut(&self, edge: EdgeId) -> bool {
        match self.edges[edge].owner {
            Owner::Branch(id) => self.branches[id].to.is_some() && self.branches[id].edges.end == edge + 1,
            owner => owner == Owner::Join,
        }
    }
}
