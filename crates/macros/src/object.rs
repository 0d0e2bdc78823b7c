//! `#[wire]`: an object.
//!
//! Encoding and TypeScript are derived on the struct itself; `reader` and `schema` generate the
//! rest. Every object gets a last field `extra`, for unknown keys.

mod construction;
mod reader;
mod schema;
mod writer;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataStruct, DeriveInput, Error, Fields, Result};

use crate::declaration::{Declaration, repeated};
use crate::field::{Field, Presence};
use crate::options::{
    BEFORE_DEBUG, BEFORE_ENCODING, CHECK, INDEX_SIGNATURE, INIT, INLINE, KEEPS_UNKNOWN, KEYS,
    MERGES_INTO, Options,
};

struct Object {
    declaration: Declaration,
    fields: Vec<Field>,
}

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let object = Object::parse(options, item)?;
    let Object { declaration, fields } = &object;
    Ok(TokenStream::from_iter([
        declaration.require_field_values(fields.iter().filter_map(Field::value_type)),
        object.public_struct(),
        object.debug(),
        object.tag(),
        construction::expand(&object),
        construction::merge_into(&object),
        reader::expand(&object),
        schema::expand(&object),
        writer::key_count(&object),
        writer::with_hook(&object),
        declaration.register(quote!(OBJECT)),
    ]))
}

impl Object {
    fn parse(options: TokenStream, item: TokenStream) -> Result<Self> {
        let options = Options::parse(
            options,
            &[
                INLINE,
                KEYS,
                CHECK,
                KEEPS_UNKNOWN,
                INDEX_SIGNATURE,
                BEFORE_ENCODING,
                BEFORE_DEBUG,
                MERGES_INTO,
                INIT,
            ],
        )?;
        let DeriveInput { attrs, vis, ident, generics, data } = syn::parse2(item)?;
        let Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) = data else {
            return Err(Error::new_spanned(ident, "write `pub struct Name { .. }`"));
        };
        let fields = fields.named.into_iter().map(|field| Field::parse(field, &options));
        let fields = fields.collect::<Result<Vec<_>>>()?;

        let refuse = |field: &Field, advice| Err(Error::new_spanned(&field.name, advice));
        if let Some(field) = repeated(&fields, |field| field.key.clone()) {
            return refuse(
                field,
                "an earlier field has this key: remove one, or change its `#[key]`",
            );
        }
        if let Some(field) =
            fields.iter().filter(|it| matches!(it.presence, Presence::Tag(_))).nth(1)
        {
            return refuse(
                field,
                "an object has one `Tag`: write a `#[vocabulary]` or `#[literals]` of one value here",
            );
        }
        if let Some(field) = fields.iter().find(|field| field.name == "extra") {
            let advice = "`extra` stores unknown keys: write `#[key = \"extra\"]` and another name";
            return refuse(field, advice);
        }
        Ok(Self { declaration: Declaration::new(attrs, &vis, ident, &generics, options)?, fields })
    }

    fn public_struct(&self) -> TokenStream {
        let Declaration { docs, name, params, options } = &self.declaration;
        let ty = self.declaration.ty();
        let ts_bound = self.declaration.bounded(quote!(ts_rs::TS)).to_string();
        let ts_bound = (!params.is_empty()).then(|| quote!(ts(bound = #ts_bound)));
        let eq_params = self.declaration.bounded(quote!(Eq));
        let encodes_itself = options.before_encoding.is_none();

        let fields = self.fields.iter().map(|field| {
            let (Field { docs, name, .. }, ty) = (field, field.public_type(&ty));
            let (serde, ts) =
                (encodes_itself.then(|| field.serde_attribute()), field.ts_attribute());
            quote!(#docs #serde #ts pub #name: #ty,)
        });
        let extra_docs = if options.keeps_unknown {
            " Every other keyword, such as `minimum` or `format`."
        } else {
            " The keys that this crate does not know, which only a [`Lossless`] decodes."
        };
        let ts_extra = if options.index_signature { quote!(flatten) } else { quote!(skip) };
        let flatten = encodes_itself.then(|| quote!(#[serde(flatten)]));
        let serialize = encodes_itself.then(|| quote!(serde::Serialize));
        quote! {
            #docs
            #[derive(Clone, PartialEq, #serialize)]
            #[cfg_attr(feature = "ts-rs", derive(ts_rs::TS), #ts_bound)]
            pub struct #name<#(#params),*> {
                #(#fields)*
                #[doc = #extra_docs]
                #flatten
                #[cfg_attr(feature = "ts-rs", ts(#ts_extra))]
                pub extra: crate::wire::Extra<#ty>,
            }

            // The derive would bury the advice of `may_hold` under its own complaint about an `f64`.
            impl<#eq_params> Eq for #ty {}
        }
    }

    /// What the derive would write, less an `extra` that is empty.
    fn debug(&self) -> TokenStream {
        let (ty, title) = (self.declaration.ty(), self.declaration.name.to_string());
        let params = self.declaration.bounded(quote!(std::fmt::Debug));
        let names = self.fields.iter().map(|field| &field.name);
        let labels = names.clone().map(|name| name.unraw().to_string());
        let hook = &self.declaration.options.before_debug;
        quote! {
            impl<#params> std::fmt::Debug for #ty {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    let shown = #hook(self);
                    shown.extra.store.debug_object(f, #title, &[#(#labels),*], &[#(&shown.#names),*])
                }
            }
        }
    }

    fn tag(&self) -> TokenStream {
        let (ty, params) = (self.declaration.ty(), &self.declaration.params);
        let implement = |field: &Field| {
            let Presence::Tag(tag) = &field.presence else { return None };
            let (key, bare) = (&field.key, tag.bare());
            Some(quote! {
                impl<#(#params),*> crate::wire::Tagged for #ty {
                    const KEY: &str = #key;
                    const TAG: &str = #bare;
                    const VALUE: crate::wire::literal::Literal<'static> = #tag;
                }
            })
        };
        self.fields.iter().filter_map(implement).collect()
    }
}
