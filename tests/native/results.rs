//! Reads a JSON list of cases, each two texts or three, and writes what the native crate finds in them, with UTF-16
//! offsets. `tests/browser/hosts-agree.test.mjs` lays out the package's results in the same way.

use anchorline::{
    Change, Doc, Edit, Relabelled, ResolveOptions, Span, compare, diff, merge, parse_pair, resolve, revisions,
};
use serde_json::{Value, json};
use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The UTF-16 offset of each byte of a text, and of its end.
struct Units(Vec<usize>);

impl Units {
    fn of(text: &str) -> Self {
        let mut units = vec![0];
        for character in text.chars() {
            let after = units[units.len() - 1] + character.len_utf16();
            units.resize(units.len() + character.len_utf8(), after);
        }
        Self(units)
    }

    fn span(&self, span: Span) -> Value {
        json!({ "start": self.0[span.start], "end": self.0[span.end] })
    }

    fn doc(&self, doc: &Doc) -> Value {
        let blocks =
            doc.blocks.iter().map(|b| json!([self.span(b.span), b.kind, b.label, self.0[b.body_start], b.level]));
        json!([doc.format, Value::from_iter(blocks)])
    }
}

fn of_pair(old: &str, new: &str) -> Result<Value> {
    let [a, b] = [old, new].map(Units::of);
    let offsets = |Change { old, new }: Change| [a.0[old.start], a.0[old.end], b.0[new.start], b.0[new.end]];
    let edits = |edits: &[Edit]| Value::from_iter(edits.iter().map(|edit| json!([offsets(edit.change), edit.about])));
    let diff = diff(old, new, &Default::default())?;
    let (old, new) = parse_pair(old, new, &Default::default())?;
    let found = compare(&old, &new, &Default::default())?;
    let matches = found.matches.iter().map(|m| {
        let [old, new] = [&m.old, &m.new].map(|blocks| Value::from_iter(blocks.clone()));
        json!([m.kind, old, new, m.moved, m.renumbered, m.restyled, edits(&m.changes)])
    });
    let moves = found.moves.iter().map(|m| json!([m.level, a.span(m.old), b.span(m.new), edits(&m.changes)]));
    let references = found.references.iter().map(|r| json!([b.span(r.span), r.status, r.should_be]));
    let revisions = revisions(&old, &new, &found)?;
    let resolved = |step, renumber| {
        let mut options = ResolveOptions::default();
        options.renumber = renumber;
        resolve(&old, &new, &found, &Vec::from_iter((0..revisions.len()).step_by(step)), &options)
    };
    Ok(json!({
        "revisions": Value::from_iter(revisions.iter().map(|r| json!([r.kind, a.span(r.old), b.span(r.new)]))),
        "resolved": [resolved(2, true)?, resolved(3, true)?, resolved(2, false)?],
        "diff": Vec::from_iter(diff.changes.into_iter().map(offsets)),
        "docs": [a.doc(&old), b.doc(&new)],
        "matches": Value::from_iter(matches),
        "moves": Value::from_iter(moves),
        "references": Value::from_iter(references),
        "approximate": [diff.approximate, found.approximate],
    }))
}

fn of_triple(base: &str, ours: &str, theirs: &str) -> Result<Value> {
    let result = merge(base, ours, theirs, &Default::default())?;
    let [base, ours, theirs, merged] = [base, ours, theirs, &result.text].map(Units::of);
    let conflicts = result.conflicts.iter().map(|c| {
        json!({
            "base": base.span(c.base),
            "ours": ours.span(c.ours),
            "theirs": theirs.span(c.theirs),
            "merged": merged.span(c.merged),
            "group": c.group,
        })
    });
    let relabelled = |r: &Relabelled| json!({ "start": merged.0[r.start], "end": merged.0[r.end], "was": r.was });
    Ok(json!({
        "text": result.text,
        "conflicts": Value::from_iter(conflicts),
        "review": Value::from_iter(result.review.iter().map(|&span| merged.span(span))),
        "relabelled": Value::from_iter(result.relabelled.iter().map(relabelled)),
        "approximate": result.approximate,
    }))
}

fn main() -> Result<()> {
    let cases: Vec<Vec<String>> = serde_json::from_str(&std::io::read_to_string(std::io::stdin())?)?;
    let results = cases.iter().map(|texts| match &texts[..] {
        [old, new] => of_pair(old, new),
        [base, ours, theirs] => of_triple(base, ours, theirs),
        _ => Err("a case is two texts or three".into()),
    });
    println!("{}", serde_json::to_string(&results.collect::<Result<Vec<_>>>()?)?);
    Ok(())
}
