//! Runs the checks that need the compiled recipe, each only where those that it builds on have passed.

use super::parts::Parts;
use super::{counts, doors, outcomes, parity, ways};
use crate::problem::{Path, Problems};

pub(crate) fn feasibility(at: &Path, parts: Parts<'_>, problems: &mut Problems) {
    let before = problems.len();
    let Some(outcomes) = outcomes::that_matter(parts.graph) else {
        let message = "there are too many ways to combine optional nodes, links and choices to check them all";
        return problems.error(at.field("nodes"), message, "use fewer on the ways to the goal and to keys");
    };
    doors::check_rooms(at, parts, &outcomes, problems);
    let has_rooms = !problems.has_errors_since(before);
    let certain = outcomes::certain(parts.graph);
    if has_rooms {
        doors::check_sockets(at, parts, &certain, problems);
        counts::check_space(at, parts, &certain, problems);
        counts::check_limits(&at.field("constraints"), parts, &certain, problems);
        counts::check_props(&at.field("props"), parts, problems);
    }
    counts::check_demands(&at.field("constraints"), parts, problems);
    ways::check(at, parts, &outcomes, problems);
    if !problems.has_errors_since(before) {
        ways::check_branch_keys(at, parts, &certain, problems);
        ways::check_elevations(at, parts, &outcomes, problems);
        parity::check(at, parts, &certain, problems);
        counts::check_depths(&at.field("constraints"), parts, &certain, problems);
    }
}
