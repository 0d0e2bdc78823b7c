//! `#[endpoint]`: a route, as a struct of its path and query parameters.

mod route;

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DataStruct, DeriveInput, Error, Fields, Ident, Result};

use crate::attributes::Docs;
use crate::declaration::require_public;
use crate::field::{Field, Outermost, Presence};
use crate::options::Options;
use route::{Response, Route};

struct Endpoint {
    docs: Docs,
    name: Ident,
    route: Route,
    path_parameters: Vec<Field>,
    query_parameters: Vec<Field>,
}

pub fn expand(arguments: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let endpoint = Endpoint::parse(syn::parse2(arguments)?, syn::parse2(item)?)?;
    Ok(TokenStream::from_iter([
        endpoint.expand_structs(),
        endpoint.expand_trait(),
        endpoint.expand_registry_entry(),
    ]))
}

impl Endpoint {
    fn parse(route: Route, item: DeriveInput) -> Result<Self> {
        let DeriveInput { attrs, vis, ident: name, generics, data } = item;
        require_public(&vis, &name)?;
        let fields = match data {
            Data::Struct(DataStruct { fields, .. })
                if generics.params.is_empty() && !matches!(fields, Fields::Unnamed(_)) =>
            {
                fields
            }
            _ => return Err(Error::new_spanned(name, "write `pub struct Name { .. }`")),
        };
        let (mut path_parameters, mut query_parameters) = (Vec::new(), Vec::new());
        for field in fields {
            let field = Field::parse(field, &Options::default())?;
            let key = &field.key;
            if route.path_keys.contains(key) {
                if Outermost::of(&field.ty).is_none_or(|ty| ty.name != "String") {
                    return Err(Error::new_spanned(field.ty, "a path parameter is a `String`"));
                }
                path_parameters.push(field);
            } else if route.query_keys.contains(key) {
                if !matches!(field.presence, Presence::Required | Presence::Optional(_)) {
                    let advice = "a query parameter is a `T` or an `Option<T>`";
                    return Err(Error::new_spanned(field.ty, advice));
                }
                query_parameters.push(field);
            } else {
                let advice = format!(
                    "the route has no parameter `{key}`: add `{{{key}}}` or `?{key}` to it, or \
                     remove this field"
                );
                return Err(Error::new_spanned(field.name, advice));
            }
        }
        let mut keys = route.path_keys.iter().chain(&route.query_keys);
        let fields = path_parameters.iter().chain(&query_parameters);
        if let Some(key) = keys.find(|key| fields.clone().all(|field| field.key != **key)) {
            let advice = format!("the struct has no field for the parameter `{key}`: add one");
            return Err(Error::new_spanned(&route.template, advice));
        }
        let docs = Docs::parse(attrs, "write only docs and `#[deprecated]` on an endpoint")?;
        Ok(Self { docs, name, route, path_parameters, query_parameters })
    }

    /// The endpoint's struct. A framework extracts path and query parameters separately, so an
    /// endpoint with a query has a struct for each, and does not itself implement `Deserialize`.
    fn expand_structs(&self) -> TokenStream {
        let Self { docs, name, route, path_parameters, query_parameters } = self;
        // The route starts the summary, so that the module's page is a table of routes.
        let route_line = format!(" `{} {}`:", route.method, route.template.value());
        let docs = docs.for_rust();
        let docs = quote!(#[doc = #route_line] #docs);
        if query_parameters.is_empty() {
            return expand_parameters(docs, name, "Path", path_parameters);
        }
        let fields = path_parameters.iter().chain(query_parameters);
        let fields = fields.map(|Field { docs, name, ty, .. }| quote!(#docs pub #name: #ty,));
        let parts =
            [("Path", path_parameters), ("Query", query_parameters)].map(|(part, fields)| {
                let docs = format!(" {part} parameters of [`{name}`], for a server to extract.");
                expand_parameters(
                    quote!(#[doc = #docs]),
                    &format_ident!("{name}{part}"),
                    part,
                    fields,
                )
            });
        quote! {
            #docs
            #[derive(Debug, Clone, PartialEq, Eq)]
            pub struct #name { #(#fields)* }

            #(#parts)*
        }
    }

    fn expand_trait(&self) -> TokenStream {
        let Self { name, route, path_parameters, query_parameters, .. } = self;
        let (method, path) = (route.method.to_string(), &route.path);
        let has_body = route.request.is_some();
        let request = route.request.as_ref().map_or(quote!(()), |ty| quote!(#ty));
        let response = match &route.response {
            Response::Data(ty) => quote!(#ty),
            Response::Stream(ty) => quote!(crate::wire::EventStream<#ty>),
        };
        let segments = route.path_keys.iter().flat_map(|key| {
            path_parameters.iter().filter(move |field| field.key == *key).map(|field| &field.name)
        });
        let query_pairs =
            query_parameters.iter().map(|Field { name, key, presence, ty, .. }| {
                let value = match presence {
                    Presence::Optional(_) => quote!(self.#name.as_ref()),
                    _ => quote!(Some(&self.#name)),
                };
                quote_spanned!(ty.span()=> (#key, #value.map(ToString::to_string)))
            });
        let parameters = if query_parameters.is_empty() {
            quote! {
                type PathParameters = Self;
                type QueryParameters = crate::wire::NoQuery;

                fn from_parameters(path: Self, _: crate::wire::NoQuery) -> Self {
                    path
                }
            }
        } else {
            let (path_type, query_type) =
                (format_ident!("{name}Path"), format_ident!("{name}Query"));
            let path_names = path_parameters.iter().map(|field| &field.name);
            let query_names = query_parameters.iter().map(|field| &field.name);
            quote! {
                type PathParameters = #path_type;
                type QueryParameters = #query_type;

                fn from_parameters(path: #path_type, query: #query_type) -> Self {
                    Self { #(#path_names: path.#path_names,)* #(#query_names: query.#query_names,)* }
                }
            }
        };
        quote! {
            impl crate::wire::Endpoint for #name {
                const METHOD: &str = #method;
                const PATH: &str = #path;
                const HAS_BODY: bool = #has_body;
                type Request = #request;
                type Response = #response;
                #parameters

                fn to_path_and_query(&self) -> Result<String, crate::wire::InvalidValue> {
                    crate::wire::endpoint::fill_template(#path, &[#(&self.#segments),*], &[#(#query_pairs),*])
                }
            }
        }
    }

    /// Enters the endpoint in the list from which OpenAPI's `paths` are generated.
    fn expand_registry_entry(&self) -> TokenStream {
        let Self { docs, name, route, path_parameters, query_parameters } = self;
        let (name, description) = (name.to_string(), docs.to_text());
        let Route { method, path, accepts_api_key_header, .. } = route;
        let method = method.to_string();
        let request = route.request.as_ref().map_or(
            quote!(None),
            |ty| quote!(Some(schemars::SchemaGenerator::subschema_for::<#ty>)),
        );
        let (Response::Data(response) | Response::Stream(response)) = &route.response;
        let is_stream = matches!(route.response, Response::Stream(_));
        let located = [("path", path_parameters), ("query", query_parameters)];
        let parameters = located.into_iter().flat_map(|(location, fields)| {
            fields.iter().map(move |field| {
                let (key, description, ty) = (&field.key, field.docs.to_text(), field.value_type());
                let is_required = field.is_absent().is_none();
                quote! {
                    crate::registry::Parameter {
                        name: #key,
                        location: #location,
                        description: #description,
                        is_required: #is_required,
                        schema: schemars::SchemaGenerator::subschema_for::<#ty>,
                    }
                }
            })
        });
        quote! {
            #[cfg(feature = "cli")]
            inventory::submit! {
                crate::registry::Operation {
                    name: #name,
                    description: #description,
                    method: #method,
                    path: #path,
                    parameters: &[#(#parameters),*],
                    request: #request,
                    response: schemars::SchemaGenerator::subschema_for::<#response>,
                    is_stream: #is_stream,
                    accepts_api_key_header: #accepts_api_key_header,
                }
            }
        }
    }
}

/// A struct of parameters that a framework can deserialize. `location` is `Path` or `Query`.
fn expand_parameters(
    docs: TokenStream,
    name: &Ident,
    location: &str,
    fields: &[Field],
) -> TokenStream {
    let derives = quote!(#[derive(Debug, Clone, PartialEq, Eq, serde::Deserialize)]);
    if fields.is_empty() {
        return quote!(#docs #derives pub struct #name;);
    }
    let location = format_ident!("{location}");
    let fields = fields.iter().map(|Field { docs, name, key, ty, .. }| {
        quote! {
            #docs
            #[serde(rename = #key)]
            #[cfg_attr(feature = "utoipa", param(inline))]
            pub #name: #ty,
        }
    });
    quote! {
        #docs
        #derives
        #[cfg_attr(feature = "utoipa", derive(utoipa::IntoParams), into_params(parameter_in = #location))]
        pub struct #name { #(#fields)* }
    }
}
