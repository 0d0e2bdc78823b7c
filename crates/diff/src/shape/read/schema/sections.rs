//! The parts of a document that belong to no type, such as OpenAPI's operations. All are unchecked.

use super::dialect::Class;
use super::json::Member;
use super::tokens::{Keys, Tokens};
use super::{Schema, Schemas};
use crate::shape::{ApiEntry, Digest, Unchecked, UncheckedId};
use crate::support::Result;

/// The keys of a path item that declare an operation. A `$ref` counts as one operation.
const OPERATION_KEYS: [&str; 9] =
    ["get", "put", "post", "delete", "options", "head", "patch", "trace", "$ref"];

/// The entries of one section, each with its name.
type Entries = Vec<(String, ApiEntry)>;

impl<'a> Schemas<'a, '_> {
    /// Adds a section for each path item, each kind of component and each other top-level key.
    pub(super) fn note_sections(&mut self, top: Schema<'a>, file: &str) -> Result<()> {
        for section in top.json.members() {
            let (holder, members, keys) = match section.key {
                key @ ("paths" | "webhooks" | "components") => {
                    (key, section.json.members(), Keys::under(key))
                }
                _ => ("", std::slice::from_ref(section), Keys::Keywords),
            };
            for member in members {
                let has_no_effect =
                    keys == Keys::Keywords && top.dialect.class(member.key) == Class::NoEffect;
                if has_no_effect || (holder, member.key) == ("components", "schemas") {
                    continue;
                }
                let construct = self.add_construct(top, member, &[], keys)?;
                let key = format!("{file}#{holder}/{}", member.key);
                let entries = match (holder, member.key) {
                    ("", "servers" | "security") => vec![("".into(), ApiEntry::Default(construct))],
                    (_, name) if holder.is_empty() || name.starts_with("x-") => Vec::new(),
                    ("components", _) => self.read_components(top, member)?,
                    _ => self.read_operations(top, member)?,
                };
                let entries = entries.into_iter().map(|(name, entry)| ((key.clone(), name), entry));
                self.contract.api_entries.extend(entries);
                self.contract.sections.insert(key, construct);
            }
        }
        Ok(())
    }

    fn read_components(&mut self, top: Schema<'a>, kind: &'a Member<'a>) -> Result<Entries> {
        let read_component = |component: &'a Member<'a>| {
            let construct = self.add_construct(top, component, &[], Keys::under(kind.key))?;
            Ok((format!("/{}", component.key), ApiEntry::Component(construct)))
        };
        kind.json.members().iter().map(read_component).collect()
    }

    /// The digest of each operation includes what `path_item` declares for all of them.
    fn read_operations(&mut self, top: Schema<'a>, path_item: &'a Member<'a>) -> Result<Entries> {
        let (operations, shared): (Vec<_>, Vec<_>) = path_item
            .json
            .members()
            .iter()
            .partition(|member| OPERATION_KEYS.contains(&member.key));
        let read_operation = |operation: &'a Member<'a>| {
            let id = self.add_construct(top, operation, &shared, Keys::Keywords)?;
            let name = format!("{} {}", operation.key.to_uppercase(), path_item.key);
            let construct = &mut self.builder.model.unchecked[id];
            *construct = Unchecked::new(construct.site, "this operation", &name, construct.digest);
            Ok((name, ApiEntry::Operation(id)))
        };
        operations.into_iter().map(read_operation).collect()
    }

    /// Adds the construct for `member`, with a digest that also covers `siblings`. A referenced
    /// type or component is compared separately, so only its name counts here.
    fn add_construct(
        &mut self,
        top: Schema<'a>,
        member: &'a Member<'a>,
        siblings: &[&'a Member<'a>],
        keys: Keys,
    ) -> Result<UncheckedId> {
        let mut tokens = Tokens::new(top.dialect);
        let parts = siblings.iter().copied().chain([member]);
        let mut digest =
            Digest::of_set(parts.filter_map(|part| tokens.member(part.key, &part.json, keys)));
        for reference in std::mem::take(&mut tokens.references) {
            let text = reference.target.text().unwrap_or_default();
            let schema = self.resolve(top, text)?;
            let published = schema.and_then(|schema| self.targets.get(&schema.json.address()));
            let name = published.map(|target| self.builder.model.owners[target.owner].name.clone());
            if name.is_some() || schema.is_some() && text.starts_with("#/components/") {
                digest = Digest::of((digest, text));
                self.contract.named_in_sections.extend(name);
            } else {
                tokens.references.push(reference);
            }
        }
        let mut construct = self.unchecked_construct(top, member, digest, tokens)?;
        construct.what = "this part of the document";
        Ok(self.builder.model.unchecked.push(construct))
    }
}
