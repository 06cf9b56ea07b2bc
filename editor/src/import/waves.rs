//! The dialog that imports a table of waves.

use std::path::PathBuf;

use egui::{ComboBox, RichText, TextEdit, Ui, vec2};
use locolib::Project;
use locolib::file::relative_path;
use locolib::import::{
    Choice, Column, Groups, ImportError, ImportedWaves, Mapping, Meaning, Spreadsheet, Times, Unit, WaveOptions,
    describe_wave,
};
use locolib::problem::Path;
use locolib::waves::Wave;

use super::preview::Preview;
use super::{HEIGHT, confirmed, file_name, heading, pane, remarks};
use crate::theme::{Colours, ROW};
use crate::widgets::{Icon, button, count, name_menu, truncated};
use crate::{Cx, Place};

type Table = Result<Spreadsheet, ImportError>;

struct Outcome {
    mapping: Mapping,
    read: Result<ImportedWaves, ImportError>,
    /// For a table that is in doubt: the choices of its likeliest reading, and the waves that they give.
    likeliest: Option<(Vec<Choice>, Vec<Wave>)>,
}

pub(crate) struct WavesDialog {
    path: PathBuf,
    /// The same, from the project's folder.
    stored_path: String,
    /// The mission or encounter.
    name: String,
    options: WaveOptions,
    preview: Preview<Table, WaveOptions, Outcome>,
}

impl WavesDialog {
    /// For the selected mission or encounter, or else for a mission named after the file.
    pub fn new(path: PathBuf, cx: &Cx<'_>) -> Self {
        let section = cx.selection.key_at(0);
        let selected = cx.item().filter(|_| matches!(section, Some("missions" | "encounters")));
        let name =
            selected.map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into(), str::to_owned);
        let stored_path = relative_path(&path, cx.folder.unwrap_or("".as_ref()));
        // A file that was imported before goes where it went then.
        let before = cx.project.wave_imports.iter().rfind(|import| import.file == stored_path && selected.is_none());
        let name = before.map_or(name, |import| import.into.clone());
        let markers =
            if before.is_some() { cx.project.encounters.contains_key(&name) } else { section == Some("encounters") };
        let options =
            WaveOptions { markers, ..WaveOptions::stored(cx.project, &stored_path, &name).unwrap_or_default() };
        Self { path, stored_path, name, options, preview: Preview::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if heading(ui, &format!("Import waves from {}", file_name(&self.path))) {
            self.preview = Preview::default();
        }
        ui.horizontal(|ui| self.show_target(ui, cx.project));
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.options.add_enemies, "Add the enemies that the project lacks");
            ui.checkbox(&mut self.options.properties, "Keep other columns as properties");
        });
        ui.horizontal(|ui| self.show_options(ui));
        ui.separator();
        ui.columns_const(|[left, right]| {
            let outcome = self.preview.outcome();
            left.strong("Columns");
            pane("columns", HEIGHT).show(left, |ui| {
                for column in outcome.iter().flat_map(|outcome| &outcome.mapping.columns) {
                    show_column(ui, column, cx.project).into_iter().for_each(|choice| self.options.choose(choice));
                }
                show_values(ui, &mut self.options.values);
            });
            match outcome {
                Some(Outcome { likeliest: Some((choices, waves)), .. }) => {
                    let title = |ui: &mut Ui| {
                        ui.strong(format!("The likeliest reading: {}", count(waves.len(), "wave")));
                        button(ui, Icon::Check, "Take it").clicked()
                    };
                    if right.horizontal(title).inner {
                        choices.iter().cloned().for_each(|choice| self.options.choose(choice));
                    }
                    show_waves(right, waves);
                }
                Some(Outcome { read: Ok(read), .. }) => {
                    let levels =
                        (!read.levels.is_empty()).then(|| format!(", in {}", count(read.levels.len(), "level")));
                    right.strong(count(read.waves.len(), "wave") + &levels.unwrap_or_default());
                    show_waves(right, &read.waves);
                }
                _ => drop(right.strong("No waves yet")),
            }
        });

        let (name, path) = (self.name.trim().to_owned(), self.path.clone());
        self.options.mission = Some(name.clone());
        self.preview.update(cx, &self.options, move || Spreadsheet::open(path), outcome);
        remarks(ui, self.preview.outcome().map(|outcome| outcome.read.as_ref().map(|read| &read.notes[..])));
        let ready = self.preview.current().and_then(|outcome| outcome.read.as_mut().ok()).filter(|_| !name.is_empty());
        if confirmed(ui, ready.is_some())
            && let Some(read) = ready.map(std::mem::take)
        {
            let (options, file) = (self.options.clone(), self.stored_path.clone());
            cx.notify(format!("Imported {} into {name}.", count(read.waves.len(), "wave")));
            cx.select(self.section().key(&read.parts(&name)[0].0));
            cx.edit("import waves", move |project| {
                options.store(project, &file);
                if options.markers { read.apply_to_encounter(project, &name) } else { read.apply(project, &name) }
            });
        }
    }

    fn section(&self) -> Path {
        Path::section(if self.options.markers { "encounters" } else { "missions" })
    }

    fn show_target(&mut self, ui: &mut Ui, project: &Project) {
        ui.label("Into the");
        ui.selectable_value(&mut self.options.markers, false, "mission");
        ui.selectable_value(&mut self.options.markers, true, "encounter");
        ui.add(TextEdit::singleline(&mut self.name).desired_width(180.0)).accessible_name("Name to import into");
        let menu = ComboBox::from_id_salt("target").selected_text("Choose").show_ui(ui, |ui| {
            if let Some(name) = name_menu(ui, project.names(&self.section()), &self.name) {
                self.name = name.into();
            }
        });
        menu.response.accessible_name("Choose what to import into");
        let old = match self.name.trim() {
            name if self.options.all_levels => return drop(ui.weak(format!("Each level becomes {name}_LEVEL."))),
            name if self.options.markers => project.encounters.get(name).map(|old| old.waves.len()),
            name => project.missions.get(name).map(|old| old.waves.len()),
        };
        ui.weak(match old {
            Some(old) => format!("Its {} will be replaced.", count(old, "wave")),
            None if self.name.trim().is_empty() => "It needs a name.".into(),
            None => "It is new, and will be added.".into(),
        });
    }

    fn show_options(&mut self, ui: &mut Ui) {
        let options = &mut self.options;
        let times = [
            (None, "as they look"),
            (Some(Times::Start), "from the start"),
            (Some(Times::Wave), "from the wave before"),
        ];
        let times = times.map(|(times, text)| (times, format!("Times {text}")));
        options.times = menu(ui, "Times", 150.0, &options.times, times).unwrap_or(options.times);
        let groups = [(None, "as they look"), (Some(Groups::Together), "together"), (Some(Groups::InTurn), "in turn")];
        let groups = groups.map(|(groups, text)| (groups, format!("Groups {text}")));
        options.groups = menu(ui, "Groups", 150.0, &options.groups, groups).unwrap_or(options.groups);

        let sheets = self.preview.file().into_iter().flatten().flat_map(Spreadsheet::sheets);
        if sheets.clone().nth(1).is_some() {
            let sheets = sheets.map(|sheet| (Some(sheet.to_owned()), sheet.to_owned()));
            let sheets = [(None, "The sheet with waves".into())].into_iter().chain(sheets);
            if let Some(sheet) = menu(ui, "Sheet", 130.0, &options.sheet, sheets) {
                (options.sheet, options.level, options.columns, options.units) = (sheet, None, Vec::new(), Vec::new());
            }
        }
        let levels = self.preview.outcome().map_or(&[][..], |outcome| &outcome.mapping.levels);
        if !levels.is_empty() {
            let each = levels.iter().map(|level| ((Some(level.clone()), false), format!("Level {level}")));
            let whole = [((None, false), "The level of this name".into()), ((None, true), "All levels".into())];
            let current = (options.level.clone(), options.all_levels);
            (options.level, options.all_levels) =
                menu(ui, "Level", 130.0, &current, whole.into_iter().chain(each)).unwrap_or(current);
        }
    }
}

fn outcome(table: &Table, project: &Project, options: &WaveOptions) -> Outcome {
    let table = match table {
        Ok(table) => table,
        Err(error) => return Outcome { mapping: Mapping::default(), read: Err(error.clone()), likeliest: None },
    };
    let mut read = table.waves(&project.enemies, options);
    let likeliest = read.as_mut().err().and_then(|error| {
        let (suggestion, mut options) = (table.suggestion(&project.enemies, options)?, options.clone());
        // To take the reading also settles the doubts that come to light later, so they are listed too.
        let later = suggestion.doubts.into_iter().map(|doubt| doubt.fault).chain(suggestion.faults);
        let later: Vec<_> = later.filter(|fault| !error.faults.contains(fault)).collect();
        error.faults.extend(later);
        suggestion.choices.iter().cloned().for_each(|choice| options.choose(choice));
        Some((suggestion.choices, table.waves(&project.enemies, &options).ok()?.waves))
    });
    Outcome { mapping: table.mapping(&project.enemies, options), read, likeliest }
}

/// Returns the entry that the user has just clicked, even if it is the `current` one.
fn menu<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &T,
    entries: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let entries: Vec<_> = entries.into_iter().collect();
    let shown = entries.iter().find(|(entry, _)| entry == current).map(|(_, text)| text.clone());
    let menu =
        ComboBox::from_id_salt(name).width(width).height(420.0).truncate().selected_text(shown.unwrap_or_default());
    let menu = menu.show_ui(ui, |ui| {
        entries.into_iter().filter(|(entry, text)| ui.selectable_label(entry == current, text).clicked()).last()
    });
    menu.response.accessible_name(name);
    menu.inner.flatten().map(|(entry, _)| entry)
}

/// A heading, its first values, and menus of meanings and units. Returns what the user has just chosen.
fn show_column(ui: &mut Ui, column: &Column, project: &Project) -> Option<Choice> {
    const MENUS: [f32; 2] = [130.0, 58.0];
    let Column { name, meaning, .. } = column;
    let row = |ui: &mut Ui| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width() - MENUS[0] - MENUS[1] - 32.0, 32.0));
        let title = match RichText::new(name) {
            _ if column.in_doubt => RichText::new(format!("{name} ?")).color(Colours::of(ui).warning),
            title if *meaning == Meaning::Ignore => title.weak(),
            title => title,
        };
        truncated(ui, rect.left_top() + vec2(0.0, 8.0), rect.width(), title);
        let examples = RichText::new(column.examples.join("  ·  ")).small().weak();
        truncated(ui, rect.left_top() + vec2(0.0, 24.0), rect.width(), examples);

        let field = name.rsplit('.').next().unwrap_or(name);
        let counts = project.enemies.names().chain((!project.enemies.contains_key(field)).then_some(field));
        let named =
            [Meaning::Property(field.into())].into_iter().chain(counts.map(|enemy| Meaning::CountOf(enemy.into())));
        let mut meanings: Vec<_> = Meaning::PLAIN.into_iter().chain(named).collect();
        meanings.extend((!meanings.contains(meaning)).then(|| meaning.clone()));
        let meanings = meanings.into_iter().map(|meaning| (meaning.clone(), in_words(&meaning)));
        let chosen = ui.scope(|ui| menu(ui, &format!("Meaning of {name}"), MENUS[0], meaning, meanings));
        chosen.response.on_hover_text(meaning.about());
        let unit = column.unit.and_then(|unit| {
            let usual = ["s", "ms", "min", "60fps", "30fps", "20fps"].into_iter().filter_map(|unit| unit.parse().ok());
            let units = usual.clone().chain(usual.clone().all(|usual: Unit| usual != unit).then_some(unit));
            menu(ui, &format!("Unit of {name}"), MENUS[1], &unit, units.map(|unit| (unit, unit.to_string())))
        });
        let unit = unit.map(|unit| Choice::Unit(name.clone(), unit));
        chosen.inner.map(|meaning| Choice::Meaning(name.clone(), meaning)).or(unit)
    };
    ui.horizontal(row).inner
}

/// What the table leaves to the game's code: a field for each value, and a menu that adds one.
fn show_values(ui: &mut Ui, values: &mut Vec<(Meaning, String)>) {
    values.retain_mut(|(meaning, value)| {
        let row = |ui: &mut Ui| {
            let name = format!("The {meaning} of every row");
            ui.label(&name).on_hover_text(meaning.about());
            ui.add(TextEdit::singleline(value).desired_width(70.0)).accessible_name(&name);
            !ui.small_button("Remove").clicked()
        };
        ui.horizontal(row).inner
    });
    let usual = [Meaning::Spacing, Meaning::Count, Meaning::Budget, Meaning::Every, Meaning::Lasts, Meaning::Pause];
    let lacking = usual.into_iter().filter(|meaning| values.iter().all(|(own, _)| own != meaning));
    let title = "Set a value for every row";
    let entries = lacking.map(|meaning| (Some(meaning.clone()), meaning.to_string()));
    let chosen = menu(ui, title, 190.0, &None, [(None, title.into())].into_iter().chain(entries));
    values.extend(chosen.flatten().map(|meaning| (meaning, "1".into())));
}

fn in_words(meaning: &Meaning) -> String {
    match meaning {
        Meaning::CountOf(enemy) => format!("count of {enemy}"),
        Meaning::Property(_) => "a property".into(),
        plain => plain.to_string(),
    }
}

fn show_waves(ui: &mut Ui, waves: &[Wave]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    pane("waves", HEIGHT).show_rows(ui, ROW, waves.len(), |ui, rows| {
        for [when, place, what] in waves[rows].iter().map(describe_wave) {
            let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
            ui.interact(rect, id, egui::Sense::hover()).on_hover_text(format!("{when}  {place}\n{what}"));
            truncated(ui, rect.left_center(), if place.is_empty() { 186.0 } else { 136.0 }, when.into());
            truncated(ui, rect.left_center() + vec2(140.0, 0.0), 46.0, RichText::new(place).weak());
            truncated(ui, rect.left_center() + vec2(190.0, 0.0), rect.width() - 190.0, what.into());
        }
    });
}
