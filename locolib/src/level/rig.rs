//! A plan with nothing placed, on which unit tests run one algorithm at a time.

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::ids::{SlotId, StepId};
use super::layout::Layout;
use super::place::{Extension, Log, Placer, Tactics, extend, start};
use super::plan::{Order, Plan, Schedule, Task, complete, draw_lengths};
use super::recipe::{Link, Node, Recipe, Run};
use super::topology::Topology;
use crate::random::Random;
use crate::rooms::{Door, Kit, Room, RoomType};

pub(super) struct Rig {
    pub blueprint: Blueprint,
    pub plan: Plan,
    pub layout: Layout,
    pub schedule: Schedule,
    topology: Arc<Topology>,
    random: Random,
    log: Log,
}

/// A square of 4 with a door on some of its walls, counted counter-clockwise from the bottom.
pub(super) fn square(walls: &[usize], slides: bool) -> Room {
    let room = Room::rectangle("room", 4.0, 4.0);
    let door = |&wall: &usize| {
        let (from, to) = (room.outline[wall], room.outline[(wall + 1) % 4]);
        let at = |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        if slides { Door::sliding(from, to, 1.0, 1.0) } else { Door::fixed(at(0.25), at(0.75)) }
    };
    Room { doors: walls.iter().map(door).collect(), ..room.clone() }
}

impl Rig {
    /// Each link has its two nodes and the length of its run. The first leads from the start to the goal.
    pub fn new(rooms: &[Room], links: &[(&str, &str, u32)]) -> Self {
        let mut recipe = Recipe { start: links[0].0.into(), goal: links[0].1.into(), ..Recipe::default() };
        for &(from, to, length) in links {
            recipe.nodes.set(from, Node::new("room"));
            recipe.nodes.set(to, Node::new("room"));
            recipe.links.push(Link::new(from, to).with_run(Run::new(length, length, [("room", 1.0)])));
        }
        let rooms = rooms.iter().enumerate().map(|(index, room)| (format!("room_{index}"), room.clone())).collect();
        let kit = Kit { tolerance: 0.01, room_types: &[("room", RoomType::default())].into(), rooms: &rooms };
        let (blueprint, mut random) = (Blueprint::new(kit, "rig", &recipe).unwrap(), Random::new(0, "rig"));
        let topology = blueprint.expand(0);
        let mut plan = draw_lengths(&blueprint, &topology, &mut random);
        plan.measure_depths();
        assert!(complete(&blueprint, &mut plan, &mut random).is_ok());
        let schedule = Schedule::new(&blueprint, &topology, &mut plan, Order::DepthFirst);
        let layout = Layout::new(&blueprint.catalogue, &blueprint.rules, &plan, 0);
        Self { blueprint, plan, layout, schedule, topology, random, log: Log::default() }
    }

    pub fn placer(&mut self) -> Placer<'_> {
        let Self { blueprint, topology, plan, layout, random, log, .. } = self;
        let tactics = Tactics::default();
        Placer { blueprint, topology, custom: &[], seam: None, banned: None, plan, layout, random, log, tactics }
    }

    /// Takes a step that places one room, which must fit.
    pub fn take(&mut self, step: usize) {
        match self.schedule.steps[StepId::new(step)].task {
            Task::Extend(hop, aim) => extend(&mut self.placer(), Extension { hop, door: None, aim, later: &[] }),
            _ => start(&mut self.placer()),
        }
        .unwrap();
    }

    pub fn standing(&self) -> Vec<usize> {
        self.plan.slots.indices().filter(|&slot| self.layout.stands(slot)).map(SlotId::index).collect()
    }
}
