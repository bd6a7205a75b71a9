//! `collect` and `extend` for lists. The standard ones compile to a fast loop of their own for each iterator, which in the
//! layers above the diff is mostly wasted size. Keep `collect` in a hot loop: it reserves room, and may reuse a buffer.

pub(crate) trait Gather: Iterator + Sized {
    fn gather(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        list.push_all(self);
        list
    }
}

impl<I: Iterator> Gather for I {}

pub(crate) trait PushAll<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>);
}

impl<T> PushAll<T> for Vec<T> {
    fn push_all(&mut self, items: impl IntoIterator<Item = T>) {
        for item in items {
            push(self, item);
        }
    }
}

/// One copy for each type of item, where inlining would make one for each loop.
#[inline(never)]
fn push<T>(list: &mut Vec<T>, item: T) {
    list.push(item);
}
