//! The C interface, called as C would call it.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

mod csharp;
mod generated;
mod levels;
mod missions;
mod queries;
mod saves;
mod streams;
mod tiles;

use std::ffi::{CStr, c_char};

use loco::*;
use locolib::Project;
use locolib::file::Syntax;

fn open(project: &Project) -> Box<LocoProject> {
    let text = project.to_text(Syntax::Json);
    unsafe { loco_project_parse(text.as_ptr().cast(), text.len(), LocoSyntax::Json as i32) }.unwrap()
}

fn read(string: *const c_char) -> String {
    assert!(!string.is_null(), "{}", error());
    unsafe { CStr::from_ptr(string) }.to_str().unwrap().into()
}

fn take(string: *mut c_char) -> String {
    let text = read(string);
    unsafe { loco_string_free(string) };
    text
}

fn error() -> String {
    read(loco_last_error())
}

#[track_caller]
fn assert_fails(failed: bool, cause: &str) {
    assert!(failed && error().contains(cause), "{}", error());
}

#[test]
fn bad_arguments_fail_and_say_why() {
    let (project, null) = (open(&Project::sample()), std::ptr::null());
    let parse = |bytes: &[u8], syntax| unsafe { loco_project_parse(bytes.as_ptr().cast(), bytes.len(), syntax) };
    assert_fails(parse(b"(format: 1,\n  tolerence: 1)", 0).is_none(), "line 2");
    assert_fails(parse(b"(format: 1)", 7).is_none(), "7 is not a LocoSyntax");
    assert_fails(parse(b"\xff\xfe(", 0).is_none(), "not UTF-8");
    unsafe {
        assert_fails(loco_project_parse(null, 5, 0).is_none(), "`bytes` is NULL");
        assert_fails(loco_project_load(c"absent.ron".as_ptr()).is_none(), "absent.ron: cannot read");
        assert_fails(loco_generator_new(None, c"sector".as_ptr()).is_none(), "`project` is NULL");
        assert_fails(loco_generator_new(Some(&project), null).is_none(), "`level` is NULL");
        assert_fails(loco_generator_new(Some(&project), c"\xff".as_ptr()).is_none(), "`level` is not UTF-8");
        assert_fails(loco_generator_new(Some(&project), c"sectr".as_ptr()).is_none(), "did you mean `sector`?");
        assert_fails(loco_spawner_new(Some(&project), c"x".as_ptr(), 0).is_none(), "no mission `x`");
        assert_fails(loco_level_json(std::ptr::null()).is_null(), "`level` is NULL");
        assert_fails(loco_level_parse(c"{}".as_ptr()).is_null(), "format");
        loco_level_free(std::ptr::null_mut());
        loco_string_free(std::ptr::null_mut());
    }
    assert_fails(loco_generate(None, 0, 1).is_null(), "`generator` is NULL");
    assert_fails(loco_walk_progress(None) < 0.0, "`walk` is NULL");
    assert_eq!(std::thread::spawn(error).join().unwrap(), "", "each thread has its own error");
}

#[test]
fn a_check_lists_every_problem() {
    let mut project = Project::sample();
    assert_eq!(take(loco_project_check(Some(&open(&project)))), "");
    project.metres_per_unit = 0.0;
    assert!(take(loco_project_check(Some(&open(&project)))).starts_with("error: metres_per_unit"));
}
