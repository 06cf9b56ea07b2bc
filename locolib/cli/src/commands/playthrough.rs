//! `locogen playthrough`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use locolib::campaign::Next;
use locolib::level::Walk;
use locolib::mission::{Pilot, Simulation, Skill};
use locolib::playthrough::{Current, HighScores, Itinerary, Notice, PlaythroughState, Savable, SaveFile};

use crate::args;
use crate::console::{counted, note, print, stdout, write_json};
use crate::project::ProjectPath;

/// Go through a whole run of the game, and read its saves and high scores
#[derive(clap::Subcommand)]
pub enum Playthrough {
    /// Print the levels that a seed gives, one to a line as JSON, with their enemies' strength
    Levels {
        #[command(flatten)]
        new: New,
        /// How many levels [default: all, or 10 of an endless playthrough]
        #[arg(long, value_name = "N")]
        count: Option<u32>,
    },
    /// Write the save of a new player. Refuses to overwrite
    Start {
        #[command(flatten)]
        new: New,
        /// The save to write
        #[arg(long, value_name = "FILE")]
        save: PathBuf,
    },
    /// Move a save on: skip the level being played, or have a pilot play the mission
    Advance {
        #[command(flatten)]
        project: ProjectPath,
        /// The save to change
        #[arg(long, value_name = "FILE")]
        save: PathBuf,
        /// For a mission, the carts from front to back, with commas between [default: those that the player owns]
        #[arg(long, value_name = "CARTS")]
        loadout: Option<String>,
        /// novice, average or expert
        #[arg(long, default_value_t)]
        skill: Skill,
    },
    /// Check a save, and tell where its player stands
    Show {
        /// The save
        #[arg(value_name = "FILE")]
        save: PathBuf,
        /// Print the level being played as JSON, and nothing else
        #[arg(long)]
        level: bool,
    },
    /// Print a file of high scores
    Scores {
        /// The file that the game saved them in
        file: PathBuf,
    },
}

/// Which playthrough, and its seed.
#[derive(clap::Args)]
pub struct New {
    #[command(flatten)]
    project: ProjectPath,
    /// The playthrough's name
    #[arg(long)]
    name: String,
    /// The same seed always gives the same levels and missions
    #[arg(long, value_name = "N", value_parser = args::seed, default_value = "0")]
    seed: u64,
}

impl Playthrough {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Levels { new, count } => {
                let itinerary = itinerary(&new.project, &new.name)?;
                let count = count.unwrap_or(if itinerary.is_endless() { 10 } else { u32::MAX });
                let mut out = stdout();
                for level in itinerary.levels(new.seed).take(count as usize) {
                    write_json(&mut out, &level?)?;
                }
                Ok(out.flush()?)
            }
            Self::Start { new, save } => {
                let itinerary = itinerary(&new.project, &new.name)?;
                let slot = SaveFile::new(&save);
                ensure!(
                    slot.load()?.is_none(),
                    "{}: there is a save already; choose another name, or remove it and its backup",
                    save.display()
                );
                store(&itinerary, itinerary.start(new.seed), &slot)
            }
            Self::Advance { project, save, loadout, skill } => {
                let slot = SaveFile::new(&save);
                let mut state: PlaythroughState = load_from(&slot, &save)?;
                let itinerary = itinerary(&project, &state.playthrough)?;
                advance(&itinerary, &mut state, loadout.as_deref(), skill)?;
                store(&itinerary, state, &slot)
            }
            Self::Show { save, level: false } => Ok(print(describe(&load(&save)?))?),
            Self::Show { save, level: true } => {
                let walk = load::<PlaythroughState>(&save)?.walk;
                let walk = walk.with_context(|| format!("{}: no level is being played", save.display()))?;
                let mut out = stdout();
                write_json(&mut out, walk.level())?;
                Ok(out.flush()?)
            }
            Self::Scores { file } => {
                let (scores, mut out): (HighScores, _) = (load(&file)?, stdout());
                for table in scores.tables() {
                    writeln!(out, "{table}\nplace      points  legs                  seed  player")?;
                    for (place, score) in (1..).zip(scores.of(table)) {
                        let (points, legs, seed) = (score.points, score.legs, score.seed);
                        writeln!(out, "{place:5}  {points:10}  {legs:4}  {seed:20}  {}", score.player.escape_debug())?;
                    }
                }
                Ok(out.flush()?)
            }
        }
    }
}

fn itinerary(project: &ProjectPath, name: &str) -> anyhow::Result<Itinerary> {
    let file = project.open()?;
    file.project().itinerary(name).map_err(|problems| file.refuse(&problems))
}

fn warn(notices: &[Notice]) {
    notices.iter().for_each(|notice| note(format_args!("warning: {notice}")));
}

fn load<T: Savable>(path: &Path) -> anyhow::Result<T> {
    load_from(&SaveFile::new(path), path)
}

fn load_from<T: Savable>(slot: &SaveFile<T>, path: &Path) -> anyhow::Result<T> {
    let loaded = slot.load()?;
    let loaded = loaded.with_context(|| format!("{}: there is no such save; check the path", path.display()))?;
    warn(&loaded.notices);
    Ok(loaded.content)
}

/// Begins the next level, if one is next, so that the save holds it.
fn store(itinerary: &Itinerary, mut state: PlaythroughState, slot: &SaveFile<PlaythroughState>) -> anyhow::Result<()> {
    if matches!(itinerary.current(&state)?, Current::Generate { .. } | Current::Frozen(_)) {
        itinerary.begin_level(&mut state)?;
    }
    warn(&slot.save(&state)?);
    let next = match itinerary.current(&state)? {
        Current::Depart(arena) => format!("Next: the mission `{}`.\n", arena.name()),
        Current::Finished => "The playthrough is finished.\n".into(),
        _ => String::new(),
    };
    Ok(print(describe(&state) + &next)?)
}

fn advance(
    itinerary: &Itinerary,
    state: &mut PlaythroughState,
    loadout: Option<&str>,
    skill: Skill,
) -> anyhow::Result<()> {
    let mut game: Simulation = match itinerary.current(state)? {
        Current::Finished => bail!("the playthrough is finished; start another"),
        Current::Depart(_) => {
            let loadout = loadout.map_or_else(|| state.campaign.carts.clone(), args::loadout);
            itinerary.depart(state, &loadout)?
        }
        _ if loadout.is_some() => bail!("no mission is waiting for its carts; leave out `--loadout`"),
        Current::UnderWay(_) => itinerary.resume_mission(state)?,
        Current::Walking => return Ok(itinerary.finish_level(state)?),
        Current::Generate { .. } | Current::Frozen(_) => return Ok(()),
    };
    let outcome = Pilot::new(skill, game.seed()).finish(&mut game);
    let receipt = itinerary.arrive(state, outcome.won(), &outcome.intact)?;
    let broke = if matches!(receipt.next, Next::Broke { .. }) { " Broke: back to the first mission." } else { "" };
    let result = if outcome.won() { "won" } else { "lost" };
    note(format_args!("The {skill} pilot {result}, and earned {}.{broke}", counted(receipt.earned, "credit")));
    Ok(())
}

fn describe(state: &PlaythroughState) -> String {
    let PlaythroughState { playthrough, seed, score, campaign, .. } = state;
    let mut lines = vec![
        format!("{playthrough}, seed {seed}: {} finished, score {score}", counted(state.legs, "leg")),
        format!("{}, {} won", counted(campaign.credits, "credit"), counted(campaign.stage, "mission")),
    ];
    for (label, carts) in [("Carts", &campaign.carts), ("On a mission with", &campaign.train)] {
        lines.extend((!carts.is_empty()).then(|| format!("{label}: {}", carts.join(", "))));
    }
    lines.extend(state.walk.as_ref().map(|walk| describe_walk(walk, state.levels.saturating_add(1))));
    lines.extend(state.data.to_list().iter().map(|datum| format!("  {}: {}", datum.name, datum.text)));
    lines.join("\n") + "\n"
}

fn describe_walk(walk: &Walk, number: u32) -> String {
    let (level, met) = (walk.level(), walk.fights().filter(|fight| fight.is_met()).count());
    format!(
        "Level {number}: `{}` with seed {}, in room {} of {}, {met} of {} met",
        level.level,
        level.seed,
        walk.room(),
        level.rooms.len(),
        counted(level.encounters.len(), "encounter"),
    )
}
