//! The CPU time of one frame, from input to triangles, while a room or a recipe is edited.

#[path = "../../locolib/benches/inputs/mod.rs"]
mod inputs;
mod window;

use divan::Bencher;
use egui::Event;
use inputs::with_rooms;
use locoedit::views::{RecipeView, RoomView};
use locolib::Project;
use locolib::level::{Link, Node, Recipe};
use locolib::problem::Path;
use window::Window;

fn main() {
    divan::main();
}

fn drag_first_corner(bencher: Bencher, project: Project) {
    let (name, room) = project.rooms.first().expect("the sample has rooms");
    let (place, corner) = (Path::section("rooms").key(name), room.outline[0]);
    let window = Window::new(project, place);
    let corner = window.editor.view::<RoomView>().expect("a view").on_screen(corner);
    window.drag(bencher, corner);
}

#[divan::bench(args = [30, 300, 3000, 10_000])]
fn drag_a_corner_among_rooms(bencher: Bencher, rooms: usize) {
    drag_first_corner(bencher, with_rooms(rooms));
}

#[divan::bench(args = [100, 1000])]
fn drag_a_corner_beside_frozen_rooms(bencher: Bencher, rooms: usize) {
    let mut project = Project::sample();
    let generator = project.generator("sector").expect("the sample is valid");
    for seed in 0.. {
        project.freeze(seed.to_string(), generator.generate(seed).expect("a level"));
        if project.frozen.values().map(|frozen| frozen.layout.rooms.len()).sum::<usize>() >= rooms {
            break;
        }
    }
    drag_first_corner(bencher, project);
}

#[divan::bench(args = [5, 50, 500])]
fn drag_a_node_among_nodes(bencher: Bencher, nodes: usize) {
    let mut project = Project::sample();
    let recipe = Recipe {
        start: "0".into(),
        goal: (nodes - 1).to_string(),
        nodes: (0..nodes).map(|node| (node.to_string(), Node::new("corridor"))).collect(),
        links: (1..nodes).map(|node| Link::new((node - 1).to_string(), node.to_string())).collect(),
        ..Recipe::default()
    };
    project.levels.set("chain", recipe);
    let window = Window::new(project, Path::section("levels").key("chain").field("nodes"));
    let node = window.editor.view::<RecipeView>().expect("a view").node_on_screen(0).center();
    window.drag(bencher, node);
}

#[divan::bench(args = [30, 3000])]
fn show_the_gallery(bencher: Bencher, rooms: usize) {
    let mut window = Window::new(with_rooms(rooms), Path::section("rooms"));
    bencher.bench_local(|| window.frame(Event::PointerGone));
}
