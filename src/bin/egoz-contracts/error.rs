//! The program's one error: a message for the user, who then sees exit code 2.

use std::fmt;
use std::path::Path;

use egoz_contracts_diff::text::plain;

/// Why a command could not do its job.
#[derive(Debug)]
pub struct Error(pub String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn at(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", path.display()))
    }
}

impl From<egoz_contracts_diff::Error> for Error {
    fn from(error: egoz_contracts_diff::Error) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&self.0))
    }
}
