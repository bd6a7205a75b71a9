//! libFuzzer stops at the first panic. This goes on, and keeps one shrunk input for each line that panics.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};
use std::{fs, panic};

/// Well under the time after which libFuzzer calls an input a hang.
const SHRINKING: Duration = Duration::from_secs(4);

#[derive(Default)]
struct Fault {
    place: String,
    report: String,
}

thread_local! {
    static LAST: Cell<Fault> = Cell::default();
    static KNOWN: RefCell<Vec<String>> = RefCell::default();
    static SHOWN: Cell<Vec<String>> = Cell::default();
}

pub fn catch_panics() {
    panic::set_hook(Box::new(|info| {
        let place = info.location().map_or_else(String::new, |at| format!("{}-{}", at.file(), at.line()));
        let place = place.rsplit("src/").next().unwrap_or_default().trim_start_matches(['.', '/']).replace('/', "-");
        LAST.set(Fault { place, report: info.to_string() });
    }));
}

/// Says what the bytes stand for, for the report of any fault that follows.
pub fn show(texts: &[String]) {
    SHOWN.set(texts.to_vec());
}

fn fault(check: fn(&[u8]), bytes: &[u8]) -> Option<Fault> {
    panic::catch_unwind(|| check(bytes)).err().map(|_| LAST.take())
}

pub fn run(check: fn(&[u8]), bytes: &[u8], folder: impl Fn() -> String) {
    let Some(Fault { place, .. }) = fault(check, bytes) else { return };
    if KNOWN.with_borrow(|known| known.contains(&place)) {
        return;
    }
    let bytes = shrunk(bytes, |shorter| fault(check, shorter).is_some_and(|found| found.place == place));
    let report = fault(check, &bytes).unwrap_or_default().report;
    let texts: String = SHOWN.take().iter().map(|text| format!("{text:?}\n")).collect();
    for (ending, content) in [("input", bytes), ("txt", format!("{report}\n{texts}").into())] {
        fs::write(format!("{}/{place}.{ending}", folder()), content).expect("the findings should be writable");
    }
    KNOWN.with_borrow_mut(|known| known.push(place));
}

/// Cuts out ever shorter stretches for as long as the fault stays.
fn shrunk(bytes: &[u8], still_fails: impl Fn(&[u8]) -> bool) -> Vec<u8> {
    let (mut bytes, start) = (bytes.to_vec(), Instant::now());
    let mut stretch = bytes.len() / 2;
    while stretch > 0 {
        let mut at = 0;
        while at + stretch <= bytes.len() && start.elapsed() < SHRINKING {
            let shorter = [&bytes[..at], &bytes[at + stretch..]].concat();
            if still_fails(&shorter) { bytes = shorter } else { at += stretch.div_ceil(4) }
        }
        stretch = stretch * 3 / 4;
    }
    bytes
}
