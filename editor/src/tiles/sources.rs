//! Keeps up with the files that rooms were imported from.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use locolib::Project;
use locolib::file::folder_of;
use locolib::import::{Change, ImportedRooms, RoomFile};
use locolib::rooms::RoomImport;

use super::art::TileArt;
use crate::document::Document;
use crate::live::Live;
use crate::watch::{Watcher, watch};

/// The newest tiles, and the files that have changed since their rooms were imported.
#[derive(Default)]
pub struct Sources {
    pub art: Arc<TileArt>,
    /// The files of each import that would now change a room, until the user answers.
    pub changed: Vec<Vec<PathBuf>>,
    reading: Arc<Reading>,
    /// Counts changes on disk.
    touches: Arc<AtomicU64>,
    /// By the project's revision, its file, and the changes.
    work: Live<(u64, Option<PathBuf>, u64), Option<Read>>,
}

/// What the tiles were last read from.
#[derive(Default)]
struct Reading {
    file: Option<PathBuf>,
    /// Of all that the project says of its rooms' tiles.
    digest: u64,
    /// The maps, models, tilesets and images, each with when it was last written.
    times: Vec<(PathBuf, Option<SystemTime>)>,
    _watcher: Option<Watcher>,
}

struct Read {
    reading: Reading,
    art: TileArt,
    changed: Vec<Vec<PathBuf>>,
}

impl Sources {
    /// Call it every frame. `file` is the project's.
    pub fn update(&mut self, ctx: &egui::Context, document: &Document, file: Option<&Path>) {
        let (project, last, context, touches) =
            (document.snapshot(), Arc::clone(&self.reading), ctx.clone(), Arc::clone(&self.touches));
        let inputs = (document.revision(), file.map(Into::into), self.touches.load(Relaxed));
        self.work.update(ctx, inputs, move |(_, file, _), _| Ok(read(&context, &project, file, &last, touches)));
        if let Some(Read { reading, art, changed }) = self.work.take().flatten() {
            self.changed.retain(|files| reading.file == self.reading.file && !changed.contains(files));
            self.changed.extend(changed);
            (self.reading, self.art) = (reading.into(), art.into());
        }
    }
}

fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|about| about.modified()).ok()
}

/// `None` if nothing has changed since the `last` time.
fn read(
    ctx: &egui::Context,
    project: &Project,
    file: Option<PathBuf>,
    last: &Reading,
    touches: Arc<AtomicU64>,
) -> Option<Read> {
    let digest = digest(project);
    if (digest, &file) == (last.digest, &last.file) && last.times.iter().all(|(path, time)| written(path) == *time) {
        return None;
    }
    let folder = file.as_deref().map_or(Path::new(""), folder_of);
    let paths = |import: &RoomImport| import.files.iter().map(|file| folder.join(file)).collect::<Vec<_>>();
    let stamped = |path: PathBuf| (written(&path), path);
    let mut times: BTreeSet<_> = project.room_imports.iter().flat_map(paths).map(stamped).collect();
    let art = TileArt::new(ctx, project, folder, 2048);
    times.extend(art.kit.files().map(|path| stamped(path.into())));

    // A project that has just been opened was last in step with its files when it was saved.
    let is_new = |path: &PathBuf| match last.times.iter().find(|(known, _)| known == path) {
        Some((_, time)) => written(path) != *time,
        None => file != last.file && file.as_deref().is_some_and(|file| written(path) > written(file)),
    };
    let is_outdated = |import: &&RoomImport| {
        // An LDtk project is written whenever its levels are, and a tileset can change what is a wall.
        let is_touched =
            paths(import).iter().any(is_new) || art.kit.tilesets().iter().filter_map(|it| it.file.as_ref()).any(is_new);
        let files = || paths(import).iter().map(|path| RoomFile::open(path, folder).ok()).collect::<Option<Vec<_>>>();
        let imported =
            is_touched.then(files).flatten().map(|files| ImportedRooms::new(&files, project, &import.options));
        imported.is_some_and(|it| !it.is_ok_and(|it| it.rooms.iter().all(|room| room.change == Change::Unchanged)))
    };
    let changed = project.room_imports.iter().filter(is_outdated).map(paths).collect();
    let times: Vec<_> = times.into_iter().map(|(time, path)| (path, time)).collect();
    let watched = times.iter().filter(|it| it.1.is_some() || file.is_some()).map(|it| &*it.0);
    let watcher = watch(ctx, watched, move || _ = touches.fetch_add(1, Relaxed));
    Some(Read { reading: Reading { file, digest, times, _watcher: watcher }, art, changed })
}

fn digest(project: &Project) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (name, room) in project.rooms.iter().filter(|(_, room)| !room.file.is_empty()) {
        (name, &room.file, &room.source).hash(&mut hasher);
        room.outline.iter().flatten().for_each(|length| length.to_bits().hash(&mut hasher));
    }
    format!("{:?}", project.room_imports).hash(&mut hasher);
    hasher.finish()
}
