//! Colours, spacing and fonts, named once for both themes.

use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, Theme, Visuals, vec2};
use locolib::palette::{Colour, Palette};
use locolib::problem::Severity;
use locolib::rooms::Group;

/// The space between things that belong together.
pub const GAP: f32 = 6.0;
/// The space around a panel's content, and between groups.
pub const MARGIN: f32 = 10.0;
/// The height of a button, a field or a row of a list.
pub const ROW: f32 = 22.0;
/// The corner radius of buttons, fields and cards.
pub const RADIUS: f32 = 4.0;
/// Text on a canvas.
pub const CANVAS_FONT: FontId = FontId::proportional(12.0);

/// The colours of one theme.
#[derive(Clone, Copy, Debug)]
pub struct Colours {
    /// Behind panels.
    pub panel: Color32,
    /// Behind a canvas.
    pub canvas: Color32,
    /// Behind a card, a menu or a dialog.
    pub card: Color32,
    /// A button or a field at rest.
    pub control: Color32,
    /// Borders and the coarse grid.
    pub line: Color32,
    /// The fine grid.
    pub grid: Color32,
    /// Text.
    pub text: Color32,
    /// Labels, units and hints.
    pub weak: Color32,
    /// The selection, and the main action.
    pub accent: Color32,
    /// Calm rooms.
    pub passive: Color32,
    /// Intense rooms.
    pub aggressive: Color32,
    /// Offshoot rooms.
    pub special: Color32,
    /// Doors.
    pub door: Color32,
    /// Keys, locks and markers.
    pub key: Color32,
    /// What went well.
    pub good: Color32,
    /// Warnings.
    pub warning: Color32,
    /// Errors.
    pub error: Color32,
}

/// A colour of the library's palette.
pub const fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const DARK: Colours = Colours {
    panel: hex(0x1e2127),
    canvas: colour(Palette::DARK.canvas),
    card: hex(0x272b33),
    control: hex(0x333842),
    line: hex(0x363b45),
    grid: hex(0x1e2127),
    text: colour(Palette::DARK.text),
    weak: colour(Palette::DARK.weak),
    accent: hex(0x8fa2ff),
    passive: colour(Palette::DARK.passive),
    aggressive: colour(Palette::DARK.aggressive),
    special: colour(Palette::DARK.special),
    door: colour(Palette::DARK.door),
    key: colour(Palette::DARK.key),
    good: hex(0x5fd6a8),
    warning: hex(0xf2c14e),
    error: hex(0xff7b7b),
};

const LIGHT: Colours = Colours {
    panel: hex(0xf1f2f5),
    canvas: colour(Palette::LIGHT.canvas),
    card: hex(0xffffff),
    control: hex(0xdfe2e8),
    line: hex(0xcdd1da),
    grid: hex(0xeef0f4),
    text: colour(Palette::LIGHT.text),
    weak: colour(Palette::LIGHT.weak),
    accent: hex(0x4053d6),
    passive: colour(Palette::LIGHT.passive),
    aggressive: colour(Palette::LIGHT.aggressive),
    special: colour(Palette::LIGHT.special),
    door: colour(Palette::LIGHT.door),
    key: colour(Palette::LIGHT.key),
    good: hex(0x00875f),
    warning: hex(0x946200),
    error: hex(0xc62828),
};

impl Colours {
    /// The colours of the theme in use.
    pub fn of(ctx: &egui::Context) -> &'static Self {
        Self::in_theme(ctx.theme())
    }

    fn in_theme(theme: Theme) -> &'static Self {
        match theme {
            Theme::Dark => &DARK,
            Theme::Light => &LIGHT,
        }
    }

    /// Cool for passive, warm for aggressive.
    pub fn group(&self, group: Group) -> Color32 {
        match group {
            Group::Passive => self.passive,
            Group::Aggressive => self.aggressive,
        }
    }

    /// The colour of a problem.
    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
        }
    }

    /// A quiet, opaque fill for a shape whose outline is `colour`.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.canvas.lerp_to_gamma(colour, 0.28)
    }

    /// Behind a selected row or button.
    pub fn selected(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.26)
    }
}

/// Gives a context both themes and the icon font.
pub(crate) fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let mut icons = egui::FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES);
    icons.tweak.y_offset_factor = 0.12;
    fonts.font_data.insert("icons".into(), icons.into());
    // The monospace font has the arrows and signs that the text font lacks.
    fonts.families.entry(FontFamily::Proportional).or_default().splice(1..1, ["icons".into(), "Hack".into()]);
    ctx.set_fonts(fonts);

    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            for (text, size) in [(TextStyle::Small, 11.5), (TextStyle::Body, 13.5), (TextStyle::Button, 13.5)] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(18.0));
            style.spacing.item_spacing = vec2(GAP, 4.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            style.spacing.interact_size = vec2(ROW, ROW);
            style.spacing.menu_margin = Margin::same(GAP as i8);
            style.spacing.tooltip_width = 320.0;
            style.spacing.combo_height = 320.0;
            style.spacing.scroll.dormant_handle_opacity = 0.35;
            style.spacing.scroll.floating_allocated_width = 4.0;
            style.spacing.icon_width = 16.0;
            style.interaction.selectable_labels = false;
            style.interaction.tooltip_delay = 0.35;
            paint(&mut style.visuals, Colours::in_theme(theme));
        });
    }
}

fn paint(visuals: &mut Visuals, colours: &Colours) {
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.card;
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.faint_bg_color = colours.card;
    visuals.extreme_bg_color = colours.canvas;
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.selection.bg_fill = colours.selected();
    visuals.selection.stroke = Stroke::new(1.0, colours.text);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colours.accent;

    let widgets = &mut visuals.widgets;
    let lit = colours.control.lerp_to_gamma(colours.text, 0.1);
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, colours.panel, colours.line),
        (&mut widgets.inactive, colours.control, lit),
        (&mut widgets.hovered, lit, lit),
        (&mut widgets.open, lit, lit),
        (&mut widgets.active, lit, colours.accent),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, border);
        widget.fg_stroke.color = colours.text;
        widget.corner_radius = CornerRadius::from(RADIUS);
        widget.expansion = 0.0;
    }
}
