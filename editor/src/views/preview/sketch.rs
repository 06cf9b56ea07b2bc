//! Draws a search at one moment: what stands, and rejected pieces against what they hit.

use egui::{Align2, Color32, Stroke, vec2};
use locolib::Project;
use locolib::analysis::Moment;
use locolib::geometry::Rect;
use locolib::level::{Event, Level, Piece, Try};

use super::figure::{self, Figure, Stencils, Tone};
use crate::widgets::{Scene, count};

/// More rejected pieces than this would only be a tangle.
const MOST_REJECTED: usize = 16;

#[derive(Default)]
pub struct Sketch {
    standing: Vec<Figure>,
    /// The oldest first.
    rejected: Vec<Figure>,
    /// Whether the last rejected piece is the event itself.
    just_rejected: bool,
    /// Indices among those that stand: the rooms in the way, and the one just placed.
    hit: Vec<usize>,
    placed: Option<usize>,
    /// The piece that the event is about.
    name: String,
}

/// A piece as `project` draws it. Only the finished level tells which rooms are special.
pub fn figure(stencils: &mut Stencils, project: &Project, level: Option<&Level>, piece: &Piece) -> Figure {
    let outline = project.rooms.get(piece.room.as_str()).map_or(&[][..], |room| &room.outline);
    let finished = level.and_then(|level| level.rooms.get(piece.id)).filter(|room| room.room_type == piece.room_type);
    let group = project.room_types.get(piece.room_type.as_str()).map(|room_type| room_type.group);
    let tone = finished.map_or(Tone::Group(group.unwrap_or_default()), Tone::of);
    stencils.figure(&piece.room, outline.iter().map(|&corner| piece.pose.apply(corner)).collect(), piece.pose, tone)
}

impl Sketch {
    pub fn new(stencils: &mut Stencils, project: &Project, level: Option<&Level>, moment: &Moment<'_>) -> Self {
        let index = |id: usize| moment.standing.binary_search_by_key(&id, |piece| piece.id).ok();
        let tried = if let Some(Event::Tried(tried)) = moment.event { Some(tried) } else { None };
        let just_rejected = tried.is_some_and(|tried| tried.rejection.is_some());
        let rejected = &moment.rejected[moment.rejected.len().saturating_sub(MOST_REJECTED)..];
        let blamed = if just_rejected { &rejected[rejected.len() - 1..] } else { rejected };
        let mut hit: Vec<_> =
            blamed.iter().filter_map(|tried| index(tried.rejection.as_ref()?.other_room()?)).collect();
        hit.sort_unstable();
        hit.dedup();
        Self {
            standing: moment.standing.iter().map(|piece| figure(stencils, project, level, piece)).collect(),
            rejected: rejected.iter().map(|tried| figure(stencils, project, level, &tried.piece)).collect(),
            placed: tried.filter(|_| !just_rejected).and_then(|tried| index(tried.piece.id)),
            name: tried.map(|tried| tried.piece.room.to_string()).unwrap_or_default(),
            just_rejected,
            hit,
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        figure::around(self.standing.iter().chain(&self.rejected).map(|figure| figure.bounds))
    }

    /// The piece last tried, whatever came of it.
    pub fn focus(&self) -> Option<&Figure> {
        self.placed.map(|index| &self.standing[index]).or(self.rejected.last())
    }

    pub fn paint(&self, scene: &Scene) {
        let colours = scene.colours;
        figure::paint_all(scene, &self.standing);
        for &index in &self.hit {
            self.standing[index].paint(scene, colours.warning.gamma_multiply(0.18), Stroke::new(2.5, colours.warning));
        }
        let faint = if self.just_rejected || self.placed.is_some() { 0.45 } else { 0.85 };
        for figure in &self.rejected {
            figure.paint(
                scene,
                colours.error.gamma_multiply(0.05),
                Stroke::new(1.2, colours.error.gamma_multiply(faint)),
            );
        }
        let Some(focus) = self.focus().filter(|_| !self.name.is_empty()) else { return };
        let (colour, fill, mark) = match self.just_rejected {
            true => (colours.error, colours.error.gamma_multiply(0.3), "×"),
            false => (colours.text, Color32::TRANSPARENT, "+"),
        };
        focus.paint(scene, fill, Stroke::new(2.5, colour));
        let above = scene.to_screen([focus.middle.x, focus.bounds.max[1]]) - vec2(0.0, 4.0);
        scene.label(above, Align2::CENTER_BOTTOM, format!("{mark} {}", self.name), colour);
    }
}

/// Why a piece could not stand, with the room in its way by name.
pub fn refusal(moment: &Moment<'_>, tried: &Try) -> Option<String> {
    let rejection = tried.rejection.as_ref()?;
    let other = rejection.other_room().and_then(|id| moment.room(id));
    let other = other.map(|other| format!(" (`{}`)", other.room)).unwrap_or_default();
    Some(format!("`{}` {rejection}{other}", tried.piece.room))
}

/// What just happened, in a sentence.
pub fn caption(moment: &Moment<'_>) -> String {
    let rejections = count(moment.rejected.len(), "rejection");
    match moment.event {
        None => "Nothing stands yet. The room types are planned, and placing begins.".into(),
        Some(Event::Tried(tried)) => {
            let Piece { id, room, room_type, .. } = &tried.piece;
            let outcome = match refusal(moment, tried) {
                Some(refusal) => refusal,
                None if moment.rejected.is_empty() => format!("`{room}` fits"),
                None => format!("`{room}` fits, after {rejections}"),
            };
            format!("Room {id}, of type `{room_type}`: {outcome}.")
        }
        Some(Event::DeadEnd { id, room_type, socket }) => {
            let door = if socket.is_empty() { "the door".into() } else { format!("a `{socket}` door") };
            match moment.rejected.is_empty() {
                true => format!("Dead end at room {id}: no `{room_type}` room that may be drawn can join {door}."),
                false => format!("Dead end at room {id}: no `{room_type}` room fits at {door}, after {rejections}."),
            }
        }
        Some(Event::Undone(id)) => format!("Room {id} is taken away, to try another way."),
        Some(Event::Redrawn(id)) => format!("The type of room {id} is drawn again."),
        Some(Event::Restarted) => "Every room is taken away, and the search begins again.".into(),
        Some(Event::Renumbered) => "Every link stands, and the rooms get their final numbers.".into(),
        Some(Event::Blocked(id)) => format!("No special room fits on room {id}, so that exit gets a wall."),
    }
}
