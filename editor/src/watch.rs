//! Notices files that change on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use locolib::file::folder_of;
use notify::{RecursiveMode, Watcher as _};

/// Watches until it is dropped.
pub type Watcher = notify::RecommendedWatcher;

/// Calls `touched` and asks for a frame whenever one of the files may have changed. A symbolic link is watched
/// together with the file that it leads to. `None` if there is nothing that can be watched.
///
/// It watches their folders, because most programs save by putting a new file in the old one's place.
pub fn watch<'a>(
    ctx: &egui::Context,
    files: impl IntoIterator<Item = &'a Path>,
    touched: impl Fn() + Send + 'static,
) -> Option<Watcher> {
    let files: Vec<_> =
        files.into_iter().flat_map(|file| [Some(file.to_owned()), file.canonicalize().ok()]).flatten().collect();
    let names: BTreeSet<_> = files.iter().filter_map(|file| Some(file.file_name()?.to_owned())).collect();
    let folders: BTreeSet<_> =
        files.iter().filter_map(|file| Path::new(".").join(folder_of(file)).canonicalize().ok()).collect();
    if folders.is_empty() {
        return None;
    }
    let ctx = ctx.clone();
    let on_event = move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| path.file_name().is_some_and(|name| names.contains(name));
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            touched();
            ctx.request_repaint_after(Duration::from_millis(100));
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).ok()?;
    folders.iter().for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
    Some(watcher)
}
