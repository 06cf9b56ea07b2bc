//! Puts text in right-to-left scripts in reading order.
//!
//! egui shapes each word rightly, but lays the words out from left to right. This moves them once a frame is drawn,
//! which covers every label at once.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Shape};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The signs that face the other way in right-to-left text.
const MIRRORED: &str = "()[]{}<>«»";

pub struct ReadingOrder;

impl egui::Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| reorder_shape(&mut clipped.shape));
    }
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

fn reorder_shape(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(reorder_shape),
        Shape::Text(text) if text.galley.text().contains(is_right_to_left) => {
            let rows = &mut Arc::make_mut(&mut text.galley).rows;
            rows.iter_mut().for_each(|placed| reorder_row(Arc::make_mut(&mut placed.row)));
        }
        _ => {}
    }
}

/// The glyphs that move together: each right-to-left word, and each other glyph with its accents.
fn pieces(glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let mut pieces = Vec::<Range<usize>>::new();
    for (index, glyph) in glyphs.iter().enumerate() {
        let is_accent = bidi_class(glyph.chr) == BidiClass::NSM;
        match pieces.last_mut() {
            Some(last) if is_accent || [glyphs[last.start].chr, glyph.chr].into_iter().all(is_right_to_left) => {
                last.end += 1;
            }
            _ => pieces.push(index..index + 1),
        }
    }
    pieces
}

fn reorder_row(Row { glyphs, visuals, .. }: &mut Row) {
    let pieces = pieces(glyphs);
    let text: String = pieces.iter().map(|piece| glyphs[piece.start].chr).collect();
    // The editor's own sentences run from left to right, even if they begin with a name.
    let has_words = text.contains(|letter: char| letter.is_alphabetic() && !is_right_to_left(letter));
    let paragraph = ParagraphBidiInfo::new(&text, has_words.then(Level::ltr));
    let levels = paragraph.reordered_levels_per_char(0..text.len());
    let width = |glyphs: &[Glyph]| glyphs.iter().map(|glyph| glyph.advance_width).sum::<f32>();
    let mut left = glyphs.first().map_or(0.0, |first| first.pos.x);
    let mut old = left;
    let lefts: Vec<_> = (pieces.iter().map(|piece| width(&glyphs[piece.clone()])))
        .map(|width| {
            old += width;
            old - width
        })
        .collect();
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let (piece, shift) = (&mut glyphs[pieces[index].clone()], (left - lefts[index]).round());
        left += width(piece);
        for glyph in piece.iter_mut().filter(|glyph| !glyph.uv_rect.is_nothing()) {
            glyph.pos.x += shift;
            let corners = visuals.mesh.vertices.get_mut(glyph.first_vertex as usize..);
            let Some([a, b, c, d, ..]) = corners else { continue };
            if levels[index].is_rtl() && MIRRORED.contains(glyph.chr) {
                (a.uv, b.uv, c.uv, d.uv) = (b.uv, a.uv, d.uv, c.uv);
            }
            [a, b, c, d].into_iter().for_each(|corner| corner.pos.x += shift);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The visible characters of a label, from left to right.
    fn seen(text: &str) -> String {
        let ctx = Context::default();
        ctx.add_plugin(ReadingOrder);
        // A script's own font cuts a text into runs that are shaped apart. With no such font here, sections do that.
        let mut job = egui::text::LayoutJob::default();
        for (shade, letter) in (0..).zip(text.chars()) {
            let format = egui::TextFormat { color: egui::Color32::from_gray(shade), ..Default::default() };
            job.append(&letter.to_string(), 0.0, format);
        }
        let output = ctx.run_ui(egui::RawInput::default(), |ui| _ = ui.label(job.clone()));
        let Shape::Text(shape) = &output.shapes[output.shapes.len() - 1].shape else { panic!("no text") };
        let row = &shape.galley.rows[0].row;
        let mut glyphs: Vec<_> = row.glyphs.iter().filter(|glyph| !glyph.uv_rect.is_nothing()).collect();
        let left = |glyph: &Glyph| row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x;
        glyphs.sort_by(|a, b| left(a).total_cmp(&left(b)));
        let seen = glyphs.iter().map(|glyph| glyph.chr).collect();
        output.drop_without_applying_deltas();
        seen
    }

    #[test]
    fn words_run_from_the_right_and_numbers_and_english_do_not() {
        assert_eq!(seen("א_ב_12"), "12_ב_א");
        assert_eq!(seen("א ב serves"), "באserves");
        assert_eq!(seen("hall_2"), "hall_2");
    }
}
