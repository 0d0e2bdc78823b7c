//! The shape of a contract on the wire, whichever language it is written in.
//!
//! `read` turns files into the `model`, and `sample` finds payloads that fit it. Nothing here
//! knows about EgoZ.

pub(crate) mod contract;
pub(crate) mod kind;
pub(crate) mod limits;
pub(crate) mod model;
pub(crate) mod read;
pub(crate) mod sample;
pub(crate) mod scalar;
pub(crate) mod tags;
pub(crate) mod unchecked;

pub(crate) use contract::*;
pub(crate) use kind::*;
pub(crate) use limits::*;
pub(crate) use model::*;
pub use read::{Language, Mode, Source};
pub use sample::{Examples, Vector};
pub(crate) use scalar::*;
pub(crate) use tags::*;
pub(crate) use unchecked::*;
