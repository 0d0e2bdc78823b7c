//! `#[tagged_union]`: objects that are told apart by the `Tag` field that each of them has.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Result};

use super::{Member, Union};

/// A constant of a member's `Tagged`. If it has no tag, the error points at its type.
fn tagged(member: &Member, constant: &str) -> TokenStream {
    let ty = member.unboxed();
    let constant = Ident::new(constant, ty.span());
    quote_spanned!(ty.span()=> <#ty as crate::wire::Tagged>::#constant)
}

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let union = Union::parse(options, item)?;
    let Union { declaration, members } = &union;
    let name = &declaration.name;
    let variants = Vec::from_iter(members.iter().map(|member| &member.variant));
    let types = Vec::from_iter(members.iter().map(|member| &member.ty));
    let objects = members.iter().map(Member::unboxed);
    let tags = Vec::from_iter(members.iter().map(|member| tagged(member, "TAG")));
    let values = Vec::from_iter(members.iter().map(|member| tagged(member, "VALUE")));
    let key = tagged(&members[0], "KEY");
    let checks = members.iter().enumerate().map(|(at, member)| {
        let own_key = tagged(member, "KEY");
        quote_spanned! {member.ty.span()=>
            const _: () = assert!(
                crate::wire::union::is_told_apart::<#name>(#name::TAGS, #at, #own_key),
                "write a `Tag` under the same key as in the other variants, with a value of its own",
            );
        }
    });
    let attributes = quote! {
        #[cfg_attr(feature = "schemars", schemars(transform = crate::wire::schema::one_of_references))]
        // A word-sized discriminant keeps moves of the payload aligned, which speeds decoding.
        #[repr(usize)]
    };
    let shared = union.expand(attributes, quote!(crate::wire::union::decode));
    let entry = declaration.register(quote!(OBJECT));
    let [plain_variant, keeping_variant] = [quote!(Plain), quote!(Keeping)].map(|mode| {
        quote! {
            #[inline]
            fn variant<'de, __A: serde::de::MapAccess<'de>>(which: __Which, rest: __A) -> Result<Self, __A::Error> {
                use crate::wire::{union::object, unknown::#mode as __M};
                match which {#(
                    __Which::#variants => object::<__M, #types, _>(#key, #values, rest).map(Self::#variants),
                )*}
            }
        }
    });
    Ok(quote! {
        #shared

        impl #name {
            /// The tag of each variant.
            pub const TAGS: &[&str] = &[#(#tags),*];

            /// This value's tag.
            pub const fn tag(&self) -> &'static str {
                match self { #(Self::#variants(_) => #tags),* }
            }
        }

        const _: () = {
            pub enum __Which { #(#variants),* }

            impl crate::wire::literal::Literals for __Which {
                const VALUES: &[crate::wire::literal::Literal<'static>] = &[#(#values),*];

                #[inline]
                fn find(value: crate::wire::literal::Literal<'_>) -> Option<Self> {
                    #(if value == #values {
                        return Some(Self::#variants);
                    })*
                    None
                }
            }

            impl crate::wire::union::Union for #name {
                const KEY: &str = #key;
                type Which = __Which;

                fn keys(which: &__Which) -> &'static [&'static str] {
                    match which { #(__Which::#variants => <#objects as crate::wire::extra::Declares>::KEYS),* }
                }
            }

            impl crate::wire::union::Variants<crate::wire::unknown::Plain> for #name {
                #plain_variant

                // Not generic, so a dependent calls the instance that this crate already has.
                fn decode_waiting(
                    which: __Which,
                    entries: crate::wire::union::Waiting<'_>,
                ) -> serde_json::Result<Self> {
                    <Self as crate::wire::union::Variants<crate::wire::unknown::Plain>>::variant(which, entries)
                }
            }

            impl crate::wire::union::Variants<crate::wire::unknown::Keeping> for #name {
                #keeping_variant
            }
        };

        #(#checks)*
        #entry
    })
}
