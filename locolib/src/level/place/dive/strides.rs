//! Which strides a dive tries from an open door, and in what order.

use smallvec::SmallVec;

use super::course::Course;
use super::{Dive, Move, Outcome, Target};
use crate::level::parameters::PARAMETERS;
use crate::level::place::row::{End, Stop};
use crate::level::plan::Pin;
use crate::level::reach::{Class, Doorway, Fan, Stride, Table};

/// The strides that stop number `index` can make from an open door.
#[derive(Clone, Copy)]
struct Choice<'f, 'a> {
    index: usize,
    from: End,
    /// The door, in the frame of the target's tables.
    door: Doorway,
    fans: &'f [&'a Fan],
}

impl<'a> Choice<'_, 'a> {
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
        let choice = Choice { index, from, door, fans: &fans };
        match stop.table {
            None => self.by_course(choice, target),
            // Drawing is worth it only if there are many rooms, of which most may do.
            Some(table) => (stop.pool.breadth > 4 * PARAMETERS.stride_draws)
                .then(|| self.by_draws(choice, table, target))
                .flatten()
                .unwrap_or_else(|| self.by_table(choice, table, target)),
        }
    }

    /// Draws some strides by weight, and goes on by those that keep best to the course.
    fn by_course(&mut self, choice: Choice<'_, 'a>, target: &Target<'a>) -> Outcome {
        let Stop { side, longest, mean, .. } = self.stops[choice.index];
        let rooms = self.stops.len() - choice.index - 1;
        let course = Course::new(&target.in_frame(&target.end.doorway), rooms, mean, self.slack);
        let mut drawn = SmallVec::<[(f64, &Class, &Stride); 8]>::new();
        for _ in 0..PARAMETERS.stride_draws {
            let Some((class, stride)) = Fan::stride_at(choice.fans, side, self.placer.random.unit()) else { break };
            let next = choice.door.after(class, stride);
            if next.middle.length_squared() <= longest * longest && drawn.iter().all(|own| !std::ptr::eq(own.2, stride))
            {
                let luck = PARAMETERS.course_luck * course.stride * self.placer.random.unit();
                drawn.push((course.miss(&next) + luck, class, stride));
            }
        }
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut descents = PARAMETERS.branching;
        let mut steps = drawn.into_iter().map(|(_, class, stride)| choice.by(class, stride, 0.0));
        steps.find_map(|step| self.branch(step, &mut descents, target)).unwrap_or(Outcome::Open)
    }

    /// Goes on by strides that are drawn by weight. `None` if the table allows none of them.
    fn by_draws(&mut self, choice: Choice<'_, 'a>, table: &Table, target: &Target<'a>) -> Option<Outcome> {
        let Stop { side, longest, .. } = self.stops[choice.index];
        let (mut descents, mut outcome) = (PARAMETERS.branching, None);
        for _ in 0..PARAMETERS.stride_draws {
            let (class, stride) = Fan::stride_at(choice.fans, side, self.placer.random.unit())?;
            let next = choice.door.after(class, stride);
            if next.middle.length_squared() <= longest * longest && table.leads_from(&next) {
                outcome = Some(Outcome::Open);
                if let ended @ Some(_) = self.branch(choice.by(class, stride, 0.0), &mut descents, target) {
                    return ended;
                }
            }
        }
        outcome
    }

    /// Lists every stride that the table allows, and goes on by some of them.
    fn by_table(&mut self, choice: Choice<'_, 'a>, table: &Table, target: &Target<'a>) -> Outcome {
        let Stop { hop, side, longest, .. } = self.stops[choice.index];
        let other_group = if self.placer.plan.slots[hop.to].pin == Pin::Free { self.other_group } else { 0.0 };
        let (mut strides, mut weights) = (SmallVec::<[(&Class, &Stride); 16]>::new(), SmallVec::<[f64; 16]>::new());
        for fan in choice.fans {
            self.placer.log.work += 1 + fan.strides.len() as u64 / 16;
            for stride in &fan.strides {
                let weight = stride.weights[side] + other_group * stride.weights[1 - side];
                let next = choice.door.after(&fan.class, stride);
                if weight > 0.0 && next.middle.length_squared() <= longest * longest && table.leads_from(&next) {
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
                self.go_through(choice.by(class, stride, other_group), target)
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
