//! `locoedit [PROJECT]` opens the editor on a project file, or on the sample.

// On Windows, no console opens beside the window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    locoedit::run(std::env::args_os().skip(1))
}
