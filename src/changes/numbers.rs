//! The labels and references of both versions, as what it takes to write them for any choice of blocks.

use super::conditions::Condition;
use crate::document::renumber::{Count, Script, Tally};
use crate::lists::{Gather, PushAll};
use crate::sort::Order;
use crate::span::{Slice, Span, per_side};

/// Empty if no decision can change a number.
#[derive(Debug, Default)]
pub(crate) struct Numbers {
    /// In the order of the passages. Each takes place if its condition holds.
    pub events: Vec<(Condition, Event)>,
    pub rewrites: Vec<Rewrite>,
    pub forms: Vec<Form>,
    pub scripts: Vec<Script>,
    /// No script but plain digits is written past this number, so that each can travel as a list.
    pub highest: u32,
}

#[derive(Debug)]
pub(crate) enum Event {
    Label(Count),
    /// A heading or the like, after which this series starts anew.
    Restart(usize),
}

impl Event {
    pub(super) const fn count(&mut self) -> Option<&mut Count> {
        if let Self::Label(count) = self { Some(count) } else { None }
    }
}

/// A label or a reference, to be written afresh wherever either of its spans would have been.
#[derive(Debug)]
pub(crate) struct Rewrite {
    pub spans: [Option<Span>; 2],
    /// The first that applies is taken. If none does, the text stays as it is.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reading {
    pub when: Condition,
    /// A label and the form to write its address in. "3 and 4" has two.
    pub names: Vec<(usize, usize)>,
}

/// How an address is written: `4.2(b)` is a number, `.` and a number, `(` and a letter, and then `)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    /// Outermost first.
    pub places: Vec<Place>,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub before: String,
    /// The form fits an address only if that has a number of this series here.
    pub series: usize,
    pub script: usize,
}

/// What to write for one side of a rewrite.
pub(super) struct Rewritten {
    pub span: Span,
    pub rewrite: usize,
    pub text: String,
}

impl Numbers {
    pub(super) fn tally(&self, holds: &dyn Fn(Condition) -> bool) -> Tally {
        let mut tally = Tally::default();
        for (_, event) in self.events.iter().filter(|(when, _)| holds(*when)) {
            match event {
                Event::Label(count) => tally.count(count),
                Event::Restart(series) => tally.restart(*series),
            }
        }
        tally
    }

    pub(super) fn rewritten(
        &self,
        rewrite: &Rewrite,
        tally: &Tally,
        holds: &dyn Fn(Condition) -> bool,
    ) -> Option<String> {
        let mut readings = rewrite.readings.iter().filter(|reading| holds(reading.when));
        readings.find_map(|reading| reading.names.iter().map(|&(label, form)| self.name(label, form, tally)).collect())
    }

    /// For each side, in order.
    pub(super) fn all_rewritten(&self, holds: &dyn Fn(Condition) -> bool) -> [Vec<Rewritten>; 2] {
        let tally = self.tally(holds);
        per_side(|side| {
            let one = |(index, own): (usize, &Rewrite)| {
                Some(Rewritten { span: own.spans[side]?, rewrite: index, text: self.rewritten(own, &tally, holds)? })
            };
            let mut all: Vec<_> = self.rewrites.iter().enumerate().filter_map(one).gather();
            all.order_by(|own| own.span);
            all
        })
    }

    fn name(&self, label: usize, form: usize, tally: &Tally) -> Option<String> {
        let (form, mut address) = (&self.forms[form], tally.address(label));
        let mut name = form.after.clone();
        for place in form.places.iter().rev() {
            let (numeral, script) = (address.next()?, self.scripts[place.script]);
            if numeral.series != place.series || (script != Script::PLAIN && numeral.value > self.highest) {
                return None;
            }
            name = [place.before.as_str(), &script.write(numeral.value)?, &name].concat();
        }
        Some(name)
    }

    /// The form of the text in `span`, whose `numerals` are each a span, a series and a script.
    pub(super) fn form(&mut self, text: &str, span: Span, numerals: &[(Span, usize, Script)]) -> usize {
        let mut done = span.start;
        let place = |&(numeral, series, script): &(Span, usize, Script)| {
            let before = text.slice(std::mem::replace(&mut done, numeral.end)..numeral.start).to_owned();
            Place { before, series, script: index_in(&mut self.scripts, script) }
        };
        let places = numerals.iter().map(place).gather();
        index_in(&mut self.forms, Form { places, after: text[Span::new(done, span.end)].to_owned() })
    }
}

/// A document has few forms, as a rule, so only the latest are searched.
const MAX_SEARCHED: usize = 64;

fn index_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    let found = known.iter().rev().take(MAX_SEARCHED).position(|other| *other == item);
    known.push_all(found.is_none().then_some(item));
    known.len() - 1 - found.unwrap_or(0)
}
