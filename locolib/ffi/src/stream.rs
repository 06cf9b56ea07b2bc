//! Endless levels.

use std::ffi::c_char;
use std::sync::Arc;

use locolib::geometry::Scale;
use locolib::level::{SavedStream, Section, Stream, StreamOptions};
use locolib::playthrough::Savable;
use locolib::scene::Scene;

use crate::boundary::{Result, given, guard, handle, owned, text};
use crate::level::{Arena, export};
use crate::{LocoGenerator, LocoLevel, LocoPoint, LocoWall};

/// An endless level, one section at a time.
pub struct LocoStream(Stream);

/// A part of an endless level. After the first, its start room is the goal room of the section before.
/// Pass on the pointer, never a copy of the struct.
#[repr(C)]
pub struct LocoSection {
    /// Its place in the stream, from 0.
    pub number: u32,
    /// Where its start room lies in the world.
    pub origin: LocoPoint,
    /// How high its start room lies in the world.
    pub elevation: f64,
    /// The fixed doors of its start and goal rooms that the section before or after it joins or walls.
    pub passages: *const LocoWall,
    /// How many.
    pub passage_count: usize,
}

/// What a `LocoSection *` really points to.
#[repr(C)]
struct Exported {
    plain: LocoSection,
    section: Arc<Section>,
    arena: Arena,
}

fn exported(section: Arc<Section>) -> *mut LocoSection {
    let arena = Arena::default();
    let plain = LocoSection {
        number: section.number(),
        origin: section.origin.into(),
        elevation: section.elevation,
        passages: arena.list(&section.passages, Arena::wall),
        passage_count: section.passages.len(),
    };
    Box::into_raw(Box::new(Exported { plain, section, arena })).cast()
}

unsafe fn source<'a>(plain: *const LocoSection) -> Result<&'a Section> {
    // SAFETY: the caller passes null or what `exported` gave.
    Ok(&given(unsafe { plain.cast::<Exported>().as_ref() }, "section")?.section)
}

/// Begins an endless level, each of whose sections keeps clear of the `behind` before it. 8 is usual.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_new(
    generator: Option<&LocoGenerator>,
    seed: u64,
    behind: u32,
) -> Option<Box<LocoStream>> {
    let options = StreamOptions::default().with_behind(behind as usize);
    handle(|| Ok(LocoStream(given(generator, "generator")?.generator.stream(seed, options)?)))
}

/// Goes on from a save. It fails if that is damaged, or if a room that stands has another outline now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_stream_load(
    generator: Option<&LocoGenerator>,
    save: *const c_char,
) -> Option<Box<LocoStream>> {
    handle(|| {
        let saved = SavedStream::from_save(unsafe { text(save, "save") }?)?;
        Ok(LocoStream(given(generator, "generator")?.generator.resume(saved)?))
    })
}

/// The sections that stand and those made ahead, as text with a checksum.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_save(stream: Option<&LocoStream>) -> *mut c_char {
    guard(|| Ok(owned(given(stream, "stream")?.0.save().to_save()?)))
}

/// Works ahead for about `tries` tries. Gives 1 once `loco_stream_next` would answer at once, and 0 before.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_step(stream: Option<&mut LocoStream>, tries: u64) -> i32 {
    guard(|| Ok(given(stream, "stream")?.0.step(tries).into()))
}

/// Does the work that is left, and gives the next section. The oldest is dropped if more than `behind` precede it.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_next(stream: Option<&mut LocoStream>) -> *mut LocoSection {
    guard(|| Ok(exported(given(stream, "stream")?.0.next_section()?)))
}

/// How many sections were given and not yet dropped.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_section_count(stream: Option<&LocoStream>) -> i32 {
    guard(|| Ok(given(stream, "stream")?.0.sections().len().try_into()?))
}

/// The `nth` of those, from 0 for the oldest, to build after loading.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_section(stream: Option<&LocoStream>, nth: u32) -> *mut LocoSection {
    guard(|| {
        let mut sections = given(stream, "stream")?.0.sections();
        let count = sections.len();
        Ok(exported(sections.nth(nth as usize).ok_or_else(|| format!("only {count} sections stand"))?.clone()))
    })
}

/// Frees a stream. Its sections live on.
#[unsafe(no_mangle)]
pub extern "C" fn loco_stream_free(stream: Option<Box<LocoStream>>) {
    drop(stream);
}

/// A copy of its level, with the start room at the origin. Free it as any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_section_level(section: *const LocoSection) -> *mut LocoLevel {
    guard(|| Ok(export(unsafe { source(section) }?.level.clone())))
}

/// What `loco_level_scene` gives, less the goal room and its markers. The next section has those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_section_scene(
    section: *const LocoSection,
    preset: *const c_char,
    metres_per_unit: f64,
    pixels_per_unit: f64,
) -> *mut c_char {
    guard(|| {
        let (preset, scale) =
            (unsafe { text(preset, "preset") }?.parse()?, Scale::new(metres_per_unit, pixels_per_unit)?);
        Ok(owned(serde_json::to_string(&Scene::of_section(unsafe { source(section) }?, preset, scale))?))
    })
}

/// Frees a section.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_section_free(section: *mut LocoSection) {
    if !section.is_null() {
        // SAFETY: it came from `exported`.
        drop(unsafe { Box::from_raw(section.cast::<Exported>()) });
    }
}
