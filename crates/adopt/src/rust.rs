//! The declarations in `src/contract/`, both those that are there and those to be added.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, GenericArgument, Ident, PathArguments, UseTree};

use crate::checkout::Files;
use crate::docs::Docs;
use crate::names;

#[derive(Default)]
pub struct Contract {
    /// In the order of their files.
    pub items: Vec<Item>,
    /// Every name that the crate's root already has, or that declarations take from the prelude.
    pub taken: BTreeSet<String>,
}

#[derive(Default)]
pub struct Item {
    pub name: String,
    pub file: PathBuf,
    /// Its macro, such as `wire`. It is empty for an alias that only Rust has, such as `Dial`.
    pub kind: String,
    pub options: Vec<String>,
    pub parameters: Vec<String>,
    /// An alias has one, which is its target.
    pub members: Vec<Member>,
    pub docs: Docs,
    /// Where it stands, unless it is new.
    pub place: Option<Place>,
    /// It was an inline shape, and upstream now publishes it under this very name.
    pub is_now_published: bool,
}

/// A field, a word, a literal or a variant.
#[derive(Default)]
pub struct Member {
    pub name: String,
    /// A field's key, or the value of a word or a literal.
    pub value: Value,
    pub ty: Ty,
    pub docs: Docs,
    pub place: Option<Place>,
}

/// Byte offsets in a file.
pub struct Place {
    pub whole: Range<usize>,
    /// Where it starts, after its attributes.
    pub code: usize,
    /// The attribute that is its macro.
    pub attribute: Option<Range<usize>>,
    /// Where a first member would go.
    pub inside: usize,
    pub line: usize,
    pub is_deprecated: bool,
}

/// A Rust type. A tuple has no name, and a constant argument has its text for one.
#[derive(Clone, Default)]
pub struct Ty {
    pub name: String,
    pub arguments: Vec<Ty>,
}

const MACROS: [&str; 7] =
    ["wire", "vocabulary", "literals", "tagged_union", "untagged_union", "alias", "register"];

impl Contract {
    pub fn parse(sources: &Files) -> Result<Self> {
        let mut contract = Self {
            taken: names::PRELUDE.split(' ').map(str::to_owned).collect(),
            ..Self::default()
        };
        let roots = ["src/contract", "src/wire/mod.rs", "src/lib.rs"];
        let matters = |path: &Path| roots.iter().any(|root| path.starts_with(root));
        for (path, text) in sources.iter().filter(|(path, _)| matters(path)) {
            let file = syn::parse_file(text).map_err(|error| {
                anyhow!("{}:{}: {error}", path.display(), error.span().start().line)
            })?;
            for item in &file.items {
                if let syn::Item::Use(import) = item
                    && matches!(import.vis, syn::Visibility::Public(_))
                {
                    note_names(&import.tree, &mut contract.taken);
                }
                let Some(item) = Item::parse(item, path) else { continue };
                contract.taken.insert(item.name.clone());
                if !item.kind.is_empty() || item.members.iter().any(|it| it.name.is_empty()) {
                    contract.items.push(item);
                }
            }
        }
        Ok(contract)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.items.iter().position(|item| item.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.name == name)
    }
}

fn note_names(tree: &UseTree, taken: &mut BTreeSet<String>) {
    match tree {
        UseTree::Path(path) => note_names(&path.tree, taken),
        UseTree::Group(group) => group.items.iter().for_each(|tree| note_names(tree, taken)),
        UseTree::Name(name) if name.ident.to_string().starts_with(char::is_uppercase) => {
            taken.insert(name.ident.to_string());
        }
        _ => {}
    }
}

impl Item {
    fn parse(item: &syn::Item, file: &Path) -> Option<Self> {
        let (attributes, visibility, name, generics) = match item {
            syn::Item::Struct(it) => (&it.attrs, &it.vis, &it.ident, &it.generics),
            syn::Item::Enum(it) => (&it.attrs, &it.vis, &it.ident, &it.generics),
            syn::Item::Type(it) => (&it.attrs, &it.vis, &it.ident, &it.generics),
            _ => return None,
        };
        let syn::Visibility::Public(keyword) = visibility else { return None };
        let attribute =
            attributes.iter().find(|it| MACROS.iter().any(|name| it.path().is_ident(name)));
        let options =
            attribute.and_then(|it| it.meta.require_list().ok()?.tokens.span().source_text());
        let mut parsed = Self {
            name: name.to_string(),
            file: file.to_owned(),
            kind: attribute
                .and_then(|it| it.path().get_ident())
                .map(Ident::to_string)
                .unwrap_or_default(),
            options: options
                .iter()
                .flat_map(|it| it.split(','))
                .map(|it| it.trim().to_owned())
                .collect(),
            parameters: generics.type_params().map(|it| it.ident.to_string()).collect(),
            ..Self::default()
        };
        let mut place = Place::of(item, attributes, keyword);
        place.attribute = attribute.map(|it| it.span().byte_range());
        match item {
            syn::Item::Struct(it) => {
                place.inside = it.fields.span().byte_range().start + 1;
                parsed.members = it.fields.iter().filter_map(|field| parsed.field(field)).collect();
            }
            syn::Item::Enum(it) => {
                place.inside = it.brace_token.span.open().byte_range().end;
                parsed.members = it.variants.iter().map(variant).collect();
            }
            syn::Item::Type(it) => {
                let place = Some(Place::of(&it.ty, &[], &it.ty));
                parsed.members = vec![Member { ty: Ty::parse(&it.ty), place, ..Member::default() }];
            }
            _ => {}
        }
        Some(Self { place: Some(place), ..parsed })
    }

    fn field(&self, field: &syn::Field) -> Option<Member> {
        let name = field.ident.as_ref()?;
        let key = field.attrs.iter().find(|it| it.path().is_ident("key"));
        let key =
            key.and_then(|it| it.meta.require_name_value().ok()).map(|it| constant(&it.value));
        let docs = field.attrs.iter().filter(|it| it.path().is_ident("doc"));
        let lines = docs.filter_map(|it| {
            it.span().source_text()?.strip_prefix("///").map(|it| it.trim().to_owned())
        });
        Some(Member {
            name: name.to_string(),
            value: key.unwrap_or_else(|| self.implied_key(&name.unraw().to_string()).into()),
            ty: Ty::parse(&field.ty),
            docs: Docs { text: Vec::from_iter(lines).join("\n"), deprecation: None },
            place: Some(Place::of(field, &field.attrs, &field.vis)),
        })
    }

    /// The key of a field that has no `#[key]`.
    pub fn implied_key(&self, field: &str) -> String {
        let field = field.trim_start_matches("r#");
        if self.has_option("keys") { field.to_owned() } else { names::camel_case(field) }
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.starts_with(name))
    }

    /// Whether upstream has its name.
    pub fn is_published(&self) -> bool {
        !self.kind.is_empty() && !self.has_option("inline")
    }

    /// Its `Tag` field.
    pub fn tag(&self) -> Option<&Member> {
        self.members.iter().find(|member| member.ty.name == "Tag")
    }
}

fn variant(variant: &syn::Variant) -> Member {
    Member {
        name: variant.ident.to_string(),
        value: variant.discriminant.as_ref().map(|(_, value)| constant(value)).unwrap_or_default(),
        ty: variant.fields.iter().next().map(|field| Ty::parse(&field.ty)).unwrap_or_default(),
        docs: Docs::default(),
        place: Some(Place::of(variant, &variant.attrs, &variant.ident)),
    }
}

/// A Rust literal as JSON.
fn constant(expression: &syn::Expr) -> Value {
    match expression {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => json!(text.value()),
        _ => expression.span().source_text().and_then(|text| text.parse().ok()).unwrap_or_default(),
    }
}

/// JSON as a Rust literal.
pub fn literal(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| format!("{text:?}"))
}

impl Place {
    fn of(whole: &impl Spanned, attributes: &[Attribute], code: &impl Spanned) -> Self {
        Self {
            whole: whole.span().byte_range(),
            code: code.span().byte_range().start,
            attribute: None,
            inside: 0,
            line: code.span().start().line,
            is_deprecated: attributes.iter().any(|it| it.path().is_ident("deprecated")),
        }
    }
}

impl Ty {
    pub fn of(name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self { name: name.to_owned(), arguments: arguments.into_iter().collect() }
    }

    fn parse(ty: &syn::Type) -> Self {
        let segment = match ty {
            syn::Type::Tuple(tuple) => return Self::of("", tuple.elems.iter().map(Self::parse)),
            syn::Type::Path(ty) => ty.path.segments.last(),
            _ => None,
        };
        let Some(segment) = segment else { return Self::of("_", []) };
        let mut parsed = Self::of(&segment.ident.to_string(), []);
        if let PathArguments::AngleBracketed(list) = &segment.arguments {
            parsed.arguments.extend(list.args.iter().map(|argument| match argument {
                GenericArgument::Type(ty) => Self::parse(ty),
                GenericArgument::Const(value) => Self::of(&literal(&constant(value)), []),
                _ => Self::of("_", []),
            }));
        }
        parsed
    }

    /// This type less any of these wrappers around it.
    pub fn without(&self, wrappers: &[&str]) -> &Self {
        match &self.arguments[..] {
            [inner] if wrappers.contains(&&*self.name) => inner.without(wrappers),
            _ => self,
        }
    }

    /// Its name, and those of all the types inside it.
    pub fn names(&self) -> Vec<&str> {
        [&*self.name].into_iter().chain(self.arguments.iter().flat_map(Self::names)).collect()
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments = Vec::from_iter(self.arguments.iter().map(Self::to_string)).join(", ");
        match &*self.name {
            "" => write!(f, "({arguments},)"),
            name if arguments.is_empty() => f.write_str(name),
            name => write!(f, "{name}<{arguments}>"),
        }
    }
}
