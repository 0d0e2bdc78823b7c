//! `#[vocabulary]`: a string enum.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Result};

use crate::declaration::{Declaration, Enum};
use crate::literal::{Choice, Literal};
use crate::options::{INLINE, Options};

const ADVICE: &str = "write `pub enum Name { .. }` with docs, `#[deprecated]` if it is, and \
                      `Variant = \"value\",` for each value";

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let Enum { declaration, variants } =
        Declaration::of_enum(item, Options::parse(options, &[INLINE])?, ADVICE)?;
    let words = Choice::parse_all(variants, |value| matches!(value, Literal::Text(_)), ADVICE)?;

    let Declaration { docs, name, .. } = &declaration;
    let docs = docs.with_lines(words.iter().filter_map(Choice::deprecation_line));
    let variants = words.iter().map(|Choice { docs, variant, value }| {
        let (docs, text) = (docs.for_rust(), value.bare());
        quote! {
            #docs
            #[serde(rename = #text)]
            #[cfg_attr(feature = "ts-rs", ts(rename = #text))]
            #variant,
        }
    });
    let methods = methods(name, &words);
    let entry = declaration.register(quote!(STRING));
    Ok(quote! {
        #docs
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
        #[cfg_attr(
            feature = "schemars",
            derive(schemars::JsonSchema),
            schemars(transform = crate::wire::schema::plain_enum::<#name>)
        )]
        pub enum #name { #(#variants)* }

        #methods
        #entry
    })
}

fn methods(name: &Ident, words: &[Choice]) -> TokenStream {
    let variants = Vec::from_iter(words.iter().map(|word| &word.variant));
    let texts = Vec::from_iter(words.iter().map(|word| word.value.bare()));
    quote! {
        impl #name {
            /// Every value, in the contract's order.
            pub const ALL: &[Self] = &[#(Self::#variants),*];

            /// The value as it is written on the wire.
            pub const fn as_str(self) -> &'static str {
                match self { #(Self::#variants => #texts),* }
            }
        }

        impl crate::wire::words::Words for #name {
            const WORDS: &[&str] = &[#(#texts),*];

            #[inline]
            fn find(word: &str) -> Option<Self> {
                match word { #(#texts => Some(Self::#variants),)* _ => None }
            }
        }

        crate::wire::unknown::without_objects!(#name);

        impl From<#name> for &'static str {
            #[inline]
            fn from(word: #name) -> Self {
                word.as_str()
            }
        }

        impl PartialEq<crate::wire::Open<#name>> for #name {
            fn eq(&self, open: &crate::wire::Open<#name>) -> bool {
                open == self
            }
        }

        impl std::fmt::Display for #name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for #name {
            type Err = crate::wire::InvalidValue;

            fn from_str(word: &str) -> Result<Self, crate::wire::InvalidValue> {
                crate::wire::words::parse(word)
            }
        }

        impl<'de> serde::Deserialize<'de> for #name {
            fn deserialize<__D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                crate::wire::words::decode(source)
            }
        }
    }
}
