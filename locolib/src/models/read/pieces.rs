//! Tells a scene that is one room of many meshes from a scene that holds several rooms.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::nodes::Branch;
use crate::models::model::bounds;
use crate::models::triangles::normal;
use crate::models::{Model, Part, UPRIGHT};

/// A scene of more branches is one model.
const MOST_SPLIT: usize = 2000;

/// Branches that belong together, and the box around them, with z up.
struct Group {
    branches: Vec<Branch>,
    low: DVec3,
    high: DVec3,
}

impl Group {
    fn of(branch: Branch) -> Self {
        let [low, high] = bounds(branch.model.parts.iter().flat_map(Part::triangles).flatten());
        Self { branches: vec![branch], low, high }
    }

    fn absorb(&mut self, mut other: Self) {
        // The widest comes first, and names the group.
        if other.size().xy().element_product() > self.size().xy().element_product() {
            std::mem::swap(&mut self.branches, &mut other.branches);
        }
        self.branches.append(&mut other.branches);
        (self.low, self.high) = (self.low.min(other.low), self.high.max(other.high));
    }

    fn size(&self) -> DVec3 {
        self.high - self.low
    }

    fn distance(&self, low: DVec2, high: DVec2) -> f64 {
        (self.low.xy() - high).max(low - self.high.xy()).max(DVec2::ZERO).length()
    }

    fn touches(&self, other: &Self) -> bool {
        self.distance(other.low.xy(), other.high.xy()) <= 0.01 * self.size().length().min(other.size().length())
    }

    /// Whether it has a floor with something standing around it.
    fn is_like_a_room(&self) -> bool {
        let size = self.size();
        let triangles = self.branches.iter().flat_map(|branch| &branch.model.parts).flat_map(Part::triangles);
        let low = triangles.filter(|triangle| triangle.iter().all(|corner| corner.z < self.low.z + 0.6 * size.z));
        let floor: f64 = low.map(|triangle| normal(&triangle).z.max(0.0) / 2.0).sum();
        floor > 0.2 * size.x * size.y && size.z > 0.05 * size.x.min(size.y)
    }

    fn origin(&self) -> DVec3 {
        self.branches[0].origin
    }

    fn into_model(self, origin: DVec3) -> Model {
        let mut whole = Model { name: self.branches[0].model.name.clone(), ..Model::default() };
        for Branch { mut model, .. } in self.branches {
            whole.parts.append(&mut model.parts);
            whole.empties.append(&mut model.empties);
            whole.extras.append(&mut model.extras);
        }
        let transforms = whole.parts.iter_mut().map(|part| &mut part.transform);
        transforms.chain(whole.empties.iter_mut().map(|it| &mut it.transform)).for_each(|it| it.translation -= origin);
        whole
    }
}

/// The models in a scene. If only one is a room, it has no name and keeps the scene's origin.
pub(super) fn split(branches: Vec<Branch>) -> Vec<Model> {
    let (loose, solid): (Vec<_>, Vec<_>) = branches.into_iter().partition(|branch| branch.model.parts.is_empty());
    let mut groups: Vec<_> = solid.into_iter().map(Group::of).collect();
    let may_split = (2..=MOST_SPLIT).contains(&groups.len());
    if may_split && !are_piled(&groups) {
        groups = touching(groups);
    }
    let rooms: Vec<_> = groups.iter().map(|group| may_split && group.is_like_a_room()).collect();
    let room_count = rooms.iter().filter(|&&is_room| is_room).count();
    if room_count == 0 {
        let whole = groups.into_iter().reduce(|mut whole, group| {
            whole.absorb(group);
            whole
        });
        groups = Vec::from_iter(whole);
    }
    for branch in loose {
        let at = UPRIGHT.transform_point3(branch.origin).xy();
        if let Some(nearest) = groups.iter_mut().min_by(|a, b| a.distance(at, at).total_cmp(&b.distance(at, at))) {
            nearest.branches.push(branch);
        }
    }
    let model = |(group, is_room): (Group, bool)| {
        if room_count == usize::from(is_room) && room_count < 2 {
            Model { name: String::new(), ..group.into_model(DVec3::ZERO) }
        } else {
            let origin = group.origin();
            let model = group.into_model(origin);
            Model { name: if model.name.is_empty() { "piece".into() } else { model.name.clone() }, ..model }
        }
    };
    groups.into_iter().zip(rooms).map(model).collect()
}

/// Whether they are whole rooms that were all left on one spot.
fn are_piled(groups: &[Group]) -> bool {
    let (origin, tallest) = (groups[0].origin(), groups.iter().map(|group| group.size().z).fold(0.0, f64::max));
    let spot = UPRIGHT.transform_point3(origin).xy();
    let is_whole = |group: &&Group| {
        group.distance(spot, spot) < 1e-3 * tallest && group.size().z > 0.3 * tallest && group.is_like_a_room()
    };
    groups.iter().all(|group| group.origin().distance(origin) < 1e-3 * tallest)
        && 3 * groups.iter().filter(is_whole).count() > 2 * groups.len()
}

/// Joins the groups that touch in the plan.
fn touching(groups: Vec<Group>) -> Vec<Group> {
    let mut joined: Vec<Group> = Vec::new();
    for mut group in groups {
        while let Some(index) = joined.iter().position(|other| other.touches(&group)) {
            group.absorb(joined.remove(index));
        }
        joined.push(group);
    }
    joined
}
