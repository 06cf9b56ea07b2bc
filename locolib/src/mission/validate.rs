//! Checks missions, enemies and carts.

use std::ops::RangeInclusive;

use super::{Cart, Enemy, GridShape, Mission, Movement, Roster, Shot, Train};
use crate::health::MAX_POINTS;
use crate::problem::{Path, Problems};
use crate::waves::{self, MAX_SECONDS, Side, Wave};

type Limits = RangeInclusive<f64>;

const POINTS: Limits = 0.0..=MAX_POINTS;
const SECONDS: Limits = 0.0..=MAX_SECONDS;
const RELOAD: Limits = 0.01..=MAX_SECONDS;
const LENGTH: Limits = 0.0..=1e6;
const SIZE: Limits = 1e-3..=1e6;

fn check_numbers<const N: usize>(at: &Path, fields: [(&str, f64, Limits); N], problems: &mut Problems) {
    for (field, value, limits) in fields {
        problems.check_number(at.field(field), value, limits);
    }
}

impl Roster<'_> {
    /// Checks every enemy and cart, and the train.
    pub(crate) fn validate(&self, problems: &mut Problems) {
        for (name, enemy) in self.enemies {
            enemy.validate(name, problems);
        }
        self.validate_train(problems);
    }

    /// Checks every cart, and the train.
    pub(crate) fn validate_train(&self, problems: &mut Problems) {
        for (name, cart) in self.carts {
            cart.validate(name, problems);
        }
        self.train.validate(problems);
    }
}

impl Mission {
    /// Checks the mission itself, and that what it names exists.
    pub(crate) fn validate(&self, name: &str, roster: Roster, problems: &mut Problems) {
        let at = Path::section("missions").key(name);
        let (table, rows, before) = (self.table(roster), at.field("waves"), problems.len());
        problems.check_number(at.field("strength"), self.strength, 1e-3..=1e3);
        table.validate(&at, problems);
        waves::validate_enemies(&self.waves, roster.enemies, &rows, problems);
        for (row, wave) in self.waves.iter().enumerate() {
            if !wave.marker.is_empty() && wave.side.is_none() && wave.lanes.is_empty() {
                let remedy = if self.has_train() { "name a `side` instead" } else { "name its `lanes` instead" };
                problems.error(rows.index(row).field("marker"), "a mission has no markers", remedy);
            }
        }
        if let Some(defence) = &self.defence {
            defence.validate(&table.all_lanes(), &at, problems);
        }
        if let Some(limit) = self.time_limit
            && problems.check_number(at.field("time_limit"), limit, SECONDS)
            && !problems.has_errors_since(before)
            && !self.waves.iter().any(Wave::goes_on)
            && let end = roster.timeline(&self.waves).end
            && limit <= end
        {
            let message = format!("time runs out before the last enemy comes, at {end} seconds, so it cannot be won");
            problems.warning(at.field("time_limit"), message, "raise it, or remove it");
        }
        if self.has_train() {
            return self.validate_train(&at, roster, problems);
        }
        let unused = [("grid", self.grid != GridShape::default()), ("loadout", !self.loadout.is_empty())];
        for (field, _) in unused.into_iter().filter(|&(_, is_set)| is_set) {
            problems.warning(at.field(field), "with `lanes` there is no train, so this is not used", "remove it");
        }
    }

    fn validate_train(&self, at: &Path, roster: Roster, problems: &mut Problems) {
        self.grid.validate(&at.field("grid"), problems);
        for (row, wave) in self.waves.iter().enumerate() {
            let is_side = |lane: &str| lane.is_empty() || Side::ALL.iter().any(|side| side.name() == lane);
            if let Some(index) = wave.lanes.iter().position(|lane| !is_side(lane)) {
                problems.error(
                    at.field("waves").index(row).field("lanes").index(index),
                    format!("there is no lane `{}`: a train's are `left` and `right`", wave.lanes[index]),
                    "list the game's own in the mission's `lanes`",
                );
            }
        }
        for (slot, cart) in self.loadout.iter().enumerate() {
            problems.check_name(at.field("loadout").index(slot), "cart", cart, roster.carts);
        }
        if self.loadout.len() > roster.train.slots as usize {
            let message =
                format!("{} carts do not fit in the train's {} slots", self.loadout.len(), roster.train.slots);
            problems.error(at.field("loadout"), message, "remove some, or raise `train.slots`");
        }
    }
}

impl GridShape {
    pub(crate) fn validate(&self, at: &Path, problems: &mut Problems) {
        for (field, count) in [("columns", self.columns), ("rows", self.rows)] {
            if count == 0 {
                problems.error(at.field(field), format!("the grid is empty: it has no {field}"), "use 1 or more");
            } else {
                problems.check_number(at.field(field), count.into(), 1.0..=1000.0);
            }
        }
        check_numbers(at, [("spacing", self.spacing, SIZE), ("gap", self.gap, SIZE)], problems);
    }
}

impl Movement {
    /// The longest step, in cells.
    pub const MAX_REACH: u32 = 8;

    fn validate(&self, at: &Path, problems: &mut Problems) {
        let fields = [
            ("speed", self.speed, SIZE),
            ("reach", self.reach.into(), 0.0..=Self::MAX_REACH.into()),
            ("bias", self.bias, 1e-3..=1e6),
            ("pause", self.pause, SECONDS),
            ("nearest_row", self.nearest_row.into(), 0.0..=1000.0),
        ];
        check_numbers(at, fields, problems);
    }
}

impl Enemy {
    pub(crate) fn validate(&self, name: &str, problems: &mut Problems) {
        let at = Path::section("enemies").key(name);
        self.durability.validate(&at.field("durability"), problems);
        self.movement.validate(&at.field("movement"), problems);
        self.properties.validate(&at, problems);
        check_numbers(&at, [("radius", self.radius, SIZE), ("threat", self.threat, POINTS)], problems);
        if let Some(explosion) = self.explosion {
            let fields = [("damage", explosion.damage, POINTS), ("fuse", explosion.fuse, SECONDS)];
            check_numbers(&at.field("explosion"), fields, problems);
        }
        if let Some(laser) = self.laser {
            let fields = [
                ("damage", laser.damage, POINTS),
                ("growth", laser.growth, POINTS),
                ("peak", laser.peak, laser.damage.max(0.0)..=MAX_POINTS),
                ("range", laser.range, LENGTH),
            ];
            check_numbers(&at.field("laser"), fields, problems);
        }
        if let Some(gun) = self.gun {
            let fields = [
                ("damage", gun.damage, POINTS),
                ("reload", gun.reload, RELOAD),
                ("range", gun.range, LENGTH),
                ("speed", gun.speed, SIZE),
                ("radius", gun.radius, LENGTH),
                ("health", gun.health, 1e-3..=MAX_POINTS),
            ];
            check_numbers(&at.field("gun"), fields, problems);
        }
        if let Some(plates) = self.plates {
            let at = at.field("plates");
            let fields = [
                ("count", plates.count.into(), 1.0..=64.0),
                ("cover", plates.cover, 0.0..=1.0),
                ("radius", plates.radius, SIZE),
                ("spin", plates.spin, -1e4..=1e4),
            ];
            check_numbers(&at, fields, problems);
            if plates.radius <= self.radius {
                let remedy = format!("make the ring's radius more than the enemy's, {}", self.radius);
                problems.warning(at.field("radius"), "the plates are inside the body, so they protect nothing", remedy);
            }
        }
    }
}

impl Cart {
    fn validate(&self, name: &str, problems: &mut Problems) {
        let at = Path::section("carts").key(name);
        self.durability.validate(&at.field("durability"), problems);
        self.properties.validate(&at, problems);
        if self.is_cargo() && self.reward <= self.price {
            let message =
                format!("this cargo costs {} and pays {}, so it never earns anything", self.price, self.reward);
            problems.warning(at.field("reward"), message, "raise the reward above the price");
        }
        if let Some(weapon) = self.weapon {
            let at = at.field("weapon");
            weapon.damage.validate(&at.field("damage"), problems);
            check_numbers(&at, [("reload", weapon.reload, RELOAD), ("turn_speed", weapon.turn_speed, SIZE)], problems);
            let (kind, fields) = match weapon.shot {
                Shot::Bullet { speed, spread } => ("bullet", [("speed", speed, SIZE), ("spread", spread, 0.0..=45.0)]),
                Shot::Beam { charge, width } => ("beam", [("charge", charge, SECONDS), ("width", width, LENGTH)]),
                Shot::Missile { delay, radius } => ("missile", [("delay", delay, SECONDS), ("radius", radius, LENGTH)]),
            };
            check_numbers(&at.field("shot").field(kind), fields, problems);
        }
        if let Some(generator) = self.shield_generator {
            let fields = [
                ("shield", generator.shield, POINTS),
                ("regeneration", generator.regeneration, POINTS),
                ("delay", generator.delay, SECONDS),
                ("duration", generator.duration, SECONDS),
                ("heal", generator.heal, POINTS),
                ("cooldown", generator.cooldown, SECONDS),
            ];
            check_numbers(&at.field("shield_generator"), fields, problems);
        }
    }
}

impl Train {
    fn validate(&self, problems: &mut Problems) {
        let fields = [
            ("slots", self.slots.into(), 1.0..=64.0),
            ("cart_length", self.cart_length, SIZE),
            ("cart_width", self.cart_width, SIZE),
            ("latch_points", self.latch_points.into(), 1.0..=64.0),
        ];
        check_numbers(&Path::section("train"), fields, problems);
    }
}
