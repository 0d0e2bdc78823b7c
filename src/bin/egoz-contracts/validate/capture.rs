//! Reading a captured stream of Server-Sent Events, so that every line is accounted for.
//!
//! A browser ignores a line that it does not understand, and so do SSE libraries. Here such a line
//! is a fault, unless it is one of the response's headers, as `curl -i` prints them.

use std::borrow::Cow;
use std::io;

use super::judge::Judge;
use super::{Finding, Limit};

/// How far a capture has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeforeEvents,
    /// Between a status line and the blank line after its headers, as `curl -i` prints them.
    InHeaders,
    InEvents,
    AfterTerminalEvent,
}

pub struct Capture {
    limit: Limit,
    stage: Stage,
    /// The data of the event that is being read, with a line break after each of its lines.
    data: String,
    /// Where that data starts.
    data_line: usize,
    /// The line that was read last.
    line: usize,
}

impl Capture {
    pub fn new(limit: Limit) -> Self {
        Self { limit, stage: Stage::BeforeEvents, data: String::new(), data_line: 1, line: 1 }
    }

    /// Reads one line as editors count them. To SSE, a lone CR within it is a line break too.
    pub fn line(&mut self, line: usize, bytes: &[u8], judge: &mut Judge<'_, '_>) -> io::Result<()> {
        self.line = line;
        let bytes = bytes.strip_suffix(b"\n").unwrap_or(bytes);
        let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
        let text = match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => {
                judge.log.add(Finding::fault(line, "expected UTF-8"))?;
                String::from_utf8_lossy(bytes)
            }
        };
        text.split('\r').try_for_each(|part| self.read(part, judge))
    }

    fn read(&mut self, text: &str, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        if text.is_empty() {
            return self.end_event(judge);
        }
        let (field, value) = text.split_once(':').unwrap_or((text, ""));
        let has_events = matches!(self.stage, Stage::InEvents | Stage::AfterTerminalEvent);
        match field {
            "data" => return self.add_data(value),
            // No name makes a comment.
            "" | "event" | "id" | "retry" => {}
            // Spaces do not end an event, but between two events they do no harm.
            _ if self.data.is_empty() && text.trim_ascii().is_empty() => {}
            _ if !has_events && text.starts_with("HTTP/") => self.stage = Stage::InHeaders,
            _ if self.stage == Stage::InHeaders && text.contains(':') && is_header_name(field) => {}
            // It can land inside any event, so nothing after it can be trusted.
            _ if is_from_curl(text) => {
                return Err(io::Error::other(format!(
                    "line {} is curl's own output, not the stream; capture again with `curl -sSN`",
                    self.line
                )));
            }
            _ => {
                let message =
                    "this line is not SSE: expected `data:`, `event:`, `id:`, `retry:` or `:`";
                return judge.log.add(Finding::fault(self.line, message));
            }
        }
        Ok(())
    }

    fn add_data(&mut self, value: &str) -> io::Result<()> {
        if self.data.is_empty() {
            self.data_line = self.line;
        }
        if self.stage != Stage::AfterTerminalEvent {
            self.stage = Stage::InEvents;
        }
        self.data.push_str(value.strip_prefix(' ').unwrap_or(value));
        self.limit.admit(self.data.len(), self.data_line)?;
        self.data.push('\n');
        Ok(())
    }

    fn end_event(&mut self, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        if self.stage == Stage::InHeaders {
            self.stage = Stage::BeforeEvents;
        }
        // An event with no data keeps the connection alive, and says nothing.
        let data = self.data.trim_ascii_end();
        if !data.is_empty() {
            if self.stage == Stage::AfterTerminalEvent {
                let message = "expected nothing after a terminal event";
                judge.log.add(Finding::fault(self.data_line, message))?;
            }
            if judge.event(self.data_line, data)? {
                self.stage = Stage::AfterTerminalEvent;
            }
        }
        self.data.clear();
        Ok(())
    }

    pub fn finish(mut self, judge: &mut Judge<'_, '_>) -> io::Result<()> {
        // Editors and shells trim the last blank line, so its lack is no fault.
        if !self.data.trim_ascii_end().is_empty() {
            let message = "no blank line ends the last event, so a browser would never deliver it";
            judge.log.add(Finding::notice(self.data_line, message))?;
            self.end_event(judge)?;
        }
        if self.stage != Stage::AfterTerminalEvent {
            let message = "expected a terminal event, `done` or `error`, before the end";
            judge.log.add(Finding::fault(self.line, message))?;
        }
        Ok(())
    }
}

/// Whether a line that is not SSE starts as those of `curl -v` do, or is part of a progress display.
fn is_from_curl(text: &str) -> bool {
    let verbose = ["* ", "> ", "< ", "{ [", "} [", "Note: ", "Warning: "];
    let progress = ["% Total", "--:--:--", "##", "#=#", "=O"];
    verbose.iter().any(|start| text.starts_with(start))
        || progress.iter().any(|mark| text.contains(mark))
        || text.ends_with(".0%")
}

fn is_header_name(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}
