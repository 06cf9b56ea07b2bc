//! `locogen`: parses arguments, calls the library, prints.

mod args;
mod commands;
mod console;
mod project;

use clap::Parser;

fn main() -> std::process::ExitCode {
    console::conclude(commands::Cli::parse().run())
}
