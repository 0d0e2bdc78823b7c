//! The old side and the new, and things that there is one of for each.

use std::ops::{Index, IndexMut};

/// One of the two contracts that are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    /// The earlier version.
    Old,
    /// The later version.
    New,
}

impl Side {
    /// Old, then new.
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    /// The opposite side.
    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

/// A `T` for each side.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Both<T> {
    /// The value for the old side.
    pub old: T,
    /// The value for the new side.
    pub new: T,
}

impl<T> Both<T> {
    pub(super) fn from_fn(mut make: impl FnMut(Side) -> T) -> Self {
        Self { old: make(Side::Old), new: make(Side::New) }
    }

    /// `value` on one side, and the default on the other.
    pub(super) fn only(side: Side, value: T) -> Self
    where
        T: Default,
    {
        let mut both = Self::default();
        both[side] = value;
        both
    }

    pub(super) fn map<U>(self, mut change: impl FnMut(T) -> U) -> Both<U> {
        Both { old: change(self.old), new: change(self.new) }
    }

    pub(super) fn as_ref(&self) -> Both<&T> {
        Both { old: &self.old, new: &self.new }
    }

    pub(super) fn all(&self, mut test: impl FnMut(&T) -> bool) -> bool {
        test(&self.old) && test(&self.new)
    }

    pub(super) fn any(&self, mut test: impl FnMut(&T) -> bool) -> bool {
        test(&self.old) || test(&self.new)
    }
}

impl<T> IntoIterator for Both<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        [self.old, self.new].into_iter()
    }
}

impl<T> Index<Side> for Both<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        if side == Side::Old { &self.old } else { &self.new }
    }
}

impl<T> IndexMut<Side> for Both<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        if side == Side::Old { &mut self.old } else { &mut self.new }
    }
}
