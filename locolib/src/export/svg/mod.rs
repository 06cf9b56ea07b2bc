//! Pictures: the plan of a level, and the timeline of a mission's waves.

pub(super) mod level;
mod timeline;

use super::text::{Xml, put};
use crate::palette::{Colour, Palette};

pub(super) struct Svg;

const COLOURS: Palette = Palette::DARK;
/// The space around a picture, and that which the heading takes, in pixels.
const MARGIN: f64 = 32.0;
const HEADING: f64 = 84.0;

/// Opens a picture, with its background and heading.
fn begin([width, height]: [f64; 2], title: &str, subtitle: &str) -> String {
    let (Palette { canvas, text, weak, .. }, title) = (COLOURS, Xml(title));
    let mut out = String::from(r#"<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="13""#);
    put!(out, " width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\">\n");
    put!(out, "<title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"{canvas}\"/>\n");
    put!(out, "<text x=\"{MARGIN}\" y=\"40\" font-size=\"20\" font-weight=\"bold\" fill=\"{text}\">{title}</text>\n");
    put!(out, "<text x=\"{MARGIN}\" y=\"61\" fill=\"{weak}\">{}</text>\n", Xml(subtitle));
    out
}

/// What the colours mean, laid out in rows.
struct Legend {
    /// Each with its offset from the top left corner.
    entries: Vec<(String, Colour, [f64; 2])>,
}

impl Legend {
    const ROW: f64 = 22.0;

    fn new(entries: impl IntoIterator<Item = (String, Colour)>, picture_width: f64) -> Self {
        let [mut x, mut y] = [0.0; 2];
        let entries = entries.into_iter().map(|(label, colour)| {
            let width = 36.0 + 7.5 * label.chars().count() as f64;
            if x > 0.0 && x + width > picture_width - 2.0 * MARGIN {
                (x, y) = (0.0, y + Self::ROW);
            }
            x += width;
            (label, colour, [x - width, y])
        });
        Self { entries: entries.collect() }
    }

    fn height(&self) -> f64 {
        self.entries.last().map_or(0.0, |(.., [_, y])| y + Self::ROW) + 12.0
    }

    /// The legend from `top` down, and the end of the picture.
    fn end(&self, top: f64) -> String {
        let mut out = String::new();
        for (label, colour, [x, y]) in &self.entries {
            let (x, y) = (MARGIN + x, top + y);
            put!(out, "<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"12\" height=\"12\" rx=\"2\" fill=\"{colour}\"/>");
            put!(
                out,
                "<text x=\"{:.0}\" y=\"{:.0}\" fill=\"{}\">{}</text>\n",
                x + 18.0,
                y + 11.0,
                COLOURS.weak,
                Xml(label)
            );
        }
        out + "</svg>\n"
    }
}
