//! Puts a dead end into the designer's words.

use indexmap::IndexSet;

use crate::level::failure::{Cause, Failure, Rule};
use crate::level::ids::{NodeId, SlotId, StepId};
use crate::level::place::Placer;
use crate::level::plan::{Hop, Origin, Owner, Schedule};
use crate::level::trace::Event;

/// The room that a step was to place, or the one that it was to join.
pub(super) fn stuck_slot(schedule: &Schedule, step: StepId) -> SlotId {
    schedule.hops_of(step).first().map_or(SlotId::START, |hop| hop.to)
}

pub(super) fn dead_end(placer: &Placer<'_>, schedule: &Schedule, step: StepId) -> Event {
    let (catalogue, slot) = (placer.catalogue(), stuck_slot(schedule, step));
    let socket = schedule.hops_of(step).first().and_then(|hop| {
        let door = placer.layout.free_doors(catalogue, hop.from, hop.forward).next()?;
        Some(catalogue.template_of(placer.layout.placement(hop.from).variant).doors[door.index()].socket.clone())
    });
    let room_type = catalogue.types[placer.plan.slots[slot].room_type].name.clone();
    Event::DeadEnd { id: slot.index(), room_type, socket: socket.unwrap_or_default() }
}

/// The tries come from the events that the step gave.
pub(super) fn failure(
    placer: &Placer<'_>,
    schedule: &Schedule,
    step: StepId,
    seed: u64,
    rule: Option<Rule>,
) -> Failure {
    let (graph, plan, slot) = (&placer.blueprint.graph, &*placer.plan, stuck_slot(schedule, step));
    let link_of = |hop: &Hop| if let Owner::Link(link) = plan.edges[hop.edge].owner { Some(link) } else { None };
    let name = |node: NodeId| &graph.nodes[node].name;
    let cause = match (rule, schedule.steps[step].ear) {
        (Some(rule), _) => Cause::Rule(rule),
        (None, None) => Cause::NoFit(placer.catalogue().types[plan.slots[slot].room_type].name.clone()),
        (None, Some(ear)) => {
            let links =
                schedule.hops_of_ear(ear).iter().filter_map(|hop| Some((&graph.links[link_of(hop)?], hop.forward)));
            let nodes: IndexSet<NodeId> =
                links.flat_map(|(link, forward)| [link.head(!forward), link.head(forward)]).collect();
            Cause::OpenLoop(nodes.into_iter().map(|node| name(node).clone()).collect())
        }
    };
    let link = schedule.hops_of(step).first().and_then(link_of);
    let on_link = link.map(|link| {
        format!(
            "`links[{}]`, from `{}` to `{}`",
            link.index(),
            name(graph.links[link].from),
            name(graph.links[link].to)
        )
    });
    let place = match (plan.slots[slot].origin, on_link) {
        (Origin::Node(node), Some(link)) => format!("the node `{}`, on {link}", name(node)),
        (Origin::Node(node), None) => format!("the node `{}`", name(node)),
        (Origin::Run(run), Some(link)) => {
            let number = slot.index() - plan.stretch_of(run).start.index() + 1;
            format!("room {number} of {} on {link}", plan.run_of(run).len())
        }
        (Origin::Special(_), _) => "a special room".into(),
        _ => "a room of a branch".into(),
    };
    let standing = plan.slots.indices().filter(|&slot| placer.layout.stands(slot));
    let tries =
        placer.log.events.iter().filter_map(|event| if let Event::Tried(tried) = event { Some(tried) } else { None });
    Failure {
        link: link.map(|link| link.index()),
        place,
        tries: tries.cloned().collect(),
        standing: standing.map(|slot| placer.layout.placement(slot).piece(placer.catalogue(), plan, slot)).collect(),
        ..Failure::new(&placer.blueprint.name, seed, cause)
    }
}
