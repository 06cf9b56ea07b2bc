//! The fields of a cart, and of the train that pulls them.

use egui::Ui;
use locolib::mission::{Cart, ShieldGenerator, Shot, Weapon};
use locolib::problem::Path;

use super::COUNT;
use super::enemy::{amount, durability, regeneration};
use crate::Cx;
use crate::widgets::Form;

/// A new one is armed, since a train needs a weapon before anything else.
pub fn add(cx: &mut Cx<'_>, name: &str) {
    let cart = Cart { weapon: Some(Weapon::default()), ..Cart::default() };
    cx.set("add a cart", |project| &mut project.carts, name, cart);
}

pub fn inspect(ui: &mut Ui, cx: &mut Cx<'_>) {
    Form::item(ui, cx, |project| &project.carts, |project| &mut project.carts, fields);
}

fn fields(form: &mut Form<'_, '_>, cart: &mut Cart) {
    form.field("price", "Price", "What it costs to buy or replace.")
        .unit("credits")
        .speed(2.0)
        .number(&mut cart.price, COUNT);
    let tip = "Paid when it arrives intact. With a reward it is cargo, and is bought anew for each mission.";
    form.field("reward", "Reward", tip).unit("credits").speed(2.0).number(&mut cart.reward, COUNT);
    form.section("", "Equipment", true, |form| {
        form.optional(
            ("weapon", "Weapon", "A turret. One fires at a time."),
            &mut cart.weapon,
            Weapon::default,
            weapon,
        );
        let tip = "Shields for every cart, and an ability that makes the train invulnerable.";
        form.optional(
            ("shield_generator", "Train shield", tip),
            &mut cart.shield_generator,
            Default::default,
            generator,
        );
    });
    form.section("durability", "Health", true, |form| durability(form, &mut cart.durability));
    form.section("", "For the game", true, |form| {
        form.field("asset", "Asset", "What the game loads for it.").text(&mut cart.asset);
        form.properties(&mut cart.properties);
    });
}

fn weapon(form: &mut Form<'_, '_>, weapon: &mut Weapon) {
    let shots = [
        (Weapon::default().shot, "Bullet"),
        (Shot::Beam { charge: 0.5, width: 0.6 }, "Beam"),
        (Shot::Missile { delay: 1.3, radius: 3.0 }, "Missile"),
    ];
    let tip =
        "A bullet stops at the first thing it hits. A beam pierces as far as a plate. A missile passes over armour.";
    super::variant(form, ("shot", "Fires", tip), &mut weapon.shot, &shots);
    form.at(form.place.field("shot"), |form| shot(form, &mut weapon.shot));
    form.at(form.place.field("damage"), |form| {
        amount(form, ("amount", "Damage", ""), &mut weapon.damage.amount, "What one shot does to each thing it hits.");
        let tip = "How many points of shield one point of damage removes.";
        amount(form, ("against_shields", "On shields", "×"), &mut weapon.damage.against_shields, tip);
    });
    amount(form, ("reload", "Reload", "s"), &mut weapon.reload, "From one shot until it is ready for the next.");
    amount(form, ("turn_speed", "Turns", "° a second"), &mut weapon.turn_speed, "How fast it follows the aim.");
}

fn shot(form: &mut Form<'_, '_>, shot: &mut Shot) {
    match shot {
        Shot::Bullet { speed, spread } => form.at(form.place.field("bullet"), |form| {
            amount(form, ("speed", "Speed", "units a second"), speed, "A slower bullet needs more lead.");
            amount(form, ("spread", "Spread", "°"), spread, "The most that a bullet strays to either side.");
        }),
        Shot::Beam { charge, width } => form.at(form.place.field("beam"), |form| {
            amount(form, ("charge", "Charge", "s"), charge, "From the trigger to the beam.");
            amount(form, ("width", "Width", "units"), width, "It hits everything that it touches.");
        }),
        Shot::Missile { delay, radius } => form.at(form.place.field("missile"), |form| {
            amount(form, ("delay", "Flight", "s"), delay, "From the launch to the blast.");
            amount(form, ("radius", "Blast radius", "units"), radius, "It hits everything within this.");
        }),
    }
}

fn generator(form: &mut Form<'_, '_>, generator: &mut ShieldGenerator) {
    amount(form, ("shield", "Shield", ""), &mut generator.shield, "What each cart gains while this one stands.");
    regeneration(form, &mut generator.regeneration, &mut generator.delay);
    let tip = "How long the ability protects the train. Afterwards every shield is empty.";
    amount(form, ("duration", "Invulnerable", "s"), &mut generator.duration, tip);
    amount(form, ("heal", "Heals", ""), &mut generator.heal, "The health that the ability restores to each cart.");
    amount(form, ("cooldown", "Cooldown", "s"), &mut generator.cooldown, "From the end of one use until the next.");
}

pub fn inspect_train(ui: &mut Ui, cx: &mut Cx<'_>) {
    let mut train = cx.project.train;
    let edit = Form::show(ui, cx, Path::section("train"), |form| {
        form.field("slots", "Slots", "The most carts that it pulls.").unit("carts").number(&mut train.slots, 1..=64);
        amount(form, ("cart_length", "Cart length", "units"), &mut train.cart_length, "Along the track.");
        amount(form, ("cart_width", "Cart width", "units"), &mut train.cart_width, "Across the track.");
        let tip = "How many close attackers fit on each side of a cart.";
        form.field("latch_points", "Latch points", tip).number(&mut train.latch_points, 1..=64);
    });
    if let Some(label) = edit {
        cx.put(&label, |project| &mut project.train, train);
    }
}
