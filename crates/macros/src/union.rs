//! Unions: enums with `Variant(Type)` for each member. Each member encodes as itself.

pub mod tagged;
pub mod untagged;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Fields, GenericArgument, Ident, Result, Type, Variant};

use crate::attributes::Docs;
use crate::declaration::{Declaration, Enum};
use crate::field::Outermost;
use crate::options::{CHECK, INLINE, Options};

const ADVICE: &str = "write `pub enum Name { .. }` with docs and `Variant(Type),` for each \
                      variant; to deprecate one, mark its type";

struct Union {
    declaration: Declaration,
    members: Vec<Member>,
}

struct Member {
    docs: Docs,
    variant: Ident,
    ty: Type,
}

impl Member {
    fn parse(variant: Variant) -> Result<Self> {
        let docs = Docs::parse(variant.attrs, ADVICE)?;
        let is_plain = docs.deprecation.is_none() && variant.discriminant.is_none();
        match variant.fields {
            Fields::Unnamed(fields) if is_plain && fields.unnamed.len() == 1 => {
                Ok(Self { docs, variant: variant.ident, ty: fields.unnamed[0].ty.clone() })
            }
            _ => Err(Error::new_spanned(variant.ident, ADVICE)),
        }
    }

    /// Its type, less a `Box` around it.
    fn unboxed(&self) -> &Type {
        match Outermost::of(&self.ty) {
            Some(Outermost { name, argument: Some(GenericArgument::Type(ty)) })
                if name == "Box" =>
            {
                ty
            }
            _ => &self.ty,
        }
    }
}

impl Union {
    fn parse(options: TokenStream, item: TokenStream) -> Result<Self> {
        let Enum { declaration, variants } =
            Declaration::of_enum(item, Options::parse(options, &[INLINE, CHECK])?, ADVICE)?;
        let members = variants.into_iter().map(Member::parse).collect::<Result<_>>()?;
        Ok(Self { declaration, members })
    }

    /// The bounds under which each member decodes in the mode `__M`.
    fn decodes_in_mode(&self) -> TokenStream {
        let types = self.members.iter().map(|member| &member.ty);
        quote!(#(__M: for<'de> crate::wire::unknown::Decode<'de, #types>,)*)
    }

    /// The enum, with these attributes too, and all that does not depend on how `decode` tells its
    /// variants apart.
    fn expand(&self, attributes: TokenStream, decode: TokenStream) -> TokenStream {
        let Declaration { docs, name, .. } = &self.declaration;
        let variants = Vec::from_iter(self.members.iter().map(|member| &member.variant));
        let variant_docs = self.members.iter().map(|member| &member.docs);
        let types = self.members.iter().map(|member| &member.ty);
        let unboxed = self.members.iter().map(Member::unboxed);
        quote! {
            #docs
            #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
            #[serde(untagged)]
            #[cfg_attr(feature = "ts-rs", derive(ts_rs::TS), ts(untagged))]
            #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
            #[allow(clippy::large_enum_variant, reason = "only a stream's events are worth a `Box`")]
            #attributes
            pub enum #name { #(#variant_docs #variants(#types),)* }

            #(impl From<#unboxed> for #name {
                #[inline]
                fn from(value: #unboxed) -> Self {
                    Self::#variants(value.into())
                }
            })*

            impl<'de> serde::Deserialize<'de> for #name {
                #[inline]
                fn deserialize<__D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                    #decode::<_, crate::wire::unknown::Plain, _>(source)
                }
            }

            impl crate::wire::UnknownKeys for #name {
                fn drop_unknown_keys(&mut self) {
                    match self { #(Self::#variants(value) => value.drop_unknown_keys(),)* }
                }

                fn list_unknown_keys(&self, paths: &mut crate::wire::unknown::UnknownPaths) {
                    match self { #(Self::#variants(value) => value.list_unknown_keys(paths),)* }
                }

                fn decode_keeping<'de, __D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                    #decode::<_, crate::wire::unknown::Keeping, _>(source)
                }
            }
        }
    }
}
