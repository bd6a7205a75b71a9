//! Gives each label its number, as the blocks go by in their final order. It reads no text.

/// How one label gets its last number. Labels and series are known by small numbers of the caller's choice.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub label: usize,
    /// Labels of one series count on from one another, as all the `7.1`, `7.2`, `8.1` of a contract do.
    pub series: usize,
    /// It lies in whichever label of these series came last. That is where `7.2` gets its 7.
    pub parents: Vec<usize>,
    /// Its list goes on from one of those to the next, as articles do from chapter to chapter.
    pub runs_on: bool,
    /// The label to count on from, if that is not the last of its series.
    pub after: Option<usize>,
    /// What it adds to that label's number. None if its number is always `first`.
    pub step: Option<u32>,
    /// Its number if it opens a list.
    pub first: u32,
}

/// One number of a label's address: `4.2(b)` has three.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral {
    pub series: usize,
    pub value: u32,
}

#[derive(Clone, Copy)]
struct Counted {
    numeral: Numeral,
    /// An index into [`Tally::counted`].
    parent: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Tally {
    /// In order. The other two hold indexes into it.
    counted: Vec<Counted>,
    of_label: Vec<Option<usize>>,
    last_of_series: Vec<Option<usize>>,
}

impl Tally {
    /// The next label of the series opens a list.
    pub(crate) fn restart(&mut self, series: usize) {
        set(&mut self.last_of_series, series, None);
    }

    pub(crate) fn count(&mut self, count: &Count) {
        let parent = count.parents.iter().filter_map(|&series| get(&self.last_of_series, series)).max();
        let is_sibling = |&last: &usize| count.runs_on || self.at(last).parent == parent;
        let last = get(&self.last_of_series, count.series).filter(is_sibling);
        let before = count.after.map_or(last, |label| get(&self.of_label, label));
        let next = |(before, step): (usize, u32)| self.at(before).numeral.value.saturating_add(step);
        let numeral = Numeral { series: count.series, value: before.zip(count.step).map_or(count.first, next) };
        set(&mut self.of_label, count.label, Some(self.counted.len()));
        set(&mut self.last_of_series, count.series, Some(self.counted.len()));
        self.counted.push(Counted { numeral, parent });
    }

    fn at(&self, index: usize) -> &Counted {
        &self.counted[index]
    }

    /// The label's number, and then those of the labels that it lies in. Nothing if it was not counted.
    pub(crate) fn address(&self, label: usize) -> impl Iterator<Item = Numeral> {
        let outwards = std::iter::successors(get(&self.of_label, label), |&index| self.at(index).parent);
        outwards.map(|index| self.at(index).numeral)
    }
}

fn get(table: &[Option<usize>], key: usize) -> Option<usize> {
    table.get(key).copied().flatten()
}

fn set(table: &mut Vec<Option<usize>>, key: usize, value: Option<usize>) {
    table.resize(table.len().max(key + 1), None);
    table[key] = value;
}
