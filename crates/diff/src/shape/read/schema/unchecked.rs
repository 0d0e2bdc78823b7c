//! Turning a keyword that is not modelled into an unchecked construct. Its digest covers its value
//! and every schema that it refers to, however indirectly.

use std::hash::{Hash, Hasher};
use std::path::Path;

use super::dialect::{Class, Dialect, JsonType};
use super::json::{Json, Member, Value};
use super::tokens::{Keys, Tokens};
use super::{Schema, Schemas, is_examples};
use crate::shape::read::builder::{Attempt, OnDemand, unless_cyclic};
use crate::shape::read::digests::{Digests, Snippet, Snippets};
use crate::shape::{Atoms, Digest, Effect, Kind, Language, Literal, Site, Unchecked, tag_values};
use crate::support::Result;

/// A part of a document that a reference leads to.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    schema: Schema<'a>,
    keys: Keys,
}

impl PartialEq for Named<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.schema.json.address() == other.schema.json.address() && self.keys == other.keys
    }
}

impl Eq for Named<'_> {}

impl Hash for Named<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.schema.json.address().hash(state);
    }
}

impl<'a> Snippets for Schemas<'a, '_> {
    type Name = Named<'a>;

    fn digests(&mut self) -> &mut Digests<Named<'a>> {
        &mut self.digests
    }

    fn snippet(&mut self, Named { schema, keys }: Named<'a>) -> Result<Snippet<Named<'a>>> {
        let mut tokens = Tokens::new(schema.dialect);
        let digest = tokens.digest(schema.json, keys);
        let target = self.targets.get(&schema.json.address());
        let owner = target.map_or(Site::NOWHERE.owner, |target| target.owner);
        let site = Some(self.site(Schema { owner, ..schema }, schema.json));
        Ok(Snippet { site, ..self.with_references(schema, digest, tokens)? })
    }
}

impl<'a> Schemas<'a, '_> {
    fn with_references(
        &mut self,
        from: Schema<'a>,
        digest: Digest,
        tokens: Tokens<'a>,
    ) -> Result<Snippet<Named<'a>>> {
        self.builder.spend(tokens.count / 4, self.site(from, from.json))?;
        let mut snippet = Snippet { tokens: digest, names: Vec::new(), site: None };
        for reference in tokens.references {
            let target = reference.target.text().unwrap_or_default();
            let is_pointer = !target.contains(':')
                && target.split('#').nth(1).is_none_or(|it| it.starts_with('/'));
            snippet.names.push(match self.resolve(from, target)? {
                Some(schema) => Named { schema, keys: Keys::Keywords },
                None if is_pointer && !reference.is_in_data => {
                    return Err(self.unresolved(from, reference.target));
                }
                // An address or an anchor may mean any part of its document, or else of this one.
                None => {
                    snippet.tokens = Digest::of((snippet.tokens, target));
                    let file = target.split('#').next().unwrap_or_default();
                    let document = self.document_named(file, from.document)?;
                    self.whole_document(Schema {
                        document: document.unwrap_or(from.document),
                        ..from
                    })
                }
            });
        }
        Ok(snippet)
    }

    /// Adds a construct for the schemas in other files that the unread `file` references.
    pub(super) fn add_referenced_schemas(&mut self, file: &Path) -> Result<()> {
        // A file that does not parse has no references, and is compared by its bytes.
        let Ok(document) = self.load(file) else { return Ok(()) };
        let top = self.top(document, Dialect::Draft2020, Site::NOWHERE.owner);
        let mut tokens = Tokens::new(top.dialect);
        tokens.digest(top.json, Keys::Data);
        // Its own digest covers a local target, and a target that does not parse is not a schema.
        tokens.references.retain(|reference| {
            let target = reference.target.text().unwrap_or_default();
            !target.starts_with('#') && self.resolve(top, target).is_ok()
        });
        if tokens.references.is_empty() || is_examples(top.json) {
            return Ok(());
        }
        let snippet = self.with_references(top, Digest::NOTHING, tokens)?;
        let name = self.source.folder.relative(file);
        let what = "the references in a file that was not read";
        let construct =
            Unchecked::new(self.site(top, top.json), what, &name, self.digest(&snippet)?);
        let construct = self.builder.model.unchecked.push(construct);
        self.contract.unread.insert(format!("{name}#$ref"), construct);
        Ok(())
    }

    fn whole_document(&self, from: Schema<'a>) -> Named<'a> {
        Named { schema: self.top(from.document, from.dialect, from.owner), keys: Keys::Document }
    }

    pub(super) fn digest_of_schema(&mut self, schema: Schema<'a>) -> Result<Digest> {
        let snippet = self.snippet(Named { schema, keys: Keys::Keywords })?;
        self.digest(&snippet)
    }

    /// The construct for one member of `schema`, whose `tokens` have been walked.
    pub(super) fn unchecked_construct(
        &mut self,
        schema: Schema<'a>,
        member: &Member<'a>,
        digest: Digest,
        tokens: Tokens<'a>,
    ) -> Result<Unchecked> {
        let mut snippet = self.with_references(schema, digest, tokens)?;
        if matches!(member.key, "$dynamicRef" | "$recursiveRef") {
            snippet.names.push(self.whole_document(schema));
        }
        let text = format!("\"{}\": {}", member.key, member.json.excerpt());
        let site = self.site(schema, &member.json);
        Ok(Unchecked::new(site, "this keyword", text, self.digest(&snippet)?))
    }

    /// Adds an unchecked construct to `atoms` for one keyword of their schema, as its class
    /// demands.
    pub(super) fn leave_unchecked(
        &mut self,
        atoms: Atoms,
        schema: Schema<'a>,
        member: &'a Member<'a>,
        class: Class,
    ) -> Attempt<Atoms> {
        let concerned = JsonType::concerned_by(member.key);
        let concerns = |kind: &Kind| match (concerned, JsonType::of(kind)) {
            (Some(concerned), Some(own)) => concerned == own,
            _ => member.key != "format" || !kind.is_null(),
        };
        let only_closes =
            class == Class::Dependent && matches!(member.json.value, Value::Bool(false));
        if self.mode.against == Language::TypeScript
            && (matches!(class, Class::Limit | Class::Annotation) || only_closes)
        {
            for &atom in &atoms {
                let atom = &mut self.builder.model.atoms[atom];
                atom.has_hidden_limit |= class == Class::Limit && concerns(&atom.kind);
            }
            return Ok(atoms);
        }
        let mut tokens = Tokens::new(schema.dialect);
        let digest = tokens.member(member.key, &member.json, Keys::Keywords).unwrap_or_default();
        let mut construct = self.unchecked_construct(schema, member, digest, tokens)?;
        if matches!(class, Class::Annotation | Class::Extension) {
            construct.effect = Effect::Annotates;
        }
        if class == Class::Dependent {
            construct.digest = Digest::of((construct.digest, self.digest_of_schema(schema)?));
        } else if class == Class::Other {
            construct.digest = Digest::of((construct.digest, self.digest_of_others(schema)?));
        } else if member.key == "discriminator" {
            construct.digest =
                self.digest_of_discriminator(schema, &member.json, construct.digest)?;
        }
        Ok(self.builder.with_unchecked(&atoms, construct, concerns)?)
    }

    /// Keywords that are not known may work together, as `if` and `then` do.
    fn digest_of_others(&mut self, schema: Schema<'a>) -> Result<Digest> {
        let mut tokens = Tokens::new(schema.dialect);
        let others =
            schema.json.members().iter().filter(|it| schema.dialect.class(it.key) == Class::Other);
        let digest =
            Digest::of_set(others.filter_map(|it| tokens.member(it.key, &it.json, Keys::Keywords)));
        let snippet = self.with_references(schema, digest, tokens)?;
        self.digest(&snippet)
    }

    /// A discriminator also names the variants beside it and in its mapping. If the mapping only
    /// repeats the variants' own tags, it says nothing that the comparison of shapes does not.
    fn digest_of_discriminator(
        &mut self,
        schema: Schema<'a>,
        json: &'a Json<'a>,
        own: Digest,
    ) -> Attempt<Digest> {
        let branches = schema.json.get("oneOf").or(schema.json.get("anyOf")).and_then(Json::list);
        let variants =
            Vec::from_iter(branches.unwrap_or_default().iter().map(|it| it.get("$ref")?.text()));
        let mapping = json.get("mapping").map(Json::members).unwrap_or_default();
        let key = json.get("propertyName").and_then(Json::text).unwrap_or_default();
        let mut repeats_tags =
            !mapping.is_empty() && mapping.len() == variants.len() && json.members().len() == 2;
        let mut snippet =
            Snippet { tokens: Digest::of((own, &variants)), names: Vec::new(), site: None };
        for entry in mapping {
            let target = entry.json.text().unwrap_or_default();
            repeats_tags = repeats_tags
                && variants.contains(&Some(target))
                && self.is_tagged(schema, key, entry)?;
            let by_name = self.resolve(schema, &format!("#/components/schemas/{target}"))?;
            let variant = self.resolve(schema, target)?.or(by_name);
            snippet.names.extend(variant.map(|schema| Named { schema, keys: Keys::Keywords }));
        }
        Ok(if repeats_tags { Digest::of(("discriminator", key)) } else { self.digest(&snippet)? })
    }

    /// Whether the schema that a mapping's entry points to has that entry's name, alone, under
    /// `key`.
    fn is_tagged(&mut self, schema: Schema<'a>, key: &str, entry: &'a Member<'a>) -> Attempt<bool> {
        let site = self.site(schema, &entry.json);
        let shape = self.reference(schema, &entry.json)?;
        let atoms = unless_cyclic(self.force(shape, site).map(Some))?.unwrap_or_default();
        let [atom] = atoms[..] else { return Ok(false) };
        let tag = Literal::Text(entry.key.into());
        Ok(self.force_field(atom, key)?
            && tag_values(self.builder.model, atom, key) == Some(vec![&tag]))
    }
}
