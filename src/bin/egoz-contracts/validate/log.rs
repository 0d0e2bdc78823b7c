//! What `validate` says about an input, and the counts that make its verdict.

use std::fmt;
use std::io;

use egoz_contracts_diff::text::{counted, plain};

/// Something to say about a line of the input. It displays as `LINE:COLUMN: MESSAGE`.
#[derive(Debug)]
pub struct Finding {
    /// The line, from 1.
    pub(super) line: usize,
    /// The byte in that line, if it is known.
    pub(super) column: Option<usize>,
    message: String,
    /// False for a notice.
    is_fault: bool,
}

impl Finding {
    pub(super) fn fault(line: usize, message: impl Into<String>) -> Self {
        Self { line, column: None, message: message.into(), is_fault: true }
    }

    pub(super) fn notice(line: usize, message: impl Into<String>) -> Self {
        Self { is_fault: false, ..Self::fault(line, message) }
    }

    /// An error if `is_strict`, and otherwise a notice.
    pub(super) fn error_if(is_strict: bool, line: usize, message: String) -> Self {
        Self { is_fault: is_strict, ..Self::fault(line, message) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ":{column}")?;
        }
        let label = if self.is_fault { "" } else { "notice: " };
        write!(f, ": {label}{}", plain(&self.message))
    }
}

/// Passes the findings about one input on as they come, and counts them.
pub struct Log<'a> {
    sink: &'a mut dyn FnMut(Finding) -> io::Result<()>,
    payloads: usize,
    faults: usize,
}

impl<'a> Log<'a> {
    /// An error from `sink` stops the reading.
    pub fn new(sink: &'a mut dyn FnMut(Finding) -> io::Result<()>) -> Self {
        Self { sink, payloads: 0, faults: 0 }
    }

    /// Whether anything so far was wrong.
    pub fn has_faults(&self) -> bool {
        self.faults > 0
    }

    /// The counts in words.
    pub fn summary(&self) -> String {
        format!("{}, {}", counted(self.payloads, "payload"), counted(self.faults, "error"))
    }

    pub(super) fn payloads(&self) -> usize {
        self.payloads
    }

    pub(super) fn count_payload(&mut self) {
        self.payloads += 1;
    }

    pub(super) fn add(&mut self, finding: Finding) -> io::Result<()> {
        self.faults += usize::from(finding.is_fault);
        (self.sink)(finding)
    }
}
