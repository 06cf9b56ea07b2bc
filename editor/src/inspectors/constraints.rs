//! The fields of a level's constraints.

use locolib::geometry::Rect;
use locolib::level::{Constraints, Heading, KeepOutVolume, Neighbours, Required, Uses};
use locolib::{Curve, Named};

use super::{ANY, COUNT, POSITIVE};
use crate::widgets::{Form, count};
use locolib::rooms::edit;

/// The outline of a new keep-out area.
const AREA: [[f64; 2]; 4] = [[60.0, 60.0], [100.0, 60.0], [100.0, 100.0], [60.0, 100.0]];

pub fn fields(form: &mut Form<'_, '_>, rules: &mut Constraints) {
    let tip = "Whether two joined rooms must be different templates.";
    form.field("no_repeat", "No repeats", tip).check(&mut rules.no_repeat);
    let tip = "The least distance between two rooms that are not joined.";
    form.field("gap", "Gap", tip).unit("units").number(&mut rules.gap, POSITIVE);

    let tip = "A direction that the level tends to take.";
    let new = || Heading { degrees: 90.0, strength: 0.5 };
    form.optional(("heading", "Heading", tip), &mut rules.heading, new, |form, heading| {
        let direction = form.field("degrees", "Direction", "0 is right and 90 is up.");
        direction.unit("°").speed(1.0).number(&mut heading.degrees, ANY);
        let tip = "The share of rooms that are chosen to lead that way.";
        form.field("strength", "Strength", tip).odds(&mut heading.strength);
    });
    let tip = "Every room stays inside this rectangle. The start room stands at the origin.";
    let new = || Rect { min: [-200.0; 2], max: [200.0; 2] };
    form.optional(("bounds", "Bounds", tip), &mut rules.bounds, new, |form, bounds| {
        form.field("min", "Lower left", "").speed(1.0).point(&mut bounds.min);
        form.field("max", "Upper right", "").speed(1.0).point(&mut bounds.max);
    });

    by_room(form, rules);
    by_type(form, rules);
    part(form, "keep_out", "Areas that no room may overlap", |form| {
        let title = |index, area: &Vec<_>| (format!("Area {}", index + 1), count(area.len(), "corner"));
        form.cards(&mut rules.keep_out, title, |form, area| {
            form.points("a corner", ["x", "y"], area, edit::next_corner);
        });
        form.add("an area", &mut rules.keep_out, || AREA.into());
    });
    part(form, "keep_out_volumes", "Areas that no room may overlap between two elevations", |form| {
        let title = |index, KeepOutVolume { elevation: [low, high], .. }: &_| {
            (format!("Volume {}", index + 1), format!("{low} to {high}"))
        };
        form.cards(&mut rules.keep_out_volumes, title, |form, volume| {
            form.field("elevation", "Elevation", "Its lowest and its highest.").span(&mut volume.elevation, ANY);
            form.at(form.place.field("outline"), |form| {
                form.own_problems();
                form.points("a corner", ["x", "y"], &mut volume.outline, edit::next_corner);
            });
        });
        form.add("a volume", &mut rules.keep_out_volumes, || KeepOutVolume {
            outline: AREA.into(),
            elevation: [0.0, 10.0],
        });
    });
}

/// Limits on how often each of some `names` appears.
pub fn uses<'n>(form: &mut Form<'_, '_>, noun: &str, limits: &mut Named<Uses>, names: impl Iterator<Item = &'n str>) {
    limits.retain(|name, uses| {
        let summary = uses.max.map_or(format!("{} or more", uses.min), |max| format!("{} to {max}", uses.min));
        !form.card(form.place.key(name), name, &summary, |form| {
            form.field("min", "At least", "In every level.").unit("times").number(&mut uses.min, COUNT);
            let most = form.field("max", "At most", "In any one level.");
            most.hint("no limit").unit("times").optional(&mut uses.max, uses.min.max(1), COUNT);
        })
    });
    let mut free = names.filter(|name| !limits.contains_key(*name)).peekable();
    if let Some(name) = free.peek().is_some().then(|| form.add_name(noun, free)).flatten() {
        limits.set(name, Uses { min: 0, max: Some(1) });
        form.cx.select(form.place.key(name));
    }
}

fn by_type(form: &mut Form<'_, '_>, rules: &mut Constraints) {
    let types = form.cx.project.room_types.names();
    part(form, "type_uses", "How many rooms of a type there may be", |form| {
        uses(form, "a limit on a type", &mut rules.type_uses, types.clone());
    });
    part(form, "neighbours", "Which types may share a door", |form| {
        rules.neighbours.retain(|name, Neighbours { only, never }| {
            let summary = if only.is_empty() {
                format!("never {}", never.join(", "))
            } else {
                format!("only {}", only.join(", "))
            };
            !form.card(form.place.key(name), name, &summary, |form| {
                form.note("It shares doors only with these, if there are any.");
                form.names("only", "an allowed type", only, types.clone());
                form.note("It never shares a door with these.");
                form.names("never", "a forbidden type", never, types.clone());
            })
        });
        let free = types.clone().filter(|name| !rules.neighbours.contains_key(*name));
        if let Some(name) = form.add_name("a rule on neighbours", free) {
            rules.neighbours.set(name, Neighbours::default());
            form.cx.select(form.place.key(name));
        }
    });
    form.note("Types in which no key is hidden");
    form.names("no_keys", "a type without keys", &mut rules.no_keys, types);
}

fn by_room(form: &mut Form<'_, '_>, rules: &mut Constraints) {
    let rooms = form.cx.project.rooms.names();
    part(form, "uses", "How often a room may appear", |form| {
        uses(form, "a limit", &mut rules.uses, rooms.clone());
    });
    part(form, "required", "Rooms that must appear. Depth counts doors from the start", |form| {
        let title = |_, Required { room, depth }: &_| (room.clone(), format!("at depth {} to {}", depth[0], depth[1]));
        form.cards(&mut rules.required, title, |form, required| {
            form.field("room", "Room", "The room that must appear.").name_of(&mut required.room, rooms.clone());
            let tip = "The least and the greatest depth at which it counts.";
            form.field("depth", "Depth", tip).span(&mut required.depth, COUNT);
        });
        if let Some(room) = form.add_name("a required room", rooms.clone()) {
            form.cx.select(form.place.index(rules.required.len()));
            rules.required.push(Required { room: room.to_owned(), depth: [1, 10] });
        }
    });
    part(form, "depth_weights", "Rooms that grow likelier or rarer with depth", |form| {
        rules.depth_weights.retain(|room, curve| {
            !form.card(form.place.key(room), room, &count(curve.0.len(), "point"), |form| form.curve("depth", curve))
        });
        let unweighted = rooms.clone().filter(|room| !rules.depth_weights.contains_key(*room));
        if let Some(room) = form.add_name("a depth curve", unweighted) {
            rules.depth_weights.set(room, Curve(vec![[0.0, 1.0], [10.0, 2.0]]));
            form.cx.select(form.place.key(room));
        }
    });
}

fn part<'a>(form: &mut Form<'_, 'a>, key: &str, about: &str, fields: impl FnOnce(&mut Form<'_, 'a>)) {
    form.ui.add_space(4.0);
    form.note(about);
    form.at(form.place.field(key), |form| {
        form.own_problems();
        fields(form);
    });
}
