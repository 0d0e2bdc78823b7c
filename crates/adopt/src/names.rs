//! Rust names for upstream's keys, words and unnamed shapes, and what a name suggests about a value.

use std::path::{Path, PathBuf};

use heck::{ToSnakeCase, ToUpperCamelCase};
use serde_json::Value;

/// The names from Rust's prelude that declarations and their macros use.
pub const PRELUDE: &str = "Box Clone Copy Debug Default Eq Err From Hash Into None Ok Option Ord \
                           PartialEq PartialOrd Result Self Some String Vec";

/// The suffixes that the name of an inline shape omits from its owner's name.
const ENDINGS: [&str; 6] = ["RequestBody", "Body", "ResponseData", "Response", "Wire", "Event"];

/// The key that the macros give a field of this name.
pub fn camel_case(field: &str) -> String {
    let mut words = field.split('_');
    let first = words.next().unwrap_or_default();
    let capitalised = |word: &str| match word.split_at_checked(1) {
        Some((initial, rest)) => initial.to_ascii_uppercase() + rest,
        None => word.to_owned(),
    };
    first.to_owned() + &String::from_iter(words.map(capitalised))
}

fn ascii(text: &str) -> String {
    text.replace(|letter: char| !letter.is_ascii_alphanumeric(), " ")
}

pub fn pascal_case(text: &str) -> String {
    ascii(text).to_upper_camel_case()
}

/// `name`, with a number after it if it is taken.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn is_identifier(name: &str) -> bool {
    name.is_ascii() && name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok()
}

pub fn field(key: &str) -> String {
    let name = ascii(key).to_snake_case();
    match &*name {
        "extra" | "self" | "super" | "crate" => format!("{name}_value"),
        _ if is_identifier(&name) => name,
        _ if name.starts_with(char::is_alphabetic) => format!("r#{name}"),
        _ => format!("value_{name}").trim_end_matches('_').to_owned(),
    }
}

/// The variant for a literal, or for the object that has it as the tag under `key`.
pub fn variant(value: &Value, key: &str) -> String {
    let name = match value {
        Value::String(word) => pascal_case(&spell_signs(word)),
        Value::Bool(flag) if !key.is_empty() => {
            pascal_case(&format!("{} {key}", if *flag { "" } else { "not" }))
        }
        _ => pascal_case(&value.to_string().replace('-', "minus ").replace('.', " point ")),
    };
    match &*name {
        "" | "Self" => format!("{name}Value"),
        _ if name.starts_with(char::is_numeric) => format!("V{name}"),
        _ => name,
    }
}

/// A word with the signs at its start in letters, as in an operator or a sort order such as `-name`.
fn spell_signs(word: &str) -> String {
    let rest = word.trim_start_matches(|it: char| it.is_ascii_punctuation());
    let spell = |sign| match sign {
        '=' => "equal ",
        '!' => "not ",
        '<' => "less ",
        '>' => "greater ",
        '-' => "minus ",
        '+' => "plus ",
        '*' => "any ",
        _ => "",
    };
    String::from_iter(word[..word.len() - rest.len()].chars().map(spell))
        + &rest.replace('*', " any")
}

/// What one item of a list of this name is called.
pub fn singular(name: &str) -> String {
    match name.strip_suffix("ies") {
        Some(start) => format!("{start}y"),
        None if ["ss", "us", "is"].iter().any(|ending| name.ends_with(ending)) => name.to_owned(),
        None => name.strip_suffix('s').unwrap_or(name).to_owned(),
    }
}

/// The Rust file for what a declaration file holds. The outputs have an index of their own.
pub fn module_file(declarations: &Path) -> PathBuf {
    let stem = |path: &Path| Some(path.file_name()?.to_str()?.split('.').next()?.to_owned());
    let stem = declarations.ancestors().filter_map(stem).find(|stem| stem != "index");
    let name = ascii(&stem.unwrap_or_default()).to_snake_case();
    let is_free =
        is_identifier(&name) && !["rule", "wire", "contract", "registry"].contains(&&*name);
    let name = if is_free { name } else { format!("types_{name}") };
    Path::new("src/contract").join(name).with_extension("rs")
}

const SECRET_SUFFIXES: &str = "_secret _password _passphrase _credential _token _api_key \
                               _private_key _secret_key _signing_key _authorization _header";

/// The Rust type that a string of this name and with these docs probably is.
pub fn guess(key: &str, docs: &str) -> Option<&'static str> {
    let name = format!("_{}", ascii(key).to_snake_case());
    let docs = docs.to_lowercase().replace('-', " ");
    let ends_in =
        |endings: &str| endings.split(' ').any(|it| name.trim_end_matches('s').ends_with(it));
    let says = |words: &[&str]| words.iter().any(|it| docs.contains(it));
    let is_instant = says(&["iso 8601", "iso8601", "rfc 3339", "iso timestamp", "iso date time"])
        && !says(&["duration", "yyyy mm dd"]);
    let mentions_secret =
        says(&["secret", "password", "credential", "plaintext", "never log", "not log", "api key"])
            && !says(&["non secret", "not secret", "not a secret", "no secret"])
            && !ends_in("_id _name _prefix");
    if ends_in(SECRET_SUFFIXES) {
        Some("Secret")
    } else if is_instant || ends_in("_at _timestamp _date_time _date_string") {
        Some("Timestamp")
    } else {
        mentions_secret.then_some("Secret")
    }
}

/// The name of a shape that `owner` has under `key`, such as `WebhookRetry`.
pub fn inline(owner: &str, key: &str) -> String {
    let stem = ENDINGS.iter().find_map(|ending| owner.strip_suffix(ending)).unwrap_or(owner);
    let key = pascal_case(key);
    match key.strip_prefix(stem) {
        Some(rest) if !rest.is_empty() && !stem.is_empty() => key,
        _ if key.is_empty() || stem.ends_with(&key) => format!("{stem}Value"),
        _ => format!("{stem}{key}"),
    }
}
