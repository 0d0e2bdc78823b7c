//! Checking captured payloads against a type of the contract.
//!
//! This file cuts an input into payloads, with `capture` for Server-Sent Events. `judge` gives each
//! payload to the decoder that services use, and `novelty` finds the words and keys in it that the
//! contract does not have, by the `outline` of its type. What they find goes to a [`Log`].

mod capture;
mod judge;
mod log;
mod novelty;
mod outline;

use std::io::{self, BufRead, BufReader, Read};

use egoz_contracts::registry::Entry;
use egoz_contracts_diff::text::decoding;

pub use log::{Finding, Log};

use crate::error::{Error, Result};
use capture::Capture;
use judge::Judge;
use outline::Outline;

/// How payloads are laid out in the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// It is one JSON document.
    Document,
    /// Each line that is not blank is one.
    Lines,
    /// It is one stream of Server-Sent Events.
    Events,
}

/// The type of each payload.
#[derive(Clone, Copy)]
pub struct PayloadType {
    /// The type that it names.
    pub entry: &'static Entry,
    /// Whether the payload is a response envelope, with that type as its `data`.
    pub enveloped: bool,
}

/// The size of the largest document, line or event that is read.
#[derive(Clone, Copy)]
pub struct Limit {
    /// That size in MiB.
    pub mebibytes: u32,
}

impl Limit {
    fn bytes(self) -> u64 {
        u64::from(self.mebibytes) << 20
    }

    /// Refuses a payload of `size` bytes on `line` if it is too large.
    fn admit(self, size: usize, line: usize) -> io::Result<()> {
        if size as u64 <= self.bytes() {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "the payload on line {line} is larger than the limit of {} MiB; raise it with --max-size",
            self.mebibytes
        )))
    }
}

/// Checks inputs against one type.
pub struct Validator {
    payload_type: PayloadType,
    outline: Outline,
    framing: Framing,
    limit: Limit,
    is_strict: bool,
}

impl Validator {
    /// With `is_strict`, an unknown key or event and an `OK` envelope without `data` are errors.
    /// Fails if `framing` does not support `payload_type`.
    pub fn new(
        payload_type: PayloadType,
        framing: Framing,
        limit: Limit,
        is_strict: bool,
    ) -> Result<Self> {
        let is_event =
            payload_type.entry.is::<egoz_contracts::AskStreamEvent>() && !payload_type.enveloped;
        if framing == Framing::Events && !is_event {
            return Err(Error("with --sse, the type must be AskStreamEvent".into()));
        }
        Ok(Self { payload_type, outline: Outline::of(payload_type), framing, limit, is_strict })
    }

    /// The values of each string enum that a payload of this type can contain.
    pub fn list_enums(&self) -> impl Iterator<Item = &[String]> {
        self.outline.list_enums()
    }

    /// Checks one input, and sends each finding to `log` as it comes.
    pub fn run(&self, input: &mut dyn Read, log: &mut Log<'_>) -> io::Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, decoding(input));
        let mut judge = Judge::new(self.payload_type, &self.outline, self.is_strict, log);
        match self.framing {
            Framing::Document => self.document(&mut input, &mut judge),
            Framing::Lines => self.lines(&mut input, &mut judge),
            Framing::Events => self.events(&mut input, &mut judge),
        }?;
        judge.finish()
    }

    fn document(&self, input: &mut impl BufRead, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        let mut bytes = Vec::new();
        input.take(self.limit.bytes() + 1).read_to_end(&mut bytes)?;
        self.limit.admit(bytes.len(), 1)?;
        judge.payload(1, bytes.trim_ascii_end())
    }

    fn lines(&self, input: &mut impl BufRead, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        self.each_line(input, |line, bytes| match bytes.trim_ascii_end() {
            [] => Ok(()),
            payload => judge.payload(line, payload),
        })?;
        if judge.log.payloads() == 0 {
            judge.log.add(Finding::fault(1, "expected a payload, but the input is empty"))?;
        }
        Ok(())
    }

    fn events(&self, input: &mut impl BufRead, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        let mut capture = Capture::new(self.limit);
        self.each_line(input, |line, bytes| capture.line(line, bytes, judge))?;
        capture.finish(judge)
    }

    /// Calls `read` with the number of each line, and its bytes with their line break.
    fn each_line(
        &self,
        input: &mut impl BufRead,
        mut read: impl FnMut(usize, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut bytes = Vec::new();
        for line in 1.. {
            bytes.clear();
            if input.take(self.limit.bytes() + 1).read_until(b'\n', &mut bytes)? == 0 {
                break;
            }
            self.limit.admit(bytes.len(), line)?;
            read(line, &bytes)?;
        }
        Ok(())
    }
}
