//! The editor for locolib projects.
//!
//! | module | its job |
//! |---|---|
//! | `document` | The project, undo and the dirty flag. The project changes nowhere else. |
//! | `shell` | The window around the views: menus, outline, problems, dialogs, files. |
//! | `kinds` | The sections of the outline, each with its inspector. |
//! | `inspectors` | A `Form` for each kind of item. |
//! | [`views`] | What the centre and the bottom panel show. Each reads a [`Cx`] and sends it requests. |
//! | `import`, `export` | The dialogs that bring waves and rooms in, and write levels and missions out. |
//! | [`Command`] | The one list behind menus, shortcuts and the palette. |
//! | `solid` | Models on screen: their pictures from above, and the 3D viewport. |
//! | `widgets`, `theme` | Forms, cards and canvases; colours. |
//! | `job`, `live` | Background work; a result that follows its inputs. |
//!
//! To add a kind of item, add a row to `kinds::KINDS`. To add a tab, implement `views::View` and list it in
//! `views::all`. To add a command, add a row to [`Command`] and call `Cx::command` where it applies.
//!
//! What is public here serves the program, its tests and its benchmarks, and may change in any release.

pub mod views;

mod command;
mod cx;
mod document;
mod export;
mod import;
mod inspectors;
mod job;
mod kinds;
mod launch;
mod live;
mod picker;
mod place;
mod shell;
mod solid;
mod theme;
mod tiles;
mod widgets;

pub use command::Command;
pub use cx::Cx;
pub use document::Document;
pub use launch::run;
pub use shell::{Editor, Options};

use picker::Pick;
use place::Place;
