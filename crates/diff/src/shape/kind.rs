//! The kinds of value that an atom can be.

use itertools::EitherOrBoth;

use super::model::{ShapeId, Site, UNKNOWN};
use super::scalar::{Key, Literal, Range, Strings};

#[derive(Clone)]
pub enum Kind {
    Unknown,
    Literal(Literal),
    Text(Strings),
    Number(Range),
    Array(Array),
    Object(Object),
    /// `undefined` or a function, which `JSON.stringify` drops. No finished shape has one.
    Dropped,
    /// TypeScript's `{}`: anything but `null` and `undefined`. No finished shape has one.
    NonNull,
}

/// A kind that holds no other values, in a form that can be compared and hashed.
#[derive(PartialEq, Eq, Hash)]
pub enum Scalar<'a> {
    Unknown,
    Literal(&'a Literal),
    Text(&'a Strings),
    Number(&'a Range),
}

#[derive(Clone)]
pub struct Array {
    /// The items at fixed positions, as in a tuple.
    pub prefix: Vec<ShapeId>,
    /// Every later item.
    pub rest: ShapeId,
    pub min: usize,
    pub max: usize,
    /// Its lengths come from a schema, and count against a TypeScript tuple but not a plain array.
    pub soft: bool,
}

#[derive(Clone, Default)]
pub struct Object {
    /// Sorted by key.
    pub fields: Vec<Field>,
    /// The values of all other keys. With `None`, senders write none and readers ignore them.
    pub rest: Option<ShapeId>,
}

#[derive(Clone)]
pub struct Field {
    pub key: Key,
    pub shape: ShapeId,
    pub required: bool,
    /// It is `key: unknown` in TypeScript. Code must set it, but may set it to `undefined`.
    pub must_be_set: bool,
    pub site: Site,
}

impl Field {
    pub fn new(key: impl Into<Key>, shape: ShapeId, required: bool, site: Site) -> Self {
        Self { key: key.into(), shape, required, must_be_set: false, site }
    }
}

impl Kind {
    pub const NULL: Self = Self::Literal(Literal::Null);
    pub const BOOLEAN: [Self; 2] =
        [Self::Literal(Literal::Bool(true)), Self::Literal(Literal::Bool(false))];

    pub fn list(of: ShapeId) -> Self {
        Self::Array(Array { prefix: Vec::new(), rest: of, min: 0, max: usize::MAX, soft: false })
    }

    pub fn map(of: ShapeId) -> Self {
        Self::Object(Object { fields: Vec::new(), rest: Some(of) })
    }

    /// `Unknown`, spelled out.
    pub fn every() -> Vec<Self> {
        let mut kinds = vec![Self::Number(Range::ANY), Self::Text(Strings::ANY)];
        kinds.extend([Self::list(UNKNOWN), Self::map(UNKNOWN), Self::NULL]);
        kinds.extend(Self::BOOLEAN);
        kinds
    }

    pub fn admits(&self, value: &Literal) -> bool {
        self.scalar().is_some_and(|scalar| scalar.admits(value))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Literal(Literal::Null))
    }

    pub fn scalar(&self) -> Option<Scalar<'_>> {
        match self {
            Self::Unknown => Some(Scalar::Unknown),
            Self::Literal(literal) => Some(Scalar::Literal(literal)),
            Self::Text(text) => Some(Scalar::Text(if text.soft { &Strings::ANY } else { text })),
            Self::Number(it) => Some(Scalar::Number(if it.soft { &Range::ANY } else { it })),
            _ => None,
        }
    }

    pub fn literal(&self) -> Option<&Literal> {
        if let Self::Literal(literal) = self { Some(literal) } else { None }
    }

    pub fn object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// The shapes that an array or an object holds.
    pub fn members(&self) -> impl Iterator<Item = ShapeId> {
        let items = self.array().into_iter().flat_map(|array| &array.prefix).copied();
        let fields = self.object().into_iter().flat_map(|object| &object.fields);
        let rest = self.array().map(|array| array.rest).or_else(|| self.object()?.rest);
        items.chain(fields.map(|field| field.shape)).chain(rest)
    }

    /// How many fields or fixed items it has, which is what copying or comparing it costs.
    pub fn width(&self) -> usize {
        match self {
            Self::Array(array) => array.prefix.len(),
            Self::Object(object) => object.fields.len(),
            _ => 0,
        }
    }
}

impl Scalar<'_> {
    pub fn admits(&self, value: &Literal) -> bool {
        match (self, value) {
            (Self::Unknown, _) => true,
            (Self::Literal(literal), _) => *literal == value,
            (Self::Text(text), Literal::Text(value)) => text.admits(value),
            (Self::Number(range), Literal::Number(value)) => range.admits(*value),
            _ => false,
        }
    }
}

impl Array {
    pub fn item(&self, index: usize) -> ShapeId {
        self.prefix.get(index).copied().unwrap_or(self.rest)
    }
}

impl Object {
    /// Of two fields with one key, the first stays. An object that names no key is a map of
    /// [`UNKNOWN`] without saying so, and stops being one when it gains a field.
    pub fn new(mut fields: Vec<Field>, rest: Option<ShapeId>) -> Self {
        fields.sort_by(|a, b| a.key.cmp(&b.key));
        fields.dedup_by(|a, b| a.key == b.key);
        Self { rest: rest.filter(|rest| *rest != UNKNOWN || fields.is_empty()), fields }
    }

    fn position(&self, key: &str) -> Result<usize, usize> {
        self.fields.binary_search_by(|field| field.key.as_str().cmp(key))
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.position(key).ok().map(|at| &self.fields[at])
    }

    /// What `key` may hold, if this object says.
    pub fn value(&self, key: &str) -> Option<ShapeId> {
        self.field(key).map(|field| field.shape).or(self.rest)
    }

    /// This object with one field added or replaced.
    pub fn with(&self, field: Field) -> Kind {
        let mut object = self.clone();
        match self.position(&field.key) {
            Ok(at) => object.fields[at] = field,
            Err(at) => object.fields.insert(at, field),
        }
        Kind::Object(object)
    }

    /// The fields of both objects, side by side in key order.
    pub fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = EitherOrBoth<&'a Field>> {
        itertools::merge_join_by(&self.fields, &other.fields, |a, b| a.key.cmp(&b.key))
    }
}
