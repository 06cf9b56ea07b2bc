//! What each wave waits for.

use std::collections::BTreeMap;

use super::{After, Wave};

/// A graph whose nodes are the rows, then each name and each event that some row waits for.
///
/// Rows that share a name meet in its node, so the graph is linear in the table however many wait for however many.
#[derive(Clone, Debug)]
pub(super) struct Waits {
    pub rows: usize,
    /// For each node, how many things it waits for. An event waits for one: the game.
    pub needs: Vec<u32>,
    /// For each node, those that wait for it.
    pub followers: Vec<Vec<u32>>,
    /// The node of each event.
    pub events: BTreeMap<String, u32>,
}

impl Waits {
    /// A name that no row has holds nothing up.
    pub fn new(waves: &[Wave]) -> Self {
        let rows = waves.len();
        let mut waits = Self { rows, needs: vec![0; rows], followers: vec![Vec::new(); rows], events: BTreeMap::new() };
        let mut names: BTreeMap<&str, Option<u32>> =
            waves.iter().flat_map(|wave| &wave.wait_for).map(|name| (name.as_str(), None)).collect();
        for (row, wave) in (0..).zip(waves).filter(|(_, wave)| !wave.name.is_empty()) {
            if let Some(node) = names.get_mut(wave.name.as_str()) {
                let node = *node.get_or_insert_with(|| waits.add_node(0));
                waits.link(row, node);
            }
        }
        for (row, wave) in (0..).zip(waves) {
            if row > 0 && wave.after == After::PreviousCleared {
                waits.link(row - 1, row);
            }
            for node in wave.wait_for.iter().filter_map(|name| names[name.as_str()]) {
                waits.link(node, row);
            }
            if !wave.event.is_empty() {
                let node = waits.events.get(&wave.event).copied().unwrap_or_else(|| waits.add_node(1));
                waits.events.insert(wave.event.clone(), node);
                waits.link(node, row);
            }
        }
        waits
    }

    /// Visits the rows so that each comes after all that it waits for, taking every event as reported at time 0.
    ///
    /// `visit` gets a row and the time that its `at` counts from, and gives the time when that row is cleared.
    /// The rows that a circle of waiting keeps from ever coming are not visited.
    pub fn walk(&self, mut visit: impl FnMut(usize, f64) -> f64) {
        let (mut needs, mut since) = (self.needs.clone(), vec![0.0; self.needs.len()]);
        let free = (0..self.rows).filter(|&row| needs[row] == 0);
        let mut ready: Vec<usize> = free.chain(self.events.values().map(|&node| node as usize)).collect();
        while let Some(node) = ready.pop() {
            let cleared = if node < self.rows { visit(node, since[node]) } else { since[node] };
            for follower in self.followers[node].iter().map(|&follower| follower as usize) {
                since[follower] = cleared.max(since[follower]);
                needs[follower] -= 1;
                ready.extend((needs[follower] == 0).then_some(follower));
            }
        }
    }

    fn add_node(&mut self, needs: u32) -> u32 {
        self.needs.push(needs);
        self.followers.push(Vec::new());
        self.needs.len() as u32 - 1
    }

    fn link(&mut self, first: u32, follower: u32) {
        self.followers[first as usize].push(follower);
        self.needs[follower as usize] += 1;
    }
}
