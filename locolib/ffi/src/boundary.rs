//! What every call does at the boundary: errors, panics, nulls and strings.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

/// Rises whenever a function or a struct of this interface changes.
pub const LOCO_ABI: u32 = 2;

/// What a function that returns a number gives when it fails.
pub const LOCO_ERROR: i32 = -1;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The `LOCO_ABI` that the library was built with. Compare it with the header's.
#[unsafe(no_mangle)]
pub extern "C" fn loco_abi() -> u32 {
    LOCO_ABI
}

/// Why the last call that failed on this thread did, or "". It lasts until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn loco_last_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Frees a string that the library returned as `char *`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn loco_string_free(string: *mut c_char) {
    if !string.is_null() {
        // SAFETY: it came from `owned`.
        drop(unsafe { CString::from_raw(string) });
    }
}

/// A type that has a value for "this call failed".
pub(crate) trait Fails {
    const FAILED: Self;
}

impl Fails for i32 {
    const FAILED: Self = LOCO_ERROR;
}

impl Fails for f64 {
    const FAILED: Self = LOCO_ERROR as f64;
}

impl<T> Fails for *mut T {
    const FAILED: Self = ptr::null_mut();
}

impl<T> Fails for Option<Box<T>> {
    const FAILED: Self = None;
}

/// Runs the body of a call. An error or a panic becomes the failed value and the thread's last error.
#[inline]
pub(crate) fn guard<T: Fails>(body: impl FnOnce() -> Result<T>) -> T {
    let message = match catch_unwind(AssertUnwindSafe(|| body().map_err(|error| error.to_string()))) {
        Ok(Ok(value)) => return value,
        Ok(Err(message)) => message,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            format!("a fault in locolib: {}; free the handles of this call, and report it", cause.unwrap_or("a panic"))
        }
    };
    // While a thread ends there is nowhere to keep it.
    let _ = LAST_ERROR.try_with(|error| error.replace(c_string(message)));
    T::FAILED
}

/// The same for a call that makes a handle.
pub(crate) fn handle<T>(body: impl FnOnce() -> Result<T>) -> Option<Box<T>> {
    guard(|| Ok(Some(Box::new(body()?))))
}

/// The argument called `name`, unless it is null.
#[inline]
pub(crate) fn given<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| format!("`{name}` is NULL").into())
}

/// The member of a C enum that `number` stands for. C can pass any number, which a Rust enum must never hold.
#[inline]
pub(crate) fn member<T: Clone>(members: &[T], number: i32, name: &str) -> Result<T> {
    let found = usize::try_from(number).ok().and_then(|index| members.get(index));
    found.cloned().ok_or_else(|| format!("{number} is not a {name}").into())
}

/// The string argument called `name`.
pub(crate) unsafe fn text<'a>(string: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the caller passes null or a string that ends in a NUL.
    let string = given((!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }), name)?;
    string.to_str().map_err(|_| format!("`{name}` is not UTF-8").into())
}

/// The array argument called `name`. An empty one may be null.
pub(crate) unsafe fn items<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller passes null or that many items.
    given((!first.is_null()).then(|| unsafe { std::slice::from_raw_parts(first, count) }), name)
}

/// Puts as many of `all` in the caller's array as fit, and gives how many there are.
pub(crate) unsafe fn fill<T>(out: *mut T, capacity: usize, all: impl IntoIterator<Item = T>) -> Result<i32> {
    given((capacity == 0 || !out.is_null()).then_some(()), "out")?;
    let mut count = 0;
    for item in all {
        if count < capacity {
            // SAFETY: the caller has room for `capacity` items.
            unsafe { out.add(count).write(item) };
        }
        count += 1;
    }
    Ok(count.try_into()?)
}

/// A NUL would cut the text short, so it becomes U+FFFD.
pub(crate) fn c_string(text: impl Into<String>) -> CString {
    let text = text.into();
    CString::new(if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text }).unwrap_or_default()
}

/// A string for the caller to free.
pub(crate) fn owned(text: String) -> *mut c_char {
    c_string(text).into_raw()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(guard::<i32>(|| panic!("room {}", std::hint::black_box(7))), LOCO_ERROR);
        // SAFETY: the library gives a string that ends in a NUL.
        let error = unsafe { text(loco_last_error(), "error") }.unwrap();
        assert!(error.starts_with("a fault in locolib: room 7"), "{error}");
    }
}
