//! Tile maps.

use std::ffi::CString;

use loco::*;
use locolib::Project;
use locolib::tiles::TileKit;

use crate::{assert_fails, open, read};

fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    unsafe { std::slice::from_raw_parts(first, count) }
}

#[test]
fn a_map_from_bytes_is_the_librarys() {
    let (path, mut project) = (CString::new("rooms/crypt.tmx").unwrap(), Project::sample());
    project
        .rooms
        .values_mut()
        .filter(|room| !room.file.is_empty())
        .for_each(|room| room.file = "rooms/crypt.tmx".into());
    let bytes = Project::SAMPLE_FILES[0].1;
    let level = project.generator("crypt").unwrap().generate(5).unwrap();
    let wanted = TileKit::read(&project, |_| Some(bytes.into())).compose(&level).unwrap();
    unsafe {
        let level = loco_level_parse(CString::new(serde_json::to_string(&level).unwrap()).unwrap().as_ptr());
        let bare = loco_tile_kit_read(Some(&open(&project)), std::ptr::null(), 0);
        assert_fails(loco_tile_map_new(bare.as_deref(), level).is_null(), "rooms/crypt.tmx is missing");
        let file = LocoFile { path: path.as_ptr(), bytes: bytes.as_ptr(), length: bytes.len() };
        let map = loco_tile_map_new(loco_tile_kit_read(Some(&open(&project)), &file, 1).as_deref(), level);
        loco_level_free(level);

        assert_eq!((*map).layer_count, wanted.layers().len());
        for (plain, layer) in slice((*map).layers, (*map).layer_count).iter().zip(wanted.layers()) {
            let cells = slice(plain.chunks, plain.chunk_count).iter().flat_map(|chunk| {
                let place = |index: i32| [chunk.column + index % LOCO_CHUNK, chunk.row + index / LOCO_CHUNK];
                (0..).map(place).zip(slice(chunk.cells, (LOCO_CHUNK * LOCO_CHUNK) as usize).iter().copied())
            });
            assert!(cells.filter(|it| it.1 != 0).eq(layer.tiles.iter().map(|(cell, tile)| (cell, tile.0))));
            assert_eq!(read(plain.name), layer.name);
        }
        assert!(
            wanted.bounds().cells().all(|[x, y]| loco_tile_map_ground(map, x, y) == wanted.ground().get([x, y]) as i32)
        );
        assert_eq!(read((*(*map).tilesets).image), "rooms/crypt.png");
        let object = |kind| slice((*map).objects, (*map).object_count).iter().find(|it| read(it.kind) == kind).unwrap();
        assert_eq!((*object("lever").properties).number, f64::from(object("chest").id));
        loco_tile_map_free(map);
    }
}
