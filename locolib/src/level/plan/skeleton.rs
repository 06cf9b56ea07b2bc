//! The part of a plan that every seed shares, where no length, node or link is left to chance.

use super::draw::draw_runs;
use super::schedule::{Order, Schedule};
use super::slots::Plan;
use crate::level::blueprint::Blueprint;
use crate::level::topology::Topology;
use crate::random::Random;

pub(crate) struct Skeleton {
    /// With its depths, and without the types of its runs.
    plan: Plan,
    /// Depth first. There is none if it has loops, whose steps follow their types.
    pub schedule: Option<Schedule>,
}

impl Skeleton {
    pub fn new(blueprint: &Blueprint) -> Option<Self> {
        let topology = (!blueprint.graph.varies()).then(|| blueprint.expand(0))?;
        if topology.lengths.iter().any(|[least, most]| least < most) {
            return None;
        }
        let mut plan = Plan::new(&blueprint.graph, &topology, true, |link| topology.lengths[link][0]);
        plan.measure_depths();
        let has_loops = topology.on_loop.iter().any(|&is_on_loop| is_on_loop);
        let schedule = (!has_loops).then(|| Schedule::new(blueprint, &topology, &mut plan, Order::DepthFirst));
        Some(Self { plan, schedule })
    }

    /// A plan with runs of drawn types.
    pub fn draw(&self, blueprint: &Blueprint, topology: &Topology, random: &mut Random) -> Plan {
        let mut plan = self.plan.clone();
        draw_runs(blueprint, topology, &mut plan, random);
        plan
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::Skeleton;
    use crate::level::attempt::Setup;
    use crate::level::generation::Generation;
    use crate::level::rig::{Rig, square};

    #[test]
    fn it_changes_no_level() {
        let rooms = [square(&[0, 1, 2, 3], true), square(&[0, 1, 2], false)];
        for last in [("a", "c", 2), ("b", "a", 1)] {
            let blueprint = Arc::new(Rig::new(&rooms, &[("a", "b", 3), last]).blueprint);
            let shared = Arc::new(Skeleton::new(&blueprint).unwrap());
            let level = |skeleton, seed| {
                let setup =
                    Setup { blueprint: blueprint.clone(), skeleton, custom: Vec::new(), dressing: None, patience: 1.0 };
                Generation::new(Arc::new(setup), seed, None, 1.0).finish().unwrap()
            };
            (0..20).for_each(|seed| assert_eq!(level(Some(shared.clone()), seed), level(None, seed)));
        }
    }
}
