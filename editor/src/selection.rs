//! What is selected: one place, or several things of one kind or parts of one thing.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use locolib::Name;
use locolib::problem::{Path, Segment};
use locolib::project::edit::GraphParts;
use locolib::rooms::edit::Parts;
use locolib::waves::edit::Rows;

use crate::place::Place;

/// A set of places. It derefs to the lead: the one whose fields stand for the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    lead: Path,
    /// The page that the things were picked on, which stays in view in place of the lead's own.
    overview: Option<Path>,
    /// Empty if the lead is all.
    groups: Arc<Vec<Group>>,
}

/// What is selected of one list or one map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Group {
    of: Path,
    rows: Arc<Rows>,
    names: BTreeSet<Name>,
}

impl From<Path> for Selection {
    fn from(lead: Path) -> Self {
        Self { lead, ..Self::default() }
    }
}

impl Selection {
    /// These places, with the first as the lead, or `otherwise` if there is none.
    pub fn of(places: impl IntoIterator<Item = Path>, otherwise: Path) -> Self {
        let (mut lead, mut groups) = (None, Vec::<Group>::new());
        for mut place in places {
            lead.get_or_insert_with(|| place.clone());
            let Some(last) = place.0.pop() else { continue };
            let index = groups.iter().position(|group| group.of == place).unwrap_or_else(|| {
                groups.push(Group { of: place, ..Group::default() });
                groups.len() - 1
            });
            match last {
                Segment::Key(name) => groups[index].names.insert(name),
                Segment::Index(row) => Arc::make_mut(&mut groups[index].rows).insert(row),
            };
        }
        Self::grouped(lead.unwrap_or(otherwise), groups)
    }

    /// Rows of a list, or the list itself if there is none. The lead is `lead` if that is one of them.
    pub fn of_rows(list: &Path, rows: Arc<Rows>, lead: Option<usize>) -> Self {
        let lead = lead.filter(|lead| rows.contains(lead)).or(rows.first().copied());
        let group = Group { of: list.clone(), rows, ..Group::default() };
        Self::grouped(lead.map_or_else(|| list.clone(), |row| list.index(row)), vec![group])
    }

    fn grouped(lead: Path, groups: Vec<Group>) -> Self {
        let several = Self { lead, overview: None, groups: groups.into() };
        if several.is_several() { several } else { several.lead.into() }
    }

    /// The same, with `page` in view.
    #[must_use]
    pub fn on_page(self, page: Path) -> Self {
        Self { overview: Some(page).filter(|page| *page != self.lead), ..self }
    }

    /// The place whose tabs the centre shows.
    pub fn in_view(&self) -> &Path {
        self.overview.as_ref().unwrap_or(&self.lead)
    }

    /// The page that it was picked on, if that stays in view.
    pub fn page(&self) -> Option<&Path> {
        self.overview.as_ref()
    }

    /// How many places it has.
    pub fn count(&self) -> usize {
        self.groups.iter().map(|group| group.rows.len() + group.names.len()).sum::<usize>().max(1)
    }

    /// Whether it has more than one.
    pub fn is_several(&self) -> bool {
        self.count() > 1
    }

    /// Every place, with the lead first.
    pub fn places(&self) -> impl Iterator<Item = Path> {
        let all = self.groups.iter().flat_map(|Group { of, rows, names }| {
            rows.iter().map(|&row| of.index(row)).chain(names.iter().map(|name| of.key(name)))
        });
        [self.lead.clone()].into_iter().chain(all.filter(|place| *place != self.lead))
    }

    /// Whether a place, or something inside it, is selected.
    pub fn contains(&self, place: &Path) -> bool {
        let is_in = |group: &Group| match place.0.split_last() {
            Some((Segment::Key(name), of)) => group.of.0 == of && group.names.contains(name),
            Some((Segment::Index(row), of)) => group.of.0 == of && group.rows.contains(row),
            None => false,
        };
        self.lead.is_within(place) || self.groups.iter().any(is_in)
    }

    /// The entries of the list at a place that are selected, or that hold what is.
    pub fn rows_in(&self, list: &Path) -> Arc<Rows> {
        match (self.group(list), self.step_into(list)) {
            (Some(group), _) => Arc::clone(&group.rows),
            (None, Some(&Segment::Index(row))) => Arc::new([row].into()),
            _ => Arc::default(),
        }
    }

    /// The same for a map, with the lead first.
    pub fn names_in(&self, map: &Path) -> Vec<&str> {
        let lead = if let Some(Segment::Key(name)) = self.step_into(map) { Some(name) } else { None };
        let others = self.group(map).into_iter().flat_map(|group| &group.names).filter(|&name| Some(name) != lead);
        lead.into_iter().chain(others).map(Name::as_str).collect()
    }

    /// The selected items, such as `rooms.hall`, or the one that holds what is selected.
    pub fn items(&self) -> Vec<Path> {
        let section = Path(self.lead.0.iter().take(1).cloned().collect());
        self.names_in(&section).into_iter().map(|name| section.key(name)).collect()
    }

    /// Corners, doors and markers of the room at a place.
    pub fn of_room_parts(room: &Path, parts: &Parts) -> Self {
        let lists = [("doors", &parts.doors), ("markers", &parts.markers), ("outline", &parts.corners)];
        let places =
            lists.into_iter().flat_map(|(list, rows)| rows.iter().map(move |&row| room.field(list).index(row)));
        Self::of(places, room.clone())
    }

    /// What it has of the room that it is in. An edge stands for its two corners.
    pub fn room_parts(&self, room: &locolib::rooms::Room) -> Parts {
        let count = room.outline.len();
        let lists =
            [("outline", count), ("edges", count), ("doors", room.doors.len()), ("markers", room.markers.len())];
        let [mut corners, edges, doors, markers]: [Rows; 4] =
            lists.map(|(list, count)| self.rows_in(&self.prefix(2).field(list)).range(..count).copied().collect());
        corners.extend(edges.into_iter().flat_map(|edge| [edge, (edge + 1) % count]));
        Parts { corners, doors, markers }
    }

    /// Nodes and links of the level or the piece at a place. With none it is the nodes as a whole, and not the item,
    /// which Delete would remove.
    pub fn of_graph_parts(graph: &Path, parts: &GraphParts) -> Self {
        let (nodes, links) = (graph.field("nodes"), graph.field("links"));
        let places =
            parts.nodes.iter().map(|name| nodes.key(name)).chain(parts.links.iter().map(|&it| links.index(it)));
        Self::of(places, nodes.clone())
    }

    /// What it has of the level or the piece that it is in.
    pub fn graph_parts(&self) -> GraphParts {
        let nodes = self.names_in(&self.prefix(2).field("nodes")).into_iter().map(String::from).collect();
        GraphParts { nodes, links: Rows::clone(&self.rows_in(&self.prefix(2).field("links"))) }
    }

    /// With a place added, or taken out if it was in. What is not of its sort is dropped: an item goes with items
    /// of its kind, and a part with parts of its item. With nothing left it is the list that the place is in.
    #[must_use]
    pub fn toggled(&self, place: &Path) -> Self {
        let (depth, shared) = (place.0.len(), place.0.len().saturating_sub(1).min(2));
        let alike = self.places().filter(|own| own.0.len() >= depth && own.0[..shared] == place.0[..shared]);
        let alike = alike.filter(|own| depth <= 2 || go_together(own, place));
        let alike = alike.map(|own| Path(own.0[..depth].to_vec())).filter(|own| own != place);
        let added = Some(place.clone()).filter(|place| !self.contains(place));
        Self::of(added.into_iter().chain(alike), Path(place.0[..depth.saturating_sub(1)].to_vec()))
    }

    fn group(&self, of: &Path) -> Option<&Group> {
        self.groups.iter().find(|group| group.of == *of)
    }

    fn step_into(&self, place: &Path) -> Option<&Segment> {
        self.lead.0.strip_prefix(&place.0[..])?.first()
    }
}

/// Whether two parts of an item are in one list, or in lists that one canvas shows.
fn go_together(a: &Path, b: &Path) -> bool {
    let [a, b] = [a, b].map(|place| place.key_at(2).unwrap_or_default());
    a == b
        || [&["outline", "doors", "markers"][..], &["nodes", "links"]]
            .iter()
            .any(|it| it.contains(&a) && it.contains(&b))
}

impl Deref for Selection {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.lead
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count() - 1 {
            0 => self.lead.fmt(f),
            others => write!(f, "{} and {others} more", self.lead),
        }
    }
}
