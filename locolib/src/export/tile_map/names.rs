//! Names for tools that allow few characters, and no two things of one name.

use std::collections::HashMap;

#[derive(Default)]
pub(super) struct Names {
    /// Each name that is taken, in lower case, with the next number to try after it.
    taken: HashMap<String, u32>,
}

impl Names {
    pub fn reserve(&mut self, name: &str) {
        self.taken.entry(name.to_lowercase()).or_insert(2);
    }

    /// `wanted` in letters, digits and underscores, with a number after it if it is taken.
    pub fn identifier(&mut self, wanted: &str) -> String {
        let plain: String = wanted.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect();
        let stem = if plain.starts_with(|it: char| !it.is_ascii_digit()) { plain } else { format!("_{plain}") };
        let mut name = stem.clone();
        while self.taken.contains_key(&name.to_lowercase()) {
            let next = self.taken.entry(stem.to_lowercase()).or_insert(2);
            name = format!("{stem}_{next}");
            *next += 1;
        }
        self.reserve(&name);
        name
    }
}
