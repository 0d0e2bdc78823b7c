//! The attribute macros with which `egoz-contracts` declares its types. Each turns a plain
//! declaration into the decoder and the serde, schemars and ts-rs derives for its exact shape.
//!
//! The expansions name `crate::wire` and `crate::registry`, so they compile only inside that crate.
//! Its `docs/development.md` shows each macro in use.
#![warn(missing_docs)]

mod alias;
mod attributes;
mod declaration;
mod endpoint;
mod field;
mod literal;
mod object;
mod options;
mod union;
mod vocabulary;

use proc_macro::TokenStream;

/// Declares an object, as a struct with public fields. A field's type specifies how its key is present.
#[proc_macro_attribute]
pub fn wire(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(object::expand(options.into(), item.into()))
}

/// Declares a string enum, with `Variant = "value"` for each value.
#[proc_macro_attribute]
pub fn vocabulary(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(vocabulary::expand(options.into(), item.into()))
}

/// Declares a closed set of values that are not all strings, with `Variant = 1` for each.
#[proc_macro_attribute]
pub fn literals(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(literal::expand(options.into(), item.into()))
}

/// Declares a union of different kinds of JSON value, with `Variant(Type)` for each.
#[proc_macro_attribute]
pub fn untagged_union(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(union::untagged::expand(options.into(), item.into()))
}

/// Declares a union of objects that a `Tag` field tells apart, with `Variant(Object)` for each.
#[proc_macro_attribute]
pub fn tagged_union(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(union::tagged::expand(options.into(), item.into()))
}

/// Declares a published name that stands for another type: `pub type Name = Target;`.
#[proc_macro_attribute]
pub fn alias(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(alias::expand(options.into(), item.into()))
}

/// Enters a type that has its own derives in the outputs, and lets fields contain it.
#[proc_macro_attribute]
pub fn register(options: TokenStream, item: TokenStream) -> TokenStream {
    finish(declaration::register(options.into(), item.into()))
}

/// Declares an endpoint, as a struct with a public field for each path and query parameter.
#[proc_macro_attribute]
pub fn endpoint(arguments: TokenStream, item: TokenStream) -> TokenStream {
    finish(endpoint::expand(arguments.into(), item.into()))
}

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}
