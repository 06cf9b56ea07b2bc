//! The navigation mesh, its random points and its paths.

use locolib::Project;
use locolib::geometry::{Location, Point, Pose, Rect};
use locolib::level::{Level, Opening, Recipe, Run};
use locolib::query::{LevelIndex, NavMesh, NavOptions, Obstacle, Waypoint};
use locolib::random::Random;
use locolib::rooms::{Door, Marker, Room, RoomType};

use crate::support::*;

/// An octagon's corners lie this many radii from its middle.
const CORNER: f64 = 1.083;

/// Some turned boxes well inside rooms.
fn boxes(level: &Level, per_room: usize, random: &mut Random) -> Vec<Obstacle> {
    let mut boxes = Vec::new();
    for room in level.rooms.iter().flat_map(|room| vec![room; per_room]) {
        let pose = Pose {
            position: near(room, random).position,
            rotation: 90.0 * random.unit(),
            mirrored: random.chance(0.5),
        };
        let corners = Rect { min: [0.0; 2], max: [(); 2].map(|()| 0.2 + 3.0 * random.unit()) }.corners();
        let corners = corners.map(|corner| pose.apply(corner));
        let is_clear = edges(&corners).all(|side| edges(&room.outline).all(|wall| crossing(side, wall).is_none()));
        boxes.extend((is_clear && inside(&room.outline, corners[0])).then(|| Obstacle::new(room.id, corners)));
    }
    boxes
}

/// How far a point of a room is from what is solid there. On stairs, a doorway at any elevation counts as open.
fn clearance(index: &LevelIndex, obstacles: &[Obstacle], room: usize, point: Point) -> f64 {
    let walls = solid(index, room).into_iter().map(|wall| distance(wall, point));
    walls
        .chain(obstacles.iter().filter(|it| it.room == room).map(|it| outside(&it.outline, point)))
        .fold(f64::MAX, f64::min)
}

fn solid(index: &LevelIndex, room: usize) -> Vec<Segment> {
    let walls = index.walls(room).into_iter().map(|wall| [wall.from, wall.to]);
    walls.filter(|&wall| doorways_at(index.level(), room, between(wall, 0.5)).next().is_none()).collect()
}

fn length(path: &[Waypoint]) -> f64 {
    path.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum()
}

/// A path stays in its rooms, on the mesh and clear of all that is solid, and uses only doors that open.
fn check_path(mesh: &NavMesh, options: &NavOptions, path: &[Waypoint], keys: &[&str]) {
    let level = mesh.index().level();
    for pair in path.windows(2) {
        let ([from, to], line) = ([pair[0], pair[1]], [pair[0].position, pair[1].position]);
        assert_eq!(to.door.is_some(), from.room != to.room);
        if let Some(door) = to.door.map(|door| &level.doors[door]) {
            assert!(door.rooms == [from.room, to.room] || door.rooms == [to.room, from.room] && !door.one_way);
            assert!(door.lock.is_empty() || keys.contains(&door.lock.as_str()));
            assert_eq!(to.climb, door.opening != Opening::Wall);
            assert!(to.climb || (to.elevation - door.elevation).abs() < 0.03, "{to:?} misses the sill");
        }
        if to.climb {
            continue;
        }
        assert!((to.elevation - from.elevation).abs() <= line[0].distance(line[1]) + 0.03, "{pair:?} is too steep");
        for share in [0.1, 0.5, 0.9] {
            let (point, elevation) = (between(line, share), from.elevation + (to.elevation - from.elevation) * share);
            assert!(outside(&level.rooms[from.room].outline, point) <= TOLERANCE, "{pair:?} leaves its room");
            let clearance = clearance(mesh.index(), &options.obstacles, from.room, point);
            assert!(clearance >= options.radius - TOLERANCE, "{pair:?} comes within {clearance}");
            let floor = mesh.nearest((point, elevation + 0.02)).unwrap();
            assert!((floor.elevation - elevation).abs() < 0.03, "{pair:?} leaves the floor at {floor:?}");
        }
    }
}

#[test]
fn the_mesh_is_where_the_walker_fits() {
    for_levels(every_kind(), 1, |index, random| {
        let options = NavOptions::new(0.45 * random.unit());
        let options = options.with_obstacles(boxes(index.level(), 1, random));
        let mesh = NavMesh::new(index, options.clone()).unwrap();
        let (index, radius) = (mesh.index(), options.radius);
        for room in index.level().rooms.iter().take(25) {
            let triangles: Vec<_> = mesh.triangles(room.id).iter().map(|it| it.map(|it| it.position)).collect();
            assert!(triangles.iter().all(|&[a, b, c]| side([a, b], c) > -1e-9));
            for _ in 0..10 {
                let free = mesh.random_point(room.id, random).unwrap();
                assert_eq!(index.room_at(free), Some(room.id));
                assert!(clearance(index, &options.obstacles, room.id, free.position) > radius - 1e-6);
                assert!(mesh.nearest(free).unwrap().position.distance(free.position) < 1e-9);

                let point = near(room, random).position;
                let clearance = clearance(index, &options.obstacles, room.id, point);
                let is_on_mesh = triangles.iter().any(|triangle| inside(triangle, point));
                let is_plain = options.obstacles.iter().all(|it| it.room != room.id)
                    && edges(&room.outline).all(|edge| distance(edge, point) > CORNER * radius + 1e-3);
                assert!(!is_on_mesh || clearance > radius - 1e-6 && inside(&room.outline, point));
                assert!(is_on_mesh || !is_plain || !inside(&room.outline, point), "{point:?} of room {}", room.id);
            }
        }
    });
}

#[test]
fn there_is_a_path_wherever_there_is_a_route() {
    for_levels(every_kind(), 2, |index, random| {
        let options = NavOptions::new([0.0, 0.4][random.below(2)]);
        let mesh = NavMesh::new(index, options.clone()).unwrap();
        let level = mesh.index().level();
        for _ in 0..4 {
            let (first, keys) = (random.below(level.rooms.len()), some_keys(level, random));
            let nearby = mesh.index().within(first, 8);
            let rooms = [first, nearby[random.below(nearby.len())].0];
            let [from, to] = rooms.map(|room| mesh.random_point(room, random).unwrap());
            let path = mesh.path(from, to, &keys);
            assert_eq!(path.is_some(), mesh.index().route(rooms[0], rooms[1], &keys).is_some(), "{rooms:?}");
            let Some(path) = path else { continue };
            for (end, asked) in [(path[0], from), (path[path.len() - 1], to)] {
                assert!(end.position.distance(asked.position) + (end.elevation - asked.elevation).abs() < TOLERANCE);
            }
            check_path(&mesh, &options, &path, &keys);
        }
    });
}

#[test]
fn paths_keep_clear_of_obstacles() {
    for_levels(every_kind(), 2, |index, random| {
        let options = NavOptions::new(0.3).with_obstacles(boxes(index.level(), 3, random));
        let mesh = NavMesh::new(index, options.clone()).unwrap();
        let nearby = mesh.index().within(random.below(mesh.index().level().rooms.len()), 3);
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| mesh.random_point(nearby[random.below(nearby.len())].0, random));
            let path = from.zip(to).and_then(|(from, to)| mesh.path(from, to, &["red"]));
            check_path(&mesh, &options, &path.unwrap_or_default(), &["red"]);
        }
    });
}

/// The shortest way from the first point to the second, bending only at the others, by Dijkstra over every pair.
fn shortest(points: &[Point], solid: &[Segment]) -> Option<f64> {
    let mut open: Vec<_> =
        points.iter().enumerate().map(|(id, &it)| (if id == 0 { 0.0 } else { f64::MAX }, it)).collect();
    loop {
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (length, from) = open.pop().filter(|it| it.0 < f64::MAX)?;
        if from == points[1] {
            return Some(length);
        }
        for (best, to) in &mut open {
            if length + from.distance(*to) < *best && solid.iter().all(|&wall| crossing([from, *to], wall).is_none()) {
                *best = length + from.distance(*to);
            }
        }
    }
}

#[test]
fn a_path_is_as_short_as_any_among_the_corners() {
    for_levels(&*FLAT, 6, |index, random| {
        let mut level = index.level().clone();
        let rooms: Vec<_> = index.within(random.below(level.rooms.len()), 2).into_iter().map(|it| it.0).collect();
        level.encounters.clear();
        level.doors.retain(|door| door.rooms.iter().all(|room| rooms.contains(room)));
        level.doors.iter_mut().for_each(|door| (door.one_way, door.lock) = Default::default());
        let mut obstacles = boxes(&level, 4 * random.below(2), random);
        obstacles.retain(|it| rooms.contains(&it.room));
        let has_one_way_to_go = obstacles.is_empty() && level.doors.len() < rooms.len();
        let mesh =
            NavMesh::new(LevelIndex::new(level).unwrap(), NavOptions::new(0.0).with_obstacles(obstacles.clone()));
        let mesh = mesh.unwrap();

        let walls = rooms.iter().flat_map(|&room| solid(mesh.index(), room));
        let solid: Vec<_> = walls.chain(obstacles.iter().flat_map(|it| edges(&it.outline))).collect();
        let mut corners: Vec<_> =
            rooms.iter().flat_map(|&it| mesh.triangles(it)).flatten().map(|it| it.position).collect();
        corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        corners.dedup_by(|a, b| a.distance(*b) < 1e-9);
        let [from, to] = [(); 2].map(|()| mesh.random_point(rooms[random.below(rooms.len())], random).unwrap());
        let best = shortest(&[&[from.position, to.position], &corners[..]].concat(), &solid);
        let found = mesh.path(from, to, &[]).map(|path| length(&path));
        assert_eq!(found.is_some(), best.is_some());
        let (found, best) = found.zip(best).unwrap_or_default();
        assert!(
            found > best - 0.03 && found < best * if has_one_way_to_go { 1.0 } else { 1.15 } + 0.03,
            "{found}, {best}"
        );
    });
}

/// Two rooms of 10 by 10 with a door 2 wide between them. The start's lower left corner is the origin.
fn two_rooms(markers: Vec<Marker>) -> LevelIndex {
    let room = |kind, x| Room {
        rotate: false,
        ..Room::rectangle(kind, 10.0, 10.0).with_door(Door::fixed([x, 4.0], [x, 6.0]))
    };
    let project = Project {
        room_types: [("a", RoomType::default()), ("b", RoomType::default())].into(),
        rooms: [("a", Room { markers, ..room("a", 10.0) }), ("b", room("b", 0.0))].into(),
        levels: [("main", Recipe::line("a", Run::new(0, 0, [("a", 1.0)]), "b"))].into(),
        ..Project::default()
    };
    LevelIndex::new(project.generator("main").unwrap().generate(0).unwrap()).unwrap()
}

#[test]
fn a_walker_passes_only_doors_that_are_wide_enough_and_not_blocked_from_behind() {
    let passes =
        |options| NavMesh::new(two_rooms(Vec::new()), options).unwrap().path([2.0, 2.0], [18.0, 2.0], &[]).is_some();
    assert_eq!([0.0, 0.99, 1.01, 1e300].map(|radius| passes(NavOptions::new(radius))), [true, true, false, false]);
    let screen = |x| NavOptions::new(0.5).with_obstacles([Obstacle::new(1, [[x, 2.0], [x, 8.0]])]);
    assert_eq!([10.2, 10.9, 11.1].map(|x| passes(screen(x))), [false, false, true]);
}

#[test]
fn markers_are_obstacles_and_random_points_are_even_and_can_be_reached() {
    let marker = Marker { tag: "obstacle".into(), ..Marker::default() };
    let screen = Marker { position: [3.0, 5.0], size: [12.0, 2.0], rotation: 90.0, ..marker.clone() };
    let wedge = Marker { points: vec![[4.0, 0.0], [4.0, 10.0], [7.0, 0.0]], ..marker.clone() };
    let other = Marker { tag: "loot".into(), position: [8.0, 8.0], size: [3.0; 2], ..marker };
    let mesh = NavMesh::new(two_rooms(vec![screen, wedge, other]), NavOptions::new(0.0)).unwrap();
    let random = &mut Random::new(0, "points");
    let points: Vec<_> = (0..4000).map(|_| mesh.random_point(0, random).unwrap().position).collect();
    assert!(points.iter().all(|it| it.x > 7.0 - 0.3 * it.y));
    let share = points.iter().filter(|it| it.x > 7.0).count() as f64 / 4000.0;
    assert!((share - 30.0 / 45.0).abs() < 0.03, "{share}");
}

#[test]
fn a_stair_is_a_ramp_where_one_fits_and_a_climb_where_none_does() {
    for (name, climbs) in [("ramp", 0), ("spiral", 1), ("shaft", 1)] {
        let level = floors().generator(name).unwrap().generate(0).unwrap();
        let ends = [level.start, level.goal].map(|room| &level.rooms[room]);
        let [from, to] = ends.map(|room| Location::from((room.markers[0].position, room.elevation)));
        let mesh = NavMesh::new(LevelIndex::new(level).unwrap(), NavOptions::new(0.3)).unwrap();
        let path = mesh.path(from, to, &[]).unwrap();
        assert_eq!(path.iter().filter(|it| it.climb).count(), climbs, "{name}");
        assert_eq!(path.last().unwrap().elevation, to.elevation);
    }
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    let cause = |options| NavMesh::new(two_rooms(Vec::new()), options).unwrap_err().to_string();
    let with = |obstacle| NavOptions::new(1.0).with_obstacles([obstacle]);
    assert!([-1.0, f64::NAN, f64::INFINITY].iter().all(|&radius| cause(NavOptions::new(radius)).contains("radius")));
    assert!(cause(with(Obstacle::new(2, [[0.0; 2]]))).contains("room 2"));
    assert!(cause(with(Obstacle::new(0, [[f64::NAN; 2]]))).contains("not finite"));
    let odd = [Obstacle::new::<Point>(0, []), Obstacle::new(0, [[-1e300, 1.0], [1e300, 1.0]])];
    let mesh = NavMesh::new(two_rooms(Vec::new()), NavOptions::new(0.1).with_obstacles(odd)).unwrap();
    assert!(mesh.nearest([5.0, 1.02]).is_some_and(|it| (it.position.y - 1.1).abs() < 1e-3));
}

#[cfg(feature = "tiles")]
#[test]
fn solid_tiles_are_obstacles() {
    use locolib::tiles::{Ground, TileKit};

    let project = Project::sample();
    let kit = TileKit::read(&project, |_| None);
    for seed in 0..3 {
        let (level, random) = (project.generator("crypt").unwrap().generate(seed).unwrap(), &mut Random::new(seed, ""));
        let (map, options) =
            (kit.compose(&level).unwrap(), NavOptions::new(0.3).with_obstacles(kit.obstacles(&level).unwrap()));
        let keys: Vec<_> = level.keys.iter().map(|key| key.name.as_str()).collect();
        let mesh = NavMesh::new(LevelIndex::new(level.clone()).unwrap(), options).unwrap();
        let is_floor = |point| map.ground().get(map.cell_at(point)) == Ground::Floor;
        let start = mesh.random_point(level.start, random).unwrap();
        for room in 0..level.rooms.len() {
            let path = mesh.path(start, mesh.random_point(room, random).unwrap(), &keys).unwrap();
            let lines = path.windows(2).map(|pair| [pair[0].position, pair[1].position]);
            assert!(
                lines.flat_map(|line| (0..=20).map(move |step| between(line, f64::from(step) / 20.0))).all(is_floor)
            );
        }
    }
}
