//! What depends on a reviewer's decisions, as formulas that can be worked out with no knowledge of documents.
//! "This column is written if any of its cells is" is one.

use crate::lists::Gather;
use crate::span::{NEW, OLD, Side, per_side};
use std::ops::{Not, Range};

/// From the lowest bit: whether it is negated, whether it is a formula, and the index of a formula or a revision.
/// A revision holds unless it is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition(pub u32);

const NEGATED: u32 = 1;
const FORMULA: u32 = 2;
const INDEX_SHIFT: u32 = 2;

/// Stands for the spacing revision until the others have been counted.
pub(super) const SPACING: usize = usize::MAX;

impl Condition {
    pub(crate) const NEVER: Self = Self::formula(0);
    pub(crate) const ALWAYS: Self = Self(Self::NEVER.0 | NEGATED);
    /// It settles what no other revision does. See [`Conditions::set_spacing`].
    pub(super) const SPACING_KEPT: Self = Self::formula(1);
    /// The caller asked for consequences to follow the decisions.
    const MENDING: Self = Self::formula(2);

    const fn formula(index: usize) -> Self {
        Self((index as u32) << INDEX_SHIFT | FORMULA)
    }

    pub(crate) const fn kept(revision: usize) -> Self {
        if revision == SPACING { Self::SPACING_KEPT } else { Self((revision as u32) << INDEX_SHIFT) }
    }

    /// That the decision on a revision is for this side.
    pub(super) fn chooses(revision: usize, side: Side) -> Self {
        if side == NEW { Self::kept(revision) } else { !Self::kept(revision) }
    }

    pub(super) const fn constant(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }

    fn holds(self, revision: impl Fn(usize) -> bool, formula: impl Fn(usize) -> bool) -> bool {
        let index = (self.0 >> INDEX_SHIFT) as usize;
        (if self.0 & FORMULA == 0 { revision(index) } else { formula(index) }) != (self.0 & NEGATED != 0)
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ NEGATED)
    }
}

#[derive(Debug)]
pub(crate) struct Conditions {
    /// Each holds if any of its terms does. A term is a revision or an earlier formula.
    pub formulas: Vec<Vec<Condition>>,
    /// Whether each holds with everything rejected, and with nothing.
    in_versions: Vec<[bool; 2]>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            formulas: vec![Vec::new(), vec![Condition::ALWAYS], Vec::new()],
            in_versions: vec![[false, false], [false, true], [true, true]],
        }
    }
}

impl Conditions {
    #[inline(never)]
    pub(super) fn any(&mut self, terms: impl IntoIterator<Item = Condition>) -> Condition {
        self.any_of(terms.into_iter().filter(|&term| term != Condition::NEVER).gather())
    }

    /// Compiled once, whatever the terms come from.
    fn any_of(&mut self, mut terms: Vec<Condition>) -> Condition {
        terms.dedup();
        match terms[..] {
            _ if terms.contains(&Condition::ALWAYS) => Condition::ALWAYS,
            [] => Condition::NEVER,
            [only] => only,
            _ => {
                self.in_versions.push(per_side(|side| terms.iter().any(|&term| self.holds_in(side, term))));
                self.formulas.push(terms);
                Condition::formula(self.formulas.len() - 1)
            }
        }
    }

    #[inline(never)]
    pub(super) fn all(&mut self, terms: impl IntoIterator<Item = Condition>) -> Condition {
        !self.any(terms.into_iter().map(Not::not))
    }

    /// `mended` with the option `renumber`, and `literal` without it, when each revision is undone just as it stands.
    pub(super) fn if_mending(&mut self, mended: Condition, literal: Condition) -> Condition {
        if mended == literal {
            return literal;
        }
        let cases = [self.all([Condition::MENDING, mended]), self.all([!Condition::MENDING, literal])];
        self.any(cases)
    }

    /// Whether it holds when every decision is for this side.
    pub(super) fn holds_in(&self, side: Side, condition: Condition) -> bool {
        condition.holds(|_| side != OLD, |formula| self.in_versions[formula][side])
    }

    /// Spacing is kept if any of these revisions is.
    pub(super) fn set_spacing(&mut self, revisions: Range<usize>) {
        self.formulas[(Condition::SPACING_KEPT.0 >> INDEX_SHIFT) as usize] = revisions.map(Condition::kept).gather();
    }

    /// Tells whether a condition holds, given which revisions are kept.
    pub(super) fn decided(&self, is_kept: Vec<bool>, is_mending: bool) -> impl Fn(Condition) -> bool + use<> {
        let mut truths: Vec<bool> = Vec::with_capacity(self.formulas.len());
        for (index, terms) in self.formulas.iter().enumerate() {
            let is_given = is_mending && Condition::formula(index) == Condition::MENDING;
            truths.push(is_given || terms.iter().any(|term| term.holds(|at| is_kept[at], |at| truths[at])));
        }
        move |condition| condition.holds(|at| is_kept[at], |at| truths[at])
    }
}
