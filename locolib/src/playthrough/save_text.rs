//! The text of a save: JSON with a version and a checksum.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::checksum::Envelope;
use super::{HighScores, PlaythroughState};
use crate::file::{FileError, Syntax};
use crate::level::{SavedStream, Walk};
use crate::waves::SpawnerState;
use crate::{Properties, Value};

/// The newest format of saves that this release reads, and the one that it writes.
pub const SAVE_FORMAT: u32 = 1;

/// The size of the largest save: just under 4 GiB. A room takes about 1.3 KB.
pub const MAX_SAVE_BYTES: usize = u32::MAX as usize;

/// Holds the place of a checksum until the text is there to be summed.
const UNSUMMED: &str = "................";

/// A save.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Save"))]
#[serde(deny_unknown_fields)]
pub(crate) struct Save<T> {
    /// The version of this format.
    format: u32,
    /// `playthrough`, `scores`, `spawner` or `stream`.
    kind: String,
    /// A hash of the other fields' values. Spaces, line ends and the order of keys do not change it.
    checksum: String,
    /// What is saved.
    content: T,
}

/// What a save can hold: a [`PlaythroughState`], [`HighScores`], a [`Walk`], a [`SpawnerState`] or a [`SavedStream`].
///
/// A `SaveFile` puts it on the disk. A game with storage of its own keeps the text.
pub trait Savable: sealed::Content {
    /// The text of its save. It fails rather than give a text that could not be read again.
    fn to_save(&self) -> Result<String, FileError> {
        let mut data = self.game_data().into_iter().flatten();
        if let Some((name, _)) = data.find(|(_, value)| matches!(value, Value::Number(n) if !n.is_finite())) {
            return Err(FileError::new(
                format!("the game's data `{name}` is not a finite number"),
                "nothing was saved",
            ));
        }
        let save = Save { format: SAVE_FORMAT, kind: Self::KIND.into(), checksum: UNSUMMED.into(), content: self };
        let mut text = Syntax::Json.compact(&save) + "\n";
        check_size(text.len() as u64)?;
        let checksum = Syntax::Json.read_any_size::<Envelope>(&text)?.true_checksum();
        let at = text.find(UNSUMMED).expect("it was just written");
        text.replace_range(at..at + UNSUMMED.len(), &checksum);
        Ok(text)
    }

    /// Reads the text of a save.
    fn from_save(text: &str) -> Result<Self, FileError> {
        decode(text).map_err(|(Fault::Damaged(error) | Fault::Foreign(error))| error)
    }
}

impl Savable for PlaythroughState {}
impl Savable for HighScores {}
impl Savable for SpawnerState {}
impl Savable for SavedStream {}
impl Savable for Walk {}

pub(super) mod sealed {
    use super::{
        DeserializeOwned, HighScores, PlaythroughState, Properties, SavedStream, Serialize, SpawnerState, Walk,
    };

    pub trait Content: Serialize + DeserializeOwned {
        const KIND: &str;

        fn game_data(&self) -> Vec<&Properties> {
            Vec::new()
        }

        /// The generator number that its levels to come depend on.
        fn generator(&self) -> Option<u32> {
            None
        }
    }

    impl Content for PlaythroughState {
        const KIND: &str = "playthrough";

        fn game_data(&self) -> Vec<&Properties> {
            vec![&self.data]
        }

        fn generator(&self) -> Option<u32> {
            Some(self.generator)
        }
    }

    impl Content for SpawnerState {
        const KIND: &str = "spawner";
    }

    impl Content for Walk {
        const KIND: &str = "walk";
    }

    impl Content for SavedStream {
        const KIND: &str = "stream";
    }

    impl Content for HighScores {
        const KIND: &str = "scores";

        fn game_data(&self) -> Vec<&Properties> {
            self.tables().flat_map(|table| self.of(table)).map(|score| &score.data).collect()
        }
    }
}

/// Why a text gives no content.
pub(super) enum Fault {
    /// It is not as it was written.
    Damaged(FileError),
    /// It is whole, but not ours to read or to replace.
    Foreign(FileError),
}

pub(super) fn decode<T: Savable>(text: &str) -> Result<T, Fault> {
    let damaged = |error: FileError| {
        let message = format!("the save is damaged: {}", error.message);
        Fault::Damaged(FileError { message, remedy: "".into(), ..error })
    };
    check_size(text.len() as u64).map_err(Fault::Damaged)?;
    let save: Envelope = Syntax::Json.read_any_size(text).map_err(damaged)?;
    if save.is_something_else() && text.trim_end().ends_with('}') {
        return Err(Fault::Foreign(not_a_save()));
    }
    if save.checksum != save.true_checksum().as_str() {
        return Err(damaged(FileError::new("it has changed since it was written", "")));
    }
    if let Some(format) = save.format.as_u64().filter(|&format| format > SAVE_FORMAT.into()) {
        let message = format!("the save has format {format}, and this release reads only format {SAVE_FORMAT}");
        return Err(Fault::Foreign(FileError::new(message, "upgrade to a newer release")));
    }
    if save.kind != T::KIND {
        let message = format!("the save's kind is {}, not \"{}\"", save.kind, T::KIND);
        return Err(Fault::Foreign(FileError::new(message, "check that it is the right file")));
    }
    Syntax::Json.read_any_size::<Save<T>>(text).map(|save| save.content).map_err(damaged)
}

pub(super) fn not_a_save() -> FileError {
    FileError::new("this is not a save", "check that it is the right file")
}

pub(super) fn check_size(bytes: u64) -> Result<(), FileError> {
    if bytes > MAX_SAVE_BYTES as u64 {
        let message = "the save is larger than 4 GiB";
        return Err(FileError::new(message, "check that it is the right file, or keep less in it"));
    }
    Ok(())
}
