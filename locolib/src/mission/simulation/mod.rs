//! Plays a mission, one fixed step at a time.

mod ballistics;
mod enemies;
mod log;
mod outcome;
mod shots;
mod train;
mod turret;

pub use enemies::LiveEnemy;
pub use outcome::{Ending, Outcome};
pub use shots::{Bullet, Flash, FlashShape, Missile, Projectile};
pub use train::LiveCart;
pub use turret::Turret;

use self::log::Log;
use super::arena::Compiled;
use super::{Arena, Cart, Enemy, Event, EventKind, Grid, Input, Latches, View};
use crate::random::Random;
use crate::waves::Spawner;

/// Without a time limit, a mission is lost this many seconds after its last wave.
const OVERTIME: f64 = 600.0;

/// Times within this of each other are the same step, whatever rounding did to them.
const SLACK: f64 = 1e-7;

/// A mission being played. The same arena, loadout, seed and inputs always give the same game.
///
/// ```
/// use locolib::mission::{EventKind, Input};
///
/// let mut game = locolib::Project::sample().arena("first_run")?.start(&["machine_gun"], 7)?;
/// let mut kills = 0;
/// while game.outcome().is_none() {
///     let aim = game.enemies().first().map(|enemy| enemy.mover.position());
///     game.step(Input { aim: aim.unwrap_or_default(), fire: aim.is_some(), ..Input::default() });
///     kills += game.events().iter().filter(|event| matches!(event.kind, EventKind::Killed { .. })).count();
/// }
/// assert!(kills > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    arena: Arena,
    world: World,
}

/// Everything that changes.
#[derive(Clone, Debug)]
struct World {
    seed: u64,
    steps: u64,
    now: f64,
    spawner: Spawner,
    grid: Grid,
    latches: Latches,
    enemies: Vec<LiveEnemy>,
    /// Whether some enemy has died and is still in the list.
    has_dead: bool,
    carts: Vec<LiveCart>,
    standing: usize,
    selected: Option<usize>,
    invulnerable_until: Option<f64>,
    bullets: Vec<Bullet>,
    missiles: Vec<Missile>,
    projectiles: Vec<Projectile>,
    projectiles_fired: u64,
    flashes: Vec<Flash>,
    enemy_random: Random,
    weapon_random: Random,
    kills: u32,
    log: Log,
    outcome: Option<Outcome>,
}

impl Simulation {
    /// Steps in a second.
    pub const RATE: u32 = 30;

    /// Seconds in a step.
    pub const STEP: f64 = 1.0 / Self::RATE as f64;

    pub(super) fn new<'a>(
        arena: &Arena,
        loadout: impl ExactSizeIterator<Item = (&'a str, &'a Cart)>,
        seed: u64,
    ) -> Self {
        let (rules, count) = (&*arena.0, loadout.len());
        let carts = loadout
            .enumerate()
            .map(|(slot, (name, cart))| LiveCart::new(name, cart, rules.train.position(slot, count)));
        let mut world = World {
            seed,
            steps: 0,
            now: 0.0,
            spawner: rules.spawner.restarted(seed),
            grid: rules.grid.clone(),
            latches: Latches::new(&rules.train, count),
            enemies: Vec::new(),
            has_dead: false,
            carts: carts.collect(),
            standing: count,
            selected: None,
            invulnerable_until: None,
            bullets: Vec::new(),
            missiles: Vec::new(),
            projectiles: Vec::new(),
            projectiles_fired: 0,
            flashes: Vec::new(),
            enemy_random: Random::new(seed, "enemies"),
            weapon_random: Random::new(seed, "weapons"),
            kills: 0,
            log: Log::default(),
            outcome: None,
        };
        world.outfit();
        Self { arena: arena.clone(), world }
    }

    /// Stops making events, which is faster and changes nothing else.
    #[must_use]
    pub fn without_events(mut self) -> Self {
        self.world.log.muted = true;
        self
    }

    /// Plays one step. After the end it does nothing.
    pub fn step(&mut self, input: Input) {
        self.world.log.begin(self.world.now);
        if self.world.outcome.is_none() {
            self.world.step(&self.arena.0, input.tamed());
        }
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        self.world.log.events()
    }

    /// How it ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        self.world.outcome.as_ref()
    }

    /// What a player can see of it.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View(self)
    }

    /// The mission.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The seed that it started from.
    pub fn seed(&self) -> u64 {
        self.world.seed
    }

    /// How many steps have been played.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.world.steps
    }

    /// Seconds from the start.
    #[inline]
    pub fn time(&self) -> f64 {
        self.world.now
    }

    /// The grid, with the cells that enemies hold.
    pub fn grid(&self) -> &Grid {
        &self.world.grid
    }

    /// The train's latch points.
    pub fn latches(&self) -> &Latches {
        &self.world.latches
    }

    /// The spawner, which knows how far the table has come.
    pub fn spawner(&self) -> &Spawner {
        &self.world.spawner
    }

    /// The living enemies, by id.
    #[inline]
    pub fn enemies(&self) -> &[LiveEnemy] {
        &self.world.enemies
    }

    /// What kind of enemy this one of [`enemies`](Self::enemies) is, with the mission's strength applied.
    #[inline]
    pub fn definition(&self, enemy: &LiveEnemy) -> &Enemy {
        &self.arena.0.kinds[enemy.kind]
    }

    /// The carts by slot, the destroyed ones too.
    #[inline]
    pub fn carts(&self) -> &[LiveCart] {
        &self.world.carts
    }

    /// The health of all carts together, from 0 to 1.
    pub fn train_health(&self) -> f64 {
        self.world.train_health()
    }

    /// The slot of the weapon in use, unless none is left.
    #[inline]
    pub fn selected(&self) -> Option<usize> {
        self.world.selected
    }

    /// Whether a shield cart's active ability protects the train.
    pub fn is_invulnerable(&self) -> bool {
        self.world.invulnerable_until.is_some()
    }

    /// The train's bullets in flight.
    pub fn bullets(&self) -> &[Bullet] {
        &self.world.bullets
    }

    /// The train's missiles in flight.
    pub fn missiles(&self) -> &[Missile] {
        &self.world.missiles
    }

    /// The enemies' projectiles in flight.
    #[inline]
    pub fn projectiles(&self) -> &[Projectile] {
        &self.world.projectiles
    }

    /// Beams, blasts and explosions of the last moments, for drawing.
    pub fn flashes(&self) -> &[Flash] {
        &self.world.flashes
    }

    /// How many enemies the weapons have killed.
    pub fn kills(&self) -> u32 {
        self.world.kills
    }
}

impl World {
    fn step(&mut self, rules: &Compiled, input: Input) {
        self.spawn(rules);
        self.run_train(input);
        self.run_turret(rules, input);
        self.run_enemies(rules);
        self.run_shots(rules);
        if std::mem::take(&mut self.has_dead) {
            self.enemies.retain(|enemy| enemy.health.is_alive());
        }

        let limit = rules.mission.time_limit.unwrap_or(self.spawner.last_due() + OVERTIME);
        if self.standing == 0 {
            self.end(Ending::Destroyed);
        } else if self.spawner.is_cleared() {
            self.end(Ending::Cleared);
        } else if self.is_past(limit) {
            self.end(Ending::TimeLimit);
        }
        self.steps += 1;
        self.now = self.steps as f64 / f64::from(Simulation::RATE);
    }

    #[inline]
    fn is_past(&self, time: f64) -> bool {
        self.now + SLACK >= time
    }

    fn end(&mut self, ending: Ending) {
        self.log.add(|| EventKind::End { won: ending == Ending::Cleared, ending });
        self.outcome = Some(Outcome {
            ending,
            seconds: self.now,
            intact: self.carts.iter().map(|cart| cart.health.is_alive()).collect(),
            train_health: self.train_health(),
            wave: self.spawner.latest_wave(),
            spawned: self.spawner.spawned(),
            kills: self.kills,
        });
    }
}
