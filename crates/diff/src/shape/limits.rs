//! Keeping the stack and the time in bounds, whatever the input.

use super::model::Model;
use crate::support::{Error, Result};

/// Runs one level of a recursion whose depth the input decides, on a stack that grows as needed.
pub fn deep<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, level)
}

/// A count of steps, so that an input built to explode is refused, and refused on every machine.
pub struct Budget {
    left: usize,
    refusal: &'static str,
}

impl Budget {
    pub fn for_reading() -> Self {
        Self { left: 2_000_000, refusal: "these types expand to too many shapes to compare" }
    }

    pub fn for_comparing(model: &Model) -> Self {
        let size: usize = model.shapes.iter().map(|shape| 10 + shape.len()).sum();
        let refusal = "these contracts have too many differences to compare within the step limit";
        Self { left: 20_000_000 + 20 * size, refusal }
    }

    /// Allows more steps, as a reader does for each byte of source.
    pub fn grant(&mut self, steps: usize) {
        self.left += steps;
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.left =
            self.left.checked_sub(steps).ok_or_else(|| Error::Limit(self.refusal.into()))?;
        Ok(())
    }
}
