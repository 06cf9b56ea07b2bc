//! The set-up checklist.

use std::ffi::c_char;

use locolib::setup::{Checklist, Item, Status};

use crate::LocoLevel;
use crate::boundary::{Result, given, guard, handle, member, owned, text};
use crate::level::source;

/// Holds the start until the level, its assets and the game's systems are ready.
pub struct LocoChecklist(Checklist);

/// The kind of something on a checklist.
#[repr(C)]
pub enum LocoItem {
    /// The level. It needs no name.
    Level,
    /// An asset.
    Asset,
    /// One of the game's own systems.
    System,
}

/// Where a checklist stands.
#[repr(C)]
pub enum LocoStatus {
    /// Something has yet to report.
    Waiting,
    /// Play may start.
    Ready,
    /// Something has failed.
    Failed,
}

/// An empty checklist. With a `timeout` above 0, what it waits for fails after that many seconds without progress.
#[unsafe(no_mangle)]
pub extern "C" fn loco_checklist_new(timeout: f64) -> Option<Box<LocoChecklist>> {
    handle(|| Ok(LocoChecklist(Checklist::default().with_timeout(if timeout > 0.0 { timeout } else { f64::INFINITY }))))
}

/// Waits for one more thing, whose `kind` is a `LocoItem`. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_checklist_add(
    checklist: Option<&mut LocoChecklist>,
    kind: i32,
    name: *const c_char,
) -> i32 {
    change(checklist, |checklist| unsafe { item(kind, name) }.map(|item| checklist.add(item)))
}

/// Reports that the level is there, and waits for each of its assets. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_checklist_level_ready(
    checklist: Option<&mut LocoChecklist>,
    level: *const LocoLevel,
) -> i32 {
    change(checklist, |checklist| unsafe { source(level) }.map(|level| checklist.level_ready(level)))
}

/// Reports how far something has come, from 0 to 1. `kind` is a `LocoItem`. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_checklist_report(
    checklist: Option<&mut LocoChecklist>,
    kind: i32,
    name: *const c_char,
    progress: f64,
) -> i32 {
    change(checklist, |checklist| Ok(checklist.report(&unsafe { item(kind, name) }?, progress)?))
}

/// Reports that something is ready. `kind` is a `LocoItem`. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_checklist_ready(
    checklist: Option<&mut LocoChecklist>,
    kind: i32,
    name: *const c_char,
) -> i32 {
    change(checklist, |checklist| Ok(checklist.ready(&unsafe { item(kind, name) }?)?))
}

/// Reports that something has failed, and why. `kind` is a `LocoItem`. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_checklist_fail(
    checklist: Option<&mut LocoChecklist>,
    kind: i32,
    name: *const c_char,
    reason: *const c_char,
) -> i32 {
    change(
        checklist,
        |checklist| Ok(checklist.fail(&unsafe { item(kind, name) }?, unsafe { text(reason, "reason") }?)?),
    )
}

/// Lets `seconds` pass, toward the timeout. Gives the `LocoStatus`.
#[unsafe(no_mangle)]
pub extern "C" fn loco_checklist_advance(checklist: Option<&mut LocoChecklist>, seconds: f64) -> i32 {
    change(checklist, |checklist| {
        checklist.advance(seconds);
        Ok(())
    })
}

/// From 0 to 1, which it reaches only when all is ready.
#[unsafe(no_mangle)]
pub extern "C" fn loco_checklist_progress(checklist: Option<&LocoChecklist>) -> f64 {
    guard(|| Ok(given(checklist, "checklist")?.0.progress()))
}

/// What has failed and why, or else what is waited for.
#[unsafe(no_mangle)]
pub extern "C" fn loco_checklist_describe(checklist: Option<&LocoChecklist>) -> *mut c_char {
    guard(|| Ok(owned(given(checklist, "checklist")?.0.to_string())))
}

/// Frees a checklist.
#[unsafe(no_mangle)]
pub extern "C" fn loco_checklist_free(checklist: Option<Box<LocoChecklist>>) {
    drop(checklist);
}

fn change(checklist: Option<&mut LocoChecklist>, body: impl FnOnce(&mut Checklist) -> Result<()>) -> i32 {
    guard(|| {
        let checklist = &mut given(checklist, "checklist")?.0;
        body(checklist)?;
        Ok(match checklist.status() {
            Status::Waiting => LocoStatus::Waiting,
            Status::Ready => LocoStatus::Ready,
            Status::Failed => LocoStatus::Failed,
        } as i32)
    })
}

unsafe fn item(kind: i32, name: *const c_char) -> Result<Item> {
    type Naming = fn(locolib::Name) -> Item;
    let named: [Option<Naming>; 3] = [None, Some(Item::Asset), Some(Item::System)];
    Ok(match member(&named, kind, "LocoItem")? {
        Some(item) => item(unsafe { text(name, "name") }?.into()),
        None => Item::Level,
    })
}
