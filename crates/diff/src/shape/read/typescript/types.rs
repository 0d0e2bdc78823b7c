//! The shapes of type expressions. Whatever gives `None` here is left unchecked.

use oxc_ast::ast::{TSLiteral, TSSignature, TSTupleElement, TSTupleType, TSType, TSTypeName};
use oxc_ast::ast::{TSTypeOperatorOperator, TSTypeParameterInstantiation};
use oxc_span::{GetSpan, Span};

use super::declarations::Members;
use super::generics::Instance;
use super::symbols::{Found, GLOBALS, Meaning, NamePath, SymbolId, Syntax};
use super::syntax::{dotted, dotted_import, finite, negative, specifier, word};
use super::unchecked::Piece;
use super::{Context, Modelled, TypeScript};
use crate::shape::read::builder::{Attempt, OnDemand, unless_cyclic};
use crate::shape::read::combine::{Join, union};
use crate::shape::{
    Array, Atoms, Dependency, Kind, Literal, NEVER, Range, Site, Strings, UNKNOWN, deep,
};

type Arguments<'a> = Option<&'a TSTypeParameterInstantiation<'a>>;

impl<'a> TypeScript<'a, '_> {
    pub(super) fn shape(&mut self, syntax: &'a TSType<'a>, context: Context) -> Attempt<Atoms> {
        if let Some(atoms) = deep(|| self.modelled(syntax, context))? {
            return Ok(atoms);
        }
        let what = match syntax {
            TSType::TSConditionalType(_) => "a conditional type",
            TSType::TSTemplateLiteralType(_) => "a template literal type",
            TSType::TSMappedType(_) => "this mapped type",
            TSType::TSTypeReference(it) if it.type_arguments.is_none() => {
                "a type that is not declared here"
            }
            _ => "this type",
        };
        let construct = self.unchecked_construct(what, Piece::Type(syntax), context)?;
        Ok(self.builder.opaque(construct))
    }

    fn modelled(&mut self, syntax: &'a TSType<'a>, context: Context) -> Modelled {
        let site = self.site(syntax.span(), context);
        let kind = match syntax {
            TSType::TSAnyKeyword(_) | TSType::TSUnknownKeyword(_) => Some(Kind::Unknown),
            TSType::TSNullKeyword(_) => Some(Kind::NULL),
            TSType::TSStringKeyword(_) => Some(Kind::Text(Strings::ANY)),
            TSType::TSNumberKeyword(_) => Some(Kind::Number(Range::ANY)),
            TSType::TSUndefinedKeyword(_)
            | TSType::TSVoidKeyword(_)
            | TSType::TSSymbolKeyword(_) => Some(Kind::Dropped),
            TSType::TSLiteralType(it) => literal(&it.literal).map(Kind::Literal),
            TSType::TSArrayType(it) => Some(Kind::list(self.later(&it.element_type, context))),
            TSType::TSTupleType(it) => unless_cyclic(self.tuple(it, context))?.map(Kind::Array),
            // An empty interface takes as much, but is meant as an object whose fields are yet to
            // come.
            TSType::TSTypeLiteral(it) if it.members.is_empty() => Some(Kind::NonNull),
            _ => return self.composite(syntax, site, context),
        };
        Ok(kind.map(|kind| self.one(kind, site)))
    }

    /// A type that is not just one kind of its own.
    fn composite(&mut self, syntax: &'a TSType<'a>, site: Site, context: Context) -> Modelled {
        let link = |from, path| NamePath { scope: context.scope, from, path, offset: site.offset };
        Ok(match syntax {
            TSType::TSFunctionType(_) | TSType::TSConstructorType(_) => {
                let construct =
                    self.unchecked_construct("a function", Piece::Type(syntax), context)?;
                Some(self.function(construct)?)
            }
            TSType::TSNeverKeyword(_) => Some(Atoms::new()),
            TSType::TSBooleanKeyword(_) => Some(self.builder.model.add_atoms(Kind::BOOLEAN, site)),
            TSType::TSObjectKeyword(_) => {
                Some(self.builder.model.add_atoms([Kind::map(UNKNOWN), Kind::list(UNKNOWN)], site))
            }
            TSType::TSParenthesizedType(it) => Some(self.shape(&it.type_annotation, context)?),
            TSType::TSUnionType(it) => {
                let mut atoms = Atoms::new();
                for member in &it.types {
                    atoms.extend(self.shape(member, context)?);
                }
                Some(union(self.builder.model, atoms))
            }
            TSType::TSIntersectionType(it) => self.intersection(&it.types, site, context)?,
            TSType::TSTypeLiteral(it) => {
                let mut members = Members::default();
                self.gather(&mut members, &it.members, context)?;
                Some(self.object(members, site))
            }
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Keyof => {
                unless_cyclic(self.keys(it, context))?
            }
            TSType::TSTypeOperatorType(it) => Some(self.shape(&it.type_annotation, context)?),
            TSType::TSIndexedAccessType(it) => unless_cyclic(self.indexed(it, context))?,
            TSType::TSMappedType(it) => unless_cyclic(self.mapped(it, context))?,
            TSType::TSTypeReference(it) => {
                self.reference(&it.type_name, it.type_arguments.as_deref(), it.span, context)?
            }
            TSType::TSImportType(it) => {
                let link = link(Some(specifier(&it.source)), dotted_import(it));
                let found = self.lookup().find(&link, Meaning::Type)?;
                self.found(found, it.type_arguments.as_deref(), it.span, context)?
            }
            TSType::TSTypeQuery(it) if it.type_arguments.is_none() => {
                let link =
                    link(None, it.expr_name.as_ts_type_name().map(dotted).unwrap_or_default());
                let found = self.lookup().find(&link, Meaning::Value)?;
                unless_cyclic(self.found(found, None, it.span, context))?
            }
            _ => None,
        })
    }

    fn intersection(&mut self, parts: &'a [TSType<'a>], site: Site, context: Context) -> Modelled {
        let mut all = self.builder.model.shapes[UNKNOWN].clone();
        for part in parts {
            let part = self.shape(part, context)?;
            if !self.can_join(&all, &part) || !self.can_join(&part, &all) {
                return Ok(None);
            }
            all = self.builder.intersect(&all, &part, Join::Lenient, Some(site))?;
        }
        Ok(Some(all))
    }

    /// The shape of a name, with its type arguments.
    pub(super) fn reference(
        &mut self,
        name: &TSTypeName<'a>,
        arguments: Arguments<'a>,
        span: Span,
        context: Context,
    ) -> Modelled {
        let path = dotted(name);
        if let Some(shape) = self.generics.bound(&path, context) {
            return self.force(shape, self.site(span, context)).map(Some);
        }
        let link = NamePath { scope: context.scope, from: None, path, offset: span.start };
        let found = self.lookup().find(&link, Meaning::Type)?;
        let declared = found
            .filter(|it| !matches!(it, Found::Symbol(symbol) if self.adds_to_built_in(*symbol)));
        match (declared, &link.path[..]) {
            (None, [name]) => {
                let arguments = arguments.map_or(&[][..], |list| &list.params);
                unless_cyclic(self.utility(name, arguments, span, context))
            }
            _ => self.found(declared, arguments, span, context),
        }
    }

    /// Whether a global interface only adds to one of TypeScript's own, and so is not all of it.
    fn adds_to_built_in(&self, symbol: SymbolId) -> bool {
        let symbol = &self.symbols.all[symbol];
        let is_method =
            |member: &TSSignature<'_>| matches!(member, TSSignature::TSMethodSignature(_));
        symbol.parts.iter().all(|part| match part.syntax {
            Syntax::Interface(it) if self.symbols.scopes[part.scope].table == GLOBALS => {
                let is_all_methods = !it.body.body.is_empty() && it.body.body.iter().all(is_method);
                is_all_methods || matches!(symbol.name, "Array" | "ReadonlyArray")
            }
            _ => false,
        })
    }

    pub(super) fn found(
        &mut self,
        found: Option<Found<'a>>,
        arguments: Arguments<'a>,
        span: Span,
        context: Context,
    ) -> Modelled {
        let Some(Found::Symbol(symbol) | Found::EnumMember(symbol, _)) = found else {
            return Ok(None);
        };
        let site = self.site(span, context);
        let owner = self.symbols.all[symbol].site.owner;
        self.builder.model.owners[site.owner].mentions.push(owner);
        self.builder.dependencies.push(Dependency::Declaration(owner));
        if let Some(Found::EnumMember(_, name)) = found {
            return Ok(self.enumeration(symbol, Some(name)));
        }
        // A class is not modelled, and neither is what it does with its arguments.
        let parts = &self.symbols.all[symbol].parts;
        let is_modelled = matches!(parts[..], [part] if matches!(part.syntax, Syntax::Alias(_)))
            || parts.iter().all(|part| matches!(part.syntax, Syntax::Interface(_)));
        if arguments.is_some() && !is_modelled {
            return Ok(None);
        }
        let arguments = arguments.iter().flat_map(|list| &list.params);
        let shapes = arguments.map(|argument| self.argument(argument, context));
        let instance = Instance { symbol, arguments: Some(shapes.collect::<Result<_, _>>()?) };
        if self.generics.keeps_expanding(&instance, context) {
            return Ok(None);
        }
        let shape = self.instance(instance, context.bindings);
        self.force(shape, site).map(Some)
    }

    fn tuple(&mut self, tuple: &'a TSTupleType<'a>, context: Context) -> Attempt<Option<Array>> {
        let mut array = Array { prefix: Vec::new(), rest: NEVER, min: 0, max: 0, soft: false };
        for element in &tuple.element_types {
            let Some(tail) = self.tuple_element(element, context)? else { return Ok(None) };
            // Nothing can follow a member of unknown length, and nothing required an optional one.
            if array.max != array.prefix.len() || array.min < array.max && tail.min > 0 {
                return Ok(None);
            }
            self.builder.spend(tail.prefix.len(), self.site(tuple.span, context))?;
            array.prefix.extend(tail.prefix);
            array.rest = tail.rest;
            array.min += tail.min;
            array.max = array.max.saturating_add(tail.max);
        }
        Ok(Some(array))
    }

    /// The items that one element of a tuple stands for.
    fn tuple_element(
        &mut self,
        element: &'a TSTupleElement<'a>,
        context: Context,
    ) -> Attempt<Option<Array>> {
        let mut single = |syntax, min| {
            let prefix = vec![self.later(syntax, context)];
            Some(Array { prefix, rest: NEVER, min, max: 1, soft: false })
        };
        Ok(match element {
            TSTupleElement::TSNamedTupleMember(named) => match named.element_type.as_ts_type() {
                Some(syntax) => single(syntax, usize::from(!named.optional)),
                None => self.tuple_element(&named.element_type, context)?,
            },
            TSTupleElement::TSOptionalType(optional) => single(&optional.type_annotation, 0),
            TSTupleElement::TSRestType(rest) => {
                let spread = match &rest.type_annotation {
                    TSType::TSNamedTupleMember(named) => named.element_type.as_ts_type(),
                    other => Some(other),
                };
                let Some(spread) = spread else { return Ok(None) };
                let atoms = self.operand(spread, context)?;
                atoms.and_then(|atoms| self.sole(&atoms)?.array().cloned())
            }
            other => other.as_ts_type().and_then(|syntax| single(syntax, 1)),
        })
    }
}

fn literal(syntax: &TSLiteral<'_>) -> Option<Literal> {
    match syntax {
        TSLiteral::BooleanLiteral(flag) => Some(Literal::Bool(flag.value)),
        TSLiteral::NumericLiteral(number) => finite(number.value),
        TSLiteral::StringLiteral(text) => text.value.as_str().map(word),
        TSLiteral::TemplateLiteral(template) => template.single_quasi()?.as_str().map(word),
        TSLiteral::UnaryExpression(unary) => negative(unary),
        _ => None,
    }
}
