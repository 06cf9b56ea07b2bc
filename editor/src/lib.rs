//! The editor for locolib projects.
//!
//! Modules depend downward.
//!
//! | module | its job |
//! |---|---|
//! | `shell` | The window around the views: menus, outline, problems, dialogs, clipboard, files. |
//! | [`views`] | What the centre and the bottom panel show. Each reads a [`Cx`] and sends it requests. |
//! | `kinds` | The sections of the outline, each with its inspector. |
//! | `inspectors` | A `Form` for each kind of item. |
//! | `import`, `export`, `picker` | The dialogs that bring things in, write levels and missions out, and ask for a file. |
//! | `look` | How rooms, enemies and rules are drawn and worded, wherever they appear. |
//! | `widgets` | Forms, cards and canvases. |
//! | `cx` | What a view may read, and the requests that it can make. |
//! | `document` | The project, undo and the dirty flag. The project changes nowhere else. |
//! | `solid`, `tiles` | Models and tiles on screen. |
//! | [`Command`], [`Selection`] | The one list behind menus, shortcuts and the palette; the set that commands act on. |
//! | `job`, `live`, `watch` | Background work; a result that follows its inputs; files that change on disk. |
//! | `scene`, `text`, `bidi`, `theme` | Drawing a world; words; right-to-left scripts; colours. |
//!
//! To add a kind of item, add a row to `kinds::KINDS`. To add a tab, implement `views::View` and list it in
//! `views::all`. To add a command, add a row to [`Command`] and call `Cx::command` where it applies.
//!
//! What is public here serves the program, its tests and its benchmarks, and may change in any release.

pub mod views;

mod bidi;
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
mod look;
mod pick;
mod picker;
mod place;
mod scene;
mod search;
mod selection;
mod shell;
mod solid;
mod tabs;
mod text;
mod theme;
mod tiles;
mod watch;
mod widgets;

pub use command::Command;
pub use cx::Cx;
pub use document::Document;
pub use launch::run;
pub use selection::Selection;
pub use shell::{Editor, Options};

use pick::Pick;
use place::Place;
