//! Decoding an object. One function serves both `Deserialize` and `Lossless`: its parameter `__M` is
//! the mode of decoding. `wire::object` has the part that does not depend on the fields.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Object;
use crate::declaration::Declaration;
use crate::field::{Field, Presence};

pub fn expand(object: &Object) -> TokenStream {
    let Object { declaration, fields } = object;
    let Declaration { name, params, options, .. } = declaration;
    let (ty, name) = (declaration.ty(), name.to_string());
    let keys = fields.iter().map(|field| &field.key);
    let de_params = declaration.bounded(quote!(serde::Deserialize<'de>));
    let decode = if options.keeps_unknown {
        quote!(decode_all::<_, crate::wire::unknown::Plain, _>(
            source,
            crate::wire::object::Kept::All
        ))
    } else {
        quote!(decode_declared::<_, crate::wire::unknown::Plain, _>(source, #name))
    };
    let (decode_fields, unknown_keys) = (expand_decode_fields(object), expand_unknown_keys(object));
    quote! {
        impl<'de, #de_params> serde::Deserialize<'de> for #ty {
            fn deserialize<__D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                crate::wire::object::#decode
            }
        }

        impl<#(#params),*> crate::wire::extra::Declares for #ty {
            const KEYS: &[&str] = &[#(#keys),*];
        }

        #decode_fields
        #unknown_keys
    }
}

/// Reads each field into a slot, which is `None` while its key has not been seen.
fn expand_decode_fields(Object { declaration, fields }: &Object) -> TokenStream {
    let (ty, params) = (declaration.ty(), &declaration.params);
    let (mut bounds, mut required) = (BTreeMap::new(), Vec::new());
    let (mut reads, mut patterns, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for (index, field) in fields.iter().enumerate() {
        let Field { name, key, presence, .. } = field;
        let (slot, variable) = (syn::Index::from(index), format_ident!("field{index}"));
        let value_type = field.decoded_type(&ty);
        let mode = if field.value_type().is_some() {
            bounds.insert(
                value_type.to_string(),
                quote!(crate::wire::unknown::Decode<'de, #value_type>),
            );
            quote!(__M)
        } else {
            quote!(crate::wire::unknown::Plain)
        };
        reads.push(
            quote!(#index => entries.read_field::<#mode, #value_type>(#key, &mut slots.#slot)),
        );
        if field.is_absent().is_some() {
            patterns.push(quote!(#variable));
        } else {
            patterns.push(quote!(Some(#variable)));
            required.push(quote!((#key, slots.#slot.is_none())));
        }
        values.push(match presence {
            Presence::Patch(_) => quote!(#name: Patch::from_slot(#variable)),
            Presence::Droppable => quote!(#name: #variable.map(|json| json.0)),
            _ => quote!(#name: #variable),
        });
    }
    let (bounds, empty_slots) = (bounds.values(), fields.iter().map(|_| quote!(None)));
    let (keys, indices) = (fields.iter().map(|field| &field.key), 0..fields.len());
    let missing = (!required.is_empty())
        .then(|| quote!(slots => Err(crate::wire::object::report_missing(&[#(#required),*]))));
    quote! {
        #[automatically_derived]
        impl<'de, __M: #(#bounds)+*, #(#params),*> crate::wire::object::DecodeFields<'de, __M> for #ty {
            #[inline]
            #[allow(unused_mut, reason = "an object may have no fields")]
            fn decode_fields<__A: serde::de::MapAccess<'de>>(
                mut entries: crate::wire::object::Entries<__A>,
            ) -> Result<Self, __A::Error> {
                let find = |key: &str| match key { #(#keys => Some(#indices),)* _ => None };
                let mut slots = (#(#empty_slots,)*);
                while let Some(index) = entries.next_field(find)? {
                    match index { #(#reads,)* _ => Ok(()) }?;
                }
                match slots {
                    (#(#patterns,)*) => Ok(Self { #(#values,)* extra: crate::wire::Extra::new(entries.unknown) }),
                    #missing
                }
            }
        }
    }
}

fn expand_unknown_keys(Object { declaration, fields }: &Object) -> TokenStream {
    let (ty, params) = (declaration.ty(), declaration.bounded(quote!(crate::wire::UnknownKeys)));
    let holders = fields.iter().filter(|field| field.value_type().is_some());
    let names = Vec::from_iter(holders.clone().map(|field| &field.name));
    let keys = holders.map(|field| &field.key);
    // The other keywords of a user's JSON Schema are data, and not unknown keys.
    let is_unknown = !declaration.options.keeps_unknown;
    let drop_own = is_unknown.then(|| quote!(self.extra.store.clear();));
    let list_own = is_unknown.then(|| quote!(self.extra.store.list_keys(paths);));
    let kept = if is_unknown { quote!(Distinct) } else { quote!(All) };
    quote! {
        impl<#params> crate::wire::UnknownKeys for #ty {
            fn drop_unknown_keys(&mut self) {
                #(crate::wire::UnknownKeys::drop_unknown_keys(&mut self.#names);)*
                #drop_own
            }

            fn list_unknown_keys(&self, paths: &mut crate::wire::UnknownPaths) {
                #(paths.add_field(#keys, &self.#names);)*
                #list_own
            }

            fn decode_keeping<'de, __D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                let kept = crate::wire::object::Kept::#kept;
                crate::wire::object::decode_all::<_, crate::wire::unknown::Keeping, _>(source, kept)
            }
        }
    }
}
