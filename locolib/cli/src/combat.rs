//! Which combat `balance` and `tune` play a table with.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use locolib::Curve;
use locolib::analysis::{Combat, Program};
use locolib::project::{Scenario, Setting};
use locolib::waves::Defence;

/// The game's own combat, or numbers for the lab's model of it.
#[derive(clap::Args)]
#[command(next_help_heading = "Combat other than the train's")]
pub struct CombatArgs {
    /// How many play
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..), default_value = "1")]
    pub players: u32,
    /// For the model: damage a second in every lane [default: that of `defence`]
    #[arg(long, value_name = "POINTS", conflicts_with = "program")]
    damage: Option<f64>,
    /// For the model: seconds that an enemy of speed 3 takes through every lane
    #[arg(long, value_name = "SECONDS", conflicts_with = "program")]
    travel: Option<f64>,
    /// For the model: how many enemies must get through for the game to be lost
    #[arg(long, value_name = "N", conflicts_with = "program")]
    lives: Option<u32>,
    /// Seconds that the program has for each answer
    #[arg(long, value_name = "SECONDS", value_parser = timeout, default_value = "30", requires = "program")]
    timeout: Duration,
    /// The game's own combat: a program that answers trials as lines of JSON, with its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl CombatArgs {
    /// Whether the user has asked for a combat other than the train's.
    pub fn is_chosen(&self) -> bool {
        !self.program.is_empty() || self.damage.is_some() || self.travel.is_some() || self.lives.is_some()
    }

    /// Whether a pilot is to play `scenario` on its train. If not, a loadout is refused.
    pub fn is_piloted(&self, scenario: &Scenario, has_loadout: bool) -> anyhow::Result<bool> {
        let is_piloted = matches!(scenario.setting, Setting::Train { .. }) && !self.is_chosen();
        anyhow::ensure!(is_piloted || !has_loadout, "no train plays `{}` here; leave --loadout out", scenario.name);
        Ok(is_piloted)
    }

    /// The program, started, if there is one.
    pub fn program(&self) -> anyhow::Result<Option<Program>> {
        let Some((program, arguments)) = self.program.split_first() else { return Ok(None) };
        let mut command = Command::new(program);
        command.args(arguments);
        Ok(Some(Program::start(command, self.timeout)?))
    }

    /// The scenario's own defence or the default one, with the numbers that were given.
    pub fn defence(&self, scenario: &Scenario) -> Defence {
        let mut defence = scenario.defence.clone().unwrap_or_default();
        if let Some(damage) = self.damage {
            defence.damage = Curve(vec![[0.0, damage]]);
            defence.lanes.values_mut().for_each(|lane| lane.damage = None);
        }
        if let Some(travel) = self.travel {
            defence.travel = travel;
            defence.lanes.values_mut().for_each(|lane| lane.travel = None);
        }
        Defence { lives: self.lives.unwrap_or(defence.lives), ..defence }
    }

    /// The combat for one scenario, and what to call it.
    pub fn open(&self, scenario: &Scenario) -> anyhow::Result<(Box<dyn Combat>, String)> {
        Ok(match self.program()? {
            Some(program) => (Box::new(program), "your program".into()),
            None => {
                let defence = self.defence(scenario);
                let title = describe(&defence);
                (Box::new(defence), title)
            }
        })
    }
}

/// Such as "the model (50 damage a second, 10 s of travel, 10 lives)".
fn describe(defence: &Defence) -> String {
    let damage = match defence.damage.0[..] {
        [[_, first], .., [_, last]] => format!("{first} to {last}"),
        _ => defence.damage.at(0.0).to_string(),
    };
    let lives = if defence.lives == 1 { "1 life".into() } else { format!("{} lives", defence.lives) };
    let others = if defence.lanes.is_empty() { "" } else { ", some lanes apart" };
    format!("the model ({damage} damage a second, {} s of travel, {lives}{others})", defence.travel)
}

fn timeout(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("use a number of seconds above 0".into())
}
