//! Paths that one file holds to another.

use std::path::{Component, Path, PathBuf};

/// The way from `folder` to `file`, with `/` between its parts, so that the two can move together.
/// Neither needs to exist. A file on another drive keeps its whole path.
///
/// ```
/// assert_eq!(locolib::file::relative_path("art/rooms/hall.tmx", "art/game"), "../rooms/hall.tmx");
/// ```
pub fn relative_path(file: impl AsRef<Path>, folder: impl AsRef<Path>) -> String {
    let file = file.as_ref();
    // A link to a file keeps its own name, and the files that it refers to are beside the link.
    let file = file.parent().zip(file.file_name()).map_or_else(|| real(file), |(parent, name)| real(parent).join(name));
    let folder = real(folder.as_ref());
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let path =
        if shared == 0 && file.is_absolute() { file } else { up.chain(file.components().skip(shared)).collect() };
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The folder that holds `file`. It is empty for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// `path` from the root, through the links of as much of it as exists.
fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let found = path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)));
    tidied(&found.map_or_else(|| path.clone(), |(start, rest)| start.join(rest)))
}

/// `path` without any `.`, and without each `..` that follows a name.
pub(crate) fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match (part, tidy.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}
