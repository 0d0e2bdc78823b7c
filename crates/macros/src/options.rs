//! The options in a macro's parentheses, as in `#[wire(inline, keys = "snake_case")]`.

use proc_macro2::TokenStream;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Ident, LitStr, Path, Result};

/// One option, as an error message shows it.
pub type Usage = &'static str;

pub const INLINE: Usage = "inline";
pub const CHECK: Usage = "check";
pub const KEYS: Usage = "keys = \"snake_case\"";
pub const KEEPS_UNKNOWN: Usage = "keeps_unknown";
pub const INDEX_SIGNATURE: Usage = "index_signature";
pub const BEFORE_ENCODING: Usage = "before_encoding = Self::method";
pub const BEFORE_DEBUG: Usage = "before_debug = Self::method";
pub const INIT: Usage = "init = OtherName";
pub const MERGES_INTO: Usage = "merges_into = OtherObject";

#[derive(Default)]
pub struct Options {
    /// Upstream has no name for the shape.
    pub inline: bool,
    /// `validate` calls the type's `check()`.
    pub check: bool,
    /// Keys are written as the fields are named, and not in camel case.
    pub snake_case: bool,
    /// Plain decoding keeps unknown keys.
    pub keeps_unknown: bool,
    /// So it does with this, and TypeScript says `[key: string]: unknown` too.
    pub index_signature: bool,
    /// A `fn(&Self) -> Cow<Self>` that gives the value to encode.
    pub before_encoding: Option<Path>,
    /// A `fn(&Self) -> Cow<Self>` that returns the value for `Debug` to show.
    pub before_debug: Option<Path>,
    /// The name of the `Init` struct, if the contract uses the default name.
    pub init: Option<Ident>,
    /// An object that has each of this one's fields, and into which they can be moved.
    pub merges_into: Option<Path>,
}

impl Options {
    /// Reads the options of a macro that takes those in `allowed`.
    pub fn parse(tokens: TokenStream, allowed: &[Usage]) -> Result<Self> {
        let mut options = Self::default();
        let parser = syn::meta::parser(|meta| {
            let is_named =
                |usage: &&Usage| usage.split(' ').take(1).any(|it| meta.path.is_ident(it));
            let Some(&usage) = allowed.iter().find(is_named) else {
                return Err(meta.error(format!("write one of `{}`", allowed.join("`, `"))));
            };
            let is_read = options.read(usage, &meta).is_ok();
            if is_read && (meta.input.is_empty() || meta.input.peek(syn::Token![,])) {
                Ok(())
            } else {
                Err(meta.error(format!("write `{usage}`")))
            }
        });
        parser.parse2(tokens)?;
        Ok(options)
    }

    fn read(&mut self, usage: Usage, meta: &ParseNestedMeta<'_>) -> Result<()> {
        match usage {
            INLINE => self.inline = true,
            CHECK => self.check = true,
            KEEPS_UNKNOWN => self.keeps_unknown = true,
            INDEX_SIGNATURE => {
                self.index_signature = true;
                self.keeps_unknown = true;
            }
            BEFORE_ENCODING => self.before_encoding = Some(meta.value()?.parse()?),
            BEFORE_DEBUG => self.before_debug = Some(meta.value()?.parse()?),
            INIT => self.init = Some(meta.value()?.parse()?),
            MERGES_INTO => self.merges_into = Some(meta.value()?.parse()?),
            KEYS if meta.value()?.parse::<LitStr>()?.value() == "snake_case" => {
                self.snake_case = true;
            }
            _ => return Err(meta.error(usage)),
        }
        Ok(())
    }
}
