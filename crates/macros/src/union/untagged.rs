//! `#[untagged_union]`: types that are told apart by their kind of JSON value.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Result;
use syn::spanned::Spanned;

use super::{Member, Union};

fn kinds(Member { ty, .. }: &Member) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as crate::wire::field::FieldValue>::KINDS)
}

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let union = Union::parse(options, item)?;
    let Union { declaration, members } = &union;
    let name = &declaration.name;
    let variants = members.iter().map(|member| &member.variant);
    let types = members.iter().map(|member| &member.ty);
    let kinds = Vec::from_iter(members.iter().map(kinds));
    let checks = members.iter().enumerate().skip(1).map(|(at, member)| {
        let (own, earlier) = (&kinds[at], &kinds[..at]);
        quote_spanned! {member.ty.span()=>
            const _: () = assert!(
                #(!#own.overlaps(#earlier))&&*,
                "write one variant for each kind of JSON value; objects take a `#[tagged_union]`",
            );
        }
    });
    let is_field_value = declaration.require_field_values(types.clone());
    let shared = union.expand(quote!(), quote!(crate::wire::untagged::decode));
    let decodes = union.decodes_in_mode();
    let entry = declaration.register(quote!(NONE #(.and(#kinds))*));
    Ok(quote! {
        #is_field_value
        #shared

        impl<__M> crate::wire::untagged::ByKind<__M> for #name where #decodes {
            fn variant<'de, __D: serde::Deserializer<'de>>(
                kind: crate::wire::untagged::Kinds,
                source: __D,
            ) -> Result<Self, __D::Error> {
                #(if kind.overlaps(#kinds) {
                    return <__M as crate::wire::unknown::Decode<#types>>::decode(source).map(Self::#variants);
                })*
                Err(kind.refusal(<Self as crate::wire::field::FieldValue>::KINDS))
            }
        }

        #(#checks)*
        #entry
    })
}
