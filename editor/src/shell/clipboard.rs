//! Cut, copy and paste, through the system's clipboard and off the UI thread.
//!
//! Waves go there as the cells of a spreadsheet, which cannot hold their enemies. So their clip is kept beside it, in
//! this window and in a file for the others, and is used when the same cells come back.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use locolib::Project;
use locolib::export::copied_waves;
use locolib::import::{WaveOptions, pasted_waves};
use locolib::level::Recipe;
use locolib::problem::Path;
use locolib::project::edit::{Clip, Pasted, lanes_for};
use locolib::waves::Wave;
use locolib::waves::edit::{Plan, extract};

use super::Editor;
use super::dialogs::Dialog;
use super::requests::name_of;
use crate::document::table::Table;
use crate::document::{Edit, patch};
use crate::job::Job;
use crate::kinds::KINDS;
use crate::text::{count, sentence, some};
use crate::{Command, Place, Selection, tabs};

/// Work that ends within this shows in the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(4);

/// The clip of some cells, by their digest.
type Beside = Option<(u64, Arc<Clip>)>;

#[derive(Default)]
pub(super) struct Clipboard {
    /// Gives the text, what it holds in words, and the clip of any waves.
    copying: Option<Job<(String, String, Beside)>>,
    reading: Option<Job<Incoming>>,
    waves: Beside,
}

enum Incoming {
    Clip(Box<Clip>),
    /// With what was assumed in reading them.
    Cells(Vec<Wave>, Vec<String>),
    Refused(String),
    Nothing,
}

/// Line ends do not count, because clipboards change them.
fn digest(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.lines().for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}

/// What is selected, and that in words. `all_waves` takes a whole table if none of its waves is selected.
fn clip(project: &Project, selection: &Selection, all_waves: bool) -> (Clip, String) {
    let name = selection.key_at(1).unwrap_or_default();
    if let Some(table) = Table::at(selection).filter(|table| all_waves || selection.is_within(&table.place())) {
        let (waves, rows) = (table.waves(project), selection.rows_in(&table.place()));
        let waves = if rows.is_empty() { waves.to_vec() } else { extract(waves, &rows) };
        let what = format!("{}, to paste here or in a spreadsheet", some(waves.len(), "wave"));
        return (Clip::of_waves(project, waves), what);
    }
    let (graph, room) = (selection.graph_parts(), project.rooms.get(name).map(|it| (it, selection.room_parts(it))));
    let of_graph = |recipe: &Recipe| {
        (
            Clip::of_graph_parts(project, recipe, &graph),
            listed(&[(graph.nodes.len(), "node"), (graph.links.len(), "link")]),
        )
    };
    match (selection.key_at(0), room, graph.nodes.len() + graph.links.len()) {
        (Some("rooms"), Some((room, parts)), _) if !parts.is_empty() => {
            let counts =
                [(parts.corners.len(), "corner"), (parts.doors.len(), "door"), (parts.markers.len(), "marker")];
            (Clip::of_room_parts(room, &parts), listed(&counts))
        }
        (Some("levels"), _, 1..) => of_graph(&project.levels[name]),
        (Some("pieces"), _, 1..) => of_graph(&project.pieces[name].clone().into()),
        _ => (Clip::of_items(project, &selection.items()), name_of(&selection.items())),
    }
}

/// Such as "a room type, 2 enemies".
fn listed(counts: &[(usize, &str)]) -> String {
    counts.iter().filter(|it| it.0 > 0).map(|&(number, noun)| some(number, noun)).collect::<Vec<_>>().join(", ")
}

/// How many of each sort some places are.
fn tally(places: &[Path]) -> String {
    let number = |at: usize, key| places.iter().filter(|it| it.0.len() == at + 2 && it.key_at(at) == Some(key)).count();
    let parts = [("outline", "corner"), ("doors", "door"), ("markers", "marker"), ("nodes", "node"), ("links", "link")];
    let items = KINDS.iter().map(|kind| (number(0, kind.section), kind.noun));
    listed(&items.chain(parts.map(|(list, noun)| (number(2, list), noun))).collect::<Vec<_>>())
}

fn read(text: &str, beside: Beside, file: Option<PathBuf>, project: &Project, table: Option<Table>) -> Incoming {
    let from_file = || {
        let kept = std::fs::read_to_string(file?).ok()?;
        Clip::parse(kept.strip_prefix(&format!("// {}\n", digest(text)))?)
    };
    let own = beside.filter(|(of, _)| *of == digest(text)).map(|(_, clip)| Ok(Clip::clone(&clip)));
    match (Clip::parse(text).or(own).or_else(from_file), table) {
        (Some(Ok(clip)), _) => Incoming::Clip(clip.into()),
        (Some(Err(error)), _) => Incoming::Refused(format!("what was copied cannot be read: {error}")),
        (None, None) => Incoming::Nothing,
        (None, Some(table)) => {
            let options = WaveOptions { markers: table.place().key_at(0) == Some("encounters"), ..Default::default() };
            let pasted = pasted_waves(text, &project.enemies, &options);
            pasted.map_or_else(|error| Incoming::Refused(error.to_string()), |it| Incoming::Cells(it.waves, it.notes))
        }
    }
}

impl Editor {
    pub(super) fn run_clipboard_commands(&mut self) {
        let selection = self.document.selection.clone();
        let table = Table::at(&selection).filter(|table| !table.waves(self.document.project()).is_empty());
        let removal = match table.as_ref().is_some_and(|table| selection.is_within(&table.place())) {
            true => Command::DeleteWaves,
            false => Command::Delete,
        };
        let has_item = self.document.project().has(&selection.prefix(2));
        let cuts = has_item && self.commands.is_offered(removal) && self.offers(Command::Cut);
        let all_waves = table.is_some() && self.offers(Command::CopyWaves);
        if (has_item && self.offers(Command::Copy)) | cuts | all_waves {
            self.copy(selection, all_waves);
        }
        if cuts {
            self.commands.ask(&self.ctx, removal);
        }
        if self.offers(Command::Paste) {
            self.ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        }
        if let Some(text) = self.commands.pasted.take() {
            self.start_reading(text);
        }
        self.collect_clipboard(Duration::ZERO);
    }

    fn folder(&self) -> PathBuf {
        self.files.path().map(|file| locolib::file::folder_of(file).into()).unwrap_or_default()
    }

    fn file_beside(&self) -> Option<PathBuf> {
        self.options.home.as_ref().map(|home| home.join("copied_waves.ron"))
    }

    fn copy(&mut self, selection: Selection, all_waves: bool) {
        let (project, folder, file) = (self.document.snapshot(), self.folder(), self.file_beside());
        self.clipboard.copying = Some(Job::spawn(&self.ctx, move |_| {
            let (clip, what) = clip(&project, &selection, all_waves);
            let Some(cells) = clip.waves().map(copied_waves) else {
                return (clip.in_folder(&folder).to_text(), what, None);
            };
            let digest = digest(&cells);
            if let Some(file) = file {
                // Without it another window still gets the cells.
                _ = std::fs::create_dir_all(locolib::file::folder_of(&file));
                _ = locolib::file::write_atomically(file, format!("// {digest}\n{}", clip.to_text()));
            }
            (cells, what, Some((digest, clip.into())))
        }));
        self.collect_clipboard(PATIENCE);
    }

    fn start_reading(&mut self, text: String) {
        let (project, folder, file) = (self.document.snapshot(), self.folder(), self.file_beside());
        let (beside, table) = (self.clipboard.waves.clone(), Table::at(&self.document.selection));
        self.clipboard.reading =
            Some(Job::spawn(&self.ctx, move |_| match read(&text, beside, file, &project, table) {
                Incoming::Clip(clip) => Incoming::Clip(clip.in_folder(&folder).into()),
                other => other,
            }));
    }

    fn collect_clipboard(&mut self, patience: Duration) {
        if let Some((text, what, waves)) = self.clipboard.copying.as_mut().and_then(|job| job.wait(patience)) {
            self.ctx.copy_text(text);
            crate::job::discard(std::mem::replace(&mut self.clipboard.waves, waves));
            self.notice = format!("Copied {what}.");
            self.ctx.request_repaint();
        }
        match self.clipboard.reading.as_mut().and_then(Job::poll) {
            None => return,
            Some(Incoming::Clip(clip)) => {
                self.paste(&clip, "paste");
                crate::job::discard(clip);
            }
            Some(Incoming::Cells(waves, notes)) => {
                let (title, gesture) =
                    (format!("Pasted {}, with notes", count(waves.len(), "wave")), self.gesture.next());
                self.paste_waves(waves, gesture);
                self.dialogs.extend((!notes.is_empty()).then(|| Dialog::Alert { title, text: notes.join("\n") }));
            }
            Some(Incoming::Refused(text)) => self.refuse_paste(text),
            Some(Incoming::Nothing) => self.notice = "The clipboard holds nothing from a project.".into(),
        }
        self.settle();
    }

    fn refuse_paste(&mut self, why: impl ToString) {
        self.dialogs.push(Dialog::Alert { title: "Nothing was pasted".into(), text: why.to_string() });
    }

    /// `verb` is "paste" or "import".
    pub(super) fn paste(&mut self, clip: &Clip, verb: &str) {
        let (into, gesture, mut result) = (self.document.selection.prefix(2), self.gesture.next(), None);
        let label = match (clip.waves(), Table::at(&into)) {
            (Some(_), None) => return self.refuse_paste("waves go into a mission or an encounter, so open one first."),
            (Some(waves), _) => format!("paste {}", some(waves.len(), "wave")),
            (None, _) => verb.to_owned(),
        };
        let edit = Edit::within(label, clip.sections(&into), |project| result = Some(clip.paste(project, &into)));
        self.apply_in(edit, gesture);
        let Pasted { places, waves, brought, differing, .. } = match result {
            Some(Err(error)) => return self.refuse_paste(format!("{error}.")),
            result => result.and_then(Result::ok).unwrap_or_default(),
        };
        if clip.waves().is_some() {
            self.paste_waves(waves, gesture);
        } else {
            self.select_pasted(&places);
            let what = if places.len() == 1 && places[0].0.len() == 2 { name_of(&places) } else { tally(&places) };
            self.notice = format!("{}ed {what}.", sentence(verb.trim_end_matches('e')));
        }
        if !brought.is_empty() {
            self.notice += &format!(" With it came {}.", tally(&brought));
        }
        if !differing.is_empty() {
            let names: Vec<_> = differing.iter().filter_map(|place| place.key_at(1)).collect();
            self.notice += &format!(" This project's own {} stayed, though different.", names.join(", "));
        }
    }

    fn select_pasted(&mut self, places: &[Path]) {
        let Some(first) = places.first() else { return };
        let (section, was_on_page) = (first.prefix(1), self.document.selection.in_view().0.len() == 1);
        let pasted = Selection::of(places.iter().filter(|place| place.is_within(&section)).cloned(), section.clone());
        let stays = was_on_page
            && self.document.selection.is_within(&section)
            && self.document.project().names(&section).len() > 1;
        match first.key_at(2) {
            Some("nodes" | "links") => self.panes.bring_to_front(first, tabs::RECIPE),
            None => self.search.clear(),
            Some(_) => {}
        }
        self.select(if first.0.len() == 2 && (pasted.is_several() || stays) {
            pasted.on_page(section)
        } else {
            pasted
        });
        self.document.selection_follows_edit();
    }

    /// Adds to the table in view, or replaces it if all of its several waves are selected.
    fn paste_waves(&mut self, new: Vec<Wave>, gesture: u64) {
        let (project, selection) = (self.document.project(), &self.document.selection);
        let Some(table) = Table::at(selection) else { return };
        let (waves, rows, what) = (table.waves(project), selection.rows_in(&table.place()), some(new.len(), "wave"));
        let replaces = waves.len() > 1 && rows.len() == waves.len();
        let mut patches = if replaces { table.patches(Plan::remove(waves, &rows)) } else { Vec::new() };
        let name = table.subject().name().to_owned();
        if let Some(mission) = project.missions.get(&name).filter(|_| selection.key_at(0) == Some("missions")) {
            let lanes = lanes_for(mission, &new);
            patches.push(patch::value((), move |project| Some(&mut project.missions.get_mut(&name)?.lanes), lanes));
        }
        let plan = Plan::insert(if replaces { &[] } else { waves }, new);
        let pasted = Selection::of_rows(&table.place(), plan.new_rows().into(), None);
        patches.extend(table.patches(plan));
        self.apply_in(Edit::of(format!("paste {what}"), patches), gesture);
        self.select(pasted);
        self.document.selection_follows_edit();
        let how = if replaces { " in place of the table." } else { ". To replace the table, select all of it first." };
        self.notice = format!("Pasted {what}{how}");
    }
}
