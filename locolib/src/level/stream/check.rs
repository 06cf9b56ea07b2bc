//! Whether a recipe's levels can follow one another.

use crate::level::blueprint::Blueprint;
use crate::level::ids::NodeId;
use crate::level::seam::needs_of_goal;
use crate::problem::{Path, Problems};

/// The seeds whose graphs are looked at, where a recipe has optional nodes and links.
const OUTCOMES: u64 = 32;

pub(super) fn can_stream(blueprint: &Blueprint) -> Result<(), Problems> {
    let (graph, at) = (&blueprint.graph, Path::section("levels").key(&blueprint.name).field("goal"));
    let spec = &blueprint.catalogue.types[graph.nodes[graph.goal].room_type];
    let needs = (0..OUTCOMES).map(|seed| needs_of_goal(blueprint, &blueprint.expand(seed)));
    let mut problems = Problems::default();
    if graph.goal == NodeId::START {
        problems.error(at, "the goal is the start, so a stream would never move on", "make another node the goal");
    } else if !needs.clone().any(|needs| spec.choices.iter().any(|choice| choice.capacity.hosts(needs))) {
        let [arriving, leaving] = needs.min().unwrap_or_default();
        problems.error(
            at,
            format!(
                "in a stream the goal room is also the next section's start, and no `{}` room has doors for both: \
                 {arriving} to arrive by and {leaving} to leave by",
                spec.name
            ),
            "give one of them another door, or give the goal a type whose rooms lead on",
        );
    }
    problems.into_result()
}
