//! `locogen`: parses arguments, calls the library, prints.

mod args;
mod combat;
mod commands;
mod console;
mod project;
mod report;

use clap::Parser;

fn main() -> std::process::ExitCode {
    console::conclude(commands::Cli::parse().run())
}
