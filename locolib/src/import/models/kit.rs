//! The models of one import, taken together.

use super::doorways::median;
use super::room::ModelRoom;
use super::widths;
use crate::Project;
use crate::geometry::Point;
use crate::import::rooms::draft::Drafts;
use crate::import::words::{listed, quoted};
use crate::models::{Model, ModelFile};
use crate::rooms::RoomOptions;

/// A model, the index of its file, and the room that it is, if any.
struct Piece<'a> {
    file: usize,
    model: &'a Model,
    room: Option<ModelRoom>,
}

/// The rooms of each of `files`, which come with their paths as `project` holds them.
pub(in crate::import) fn drafts(
    files: &[(&ModelFile, &str)],
    project: &Project,
    tolerance: f64,
    options: &RoomOptions,
) -> Vec<Drafts> {
    let noted = |(file, path): &(&ModelFile, &str)| Drafts {
        notes: file.notes.iter().map(|note| format!("in {}, {note}", quoted(path))).collect(),
        ..Drafts::default()
    };
    let mut all: Vec<_> = files.iter().map(noted).collect();
    let mut pieces = Vec::new();
    for (index, (file, _)) in files.iter().enumerate() {
        for model in &file.models {
            match ModelRoom::new(model, tolerance, options) {
                Ok(room) => pieces.push(Piece { file: index, model, room }),
                Err(fault) => all[index].faults.push(fault),
            }
        }
    }
    drop_furniture(&mut pieces);
    match_widths(&mut pieces, project);

    let (mut others, mut shut) = (Vec::new(), Vec::new());
    for Piece { file, model, room } in pieces {
        let (source, path) = files[file];
        let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
        let within = |file: &str| if model.name.is_empty() { file.into() } else { format!("{file}#{}", model.name) };
        let Some(room) = room else {
            others.push(format!("`{}`", within(path)));
            continue;
        };
        let name = if model.name.is_empty() { stem.to_string() } else { model.name.clone() };
        if !room.strays.is_empty() {
            let strays = listed(room.strays.iter().map(|name| quoted(name)));
            all[file]
                .notes
                .push(format!("in {}, doors that are far from the outline are markers: {strays}", quoted(&name)));
        }
        shut.extend(room.openings.is_empty().then(|| quoted(&name)));
        all[file].rooms.push(room.draft(model, name, within(&stem), within(path)));
    }
    if let Some(Drafts { notes, .. }) = all.last_mut() {
        if !others.is_empty() {
            let others = others.join(", ");
            notes.push(format!(
                "these are no rooms, and can serve as the door asset, the wall asset or a prop: {others}"
            ));
        }
        if !shut.is_empty() {
            notes.push(format!("no doorway was found in {}; put an empty called `door` in each", listed(shut)));
        }
    }
    all
}

/// A bed or a shelf has a floor too, but is far smaller than the rooms.
fn drop_furniture(pieces: &mut [Piece]) {
    let size = |room: &ModelRoom| [room.survey.outline.area(), room.survey.span[1] - room.survey.span[0]];
    let rooms = || pieces.iter().filter_map(|piece| piece.room.as_ref());
    let usual = [0, 1].map(|measure| median(rooms().map(|room| size(room)[measure])).unwrap_or_default());
    for piece in pieces {
        piece.room.take_if(|room| size(room)[0] < 0.1 * usual[0] && size(room)[1] < 0.5 * usual[1]);
    }
}

fn match_widths(pieces: &mut [Piece], project: &Project) {
    for is_hatch in [false, true] {
        let rooms = pieces.iter().filter_map(|piece| piece.room.as_ref());
        let openings = rooms.flat_map(|room| room.openings.iter().map(move |opening| (room, opening)));
        let openings = openings.filter(|(_, opening)| opening.hatch.is_some() == is_hatch);
        let doors = project.rooms.values().filter(|room| ModelFile::is_model(&room.file)).flat_map(|room| &room.doors);
        let doors = doors.filter(|door| door.hatch.is_some() == is_hatch);
        let known = doors.map(|door| door.width.unwrap_or(Point::from(door.from).distance(door.to.into())));
        let known: Vec<_> = known.chain(openings.clone().filter_map(|(_, opening)| opening.stated_width())).collect();
        let mut measures: Vec<_> = openings
            .filter(|(_, opening)| opening.stated_width().is_none())
            .map(|(room, it)| room.measure(it))
            .collect();
        // Nothing measures a hatch, so all that state no width share one.
        if let Some(width) = known.first().copied().or(median(measures.iter().map(|it| it.width))).filter(|_| is_hatch)
        {
            measures.iter_mut().for_each(|measure| measure.width = width);
        }
        let mut widths = widths::common(&measures, &known).into_iter();
        let openings = pieces.iter_mut().filter_map(|piece| piece.room.as_mut()).flat_map(|room| &mut room.openings);
        for opening in openings.filter(|opening| opening.hatch.is_some() == is_hatch) {
            opening.doorway.width = opening.stated_width().or_else(|| widths.next()).unwrap_or_default();
        }
    }
}
