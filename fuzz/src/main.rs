//! Coverage-guided fuzzing. All targets share one program, so that there is one build; `FUZZ_TARGET` names one.
#![no_main]

mod findings;
mod input;
#[path = "../../tests/rust/laws.rs"]
mod laws;
mod texts;
mod word;

use std::sync::LazyLock;
use std::{env, fs};

struct Target {
    name: &'static str,
    /// Panics if the input shows a fault.
    check: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
}

const TARGETS: &[Target] = &[
    Target { name: "documents", check: texts::documents, seeds: input::seeds },
    Target { name: "patch", check: texts::patch, seeds: texts::patch_seeds },
    Target { name: "decode", check: texts::decoding, seeds: texts::decoding_seeds },
    Target { name: "diff", check: texts::diff, seeds: input::seeds },
    Target { name: "compare", check: texts::comparison, seeds: input::seeds },
    Target { name: "merge", check: texts::merge, seeds: input::seeds },
    Target { name: "docx", check: word::xml, seeds: word::xml_seeds },
    Target { name: "zip", check: word::zip, seeds: word::zip_seeds },
];

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET should name a target")
});

/// `FUZZ_FOLDER` holds the target's `corpus` and `findings`.
fn folder(name: &str) -> String {
    format!("{}/{name}", env::var("FUZZ_FOLDER").expect("FUZZ_FOLDER should be set"))
}

fn start() {
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(folder(&format!("corpus/seed-{index}")), seed).expect("the corpus should be writable");
    }
    findings::catch_panics();
}

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| findings::run(TARGET.check, bytes, || folder("findings")));
