//! The tiles of a layer, in each of their encodings.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::model::{Data, Layer};
use crate::foreign::Fault;
use crate::tiles::grid::CellRect;
use crate::tiles::maps::model::{SourceTile, checked, too_many_tiles};
use crate::tiles::tile::Tile;

/// `allowance` is how many more tiles the map may have.
pub(super) fn read(layer: &Layer, cell: [i32; 2], allowance: &mut usize) -> Result<Vec<SourceTile>, Fault> {
    let mut painted = Vec::new();
    for chunk in layer.chunks.iter().chain([layer]) {
        let Some(data) = &chunk.data else { continue };
        let count = (chunk.width as usize).saturating_mul(chunk.height as usize);
        *allowance = allowance.checked_sub(count).ok_or_else(too_many_tiles)?;
        let area =
            CellRect { first: [chunk.x as i32, chunk.y as i32], size: [chunk.width as i32, chunk.height as i32] };
        let area = checked(area, cell)?;
        let tiles = match data {
            Data::Tiles(tiles) => tiles,
            Data::Base64(text) => &decode(text, &layer.compression, count)?,
        };
        if tiles.len() != count {
            let message = format!("it has {} tiles, for {} by {} cells", tiles.len(), chunk.width, chunk.height);
            return Err(Fault::new(message, "save it again in Tiled"));
        }
        let cells = area.cells().zip(tiles.iter().map(|&gid| Tile(gid))).filter(|(_, tile)| tile.id() != 0);
        painted.extend(cells.map(|(cell, tile)| SourceTile { cell, shift: [0, 0], tile, alpha: u8::MAX }));
    }
    Ok(painted)
}

fn decode(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Fault> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Fault::new(format!("its tiles cannot be read ({cause})"), "set the map's Tile Layer Format to CSV or zlib")
    };
    let packed = base64::engine::general_purpose::STANDARD.decode(text.split_whitespace().collect::<String>());
    let packed = &packed.map_err(|error| unreadable(&error))?[..];
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| unreadable(&error))?),
        other => return Err(unreadable(&format_args!("they are packed with {other}"))),
    };
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 4).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}
