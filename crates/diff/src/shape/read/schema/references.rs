//! Following a `$ref`: a JSON Pointer into the same document, into a file beside it, or into a
//! document of the input that has the `$id` that it names.

use fluent_uri::{Uri, UriRef};
use percent_encoding::percent_decode_str;

use super::dialect::Dialect;
use super::json::Json;
use super::tokens::{Keys, Tokens};
use super::{DocumentId, Schema, Schemas, Target};
use crate::shape::{Dependency, Digest, ShapeId, Site, Unchecked};
use crate::support::{Error, Result, canonical};

impl<'a> Schemas<'a, '_> {
    /// The shape that a reference in `from` points to.
    pub(super) fn reference(&mut self, from: Schema<'a>, target: &Json<'_>) -> Result<ShapeId> {
        let text = target.text().unwrap_or_default();
        let mut schema = self.resolve(from, text)?.ok_or_else(|| self.unresolved(from, target))?;
        let target = *self.targets.entry(schema.json.address()).or_insert_with(|| {
            let file = self.source.identify_file(&self.documents[schema.document].path);
            schema.target = Digest::of((file, text.split('#').nth(1))).0 as u32;
            Target { shape: self.builder.later(schema), owner: from.owner, is_named: false }
        });
        self.builder.model.owners[from.owner].mentions.push(target.owner);
        self.builder
            .dependencies
            .extend(target.is_named.then_some(Dependency::Declaration(target.owner)));
        Ok(target.shape)
    }

    pub(super) fn unresolved(&self, from: Schema<'a>, target: &Json<'_>) -> Error {
        self.error(from, target, format_args!("cannot resolve the reference {}", target.excerpt()))
    }

    pub(super) fn resolve(&mut self, from: Schema<'a>, target: &str) -> Result<Option<Schema<'a>>> {
        let (file, pointer) = target.split_once('#').unwrap_or((target, ""));
        let pointer = percent_decode_str(pointer).decode_utf8_lossy();
        let Some(document) = self.document_named(file, from.document)? else { return Ok(None) };
        let resource = from.resource.filter(|_| file.is_empty());
        let found = resource.and_then(|resource| descend(from.part(resource), &pointer));
        let found =
            found.or_else(|| descend(self.top(document, from.dialect, from.owner), &pointer));
        self.referenced.extend(found.map(|schema| schema.json.address()));
        Ok(found)
    }

    /// Validators disagree on what a reference under a nested `$id` means, and it changes with that
    /// id. So every token of a document that has one counts.
    pub(super) fn note_nested_ids(&mut self) -> Result<()> {
        let mut count = 0;
        for document in self.documents.indices() {
            let top = self.top(document, Dialect::Draft2020, Site::NOWHERE.owner);
            let references = references_under_ids(top);
            // The file that a relative path means depends on the id, so it may not have been read.
            let is_path = |text: &str| !text.starts_with('#') && !text.contains(':');
            if let Some(path) = references.iter().find(|it| it.text().is_some_and(is_path)) {
                return Err(self.unresolved(top, path));
            }
            let Some(first) = references.first() else { continue };
            let digest = Tokens::new(top.dialect).digest(top.json, Keys::Data);
            let what = "a document with a reference under a nested id";
            let construct = Unchecked::new(self.site(top, first), what, first.excerpt(), digest);
            let construct = self.builder.model.unchecked.push(construct);
            self.contract.unread.insert(format!("$id {count}"), construct);
            count += 1;
        }
        Ok(())
    }

    pub(super) fn document_named(
        &mut self,
        name: &str,
        from: DocumentId,
    ) -> Result<Option<DocumentId>> {
        if name.is_empty() {
            return Ok(Some(from));
        }
        let relative = percent_decode_str(name).decode_utf8_lossy();
        let path = self.documents[from].path.with_file_name(&*relative);
        if let Some(document) = self.loaded.get(&path) {
            return Ok(Some(*document));
        }
        if !path.is_file() {
            let by_uri = self.absolute(name, from).and_then(|uri| self.ids.get(&*uri).copied());
            return Ok(by_uri.or(self.ids.get(name).copied()));
        }
        self.load(&canonical(&path)).map(Some)
    }

    /// A reference as a whole URI, if the document that it stands in has one as its `$id`.
    fn absolute(&self, name: &str, from: DocumentId) -> Option<String> {
        let id = self.documents[from].root.get("$id")?.text()?;
        let base = Uri::parse(id.trim_end_matches('#')).ok()?;
        Some(UriRef::parse(name).ok()?.resolve_against(&base).ok()?.into_string())
    }
}

fn descend<'a>(mut schema: Schema<'a>, pointer: &str) -> Option<Schema<'a>> {
    let mut steps = pointer.split('/');
    steps.next().filter(|before| before.is_empty())?;
    for step in steps {
        schema = schema.part(match schema.json.list() {
            Some(items) => items.get(step.parse::<usize>().ok()?)?,
            None => schema.json.get(&step.replace("~1", "/").replace("~0", "~"))?,
        });
    }
    Some(schema)
}

fn references_under_ids<'a>(top: Schema<'a>) -> Vec<&'a Json<'a>> {
    let mut references = Vec::new();
    let mut todo = vec![top];
    while let Some(schema) = todo.pop() {
        references.extend(schema.resource.and_then(|_| schema.json.get("$ref")));
        let members = schema.json.members().iter().map(|member| &member.json);
        let inside = members.chain(schema.json.list().unwrap_or_default());
        todo.extend(inside.map(|json| schema.part(json)));
    }
    references
}
