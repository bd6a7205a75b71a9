//! Names for the two sides and the three versions. They index arrays and, unlike numbers, need no bounds check.

use crate::span::indexes;

/// One of the two who edited the base. [`span::Side`](crate::span::Side) is the old or the new end of one diff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MergeSide {
    Ours,
    Theirs,
}

/// One of the three texts. The sides come first, so that a side also indexes what is kept by version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum VersionId {
    Ours,
    Theirs,
    Base,
}

pub(super) const OURS: MergeSide = MergeSide::Ours;
pub(super) const THEIRS: MergeSide = MergeSide::Theirs;
pub(super) const BASE: VersionId = VersionId::Base;
pub(super) const SIDES: [MergeSide; 2] = [OURS, THEIRS];
pub(super) const VERSIONS: [VersionId; 3] = [VersionId::Ours, VersionId::Theirs, BASE];

impl MergeSide {
    pub const fn other(self) -> Self {
        match self {
            OURS => THEIRS,
            THEIRS => OURS,
        }
    }
}

impl VersionId {
    /// None for the base.
    pub const fn side(self) -> Option<MergeSide> {
        match self {
            Self::Ours => Some(OURS),
            Self::Theirs => Some(THEIRS),
            Self::Base => None,
        }
    }
}

impl From<MergeSide> for VersionId {
    #[inline(always)]
    fn from(side: MergeSide) -> Self {
        match side {
            OURS => Self::Ours,
            THEIRS => Self::Theirs,
        }
    }
}

/// What `of` gives for each side. `SIDES.map` and the like compile to a loop with much code around it.
#[inline(always)]
pub(super) fn per_side<T>(mut of: impl FnMut(MergeSide) -> T) -> [T; 2] {
    [of(OURS), of(THEIRS)]
}

#[inline(always)]
pub(super) fn per_version<T>(mut of: impl FnMut(VersionId) -> T) -> [T; 3] {
    [of(VersionId::Ours), of(VersionId::Theirs), of(BASE)]
}

#[inline(always)]
pub(super) fn on_both(mut holds: impl FnMut(MergeSide) -> bool) -> bool {
    holds(OURS) && holds(THEIRS)
}

#[inline(always)]
pub(super) fn on_either(mut holds: impl FnMut(MergeSide) -> bool) -> bool {
    holds(OURS) || holds(THEIRS)
}

indexes!(MergeSide, 2);
indexes!(MergeSide, 3);
indexes!(VersionId, 3);
