//! The verdict on one payload: the decoder's, then the contract's rules, and what is new in it.

use std::io;

use egoz_contracts::registry::{Decoded, utf8};
use egoz_contracts::{AnyJson, AskStreamEvent, DecodeError, EgoxApiResponse};
use egoz_contracts::{ResponseStatus, StreamFrame, from_json};
use egoz_contracts_diff::text::shorten;
use serde_json::value::RawValue;

use super::novelty::Novelty;
use super::outline::Outline;
use super::{Finding, Log, PayloadType};

/// Judges the payloads of one input.
pub struct Judge<'j, 'l> {
    payload_type: PayloadType,
    novelty: Novelty<'j>,
    is_strict: bool,
    pub log: &'j mut Log<'l>,
}

impl<'j, 'l> Judge<'j, 'l> {
    pub fn new(
        payload_type: PayloadType,
        outline: &'j Outline,
        is_strict: bool,
        log: &'j mut Log<'l>,
    ) -> Self {
        Self { payload_type, novelty: Novelty::new(outline), is_strict, log }
    }

    /// Judges a document or a line, which starts on `line`.
    pub fn payload(&mut self, line: usize, bytes: &[u8]) -> io::Result<()> {
        self.log.count_payload();
        let text = match utf8(bytes) {
            Ok(text) => text,
            Err(error) => return self.log.add(refusal(line, &error)),
        };
        let decoded = self.decode(text);
        for fault in self.faults_of_shape(line, text, decoded.as_ref().err()) {
            self.log.add(fault)?;
        }
        if self.is_strict && self.is_ok_without_data(text) {
            self.log.add(Finding::fault(line, "data: expected this field, since status is OK"))?;
        }
        if let Ok(Some(value)) = decoded
            && let Err(broken) = value.check()
        {
            let under = if self.payload_type.enveloped { "data." } else { "" };
            self.log.add(Finding::fault(line, format!("{under}{broken}")))?;
        }
        Ok(())
    }

    /// Judges the data of an event that starts on `line`, and says whether it ends the stream.
    pub fn event(&mut self, line: usize, data: &str) -> io::Result<bool> {
        self.log.count_payload();
        let frame = StreamFrame::parse(data);
        if let Ok(StreamFrame::Unknown(event)) = &frame {
            let message = format!("unknown event type {:?}", shorten(&event.tag, 64));
            self.log.add(Finding::error_if(self.is_strict, line, message))?;
            return Ok(false);
        }
        // Nearly every event is a delta. With one comma it has its two keys, and nothing new.
        let is_delta = matches!(frame, Ok(StreamFrame::Event(AskStreamEvent::Delta(_))));
        if is_delta && data.bytes().filter(|byte| *byte == b',').count() == 1 {
            return Ok(false);
        }
        for mut fault in self.faults_of_shape(line, data, frame.as_ref().err()) {
            // A column in the data is not one in the capture.
            fault.column = None;
            self.log.add(fault)?;
        }
        Ok(matches!(frame, Ok(StreamFrame::Event(event)) if event.is_terminal()))
    }

    /// Reports the unknown keys, whose counts are known only now.
    pub fn finish(self) -> io::Result<()> {
        let findings = self.novelty.list_unknown_keys(self.is_strict);
        findings.into_iter().try_for_each(|finding| self.log.add(finding))
    }

    fn is_ok_without_data(&self, text: &str) -> bool {
        let PayloadType { entry, enveloped } = self.payload_type;
        (enveloped || entry.is::<EgoxApiResponse<AnyJson>>())
            && from_json::<EgoxApiResponse<&RawValue>>(text).is_ok_and(|envelope| {
                envelope.status == ResponseStatus::Ok && envelope.data.is_none()
            })
    }

    /// The value of the named type, which an envelope may lack.
    fn decode(&self, text: &str) -> Result<Option<Box<dyn Decoded>>, DecodeError> {
        let PayloadType { entry, enveloped } = self.payload_type;
        if !enveloped {
            return entry.decode(text).map(Some);
        }
        let Some(data) = from_json::<EgoxApiResponse<&RawValue>>(text)?.data else {
            return Ok(None);
        };
        let before = &text[..data.get().as_ptr().addr() - text.as_ptr().addr()];
        entry.decode(data.get()).map(Some).map_err(|error| error.under("data", before))
    }

    /// Each unknown word, and the decoder's refusal unless it is about one of those.
    fn faults_of_shape(
        &mut self,
        line: usize,
        text: &str,
        refused: Option<&DecodeError>,
    ) -> Vec<Finding> {
        let walked = self.novelty.walk(line, text);
        let mut faults = Vec::new();
        for word in &walked.words {
            let mut fault = Finding::fault(word.line, at_path(&word.path, &word.message));
            fault.column = Some(word.column);
            faults.push(fault);
        }
        match refused {
            Some(error) if walked.words.iter().any(|word| word.path == error.path()) => {}
            Some(error) => faults.push(refusal(line, error)),
            None if walked.is_complete => {}
            None => faults
                .push(Finding::fault(line, "cannot search this payload for unknown enum values")),
        }
        faults
    }
}

/// The decoder's error as a finding, for a payload that starts on `line`.
fn refusal(line: usize, error: &DecodeError) -> Finding {
    let mut fault = Finding::fault(line, at_path(error.path(), error.message()));
    if let Some(position) = error.position() {
        fault.line += position.line - 1;
        fault.column = Some(position.column);
    }
    fault
}

fn at_path(path: &str, message: &str) -> String {
    if path.is_empty() { message.to_owned() } else { format!("{path}: {message}") }
}
