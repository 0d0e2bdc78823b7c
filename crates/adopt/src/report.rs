//! The report of a run: the guesses to review and the remaining work, each grouped by cause.

use std::collections::BTreeSet;

use egoz_contracts_diff::declarations::Declarations;
use egoz_contracts_diff::text::plain;

use crate::checkout::REFERENCE;
use crate::drift::{ACCEPT_FILE, Drift, is_value};
use crate::rust::{Contract, Item};
use crate::upstream::Upstream;
use crate::verify::Findings;

/// A remark about the member of the type `item` at the JSON `path`, which is empty for the type.
pub struct Note {
    pub item: String,
    pub path: String,
    pub text: String,
}

impl Note {
    pub fn new(item: &str, path: &str, text: impl Into<String>) -> Self {
        Self { item: item.to_owned(), path: path.to_owned(), text: text.into() }
    }
}

#[derive(Default)]
pub struct Notes {
    /// Choices that no check can confirm.
    pub guesses: Vec<Note>,
    /// Why parts of the release were not written. They explain drift, and never decide the exit code.
    pub omissions: Vec<Note>,
}

impl Notes {
    pub fn omit(&mut self, item: &str, path: &str, cause: impl Into<String>) {
        self.omissions.push(Note::new(item, path, cause));
    }
}

pub struct Report<'a> {
    pub contract: &'a Contract,
    pub upstream: &'a Declarations,
    pub notes: Notes,
    pub findings: Findings,
}

/// Pairs of a cause and one of its locations.
pub type Groups = BTreeSet<(String, String)>;

impl Report<'_> {
    pub fn render(&self, file_changes: &[String]) -> String {
        let mut text = String::from_iter(file_changes.iter().map(|line| plain(line) + "\n"));
        let value_count = self.upstream.types.iter().filter(|ty| is_value(&ty.name)).count();
        text += &format!("constants and functions skipped: {value_count}\n");
        text += &render_groups("Review", &self.group_notes(self.notes.guesses.iter()));
        text += &render_groups("Remaining work", &self.group_work());
        if self.findings.is_empty() {
            return text
                + "\nThe crate matches the release and its tests pass. Review `git diff`.\n";
        }
        text + &format!(
            "\nDo this work, then run the command again with --allow-dirty. If Rust cannot express a \
             difference, `cargo test --test suite drift` prints its lines for {ACCEPT_FILE}.\n"
        )
    }

    fn group_notes<'n>(&self, notes: impl Iterator<Item = &'n Note>) -> Groups {
        notes.map(|note| (note.text.clone(), self.locate(&note.item, &note.path))).collect()
    }

    fn group_work(&self) -> Groups {
        let omissions = &self.notes.omissions;
        let drift = self.findings.drift.as_deref();
        let differences = Vec::from_iter(drift.into_iter().flatten().flat_map(list_differences));
        let mut groups = self.group_notes(omissions.iter().filter(|note| {
            drift.is_none() || differences.iter().any(|difference| self.explains(note, difference))
        }));
        groups.extend(self.findings.failures.clone());
        // The other comparisons mostly repeat the first, from the other side or in other terms.
        let Some([first, ..]) = drift else { return groups };
        for difference @ Note { item, path, text } in &list_differences(first) {
            if !omissions.iter().any(|note| self.explains(note, difference)) {
                // Structs are flat, so one change to a base type appears under one path in several.
                let subject = if path.is_empty() { item } else { path };
                let cause = format!("`{subject}` differs (diff {})", first.sides);
                groups.insert((cause, format!("{} {text}", self.locate(item, path))));
            }
        }
        groups
    }

    /// The checker reports a member of an inline shape at the published type that contains it.
    fn explains(&self, Note { item, path, .. }: &Note, difference: &Note) -> bool {
        let is_inline = self.contract.get(item).is_some_and(|item| !item.is_published());
        (item, path) == (&difference.item, &difference.path)
            || is_inline && !path.is_empty() && difference.path.ends_with(path)
    }

    /// `FILE:LINE: TYPE.PATH`, in `src/contract/` if the type is there and otherwise in the reference.
    fn locate(&self, type_name: &str, path: &str) -> String {
        let subject =
            if path.is_empty() { type_name.into() } else { format!("{type_name}.{path}") };
        if let Some(Item { file, members, place: Some(span), .. }) = self.contract.get(type_name) {
            let member = members.iter().find(|member| member.value == path);
            let line = member.and_then(|member| member.place.as_ref()).unwrap_or(span).line;
            return format!("{}:{line}: {subject}", file.display());
        }
        let Some(declaration) = Upstream(self.upstream).named(type_name) else { return subject };
        let file = &declaration.location.file;
        let file = &file[file.rfind(REFERENCE).unwrap_or(0)..];
        format!("{file}:{}: {subject}", declaration.location.line)
    }
}

fn list_differences(Drift { report, .. }: &Drift) -> Vec<Note> {
    let changes =
        report.changes.iter().map(|item| Note::new(&item.r#type, &item.path, &item.message));
    let unchecked = report.unchecked.iter().map(|item| Note::new(&item.r#type, "", &item.message));
    changes.chain(unchecked).collect()
}

fn render_groups(heading: &str, groups: &Groups) -> String {
    let mut text = if groups.is_empty() { String::new() } else { format!("\n{heading}:\n") };
    for group in Vec::from_iter(groups).chunk_by(|left, right| left.0 == right.0) {
        text += &format!("  {}\n", plain(&group[0].0));
        text.extend(group.iter().map(|(_, location)| format!("    {}\n", plain(location))));
    }
    text
}
