//! Which strides a dive tries from an open door, and in what order.

use smallvec::SmallVec;

use super::course::Course;
use super::{Dive, Move, Outcome, Target};
use crate::level::parameters::PARAMETERS;
use crate::level::place::row::{End, Stop};
use crate::level::plan::Pin;
use crate::level::reach::{Class, Doorway, Fan, Stride, Table};

/// The door that stop number `index` is to join, and the strides that it can make from there.
#[derive(Clone, Copy)]
struct OpenDoor<'f, 'a> {
    index: usize,
    from: End,
    /// The door, in the frame of the target's tables.
    door: Doorway,
    fans: &'f [&'a Fan],
    /// The most that the rooms after that stop span.
    longest: f64,
}

impl<'a> OpenDoor<'_, 'a> {
    /// The door after a stride, if the other rooms may still reach the target from it.
    #[inline]
    fn after(&self, class: &Class, stride: &Stride) -> Option<Doorway> {
        Some(self.door.after(class, stride)).filter(|next| next.middle.length_squared() <= self.longest * self.longest)
    }

    fn by(&self, class: &'a Class, stride: &'a Stride, other_group: f64) -> Move<'a> {
        Move { index: self.index, from: self.from, class, stride, other_group }
    }
}

impl<'a> Dive<'_, 'a> {
    /// Places the rooms from number `index` on, beginning at the open door `from`.
    pub(super) fn descend(&mut self, index: usize, from: End, target: &Target<'a>) -> Outcome {
        if index == self.stops.len() {
            return self.arrive(from, target);
        }
        self.tries_left = self.tries_left.saturating_sub(1);
        let (stop, door, catalogue) = (&self.stops[index], target.in_frame(&from.doorway), self.placer.catalogue());
        let suits = |Class { entry_sill, rise, exit, .. }: Class| {
            stop.sills.allow(from.doorway.sill + rise, exit, catalogue.tolerance)
                && self.placer.site().allows_elevation(stop.hop.to, from.doorway.sill - entry_sill)
        };
        let fans: SmallVec<[&Fan; 4]> =
            stop.pool.fans_from(&door).filter(|fan| !catalogue.climbs || suits(fan.class)).collect();
        let open = OpenDoor { index, from, door, fans: &fans, longest: stop.longest };
        match stop.table {
            None => self.by_course(open, target),
            // Drawing is worth it only if there are many rooms, of which most may do.
            Some(table) => (stop.pool.breadth > 4 * PARAMETERS.stride_draws)
                .then(|| self.by_draws(open, table, target))
                .flatten()
                .unwrap_or_else(|| self.by_table(open, table, target)),
        }
    }

    /// Draws some strides by weight, and goes on by those that keep best to the course.
    fn by_course(&mut self, open: OpenDoor<'_, 'a>, target: &Target<'a>) -> Outcome {
        let Stop { side, mean, .. } = self.stops[open.index];
        let rooms = self.stops.len() - open.index - 1;
        let course = Course::new(&target.in_frame(&target.end.doorway), rooms, mean, self.slack);
        let mut drawn = SmallVec::<[(f64, &Class, &Stride); 8]>::new();
        for _ in 0..PARAMETERS.stride_draws {
            let Some((class, stride)) = Fan::stride_at(open.fans, side, self.placer.random.unit()) else { break };
            if let Some(next) = open.after(class, stride)
                && drawn.iter().all(|own| !std::ptr::eq(own.2, stride))
            {
                let luck = PARAMETERS.course_luck * course.stride * self.placer.random.unit();
                drawn.push((course.miss(&next) + luck, class, stride));
            }
        }
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut descents = PARAMETERS.branching;
        let mut steps = drawn.into_iter().map(|(_, class, stride)| open.by(class, stride, 0.0));
        steps.find_map(|step| self.branch(step, &mut descents, target)).unwrap_or(Outcome::Open)
    }

    /// Goes on by strides that are drawn by weight. `None` if the table allows none of them.
    fn by_draws(&mut self, open: OpenDoor<'_, 'a>, table: &Table, target: &Target<'a>) -> Option<Outcome> {
        let side = self.stops[open.index].side;
        let (mut descents, mut outcome) = (PARAMETERS.branching, None);
        for _ in 0..PARAMETERS.stride_draws {
            let (class, stride) = Fan::stride_at(open.fans, side, self.placer.random.unit())?;
            if open.after(class, stride).is_some_and(|next| table.leads_from(&next)) {
                outcome = Some(Outcome::Open);
                if let ended @ Some(_) = self.branch(open.by(class, stride, 0.0), &mut descents, target) {
                    return ended;
                }
            }
        }
        outcome
    }

    /// Lists every stride that the table allows, and goes on by some of them.
    fn by_table(&mut self, open: OpenDoor<'_, 'a>, table: &Table, target: &Target<'a>) -> Outcome {
        let Stop { hop, side, .. } = self.stops[open.index];
        let other_group = if self.placer.plan.slots[hop.to].pin == Pin::Free { self.other_group } else { 0.0 };
        let (mut strides, mut weights) = (SmallVec::<[(&Class, &Stride); 16]>::new(), SmallVec::<[f64; 16]>::new());
        for fan in open.fans {
            self.placer.log.work += 1 + fan.strides.len() as u64 / 16;
            for stride in &fan.strides {
                let weight = stride.weights[side] + other_group * stride.weights[1 - side];
                if weight > 0.0 && open.after(&fan.class, stride).is_some_and(|next| table.leads_from(&next)) {
                    strides.push((&fan.class, stride));
                    weights.push(weight);
                }
            }
        }
        for _ in 0..PARAMETERS.guided_branching {
            let Some(drawn) = self.placer.random.take_weighted(&mut weights).filter(|_| self.tries_left > 0) else {
                break;
            };
            let (class, stride) = strides[drawn];
            if let Some(outcome @ (Outcome::Closed | Outcome::Abandoned)) =
                self.go_through(open.by(class, stride, other_group), target)
            {
                return outcome;
            }
        }
        Outcome::Open
    }

    /// Takes one of the `descents` that are left at one place, if a room stands. `None` if another may be tried there.
    #[inline]
    fn branch(&mut self, step: Move<'a>, descents: &mut u32, target: &Target<'a>) -> Option<Outcome> {
        match self.go_through(step, target) {
            Some(Outcome::Open) => *descents -= 1,
            Some(outcome) => return Some(outcome),
            None => {}
        }
        (*descents == 0 || self.tries_left == 0).then_some(Outcome::Open)
    }
}
