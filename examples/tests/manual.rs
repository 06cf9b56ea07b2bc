//! The manual's links lead somewhere, and its RON samples can be read.

use locolib::Project;
use locolib::project::Syntax;
use locolib_examples::manual::pages;

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    words.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c)).collect::<String>().replace(' ', "-")
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for page in pages().unwrap() {
        let prose: String = page.text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once(')')?.0))
            .filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || !(heading.is_empty() || std::fs::read_to_string(target).is_ok_and(has_heading)) {
                broken.push(format!("{}: {link}", page.name));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_page_is_listed_in_the_readme() {
    let pages = pages().unwrap();
    let missing =
        pages[1..].iter().map(|page| page.name.as_str()).filter(|name| !pages[0].text.contains(&format!("({name})")));
    assert_eq!(missing.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_sample_in_another_language_has_a_program_that_runs_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../.ci/samples");
    let programs: String =
        folder.read_dir().unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    for page in pages().unwrap() {
        for language in ["c", "csharp", "gdscript", "js"] {
            for number in 1..=page.samples(language).len() {
                let wanted = format!("sample: {} {language} {number}", page.name);
                assert!(programs.contains(&wanted), "no file in .ci/samples has the comment `{wanted}`");
            }
        }
    }
}

#[test]
fn the_bevy_page_shows_its_demo() {
    let page = pages().unwrap().into_iter().find(|page| page.name == "docs/engines/bevy.md").unwrap();
    let demo = std::fs::read_to_string(page.path.with_file_name("../../locolib/bevy/demo/src/main.rs")).unwrap();
    assert_eq!(page.samples("rust,ignore")[0], demo);
}

#[test]
fn ron_samples_are_parts_of_a_project() {
    let level = r#"(format: 1, levels: {"l": (start: "", goal: "", nodes: {}, @)})"#;
    let frames = [
        "@".into(),
        "(format: 1, @)".into(),
        "(format: 1, rooms: {@})".into(),
        "(format: 1, levels: {@})".into(),
        level.into(),
        level.replace('@', "links: [@]"),
        level.replace("nodes: {}, ", ""),
        "(format: 1, enemies: {@})".into(),
        "(format: 1, carts: {@})".into(),
        "(format: 1, missions: {@})".into(),
        r#"(format: 1, missions: {"m": (@)})"#.into(),
    ];
    for page in pages().unwrap() {
        for sample in page.samples("ron") {
            let reads = |frame: &String| Project::parse(&frame.replace('@', sample), Syntax::Ron).is_ok();
            assert!(frames.iter().any(reads), "{}:\n{sample}", page.name);
        }
    }
}
