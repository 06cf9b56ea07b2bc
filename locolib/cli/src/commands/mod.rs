//! The commands, one to a file.

mod balance;
mod check;
mod completions;
mod convert;
mod export;
mod find;
mod generate;
mod import;
mod kit_report;
mod matrix;
mod new;
mod play;
mod playthrough;
mod refresh;
mod schemas;
mod spawns;
mod stream;
mod sweep;
mod tune;

const EXAMPLES: &str = "\
Start here:
  locogen new game.ron
  locogen generate game.ron --level sector --seed 7
  locogen export level game.ron --level sector --seed 7 --out sector.svg

Results go to standard output, progress and messages to standard error.
Exit status: 0 done, 1 a problem with the input or a failed generation, 2 wrong usage, 130 interrupted.";

/// Generate, check and export procedural levels and wave missions
#[derive(clap::Parser)]
#[command(name = "locogen", version, after_help = EXAMPLES, max_term_width = 110)]
pub enum Cli {
    New(new::New),
    Check(check::Check),
    Convert(convert::Convert),
    Generate(generate::Generate),
    Stream(stream::Stream),
    Sweep(sweep::Sweep),
    Find(find::Find),
    Refresh(refresh::Refresh),
    KitReport(kit_report::KitReport),
    Spawns(spawns::Spawns),
    Play(play::Play),
    #[command(subcommand)]
    Playthrough(playthrough::Playthrough),
    Balance(balance::Balance),
    Tune(tune::Tune),
    Matrix(matrix::Matrix),
    #[command(subcommand)]
    Export(export::Export),
    #[command(subcommand)]
    Import(import::Import),
    Schemas(schemas::Schemas),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Stream(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Find(command) => command.run(),
            Self::Refresh(command) => command.run(),
            Self::KitReport(command) => command.run(),
            Self::Spawns(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Playthrough(command) => command.run(),
            Self::Balance(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Matrix(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Schemas(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
