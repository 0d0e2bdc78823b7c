//! Translating upstream's new types and members into Rust declarations.

use std::collections::BTreeMap;

use egoz_contracts_diff::declarations::{self, Declaration, Type};
use egoz_contracts_diff::text::shorten;
use serde_json::Value;

use crate::docs::Docs;
use crate::names;
use crate::report::{Note, Notes};
use crate::rust::{Contract, Item, Member, Ty, literal};
use crate::upstream::{JsonKind, Upstream, show, show_member};

/// The Rust for something, or else the TypeScript that no declaration can express.
type Attempt<T> = Result<T, String>;

/// A member that an existing item lacks.
pub struct Addition {
    pub item: String,
    /// The last existing member that upstream has before it.
    pub after: Option<String>,
    pub member: UpstreamMember,
}

pub enum UpstreamMember {
    Field(declarations::Member),
    Choice(Type),
    Variant { object: Type, tag_key: String },
}

/// A field that Rust has, with the type that a person chose. A struct that inherits it gets the same.
pub struct Inherited {
    pub member: declarations::Member,
    pub ty: Ty,
    pub rust_docs: String,
}

/// Where a type stands, which is what an unnamed shape is named after and a guess is made from.
#[derive(Clone, Default)]
struct Hint {
    owner: String,
    /// The key of the field that it is in.
    field_key: String,
    key: String,
    docs: String,
    /// The file that its field is written in. Equal shapes under one key there are one Rust type.
    file: String,
    /// The key that tells this object apart in its union.
    tag_key: Option<String>,
}

pub struct Declarer<'a> {
    pub contract: &'a mut Contract,
    pub upstream: Upstream<'a>,
    /// The Rust name of each of upstream's types that Rust already has.
    pub existing: BTreeMap<String, String>,
    pub inherited: Vec<Inherited>,
    pub notes: Notes,
    /// Each unnamed shape that has been declared, by its key and its TypeScript.
    pub inline: BTreeMap<String, Ty>,
}

/// An event with more fields than this is boxed, since its size would slow every other event.
const MOST_UNBOXED_FIELDS: usize = 6;

impl Declarer<'_> {
    pub fn add_all(mut self, additions: Vec<Addition>) -> Notes {
        for addition in additions {
            self.add_member(&addition);
        }
        // A helper that upstream does not export is declared too, and dropped later if it is unused.
        for declaration in &self.upstream.0.types {
            let Declaration { name, ty, .. } = declaration;
            if self.existing.contains_key(name) {
                continue;
            }
            let reason = match ty {
                Type::Unchecked(text) => inexpressible(text),
                _ if !self.is_free(declaration) => {
                    "another type has that name, or it is not a Rust type name".into()
                }
                _ => match self.add_type(declaration) {
                    Ok(()) => continue,
                    Err(text) => inexpressible(&text),
                },
            };
            self.notes.omit(name, "", format!("cannot declare `{name}`: {reason}"));
        }
        self.notes
    }

    /// Whether a new type can be declared under its name.
    fn is_free(&self, Declaration { name, parameters, .. }: &Declaration) -> bool {
        let is_type_name =
            |name: &String| names::is_identifier(name) && name.starts_with(char::is_uppercase);
        self.upstream.0.types.iter().filter(|it| it.name == *name).count() == 1
            && !self.contract.taken.contains(name)
            && parameters.iter().chain([name]).all(is_type_name)
    }

    fn add_member(&mut self, Addition { item, after, member }: &Addition) {
        let (key, member) = match member {
            UpstreamMember::Field(member) => (&*member.key, self.field(item, member, None)),
            UpstreamMember::Choice(leaf) => ("", self.choice(leaf)),
            UpstreamMember::Variant { object, tag_key } => {
                ("", self.variant(item, object, tag_key))
            }
        };
        let member = match member {
            Ok(member) => member,
            Err(text) => return self.notes.omit(item, key, inexpressible(&text)),
        };
        let Some(at) = self.contract.find(item) else { return };
        let members = &self.contract.items[at].members;
        if members.iter().any(|it| it.value == member.value) {
            return;
        }
        let start =
            members.iter().position(|it| Some(&it.name) == after.as_ref()).map_or(0, |at| at + 1);
        let position = start + members[start..].iter().take_while(|it| it.place.is_none()).count();
        if item == "AskStreamEvent" {
            let text = "new event: if it ends a stream or is sent in minimal mode, add its tag in \
                        src/contract/stream/tag.rs";
            self.notes.guesses.push(Note::new(&member.ty.without(&["Box"]).name, "", text));
        }
        insert(&mut self.contract.items[at].members, position, member);
    }

    fn add_type(&mut self, declaration: &Declaration) -> Attempt<()> {
        let Declaration { name, parameters, is_published, location, docs, ty } = declaration;
        let file = names::module_file(location.file.as_ref());
        let later = self.upstream.0.types.iter().skip_while(|it| it.name != *name);
        let next = later
            .filter_map(|it| self.contract.find(&it.name))
            .find(|at| self.contract.items[*at].file == file);
        let item = Item {
            name: name.clone(),
            file,
            parameters: parameters.clone(),
            docs: Docs::parse(docs),
            ..Item::default()
        };
        let hint = Hint {
            owner: name.clone(),
            docs: docs.clone(),
            tag_key: self.tag_key_of(name),
            ..Hint::default()
        };
        self.define(next, item, !is_published, ty, &hint)
    }

    /// The key by which some union tells the named object apart from others.
    fn tag_key_of(&self, name: &str) -> Option<String> {
        let upstream = self.upstream;
        let mut todo = Vec::from_iter(upstream.0.types.iter().map(|it| &it.ty));
        while let Some(ty) = todo.pop() {
            match ty {
                Type::Union(parts) => {
                    let mut objects = upstream.leaves(ty);
                    objects.retain(|leaf| upstream.kind(leaf) == Some(JsonKind::Object));
                    let key = upstream.tag_key(&objects).filter(|_| objects.len() > 1);
                    if key.is_some() && objects.iter().any(|object| show(object) == name) {
                        return key.map(str::to_owned);
                    }
                    todo.extend(parts);
                }
                Type::Tuple(types) | Type::Named { arguments: types, .. } => todo.extend(types),
                Type::List(ty) | Type::Map(ty) => todo.push(ty),
                Type::Object { members, .. } => todo.extend(members.iter().map(|it| &it.ty)),
                _ => {}
            }
        }
        None
    }

    /// Puts `item` before the one at `next`, and fills it in. The shapes inside it follow it.
    fn define(
        &mut self,
        next: Option<usize>,
        mut item: Item,
        is_inline: bool,
        ty: &Type,
        hint: &Hint,
    ) -> Attempt<()> {
        let name = item.name.clone();
        item.options.extend(is_inline.then(|| "inline".to_owned()));
        if let Type::Object { members, takes_any_key } = ty {
            let has = |test: fn(char) -> bool| {
                members.iter().any(|it| it.key.trim_start_matches('_').contains(test))
            };
            item.options.extend(
                (has(|it| it == '_') && !has(char::is_uppercase))
                    .then(|| "keys = \"snake_case\"".to_owned()),
            );
            item.options.extend(takes_any_key.then(|| "index_signature".to_owned()));
        }
        self.contract.items.insert(next.unwrap_or(self.contract.items.len()), item);
        let body = self.body(&name, ty, hint).and_then(|body| match body {
            ("alias", _) if is_inline => Err(show(ty)),
            _ => Ok(body),
        });
        let at = self.contract.find(&name).unwrap_or_default();
        let (kind, members) = body.inspect_err(|_| drop(self.contract.items.remove(at)))?;
        let item = &mut self.contract.items[at];
        item.kind = kind.to_owned();
        members.into_iter().for_each(|member| insert(&mut item.members, usize::MAX, member));
        Ok(())
    }

    /// The macro that declares `ty`, and the members.
    fn body(&mut self, name: &str, ty: &Type, hint: &Hint) -> Attempt<(&'static str, Vec<Member>)> {
        let upstream = self.upstream;
        let (leaves, parts) = (upstream.leaves(ty), upstream.by_kind(ty));
        let are_all = |test: fn(&Value) -> bool| {
            leaves.iter().all(|it| upstream.literal(it).is_some_and(test))
        };
        let is_generic = self.contract.get(name).is_some_and(|it| !it.parameters.is_empty());
        Ok(match ty {
            Type::Object { members, .. } if upstream.find_key_enum(members).is_none() => {
                let tag_key = hint.tag_key.as_deref().unwrap_or("type");
                let mut fields = Vec::new();
                for member in members {
                    let tag = upstream.tag(ty, tag_key).filter(|_| member.key == tag_key);
                    match self.field(name, member, tag) {
                        Ok(field) => fields.push(field),
                        Err(text) => self.notes.omit(name, &member.key, inexpressible(&text)),
                    }
                }
                ("wire", fields)
            }
            Type::Union(_) | Type::Literal { .. }
                if !upstream.is_nullable(ty) && !self.is_boolean(ty) =>
            {
                if is_generic {
                    return Err(show(ty));
                } else if are_all(|_| true) {
                    let kind = if are_all(Value::is_string) { "vocabulary" } else { "literals" };
                    (kind, leaves.iter().map(|leaf| self.choice(leaf)).collect::<Attempt<_>>()?)
                } else if parts.len() > 1 {
                    (
                        "untagged_union",
                        parts
                            .iter()
                            .map(|part| self.part(name, part, &parts, hint))
                            .collect::<Attempt<_>>()?,
                    )
                } else {
                    let key = upstream.tag_key(&leaves).ok_or_else(|| show(ty))?;
                    (
                        "tagged_union",
                        leaves
                            .iter()
                            .map(|leaf| self.variant(name, leaf, key))
                            .collect::<Attempt<_>>()?,
                    )
                }
            }
            _ => ("alias", vec![Member { ty: self.value(ty, hint)?, ..Member::default() }]),
        })
    }

    fn is_boolean(&self, ty: &Type) -> bool {
        let leaves = self.upstream.leaves(ty);
        leaves.len() == 2
            && leaves.iter().all(|leaf| self.upstream.kind(leaf) == Some(JsonKind::Flag))
    }

    fn field(
        &mut self,
        owner: &str,
        member: &declarations::Member,
        tag: Option<&Value>,
    ) -> Attempt<Member> {
        let declarations::Member { key, is_optional, docs, origin, offset, ty } = member;
        let name = names::field(key);
        let hint = Hint {
            owner: owner.to_owned(),
            field_key: key.clone(),
            key: key.clone(),
            docs: docs.clone(),
            file: self
                .upstream
                .named(origin)
                .map(|it| it.location.file.clone())
                .unwrap_or_default(),
            tag_key: None,
        };
        let is_same = |it: &&Inherited| {
            (&it.member.origin, &it.member.offset, &it.member.key) == (origin, offset, key)
                && show(&it.member.ty) == show(ty)
        };
        let inherited = self.inherited.iter().find(is_same).filter(|it| it.ty.name != "Tag");
        let mut docs = Docs::parse(docs);
        if let Some(base) = inherited.filter(|_| docs.text.is_empty()) {
            docs.text = base.rust_docs.clone();
        }
        let value = match (tag, inherited) {
            _ if !is_plain(key) => Err(String::new()),
            (Some(tag), _) => Ok(Ty::of("Tag", [Ty::of(&literal(tag), [])])),
            _ if matches!(self.upstream.resolve(ty), Type::Unknown) && !is_optional => {
                Ok(Ty::of("Droppable", []))
            }
            (_, Some(it)) if it.ty.name != "Droppable" => {
                Ok(it.ty.without(&["Option", "Nullable", "Patch"]).clone())
            }
            _ => self.value(ty, &hint).map(|it| it.without(&["Nullable"]).clone()),
        };
        let value = value.map_err(|_| show_member(member))?;
        let ty = match (is_optional, self.upstream.is_nullable(ty)) {
            (true, true) => Ty::of("Patch", [value]),
            (true, false) => Ty::of("Option", [value]),
            (false, true) => Ty::of("Nullable", [value]),
            (false, false) => value,
        };
        Ok(Member { name, value: key.as_str().into(), ty, docs, place: None })
    }

    fn choice(&self, leaf: &Type) -> Attempt<Member> {
        match self.upstream.resolve(leaf) {
            Type::Literal { value, docs } if value.as_str().is_none_or(is_plain) => Ok(Member {
                name: names::variant(value, ""),
                value: value.clone(),
                docs: Docs::parse(docs),
                ..Member::default()
            }),
            _ => Err(show(leaf)),
        }
    }

    fn variant(&mut self, union: &str, object: &Type, tag_key: &str) -> Attempt<Member> {
        let tag = self.upstream.tag(object, tag_key).ok_or_else(|| show(object))?;
        let name = names::variant(tag, tag_key);
        let hint = Hint {
            owner: union.to_owned(),
            key: name.clone(),
            tag_key: Some(tag_key.to_owned()),
            ..Hint::default()
        };
        let ty = self.value(object, &hint)?;
        let is_large =
            self.upstream.members(object).is_some_and(|it| it.len() > MOST_UNBOXED_FIELDS);
        let ty = if is_large { Ty::of("Box", [ty]) } else { ty };
        Ok(Member { name, value: tag.clone(), ty, ..Member::default() })
    }

    /// The variant for one of the `parts` of a union of different kinds.
    fn part(&mut self, union: &str, part: &Type, parts: &[Type], hint: &Hint) -> Attempt<Member> {
        let is_list_of =
            |list: &Type, item: &Type| matches!(list, Type::List(it) if show(it) == show(item));
        let name =
            match self.upstream.leaves(part).first().and_then(|leaf| self.upstream.kind(leaf)) {
                _ if parts.iter().any(|other| is_list_of(other, part)) => "One",
                _ if parts.iter().any(|other| is_list_of(part, other)) => "Many",
                Some(JsonKind::Text) => "Text",
                Some(JsonKind::Number) => "Number",
                Some(JsonKind::Flag) => "Flag",
                Some(JsonKind::List) => "List",
                Some(JsonKind::Object) => "Object",
                None => return Err(show(part)),
            };
        let hint = Hint { owner: union.to_owned(), ..hint.clone() };
        Ok(Member { name: name.to_owned(), ty: self.value(part, &hint)?, ..Member::default() })
    }

    fn value(&mut self, ty: &Type, hint: &Hint) -> Attempt<Ty> {
        let upstream = self.upstream;
        if upstream.is_nullable(ty) {
            // All users of a name for `.. | null` share one type for the rest.
            let of_name = |name: &String| Hint { owner: name.clone(), ..Hint::default() };
            let hint = if let Type::Named { name, .. } = ty { &of_name(name) } else { hint };
            return Ok(Ty::of("Nullable", [self.value(&upstream.not_null(ty), hint)?]));
        }
        let of_item = Hint { key: names::singular(&hint.key), ..hint.clone() };
        let each = |this: &mut Self, types: &[Type]| {
            types.iter().map(|it| this.value(it, &of_item)).collect::<Attempt<Vec<_>>>()
        };
        Ok(match ty {
            Type::Unknown => Ty::of("AnyJson", []),
            Type::Number => self.record_guess(hint, "Number", "a count, a range or a time"),
            Type::String => {
                let name = if hint.key.is_empty() { &hint.owner } else { &hint.key };
                match names::guess(name, &hint.docs) {
                    Some(guess) => self.record_guess(hint, guess, "a plain `String`"),
                    None => Ty::of("String", []),
                }
            }
            Type::Parameter(name) => Ty::of(name, []),
            Type::Named { name, arguments } => {
                let new = upstream.named(name).filter(|it| self.is_free(it)).map(|it| &it.name);
                let rust_name = self.existing.get(name).or(new).ok_or_else(|| show(ty))?.clone();
                let mut arguments = arguments.clone();
                // `unknown` is the only default of a type parameter that the reader models.
                let parameter_count = upstream.named(name).map_or(0, |ty| ty.parameters.len());
                arguments.resize(parameter_count, Type::Unknown);
                Ty::of(&rust_name, each(self, &arguments)?)
            }
            Type::List(item) => Ty::of("Vec", [self.value(item, &of_item)?]),
            Type::Tuple(items) if (1..=6).contains(&items.len()) => Ty::of("", each(self, items)?),
            Type::Map(value) => match self.value(value, &of_item)? {
                value if value.name == "AnyJson" => Ty::of("JsonObject", []),
                value if value.name == "Secret" => Ty::of("SecretMap", []),
                value => Ty::of("IndexMap", [Ty::of("String", []), value]),
            },
            Type::Object { members, .. } if let Some(words) = upstream.find_key_enum(members) => {
                Ty::of("WordMap", [Ty::of(words, []), self.value(&members[0].ty, &of_item)?])
            }
            Type::Union(_) if self.is_boolean(ty) => Ty::of("bool", []),
            Type::Object { .. } | Type::Union(_) | Type::Literal { .. } => {
                self.unnamed(ty, hint)?
            }
            Type::Tuple(_) | Type::Unchecked(_) => return Err(show(ty)),
        })
    }

    /// Returns the Rust type `name`, and lists it for review with what it could be instead.
    fn record_guess(&mut self, hint: &Hint, name: &str, alternative: &str) -> Ty {
        let text = format!("`{name}` is a guess: check whether the value is {alternative}");
        self.notes.guesses.push(Note::new(&hint.owner, &hint.field_key, text));
        Ty::of(name, [])
    }

    /// Declares a shape that upstream writes inline, after its owner and that one's other shapes.
    fn unnamed(&mut self, ty: &Type, hint: &Hint) -> Attempt<Ty> {
        let identity = format!("{} {} {}", hint.file, hint.key, show(ty));
        if let Some(known) = self.inline.get(&identity) {
            return Ok(known.clone());
        }
        let at = self.contract.find(&hint.owner).ok_or_else(|| show(ty))?;
        let owner = &self.contract.items[at];
        let is_taken = |name: &str| {
            self.contract.taken.contains(name)
                || self.contract.items.iter().any(|item| item.name == name.trim_end_matches("Init"))
                || self.contract.find(name).is_some()
                || self.upstream.named(name).is_some()
        };
        let name = names::unique(&names::inline(&hint.owner, &hint.key), is_taken);
        let text = show(ty);
        let is_used =
            |it: &&String| text.split(|it: char| !it.is_alphanumeric()).any(|word| word == *it);
        let parameters = Vec::from_iter(owner.parameters.iter().filter(is_used).cloned());
        let declared = Ty::of(&name, parameters.iter().map(|it| Ty::of(it, [])));
        let followers = self.contract.items[at + 1..]
            .iter()
            .take_while(|it| it.file == owner.file && !it.is_published() && !it.kind.is_empty());
        let next = at + 1 + followers.count();
        let docs = Docs { deprecation: None, ..Docs::parse(&hint.docs) };
        self.inline.insert(identity.clone(), declared.clone());
        let item = Item { name, file: owner.file.clone(), parameters, docs, ..Item::default() };
        self.define(Some(next), item, true, ty, hint)
            .inspect_err(|_| drop(self.inline.remove(&identity)))?;
        Ok(declared)
    }
}

fn inexpressible(typescript: &str) -> String {
    format!("no macro can express `{}`", shorten(typescript, 200))
}

/// ts-rs puts a key or a word between quotes as it is.
fn is_plain(text: &str) -> bool {
    !text.contains(|it: char| {
        it == '"' || it == '\\' || it.is_control() || matches!(it, '\u{2028}' | '\u{2029}')
    })
}

/// Inserts a member at `position` or at the end, under a name that no other has.
fn insert(members: &mut Vec<Member>, position: usize, mut member: Member) {
    member.name = names::unique(&member.name, |name| members.iter().any(|it| it.name == name));
    members.insert(position.min(members.len()), member);
}
