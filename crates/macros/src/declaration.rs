//! What every kind of declaration has: a name, docs, options, and an entry in the registry.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DeriveInput, Error, GenericParam, Generics, Ident, Result, Type, Variant,
    Visibility,
};

use crate::attributes::Docs;
use crate::options::{CHECK, INLINE, Options};

pub struct Declaration {
    pub docs: Docs,
    pub name: Ident,
    pub params: Vec<Ident>,
    pub options: Options,
}

impl Declaration {
    pub fn new(
        attributes: Vec<Attribute>,
        visibility: &Visibility,
        name: Ident,
        generics: &Generics,
        options: Options,
    ) -> Result<Self> {
        let advice = "write only docs and `#[deprecated]` here, and options in the macro's \
                      parentheses; a type with derives of its own takes `#[register]`";
        require_public(visibility, &name)?;
        let params = generics.params.iter().map(|param| match param {
            GenericParam::Type(it) if it.bounds.is_empty() && it.default.is_none() => {
                Ok(it.ident.clone())
            }
            _ => Err(Error::new_spanned(param, "write a bare type parameter, as in `Page<T>`")),
        });
        let params = params.collect::<Result<_>>()?;
        Ok(Self { docs: Docs::parse(attributes, advice)?, name, params, options })
    }

    /// Reads an enum that is not generic. `advice` says how to write one.
    pub fn of_enum(item: TokenStream, options: Options, advice: &str) -> Result<Enum> {
        let DeriveInput { attrs, vis, ident, generics, data } = syn::parse2(item)?;
        let variants = match data {
            Data::Enum(data) if generics.params.is_empty() && !data.variants.is_empty() => {
                data.variants.into_iter().collect()
            }
            _ => return Err(Error::new_spanned(ident, advice)),
        };
        Ok(Enum { declaration: Self::new(attrs, &vis, ident, &generics, options)?, variants })
    }

    /// The type with its parameters, as in `Page<T>`.
    pub fn ty(&self) -> TokenStream {
        let Self { name, params, .. } = self;
        quote!(#name<#(#params),*>)
    }

    /// The parameters of an `impl`, each with this bound.
    pub fn bounded(&self, bound: TokenStream) -> TokenStream {
        let params = &self.params;
        quote!(#(#params: #bound),*)
    }

    /// Compiles only if a field may hold each of these types. The error points at the type.
    pub fn require_field_values<'a>(&self, types: impl Iterator<Item = &'a Type>) -> TokenStream {
        let params = &self.params;
        let checks =
            types.map(|ty| quote_spanned!(ty.span()=> crate::wire::field::may_hold::<#ty>();));
        quote! {
            const _: () = {
                #(type #params = bool;)*
                #(#checks)*
            };
        }
    }

    /// Lets fields hold the type, and enters it in the registry. `kinds` follows `Kinds::`.
    pub fn register(&self, kinds: TokenStream) -> TokenStream {
        let (ty, params) = (self.ty(), self.bounded(quote!(crate::wire::field::Item)));
        let (entry, utoipa) = (self.entry(quote!(self)), self.implement_utoipa());
        quote! {
            impl<#params> crate::wire::field::FieldValue for #ty {
                const KINDS: crate::wire::untagged::Kinds = crate::wire::untagged::Kinds::#kinds;
            }
            #utoipa
            #entry
        }
    }

    fn implement_utoipa(&self) -> TokenStream {
        let Self { name, params, .. } = self;
        let (ty, text, bounded) =
            (self.ty(), name.to_string(), self.bounded(quote!(utoipa::ToSchema)));
        let indices = 0..params.len();
        quote! {
            #[cfg(feature = "utoipa")]
            crate::wire::utoipa_schema::implement_utoipa! {
                [#bounded] #ty as #text => #name<#(crate::wire::utoipa_schema::Parameter<#indices>),*>, with #(#params)*;
            }
            #[cfg(feature = "test-support")]
            const _: () = {
                #(type #params = crate::wire::AnyJson;)*
                inventory::submit!(crate::registry::UtoipaEntry::of::<#ty>(#text));
            };
        }
    }

    /// Enters the type in the list from which every output is generated. `checked` is the value
    /// that has the `check()`, as seen from a method of the type.
    pub fn entry(&self, checked: TokenStream) -> TokenStream {
        let Self { name, params, options, .. } = self;
        let (ty, text, published) = (self.ty(), name.to_string(), !options.inline);
        let verdict = if options.check { quote!(#checked.check()) } else { quote!(Ok(())) };
        quote! {
            #[cfg(feature = "cli")]
            const _: () = {
                #[allow(unused_imports, reason = "it only checks that the name reaches the root")]
                use super::#name as _;

                #(type #params = crate::wire::AnyJson;)*
                impl crate::registry::Registered for #ty {
                    fn check_rules(&self) -> Result<(), crate::RuleError> {
                        #verdict
                    }
                }
                inventory::submit! {
                    crate::registry::Entry::of::<#ty>(#text, module_path!(), line!(), #published)
                }
            };
        }
    }
}

pub struct Enum {
    pub declaration: Declaration,
    pub variants: Vec<Variant>,
}

pub fn require_public(visibility: &Visibility, name: &Ident) -> Result<()> {
    match visibility {
        Visibility::Public(_) => Ok(()),
        _ => Err(Error::new_spanned(name, format!("write `pub` before `{name}`"))),
    }
}

/// The first of `items` whose key an earlier one has too.
pub fn repeated<T, K: PartialEq>(items: &[T], key: impl Fn(&T) -> K) -> Option<&T> {
    let is_repeat = |at: &usize| items[..*at].iter().any(|it| key(it) == key(&items[*at]));
    (0..items.len()).find(is_repeat).map(|at| &items[at])
}

/// `#[register]`: the item stays as it is written.
pub fn register(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let options = Options::parse(options, &[INLINE, CHECK])?;
    let item: DeriveInput = syn::parse2(item)?;
    let declaration =
        Declaration::new(Vec::new(), &item.vis, item.ident.clone(), &item.generics, options)?;
    let (ty, params) = (declaration.ty(), declaration.bounded(quote!(crate::wire::UnknownKeys)));
    let entry = declaration.register(quote!(ALL));
    Ok(quote! {
        #item
        crate::wire::unknown::without_objects!(impl[#params] #ty;);
        #entry
    })
}
