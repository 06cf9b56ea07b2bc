//! Projects.

use std::ffi::c_char;

use locolib::Project;
use locolib::file::Syntax;
use locolib::mission::{Pilot, Skill};

use crate::boundary::{given, guard, handle, member, owned, text};

/// A project.
pub struct LocoProject(pub(crate) Project);

/// How a project's text is written.
#[repr(C)]
pub enum LocoSyntax {
    /// RON.
    Ron,
    /// JSON.
    Json,
}

/// How well a pilot plays.
#[repr(C)]
pub enum LocoSkill {
    /// A new player.
    Novice,
    /// A usual one.
    Average,
    /// A very good one.
    Expert,
}

/// Reads a `.ron` or `.json` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_project_load(path: *const c_char) -> Option<Box<LocoProject>> {
    handle(|| Ok(LocoProject(Project::load(unsafe { text(path, "path") }?)?)))
}

/// Reads a project from `length` bytes of UTF-8, as from an engine's own archive. `syntax` is a `LocoSyntax`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_project_parse(
    bytes: *const c_char,
    length: usize,
    syntax: i32,
) -> Option<Box<LocoProject>> {
    handle(|| {
        let syntax = member(&[Syntax::Ron, Syntax::Json], syntax, "LocoSyntax")?;
        let bytes = given((!bytes.is_null()).then_some(bytes), "bytes")?;
        // SAFETY: the caller passes that many bytes.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.cast(), length) };
        let text = str::from_utf8(bytes).map_err(|error| format!("the project is not UTF-8 text: {error}"))?;
        Ok(LocoProject(Project::parse(text, syntax)?))
    })
}

/// Every error and warning in the project, one to a line, or "" if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn loco_project_check(project: Option<&LocoProject>) -> *mut c_char {
    guard(|| {
        let problems = given(project, "project")?.0.validate();
        Ok(owned(problems.iter().map(|problem| format!("{}: {problem}\n", problem.severity)).collect()))
    })
}

/// How many metres one of the project's units is.
#[unsafe(no_mangle)]
pub extern "C" fn loco_project_metres_per_unit(project: Option<&LocoProject>) -> f64 {
    guard(|| Ok(given(project, "project")?.0.metres_per_unit))
}

/// Has a pilot play a mission with its default carts. Gives one event to a line, as `locogen play --events` does.
/// `skill` is a `LocoSkill`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_project_play(
    project: Option<&LocoProject>,
    mission: *const c_char,
    seed: u64,
    skill: i32,
) -> *mut c_char {
    guard(|| {
        let arena = given(project, "project")?.0.arena(unsafe { text(mission, "mission") }?)?;
        let mut pilot = Pilot::new(member(&[Skill::Novice, Skill::Average, Skill::Expert], skill, "LocoSkill")?, seed);
        let (mut game, mut lines) = (arena.start(&arena.default_loadout(), seed)?, String::new());
        while game.outcome().is_none() {
            game.step(pilot.input(game.view()));
            for event in game.events() {
                lines += &(serde_json::to_string(event)? + "\n");
            }
        }
        Ok(owned(lines))
    })
}

/// Frees a project. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn loco_project_free(project: Option<Box<LocoProject>>) {
    drop(project);
}
