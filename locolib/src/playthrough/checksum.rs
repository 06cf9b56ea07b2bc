//! The checksum of a save.
//!
//! It hashes JSON and not our types, and must never change: every release tells damage from a newer format by it.
//! A value is a row of words, which are mixed in order. An object's fields are mixed each by itself and summed.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::Name;
use crate::random::Fingerprint;

/// What a save of any format has.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Envelope {
    pub format: Json,
    pub kind: Json,
    pub checksum: Json,
    content: Option<Words>,
}

impl Envelope {
    pub fn is_something_else(&self) -> bool {
        self.checksum.is_null() && self.content.is_none()
    }

    pub fn true_checksum(&self) -> Name {
        let [format, kind] = [&self.format, &self.kind].map(|json| Words::deserialize(json).unwrap_or_default().0);
        let content = self.content.as_ref().map_or(&[0][..], |words| &words.0);
        mixed(Fingerprint::default(), format.iter().chain(&kind).chain(content).copied()).to_name()
    }
}

fn mixed(start: Fingerprint, words: impl Iterator<Item = u64>) -> Fingerprint {
    words.fold(start, Fingerprint::with)
}

/// A value is added as it is read, so no tree of the save is ever built.
#[derive(Default)]
struct Words(Vec<u64>);

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl Words {
    fn add<E>(&mut self, words: &[u64]) -> Result<(), E> {
        self.0.extend_from_slice(words);
        Ok(())
    }

    /// Some tools rewrite 1.0 as 1. Only large whole numbers have digits that a float lacks.
    fn add_number<E>(&mut self, number: f64, whole: i128) -> Result<(), E> {
        self.add(&[2, (number + 0.0).to_bits(), if whole.abs() > 1 << 53 { whole as u64 } else { 0 }])
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut words = Self::default();
        deserializer.deserialize_any(&mut words).map(|()| words)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Words {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Words {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.add(&[0])
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.add(&[1, flag.into()])
    }

    fn visit_i64<E>(self, whole: i64) -> Result<(), E> {
        self.add_number(whole as f64, whole.into())
    }

    fn visit_u64<E>(self, whole: u64) -> Result<(), E> {
        self.add_number(whole as f64, whole.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.add_number(number, 0)
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.0.extend([3, text.len() as u64].into_iter().chain(text.bytes().map(u64::from)));
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.0.extend([4, 0]);
        let count = self.0.len() - 1;
        while items.next_element_seed(&mut *self)?.is_some() {
            self.0[count] += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let (start, mut sum) = (self.0.len(), 0u64);
        while let Some(Key(key)) = fields.next_key()? {
            fields.next_value_seed(&mut *self)?;
            sum = sum.wrapping_add(mixed(Fingerprint::default().with_text(&key), self.0.drain(start..)).0);
        }
        self.add(&[5, sum])
    }
}
