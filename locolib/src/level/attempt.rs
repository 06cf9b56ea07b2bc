//! One seed on its way through the stages, beginning again where a stage cannot go on.

use std::sync::Arc;

use super::blueprint::Blueprint;
use super::custom::Constraint;
use super::dress::{BranchOrder, Branches, Specials, audit, draw_branches, hide_keys, join_doors, scatter_props};
use super::dressing::Dressing;
use super::failure::{Cause, Failure};
use super::finish::{Finish, Trimmings};
use super::keep::Keep;
use super::layout::Layout;
use super::output::Level;
use super::parameters::PARAMETERS;
use super::place::{Log, Placer, Tactics, Votes};
use super::plan::{Order, Plan, Schedule, Shortage, Skeleton, complete, draw_lengths, draw_runs};
use super::seam::Seam;
use super::search::{Restart, Search, Untangler};
use super::topology::Topology;
use super::trace::Event;
use crate::random::{Fingerprint, Random};
use crate::rooms::Doors;

/// A blueprint, with what the layers above have added to it.
#[derive(Clone)]
pub(super) struct Setup {
    pub blueprint: Arc<Blueprint>,
    pub skeleton: Option<Arc<Skeleton>>,
    pub custom: Vec<Arc<dyn Constraint>>,
    pub dressing: Option<Arc<dyn Dressing>>,
    pub patience: f64,
}

enum Stage {
    Plan(Restart),
    Place,
    Branches(Box<Branches>),
    Specials(Specials),
    Finish(Box<Finish>),
    Done,
}

pub(super) type Outcome = Result<Level, Box<Failure>>;

/// What a stage gives: nothing yet, an outcome, or a reason to begin again.
type Step = Result<Option<Box<Outcome>>, Cause>;

/// The level under construction.
struct Building {
    topology: Arc<Topology>,
    keep: Option<Box<Keep>>,
    seam: Option<Box<Seam>>,
    plan: Plan,
    layout: Layout,
    /// Each stage has its own stream, so that retries never disturb the plan, nor the dressing the rooms.
    random: Random,
    log: Log,
}

pub(super) struct Attempt {
    pub seed: u64,
    /// The share of the setup's patience that it has.
    patience: f64,
    is_pilot: bool,
    stage: Stage,
    building: Building,
    search: Search,
    untangler: Untangler,
    plan_random: Random,
    branches: Vec<BranchOrder>,
    shortage: Option<Shortage>,
    /// The most steps that any attempt has placed.
    furthest: usize,
    /// The rules to blame for the dead ends there, or for the restarts once every step was placed.
    votes: Votes,
    /// By rule, the exits where no special room fitted.
    pub special_misfits: smallvec::SmallVec<[u64; 2]>,
    /// By rule, the special rooms that stand.
    pub specials_placed: smallvec::SmallVec<[u64; 2]>,
    /// The pairs of doors that could be joined.
    pub joinable: u64,
}

impl Building {
    #[inline]
    fn placer<'a>(&'a mut self, setup: &'a Setup) -> (Placer<'a>, Option<&'a Keep>) {
        let Self { topology, keep, seam, plan, layout, random, log } = self;
        let (blueprint, custom, keep) = (&*setup.blueprint, &setup.custom[..], keep.as_deref());
        let (seam, banned) = (seam.as_deref(), keep.and_then(|keep| keep.banned));
        (
            Placer {
                blueprint,
                topology,
                custom,
                seam,
                banned,
                plan,
                layout,
                random,
                log,
                tactics: Tactics::default(),
            },
            keep,
        )
    }
}

impl Attempt {
    pub fn new(blueprint: &Blueprint, seed: u64, keep: Option<Keep>, patience: f64) -> Self {
        let branches = match &keep {
            Some(keep) => keep.lost_branches.iter().map(|&(rule, length)| BranchOrder { rule, length }).collect(),
            None if blueprint.extras.branches.is_empty() => Vec::new(),
            None => draw_branches(&blueprint.extras, &mut Random::new(seed, "branches")),
        };
        let building = Building {
            topology: keep.as_ref().map_or_else(|| blueprint.expand(seed), |keep| keep.topology.clone()),
            keep: keep.map(Box::new),
            seam: None,
            plan: Plan::default(),
            layout: Layout::default(),
            random: Random::new(seed, "place"),
            log: Log::default(),
        };
        Self {
            seed,
            patience,
            is_pilot: false,
            stage: Stage::Plan(Restart::NewPlan),
            building,
            search: Search::default(),
            untangler: Untangler::default(),
            plan_random: Random::new(seed, "plan"),
            branches,
            shortage: None,
            furthest: 0,
            votes: Votes::default(),
            special_misfits: Default::default(),
            specials_placed: Default::default(),
            joinable: 0,
        }
    }

    /// Searches with another `number` place the same plan in other ways.
    pub fn with_seam(mut self, seam: Seam, number: u64) -> Self {
        self.building.random = Random::new(Fingerprint(self.seed).with(number).0, "place");
        self.building.seam = Some(Box::new(seam));
        self
    }

    #[inline]
    pub fn log(&self) -> &Log {
        &self.building.log
    }

    #[inline]
    pub fn log_mut(&mut self) -> &mut Log {
        &mut self.building.log
    }

    #[cfg(feature = "analysis")]
    pub fn layout(&self) -> &Layout {
        &self.building.layout
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// About how far it has come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let (placed, steps) = self.search.furthest();
        if self.is_done() { 1.0 } else { 0.95 * (placed.max(self.furthest) as f32 / steps.max(1) as f32).min(1.0) }
    }

    /// Does a little work, or more while its total is below `until`, and gives the outcome once there is one.
    #[inline]
    pub fn advance(&mut self, setup: &Setup, until: u64) -> Option<Box<Outcome>> {
        let step = match &mut self.stage {
            &mut Stage::Plan(restart) => self.plan(setup, restart),
            Stage::Place if self.search.is_complete() => self.leave_search(setup),
            Stage::Place => Ok(self.place(setup, until)),
            Stage::Branches(branches) => match branches.advance(&mut self.building.placer(setup).0) {
                Ok(false) => self.leave_branches(setup),
                other => other.map(|_| None),
            },
            Stage::Specials(specials) => {
                if specials.advance(&mut self.building.placer(setup).0) {
                    return None;
                }
                let specials = std::mem::take(specials);
                self.trim(setup, specials)
            }
            Stage::Finish(finish) => {
                let Building { plan, layout, log, .. } = &mut self.building;
                let count = until.saturating_sub(log.work).clamp(1, u32::MAX.into());
                log.work += finish.advance(&setup.blueprint, plan, layout, count as usize) as u64;
                if !finish.is_done(plan) {
                    return None;
                }
                self.deliver(setup)
            }
            Stage::Done => Ok(None),
        };
        let outcome = step.unwrap_or_else(|cause| self.set_back(setup, cause));
        if outcome.is_some() {
            self.stage = Stage::Done;
        }
        outcome
    }

    /// Places the links and branches and no more, so that nothing else can change them. `None` if that takes over `work`.
    pub fn pilot(&mut self, setup: &Setup, work: u64) -> Option<(&Plan, &Layout)> {
        self.is_pilot = true;
        while !self.is_done() {
            if self.log().work > work || self.advance(setup, work).is_some() {
                return None;
            }
        }
        Some((&self.building.plan, &self.building.layout))
    }

    /// It has more once it has stalled in a tangle that can lie in several ways.
    #[inline]
    fn patience(&self) -> f64 {
        self.patience * if self.untangler.has_choice() { PARAMETERS.tangle_patience } else { 1.0 }
    }

    /// How many rooms the branches will add.
    fn more_rooms(&self) -> usize {
        self.branches.iter().map(|order| order.length).sum()
    }

    fn plan(&mut self, setup: &Setup, restart: Restart) -> Step {
        let (blueprint, more) = (&*setup.blueprint, self.more_rooms());
        let (Building { topology, keep, seam, plan, layout, log, .. }, random) =
            (&mut self.building, &mut self.plan_random);
        log.work += topology.typical_rooms as u64 + 16;
        let is_fresh = keep.is_none() && seam.is_none() && restart == Restart::NewPlan;
        let skeleton = setup.skeleton.as_deref().filter(|_| is_fresh);
        *plan = match (&keep, restart) {
            (Some(keep), _) => {
                let mut plan = keep.plan(blueprint);
                draw_runs(blueprint, topology, &mut plan, random);
                plan
            }
            (None, Restart::SamePlan(_)) => plan.repeated(&blueprint.graph, topology, true),
            (None, Restart::NewPlan) => match skeleton {
                Some(skeleton) => skeleton.draw(blueprint, topology, random),
                None => draw_lengths(blueprint, topology, random),
            },
        };
        if let Some(seam) = seam {
            seam.prepare(blueprint, topology, plan);
            // The start room's type begins the pacing.
            if restart == Restart::NewPlan && plan.inherits_start {
                draw_runs(blueprint, topology, plan, random);
            }
        }
        if skeleton.is_none() {
            plan.measure_depths();
        }
        complete(blueprint, plan, random)
            .map_err(|demand| Cause::Missing(demand.name(&blueprint.catalogue).clone()))?;
        if let Some(shortage) = self.shortage {
            plan.rooms()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|slot| shortage.favour_markers(blueprint, plan, slot, random));
        }
        // A level that was spread out in vain gets the other order again.
        let order = if let Restart::SamePlan(order) = restart { order } else { Order::DepthFirst };
        let schedule = match &keep {
            Some(keep) => {
                Schedule::around(blueprint, plan, plan.slots.indices().map(|slot| keep.stands(slot)).collect())
            }
            None => skeleton
                .and_then(|skeleton| skeleton.schedule.clone())
                .unwrap_or_else(|| Schedule::new(blueprint, topology, plan, order)),
        };
        *layout = Layout::new(&blueprint.catalogue, &blueprint.rules, plan, more);
        self.search = Search::new(schedule, order, log);
        self.stage = Stage::Place;
        let (mut placer, keep) = self.building.placer(setup);
        keep.map_or(Ok(()), |keep| keep.put_down(&mut placer)).map(|()| None).map_err(Cause::Stale)
    }

    /// Once the work is spent, the search goes on to a dead end about as far on as its furthest, and reports that.
    #[inline]
    fn place(&mut self, setup: &Setup, until: u64) -> Option<Box<Outcome>> {
        let patience = self.patience();
        let (mut placer, _) = self.building.placer(setup);
        let (miss, spent) = loop {
            let before = placer.log.work as f64;
            let allowed = allowed_work(patience, self.furthest.max(self.search.done()));
            placer.log.recording |= before >= allowed;
            if let Err(miss) = self.search.advance(&mut placer) {
                break (miss, before / allowed);
            }
            if placer.log.work >= until || self.search.is_complete() {
                return None;
            }
        };
        let done = self.search.done();
        if done > self.furthest {
            (self.furthest, self.votes) = (done, Votes::default());
        }
        if done + 1 >= self.furthest {
            self.votes.add(placer.log.refusals.winner());
        }
        if spent >= 1.0 && done as f64 >= (self.furthest as f64 * (1.0 - (spent - 1.0) / PARAMETERS.grace)).ceil() {
            return Some(Box::new(Err(Box::new(self.search.failure(&placer, self.seed, self.votes.winner())))));
        }
        if let Some(restart) = self.search.retreat(&mut placer, miss) {
            if restart == Restart::NewPlan {
                self.untangle(&setup.blueprint);
            }
            self.restart(restart);
        }
        None
    }

    fn untangle(&mut self, blueprint: &Blueprint) {
        let (topology, random) = (&mut self.building.topology, &mut self.plan_random);
        let link = self.search.stalled_loop(topology);
        if let Some(other) = link.and_then(|link| self.untangler.after_stall(blueprint, topology, link, random)) {
            *topology = Arc::new(other);
        }
    }

    /// Every link stands, so the runs have their lengths for good.
    fn leave_search(&mut self, setup: &Setup) -> Step {
        self.furthest = self.furthest.max(self.search.done());
        let (blueprint, more) = (&*setup.blueprint, self.more_rooms());
        let Building { topology, plan, layout, log, .. } = &mut self.building;
        if plan.has_spares() {
            let dense = plan.repeated(&blueprint.graph, topology, false);
            layout.compact(&blueprint.catalogue, &blueprint.rules, plan, dense, more);
            log.record(|| Event::Renumbered);
            plan.measure_depths();
        } else if log.effort.redraws > 0 {
            plan.measure_depths();
        }
        if self.branches.is_empty() {
            return self.leave_branches(setup);
        }
        self.stage =
            Stage::Branches(Box::new(Branches::new(&mut self.building.placer(setup).0, &self.branches, self.shortage)));
        Ok(None)
    }

    fn leave_branches(&mut self, setup: &Setup) -> Step {
        if self.is_pilot {
            self.stage = Stage::Done;
            return Ok(None);
        }
        let (extras, (mut placer, keep)) = (&setup.blueprint.extras, self.building.placer(setup));
        if extras.joins > 0.0 {
            self.joinable = join_doors(&mut placer, keep);
        }
        if extras.has_shortcuts() {
            placer.plan.measure_depths();
        }
        if extras.specials.is_empty() {
            return self.trim(setup, Specials::default());
        }
        self.stage = Stage::Specials(Specials::new(&mut placer, keep, keep.map_or(self.seed, Keep::seed))?);
        Ok(None)
    }

    /// Every room stands.
    fn trim(&mut self, setup: &Setup, specials: Specials) -> Step {
        let (blueprint, Building { topology, keep, seam, plan, layout, .. }) = (&*setup.blueprint, &self.building);
        let keep = keep.as_deref();
        audit(blueprint, plan, layout)?;
        let keys = hide_keys(blueprint, topology, plan, keep, self.seed)?;
        let props = if blueprint.extras.props.is_empty() {
            Ok(Vec::new())
        } else {
            scatter_props(blueprint, plan, layout, keep, self.seed)
        };
        let props = props.map_err(|prop| {
            self.shortage =
                Some(Shortage { prop, attempts: self.shortage.map_or(1, |shortage| shortage.attempts + 1) });
            Cause::FewMarkers(blueprint.extras.props[prop].name.clone())
        })?;
        (self.special_misfits, self.specials_placed) = (specials.misfits, specials.placed);
        let section = seam.as_ref().map(|seam| (seam.section, seam.entry.map_or(Doors::NONE, |entry| entry.taken)));
        let trimmings = Trimmings { blocked: specials.blocked, keys, props, section };
        // A rework tells the seed that the level began as, since the one that it was redrawn with gives another.
        let seed = keep.map(Keep::seed).or(seam.as_ref().map(|seam| seam.seed)).unwrap_or(self.seed);
        self.stage = Stage::Finish(Box::new(Finish::new(blueprint, plan, trimmings, seed)));
        Ok(None)
    }

    fn deliver(&mut self, setup: &Setup) -> Step {
        let Stage::Finish(finish) = std::mem::replace(&mut self.stage, Stage::Place) else { return Ok(None) };
        let mut level = finish.into_level(&setup.blueprint, &self.building.plan, &self.building.layout);
        setup.dressing.iter().for_each(|dressing| dressing.dress(&mut level));
        match setup.custom.iter().find(|constraint| !constraint.accepts(&level)) {
            None => Ok(Some(Box::new(Ok(level)))),
            Some(constraint) => Err(Cause::Refused(constraint.name().into())),
        }
    }

    /// Begins again, or gives up. Branches that found no place get the same links a few more times, so that the
    /// lengths and types of runs stay as they were drawn.
    fn set_back(&mut self, setup: &Setup, cause: Cause) -> Option<Box<Outcome>> {
        let allowed = allowed_work(self.patience(), self.furthest.max(self.building.plan.branches.len()));
        if matches!(cause, Cause::Stale(_)) || self.log().work as f64 >= allowed {
            return Some(Box::new(Err(Box::new(Failure::new(&setup.blueprint.name, self.seed, cause)))));
        }
        let restarts = self.building.log.effort.restarts + 1;
        let found_no_place = matches!(cause, Cause::NoBranch(_) | Cause::NoSpecial(_));
        if found_no_place && restarts.is_multiple_of(PARAMETERS.redraw_numbers_after) && self.building.keep.is_none() {
            self.branches = draw_branches(&setup.blueprint.extras, &mut self.plan_random);
        }
        self.restart(if found_no_place && restarts < 4 {
            Restart::SamePlan(self.search.order())
        } else {
            Restart::NewPlan
        });
        None
    }

    fn restart(&mut self, restart: Restart) {
        self.furthest = self.furthest.max(self.search.furthest().0);
        self.building.log.effort.restarts += 1;
        self.building.log.record(|| Event::Restarted);
        self.stage = Stage::Plan(restart);
    }
}

/// The work that a level may take once so many `steps` of it have stood.
#[inline]
fn allowed_work(patience: f64, steps: usize) -> f64 {
    patience * PARAMETERS.base_work + patience.max(1.0) * PARAMETERS.work_per_step * steps as f64
}
