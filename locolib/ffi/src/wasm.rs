//! A host of the WebAssembly module has no allocator for the module's memory, and needs one to pass strings.

/// `length` bytes, set to 0.
#[unsafe(no_mangle)]
pub extern "C" fn loco_alloc(length: usize) -> *mut u8 {
    Box::into_raw(vec![0u8; length].into_boxed_slice()).cast()
}

/// Frees what `loco_alloc` gave for the same `length`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_dealloc(bytes: *mut u8, length: usize) {
    // SAFETY: they came from `loco_alloc`.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes, length)) });
}
