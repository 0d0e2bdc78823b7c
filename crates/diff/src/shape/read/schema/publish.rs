//! The names that documents publish.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::dialect::{Class, Dialect, JsonType};
use super::json::Json;
use super::{DocumentId, Schema, Schemas, Target};
use crate::shape::{Digest, Origin, Published, Site};
use crate::support::{Result, shorten};

/// A schema that has a name.
struct Definition<'a> {
    schema: Schema<'a>,
    /// Its file's path in the folder; empty if the input is one file.
    file: String,
    /// The part of the file that holds it; empty if it is the whole file.
    holder: &'static str,
    /// It stands in another definition.
    is_nested: bool,
}

type ByName<'a> = BTreeMap<String, Vec<Definition<'a>>>;

impl<'a> Schemas<'a, '_> {
    /// Publishes each document's definitions, and the document itself if it is a schema. That takes
    /// the name of its title, or else of its file if it is in a folder, or else `Root`.
    pub(super) fn publish(&mut self, documents: &[DocumentId]) -> Result<()> {
        let mut named = ByName::new();
        let mut holders = Vec::new();
        for &document in documents {
            let top = self.top(document, Dialect::Draft2020, Site::NOWHERE.owner);
            let path = &self.documents[document].path;
            let file = if self.source.is_folder() {
                self.source.folder.relative(path)
            } else {
                String::new()
            };
            self.contract.import_paths.extend(self.mode.has_fixed_paths.then(|| file.clone()));
            add_definitions(&mut named, top, &file, "");
            if is_a_type(top) {
                let stem = Path::new(&file).file_stem().and_then(|stem| stem.to_str());
                let stem = stem.map(|stem| stem.trim_end_matches(".schema"));
                let name = top.json.get("title").and_then(Json::text).or(stem);
                let same_name = named.entry(name.unwrap_or("Root").to_owned()).or_default();
                same_name.push(Definition { schema: top, file, holder: "", is_nested: false });
            } else {
                holders.push((top, file));
            }
        }
        for (name, mut definitions) in named {
            let bundle = self.mode.bundle;
            definitions.sort_by_key(|it| (bundle != Some(&it.file), !it.holder.is_empty()));
            self.publish_name(name, definitions)?;
        }
        holders.into_iter().try_for_each(|(top, file)| self.note_sections(top, &file))
    }

    /// Self-contained files repeat the definitions that they use. Those that read the same, with
    /// all that they refer to, are one type.
    fn publish_name(&mut self, name: String, definitions: Vec<Definition<'a>>) -> Result<()> {
        let is_repeated = definitions.len() > 1;
        let mode = self.mode;
        let is_bundled = mode.bundle == Some(&definitions[0].file);
        let mut distinct = FxHashMap::default();
        for Definition { schema, file, holder, is_nested } in definitions {
            let digest = if is_repeated { self.digest_of_schema(schema)? } else { Digest::NOTHING };
            let target = *distinct.entry(digest).or_insert_with(|| {
                let owner = self.builder.model.add_owner(&name);
                Target {
                    shape: self.builder.later(Schema { owner, ..schema }),
                    owner,
                    is_named: true,
                }
            });
            self.targets.insert(schema.json.address(), target);
            let mut origins = vec![Origin::File(format!("{file}#{holder}"))];
            // A file for one type has other definitions only for as long as it needs them.
            if mode.has_fixed_paths && (mode.bundle == Some(&file) || holder != "$defs") {
                origins.push(Origin::ImportPath(file.clone()));
            }
            let comment = schema.json.get("$comment").and_then(Json::text).unwrap_or_default();
            let published = Published {
                shape: target.shape,
                site: self.site(Schema { owner: target.owner, ..schema }, schema.json),
                origins,
                is_internal: is_nested || comment.split(' ').any(|word| word == "@internal"),
                is_copy: is_bundled && mode.bundle != Some(&file),
                is_value: false,
                type_arguments: None,
                file,
            };
            self.contract.publish(name.clone(), published);
        }
        Ok(())
    }
}

/// Adds the definitions in `outer`, each under `prefix` and its key, and those that they hold.
fn add_definitions<'a>(named: &mut ByName<'a>, outer: Schema<'a>, file: &str, prefix: &str) {
    for holder in ["$defs", "definitions", "components/schemas"] {
        let map = holder.split('/').try_fold(outer.json, |json, key| json.get(key));
        for member in map.map(Json::members).unwrap_or_default() {
            let name = format!("{prefix}{}", member.key);
            let schema = outer.part(&member.json);
            add_definitions(named, schema, file, &format!("{}.", shorten(&name, 200)));
            let is_nested = !prefix.is_empty();
            let definition = Definition { schema, file: file.to_owned(), holder, is_nested };
            named.entry(name).or_default().push(definition);
        }
    }
}

/// Whether a document is a schema itself, and not just a holder of definitions.
fn is_a_type(top: Schema<'_>) -> bool {
    let asserts = |key: &str| {
        top.dialect.class(key) == Class::Modelled
            || JsonType::concerned_by(key).is_some()
            || matches!(key, "not" | "if" | "dependentSchemas" | "dependencies")
    };
    top.json.members().iter().any(|member| asserts(member.key))
}
