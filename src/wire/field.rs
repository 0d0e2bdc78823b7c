//! Which types a field of the contract may hold.

use std::hash::Hash;

use indexmap::IndexMap;

use super::untagged::Kinds;
use super::words::Words;
use super::{
    AnyJson, JsonObject, Millis, Number, Open, Ranged, Secret, SecretMap, Timestamp, Whole, WordMap,
};

/// A type on which the decoder, the schemas and TypeScript agree, so that a field may hold it.
#[diagnostic::on_unimplemented(
    message = "a field of the contract cannot contain `{Self}`",
    note = "for a number, write `Count`, `Number`, `Millis`, `Whole<MIN, MAX>` or `Ranged<MIN, MAX>`",
    note = "for presence, write one of `Option`, `Nullable` and `Patch`, outermost and by that name",
    note = "for a map, write `IndexMap<String, T>` or `WordMap<StringEnum, T>`",
    note = "mark a type that has derives of its own `#[register]`"
)]
pub(crate) trait FieldValue: Eq {
    /// The kinds of JSON value that it can be.
    const KINDS: Kinds;
}

/// What a list, a map or a tuple may hold: a field's value, or a `Nullable` one.
#[diagnostic::on_unimplemented(
    message = "a list, a map or a tuple of the contract cannot contain `{Self}`",
    note = "for a number, write `Count`, `Number`, `Millis`, `Whole<MIN, MAX>` or `Ranged<MIN, MAX>`",
    note = "for presence, write one of `T` and `Nullable<T>`"
)]
pub(crate) trait Item: Eq {}

#[diagnostic::do_not_recommend]
impl<T: FieldValue> Item for T {}
impl<T: FieldValue> Item for Option<T> {}

macro_rules! field_values {
    ($($kinds:expr => $([$($generics:tt)*] $ty:ty),+;)*) => {$($(
        impl<$($generics)*> FieldValue for $ty {
            const KINDS: Kinds = $kinds;
        }
    )+)*};
}

field_values! {
    Kinds::BOOLEAN => [] bool;
    Kinds::STRING => [] String, [] Secret, [] Timestamp, [W: Words + Eq] Open<W>;
    Kinds::NUMBER =>
        [] Millis,
        [] Number,
        [const MIN: i32, const MAX: i32] Ranged<MIN, MAX>,
        [const MIN: u64, const MAX: u64] Whole<MIN, MAX>;
    Kinds::ARRAY =>
        [T: Item] Vec<T>,
        [A: Item] (A,),
        [A: Item, B: Item] (A, B),
        [A: Item, B: Item, C: Item] (A, B, C),
        [A: Item, B: Item, C: Item, D: Item] (A, B, C, D),
        [A: Item, B: Item, C: Item, D: Item, E: Item] (A, B, C, D, E),
        [A: Item, B: Item, C: Item, D: Item, E: Item, F: Item] (A, B, C, D, E, F);
    Kinds::OBJECT =>
        [] SecretMap,
        [] JsonObject,
        [T: Item] IndexMap<String, T>,
        [W: Words + Eq + Hash, T: Item] WordMap<W, T>;
    Kinds::ALL => [] AnyJson;
    T::KINDS => [T: FieldValue] Box<T>;
}

/// Compiles only if a field may hold a `T`.
pub(crate) const fn may_hold<T: FieldValue>() {}
