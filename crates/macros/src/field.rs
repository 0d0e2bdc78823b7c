//! One field of an object. The outermost name of its type says how its key is present.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Error, GenericArgument, Ident, PathArguments, Result, Type};

use crate::attributes::{Docs, take_key};
use crate::declaration::require_public;
use crate::literal::Literal;
use crate::options::Options;

pub struct Field {
    pub docs: Docs,
    pub name: Ident,
    /// Its name on the wire.
    pub key: String,
    /// Its type as written.
    pub ty: Type,
    pub presence: Presence,
}

/// How a key is present. A type in it is that of the value.
pub enum Presence {
    Required,
    Optional(Type),
    Nullable(Type),
    Patch(Type),
    Droppable,
    /// Always there, with this value.
    Tag(Literal),
}

impl Field {
    pub fn parse(mut field: syn::Field, options: &Options) -> Result<Self> {
        let Some(name) = field.ident.clone() else {
            return Err(Error::new_spanned(field, "write `pub name: Type`"));
        };
        require_public(&field.vis, &name)?;
        let bare_name = name.unraw().to_string();
        let key = match take_key(&mut field.attrs)? {
            Some(key) => key,
            None if options.snake_case => bare_name,
            None => camel_case(&bare_name),
        };
        let advice = "write only docs, `#[key = \"theKey\"]` and `#[deprecated]` on a field";
        let docs = Docs::parse(field.attrs, advice)?;
        Ok(Self { docs, name, key, presence: Presence::of(&field.ty)?, ty: field.ty })
    }

    /// The type of the field in the public struct, which is named `object`.
    pub fn public_type(&self, object: &TokenStream) -> TokenStream {
        let ty = &self.ty;
        match self.presence {
            Presence::Tag(_) => quote!(Tag<#object>),
            _ => quote!(#ty),
        }
    }

    /// The type of the value when the key is present. It is an `Option` if the value may be null.
    pub fn decoded_type(&self, object: &TokenStream) -> TokenStream {
        match &self.presence {
            Presence::Optional(value) => quote!(#value),
            Presence::Nullable(value) | Presence::Patch(value) => quote!(Option<#value>),
            Presence::Droppable => quote!(crate::wire::AnyJson),
            Presence::Required | Presence::Tag(_) => self.public_type(object),
        }
    }

    /// The type of its value, if the declaration chose one.
    pub fn value_type(&self) -> Option<&Type> {
        match &self.presence {
            Presence::Required => Some(&self.ty),
            Presence::Optional(value) | Presence::Nullable(value) | Presence::Patch(value) => {
                Some(value)
            }
            Presence::Droppable | Presence::Tag(_) => None,
        }
    }

    /// The function that says whether the key is left out, if it ever is.
    pub fn is_absent(&self) -> Option<&'static str> {
        match self.presence {
            Presence::Optional(_) | Presence::Droppable => Some("Option::is_none"),
            Presence::Patch(_) => Some("Patch::is_absent"),
            Presence::Required | Presence::Nullable(_) | Presence::Tag(_) => None,
        }
    }

    pub fn serde_attribute(&self) -> TokenStream {
        let (key, is_absent) = (&self.key, self.is_absent().into_iter());
        quote!(#[serde(rename = #key #(, skip_serializing_if = #is_absent)*)])
    }

    pub fn ts_attribute(&self) -> TokenStream {
        let key = &self.key;
        let presence = match self.presence {
            Presence::Optional(_) => quote!(, optional),
            Presence::Patch(_) => quote!(, optional = nullable),
            Presence::Droppable => quote!(, as = "crate::wire::AnyJson"),
            Presence::Required | Presence::Nullable(_) | Presence::Tag(_) => quote!(),
        };
        quote!(#[cfg_attr(feature = "ts-rs", ts(rename = #key #presence))])
    }
}

impl Presence {
    fn of(ty: &Type) -> Result<Self> {
        let Some(Outermost { name, argument }) = Outermost::of(ty) else {
            return Ok(Self::Required);
        };
        Ok(match (name.as_str(), argument) {
            ("Option", Some(GenericArgument::Type(value))) => Self::Optional(value.clone()),
            ("Nullable", Some(GenericArgument::Type(value))) => Self::Nullable(value.clone()),
            ("Patch", Some(GenericArgument::Type(value))) => Self::Patch(value.clone()),
            ("Droppable", None) => Self::Droppable,
            ("Tag", argument) => {
                let value = match argument {
                    Some(GenericArgument::Const(value)) => Literal::parse(value),
                    _ => None,
                };
                let advice = "write the fixed value, as in `Tag<\"delta\">` or `Tag<true>`";
                Self::Tag(value.ok_or_else(|| Error::new_spanned(ty, advice))?)
            }
            _ => Self::Required,
        })
    }
}

/// The `Option` and the `T` of `std::option::Option<T>`.
pub struct Outermost<'a> {
    pub name: String,
    pub argument: Option<&'a GenericArgument>,
}

impl<'a> Outermost<'a> {
    pub fn of(ty: &'a Type) -> Option<Self> {
        let Type::Path(ty) = ty else { return None };
        let segment = ty.path.segments.last()?;
        let argument = match &segment.arguments {
            PathArguments::AngleBracketed(arguments) => arguments.args.first(),
            _ => None,
        };
        Some(Self { name: segment.ident.to_string(), argument })
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut key = words.next().unwrap_or_default().to_owned();
    for mut letters in words.map(str::chars) {
        key.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        key.extend(letters);
    }
    key
}
