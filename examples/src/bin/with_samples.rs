//! Prints a program with samples from the manual in it.
//!
//! A comment `sample: PAGE LANGUAGE N` stands for that page's Nth block in that language.

use locolib_examples::manual;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pages = manual::pages()?;
    for line in std::fs::read_to_string(std::env::args().nth(1).ok_or("name a program")?)?.lines() {
        let Some((name, language, number)) = wanted_sample(line) else {
            println!("{line}");
            continue;
        };
        let page = pages.iter().find(|page| page.name == name);
        let sample = page.and_then(|page| page.samples(language).get(number - 1).copied());
        let indent = &line[..line.len() - line.trim_start().len()];
        for code in sample.ok_or(format!("there is no such {line}"))?.trim().lines() {
            println!("{indent}{code}");
        }
    }
    Ok(())
}

fn wanted_sample(line: &str) -> Option<(&str, &str, usize)> {
    let mut words = line.split_once(" sample: ")?.1.split(' ');
    Some((words.next()?, words.next()?, words.next()?.parse().ok()?))
}
