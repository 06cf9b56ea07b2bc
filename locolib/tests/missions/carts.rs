//! What each weapon and the shield cart do.

use locolib::geometry::Point;
use locolib::health::Durability;
use locolib::mission::{Cart, Enemy, EventKind, Gun, Input, Plates, ShieldGenerator, Shot};

use crate::assert_near;
use crate::range::{BEAM, BULLET, FIRST_ROW, MISSILE, Range, armed, dummy, fire_at, plain, with_weapon};

fn is_damage(event: &EventKind) -> bool {
    matches!(event, EventKind::Damaged { .. })
}

fn is_shot(event: &EventKind) -> bool {
    matches!(event, EventKind::Fired { .. })
}

fn walled() -> Enemy {
    Enemy { plates: Some(Plates { cover: 1.0, ..Plates::default() }), ..dummy() }
}

#[test]
fn a_bullet_travels_and_stops_at_the_first_enemy() {
    let mut range = Range::new(&[armed(BULLET)], &[dummy(), dummy()]);
    range.wait(1.0).hold(3.0, fire_at(FIRST_ROW));
    assert_near(range.times(is_damage)[0], 1.0 + 9.0 / 20.0, 0.04);
    assert_eq!(range.enemy_health(), [90.0, 100.0]);
}

#[test]
fn a_bullet_too_fast_to_see_still_hits() {
    let mut range = Range::new(&[armed(Shot::Bullet { speed: 1e5, spread: 0.0 })], &[dummy()]);
    assert_eq!(range.hold(1.0, fire_at(FIRST_ROW)).enemy_health(), [90.0]);
}

#[test]
fn a_bullet_that_misses_leaves_the_arena() {
    let mut range = Range::new(&[armed(BULLET)], &[dummy()]);
    assert_eq!(range.hold(0.1, fire_at(Point::new(3.0, 10.0))).game.bullets().len(), 1);
    assert!(range.wait(2.0).game.bullets().is_empty());
    assert_eq!(range.enemy_health(), [100.0]);
}

#[test]
fn a_turret_turns_at_its_speed_and_the_short_way() {
    let mut range = Range::new(&[with_weapon(armed(BULLET), |weapon| weapon.turn_speed = 60.0)], &[dummy()]);
    let mut angle_after =
        |seconds, aim| range.hold(seconds, Input { aim, ..Input::default() }).game.carts()[0].turret.unwrap().angle();
    assert_near(angle_after(1.0, FIRST_ROW), 60.0, 1e-9);
    assert_near(angle_after(1.0, FIRST_ROW), 90.0, 1e-9);
    assert_near(angle_after(1.0, Point::new(1.0, -5.0)), 30.0, 1e-9);
}

#[test]
fn the_rate_of_fire_does_not_depend_on_the_step() {
    for (reload, shots) in [(0.08, 125), (0.1, 100), (0.02, 500), (1.0, 10)] {
        let mut range = Range::new(&[with_weapon(armed(BULLET), |weapon| weapon.reload = reload)], &[dummy()]);
        let fired = range.hold(10.0, fire_at(Point::new(0.0, -9.0))).times(is_shot).len();
        assert!(fired.abs_diff(shots) <= 1, "{fired} shots at one in {reload} s");
    }
}

#[test]
fn a_beam_charges_then_pierces_a_line() {
    let mut range = Range::new(&[armed(BEAM)], &[dummy(), dummy(), dummy()]);
    range.wait(1.0).hold(0.1, fire_at(FIRST_ROW)).wait(1.0);
    assert_eq!(range.times(is_damage), [1.5; 3]);
    assert_eq!(range.enemy_health(), [90.0; 3]);
}

#[test]
fn a_beam_strips_shields() {
    let shielded = Enemy { durability: Durability::new(100.0).with_shield(100.0, 0.0, 0.0), ..dummy() };
    let mut range = Range::new(&[with_weapon(armed(BEAM), |weapon| weapon.damage.against_shields = 5.0)], &[shielded]);
    assert_eq!(range.hold(1.0, fire_at(FIRST_ROW)).game.enemies()[0].health.shield(), 50.0);
}

#[test]
fn plates_stop_bullets_and_beams_and_so_cover_those_behind() {
    for (shot, health) in [(BULLET, [90.0, 100.0, 100.0]), (BEAM, [90.0, 100.0, 100.0])] {
        let mut range = Range::new(&[armed(shot)], &[dummy(), walled(), dummy()]);
        assert_eq!(range.wait(1.0).hold(2.0, fire_at(FIRST_ROW)).enemy_health(), health);

        let mut range = Range::new(&[armed(shot)], &[walled(), dummy()]);
        assert_eq!(range.wait(1.0).hold(2.0, fire_at(FIRST_ROW)).enemy_health(), [100.0; 2]);
        assert_eq!(range.times(|event| matches!(event, EventKind::Blocked(_))).len(), 1);
    }
}

#[test]
fn a_missile_lands_after_its_delay_and_passes_over_armour() {
    let mut range = Range::new(&[armed(MISSILE)], &[walled(), walled()]);
    range.wait(1.0).hold(2.0, fire_at(Point::new(0.0, 15.0)));
    assert_eq!(range.times(is_damage), [2.0]);
    assert_eq!(range.enemy_health(), [100.0, 90.0]);
}

#[test]
fn one_missile_hits_a_cluster() {
    let mut range = Range::new(&[armed(MISSILE)], &[dummy(), dummy(), dummy()]);
    assert_eq!(range.wait(1.0).hold(2.0, fire_at(Point::new(0.0, 12.5))).enemy_health(), [90.0, 90.0, 100.0]);
}

#[test]
fn only_the_weapon_in_use_fires_and_the_others_reload() {
    let quick = with_weapon(armed(BULLET), |weapon| weapon.reload = 1.0);
    let mut range = Range::new(&[quick.clone(), plain(100.0), quick], &[dummy()]);
    for weapon in [0, 2, 0, 1, 99] {
        range.hold(0.5, Input { weapon, ..fire_at(Point::new(0.0, -9.0)) });
    }
    assert_eq!(range.times(|event| *event == EventKind::Fired { cart: 0 }), [0.0, 1.0, 2.0]);
    assert_eq!(range.times(|event| *event == EventKind::Fired { cart: 2 }), [0.5]);
}

#[test]
fn switching_loses_a_charge() {
    let mut range = Range::new(&[armed(BEAM), armed(BULLET)], &[dummy()]);
    range.hold(0.3, fire_at(FIRST_ROW)).hold(0.1, Input { weapon: 1, ..Input::default() }).wait(2.0);
    assert!(range.times(is_shot).is_empty());
}

const GENERATOR: ShieldGenerator =
    ShieldGenerator { shield: 30.0, regeneration: 10.0, delay: 2.0, duration: 3.0, heal: 15.0, cooldown: 20.0 };

fn shield_cart(health: f64) -> Cart {
    Cart { shield_generator: Some(GENERATOR), ..plain(health) }
}

/// Hits a cart for 50 a little after every 4 seconds.
fn gunner() -> Enemy {
    Enemy { gun: Some(Gun { damage: 50.0, reload: 4.0, speed: 100.0, ..Gun::default() }), ..dummy() }
}

#[test]
fn a_shield_cart_shields_every_cart() {
    assert_eq!(Range::new(&[plain(100.0), armed(BULLET)], &[dummy()]).cart_shields(), [0.0; 2]);
    assert_eq!(Range::new(&[plain(100.0), shield_cart(100.0), armed(BULLET)], &[dummy()]).cart_shields(), [30.0; 3]);
}

#[test]
fn the_shields_go_with_the_shield_cart() {
    let mut range = Range::new(&[shield_cart(1.0), plain(1e6)], &[gunner()]);
    range.wait(100.0);
    assert_eq!(range.cart_health()[0], 0.0);
    assert_eq!(range.game.carts()[1].health.durability().shield, 0.0);
    assert_eq!(range.cart_shields()[1], 0.0);
}

#[test]
fn the_active_shield_heals_protects_and_then_drains() {
    let mut range = Range::new(&[shield_cart(100.0)], &[gunner()]);
    assert_eq!(range.wait(7.0).cart_health(), [80.0]);

    range.hold(0.0, Input { shield: true, ..Input::default() });
    assert!(range.game.is_invulnerable());
    assert_eq!(range.wait(2.9).cart_health(), [95.0], "the hit at 8 s does nothing");
    assert_eq!(range.cart_shields(), [30.0]);

    assert_eq!(range.wait(1.5).cart_shields(), [0.0]);
    assert_eq!(range.times(|event| *event == EventKind::Vulnerable), [10.0]);
    assert_near(range.wait(1.0).cart_health()[0], 45.0, 2.0);
}

#[test]
fn the_active_shield_needs_its_cooldown_and_its_cart() {
    let pressed = Input { shield: true, ..Input::default() };
    let is_use = |event: &EventKind| matches!(event, EventKind::Invulnerable { .. });
    assert_eq!(Range::new(&[shield_cart(100.0)], &[dummy()]).hold(50.0, pressed).times(is_use), [0.0, 23.0, 46.0]);
    assert!(Range::new(&[plain(100.0)], &[dummy()]).hold(1.0, pressed).times(is_use).is_empty());
}

#[test]
fn each_of_hundreds_of_bullets_in_flight_hits_the_first_enemy() {
    let hose = with_weapon(armed(Shot::Bullet { speed: 3.0, spread: 0.0 }), |weapon| weapon.reload = 0.01);
    let tough = Enemy { durability: Durability::new(1e6), ..dummy() };
    let mut range = Range::new(&[hose], &[tough, dummy()]);
    assert!(range.wait(1.0).hold(2.5, fire_at(FIRST_ROW)).game.bullets().len() > 200);
    let shots = range.wait(4.0).times(is_shot).len() as f64;
    assert_near(range.times(is_damage)[0], 1.0 + 9.0 / 3.0, 0.04);
    assert_eq!(range.enemy_health(), [1e6 - 10.0 * shots, 100.0]);
}
