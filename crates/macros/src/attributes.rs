//! The attributes on a type, a field or a variant: docs, `#[deprecated]` and `#[key]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Meta, Result};

/// What a reader of any output learns about a type, a field or a variant.
pub struct Docs {
    lines: Vec<Attribute>,
    pub deprecation: Option<Deprecation>,
}

pub struct Deprecation {
    attribute: Attribute,
    note: Option<LitStr>,
}

impl Docs {
    /// Reads docs and `#[deprecated]`. Any other attribute is an error that says `advice`.
    pub fn parse(attributes: Vec<Attribute>, advice: &str) -> Result<Self> {
        let mut docs = Self { lines: Vec::new(), deprecation: None };
        for attribute in attributes {
            if attribute.path().is_ident("doc") {
                docs.lines.push(attribute);
            } else if attribute.path().is_ident("deprecated") {
                docs.deprecation = Some(Deprecation::parse(attribute)?);
            } else {
                return Err(Error::new_spanned(attribute, advice));
            }
        }
        Ok(docs)
    }

    /// The docs and `#[deprecated]` as they are written, for an item that no output reads them from.
    pub fn for_rust(&self) -> TokenStream {
        let (lines, deprecated) = (self.lines(), self.deprecation.as_ref().map(|it| &it.attribute));
        quote!(#lines #deprecated)
    }

    /// The docs for every output, with `more` lines at their end.
    pub fn with_lines(&self, more: impl IntoIterator<Item = TokenStream>) -> TokenStream {
        let (lines, more, deprecation) = (self.lines(), more.into_iter(), &self.deprecation);
        quote!(#lines #(#more)* #deprecation)
    }

    /// The text of the doc comment.
    pub fn to_text(&self) -> String {
        let lines = self.lines.iter().filter_map(text_of);
        Vec::from_iter(lines.map(|line| line.value().trim().to_owned())).join("\n")
    }

    /// Upstream leaves much without docs, and a made-up sentence would add nothing.
    fn lines(&self) -> TokenStream {
        let lines = &self.lines;
        if lines.is_empty() { quote!(#[allow(missing_docs)]) } else { quote!(#(#lines)*) }
    }
}

impl ToTokens for Docs {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.with_lines([]));
    }
}

/// The attribute, with `@deprecated` in the docs for TypeScript, since ts-rs does not read it.
impl ToTokens for Deprecation {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.doc_line("@deprecated"));
        self.attribute.to_tokens(tokens);
    }
}

impl Deprecation {
    fn parse(attribute: Attribute) -> Result<Self> {
        let mut note = text_of(&attribute);
        if let Meta::List(list) = &attribute.meta {
            list.parse_nested_meta(|meta| {
                let text = meta.value()?.parse()?;
                if meta.path.is_ident("note") {
                    note = Some(text);
                }
                Ok(())
            })?;
        }
        Ok(Self { attribute, note })
    }

    /// `lead` and the note, as a line of docs for the outputs. rustdoc shows the attribute itself.
    pub fn doc_line(&self, lead: &str) -> TokenStream {
        let note = self.note.iter().map(|note| format!(" {}", note.value().replace('\n', " ")));
        let line = format!(" {lead}{}", note.collect::<String>());
        quote!(#[cfg_attr(not(doc), doc = #line)])
    }
}

/// Takes a field's `#[key = ".."]` out of its attributes.
pub fn take_key(attributes: &mut Vec<Attribute>) -> Result<Option<String>> {
    let Some(at) = attributes.iter().position(|it| it.path().is_ident("key")) else {
        return Ok(None);
    };
    let attribute = attributes.remove(at);
    match text_of(&attribute) {
        Some(key) => Ok(Some(key.value())),
        None => Err(Error::new_spanned(attribute, "write `#[key = \"theKey\"]`")),
    }
}

/// The text of `#[name = "text"]`.
fn text_of(attribute: &Attribute) -> Option<LitStr> {
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.clone()),
        _ => None,
    }
}
