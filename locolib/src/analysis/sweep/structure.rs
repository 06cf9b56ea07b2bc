//! Counts what differs in structure from seed to seed: optional nodes and links, branches, joins and props.

use std::collections::BTreeSet;

use super::report::{Amount, BranchAmounts, LinkOdds, NodeOdds, Odds, PropAmounts};
use crate::analysis::histogram::Values;
use crate::level::{DoorKind, Level, Node, Recipe};

/// A link that only some levels have, seen from the end that is nearer the start.
pub(super) struct Optional {
    link: usize,
    /// That end, unless it is the start. The odds do not apply to a level without it.
    near: Option<usize>,
    /// The node at the other end, if this is the surest way into it.
    opens: Option<usize>,
    /// The odds of the link and of that other end together.
    asked: f64,
}

/// What the recipe leaves to chance in its graph. Nodes go by their positions in the recipe.
pub(super) struct Chances {
    ends: Vec<[usize; 2]>,
    optional: Vec<Optional>,
}

fn is_optional(node: &Node) -> bool {
    node.chance < 1.0 || !node.choice.is_empty()
}

impl Chances {
    pub fn new(recipe: &Recipe) -> Self {
        let index = |name: &str| recipe.nodes.get_index_of(name).unwrap_or_default();
        let ends: Vec<_> = recipe.links.iter().map(|link| [index(&link.from), index(&link.to)]).collect();
        let (nodes, start) = (&recipe.nodes, index(&recipe.start));
        if !nodes.values().any(is_optional) && recipe.links.iter().all(|link| link.chance >= 1.0) {
            return Self { ends, optional: Vec::new() };
        }
        let mut weights = std::collections::BTreeMap::<&str, f64>::new();
        nodes.values().for_each(|node| *weights.entry(&node.choice).or_default() += node.weight);
        let odds =
            |node: &Node| node.chance * if node.choice.is_empty() { 1.0 } else { node.weight / weights[&*node.choice] };

        let mut onward = vec![Vec::new(); nodes.len()];
        for (link, &[from, to]) in ends.iter().enumerate() {
            onward[from].push((link, to));
            onward[to].extend((!recipe.links[link].one_way).then_some((link, from)));
        }
        // Dijkstra's search, by the number of draws that lie between a node and the start.
        let (mut reached, mut met) = (vec![false; nodes.len()], vec![false; ends.len()]);
        let (mut open, mut optional) = (BTreeSet::from([(0, None, start, start)]), Vec::new());
        while let Some((draws, link, near, far)) = open.pop_first() {
            let is_new = !std::mem::replace(&mut reached[far], true);
            if let Some(link) = link {
                let (chance, [near_node, far_node]): (f64, _) =
                    (link_chance(recipe, link), [near, far].map(|at| &nodes[at]));
                let opens = (is_new && is_optional(far_node)).then_some(far);
                let excluded = !far_node.choice.is_empty() && far_node.choice == near_node.choice;
                let asked = if excluded { 0.0 } else { chance * odds(far_node) };
                if opens.is_some() || chance < 1.0 {
                    optional.push(Optional { link, near: (near != start).then_some(near), opens, asked });
                }
            }
            for &(link, next) in onward[far].iter().filter(|_| is_new) {
                if !std::mem::replace(&mut met[link], true) {
                    let more = u32::from(link_chance(recipe, link) < 1.0) + u32::from(is_optional(&nodes[next]));
                    open.insert((draws + more, Some(link), far, next));
                }
            }
        }
        optional.sort_by_key(|part| part.link);
        Self { ends, optional }
    }
}

fn link_chance(recipe: &Recipe, link: usize) -> f64 {
    recipe.links[link].chance
}

#[derive(Default)]
pub(super) struct StructureTally {
    /// For each optional link, the levels that have it, and those that have its near end.
    optional: Vec<[u64; 2]>,
    /// For each rule, the branches in a level and the rooms in a branch.
    branches: Vec<[Values; 2]>,
    /// Joins, and pairs of doors that could have been joined.
    joins: [u64; 2],
    /// For each prop, how many a level has, and the markers that were free for it.
    props: Vec<(Values, u64)>,
}

impl StructureTally {
    pub fn new(recipe: &Recipe, chances: &Chances) -> Self {
        Self {
            optional: vec![[0; 2]; chances.optional.len()],
            branches: vec![Default::default(); recipe.branches.len()],
            joins: [0; 2],
            props: vec![Default::default(); recipe.props.len()],
        }
    }

    pub fn add(&mut self, recipe: &Recipe, chances: &Chances, level: &Level, joinable: u64) {
        if !self.optional.is_empty() {
            self.add_graph(recipe, chances, level);
        }
        for (rule, [counts, _]) in self.branches.iter_mut().enumerate() {
            counts.add(level.branches.iter().filter(|branch| branch.rule == rule).count() as u64, level.seed);
        }
        for branch in &level.branches {
            self.branches[branch.rule][1].add(branch.rooms.len() as u64, level.seed);
        }
        if recipe.joins.is_some() {
            self.joins[0] += level.doors.iter().filter(|door| door.kind == DoorKind::Join).count() as u64;
            self.joins[1] += joinable;
        }
        if !self.props.is_empty() {
            self.add_props(recipe, level);
        }
    }

    fn add_graph(&mut self, recipe: &Recipe, chances: &Chances, level: &Level) {
        let (mut links, mut nodes) = (vec![false; recipe.links.len()], vec![false; recipe.nodes.len()]);
        for link in level.doors.iter().filter_map(|door| usize::try_from(door.link).ok()) {
            links[link] = true;
            chances.ends[link].into_iter().for_each(|node| nodes[node] = true);
        }
        for ([hits, draws], part) in self.optional.iter_mut().zip(&chances.optional) {
            *hits += u64::from(links[part.link]);
            *draws += u64::from(part.near.is_none_or(|near| nodes[near]));
        }
    }

    fn add_props(&mut self, recipe: &Recipe, level: &Level) {
        let mut placed = vec![0; recipe.props.len()];
        level
            .props
            .iter()
            .filter_map(|prop| recipe.props.get_index_of(prop.prop.as_str()))
            .for_each(|kind| placed[kind] += 1);
        for (((name, rule), (counts, free)), &count) in recipe.props.iter().zip(&mut self.props).zip(&placed) {
            counts.add(count, level.seed);
            if rule.chance.is_some() {
                // Props with a count choose their markers first, and then the others by name.
                let rivals = recipe.props.iter().zip(&placed).filter(|((_, other), _)| other.tag == rule.tag);
                let earlier = rivals.filter(|((other_name, other), _)| other.count.is_some() || *other_name < name);
                let markers = level.rooms.iter().flat_map(|room| &room.markers).filter(|marker| marker.tag == rule.tag);
                *free += markers.count() as u64 - earlier.map(|(_, count)| count).sum::<u64>();
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        let sums = self.optional.as_flattened_mut().iter_mut().chain(&mut self.joins);
        sums.zip(other.optional.as_flattened().iter().chain(&other.joins)).for_each(|(sum, more)| *sum += more);
        let values = self.branches.as_flattened_mut().iter_mut();
        values.zip(other.branches.into_iter().flatten()).for_each(|(values, more)| values.merge(more));
        for ((counts, free), more) in self.props.iter_mut().zip(other.props) {
            counts.merge(more.0);
            *free += more.1;
        }
    }

    fn odds<'a>(&'a self, chances: &'a Chances) -> impl Iterator<Item = (&'a Optional, Odds)> {
        let parts = chances.optional.iter().zip(&self.optional);
        parts.map(|(part, &[hits, draws])| (part, Odds::new(part.asked, hits, draws)))
    }

    pub fn nodes(&self, recipe: &Recipe, chances: &Chances) -> Vec<NodeOdds> {
        let node = |(part, odds): (&Optional, Odds)| {
            let (name, node) = recipe.nodes.get_index(part.opens?)?;
            Some(NodeOdds { node: name.as_str().into(), choice: node.choice.as_str().into(), odds })
        };
        self.odds(chances).filter_map(node).collect()
    }

    pub fn links(&self, recipe: &Recipe, chances: &Chances) -> Vec<LinkOdds> {
        let own = self.odds(chances).filter(|(part, _)| link_chance(recipe, part.link) < 1.0);
        own.map(|(part, odds)| LinkOdds { link: part.link, odds }).collect()
    }

    pub fn branches(&self, recipe: &Recipe) -> Vec<BranchAmounts> {
        let rules = recipe.branches.iter().zip(&self.branches);
        let amounts = rules.map(|(rule, [counts, lengths])| BranchAmounts {
            count: Amount::new(rule.count, true, counts),
            length: Amount::new(rule.length, rule.rejoin.is_none(), lengths),
        });
        amounts.collect()
    }

    pub fn joins(&self, recipe: &Recipe) -> Option<Odds> {
        recipe.joins.as_ref().map(|joins| Odds::new(joins.chance, self.joins[0], self.joins[1]))
    }

    pub fn props(&self, recipe: &Recipe) -> Vec<PropAmounts> {
        let props = recipe.props.iter().zip(&self.props).map(|((name, rule), (counts, free))| PropAmounts {
            prop: name.as_str().into(),
            count: rule.count.map(|asked| Amount::new(asked, true, counts)),
            odds: rule.chance.map(|asked| Odds::new(asked, counts.sum(), *free)),
        });
        props.collect()
    }
}
