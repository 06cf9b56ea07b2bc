//! Draws with OpenGL 3.3 or WebGL 2, into a picture that is kept until what it shows changes.

#![expect(
    unsafe_code,
    reason = "every OpenGL call is; each object here is made by, and used with, the window's one context"
)]

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use bytemuck::cast_slice;
use eframe::egui_glow::{Painter, ShaderVersion};
use eframe::glow::{self, Context, HasContext};
use egui::{Color32, PaintCallbackInfo};
use glam::{Mat4, Vec3};
use locolib::models::{Primitive, Texture};

use super::drawing::Place;
use super::{Drawing, Same};

/// The inputs of the vertex shader, by location: four for a vertex, then the rows of a [`Place`].
const INPUTS: [&str; 8] = ["position", "normal", "coordinates", "paint", "row_x", "row_y", "row_z", "facts"];
/// Meshes that are out of use stay until there are this many, since the next seed will want most of them.
const SPARE_MESHES: usize = 256;

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    pub drawing: Same<Drawing>,
    pub matrix: Mat4,
    pub eye: Vec3,
    pub cut: f32,
    pub lit: f32,
    pub heat: f32,
    /// The background, the lit room and the most intense one.
    pub colours: [Color32; 3],
}

/// It is set up when it first paints.
#[derive(Default)]
pub(super) struct Gpu(Option<Result<Renderer, String>>);

impl Gpu {
    pub fn fault(&self) -> Option<&str> {
        self.0.as_ref()?.as_ref().err().map(String::as_str)
    }

    pub fn paint(&mut self, painter: &Painter, info: &PaintCallbackInfo, frame: &Frame) {
        if let Ok(renderer) = self.0.get_or_insert_with(|| Renderer::new(painter.gl()))
            && let Err(fault) = renderer.paint(painter, info, frame)
        {
            self.0 = Some(Err(fault));
        }
    }
}

/// A mesh on the graphics card.
struct Uploaded {
    /// One for each primitive.
    arrays: Vec<glow::VertexArray>,
    places: glow::Buffer,
    buffers: Vec<glow::Buffer>,
}

struct Renderer {
    program: glow::Program,
    picture: glow::Framebuffer,
    /// The picture's colour and its depth.
    layers: [glow::Renderbuffer; 2],
    /// What the picture shows, and its size.
    shown: Option<(Frame, [i32; 2])>,
    meshes: HashMap<u64, Uploaded>,
    textures: HashMap<u64, glow::Texture>,
}

impl Renderer {
    fn new(gl: &Context) -> Result<Self, String> {
        let version = ShaderVersion::get(gl);
        if !version.is_new_shader_interface() {
            return Err("it needs OpenGL 3.3".into());
        }
        unsafe {
            let program = gl.create_program()?;
            let sources = [
                (glow::VERTEX_SHADER, include_str!("solid.vert")),
                (glow::FRAGMENT_SHADER, include_str!("solid.frag")),
            ];
            for (kind, source) in sources {
                let shader = gl.create_shader(kind)?;
                gl.shader_source(shader, &format!("{}{source}", version.version_declaration()));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(gl.get_shader_info_log(shader));
                }
                gl.attach_shader(program, shader);
            }
            (0..).zip(INPUTS).for_each(|(location, name)| gl.bind_attrib_location(program, location, name));
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program));
            }
            let (picture, layers) = (gl.create_framebuffer()?, [gl.create_renderbuffer()?, gl.create_renderbuffer()?]);
            Ok(Self { program, picture, layers, shown: None, meshes: HashMap::new(), textures: HashMap::new() })
        }
    }

    fn paint(&mut self, painter: &Painter, info: &PaintCallbackInfo, frame: &Frame) -> Result<(), String> {
        let (gl, area) = (painter.gl(), info.viewport_in_pixels());
        let size @ [width, height] = [area.width_px.max(1), area.height_px.max(1)];
        let shown = self.shown.replace((frame.clone(), size));
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.picture)) };
        if shown.as_ref().is_none_or(|(_, earlier)| *earlier != size) {
            self.resize(gl, size);
        }
        let is_new = shown.as_ref().is_none_or(|(earlier, _)| earlier.drawing != frame.drawing);
        let uploaded = if is_new { self.upload(gl, &frame.drawing.0) } else { Ok(()) };
        if uploaded.is_ok() && shown != self.shown {
            self.draw(gl, frame, size);
        }
        let (left, bottom) = (area.left_px, area.from_bottom_px);
        unsafe {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, painter.intermediate_fbo());
            let (right, top) = (left + width, bottom + height);
            gl.blit_framebuffer(0, 0, width, height, left, bottom, right, top, glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, painter.intermediate_fbo());
        }
        uploaded
    }

    fn resize(&self, gl: &Context, [width, height]: [i32; 2]) {
        let uses = [(glow::RGBA8, glow::COLOR_ATTACHMENT0), (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)];
        for (layer, (format, attachment)) in self.layers.into_iter().zip(uses) {
            unsafe {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(layer));
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(layer));
            }
        }
    }

    /// Sends the places of every mesh, and the meshes and textures that are new.
    fn upload(&mut self, gl: &Context, drawing: &Drawing) -> Result<(), String> {
        if self.meshes.len() > drawing.batches.len() + SPARE_MESHES {
            let used: HashSet<_> = drawing.batches.iter().map(|batch| batch.mesh.digest).collect();
            for (_, Uploaded { arrays, places, buffers }) in self.meshes.extract_if(|digest, _| !used.contains(digest))
            {
                arrays.into_iter().for_each(|array| unsafe { gl.delete_vertex_array(array) });
                buffers.into_iter().chain([places]).for_each(|buffer| unsafe { gl.delete_buffer(buffer) });
            }
        }
        let gone = self.textures.extract_if(|digest, _| !drawing.shelf.pixels.contains_key(digest));
        gone.for_each(|(_, texture)| unsafe { gl.delete_texture(texture) });
        for batch in &drawing.batches {
            if let Entry::Vacant(entry) = self.meshes.entry(batch.mesh.digest) {
                let mut mesh =
                    Uploaded { arrays: Vec::new(), places: unsafe { gl.create_buffer() }?, buffers: Vec::new() };
                batch.mesh.primitives.iter().try_for_each(|primitive| mesh.add(gl, primitive))?;
                entry.insert(mesh);
            }
            unsafe {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.meshes[&batch.mesh.digest].places));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, cast_slice(&batch.places), glow::STATIC_DRAW);
            }
            for texture in batch.mesh.primitives.iter().filter_map(|primitive| primitive.material.texture()) {
                let digest = texture.image.digest;
                if let Some(pixels) = drawing.shelf.pixels.get(&digest).filter(|_| !self.textures.contains_key(&digest))
                {
                    self.textures.insert(digest, upload_texture(gl, texture, pixels)?);
                }
            }
        }
        Ok(())
    }

    fn draw(&self, gl: &Context, frame: &Frame, [width, height]: [i32; 2]) {
        let [[red, green, blue, _], accent, hot] = frame.colours.map(|colour| colour.to_normalized_gamma_f32());
        unsafe {
            let uniform = |name: &str| gl.get_uniform_location(self.program, name);
            [glow::SCISSOR_TEST, glow::BLEND].into_iter().for_each(|feature| gl.disable(feature));
            gl.enable(glow::DEPTH_TEST);
            gl.viewport(0, 0, width, height);
            gl.clear_color(red, green, blue, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.use_program(Some(self.program));
            gl.uniform_matrix_4_f32_slice(uniform("matrix").as_ref(), false, &frame.matrix.to_cols_array());
            let (eye, look) = (frame.eye.to_array(), [frame.cut, frame.lit, frame.heat]);
            for (name, value) in [("eye", &eye[..]), ("look", &look), ("accent", &accent[..3]), ("hot", &hot[..3])] {
                gl.uniform_3_f32_slice(uniform(name).as_ref(), value);
            }
            let (colour, facts) = (uniform("colour"), uniform("material"));
            for batch in &frame.drawing.0.batches {
                for (primitive, &array) in batch.mesh.primitives.iter().zip(&self.meshes[&batch.mesh.digest].arrays) {
                    let material = &primitive.material;
                    let texture = material.texture().and_then(|texture| self.textures.get(&texture.image.digest));
                    gl.bind_texture(glow::TEXTURE_2D, texture.copied());
                    gl.uniform_4_f32_slice(colour.as_ref(), &material.colour());
                    let flags = [texture.is_some(), material.is_double_sided(), material.has_holes()];
                    gl.uniform_3_f32_slice(facts.as_ref(), &flags.map(f32::from));
                    gl.bind_vertex_array(Some(array));
                    // These stand in for the normals and the colours of a primitive that has none.
                    gl.vertex_attrib_3_f32(1, 0.0, 0.0, 0.0);
                    gl.vertex_attrib_4_f32(3, 1.0, 1.0, 1.0, 1.0);
                    let (corners, uses) = (primitive.indices.len() as i32, batch.places.len() as i32);
                    gl.draw_elements_instanced(glow::TRIANGLES, corners, glow::UNSIGNED_INT, 0, uses);
                }
            }
            gl.bind_vertex_array(None);
            gl.disable(glow::DEPTH_TEST);
            gl.enable(glow::SCISSOR_TEST);
        }
    }
}

impl Uploaded {
    fn add(&mut self, gl: &Context, primitive: &Primitive) -> Result<(), String> {
        let (Primitive { positions, normals, colours, indices, .. }, coordinates) =
            (primitive, primitive.texture_coordinates());
        let data = [
            (positions.as_flattened(), 3),
            (normals.as_flattened(), 3),
            (coordinates.as_flattened(), 2),
            (colours.as_flattened(), 4),
        ];
        unsafe {
            let array = gl.create_vertex_array()?;
            self.arrays.push(array);
            gl.bind_vertex_array(Some(array));
            let mut fill = |target: u32, bytes: &[u8]| {
                self.buffers.push(gl.create_buffer()?);
                gl.bind_buffer(target, self.buffers.last().copied());
                gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
                Ok::<_, String>(())
            };
            fill(glow::ELEMENT_ARRAY_BUFFER, cast_slice(indices))?;
            for (location, (numbers, width)) in (0..).zip(data).filter(|(_, (numbers, _))| !numbers.is_empty()) {
                fill(glow::ARRAY_BUFFER, cast_slice(numbers))?;
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, width, glow::FLOAT, false, 0, 0);
            }
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.places));
            for (location, offset) in (4..).zip((0..size_of::<Place>()).step_by(size_of::<[f32; 4]>())) {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, size_of::<Place>() as i32, offset as i32);
                gl.vertex_attrib_divisor(location, 1);
            }
            gl.bind_vertex_array(None);
        }
        Ok(())
    }
}

fn upload_texture(gl: &Context, texture: &Texture, pixels: &image::RgbaImage) -> Result<glow::Texture, String> {
    let (width, height, data) =
        (pixels.width() as i32, pixels.height() as i32, glow::PixelUnpackData::Slice(Some(pixels)));
    let enlarged = if texture.is_pixelated() { glow::NEAREST } else { glow::LINEAR };
    unsafe {
        let made = gl.create_texture()?;
        gl.bind_texture(glow::TEXTURE_2D, Some(made));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA8 as i32,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            data,
        );
        gl.generate_mipmap(glow::TEXTURE_2D);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR as i32);
        gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, enlarged as i32);
        Ok(made)
    }
}
