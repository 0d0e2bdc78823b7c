//! An object's JSON Schema. It is derived on a private twin, whose fields keep absent and null apart.

use proc_macro2::TokenStream;
use quote::quote;

use super::Object;
use crate::declaration::Declaration;
use crate::field::Field;

pub fn expand(Object { declaration, fields }: &Object) -> TokenStream {
    let Declaration { docs, name, params, options } = declaration;
    let (ty, name) = (declaration.ty(), name.to_string());
    let bounded = declaration.bounded(quote!(schemars::JsonSchema));
    let other_keys = options.keeps_unknown.then(|| quote!(crate::wire::schema::with_unknown_keys));
    let fields = fields.iter().map(|field| {
        let (Field { docs, name, key, .. }, value_type) = (field, field.decoded_type(&ty));
        let may_be_absent = field.is_absent().map(|_| {
            quote!(#[schemars(default, skip_serializing_if = "crate::wire::schema::is_skipped")])
        });
        quote! {
            #docs
            #[schemars(rename = #key)]
            #may_be_absent
            #name: crate::wire::schema::FieldSchema<#value_type>,
        }
    });
    quote! {
        #[cfg(feature = "schemars")]
        const _: () = {
            #docs
            #[derive(schemars::JsonSchema)]
            #[allow(dead_code, reason = "only its schema is used")]
            struct __Twin<#bounded> { #(#fields)* }

            impl<#bounded> schemars::JsonSchema for #ty {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    let name = #name.into();
                    #(let name = crate::wire::schema::name_for::<#params>(name);)*
                    name
                }

                fn schema_id() -> std::borrow::Cow<'static, str> {
                    std::any::type_name::<Self>().into()
                }

                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let schema = __Twin::<#(#params),*>::json_schema(generator);
                    #other_keys(crate::wire::schema::with_properties(schema))
                }
            }
        };
    }
}
