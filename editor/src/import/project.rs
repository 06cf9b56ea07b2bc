//! The dialog that takes levels, pieces and rooms from another project.

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::{RichText, TextEdit, Ui};
use locolib::Project;
use locolib::file::{FileError, folder_of};
use locolib::problem::Path;
use locolib::project::edit::Clip;

use super::preview::Preview;
use super::{HEIGHT, WIDTH, confirmed, file_name, heading, pane};
use crate::cx::{Dialog, Request};
use crate::search::Search;
use crate::text::{count, sentence};
use crate::theme::{Colours, ROW};
use crate::{Cx, Place};

/// The sections on offer, each with its title and what one thing of it is called.
const OFFERED: [(&str, &str, &str); 3] =
    [("levels", "Levels", "level"), ("pieces", "Pieces", "piece"), ("rooms", "Rooms", "room")];

/// By section and name.
type Ticked = BTreeSet<(&'static str, String)>;

/// The other project, its folder, and that of this one.
type Other = (Result<Project, FileError>, [PathBuf; 2]);

pub(super) struct ProjectDialog {
    path: PathBuf,
    search: String,
    ticked: Ticked,
    /// What would be imported, and what that would do in words.
    preview: Preview<Other, Ticked, Option<(Clip, Vec<String>)>>,
}

impl ProjectDialog {
    pub fn new(path: PathBuf) -> Self {
        Self { path, search: String::new(), ticked: Ticked::new(), preview: Preview::default() }
    }
}

impl Dialog for ProjectDialog {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.set_width(WIDTH);
        if heading(ui, &format!("Import from {}", file_name(&self.path))) {
            self.preview = Preview::default();
        }
        match self.preview.file() {
            None => _ = ui.weak("Reading…"),
            Some((Err(error), _)) => _ = ui.colored_label(Colours::of(ui).error, sentence(&error.to_string())),
            Some((Ok(other), _)) => {
                let field = TextEdit::singleline(&mut self.search).hint_text("Name, type or #tag");
                ui.add(field).accessible_name("Search the other project");
                let search = Search::new(&self.search);
                ui.columns(OFFERED.len(), |columns| {
                    for (ui, (section, title, _)) in columns.iter_mut().zip(OFFERED) {
                        let mut names = other.names(&Path::section(section));
                        names.retain(|name| search.finds(other, section, name));
                        show_list(ui, (section, title), &names, &mut self.ticked);
                    }
                });
            }
        }
        let (path, own) = (self.path.clone(), cx.folder.map(PathBuf::from).unwrap_or_default());
        self.preview.update(cx, &self.ticked, move || (Project::load(&path), [folder_of(&path).into(), own]), outcome);
        ui.separator();
        pane("outcome", 3.0 * ROW).show(ui, |ui| match self.preview.outcome() {
            Some(Some((_, lines))) => lines.iter().for_each(|line| drop(ui.label(line))),
            _ => drop(ui.weak("Tick what you want. It brings what it needs, as a level does its rooms.")),
        });
        let ready = self.preview.current().filter(|outcome| outcome.is_some());
        if confirmed(ui, ready.is_some())
            && let Some((clip, _)) = ready.and_then(Option::take)
        {
            cx.requests.push(Request::Paste(clip.into(), "import"));
        }
    }
}

fn show_list(ui: &mut Ui, (section, title): (&'static str, &str), names: &[&str], ticked: &mut Ticked) {
    let entry = |name: &str| (section, name.to_owned());
    let number = names.iter().filter(|name| ticked.contains(&entry(name))).count();
    let mut all = number > 0 && number == names.len();
    let tick = egui::Checkbox::new(&mut all, RichText::new(format!("{title} ({})", names.len())).size(14.5));
    let mut changed = Vec::new();
    if ui
        .add(tick.indeterminate(number > 0 && number < names.len()))
        .accessible_name(format!("All {section}"))
        .changed()
    {
        changed.extend(names.iter().map(|name| (entry(name), all)));
    }
    pane(section, HEIGHT - 40.0).show_rows(ui, ROW, names.len(), |ui, rows| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        for name in &names[rows] {
            let mut is_on = ticked.contains(&entry(name));
            let tick = ui.checkbox(&mut is_on, *name).accessible_name(format!("Import {section}.{name}"));
            changed.extend(tick.changed().then(|| (entry(name), is_on)));
        }
    });
    for (entry, is_on) in changed {
        _ = if is_on { ticked.insert(entry) } else { ticked.remove(&entry) };
    }
}

fn outcome((other, [from, to]): &Other, project: &Project, ticked: &Ticked) -> Option<(Clip, Vec<String>)> {
    let other = other.as_ref().ok().filter(|_| !ticked.is_empty())?;
    let is_ticked = |section, name: &str| ticked.contains(&(section, name.to_owned()));
    let places = OFFERED.into_iter().flat_map(|(section, ..)| {
        let map = Path::section(section);
        other.names(&map).into_iter().filter(move |name| is_ticked(section, name)).map(move |name| map.key(name))
    });
    let clip = Clip::of_items(other, &places.collect::<Vec<_>>()).in_folder(from).in_folder(to);
    let pasted = clip.paste(&mut project.clone(), &Path::default()).ok()?;
    let names =
        |places: &mut dyn Iterator<Item = &Path>| places.filter_map(|it| it.key_at(1)).collect::<Vec<_>>().join(", ");
    let number = |section| ticked.iter().filter(|(own, _)| *own == section).count();
    let adds = OFFERED.iter().filter(|it| number(it.0) > 0).map(|(section, _, noun)| count(number(section), noun));
    let lines = [
        ("Adds", adds.collect::<Vec<_>>().join(", ")),
        ("Under new names:", names(&mut pasted.places.iter().filter(|place| !other.has(place)))),
        ("With what they need:", names(&mut pasted.brought.iter())),
        ("Uses this project's own, which differ:", names(&mut pasted.differing.iter())),
    ];
    let lines = lines.into_iter().filter(|(_, list)| !list.is_empty()).map(|(start, list)| format!("{start} {list}."));
    Some((clip, lines.collect()))
}
