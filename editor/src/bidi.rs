//! Puts text in right-to-left scripts in reading order.
//!
//! egui shapes all that one font covers in one direction, and lays those runs out from left to right. So this has each
//! right-to-left word shaped by itself, and then moves the words. It works on the drawn frame, which covers every label.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::TextShape;
use egui::epaint::text::{ByteIndex, Glyph, LayoutJob, LayoutSection, Row};
use egui::layers::ShapeIdx;
use egui::{Context, FullOutput, Shape, Ui};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

/// The signs that face the other way in right-to-left text.
const MIRRORED: &str = "()[]{}<>«»";

pub struct ReadingOrder;

impl egui::Plugin for ReadingOrder {
    fn debug_name(&self) -> &'static str {
        "reading order"
    }

    /// Here new glyphs still reach the font texture of this frame.
    fn on_end_pass(&mut self, ui: &mut Ui) {
        for layer in ui.memory(|memory| Vec::from_iter(memory.layer_ids())) {
            let mut found = Vec::new();
            ui.graphics(|graphics| {
                let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries().enumerate());
                found.extend(
                    shapes.filter(|(_, it)| has_right_to_left(&it.shape)).map(|(index, it)| (index, it.clone())),
                );
            });
            for (index, mut clipped) in found {
                for_right_to_left(&mut clipped.shape, &|text| shape_words_apart(ui, text));
                ui.graphics_mut(|graphics| {
                    graphics.entry(layer).set(ShapeIdx(index), clipped.clip_rect, clipped.shape);
                });
            }
        }
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| for_right_to_left(&mut clipped.shape, &reorder));
    }
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

fn has_right_to_left(shape: &Shape) -> bool {
    match shape {
        Shape::Vec(shapes) => shapes.iter().any(has_right_to_left),
        Shape::Text(text) => text.galley.text().contains(is_right_to_left),
        _ => false,
    }
}

fn for_right_to_left(shape: &mut Shape, change: &impl Fn(&mut TextShape)) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| for_right_to_left(shape, change)),
        Shape::Text(text) if text.galley.text().contains(is_right_to_left) => change(text),
        _ => {}
    }
}

fn shape_words_apart(ctx: &Context, text: &mut TextShape) {
    let job = LayoutJob::clone(&text.galley.job);
    let sections = job.sections.iter().flat_map(|section| by_direction(&job.text, section)).collect();
    let [whole, apart] =
        [job.clone(), LayoutJob { sections, ..job }].map(|job| ctx.fonts_mut(|fonts| fonts.layout_job(job)));
    // Any other galley has a selection painted into it, which a new one would lack.
    if Arc::ptr_eq(&whole, &text.galley) {
        text.galley = apart;
    }
}

/// A section, cut before and after each right-to-left word, and each digit that the shaper would take for one.
fn by_direction(text: &str, section: &LayoutSection) -> Vec<LayoutSection> {
    let (ByteIndex(start), ByteIndex(end)) = (section.byte_range.start, section.byte_range.end);
    let (mut parts, mut last_letter) = (vec![section.clone()], None);
    let is_digit = |letter: char| !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::AN | BidiClass::EN);
    let are_apart = |a: char, b: char| is_right_to_left(a) != is_right_to_left(b) || is_digit(a) || is_digit(b);
    let joins_last = |letter: char| matches!(bidi_class(letter), BidiClass::NSM | BidiClass::BN);
    for (offset, letter) in text[start..end].char_indices().filter(|&(_, letter)| !joins_last(letter)) {
        if last_letter.replace(letter).is_some_and(|last| are_apart(last, letter)) {
            let (cut, last) = (ByteIndex(start + offset), parts.len() - 1);
            parts[last].byte_range.end = cut;
            parts.push(LayoutSection { leading_space: 0.0, byte_range: cut..ByteIndex(end), ..section.clone() });
        }
    }
    parts
}

fn reorder(text: &mut TextShape) {
    Arc::make_mut(&mut text.galley).rows.iter_mut().for_each(|placed| reorder_row(Arc::make_mut(&mut placed.row)));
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
        // The default fonts lack these scripts, so one font's signs for a missing letter stand among its own letters.
        let output = ctx.run_ui(egui::RawInput::default(), |ui| _ = ui.label(text));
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
        assert_eq!(seen("room אבג is 12 wide"), "roomגבאis12wide");
        assert_eq!(seen("אבג דה 12"), "12הדגבא");
        assert_eq!(seen("غرفة١٢"), "١٢ةفرغ");
        assert_eq!(seen("hall_2"), "hall_2");
    }
}
