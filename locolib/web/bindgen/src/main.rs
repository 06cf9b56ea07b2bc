//! `wasm-bindgen --target web MODULE --out-dir FOLDER`, without the test runner and web server that its CLI builds.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("name a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
