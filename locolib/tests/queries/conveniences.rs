//! Options, properties, poses and engines' axes.

use locolib::geometry::{Location, Point, Pose, Preset, Scale, Vector3, barycentric, signed_area};
use locolib::level::RoomRole;
use locolib::random::Random;
use locolib::{Project, Properties, Property, Value};

#[test]
fn poses_compose_and_invert() {
    let random = &mut Random::new(0, "poses");
    for _ in 0..200 {
        let mut number = || 720.0 * random.unit() - 360.0;
        let [outer, inner] = [(); 2].map(|()| Pose {
            position: Point::new(number(), number()),
            rotation: number(),
            mirrored: number() < 0.0,
        });
        let point = Point::new(number(), number());
        assert!((outer * inner).apply(point).distance(outer.apply(inner.apply(point))) < 1e-9);
        assert!(outer.inverse().apply(outer.apply(point)).distance(point) < 1e-9);
        assert!((outer * inner).rotation.abs() <= 180.0);
    }
}

#[test]
fn a_point_comes_back_from_every_engine_and_through_mint() {
    let (point, scale) = (Point::new(1.5, -2.0), Scale { metres_per_unit: 0.5, pixels_per_unit: 16.0 });
    for preset in Preset::ALL {
        let theirs: mint::Vector3<f32> = preset.position_at(point, 3.0, scale).into();
        let elevation = if preset.is_3d() { 3.0 } else { 0.0 };
        assert_eq!(preset.location(theirs, scale), Location { position: point, elevation });
    }
    assert_eq!(Preset::Unreal.position_at(point, 3.0, scale), Vector3::from([75.0, 100.0, 150.0]));
    assert_eq!(Point::from(mint::Point2::<f32>::from(point)), point);
}

#[test]
fn what_is_absent_reads_as_none() {
    let level = Project::sample().generator("hive").unwrap().generate(3).unwrap();
    for room in &level.rooms {
        assert_eq!(room.node().is_some(), room.role == RoomRole::Node);
        assert_eq!(room.link().is_some(), room.role == RoomRole::Run);
        assert!(room.node().is_none_or(|name| level.node(name) == Some(room)));
    }
    let locks: Vec<_> = level.doors.iter().filter_map(|door| door.lock()).collect();
    assert!(!locks.is_empty() && locks.iter().all(|name| level.key(name).is_some()));
    assert_eq!((level.node(""), level.rooms[0].property("no such")), (None, None));
}

#[test]
fn a_property_is_read_by_name_and_only_as_what_it_is() {
    let values = [("id", Value::Integer(i64::MAX)), ("lit", Value::Bool(true)), ("code", Value::String("7".into()))];
    let list = Properties::from(values).to_list();
    let read = |name| Property::find(&list, name).map(|it| (it.as_i64(), it.as_f64(), it.as_bool(), it.as_str()));
    assert_eq!(read("id"), Some((Some(i64::MAX), Some(i64::MAX as f64), None, None)));
    assert_eq!(read("lit"), Some((None, None, Some(true), None)));
    assert_eq!(read("code"), Some((None, None, None, Some("7"))));
}

#[test]
fn areas_have_the_sign_of_their_winding_even_far_away() {
    let far = [[1e9, 1e9], [1e9 + 4.0, 1e9], [1e9, 1e9 + 2.0]];
    assert_eq!([signed_area(far), signed_area(far.into_iter().rev())], [4.0, -4.0]);
    assert_eq!(barycentric(far, [1e9 + 1.0, 1e9 + 1.0]), Some([0.25, 0.25, 0.5]));
    assert_eq!([barycentric(far, [0.0; 2]), barycentric([[0.0; 2]; 3], [0.0; 2])], [None; 2]);
}
