//! `#[alias]`: a published name that stands for another type.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Error, Generics, Ident, Result, Token, Type, Visibility};

use crate::declaration::Declaration;
use crate::options::{CHECK, Options};

/// syn has this as `ItemType`, behind a feature that would slow every dependent's build.
struct Alias {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    generics: Generics,
    target: Type,
}

impl Parse for Alias {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![type]>()?;
        let (name, generics) = (input.parse()?, input.parse()?);
        input.parse::<Token![=]>()?;
        let target = input.parse()?;
        input.parse::<Token![;]>()?;
        Ok(Self { attributes, visibility, name, generics, target })
    }
}

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let options = Options::parse(options, &[CHECK])?;
    let Alias { attributes, visibility, name, generics, target } = syn::parse2(item)
        .map_err(|error| Error::new(error.span(), "write `pub type Name = Target;`"))?;
    let declaration = Declaration::new(attributes, &visibility, name, &generics, options)?;

    let Declaration { docs, name, params, .. } = &declaration;
    let rust_docs = docs.for_rust();
    // In a list, because a name may also stand for a `Nullable`.
    let listed = syn::parse_quote_spanned!(target.span()=> Vec<#target>);
    let is_field_value = declaration.require_field_values([&listed].into_iter());
    let ts_params = declaration.bounded(quote!(ts_rs::TS));
    let entry = declaration.entry(quote!(self.0));
    Ok(quote! {
        #rust_docs
        pub type #name<#(#params),*> = #target;

        #is_field_value

        // The derives cannot see a Rust alias, so a newtype of its name stands in for it.
        #[cfg(feature = "cli")]
        const _: () = {
            #docs
            #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema, ts_rs::TS)]
            struct #name<#ts_params>(#target);

            #entry
        };
    })
}
