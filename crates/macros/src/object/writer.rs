//! What hand-written code needs to take part in encoding an object, without naming every field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Path;

use super::Object;

/// `key_count`, with which a fast path can tell that it has not left out a field.
pub fn key_count(Object { declaration, fields }: &Object) -> TokenStream {
    let (ty, params) = (declaration.ty(), &declaration.params);
    let declared = fields.len();
    let absent = fields.iter().filter_map(|field| {
        let (is_absent, name) = (syn::parse_str::<Path>(field.is_absent()?).ok()?, &field.name);
        Some(quote!(usize::from(#is_absent(&self.#name))))
    });
    quote! {
        impl<#(#params),*> #ty {
            /// How many keys it is encoded with.
            #[allow(dead_code, reason = "few types have a fast path")]
            #[inline]
            pub(crate) fn key_count(&self) -> usize {
                #declared #(- #absent)* + self.extra.len()
            }
        }
    }
}

/// With `before_encoding`, the derive is on a twin, which encodes what that function gives.
pub fn with_hook(Object { declaration, fields }: &Object) -> TokenStream {
    let Some(hook) = &declaration.options.before_encoding else { return quote!() };
    let (ty, remote) = (declaration.ty(), declaration.name.to_string());
    let fields = fields.iter().map(|field| {
        let (serde, name, ty) = (field.serde_attribute(), &field.name, field.public_type(&ty));
        quote!(#serde #name: #ty,)
    });
    quote! {
        const _: () = {
            #[derive(serde::Serialize)]
            #[serde(remote = #remote)]
            struct __Writer {
                #(#fields)*
                #[serde(flatten)]
                extra: crate::wire::Extra<#ty>,
            }

            impl serde::Serialize for #ty {
                fn serialize<__S: serde::Serializer>(&self, out: __S) -> Result<__S::Ok, __S::Error> {
                    __Writer::serialize(&#hook(self), out)
                }
            }
        };
    }
}
