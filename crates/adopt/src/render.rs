//! Inserting the new declarations into the text of their files. The rest of each file stays as it is.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use egoz_contracts_diff::declarations::Declarations;

use crate::checkout::Files;
use crate::docs::Docs;
use crate::names::module_file;
use crate::rust::{Contract, Item, Member, Place, literal};

const MODULES: &str = "src/contract/mod.rs";

struct Edit {
    range: Range<usize>,
    text: String,
}

impl Edit {
    fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}

/// The new text of each file that changes, not yet formatted.
pub fn edits(contract: &Contract, sources: &Files, upstream: &Declarations) -> Files {
    let mut by_file = BTreeMap::<&Path, Vec<&Item>>::new();
    contract.items.iter().for_each(|item| by_file.entry(&item.file).or_default().push(item));
    let mut files = Files::new();
    for (file, items) in by_file {
        let mut text = sources
            .get(file)
            .cloned()
            .unwrap_or_else(|| new_module(file, sources, upstream, &mut files));
        let edits = edits_of_file(&items, &text);
        // From the end, so that the offsets of the others hold.
        edits.iter().rev().for_each(|edit| text.replace_range(edit.range.clone(), &edit.text));
        if !edits.is_empty() {
            files.insert(file.to_owned(), text);
        }
    }
    files
}

/// Names a module in `mod.rs`, where rustfmt will sort it, and gives the start of its file.
fn new_module(file: &Path, sources: &Files, upstream: &Declarations, files: &mut Files) -> String {
    let name = file.file_stem().unwrap_or_default().display();
    let list = files.entry(MODULES.into()).or_insert_with(|| sources[Path::new(MODULES)].clone());
    for line in [format!("pub mod {name};\n"), format!("pub use {name}::*;\n")] {
        let at = list.find(&format!("\n{}", &line[..8])).map_or(list.len(), |at| at + 1);
        list.insert_str(at, &line);
    }
    let header = upstream.files.iter().find(|(path, _)| module_file(path) == file);
    let header =
        header.map(|(_, comment)| Docs::parse(comment).comment("//!")).filter(|it| !it.is_empty());
    header.unwrap_or_else(|| format!("//! Upstream's `{name}` module.\n")) + "\nuse super::*;\n"
}

/// In the order of the file.
fn edits_of_file(items: &[&Item], text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let Some(place) = &item.place else {
            let next = items[at..].iter().find_map(|it| it.place.as_ref());
            edits.push(Edit::insert(
                next.map_or(text.len(), |it| it.whole.start),
                format!("\n{}\n", declaration(item)),
            ));
            continue;
        };
        if let Some(range) = place.attribute.clone().filter(|_| item.is_now_published) {
            edits.push(Edit { range, text: attribute(item) });
        }
        edits.extend(deprecation(place, &item.docs));
        let mut end = place.inside;
        for member in &item.members {
            if let Some(place) = &member.place {
                edits.extend(deprecation(place, &member.docs));
                end = place.whole.end + text[place.whole.end..].find('\n').unwrap_or(0);
            } else {
                edits.push(Edit::insert(end, format!("\n{}", line(item, member))));
            }
        }
    }
    edits
}

fn deprecation(place: &Place, docs: &Docs) -> Option<Edit> {
    (docs.deprecation.is_some() && !place.is_deprecated)
        .then(|| Edit::insert(place.code, docs.attribute()))
}

fn attribute(Item { kind, options, .. }: &Item) -> String {
    if options.is_empty() {
        format!("#[{kind}]")
    } else {
        format!("#[{kind}({})]", options.join(", "))
    }
}

fn declaration(item: &Item) -> String {
    let Item { name, kind, parameters, members, docs, .. } = item;
    let parameters =
        if parameters.is_empty() { String::new() } else { format!("<{}>", parameters.join(", ")) };
    let lines = Vec::from_iter(members.iter().map(|member| line(item, member))).join("\n");
    let code = match &**kind {
        "alias" => format!("type {name}{parameters} = {};", members[0].ty),
        "wire" => format!("struct {name}{parameters} {{\n{lines}\n}}"),
        _ => format!("enum {name} {{\n{lines}\n}}"),
    };
    format!("{}{}\n{}pub {code}\n", docs.comment("///"), attribute(item), docs.attribute())
}

fn line(item: &Item, Member { name, value, ty, docs, .. }: &Member) -> String {
    let code = match &*item.kind {
        "wire" if *value == item.implied_key(name) => format!("pub {name}: {ty}"),
        "wire" => format!("#[key = {}]\npub {name}: {ty}", literal(value)),
        "vocabulary" | "literals" => format!("{name} = {}", literal(value)),
        _ => format!("{name}({ty})"),
    };
    format!("{}{}{code},", docs.comment("///"), docs.attribute())
}
