//! Work is counted, never timed, so that a result is the same on every machine.

/// The steps that a call may still spend on looking for the best answer.
#[derive(Debug)]
pub(crate) struct Budget {
    left: usize,
    approximate: bool,
}

impl Budget {
    pub(crate) const fn new(steps: usize) -> Self {
        Self { left: steps, approximate: false }
    }

    pub(crate) const fn spend(&mut self, steps: usize) {
        self.left = self.left.saturating_sub(steps);
    }

    pub(crate) const fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Records that a coarser answer was given for want of steps.
    pub(crate) const fn settle_for_less(&mut self) {
        self.approximate = true;
    }

    pub(crate) const fn approximate(&self) -> bool {
        self.approximate
    }
}
