//! Writes the JavaScript glue for one wasm module. It builds in a fraction of the time that wasm-bindgen's own
//! command line takes, and Cargo.lock keeps it at the version that the crate links.

use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, folder, name] = arguments.as_slice() else {
        return Err("usage: anchorline-bindgen INPUT.wasm OUTPUT_FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        // The runtime hands over the module itself. A default path would need `import.meta`, which CommonJS lacks.
        .omit_default_module_path(true)
        // Lets the runtime take a fresh instance after a trap.
        .reset_state_function(true)
        .generate(folder)?;
    Ok(())
}
