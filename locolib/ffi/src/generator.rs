//! Generators, and generation a little at a time.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use locolib::level::{Difficulty, GENERATOR, Generation, Generator, Level};

use crate::boundary::{given, guard, handle, items, text};
use crate::level::source;
use crate::{LocoLevel, LocoProject};

/// A compiled recipe, which turns seeds into levels.
pub struct LocoGenerator {
    pub(crate) generator: Generator,
    difficulty: Difficulty,
}

/// A level being generated.
pub struct LocoGeneration {
    /// `None` once it has given its result.
    generation: Option<Generation>,
    difficulty: Difficulty,
    number: u32,
}

/// The generator number. A seed gives the same level only within one.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generator_number() -> u32 {
    GENERATOR
}

/// Checks and compiles the recipe called `level`. Keep it for every seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_generator_new(
    project: Option<&LocoProject>,
    level: *const c_char,
) -> Option<Box<LocoGenerator>> {
    handle(|| {
        let project = &given(project, "project")?.0;
        let generator = project.generator(unsafe { text(level, "level") }?)?;
        Ok(LocoGenerator { generator, difficulty: project.difficulty.clone() })
    })
}

/// Frees a generator. Its levels and generations live on.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generator_free(generator: Option<Box<LocoGenerator>>) {
    drop(generator);
}

/// The level of a seed. `number` counts the player's levels from 1, and changes only the strength of enemies.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generate(generator: Option<&LocoGenerator>, seed: u64, number: u32) -> *mut LocoLevel {
    guard(|| {
        let LocoGenerator { generator, difficulty } = given(generator, "generator")?;
        Ok(numbered(generator.generate(seed)?, difficulty, number))
    })
}

/// A new level that keeps the start room and the `count` rooms whose ids are in `keep`, and draws the rest with `seed`.
/// Rooms that lead to a kept one may be kept too. `number` is as in `loco_generate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_generator_redraw(
    generator: Option<&LocoGenerator>,
    level: *const LocoLevel,
    keep: *const u32,
    count: usize,
    seed: u64,
    number: u32,
) -> *mut LocoLevel {
    guard(|| {
        let LocoGenerator { generator, difficulty } = given(generator, "generator")?;
        let keep: Vec<_> = unsafe { items(keep, count, "keep") }?.iter().map(|&id| id as usize).collect();
        Ok(numbered(generator.redraw(unsafe { source(level) }?, &keep, seed)?, difficulty, number))
    })
}

/// A new level with another template in place of one room. Every other room stays, if one fits between them.
/// `number` is as in `loco_generate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_generator_swap(
    generator: Option<&LocoGenerator>,
    level: *const LocoLevel,
    room: u32,
    seed: u64,
    number: u32,
) -> *mut LocoLevel {
    guard(|| {
        let LocoGenerator { generator, difficulty } = given(generator, "generator")?;
        Ok(numbered(generator.swap(unsafe { source(level) }?, room as usize, seed)?, difficulty, number))
    })
}

/// Begins the level that `loco_generate` would give, to be spread over frames.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generation_new(
    generator: Option<&LocoGenerator>,
    seed: u64,
    number: u32,
) -> Option<Box<LocoGeneration>> {
    handle(|| {
        let LocoGenerator { generator, difficulty } = given(generator, "generator")?;
        Ok(LocoGeneration { generation: Some(generator.start(seed)), difficulty: difficulty.clone(), number })
    })
}

/// Works for about `tries` tries. Gives 0 while there is more to do, and 1 once it has put the level in `*level`.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generation_step(
    generation: Option<&mut LocoGeneration>,
    tries: u64,
    level: Option<&mut MaybeUninit<*mut LocoLevel>>,
) -> i32 {
    guard(|| {
        let level = given(level, "level")?.write(std::ptr::null_mut());
        let LocoGeneration { generation, difficulty, number } = given(generation, "generation")?;
        let running = generation.as_mut().ok_or("the generation has given its result already")?;
        let Some(result) = running.step(tries) else { return Ok(0) };
        *generation = None;
        *level = numbered(result?, difficulty, *number);
        Ok(1)
    })
}

/// About how far it has come, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generation_progress(generation: Option<&LocoGeneration>) -> f64 {
    guard(|| Ok(given(generation, "generation")?.generation.as_ref().map_or(1.0, Generation::progress).into()))
}

/// Frees a generation, finished or not.
#[unsafe(no_mangle)]
pub extern "C" fn loco_generation_free(generation: Option<Box<LocoGeneration>>) {
    drop(generation);
}

fn numbered(mut level: Level, difficulty: &Difficulty, number: u32) -> *mut LocoLevel {
    difficulty.apply(&mut level, number);
    crate::level::export(level)
}
