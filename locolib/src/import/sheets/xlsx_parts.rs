//! What a workbook says that calamine does not pass on: hidden rows, and formulas that were never calculated.

use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::file::MAX_BYTES;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// It is empty for a workbook that cannot be read, which calamine reports.
#[derive(Default)]
pub(super) struct Parts<'a> {
    archive: Option<Archive<'a>>,
    /// The part that holds each sheet.
    sheets: HashMap<String, String>,
    /// Whether it asks to be calculated when it is opened, as those that a script wrote do.
    pub wants_calculating: bool,
}

impl<'a> Parts<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut parts = Self { archive: ZipArchive::new(Cursor::new(bytes)).ok(), ..Self::default() };
        let (mut targets, mut sheets, mut wants_calculating) = (HashMap::new(), HashMap::new(), false);
        parts.elements("xl/_rels/workbook.xml.rels", |element| {
            targets.extend(attribute(element, "Id").zip(attribute(element, "Target")));
        });
        parts.elements("xl/workbook.xml", |element| {
            wants_calculating |= is_set(element, "fullCalcOnLoad");
            let target = attribute(element, "id").and_then(|id| targets.get(&id));
            let part =
                target.map(|target| target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from));
            sheets.extend(attribute(element, "name").zip(part));
        });
        Self { sheets, wants_calculating, ..parts }
    }

    /// Their numbers, in order.
    pub fn hidden_rows(&mut self, sheet: &str) -> Vec<usize> {
        let (mut hidden, mut number) = (Vec::new(), 0usize);
        self.elements(&self.sheets.get(sheet).cloned().unwrap_or_default(), |element| {
            if AsRef::<str>::as_ref(&element.local_name()) == "row" {
                number = attribute(element, "r").and_then(|own| own.parse().ok()).unwrap_or(number.saturating_add(1));
                hidden.extend(is_set(element, "hidden").then_some(number));
            }
        });
        hidden
    }

    fn elements(&mut self, part: &str, mut visit: impl FnMut(&BytesStart)) {
        let Some(part) = self.archive.as_mut().and_then(|archive| archive.by_name(part).ok()) else { return };
        let (mut reader, mut buffer) =
            (Reader::from_reader(BufReader::new(part.take(4 * MAX_BYTES as u64))), Vec::new());
        loop {
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(element) | Event::Empty(element)) => visit(&element),
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|own| AsRef::<str>::as_ref(&own.key.local_name()) == name)?;
    found.normalized_value(XmlVersion::Explicit1_0).ok().map(Into::into)
}

fn is_set(element: &BytesStart, name: &str) -> bool {
    attribute(element, name).is_some_and(|value| value == "1" || value == "true")
}
