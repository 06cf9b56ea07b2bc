//! Finding things by what was typed.

use locolib::Project;

/// Words that a thing must all have. One that begins with `#` is a whole tag.
pub struct Search {
    words: Vec<String>,
}

/// The word that finds the rooms with a tag.
pub fn word_for(tag: &str) -> String {
    format!("#{}", tag.to_lowercase().replace(char::is_whitespace, "_"))
}

impl Search {
    pub fn new(text: &str) -> Self {
        Self { words: text.split_whitespace().map(str::to_lowercase).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    /// Its text with a word added, or taken out if it was in.
    pub fn toggled(&self, word: &str) -> String {
        let others = self.words.iter().map(String::as_str).filter(|own| *own != word);
        others.chain((!self.has(word)).then_some(word)).collect::<Vec<_>>().join(" ")
    }

    /// Whether each word is in the thing's name or, for a room, in one of its types or tags.
    pub fn finds(&self, project: &Project, section: &str, name: &str) -> bool {
        let room = || project.rooms.get(name).filter(|_| section == "rooms");
        self.words.iter().all(|word| {
            let has = |text: &str| text.to_lowercase().contains(word);
            let is_tag = |tag: &String| word.starts_with('#') && word_for(tag) == *word;
            has(name)
                || room()
                    .is_some_and(|it| it.types.iter().chain(&it.tags).any(|it| has(it)) || it.tags.iter().any(is_tag))
        })
    }
}
