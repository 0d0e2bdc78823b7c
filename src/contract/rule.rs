//! The error of a `check()`, which applies the rules that a shape cannot say.

use std::error::Error;
use std::fmt;

/// A well-formed body that breaks a rule which the server enforces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleError {
    /// The invalid field, by its key on the wire.
    pub field: &'static str,
    /// What the rule asks of that field.
    pub rule: &'static str,
}

impl RuleError {
    pub(super) fn unless(holds: bool, field: &'static str, rule: &'static str) -> Result<(), Self> {
        holds.then_some(()).ok_or(Self { field, rule })
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.rule)
    }
}

impl Error for RuleError {}
