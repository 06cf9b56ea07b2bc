//! The fields that missions and encounters share: players, stress, and the defence of the lab's model.

use locolib::Curve;
use locolib::waves::{Defence, LaneDefence, Stress};

use super::{ANY, POSITIVE};
use crate::widgets::{Form, Icon, button};

pub fn players_and_stress(form: &mut Form<'_, '_>, per_player: &mut Vec<f64>, stress: &mut Option<Stress>) {
    form.section("", "Players and stress", false, |form| {
        form.at(form.place.field("per_player"), |form| players(form, per_player));
        let tip = "Waves that draw from a pool hold back while the game reports much stress.";
        form.optional(("stress", "React to stress", tip), stress, Stress::default, |form, stress| {
            form.field("high", "Hold from", "At this stress their clock stops.")
                .speed(0.01)
                .number(&mut stress.high, ANY);
            form.field("low", "Go on at", "At this stress it runs again.").speed(0.01).number(&mut stress.low, ANY);
        });
    });
}

fn players(form: &mut Form<'_, '_>, factors: &mut Vec<f64>) {
    let mut index = 0;
    factors.retain_mut(|factor| {
        let (mut removed, place, label) = (false, form.place.index(index), crate::widgets::count(index + 1, "player"));
        let field = form.field("", &label, "The factor on counts and budgets. More players take the last.");
        field.at(place).unit("×").speed(0.01).removable(&mut removed).number(factor, POSITIVE);
        index += 1;
        !removed
    });
    if button(form.ui, Icon::Plus, "Add a player").clicked() {
        factors.extend(factors.is_empty().then_some(1.0));
        factors.push(factors[factors.len() - 1] + 0.5);
        form.changed("add a player");
    }
}

/// Without a defence it shows the default one, which is what the model then uses.
pub fn defence<'n>(form: &mut Form<'_, '_>, stored: &mut Option<Defence>, lanes: impl Iterator<Item = &'n str>) {
    let mut defence = stored.clone().unwrap_or_default();
    form.section("defence", "Defence", false, |form| {
        form.note("A stand-in for your game's combat, for the playback and the balance. It changes nothing in play.");
        damage(form, &mut defence.damage);
        travel(form).number(&mut defence.travel, POSITIVE);
        let tip = "The game is lost when this many enemies have got through, or one boss.";
        form.field("lives", "Lives", tip).number(&mut defence.lives, 1..=u32::MAX);
        form.field("spread", "Spread", "By how much the damage differs from seed to seed.").odds(&mut defence.spread);
        form.at(form.place.field("lanes"), |form| {
            defence.lanes.retain(|name, lane| {
                let mut removed = false;
                form.field(name, "Lane", "This lane differs from the rest.")
                    .heading()
                    .removable(&mut removed)
                    .fact(name);
                form.at(form.place.key(name), |form| {
                    let tip = "Whether it has a damage of its own.";
                    form.optional(("damage", "Own damage", tip), &mut lane.damage, || defence.damage.clone(), points);
                    travel(form).hint("as the rest").optional(&mut lane.travel, defence.travel, POSITIVE);
                });
                !removed
            });
            let alike: Vec<_> = lanes.filter(|lane| !defence.lanes.contains_key(*lane)).collect();
            if let Some(lane) = form.add_name("a lane that differs", alike.into_iter()) {
                defence.lanes.set(lane, LaneDefence::default());
            }
        });
    });
    if stored.is_some() || defence != Defence::default() {
        *stored = Some(defence);
    }
}

fn travel<'r, 'f, 'a>(form: &'r mut Form<'f, 'a>) -> crate::widgets::Field<'r, 'f, 'a> {
    let tip = "How long an enemy of speed 3 takes to get through. A faster one takes less.";
    form.field("travel", "Travel", tip).unit("s").speed(0.1)
}

fn damage(form: &mut Form<'_, '_>, curve: &mut Curve) {
    form.note("Damage a second in each lane, over time:");
    form.at(form.place.field("damage"), |form| points(form, curve));
}

fn points(form: &mut Form<'_, '_>, curve: &mut Curve) {
    let next = |points: &[[f64; 2]]| points.last().map_or([0.0, 50.0], |&[time, damage]| [time + 60.0, damage]);
    form.points("a point", ["at", "damage"], &mut curve.0, next);
}
