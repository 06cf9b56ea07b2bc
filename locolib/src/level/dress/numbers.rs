//! How many branches a seed has, and how long each is. They are drawn before any room stands and kept through
//! restarts, so levels have the numbers that were asked for, and not those that fit most easily.

use crate::level::compile::Extras;
use crate::random::Random;

/// A branch to be built.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BranchOrder {
    pub rule: usize,
    pub length: usize,
}

pub(crate) fn draw_branches(extras: &Extras, random: &mut Random) -> Vec<BranchOrder> {
    let mut orders = Vec::new();
    for (rule, spec) in extras.branches.iter().enumerate() {
        let count = random.within(spec.count);
        orders.extend((0..count).map(|_| BranchOrder { rule, length: random.within(spec.length) }));
    }
    orders
}
