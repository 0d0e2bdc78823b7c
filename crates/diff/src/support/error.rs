//! Why two contracts could not be compared.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{plain, shorten};

/// Why a contract could not be read, or two could not be compared. It displays on one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A file or directory is missing, is malformed or exceeds a limit.
    Input {
        /// Its path, as the caller specified it.
        path: PathBuf,
        /// The line number, from 1, if known.
        line: Option<usize>,
        /// A description of the error.
        cause: String,
    },
    /// No type has the name that was requested.
    NoSuchType {
        /// The requested name.
        name: String,
        /// The most similar name, if one is close.
        nearest: Option<String>,
    },
    /// A limit on steps or on size was exceeded. The message specifies which.
    Limit(String),
    /// git failed, or lacks a revision or an object. The message includes the fix.
    Git(String),
    /// The old side could not be read from a commit.
    AtCommit {
        /// The abbreviated commit id.
        commit: String,
        /// The error in that commit.
        cause: Box<Error>,
    },
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn at(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Input { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn at_commit(self, commit: &str) -> Self {
        Self::AtCommit { commit: commit.to_owned(), cause: Box::new(self) }
    }

    /// The error for a `name` that is not among the `known` type names.
    pub fn no_such_type<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let name = shorten(name, 100);
        let likeness = |known: &str| {
            strsim::sorensen_dice(&known.to_lowercase(), &name.to_lowercase())
                + strsim::normalized_damerau_levenshtein(known, &name)
        };
        let nearest = known
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .filter(|nearest| likeness(nearest) > 0.5);
        Self::NoSuchType { nearest: nearest.map(str::to_owned), name }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&match self {
            Self::Input { path, line: None, cause } => format!("{}: {cause}", path.display()),
            Self::Input { path, line: Some(line), cause } => {
                format!("{}:{line}: {cause}", path.display())
            }
            Self::NoSuchType { name, nearest: None } => format!("there is no type `{name}`"),
            Self::NoSuchType { name, nearest: Some(nearest) } => {
                format!("there is no type `{name}`; did you mean `{nearest}`?")
            }
            Self::Limit(text) | Self::Git(text) => text.clone(),
            Self::AtCommit { commit, cause } => format!("at commit {commit}: {cause}"),
        }))
    }
}

impl std::error::Error for Error {}
