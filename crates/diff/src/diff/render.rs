//! A report as text and as JSON. Names and keys come from the files that were compared, so each
//! format escapes them.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::policy::{WORD_ADDED, WORD_REMOVED};
use super::report::{Change, Location, Report, UncheckedItem, Witness};
use super::side::Both;
use crate::support::{joined, plain};

/// How many of the types that a change reaches are named in text.
const REACHES_SHOWN: usize = 8;
/// The longest witness that is shown in text, in bytes.
const WITNESS_SHOWN: usize = 4000;

#[derive(Serialize)]
struct JsonReport<'r> {
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<Box<RawValue>>,
    #[serde(flatten)]
    sides: Option<&'r Both<String>>,
    /// Raw values stay compact in a pretty document, which puts each entry on a line.
    changes: Vec<Box<RawValue>>,
    unchecked: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'r [String],
    summary: &'r str,
}

impl Change {
    /// The new side's line, unless that side has no file or lacks the type.
    pub(super) fn location(&self) -> Option<&Location> {
        let sides = [&self.locations.new, &self.locations.old];
        sides.into_iter().flatten().find(|location| !location.file.is_empty())
    }

    /// Such as `NoteWire.parent can now be null`.
    pub(super) fn statement(&self) -> String {
        format!("{} {}", joined(&self.r#type, &self.path), self.message)
    }

    pub(super) fn details(&self) -> impl Iterator<Item = String> {
        let mut lines = Vec::new();
        for (side, witness) in [("old", &self.witnesses.old), ("new", &self.witnesses.new)] {
            let Some(Witness { payload, .. }) = witness else { continue };
            let text = match payload.as_deref().map(RawValue::get) {
                Some(text) if text.len() <= WITNESS_SHOWN => text.to_owned(),
                Some(text) => format!("{} kB, shown by --format json", text.len() / 1000),
                None => "a payload that cannot be shown (too large, partly unchecked, or accepted by a looser member of a union)".into(),
            };
            lines.push(format!("only {side} sends: {text}"));
        }
        let mut reaches = Vec::from_iter(self.reaches.iter().take(REACHES_SHOWN).cloned());
        if self.reaches_more {
            reaches.push("and more".into());
        } else if self.reaches.len() > REACHES_SHOWN {
            reaches.push(format!("and {} more", self.reaches.len() - REACHES_SHOWN));
        }
        lines.extend((!reaches.is_empty()).then(|| format!("reaches: {}", reaches.join(", "))));
        lines.into_iter().map(|line| plain(&line))
    }
}

/// Serializes with the keys of the JSON report. Unset flags and absent witnesses are omitted.
impl Serialize for Change {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("id", self.id())?;
        map.serialize_entry("type", &self.r#type)?;
        map.serialize_entry("path", &self.path)?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("breaking", &self.breaking)?;
        map.serialize_entry("effect", self.effect())?;
        map.serialize_entry("reaches", &self.reaches)?;
        for (key, is_set) in [("reachesMore", self.reaches_more), ("accepted", self.accepted)] {
            is_set.then(|| map.serialize_entry(key, &true)).transpose()?;
        }
        if let Some(Location { file, line }) = self.location() {
            map.serialize_entry("file", file)?;
            map.serialize_entry("line", line)?;
        }
        for (key, witness) in [("oldOnly", &self.witnesses.old), ("newOnly", &self.witnesses.new)] {
            let payload = witness.as_ref().and_then(|witness| witness.payload.as_ref());
            payload.map(|payload| map.serialize_entry(key, payload)).transpose()?;
        }
        map.end()
    }
}

impl UncheckedItem {
    pub(super) fn statement(&self) -> String {
        plain(format!("{} (changed): {}", self.r#type, self.message).trim_start())
    }

    pub(super) fn headline(&self) -> String {
        let Some(name) = &self.changed_dependency else { return self.statement() };
        format!("{}; it depends on `{}`, which changed", self.statement(), plain(name))
    }
}

impl Report {
    /// Each change with its headline. The values that one enum gains or loses share one entry.
    pub(super) fn group_changes(&self) -> impl Iterator<Item = (&Change, String)> {
        let mut groups = IndexMap::new();
        for (index, change) in self.changes.iter().enumerate() {
            let Change { r#type, path, message, reaches, accepted, rule, .. } = change;
            let value = message.strip_prefix(&(rule.wording)(Both::default()));
            let value = value.filter(|_| [WORD_ADDED.id, WORD_REMOVED.id].contains(&rule.id));
            let key =
                (rule.id, r#type, path, change.location(), reaches, accepted, change.effect());
            let group = groups.entry(value.map(|_| key).ok_or(index));
            group
                .and_modify(|(_, text): &mut (_, String)| {
                    text.extend([", ", value.unwrap_or_default()])
                })
                .or_insert_with(|| (change, change.statement()));
        }
        groups
            .into_values()
            .map(|(change, text)| (change, plain(&format!("{text}: {}", change.effect()))))
    }

    /// The text report, with ANSI colours if `coloured`. Unchanged unchecked constructs are only
    /// counted.
    pub fn to_text(&self, coloured: bool) -> String {
        let style = |style: Style| if coloured { style } else { Style::new() };
        let label = |colour: AnsiColor, text: &str| {
            let style = style(colour.on_default().bold());
            format!("{style}{text}{style:#}")
        };
        let dim = style(Style::new().dimmed());
        let at = |location: &Location| format!("at {}:{}", plain(&location.file), location.line);

        let mut out =
            self.base.as_ref().map(|base| format!("Compared with {base}.\n")).unwrap_or_default();
        if let Some(Both { old, new }) = &self.sides {
            let _ = writeln!(out, "Old: {}\nNew: {}", plain(old), plain(new));
        }
        let mut entry = |label: String, headline: String, lines: Vec<String>| {
            let _ = writeln!(out, "{label} {headline}");
            out.extend(lines.iter().map(|line| format!("  {dim}{line}{dim:#}\n")));
        };
        for (change, headline) in self.group_changes() {
            let (colour, state) = match change {
                Change { accepted: true, .. } => (AnsiColor::Cyan, "accepted"),
                Change { breaking: true, .. } => (AnsiColor::Red, "breaking"),
                _ => (AnsiColor::Green, "safe"),
            };
            let lines = change.location().map(at).into_iter().chain(change.details()).collect();
            entry(label(colour, &format!("{state}[{}]", change.id())), headline, lines);
        }
        for item in self.unchecked.iter().filter(|item| item.changed) {
            let state = if item.accepted { "accepted[unchecked]" } else { "unchecked" };
            entry(label(AnsiColor::Yellow, state), item.headline(), vec![at(&item.location)]);
        }
        out.extend(self.notes.iter().map(|note| plain(note) + "\n"));
        let bold = style(Style::new().bold());
        out + &format!("{bold}{}{bold:#}\n", self.summary())
    }

    /// The JSON report: `{"changes": [...], "unchecked": [...], "summary": "..."}`.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let report = JsonReport {
            base: self.base.as_ref().map(to_raw_value).transpose()?,
            sides: self.sides.as_ref(),
            changes: self.changes.iter().map(to_raw_value).collect::<Result<_, _>>()?,
            unchecked: self.unchecked.iter().map(to_raw_value).collect::<Result<_, _>>()?,
            notes: &self.notes,
            summary: &self.summary(),
        };
        Ok(serde_json::to_string_pretty(&report)? + "\n")
    }
}
