//! Sums that saturate instead of wrapping.

use super::{Count, MAX_SAFE};

impl Count {
    /// Returns the sum, or `None` if it exceeds 2^53 - 1.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Self::new(self.0 + other.0).ok()
    }
}

/// Saturates at 2^53 - 1, where [`Count::checked_add`] returns `None`.
impl std::ops::Add<&Self> for Count {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        self.checked_add(*other).unwrap_or(Self(MAX_SAFE))
    }
}

/// Implements `Add`, `AddAssign` and `Sum` for a type that has `Add<&Self>`, given its zero.
macro_rules! derive_sums {
    ($name:ty, $zero:expr) => {
        impl std::ops::Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                std::ops::Add::add(self, &other)
            }
        }

        impl<T: std::borrow::Borrow<$name>> std::ops::AddAssign<T> for $name {
            fn add_assign(&mut self, other: T) {
                *self = std::mem::replace(self, $zero) + other.borrow();
            }
        }

        impl<T: std::borrow::Borrow<$name>> std::iter::Sum<T> for $name {
            fn sum<I: Iterator<Item = T>>(items: I) -> Self {
                items.fold($zero, |sum, item| sum + item.borrow())
            }
        }
    };
}
pub(crate) use derive_sums;

derive_sums!(Count, Count::from(0));
