//! The bytes and the numbers that a glTF file refers to.

use std::borrow::Cow;
use std::path::Path;

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};

use super::fault::{damaged, item};
use super::limits::NUMBERS;
use super::uri::fetch;
use crate::foreign::Fault;

pub(super) struct Buffers<'a> {
    root: &'a Root,
    bytes: Vec<Cow<'a, [u8]>>,
    /// How many numbers have been read or copied.
    pub numbers: u64,
}

impl<'a> Buffers<'a> {
    /// `own` is the binary chunk of a GLB file.
    pub fn new(root: &'a Root, own: Option<&'a [u8]>, folder: &Path) -> Result<Self, Fault> {
        let bytes = root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => fetch(uri, folder).map(Cow::Owned),
            None => Ok(own.unwrap_or_default().into()),
        });
        Ok(Self { root, bytes: bytes.collect::<Result<_, _>>()?, numbers: 0 })
    }

    /// A view's bytes from `offset`, and its stride.
    pub fn view(&self, index: Index<View>, offset: u64) -> Result<(&[u8], Option<usize>), Fault> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let size = |number: u64| usize::try_from(number).ok();
        let bytes = || {
            let rest = self.bytes.get(view.buffer.value())?.get(size(view.byte_offset.unwrap_or_default().0)?..)?;
            rest.get(size(offset)?..size(view.byte_length.0)?)
        };
        let bytes = bytes().ok_or_else(|| damaged(format_args!("buffer view {index} passes the end of its buffer")))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    /// The elements of an accessor. Where they have fewer than `N` components, the rest are 1.
    pub fn floats<const N: usize>(&mut self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Fault> {
        let elements = self.elements(index, |number| number as f32)?;
        if elements.as_flattened().iter().any(|number| !number.is_finite()) {
            return Err(damaged(format_args!("accessor {index} holds a number that is not finite")));
        }
        Ok(elements)
    }

    /// The same for what only shades a mesh. Exporters leave NaN in the tangents of flat triangles, which becomes 0.
    pub fn shading<const N: usize>(&mut self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Fault> {
        self.elements(index, |number| if number.is_finite() { number as f32 } else { 0.0 })
    }

    pub fn indices(&mut self, index: Index<Accessor>) -> Result<Vec<u32>, Fault> {
        Ok(self.elements::<_, 1>(index, |number| number as u32)?.into_flattened())
    }

    fn elements<T: Copy, const N: usize>(
        &mut self,
        index: Index<Accessor>,
        cast: fn(f64) -> T,
    ) -> Result<Vec<[T; N]>, Fault> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let misfit = || damaged(format_args!("accessor {index} does not fit its data"));
        let (Checked::Valid(component), Checked::Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(misfit());
        };
        NUMBERS.add(&mut self.numbers, accessor.count.0.saturating_mul(N as u64))?;
        let (kind, width, count) = (component.0, shape.multiplicity(), accessor.count.0 as usize);
        // Only a colour may lack a component: its alpha.
        if width != N && (width, N) != (3, 4) {
            return Err(misfit());
        }
        let element = |bytes: &[u8]| {
            let mut numbers = bytes.chunks_exact(kind.size()).map(|bytes| number(bytes, kind, accessor.normalized));
            std::array::from_fn(|_| cast(numbers.next().unwrap_or(1.0)))
        };
        let rows = |view, offset, count: usize, size: usize| {
            let (bytes, stride) = self.view(view, offset)?;
            let stride = stride.unwrap_or(size).max(size);
            let held = bytes.len().checked_sub(size).map_or(0, |rest| rest / stride + 1);
            if held < count { Err(misfit()) } else { Ok(bytes.chunks(stride).take(count).map(move |row| &row[..size])) }
        };
        let mut elements = match accessor.buffer_view {
            Some(view) => rows(view, accessor.byte_offset.unwrap_or_default().0, count, width * kind.size())?
                .map(element)
                .collect(),
            None => vec![[cast(0.0); N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(place) = sparse.indices.component_type else { return Err(misfit()) };
            let count = sparse.count.0 as usize;
            let places = rows(sparse.indices.buffer_view, sparse.indices.byte_offset.0, count, place.0.size())?;
            let values = rows(sparse.values.buffer_view, sparse.values.byte_offset.0, count, width * kind.size())?;
            for (at, value) in places.zip(values) {
                *elements.get_mut(number(at, place.0, false) as usize).ok_or_else(misfit)? = element(value);
            }
        }
        Ok(elements)
    }
}

fn number(bytes: &[u8], kind: ComponentType, normalized: bool) -> f64 {
    let (whole, greatest): (f64, f64) = match kind {
        ComponentType::F32 => return bytemuck::pod_read_unaligned::<f32>(bytes).into(),
        ComponentType::U32 => return bytemuck::pod_read_unaligned::<u32>(bytes).into(),
        ComponentType::U16 => (bytemuck::pod_read_unaligned::<u16>(bytes).into(), u16::MAX.into()),
        ComponentType::I16 => (bytemuck::pod_read_unaligned::<i16>(bytes).into(), i16::MAX.into()),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
    };
    if normalized { (whole / greatest).max(-1.0) } else { whole }
}
