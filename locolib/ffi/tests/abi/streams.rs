//! Endless levels, and scenes.

use std::ffi::CString;

use loco::*;
use locolib::Project;
use locolib::geometry::{Preset, Scale};
use locolib::level::StreamOptions;
use locolib::scene::{PlacementKind, Scene};

use crate::{assert_fails, open, take};

#[test]
fn a_stream_that_is_saved_after_each_section_gives_those_of_rust() {
    let mut rust =
        Project::sample().generator("endless").unwrap().stream(7, StreamOptions::default().with_behind(2)).unwrap();
    let generator = unsafe { loco_generator_new(Some(&open(&Project::sample())), c"endless".as_ptr()) };
    let mut stream = loco_stream_new(generator.as_deref(), 7, 2).unwrap();
    assert_eq!(loco_stream_step(Some(&mut stream), 1), 0);
    for number in 0..5 {
        let expected = rust.next_section().unwrap();
        while loco_stream_step(Some(&mut stream), 50) == 0 {}
        unsafe {
            let section = loco_stream_next(Some(&mut stream));
            let (LocoSection { origin, passage_count, .. }, level) = (&*section, loco_section_level(section));
            assert_eq!(
                ((*section).number, origin.x, *passage_count),
                (number, expected.origin.x, expected.passages.len())
            );
            assert_eq!(take(loco_level_json(level)), serde_json::to_string(&expected.level).unwrap());
            let scene: Scene =
                serde_json::from_str(&take(loco_section_scene(section, c"gltf".as_ptr(), 1.0, 1.0))).unwrap();
            let rooms = scene.placements.iter().filter(|it| it.kind == PlacementKind::Room).map(|it| it.room);
            assert!(rooms.eq((0..expected.level.rooms.len()).filter(|&room| room != expected.level.goal)));
            loco_level_free(level);
            loco_section_free(section);
            let save = CString::new(take(loco_stream_save(Some(&stream)))).unwrap();
            stream = loco_stream_load(generator.as_deref(), save.as_ptr()).unwrap();
        }
    }
    assert_eq!(loco_stream_section_count(Some(&stream)), 3);
    let oldest = loco_stream_section(Some(&stream), 0);
    assert_eq!(unsafe { (*oldest).number }, 2);
    unsafe { loco_section_free(oldest) };
    assert_fails(loco_stream_section(Some(&stream), 3).is_null(), "only 3 sections stand");
    assert_fails(loco_stream_new(generator.as_deref(), 7, u32::MAX).is_none(), "lower `behind`");
    assert_fails(unsafe { loco_stream_load(generator.as_deref(), c"{".as_ptr()) }.is_none(), "damaged");
}

#[test]
fn a_scene_has_its_presets_axes_or_is_refused() {
    let generator = unsafe { loco_generator_new(Some(&open(&Project::sample())), c"sector".as_ptr()) };
    let (level, rust) = (loco_generate(generator.as_deref(), 7, 1), Project::sample().generator("sector").unwrap());
    let expected = Scene::new(&rust.generate(7).unwrap(), Preset::Godot2d, Scale::new(1.0, 16.0).unwrap());
    unsafe {
        assert_eq!(
            take(loco_level_scene(level, c"godot-2d".as_ptr(), 1.0, 16.0)),
            serde_json::to_string(&expected).unwrap()
        );
        assert_fails(loco_level_scene(level, c"godot".as_ptr(), 1.0, 16.0).is_null(), "none of unreal, unity-3d");
        assert_fails(
            loco_level_scene(level, c"gltf".as_ptr(), f64::NAN, 1.0).is_null(),
            "metres per unit cannot be NaN",
        );
        loco_level_free(level);
    }
}
