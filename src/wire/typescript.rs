//! The TypeScript of each building block.

use std::hash::Hash;

use indexmap::IndexMap;
use ts_rs::{Config, TS, TypeVisitor};

use super::{
    AnyJson, Extra, JsonObject, Lossless, Millis, Number, Open, Patch, Ranged, Secret, SecretMap,
    Tag, Tagged, Timestamp, Whole, WordMap,
};

/// Each type behaves as the type after `=`, whether it is named, inlined, flattened or a map's key.
macro_rules! delegate_types {
    ($([$($generics:tt)*] $name:ty = $inner:ty;)*) => {$(
        impl<$($generics)*> ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;
            const IS_ENUM: bool = <$inner as ts_rs::TS>::IS_ENUM;

            fn name(config: &ts_rs::Config) -> String {
                <$inner as ts_rs::TS>::name(config)
            }

            fn inline(config: &ts_rs::Config) -> String {
                <$inner as ts_rs::TS>::inline(config)
            }

            fn inline_flattened(config: &ts_rs::Config) -> String {
                <$inner as ts_rs::TS>::inline_flattened(config)
            }

            fn visit_dependencies(visitor: &mut impl ts_rs::TypeVisitor) where Self: 'static {
                <$inner as ts_rs::TS>::visit_dependencies(visitor);
            }

            fn visit_generics(visitor: &mut impl ts_rs::TypeVisitor) where Self: 'static {
                <$inner as ts_rs::TS>::visit_generics(visitor);
                visitor.visit::<$inner>();
            }
        }
    )*};
}
pub(crate) use delegate_types;

delegate_types! {
    [T: TS] Patch<T> = Option<T>;
    [T: TS] Lossless<T> = T;
    [W: TS] Open<W> = W;
    [] Secret = String;
    [] SecretMap = IndexMap<String, Secret>;
    [] JsonObject = IndexMap<String, AnyJson>;
    [] Timestamp = String;
    [] Millis = f64;
    [] Number = f64;
    [const MIN: i32, const MAX: i32] Ranged<MIN, MAX> = f64;
    [const MIN: u64, const MAX: u64] Whole<MIN, MAX> = f64;
}

/// Each type has the same text in every position. The text names the types after `using`.
macro_rules! inline_types {
    ($([$($generics:tt)*] $name:ty = $text:expr $(, using $names:ty)?;)*) => {$(
        impl<$($generics)*> ts_rs::TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(config: &ts_rs::Config) -> String {
                let text: fn(&ts_rs::Config) -> String = $text;
                text(config)
            }

            fn inline(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            fn inline_flattened(config: &ts_rs::Config) -> String {
                Self::name(config)
            }

            $(
                fn visit_dependencies(visitor: &mut impl TypeVisitor) where Self: 'static {
                    <$names>::visit_generics(visitor);
                }

                fn visit_generics(visitor: &mut impl TypeVisitor) where Self: 'static {
                    <$names>::visit_generics(visitor);
                }
            )?
        }
    )*};
}
pub(crate) use inline_types;

inline_types! {
    // Flattened into an object, it is an index signature.
    [T] Extra<T> = |_| "Record<string, unknown>".into();
    [T: Tagged] Tag<T> = |_| T::VALUE.to_string();
    [W: TS + Eq + Hash, T: TS] WordMap<W, T>
        = |config: &Config| format!("Partial<Record<{}, {}>>", W::name(config), T::name(config)), using (W, T);
}

impl TS for AnyJson {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        "unknown".into()
    }

    fn inline(config: &Config) -> String {
        Self::name(config)
    }

    fn inline_flattened(config: &Config) -> String {
        JsonObject::inline_flattened(config)
    }
}
