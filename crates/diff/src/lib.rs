#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod declarations;
mod diff;
mod ids;
mod shape;
mod support;

pub use diff::{
    Base, Both, Change, Direction, Location, Options, Report, Side, UncheckedItem, Verdict,
    Witness, compare, since,
};
pub use shape::{Examples, Source, Vector};
pub use support::{Error, Result};

/// Decoding text files, and escaping users' text for messages.
pub mod text {
    pub use crate::support::{counted, decoding, plain, push_key, read_text, shorten};
}
