//! Fixed values, and `#[literals]`: a closed set of them that are not all strings, such as `1 | 2`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Expr, ExprLit, ExprUnary, Fields, Ident, Lit, Result, UnOp, Variant};

use crate::attributes::Docs;
use crate::declaration::{Declaration, Enum, repeated};
use crate::options::{INLINE, Options};

const ADVICE: &str = "write `pub enum Name { .. }` with docs and `Variant = value,` for each \
                      number, boolean or string";

#[derive(Clone, PartialEq)]
pub enum Literal {
    Text(String),
    Flag(bool),
    Number(f64),
}

impl Literal {
    pub fn parse(expression: &Expr) -> Option<Self> {
        match expression {
            Expr::Lit(ExprLit { lit, .. }) => match lit {
                Lit::Str(text) => Some(Self::Text(text.value())),
                Lit::Bool(flag) => Some(Self::Flag(flag.value)),
                Lit::Int(number) => number.base10_parse().ok().map(Self::Number),
                Lit::Float(number) => number.base10_parse().ok().map(Self::Number),
                _ => None,
            },
            Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => match Self::parse(expr)? {
                Self::Number(number) => Some(Self::Number(-number)),
                _ => None,
            },
            _ => None,
        }
        .filter(|it| !matches!(it, Self::Number(number) if !number.is_finite()))
    }

    /// The value as text, with no quotes around a string.
    pub fn bare(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Flag(flag) => flag.to_string(),
            Self::Number(number) => number.to_string(),
        }
    }

    fn typescript(&self) -> String {
        if let Self::Text(text) = self { format!("{text:?}") } else { self.bare() }
    }

    fn kind(&self) -> TokenStream {
        match self {
            Self::Text(_) => quote!(STRING),
            Self::Flag(_) => quote!(BOOLEAN),
            Self::Number(_) => quote!(NUMBER),
        }
    }
}

impl ToTokens for Literal {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let variant = match self {
            Self::Text(text) => quote!(Text(#text)),
            Self::Flag(flag) => quote!(Flag(#flag)),
            Self::Number(number) => quote!(Number(#number)),
        };
        tokens.extend(quote!(crate::wire::literal::Literal::#variant));
    }
}

/// A variant that stands for one literal.
pub struct Choice {
    pub docs: Docs,
    pub variant: Ident,
    pub value: Literal,
}

impl Choice {
    /// Reads the variants of an enum, whose values must all pass `is_allowed`.
    pub fn parse_all(
        variants: Vec<Variant>,
        is_allowed: fn(&Literal) -> bool,
        advice: &str,
    ) -> Result<Vec<Self>> {
        let parse = |Variant { attrs, ident, fields, discriminant }| {
            let value = discriminant.and_then(|(_, value)| Literal::parse(&value));
            match value.filter(|it| is_allowed(it) && matches!(fields, Fields::Unit)) {
                Some(value) => {
                    Ok(Self { docs: Docs::parse(attrs, advice)?, variant: ident, value })
                }
                None => Err(Error::new_spanned(ident, advice)),
            }
        };
        let choices = variants.into_iter().map(parse).collect::<Result<Vec<_>>>()?;
        match repeated(&choices, |choice| choice.value.clone()) {
            Some(it) => Err(Error::new_spanned(
                &it.variant,
                "an earlier variant has this value: remove one",
            )),
            None => Ok(choices),
        }
    }

    /// Neither TypeScript nor an `enum` in a schema can mark one value, so the type's docs say it.
    pub fn deprecation_line(&self) -> Option<TokenStream> {
        Some(
            self.docs
                .deprecation
                .as_ref()?
                .doc_line(&format!("`{}` is deprecated.", self.value.bare())),
        )
    }
}

pub fn expand(options: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let Enum { declaration, variants } =
        Declaration::of_enum(item, Options::parse(options, &[INLINE])?, ADVICE)?;
    let choices = Choice::parse_all(variants, |_| true, ADVICE)?;

    let Declaration { docs, name, .. } = &declaration;
    let docs = docs.with_lines(choices.iter().filter_map(Choice::deprecation_line));
    let variants = Vec::from_iter(choices.iter().map(|choice| &choice.variant));
    let variant_docs = choices.iter().map(|choice| choice.docs.for_rust());
    let values = Vec::from_iter(choices.iter().map(|choice| &choice.value));
    let bare = values.iter().map(|value| value.bare());
    let typescript = values.iter().map(|value| value.typescript());
    let kinds = values.iter().map(|value| value.kind());
    let entry = declaration.register(quote!(NONE #(.and(crate::wire::untagged::Kinds::#kinds))*));
    Ok(quote! {
        #docs
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "ts-rs", derive(ts_rs::TS), ts(untagged))]
        #[cfg_attr(
            feature = "schemars",
            derive(schemars::JsonSchema),
            schemars(transform = crate::wire::schema::literal_enum::<#name>)
        )]
        pub enum #name {#(
            #variant_docs
            #[cfg_attr(feature = "ts-rs", ts(type = #typescript))]
            #[cfg_attr(feature = "schemars", schemars(rename = #bare))]
            #variants,
        )*}

        impl #name {
            /// Every value, in the contract's order.
            pub const ALL: &[Self] = &[#(Self::#variants),*];
        }

        impl crate::wire::literal::Literals for #name {
            const VALUES: &[crate::wire::literal::Literal<'static>] = &[#(#values),*];

            fn find(value: crate::wire::literal::Literal<'_>) -> Option<Self> {
                Self::VALUES.iter().position(|known| *known == value).map(|at| Self::ALL[at])
            }
        }

        impl serde::Serialize for #name {
            fn serialize<__S: serde::Serializer>(&self, out: __S) -> Result<__S::Ok, __S::Error> {
                <Self as crate::wire::literal::Literals>::VALUES[*self as usize].serialize(out)
            }
        }

        impl<'de> serde::Deserialize<'de> for #name {
            fn deserialize<__D: serde::Deserializer<'de>>(source: __D) -> Result<Self, __D::Error> {
                serde::de::DeserializeSeed::deserialize(crate::wire::literal::OneOf(std::marker::PhantomData), source)
            }
        }

        crate::wire::unknown::without_objects!(#name);

        #entry
    })
}
