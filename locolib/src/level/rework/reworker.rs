//! Carries a change out, by the means that disturb the least.

use super::change::{Change, ReworkError, Reworked, called, room_of};
use super::draft::{Draft, Wish};
use super::options::{self, ReworkOptions};
use super::regenerate::Stripped;
use super::seating::{self, Limits};
use super::templates::Templates;
use super::{proof, write};
use crate::level::check;
use crate::level::failure::Cause;
use crate::level::generator::Generator;
use crate::level::keep::{self, Anew, Lengths};
use crate::level::output::{Level, PlacedRoom};
use crate::level::recipe::Recipe;
use crate::problem::{Path, Problems};
use crate::random::Random;
use crate::rooms::Kit;
use crate::wording::counted;

/// How many redraws are tried for one that leaves space for the offshoots that are kept.
const REDRAWS: u64 = 8;

/// What a rework needs from the layers above.
pub(crate) trait Services {
    /// The generator of the level's recipe.
    fn generator(&self) -> Result<Generator, Problems>;
    /// Gives a level its encounters.
    fn dress(&self, level: &mut Level) -> Result<(), Problems>;
}

pub(crate) struct Reworker<'a> {
    old: &'a Level,
    templates: Templates<'a>,
    limits: Limits<'a>,
    services: &'a dyn Services,
}

impl<'a> Reworker<'a> {
    pub fn new(
        kit: Kit<'a>,
        recipe: &'a Recipe,
        old: &'a Level,
        services: &'a dyn Services,
    ) -> Result<Self, ReworkError> {
        let damaged = |fault: String| ReworkError::new(fault, "restore it, or generate it again");
        old.check().map_err(|damage| damaged(damage.to_string()))?;
        let is_far = |room: &&PlacedRoom| room.position.vector().abs().max_element().max(room.elevation.abs()) > 1e12;
        if let Some(room) = old.rooms.iter().find(is_far) {
            return Err(damaged(format!("{} is too far from the origin", called(room))));
        }
        if old.doors.iter().any(|door| door.rooms[0] == door.rooms[1]) {
            return Err(damaged("a door leads from a room into itself".into()));
        }
        if old.section > 0 || old.walls.iter().any(|wall| wall.shared) {
            return Err(ReworkError::new("it is a section of a stream", "rework a level of its recipe instead"));
        }
        let (templates, mut problems) = (Templates::new(kit)?, Problems::default());
        let at = Path::section("levels").key(&old.level).field("constraints");
        let keep_out = check::constraints(&at, kit, &recipe.constraints, templates.tolerance, &mut problems);
        problems.into_result()?;
        Ok(Self { old, templates, limits: Limits { recipe, keep_out }, services })
    }

    pub fn options(&self, room: usize) -> Result<ReworkOptions, ReworkError> {
        options::at(&self.templates, &Draft::new(&self.templates, self.old)?, room)
    }

    pub fn apply(&self, change: &Change, seed: u64) -> Result<Reworked, ReworkError> {
        let (old, mut draft) = (self.old, Draft::new(&self.templates, self.old)?);
        let level = match change {
            Change::Refresh => self.refresh(&draft, seed)?,
            Change::Redraw { keep } => self.redraw(&draft, keep, seed)?,
            Change::Swap { room, with: Some(with) } => self.swap_for(&draft, *room, with, seed)?,
            Change::Swap { room, with: None } => self.swap(&draft, *room, seed)?,
            &Change::Add { host, door, ref template } => {
                let mut draft = self.up_to_date(draft)?;
                draft.add(host, door, Wish::OneOf(self.templates.either_way(template)?))?;
                self.finish(&draft, false)?
            }
            &Change::Open { rooms } => {
                let mut draft = self.up_to_date(draft)?;
                draft.open(rooms)?;
                self.finish(&draft, false)?
            }
            &Change::Remove { room } => self.remove(draft, room)?,
            &Change::Close { door } => draft.close(door).and_then(|()| self.finish_anyhow(&draft))?,
            Change::MoveKey { key, room, position } => {
                draft.move_key(key, *room, *position).and_then(|()| self.finish_anyhow(&draft))?
            }
            &Change::MoveProp { prop, room, near } => {
                draft.move_prop(prop, room, near).and_then(|()| self.finish_anyhow(&draft))?
            }
        };
        let as_old = Level { fingerprint: old.fingerprint.clone(), reworked: old.reworked, ..level.clone() };
        let level = if as_old == *old || level.fingerprint == old.fingerprint {
            as_old
        } else {
            Level { reworked: true, ..level }
        };
        Ok(Reworked { notes: notes(old, &level, change), level })
    }

    /// `is_free` lets rooms that have not changed move to other doors.
    fn finish(&self, draft: &Draft<'a>, is_free: bool) -> Result<Level, ReworkError> {
        proof::check(&draft.level)?;
        let seating = seating::seat(draft, &self.limits, is_free)?;
        let mut level = write::level(self.templates.kit, self.limits.recipe, draft, &seating);
        self.services.dress(&mut level)?;
        Ok(level)
    }

    fn finish_anyhow(&self, draft: &Draft<'a>) -> Result<Level, ReworkError> {
        self.finish(draft, false).or_else(|refusal| self.finish(draft, true).map_err(|_| refusal))
    }

    /// For a change that goes by the doors of today's templates.
    fn up_to_date(&self, draft: Draft<'a>) -> Result<Draft<'a>, ReworkError> {
        if draft.outdated().is_empty() {
            return Ok(draft);
        }
        let level = self.finish_anyhow(&draft).map_err(|it| ReworkError::new(it.reason, "refresh the level first"))?;
        Draft::new(&self.templates, &level)
    }

    fn refresh(&self, draft: &Draft<'a>, seed: u64) -> Result<Level, ReworkError> {
        self.finish_anyhow(draft).or_else(|refusal| {
            let remedy = "swap or remove that room, or undo the change to its template";
            self.lay_out_around(draft, &draft.outdated(), seed).ok_or(ReworkError::new(refusal.reason, remedy))
        })
    }

    fn swap_for(&self, draft: &Draft<'a>, room: usize, with: &str, seed: u64) -> Result<Level, ReworkError> {
        let (old_type, mut swapped) = (&room_of(self.old, room)?.room_type, draft.clone());
        swapped.wishes[room] = Wish::OneOf(self.templates.either_way(with)?);
        self.finish_anyhow(&swapped).or_else(|refusal| {
            let (mut named, types) = (draft.clone(), &self.templates.get(with, false)?.room.types);
            let room_type = types.iter().find(|&own| own == old_type).or(types.first());
            let placed = &mut named.level.rooms[room];
            (placed.room, placed.room_type) = (with.into(), room_type.map_or(old_type.clone(), Into::into));
            let can_be_drawn = self.services.generator().is_ok_and(|it| it.rooms().any(|name| name == with));
            can_be_drawn.then(|| self.lay_out_around(&named, &[room], seed)).flatten().ok_or(refusal)
        })
    }

    /// The generator's way to keep the templates that `rooms` name, at the cost of the rooms behind them.
    fn lay_out_around(&self, draft: &Draft<'a>, rooms: &[usize], seed: u64) -> Option<Level> {
        let generator = self.services.generator().ok()?;
        let mut stripped = Stripped::new(generator.blueprint(), draft);
        let ids: Vec<_> = rooms.iter().filter_map(|&room| stripped.id(room)).collect();
        ids.iter()
            .for_each(|&id| (stripped.level.rooms[id].mirrored, stripped.level.rooms[id].rotation) = (false, 0.0));
        let resorts = keep::all_but(generator.blueprint(), &stripped.level, &ids, Anew::Place, Lengths::AnyShorter);
        let new = generator.first_that_works(Some(resorts).filter(|_| !ids.is_empty())?, seed).ok()?;
        self.restore(&stripped, &new, (&[], true)).ok()
    }

    /// The generator draws the new room by the recipe's rules. If the level has left its recipe, any of the type will do.
    fn swap(&self, draft: &Draft<'a>, room: usize, seed: u64) -> Result<Level, ReworkError> {
        let placed = room_of(self.old, room)?;
        let mut others = self.templates.of_type(&placed.room_type);
        others.retain(|&name| name != placed.room);
        Random::new(seed, "swap").shuffle(&mut others);
        let wish = Draft::any_of(&self.templates, &others)?.ok_or_else(|| {
            ReworkError::new(
                format!("no other room has the type `{}`", placed.room_type),
                "choose the room to swap for",
            )
        })?;
        if let Ok(generator) = self.services.generator()
            && let stripped = Stripped::new(generator.blueprint(), draft)
            && let Some(id) = stripped.id(room)
        {
            let resorts =
                keep::all_but(generator.blueprint(), &stripped.level, &[id], Anew::Template, Lengths::AnyShorter);
            match generator.first_that_works(resorts, seed) {
                Ok(new) => return self.restore(&stripped, &new, (&[], true)),
                Err(failure) if !matches!(failure.cause, Cause::Stale(_)) => return Err(failure.into()),
                Err(_) => {}
            }
        }
        let mut draft = draft.clone();
        draft.wishes[room] = wish;
        self.finish_anyhow(&draft)
    }

    fn redraw(&self, draft: &Draft<'a>, keep: &[usize], seed: u64) -> Result<Level, ReworkError> {
        keep.iter().try_for_each(|&room| room_of(self.old, room).map(drop))?;
        let generator = self.services.generator()?;
        let stripped = Stripped::new(generator.blueprint(), draft);
        let needed: Vec<_> = keep.iter().flat_map(|&room| stripped.with_hosts(self.old, room)).collect();
        let ids: Vec<_> = needed.iter().filter_map(|&room| stripped.id(room)).collect();
        let mut seeds = Random::new(seed, "redraws");
        let attempt = |seed: u64| {
            let resorts = keep::these_rooms(generator.blueprint(), &stripped.level, &ids, Lengths::AnyShorter);
            generator.first_that_works(resorts, seed).map(|new| self.restore(&stripped, &new, (&needed, false)))
        };
        let mut outcome = attempt(seed)?;
        for _ in 1..REDRAWS {
            outcome = outcome.or_else(|_| attempt(seeds.seed())?);
        }
        outcome
    }

    fn restore(&self, stripped: &Stripped, new: &Level, wanted: (&[usize], bool)) -> Result<Level, ReworkError> {
        stripped.restore(&self.templates, [self.old, new], wanted, |draft| self.finish(draft, false))
    }

    /// A passage closes up if it can. One on a loop that cannot leaves the loop open.
    fn remove(&self, draft: Draft<'a>, room: usize) -> Result<Level, ReworkError> {
        let mut closed_up = draft.clone();
        let closed_up = closed_up.bypass(room).then_some(closed_up);
        let without = |mut draft: Draft<'a>| draft.remove(room).and_then(|()| self.finish_anyhow(&draft));
        match closed_up.map(without) {
            Some(Err(refusal)) => without(draft).map_err(|_| refusal),
            Some(done) => done,
            None => without(draft),
        }
    }
}

/// What the change did beyond what was asked.
fn notes(old: &Level, new: &Level, change: &Change) -> Vec<String> {
    let (own, [added, removed]) = match *change {
        Change::Redraw { .. } => return Vec::new(),
        Change::Swap { room, .. } => (Some(room), [0, 0]),
        Change::Remove { room } => (Some(room), [0, 1]),
        Change::Add { .. } => (None, [1, 0]),
        _ => (None, [0, 0]),
    };
    let lost = (old.rooms.len() + added).saturating_sub(new.rooms.len() + removed);
    let left = old.ids_in(new).into_iter().enumerate().filter(|&(id, new)| new.is_none() && Some(id) != own).count();
    let notes = [
        (left.saturating_sub(lost), "room", "moved, or gave way to another"),
        (lost, "room", "found no place"),
        (old.props.len().saturating_sub(new.props.len()), "prop", "had no marker left to stand on"),
    ];
    notes
        .into_iter()
        .filter(|it| it.0 > 0)
        .map(|(count, noun, what)| format!("{} {what}", counted(count, noun)))
        .collect()
}
