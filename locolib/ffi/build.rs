//! Names the macOS library for where a game keeps it. The linker's default is the path that it was built at.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libloco.dylib");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
