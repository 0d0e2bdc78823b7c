//! Assembling a streamed answer from its frames.

mod done;
mod surrogates;

use std::error::Error;
use std::fmt;

use super::*;
use surrogates::SurrogateJoiner;

/// Builds the complete answer from the frames of one stream. It does no I/O: pass it the data of
/// each Server-Sent Event, and then call [`finish`](Self::finish), which reports any failure.
///
/// ```
/// use egoz_contracts::{StreamCollector, StreamError};
///
/// let mut collector = StreamCollector::default();
/// assert_eq!(collector.push(r#"{"type":"delta","content":"Hel"}"#), "Hel");
/// assert_eq!(collector.push(r#"{"type":"made.up"}"#), "");
/// assert_eq!(collector.finish(), Err(StreamError::Incomplete));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StreamCollector {
    text: String,
    surrogates: SurrogateJoiner,
    /// The result of the first terminal event or error. Its `answer` is empty until `finish`.
    end: Option<Result<AskResponseData, StreamError>>,
}

/// Why a stream has no complete answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StreamError {
    /// The server sent an `error` event.
    Failed(AskStreamErrorEvent),
    /// The stream had no `done` event, so it may have been truncated.
    Incomplete,
    /// A frame had no readable `type`, or was a malformed `delta`, `done` or `error` event. Part of
    /// the answer may be missing.
    Malformed(DecodeError),
}

impl StreamCollector {
    /// Reads the data of one frame, and returns the text that it added to the answer.
    ///
    /// Only `delta`, `done` and `error` events are decoded; of any other, only the `type` is read.
    /// Empty data is ignored, and so is every frame after the first terminal event or error. A
    /// character that is split across two deltas is returned with the second.
    #[inline]
    pub fn push(&mut self, data: &str) -> &str {
        let start = self.text.len();
        if self.is_finished() {
            return "";
        }
        if self.surrogates.is_pending() || !delta::append_content(data, &mut self.text) {
            let result = self.read_data(data);
            self.record_error(result);
        }
        &self.text[start..]
    }

    /// Like [`push`](Self::push), for a frame that you have already parsed. If
    /// [`StreamFrame::parse`] fails, pass the data to `push`, which may still be able to use it.
    ///
    /// ```
    /// use egoz_contracts::{StreamCollector, StreamFrame};
    ///
    /// let mut collector = StreamCollector::default();
    /// for data in [r#"{"type":"delta","content":"Hi"}"#, r#"{"type":"rag.searching"}"#] {
    ///     match StreamFrame::parse(data) {
    ///         Ok(frame) => collector.push_frame(&frame),
    ///         Err(_) => collector.push(data),
    ///     };
    /// }
    /// assert_eq!((collector.text(), collector.is_finished()), ("Hi", false));
    /// ```
    pub fn push_frame(&mut self, frame: &StreamFrame) -> &str {
        let start = self.text.len();
        if !self.is_finished() {
            let result = self.read_frame(frame);
            self.record_error(result);
        }
        &self.text[start..]
    }

    fn read_data(&mut self, data: &str) -> Result<(), DecodeError> {
        if data.trim_ascii().is_empty() {
            return Ok(());
        }
        // Reading the tag first would scan the largest event of a short stream twice.
        if data.starts_with(done::PREFIX) {
            return self.read_done(data);
        }
        match EventTag::parse(data)?.as_str() {
            AskStreamDeltaEvent::TAG => self.surrogates.append_delta(data, &mut self.text),
            AskStreamDoneEvent::TAG => self.read_done(data),
            AskStreamErrorEvent::TAG => self.read_frame(&StreamFrame::parse(data)?),
            _ => Ok(()),
        }
    }

    fn read_frame(&mut self, frame: &StreamFrame) -> Result<(), DecodeError> {
        match frame {
            StreamFrame::Event(AskStreamEvent::Delta(delta)) => {
                self.surrogates.append_content(delta.content.as_bytes(), &mut self.text)
            }
            StreamFrame::Event(AskStreamEvent::Done(_)) => {
                // Through its JSON, so that the fields reach the answer in one way only.
                let mut json = Vec::new();
                frame.write_json(&mut json);
                self.read_data(crate::wire::error::utf8(&json)?)
            }
            StreamFrame::Event(AskStreamEvent::Error(event)) => {
                self.end = Some(Err(StreamError::Failed(event.clone())));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn read_done(&mut self, data: &str) -> Result<(), DecodeError> {
        self.surrogates.check_complete()?;
        self.end = Some(Ok(done::decode_answer_fields(data)?));
        Ok(())
    }

    fn record_error(&mut self, result: Result<(), DecodeError>) {
        if let Err(error) = result {
            self.end = Some(Err(StreamError::Malformed(error)));
        }
    }

    /// The text so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the stream has ended or failed, so that you can stop reading it.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.end.is_some()
    }

    /// Returns the answer as `POST /ask` would have: the text, with the fields of `done`.
    ///
    /// # Errors
    ///
    /// Fails if an `error` event or a malformed frame came before `done`, or if no `done` came.
    pub fn finish(self) -> Result<AskResponseData, StreamError> {
        Ok(AskResponseData { answer: self.text, ..self.end.ok_or(StreamError::Incomplete)?? })
    }
}

impl From<AskStreamErrorEvent> for ApiError {
    fn from(event: AskStreamErrorEvent) -> Self {
        Self { status: ResponseStatus::Ko, code: event.code, message: Some(event.message) }
    }
}

/// The status is always `Ko`. Only an `error` event has a code.
impl From<StreamError> for ApiError {
    fn from(error: StreamError) -> Self {
        match error {
            StreamError::Failed(event) => event.into(),
            _ => Self { status: ResponseStatus::Ko, code: None, message: Some(error.to_string()) },
        }
    }
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(event) => ApiError::from(event.clone()).fmt(f),
            Self::Incomplete => f.write_str("the stream ended before its `done` event"),
            Self::Malformed(error) => write!(f, "a frame did not parse: {error}"),
        }
    }
}

impl Error for StreamError {}
