//! Types made from other types: the built-in utilities, `keyof`, indexing and simple mapped types.
//!
//! Each works only on operands that are fully modelled at their top level, and gives `None` for
//! any other use.

use oxc_ast::ast::TSTypeOperator;
use oxc_ast::ast::{TSIndexedAccessType, TSMappedType, TSMappedTypeModifierOperator, TSType};
use oxc_span::Span;

use super::generics::Spelling;
use super::syntax::dotted;
use super::{Context, Modelled, Term, TypeScript};
use crate::shape::read::builder::OnDemand;
use crate::shape::read::combine::{Join, union};
use crate::shape::{AtomId, Atoms, Digest, Field, Key, Kind, Literal, Object, ShapeId, Site};
use crate::shape::{EVERY_KIND, Strings};

impl<'a> TypeScript<'a, '_> {
    /// The shape of an operand, unless it has an unchecked construct: an operator could change what
    /// that means.
    pub(super) fn operand(&mut self, syntax: &'a TSType<'a>, context: Context) -> Modelled {
        let atoms = self.shape(syntax, context)?;
        let is_modelled = |atom: &AtomId| self.builder.model.atoms[*atom].unchecked.is_empty();
        Ok(atoms.iter().all(is_modelled).then_some(atoms))
    }

    fn kind(&self, atom: AtomId) -> &Kind {
        &self.builder.model.atoms[atom].kind
    }

    pub(super) fn sole(&self, atoms: &Atoms) -> Option<&Kind> {
        if let [atom] = atoms[..] { Some(self.kind(atom)) } else { None }
    }

    /// The keys that a union of literals names.
    pub(super) fn key_list(&self, atoms: &Atoms) -> Option<Vec<Key>> {
        let key = |atom: &AtomId| match self.kind(*atom).literal()? {
            _ if !self.builder.model.atoms[*atom].unchecked.is_empty() => None,
            Literal::Text(text) => Some(text.clone()),
            number @ Literal::Number(_) => Some(number.to_string().into()),
            _ => None,
        };
        atoms.iter().map(key).collect()
    }

    fn is_any_key(&self, atoms: &Atoms) -> bool {
        atoms.iter().any(|atom| matches!(self.kind(*atom), Kind::Text(_) | Kind::Unknown))
    }

    pub(super) fn utility(
        &mut self,
        name: &str,
        arguments: &'a [TSType<'a>],
        span: Span,
        context: Context,
    ) -> Modelled {
        let site = self.site(span, context);
        match (name, arguments) {
            ("Function", []) => Ok(Some(self.one(Kind::Dropped, site))),
            ("Array" | "ReadonlyArray", [item]) => {
                let list = Kind::list(self.later(item, context));
                Ok(Some(self.one(list, site)))
            }
            ("Readonly", [inner]) => self.shape(inner, context).map(Some),
            ("NonNullable", [inner]) => {
                let Some(inner) = self.operand(inner, context)? else { return Ok(None) };
                let non_null = self.one(Kind::NonNull, site);
                Ok(Some(self.builder.intersect(&inner, &non_null, Join::Lenient, None)?))
            }
            ("Record", [keys, value]) => {
                let Some(keys) = self.operand(keys, context)? else { return Ok(None) };
                let value = self.later(value, context);
                Ok(self.record(&keys, true, site, |_, _| value))
            }
            ("Partial" | "Required", [inner]) => match self.operand(inner, context)? {
                Some(inner) => self.with_presence(&inner, name == "Required", site),
                None => Ok(None),
            },
            ("Pick" | "Omit" | "Exclude" | "Extract", [whole, part]) => {
                let Some(whole) = self.operand(whole, context)? else { return Ok(None) };
                let Some(part) = self.operand(part, context)? else { return Ok(None) };
                match name {
                    "Pick" | "Omit" => self.select(&whole, &part, name == "Pick", site),
                    _ => Ok(self.filter(whole, &part, name == "Extract")),
                }
            }
            _ => Ok(None),
        }
    }

    /// `Partial` or `Required`, over each object of a union.
    fn with_presence(&mut self, atoms: &Atoms, required: bool, site: Site) -> Modelled {
        let mut changed = Atoms::new();
        for &atom in atoms {
            let mut object = match self.kind(atom) {
                Kind::Object(object) => object.clone(),
                Kind::Array(_) => return Ok(None),
                _ => {
                    changed.push(atom);
                    continue;
                }
            };
            self.builder.spend(object.fields.len(), site)?;
            for field in &mut object.fields {
                if required && !field.required {
                    field.shape = self.builder.later(Term::Defined(field.shape, field.site));
                }
                field.required = required;
            }
            changed.extend(self.one(Kind::Object(object), site));
        }
        Ok(Some(changed))
    }

    /// `Pick`, which keeps the listed keys, or `Omit`.
    fn select(&mut self, whole: &Atoms, keys: &Atoms, keeps: bool, site: Site) -> Modelled {
        if *whole == self.builder.model.shapes[EVERY_KIND] {
            return Ok(Some(whole.clone()));
        }
        let Some(mut object) = self.sole(whole).and_then(Kind::object).cloned() else {
            return Ok(None);
        };
        let Some(mut keys) = self.key_list(keys) else { return Ok(None) };
        self.builder.spend(object.fields.len(), site)?;
        if keeps && keys.iter().any(|key| object.field(key).is_none()) {
            return Ok(None);
        }
        // Beside an index signature, `Omit` loses every field, whatever its author meant.
        if !keeps && object.rest.is_some() && !object.fields.is_empty() {
            return Ok(None);
        }
        keys.sort_unstable();
        object.fields.retain(|field| keys.binary_search(&field.key).is_ok() == keeps);
        object.rest = object.rest.filter(|_| !keeps);
        Ok(Some(self.one(Kind::Object(object), site)))
    }

    /// `Extract`, which keeps the literals that fit `part`, or `Exclude`.
    fn filter(&self, mut whole: Atoms, part: &Atoms, keeps: bool) -> Option<Atoms> {
        let is_word = |atom: &AtomId| matches!(self.kind(*atom), Kind::Literal(_) | Kind::Dropped);
        let is_plain = |atom: &AtomId| {
            is_word(atom) || matches!(self.kind(*atom), Kind::Text(_) | Kind::Number(_))
        };
        let fits = |word: &Kind, wanted: &Kind| match word.literal() {
            Some(value) => wanted.admits(value),
            None => matches!(wanted, Kind::Dropped),
        };
        (whole.iter().all(is_word) && part.iter().all(is_plain)).then(|| {
            whole.retain(|word| {
                part.iter().any(|it| fits(self.kind(*word), self.kind(*it))) == keeps
            });
            whole
        })
    }

    /// An object with one field for each of `keys`, or a map if they are any string.
    fn record(
        &mut self,
        keys: &Atoms,
        required: bool,
        site: Site,
        mut value_for: impl FnMut(&mut Self, Atoms) -> ShapeId,
    ) -> Option<Atoms> {
        if self.is_any_key(keys) {
            let map = Kind::map(value_for(self, keys.clone()));
            return Some(self.one(map, site));
        }
        let mut fields = Vec::new();
        for (key, atom) in self.key_list(keys)?.into_iter().zip(keys) {
            let value = value_for(self, Atoms::from([*atom]));
            fields.push(Field::new(key, value, required, site));
        }
        Some(self.one(Kind::Object(Object::new(fields, None)), site))
    }

    /// `{ [K in Keys]: Value }`. One over `keyof` would copy modifiers, which is not modelled.
    pub(super) fn mapped(&mut self, syntax: &'a TSMappedType<'a>, context: Context) -> Modelled {
        let copies_modifiers = match &syntax.constraint {
            TSType::TSTypeOperatorType(_) | TSType::TSParenthesizedType(_) => true,
            TSType::TSTypeReference(keys) => {
                self.generics.bound(&dotted(&keys.type_name), context).is_some()
            }
            _ => false,
        };
        let Some(value) = &syntax.type_annotation else { return Ok(None) };
        if copies_modifiers || syntax.name_type.is_some() {
            return Ok(None);
        }
        let Some(keys) = self.operand(&syntax.constraint, context)? else { return Ok(None) };
        let required = syntax.optional.is_none_or(|it| it == TSMappedTypeModifierOperator::Minus);
        Ok(self.record(&keys, required, self.site(syntax.span, context), |reader, key| {
            let values = Vec::from_iter(key.iter().map(|atom| reader.kind(*atom).scalar()));
            let spelling = Spelling::Implied(Digest::of(values));
            let key = reader.builder.now(key);
            reader.generics.spellings.insert(key, spelling);
            let context = reader.generics.with(syntax.key.name.as_str(), key, context);
            reader.later(value, context)
        }))
    }

    /// `keyof Object`.
    pub(super) fn keys(&mut self, syntax: &'a TSTypeOperator<'a>, context: Context) -> Modelled {
        let site = self.site(syntax.span, context);
        let operand = self.operand(&syntax.type_annotation, context)?;
        let Some(object) = operand.and_then(|it| self.sole(&it)?.object().cloned()) else {
            return Ok(None);
        };
        self.builder.spend(object.fields.len(), site)?;
        if object.rest.is_some() {
            return Ok(Some(self.one(Kind::Text(Strings::ANY), site)));
        }
        let word = |field: Field| self.one(Kind::Literal(Literal::Text(field.key)), field.site);
        Ok(Some(object.fields.into_iter().flat_map(word).collect()))
    }

    /// `Object["key"]`, `Map[string]` and `List[number]`.
    pub(super) fn indexed(
        &mut self,
        syntax: &'a TSIndexedAccessType<'a>,
        context: Context,
    ) -> Modelled {
        let Some(containers) = self.operand(&syntax.object_type, context)? else { return Ok(None) };
        let Some(index) = self.operand(&syntax.index_type, context)? else { return Ok(None) };
        let site = self.site(syntax.span, context);
        let mut atoms = Atoms::new();
        for container in containers {
            let Some(members) = self.members_at(self.kind(container), &index) else {
                return Ok(None);
            };
            self.builder.spend(members.len(), site)?;
            for (shape, required) in members {
                atoms.extend(self.force(shape, site)?);
                if !required {
                    atoms.extend(self.one(Kind::Dropped, site));
                }
            }
        }
        Ok(Some(union(self.builder.model, atoms)))
    }

    /// The shape of each member that `index` selects, and whether that member is required.
    fn members_at(&self, container: &Kind, index: &Atoms) -> Option<Vec<(ShapeId, bool)>> {
        let always = |shape| (shape, true);
        match (container, self.key_list(index)) {
            (Kind::Object(object), Some(keys)) => {
                let field = |key| object.field(key).map(|field| (field.shape, field.required));
                keys.iter().map(|key| field(key).or(object.rest.map(always))).collect()
            }
            (Kind::Object(object), None) if self.is_any_key(index) => {
                Some(vec![always(object.rest?)])
            }
            (Kind::Array(array), Some(keys)) => {
                let item = |at| (array.item(at), at < array.min || at >= array.prefix.len());
                keys.iter().map(|key| key.parse().ok().map(item)).collect()
            }
            (Kind::Array(_), None) if matches!(self.sole(index), Some(Kind::Number(_))) => {
                Some(container.members().map(always).collect())
            }
            _ => None,
        }
    }
}
