//! Modules depend downward.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What the crate's root names, and the module that it comes from.
const FROM_THE_ROOT: [(&str, &str); 7] = [
    ("Command", "command"),
    ("Cx", "cx"),
    ("Document", "document"),
    ("Editor", "shell"),
    ("Pick", "pick"),
    ("Place", "place"),
    ("Selection", "selection"),
];

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The code of a module and of those in it, each file with how many `super`s lead from it to the module's parent.
fn code(module: &Path, depth: usize) -> Vec<(String, usize)> {
    if module.is_dir() {
        let depth_of = |file: &Path| depth + usize::from(!file.ends_with("mod.rs"));
        return entries(module).iter().flat_map(|file| code(file, depth_of(file))).collect();
    }
    let text = std::fs::read_to_string(module).unwrap();
    vec![(text.lines().filter(|line| !line.trim_start().starts_with("//")).collect(), depth)]
}

/// The first name of each path that follows `start`.
fn named_after<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    let word = |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
    let paths = text.split(start).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(word).collect()
}

/// The modules in a folder that lie on a circle of imports, or lead into one. `path` is the folder's in the code.
fn tangled(folder: &Path, path: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::new();
    for module in entries(folder) {
        let (name, mut used) = (module.file_stem().unwrap().to_str().unwrap().to_owned(), BTreeSet::new());
        for (text, depth) in code(&module, 1) {
            let names = [named_after(&text, path), named_after(&text, &"super::".repeat(depth))].concat();
            let module_of = |name| FROM_THE_ROOT.iter().find(|(own, _)| *own == name).map_or(name, |it| it.1);
            used.extend(names.into_iter().map(module_of).filter(|used| *used != name).map(String::from));
        }
        imports.insert(name, used);
    }
    while let Some(lowest) = imports.iter().find(|(_, used)| used.iter().all(|name| !imports.contains_key(name))) {
        imports.remove(&lowest.0.clone());
    }
    imports
}

#[test]
fn no_modules_and_no_views_import_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(tangled(&source, "crate::"), BTreeMap::new());
    assert_eq!(tangled(&source.join("views"), "crate::views::"), BTreeMap::new());
    for view in entries(&source.join("views")).iter().filter(|view| view.is_dir()) {
        let path = format!("crate::views::{}::", view.file_name().unwrap().display());
        assert_eq!(tangled(view, &path), BTreeMap::new(), "in {path}");
    }
}
