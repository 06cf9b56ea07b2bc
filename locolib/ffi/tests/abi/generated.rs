//! The header and the C# in the repository are those of the code.

use std::collections::HashSet;
use std::path::Path;

use crate::csharp::Interface;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn bindings() -> cbindgen::Bindings {
    let config = cbindgen::Config::from_file(Path::new(ROOT).join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(Path::new(ROOT).join("src/lib.rs")).generate().unwrap()
}

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(ROOT).join(file);
    if std::env::var_os("LOCO_WRITE_HEADER").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).is_ok_and(|kept| kept.lines().eq(generated.lines())),
        "{file} is out of date: run `LOCO_WRITE_HEADER=1 cargo test -p locolib-ffi`, and commit the result"
    );
}

#[test]
fn the_header_is_current() {
    let mut generated = Vec::new();
    bindings().write(&mut generated);
    assert_current("include/loco.h", &String::from_utf8(generated).unwrap());
}

#[test]
fn the_csharp_of_the_header_is_current() {
    let bindings = bindings();
    let by_hand = std::fs::read_to_string(Path::new(ROOT).join("../unity/Runtime/Interop.cs")).unwrap();
    let interface = Interface::new(&bindings, &by_hand);
    assert_current("../unity/Runtime/Generated/Data.cs", &interface.data());
    assert_current("../unity/Runtime/Generated/Handles.cs", &interface.handles());
    assert_current("../unity/Runtime/Generated/Native.cs", &interface.native());
}

/// Unity ignores whatever has no `.meta` file in a package from git. A new one needs a `guid` of 32 random hex digits.
#[test]
fn all_that_unity_imports_has_a_meta_file() {
    let (mut folders, mut guids) = (vec![Path::new(ROOT).join("../unity")], HashSet::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if !(name.starts_with('.') || name.ends_with(".meta") || name.ends_with('~')) {
                let meta = std::fs::read_to_string(folder.join(format!("{name}.meta"))).unwrap_or_default();
                let guid = meta.lines().find_map(|line| line.strip_prefix("guid: ").map(String::from));
                assert!(guid.is_some_and(|guid| guid.len() == 32 && guids.insert(guid)), "{name} needs its own guid");
                folders.extend(Some(entry.path()).filter(|path| path.is_dir()));
            }
        }
    }
}
