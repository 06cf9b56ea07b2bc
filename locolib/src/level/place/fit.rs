//! Whether a room may be drawn for a slot, and whether it may stand at a pose.

use std::sync::Arc;

use crate::geometry::{Aabb, Body, Transform};
use crate::level::blueprint::Blueprint;
use crate::level::custom::{Candidate, Constraint};
use crate::level::failure::Rule;
use crate::level::ids::{RoomTypeId, SlotId, TemplateId};
use crate::level::layout::{Layout, Placement, shared_height};
use crate::level::plan::{Origin, Pin, Plan};
use crate::level::reach::Doorway;
use crate::level::seam::Seam;
use crate::level::topology::Topology;
use crate::level::trace::Rejection;

/// A level under construction, and the rules that it must meet.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub blueprint: &'a Blueprint,
    pub topology: &'a Topology,
    pub custom: &'a [Arc<dyn Constraint>],
    pub seam: Option<&'a Seam>,
    pub plan: &'a Plan,
    pub layout: &'a Layout,
}

impl Site<'_> {
    /// The factor that the rules on templates and types put on a room's weight, or the rule that refuses it.
    pub fn factor(&self, slot: SlotId, room_type: RoomTypeId, template: TemplateId) -> Result<f64, Rule> {
        let Self { blueprint: Blueprint { catalogue, rules, .. }, plan, layout, .. } = self;
        let require = |holds: bool, rule: Rule| if holds { Ok(()) } else { Err(rule) };
        let planned = &plan.slots[slot];
        if rules.limits_types {
            let type_at = |other: SlotId| {
                let pinned = (plan.slots[other].pin != Pin::Free).then_some(plan.slots[other].room_type);
                layout.spots[other].standing.or(pinned)
            };
            let has_room = layout.counts.types[room_type] < rules.max_type_uses[room_type];
            require(has_room || planned.pin != Pin::Free, Rule::TypeUses)?;
            let mut neighbours = plan.neighbours(slot).filter_map(type_at);
            require(!neighbours.any(|other| rules.keeps_apart(room_type, other)), Rule::Neighbours)?;
        }
        let template_at = |other: SlotId| {
            let standing = layout.stands(other).then(|| catalogue.variants[layout.placement(other).variant].template);
            standing.or(plan.slots[other].pin.template())
        };
        let has_room = layout.counts.templates[template] < rules.max_uses[template];
        require(has_room || planned.pin.template().is_some(), Rule::Uses)?;
        let repeats = rules.no_repeat && plan.neighbours(slot).any(|other| template_at(other) == Some(template));
        require(!repeats, Rule::NoRepeat)?;
        Some(rules.depth_weight(template, planned.depth)).filter(|&factor| factor > 0.0).ok_or(Rule::DepthWeights)
    }

    /// Why a room may not stand, if it may not. It is known not to overlap the room `clear_of`.
    #[inline(always)]
    pub fn rejection(
        &self,
        slot: SlotId,
        placement: &Placement,
        body: &Body<'_>,
        clear_of: Option<SlotId>,
    ) -> Option<Rejection> {
        let catalogue = &self.blueprint.catalogue;
        if let Some(other) = self.layout.overlapping(catalogue, body, placement.span(catalogue), clear_of) {
            return Some(Rejection::Overlaps(other.index()));
        }
        let unconstrained = !self.blueprint.rules.limits_space && self.custom.is_empty() && self.seam.is_none();
        if unconstrained { None } else { self.broken_constraint(slot, placement, body) }
    }

    /// Whether the origin of a slot's room may lie at an elevation.
    #[inline]
    pub fn allows_elevation(&self, slot: SlotId, elevation: f64) -> bool {
        let slack = self.blueprint.catalogue.tolerance / 2.0;
        let of_node = match (&self.topology.climb, self.plan.slots[slot].origin) {
            (Some(climb), Origin::Node(node)) => climb.allows(node, elevation),
            _ => true,
        };
        of_node
            && self
                .blueprint
                .rules
                .elevation
                .is_none_or(|[low, high]| (low - slack..=high + slack).contains(&elevation))
    }

    fn broken_constraint(&self, slot: SlotId, placement: &Placement, body: &Body<'_>) -> Option<Rejection> {
        let Blueprint { catalogue, rules, .. } = self.blueprint;
        if !self.allows_elevation(slot, placement.elevation) {
            return Some(Rejection::Elevation);
        }
        // The collider is shrunk, and by more at a sharp corner, so bounds are held against the outline.
        let corners = &catalogue.shape(placement.variant).polygon.corners;
        let outline = || Aabb::around(corners.iter().map(|&corner| body.transform.apply(corner)));
        if rules.bounds.is_some_and(|bounds| !bounds.grown(catalogue.tolerance / 2.0).holds(&outline())) {
            return Some(Rejection::OutOfBounds);
        }
        let kept_out = rules.keep_out.iter().position(|(area, span)| {
            shared_height(*span, placement.span(catalogue)) > catalogue.tolerance
                && body.overlaps(&area.at(Transform::IDENTITY))
        });
        if let Some(area) = kept_out {
            return Some(Rejection::KeptOut(area));
        }
        let is_apart = |other: SlotId| self.plan.neighbours(slot).all(|neighbour| neighbour != other);
        if let Some(other) = self.too_near(self.layout, placement, is_apart) {
            return Some(Rejection::TooNear(other.index()));
        }
        if let Some(Seam { behind, .. }) = self.seam
            && (behind.overlapping(catalogue, body, placement.span(catalogue), None).is_some()
                || self.too_near(behind, placement, |_| true).is_some())
        {
            return Some(Rejection::Behind);
        }
        let candidate = Candidate::new(catalogue, self.plan, self.layout, slot, *placement);
        let refusing = self.custom.iter().find(|constraint| !constraint.allows(&candidate));
        refusing.map(|constraint| Rejection::Constraint(constraint.name().into()))
    }

    /// A room that `is_apart` and lies within the gap, measured in three dimensions.
    fn too_near(&self, layout: &Layout, placement: &Placement, is_apart: impl Fn(SlotId) -> bool) -> Option<SlotId> {
        let (catalogue, gap) = (&self.blueprint.catalogue, self.blueprint.rules.gap);
        let exact =
            |placement: &Placement| Some(catalogue.variants[placement.variant].exact.as_ref()?.at(placement.transform));
        let (body, span) = (exact(placement)?, placement.span(catalogue));
        // The index holds shrunk boxes. A corner of one degree shrinks by some 60 tolerances.
        layout.find(&body.aabb.grown(gap + 64.0 * catalogue.tolerance), [span[0] - gap, span[1] + gap], |other| {
            let above = -shared_height(span, layout.placement(other).span(catalogue)).min(0.0);
            let near = above < gap
                && is_apart(other)
                && body.is_within((gap * gap - above * above).sqrt(), &exact(layout.placement(other))?);
            near.then_some(other)
        })
    }

    /// The space just outside a door, which any room that is joined to it covers. Hatches have none.
    pub fn doorstep<'b>(blueprint: &'b Blueprint, door: &Doorway) -> Option<(Body<'b>, [f64; 2])> {
        let catalogue = &blueprint.catalogue;
        let strip = catalogue.doorstep.as_ref().filter(|_| !door.socket.is_hatch())?;
        Some((strip.at(Transform { turn: door.normal, shift: door.middle }), door.threshold(catalogue.tolerance)))
    }

    /// A room that stands in front of a door, so that nothing else can be joined to it.
    pub fn blocker_of(&self, host: SlotId, door: &Doorway) -> Option<SlotId> {
        let (body, span) = Self::doorstep(self.blueprint, door)?;
        self.layout.overlapping(&self.blueprint.catalogue, &body, span, Some(host))
    }
}
