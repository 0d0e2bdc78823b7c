//! How an object is built without naming every field.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::Object;
use crate::declaration::Declaration;
use crate::field::{Field, Presence};

/// More arguments than this are too easy to swap.
const MOST_ARGUMENTS: usize = 4;

/// `Default` if no field needs a value, `new` if a few do, and otherwise an `Init` struct.
pub fn expand(Object { declaration, fields }: &Object) -> TokenStream {
    let (ty, params) = (declaration.ty(), &declaration.params);
    let (needed, others): (Vec<_>, Vec<_>) =
        fields.iter().partition(|field| matches!(field.presence, Presence::Required));
    let names = Vec::from_iter(needed.iter().map(|field| &field.name));
    let types = needed.iter().map(|field| &field.ty);
    let others = others.iter().map(|field| &field.name);
    let defaults = quote!(#(#others: Default::default(),)* extra: Default::default());

    match needed.len() {
        0 => quote! {
            impl<#(#params),*> Default for #ty {
                fn default() -> Self {
                    Self { #defaults }
                }
            }
        },
        1..=MOST_ARGUMENTS => quote! {
            impl<#(#params),*> #ty {
                /// Takes the fields that need a value. The others start absent, or null if nullable.
                pub fn new(#(#names: impl Into<#types>),*) -> Self {
                    Self { #(#names: #names.into(),)* #defaults }
                }
            }
        },
        _ => init(declaration, &needed, &defaults),
    }
}

fn init(declaration: &Declaration, needed: &[&Field], defaults: &TokenStream) -> TokenStream {
    let Declaration { name, params, options, .. } = declaration;
    let ty = declaration.ty();
    let init = options.init.clone().unwrap_or_else(|| format_ident!("{name}Init"));
    let is_needed =
        |param: &&Ident| needed.iter().any(|it| mentions(it.ty.to_token_stream(), param));
    let init_params = Vec::from_iter(params.iter().filter(is_needed));
    let names = needed.iter().map(|field| &field.name);
    let fields = needed.iter().map(|Field { docs, name, ty, .. }| quote!(#docs pub #name: #ty,));
    let docs = format!(
        " The fields of [`{name}`] that need a value. Convert it with `.into()`: the others start \
         absent, or null if nullable."
    );
    quote! {
        #[doc = #docs]
        #[derive(Debug, Clone)]
        pub struct #init<#(#init_params),*> { #(#fields)* }

        impl<#(#params),*> From<#init<#(#init_params),*>> for #ty {
            fn from(init: #init<#(#init_params),*>) -> Self {
                Self { #(#names: init.#names,)* #defaults }
            }
        }
    }
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}

/// With `merges_into`, a method that moves each field over, so that a new one is not forgotten.
pub fn merge_into(Object { declaration, fields }: &Object) -> TokenStream {
    let Some(target) = &declaration.options.merges_into else { return quote!() };
    let ty = declaration.ty();
    let moves = fields.iter().map(|Field { name, presence, .. }| match presence {
        Presence::Optional(_) => {
            quote!(if let Some(value) = self.#name { value.merge_field(&mut target.#name); })
        }
        Presence::Patch(_) => quote! {
            match self.#name {
                Patch::Absent => {}
                Patch::Null => target.#name = None.into(),
                Patch::Value(value) => target.#name = Some(value).into(),
            }
        },
        _ => quote!(self.#name.merge_field(&mut target.#name);),
    });
    quote! {
        impl #ty {
            /// Moves each field that is present into the field of the same name.
            fn merge_into(self, target: &mut #target) {
                use crate::wire::merge::MergeField as _;
                #(#moves)*
                target.extra.store.merge(self.extra.store, <#target as crate::wire::extra::Declares>::KEYS);
            }
        }
    }
}
