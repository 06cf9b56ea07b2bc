//! From the command line to a window.

use std::ffi::OsString;
use std::process::ExitCode;

use crate::{Editor, Options};

const USAGE: &str = "Usage: locoedit [PROJECT]\n\nOpens a .ron or .json project file, or else the sample.";

/// Runs the editor with the arguments that follow the program's name, until its window closes.
pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.collect();
    let file = match &arguments[..] {
        [] => None,
        [flag] if flag == "--help" || flag == "-h" => return answer(USAGE),
        [flag] if flag == "--version" || flag == "-V" => {
            return answer(concat!("locoedit ", env!("CARGO_PKG_VERSION")));
        }
        [file] if !file.as_encoded_bytes().starts_with(b"-") => Some(file.into()),
        _ => return complain(USAGE, 2),
    };
    let home = directories::ProjectDirs::from("", "", "locoedit").map(|folders| folders.data_local_dir().to_owned());
    let options = Options { file, home, system_dialogs: cfg!(any(windows, target_os = "macos")) };
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("locoedit")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([960.0, 540.0]);
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    match eframe::run_native("locoedit", native, Box::new(|cc| Ok(Box::new(Editor::new(&cc.egui_ctx, options))))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => complain(
            &format!("locoedit cannot open a window: {error}\nIt needs a display and OpenGL; locogen needs neither."),
            1,
        ),
    }
}

fn answer(text: &str) -> ExitCode {
    println!("{text}");
    show_without_console(text);
    ExitCode::SUCCESS
}

fn complain(text: &str, status: u8) -> ExitCode {
    eprintln!("{text}");
    show_without_console(text);
    ExitCode::from(status)
}

/// A release for Windows has no console to print to.
fn show_without_console(text: &str) {
    if cfg!(all(windows, not(debug_assertions))) {
        rfd::MessageDialog::new().set_title("locoedit").set_description(text).show();
    }
}
