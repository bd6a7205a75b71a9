//! What became of content, and the elements that say so. Each pair of names is for what went, and for what came.

use crate::span::{NEW, OLD, Side};

pub(super) const CHANGED: [&str; 2] = ["w:del", "w:ins"];
pub(super) const MOVED: [&str; 2] = ["w:moveFrom", "w:moveTo"];
pub(super) const CELLS: [&str; 2] = ["w:cellDel", "w:cellIns"];

pub(super) type Ranges = [[&'static str; 2]; 2];
pub(super) const MOVE_RANGES: Ranges =
    [["w:moveFromRangeStart", "w:moveFromRangeEnd"], ["w:moveToRangeStart", "w:moveToRangeEnd"]];
pub(super) const CONTROL_RANGES: Ranges =
    [["w:customXmlDelRangeStart", "w:customXmlDelRangeEnd"], ["w:customXmlInsRangeStart", "w:customXmlInsRangeEnd"]];

/// From the old side to the new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Unchanged,
    Deleted,
    Inserted,
    MovedFrom,
    MovedTo,
}

impl Fate {
    pub(super) const fn is_old(self) -> bool {
        matches!(self, Self::Deleted | Self::MovedFrom)
    }

    /// Of what only one side has.
    pub(super) fn of(side: Side, is_moved: bool) -> Self {
        [[Self::Deleted, Self::MovedFrom], [Self::Inserted, Self::MovedTo]][side][is_moved as usize]
    }

    pub(super) const fn is_moved(self) -> bool {
        matches!(self, Self::MovedFrom | Self::MovedTo)
    }
}

/// The side that alone has something, if the other lacks it.
pub(super) fn lone_side<T>(versions: [Option<&T>; 2]) -> Option<Side> {
    match versions {
        [_, None] => Some(OLD),
        [None, _] => Some(NEW),
        _ => None,
    }
}
