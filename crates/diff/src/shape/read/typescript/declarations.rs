//! The shapes of declarations: interfaces, aliases, enums and constants.

use oxc_ast::ast::{PropertyKey, TSMethodSignatureKind, TSSignature, TSType, TSTypeAnnotation};
use oxc_span::GetSpan;
use rustc_hash::{FxHashMap, FxHashSet};

use super::generics::{BindingsId, Instance, NO_BINDINGS};
use super::symbols::{Meaning, NamePath, Part, SymbolId, Syntax};
use super::syntax::{constant, dotted_value};
use super::unchecked::Piece;
use super::{Context, Modelled, TypeScript, is_dropped};
use crate::shape::UncheckedId;
use crate::shape::read::builder::{Attempt, unless_cyclic};
use crate::shape::read::combine::{Join, union};
use crate::shape::{Atom, Atoms, Field, Key, Kind, Literal, Object, ShapeId, Site, UNKNOWN};

/// The members of an object, as they are gathered from one or more bodies.
#[derive(Default)]
pub struct Members {
    fields: Vec<Field>,
    rest: Option<ShapeId>,
    unchecked: Vec<UncheckedId>,
    /// The shape of each method, which has an atom for each overload.
    methods: FxHashMap<Key, ShapeId>,
}

pub struct EnumMember<'a> {
    pub name: &'a str,
    pub value: Literal,
    pub site: Site,
}

/// What one member of an object is to the wire.
enum MemberKind<'a> {
    Value { key: Key, annotation: Option<&'a TSTypeAnnotation<'a>>, required: bool },
    Method(Key),
    OtherKeys(&'a TSType<'a>),
    Unchecked,
}

impl<'a> TypeScript<'a, '_> {
    pub(super) fn declaration(
        &mut self,
        instance: &Instance,
        named_in: BindingsId,
    ) -> Attempt<Atoms> {
        let symbol = &self.symbols.all[instance.symbol];
        let site = symbol.site;
        let mut parts = Vec::new();
        for part in symbol.parts.clone() {
            parts.push((part, self.bind(instance, part, named_in)?));
        }
        let all = |test: fn(Syntax<'_>) -> bool| parts.iter().all(|(part, _)| test(part.syntax));
        let modelled = match parts[..] {
            _ if all(|it| matches!(it, Syntax::Interface(_))) => {
                Some(self.interface(&parts, site)?)
            }
            _ if all(|it| matches!(it, Syntax::Enum(_))) => self.enumeration(instance.symbol, None),
            _ if all(|it| matches!(it, Syntax::Function(_))) => {
                let construct = self.whole_symbol("a function", instance.symbol)?;
                Some(self.function(construct)?)
            }
            [(part, context)] => self.alias_or_variable(part.syntax, site, context)?,
            _ => None,
        };
        let is_class = parts.iter().any(|(part, _)| matches!(part.syntax, Syntax::Class(_)));
        let Some(mut atoms) = modelled else {
            let what = if is_class { "a class" } else { "this declaration" };
            let construct = self.whole_symbol(what, instance.symbol)?;
            return Ok(self.builder.opaque(construct));
        };
        if instance.arguments.is_none() {
            for (part, context) in parts {
                atoms = self.with_bounds(atoms, part, context)?;
            }
        }
        Ok(atoms)
    }

    fn alias_or_variable(&mut self, syntax: Syntax<'a>, site: Site, context: Context) -> Modelled {
        let variable = match syntax {
            Syntax::Alias(alias) => return self.shape(&alias.type_annotation, context).map(Some),
            Syntax::Constant(it) | Syntax::Variable(it) if it.id.is_binding_identifier() => it,
            _ => return Ok(None),
        };
        if let Some(annotation) = &variable.type_annotation {
            return self.shape(&annotation.type_annotation, context).map(Some);
        }
        let is_constant = matches!(syntax, Syntax::Constant(_));
        let value = variable.init.as_ref().filter(|_| is_constant).and_then(constant);
        Ok(value.map(|value| self.one(Kind::Literal(value), site)))
    }

    /// The own members of all the parts of an interface, on top of all their bases.
    fn interface(&mut self, parts: &[(Part<'a>, Context)], site: Site) -> Attempt<Atoms> {
        let mut members = Members::default();
        let mut bases = Vec::new();
        for &(part, context) in parts {
            if let Syntax::Interface(interface) = part.syntax {
                self.gather(&mut members, &interface.body.body, context)?;
                bases.extend(interface.extends.iter().map(|base| (base, context)));
            }
        }
        let mut atoms = self.object(members, site);
        // Each base goes under what is there, so the last wins among bases, and own members over
        // all.
        for (base, context) in bases.into_iter().rev() {
            let arguments = base.type_arguments.as_deref();
            let inherited = match self.reference(&base.type_name, arguments, base.span, context)? {
                Some(inherited) if self.can_join(&inherited, &atoms) => inherited,
                _ => {
                    let construct =
                        self.unchecked_construct("this base type", Piece::Base(base), context)?;
                    self.builder.opaque(construct)
                }
            };
            // `Function` adds nothing to data.
            if !is_dropped(self.builder.model, &inherited) {
                atoms = self.builder.intersect(&inherited, &atoms, Join::Override, Some(site))?;
            }
        }
        Ok(atoms)
    }

    /// Whether the model can hold `base` with `more` on top. It has no array or function with
    /// fields, and no way to take null from a type that it knows nothing about.
    pub(super) fn can_join(&self, base: &Atoms, more: &Atoms) -> bool {
        let has = |atoms: &Atoms, test: fn(&Atom) -> bool| {
            atoms.iter().any(|atom| test(&self.builder.model.atoms[*atom]))
        };
        let has_keys = |atom: &Atom| {
            atom.kind.object().is_some_and(|it| !it.fields.is_empty() || it.rest.is_some())
        };
        let is_array_with_keys =
            has(base, |atom| atom.kind.array().is_some()) && has(more, has_keys);
        let is_opaque_less_null =
            has(base, Atom::is_opaque) && has(more, |atom| matches!(atom.kind, Kind::NonNull));
        !is_array_with_keys && !is_opaque_less_null && !has(base, Atom::is_function)
    }

    pub(super) fn object(&mut self, members: Members, site: Site) -> Atoms {
        let kind = Kind::Object(Object::new(members.fields, members.rest));
        Atoms::from([self.builder.model.atoms.push(Atom::new(kind, members.unchecked, site))])
    }

    /// Adds the members of one interface body or type literal.
    pub(super) fn gather(
        &mut self,
        all: &mut Members,
        body: &'a [TSSignature<'a>],
        context: Context,
    ) -> Attempt<()> {
        let earlier: FxHashSet<Key> = all.fields.iter().map(|field| field.key.clone()).collect();
        self.builder.spend(earlier.len() / 4, Site::NOWHERE)?;
        all.fields.reserve(body.len());
        for signature in body {
            let site = self.site(signature.span(), context);
            match self.member(signature, context)? {
                MemberKind::Value { key, annotation, required } if !earlier.contains(&key) => {
                    let shape =
                        annotation.map_or(UNKNOWN, |it| self.later(&it.type_annotation, context));
                    all.fields.push(Field::new(key, shape, required, site));
                }
                // It is never sent, but `keyof` sees it.
                MemberKind::Method(key) => {
                    let method =
                        self.unchecked_construct("a method", Piece::Member(signature), context)?;
                    let overload = self.function(method)?;
                    let known = all.methods.entry(key.clone());
                    let shape = *known.or_insert_with(|| self.builder.now(Atoms::new()));
                    self.builder.model.shapes[shape].extend(overload);
                    all.fields.push(Field::new(key, shape, true, site));
                }
                MemberKind::OtherKeys(values) if all.rest.is_none() => {
                    all.rest = Some(self.later(values, context))
                }
                _ => {
                    let construct =
                        self.unchecked_construct("this member", Piece::Member(signature), context)?;
                    all.unchecked.push(self.builder.model.unchecked.push(construct));
                }
            }
        }
        Ok(())
    }

    fn member(
        &mut self,
        signature: &'a TSSignature<'a>,
        context: Context,
    ) -> Attempt<MemberKind<'a>> {
        Ok(match signature {
            TSSignature::TSPropertySignature(it) => match self.key(&it.key, context)? {
                Some(key) if key != "toJSON" => MemberKind::Value {
                    key,
                    annotation: it.type_annotation.as_deref(),
                    required: !it.optional,
                },
                _ => MemberKind::Unchecked,
            },
            TSSignature::TSMethodSignature(it) => match (self.key(&it.key, context)?, it.kind) {
                (Some(key), TSMethodSignatureKind::Get) => {
                    MemberKind::Value { key, annotation: it.return_type.as_deref(), required: true }
                }
                (Some(key), TSMethodSignatureKind::Method) if key != "toJSON" => {
                    MemberKind::Method(key)
                }
                _ => MemberKind::Unchecked,
            },
            TSSignature::TSIndexSignature(it) => match it.parameter.type_annotation.type_annotation
            {
                TSType::TSStringKeyword(_) => {
                    MemberKind::OtherKeys(&it.type_annotation.type_annotation)
                }
                _ => MemberKind::Unchecked,
            },
            _ => MemberKind::Unchecked,
        })
    }

    /// A key that is written out, or that names one constant, as `[Plan.Free]` does.
    fn key(&mut self, key: &'a PropertyKey<'a>, context: Context) -> Attempt<Option<Key>> {
        if let Some(name) = key.static_name() {
            return Ok(name.as_str().map(Key::from));
        }
        let Some(path) = key.as_expression().and_then(dotted_value) else { return Ok(None) };
        let link = NamePath { scope: context.scope, from: None, path, offset: key.span().start };
        let found = self.lookup().find(&link, Meaning::Value)?;
        let atoms = unless_cyclic(self.found(found, None, key.span(), context))?;
        let keys = atoms.and_then(|atoms| self.key_list(&atoms));
        Ok(keys.filter(|keys| keys.len() == 1).and_then(|mut keys| keys.pop()))
    }

    /// The values of an enum, or of `only` one member, unless some value has to be computed.
    pub(super) fn enumeration(&mut self, symbol: SymbolId, only: Option<&str>) -> Option<Atoms> {
        let mut atoms = Atoms::new();
        for member in self.enum_members(symbol)? {
            if only.is_none_or(|name| member.name == name) {
                atoms.extend(self.one(Kind::Literal(member.value), member.site));
            }
        }
        (only.is_none() || !atoms.is_empty()).then(|| union(self.builder.model, atoms))
    }

    pub(super) fn enum_members(&self, symbol: SymbolId) -> Option<Vec<EnumMember<'a>>> {
        let mut members = Vec::new();
        for part in &self.symbols.all[symbol].parts {
            let Syntax::Enum(declaration) = part.syntax else { return None };
            let context = Context { scope: part.scope, symbol, bindings: NO_BINDINGS };
            let mut next = Some(Literal::Number(0.0));
            for member in &declaration.body.members {
                let value = member.initializer.as_ref().map_or(next, constant)?;
                next = match value {
                    Literal::Number(number) => Some(Literal::Number(number + 1.0)),
                    _ => None,
                };
                let name = member.id.static_name().as_str()?;
                members.push(EnumMember { name, value, site: self.site(member.span, context) });
            }
        }
        Some(members)
    }
}
