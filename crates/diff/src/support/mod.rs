//! What reading and comparing both need: the error, text files, safe printing and git.

mod error;
mod files;
pub mod git;
mod text;

pub use error::{Error, Result};
pub use files::{bytes_of, canonical, decoding, read_text, text_of};
pub use text::{counted, joined, plain, push_key, shorten};
