//! Type parameters and their arguments. A generic is read once for each list of arguments.

use oxc_ast::ast::{TSType, TSTypeParameter};
use oxc_index::IndexVec;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::symbols::{Part, SymbolId};
use super::syntax::dotted;
use super::unchecked::Piece;
use super::{Context, Term, TypeScript};
pub use crate::ids::BindingsId;
use crate::shape::{Atoms, Digest, EVERY_KIND, Effect, ShapeId, UNKNOWN, Unchecked};
use crate::support::Result;

/// The bindings outside any generic.
pub const NO_BINDINGS: BindingsId = BindingsId::new(0);

/// How often a generic may be expanded inside itself, with new arguments each time.
const EXPANSIONS: usize = 3;

/// A declaration with its type arguments.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Instance {
    pub symbol: SymbolId,
    /// `None` leaves the parameters open, as they are in a published generic.
    pub arguments: Option<Vec<ShapeId>>,
}

/// The type arguments in force.
#[derive(Default, Clone)]
struct Bindings<'a> {
    arguments: Vec<(&'a str, ShapeId)>,
    /// The generics being expanded on the way here.
    expanding: Vec<SymbolId>,
}

/// What an argument stands for in the digest of an unchecked part that names its parameter.
#[derive(Clone, Copy)]
pub enum Spelling<'a> {
    Written(&'a TSType<'a>, Context),
    Implied(Digest),
}

#[derive(Default)]
pub struct Generics<'a> {
    bindings: IndexVec<BindingsId, Bindings<'a>>,
    pub instances: FxHashMap<Instance, ShapeId>,
    arguments: FxHashMap<(Span, Context), ShapeId>,
    pub spellings: FxHashMap<ShapeId, Spelling<'a>>,
}

impl<'a> Generics<'a> {
    pub fn new() -> Self {
        Self { bindings: IndexVec::from_iter([Bindings::default()]), ..Self::default() }
    }

    /// The argument of the parameter that a name means, if it means one.
    pub fn bound(&self, path: &[&str], context: Context) -> Option<ShapeId> {
        let mut innermost_first = self.bindings[context.bindings].arguments.iter().rev();
        innermost_first.find(|(name, _)| [*name] == path).map(|(_, shape)| *shape)
    }

    /// `context` with one more parameter, such as the key of a mapped type.
    pub fn with(&mut self, name: &'a str, shape: ShapeId, context: Context) -> Context {
        let mut bindings = self.bindings[context.bindings].clone();
        bindings.arguments.push((name, shape));
        Context { bindings: self.bindings.push(bindings), ..context }
    }

    /// Whether reading this instance would go on for ever, as `G<T> = { next: G<T[]> }` does.
    pub fn keeps_expanding(&self, instance: &Instance, context: Context) -> bool {
        let outer = self.bindings[context.bindings].expanding.iter();
        outer.filter(|symbol| **symbol == instance.symbol).count() >= EXPANSIONS
            && !self.instances.contains_key(instance)
    }
}

impl<'a> TypeScript<'a, '_> {
    pub(super) fn instance(&mut self, mut instance: Instance, named_in: BindingsId) -> ShapeId {
        let parts = &self.symbols.all[instance.symbol].parts;
        if parts.iter().all(|part| part.syntax.parameters().is_empty()) {
            instance.arguments = None;
        }
        let known = self.generics.instances.entry(instance);
        *known.or_insert_with_key(|instance| {
            self.builder.later(Term::Instance(instance.clone(), named_in))
        })
    }

    /// A type argument. It is the same shape each time that it means the same, as in
    /// `Tree<T> = { kids: Tree<T>[] }`, so that such a type is a cycle and not an expansion.
    pub(super) fn argument(
        &mut self,
        syntax: &'a TSType<'a>,
        mut context: Context,
    ) -> Result<ShapeId> {
        if let TSType::TSTypeReference(reference) = syntax
            && let Some(shape) = self.generics.bound(&dotted(&reference.type_name), context)
        {
            return Ok(shape);
        }
        if context.bindings != NO_BINDINGS {
            let names = self.names(Piece::Type(syntax), context)?;
            if names.iter().all(|name| self.generics.bound(&name.path, context).is_none()) {
                context.bindings = NO_BINDINGS;
            }
        }
        Ok(*self.generics.arguments.entry((syntax.span(), context)).or_insert_with(|| {
            let shape = self.builder.later(Term::Type(syntax, context));
            self.generics.spellings.insert(shape, Spelling::Written(syntax, context));
            shape
        }))
    }

    /// The context of one part of a declaration, with its parameters bound.
    pub(super) fn bind(
        &mut self,
        instance: &Instance,
        part: Part<'a>,
        named_in: BindingsId,
    ) -> Result<Context> {
        let mut context =
            Context { scope: part.scope, symbol: instance.symbol, bindings: NO_BINDINGS };
        if part.syntax.parameters().is_empty() {
            return Ok(context);
        }
        let expanding =
            [&self.generics.bindings[named_in].expanding[..], &[instance.symbol]].concat();
        self.builder.spend(20 + expanding.len(), self.symbols.all[instance.symbol].site)?;
        context.bindings =
            self.generics.bindings.push(Bindings { arguments: Vec::new(), expanding });
        for (index, parameter) in part.syntax.parameters().iter().enumerate() {
            let shape = match (&instance.arguments, &parameter.default) {
                (Some(arguments), _) if index < arguments.len() => arguments[index],
                (Some(_), Some(default)) => self.argument(default, context)?,
                (None, _) if !self.against_schemas => {
                    self.open_parameter(parameter, index, context)
                }
                // Any value, but not `undefined`, so a field of this type stays required.
                (None, _) => EVERY_KIND,
                _ => UNKNOWN,
            };
            self.generics.bindings[context.bindings]
                .arguments
                .push((parameter.name.name.as_str(), shape));
        }
        Ok(context)
    }

    /// A parameter with no argument. It is known by its position, so renaming it is no change.
    fn open_parameter(
        &mut self,
        parameter: &TSTypeParameter<'a>,
        index: usize,
        context: Context,
    ) -> ShapeId {
        let digest = Digest::of(("parameter", index));
        let site = self.site(parameter.span, context);
        let name = parameter.name.name.as_str();
        let construct = Unchecked::new(site, "this use of a type parameter", name, digest);
        let atoms = self.builder.opaque(Unchecked { effect: Effect::Parameter, ..construct });
        let shape = self.builder.now(atoms);
        self.generics.spellings.insert(shape, Spelling::Implied(digest));
        shape
    }

    /// Adds the constraints and defaults of a published generic's parameters to its atoms.
    pub(super) fn with_bounds(
        &mut self,
        mut atoms: Atoms,
        part: Part<'a>,
        context: Context,
    ) -> Result<Atoms> {
        for (index, parameter) in part.syntax.parameters().iter().enumerate() {
            for (what, bound) in [
                ("the constraint of a type parameter", &parameter.constraint),
                ("the default of a type parameter", &parameter.default),
            ] {
                let says_something = |it: &&TSType<'_>| {
                    !matches!(it, TSType::TSUnknownKeyword(_) | TSType::TSAnyKeyword(_))
                };
                let Some(bound) = bound.as_ref().filter(says_something) else { continue };
                let construct = self.unchecked_construct(what, Piece::Type(bound), context)?;
                let digest = Digest::of((what, index, construct.digest));
                let construct = Unchecked { digest, effect: Effect::Annotates, ..construct };
                atoms = self.builder.with_unchecked(&atoms, construct, |_| true)?;
            }
        }
        Ok(atoms)
    }
}
