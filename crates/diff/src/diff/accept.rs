//! Accepting intended changes. An *accept file* has one line for each, which ends in a digest of
//! what its words leave out. So a line stands for that very change and for no other.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::differences::{Difference, Focus};
use super::fingerprint::Fingerprints;
use super::report::{Change, Report, UncheckedItem};
use super::side::Both;
use super::walk::{Compared, PairId, Route, Step, Walk};
use crate::shape::{Atom, Digest, Model};
use crate::support::{Error, Result, git, joined, plain};

/// How many levels of a changed shape its digest covers.
const DEPTH: u8 = 64;
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
const UNUSED: &str = "this line matches no change, so it can be deleted";
const EXPIRED: &str = "this line was already in the file at the base commit, so it accepts nothing; \
    delete it, or keep it and append a second copy to accept the same change again";

impl Report {
    /// The accept-file line of each change that blocks. With `exact`, every change blocks.
    pub fn to_accept(&self, exact: bool) -> String {
        let changes = self.changes.iter().filter(|it| it.blocks(exact)).map(Change::line);
        let unchecked = self.unchecked.iter().filter(|it| it.blocks()).map(UncheckedItem::line);
        changes.chain(unchecked).map(|line| line + "\n").collect()
    }

    /// Marks the changes that the text `file` lists as accepted, and returns the numbers of its lines
    /// that match none. A `#` at the start of a line or after whitespace starts a comment.
    pub fn accept(&mut self, file: &str) -> Vec<usize> {
        self.accept_lines(&parse_lines(file))
    }

    /// Like [`Self::accept`] for the `text` of the file at `path`, with a note for each unused line.
    /// Lines that the file already had at [`Self::base`] accept nothing. Fails on a conflict marker.
    pub fn accept_file(&mut self, path: &Path, text: &str) -> Result<()> {
        let mut lines = parse_lines(text);
        let is_marker = |line: &str| CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker));
        if let Some(&(_, number)) = lines.iter().find(|(line, _)| is_marker(line)) {
            let cause =
                "unresolved merge conflict; keep both sides' lines and delete the markers".into();
            return Err(Error::Input { path: path.into(), line: Some(number), cause });
        }
        let base_text =
            self.base.as_ref().map(|base| git::read_file(&base.commit, path)).transpose()?;
        let mut base_lines =
            parse_lines(&base_text.unwrap_or_default()).into_iter().into_group_map();
        let expired =
            lines.extract_if(.., |(line, _)| base_lines.get_mut(line).and_then(Vec::pop).is_some());
        let mut notices = BTreeMap::from_iter(expired.map(|(_, number)| (number, EXPIRED)));
        notices.extend(self.accept_lines(&lines).into_iter().map(|number| (number, UNUSED)));
        let format_note =
            |(number, notice)| format!("notice: {}:{number}: {notice}", path.display());
        self.notes.extend(notices.into_iter().map(format_note));
        Ok(())
    }

    fn accept_lines(&mut self, lines: &[(String, usize)]) -> Vec<usize> {
        let mut is_used = FxHashMap::from_iter(lines.iter().map(|(line, _)| (&**line, false)));
        let mut is_listed = |line: String, legacy_line: &Option<String>| {
            let mut mark_used =
                |line: &str| is_used.get_mut(line).map(|used| *used = true).is_some();
            mark_used(&line) | legacy_line.as_deref().is_some_and(mark_used)
        };
        for change in &mut self.changes {
            change.accepted = is_listed(change.line(), &change.get_legacy_line());
        }
        for item in &mut self.unchecked {
            item.accepted = item.changed && is_listed(item.line(), &item.legacy_line);
        }
        lines.iter().filter(|(line, _)| !is_used[&**line]).map(|(_, number)| *number).collect()
    }
}

/// The lines of `file` that are not blank, without comments, each with its line number.
fn parse_lines(file: &str) -> Vec<(String, usize)> {
    let file = file.replace("\r\n", "\n").replace('\t', " ");
    let lines = file.split(['\n', '\r']).map(|line| line.split(" #").next().unwrap_or(line).trim());
    let lines = lines.map(str::to_owned).zip(1..);
    lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).collect()
}

/// Users' text is escaped, so that it can neither end the line nor start a comment.
fn line(words: String, digest: Digest) -> String {
    format!("{} [{:016x}]", plain(&words).replace(" #", " \\u0023"), Digest::of((words, digest)).0)
}

impl Change {
    fn line(&self) -> String {
        line(format!("{} {}", self.id(), self.statement()), self.digest)
    }

    /// Version 0.17.0 also had other terms in two kinds of message.
    fn get_legacy_line(&self) -> Option<String> {
        let message = match self.id() {
            "length-changed" => self.message.replace("had", "held").replace("has", "holds"),
            "other-keys-changed" => self.message.replace(" rejected", " refused"),
            _ => return self.legacy_line.clone(),
        };
        Some(line(
            format!("{} {} {message}", self.id(), joined(&self.r#type, &self.path)),
            self.digest,
        ))
    }
}

impl UncheckedItem {
    pub(super) fn line(&self) -> String {
        line(format!("unchecked {}", self.statement()), self.digest)
    }
}

/// The digests leave out what only stands beside a change, so that editing that does not undo its
/// acceptance.
impl Fingerprints {
    pub fn of_difference(
        &mut self,
        model: &Model,
        walk: &Walk,
        it: &Difference,
        route: &Route,
    ) -> Digest {
        let objects = match walk.pairs[it.pair].compared {
            Compared::Containers(atoms) => atoms.map(|atom| model.atoms[atom].kind.object()),
            Compared::Unions(_) => Both::default(),
        };
        let values = Both::from_fn(|side| {
            let member = match &it.focus {
                Focus::Atoms(atoms) => return &atoms[side][..],
                Focus::Key(key) if it.sites.any(Option::is_none) => {
                    objects[side].and_then(|object| object.value(key))
                }
                Focus::OtherKeys => objects[side].and_then(|object| object.rest),
                Focus::Key(_) | Focus::Length => None,
            };
            member.map_or(&[][..], |shape| &model.shapes[shape])
        });
        let values = values.map(|atoms| self.of_union(model, atoms, DEPTH));
        Digest::of((&it.subject, values, self.of_route(model, walk, route)))
    }

    /// For the unchecked constructs that differ at a pair. Where one is a whole type, or limits an
    /// object whose keys differ, the shapes on both sides are part of the change.
    pub fn of_pair(&mut self, model: &Model, walk: &Walk, pair: PairId, route: &Route) -> Digest {
        let shapes = match walk.pairs[pair].compared {
            Compared::Containers(atoms) => atoms.map(|atom| self.of_union(model, &[atom], DEPTH)),
            Compared::Unions(shapes) => {
                let has_opaque = shapes.any(|shape| model.atoms_of(*shape).any(Atom::is_opaque));
                let depth = if has_opaque { DEPTH } else { 0 };
                shapes.map(|shape| self.of_union(model, &model.shapes[shape], depth))
            }
        };
        Digest::of((shapes, self.of_route(model, walk, route)))
    }

    /// Each key and position on the way, and which object it is wherever a union has several.
    fn of_route(&mut self, model: &Model, walk: &Walk, route: &Route) -> Digest {
        let is_container = |atom: &&Atom| atom.kind.scalar().is_none();
        let steps = route.trail.iter().map(|link| &walk.links[*link]).map(|link| {
            match (&link.step, walk.pairs[link.parent].compared, walk.pairs[link.child].compared) {
                (Step::Key { key, .. }, ..) => Digest::of(key.as_str()),
                (Step::Item(index), ..) => Digest::of(index),
                (_, Compared::Unions(union), Compared::Containers(atoms))
                    if model.atoms_of(union.old).filter(is_container).count() > 1 =>
                {
                    self.of(model, atoms.old, 1)
                }
                _ => Digest::NOTHING,
            }
        });
        Digest::of(Vec::from_iter(steps))
    }
}
