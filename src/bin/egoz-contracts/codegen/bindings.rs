//! `bindings/`: the npm package, with a declaration file for each module.

mod comment;
mod declaration;

use std::collections::{BTreeMap, BTreeSet};

use egoz_contracts::registry::{Declaration, Entry, upstream_version};
use include_dir::{Dir, include_dir};
use serde_json::Value;

use self::comment::Comment;
use self::declaration::render_declaration;
use super::schemas::derived;
use super::{Files, MARK};
use crate::error::Result;

/// The sources of the contract's modules, whose `//!` comments no macro can read.
static MODULE_SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/contract");

pub fn files() -> Result<Files> {
    let definitions = Value::from(derived());
    let mut files = Files::new();
    let mut index = format!("// {MARK}\n");
    for (module, entries) in Entry::by_module() {
        index += &format!("export * from \"./{module}.js\";\n");
        let source = render_module(&module, &entries, &definitions)?;
        files.insert(format!("bindings/{module}.d.ts"), source);
    }
    files.insert("bindings/index.d.ts".into(), index);
    files.insert("bindings/index.js".into(), render_javascript_entry());
    files.insert("bindings/package.json".into(), manifest());
    Ok(files)
}

fn render_module(module: &str, entries: &[&Entry], definitions: &Value) -> Result<String> {
    let declarations: Vec<_> = entries.iter().map(|entry| (entry.typescript)()).collect();
    let mut sections = vec![format!("// {MARK}\n{}", render_overview(module))];
    sections.push(imports(module, &declarations));
    for (entry, declaration) in entries.iter().zip(&declarations) {
        sections.push(render_declaration(declaration, &definitions[entry.name])?);
    }
    sections.retain(|section| !section.is_empty());
    Ok(sections.join("\n"))
}

/// The lines of the `//!` comment at the top of the Rust module.
pub(super) fn read_overview(module: &str) -> impl Iterator<Item = &'static str> {
    let file = MODULE_SOURCES.get_file(format!("{}.rs", module.replace('-', "_")));
    let source = file.and_then(|file| file.contents_utf8()).unwrap_or_default();
    source.lines().map_while(|line| line.strip_prefix("//!"))
}

/// The module's overview, as JSDoc.
fn render_overview(module: &str) -> String {
    let mut comment = Comment::from_lines(read_overview(module));
    comment.add_tag("@module");
    comment.to_string()
}

/// One line for each other module that holds a type which these declarations use.
fn imports(module: &str, declarations: &[Declaration]) -> String {
    let mut names_by_home = BTreeMap::<String, BTreeSet<&str>>::new();
    let used = declarations.iter().flat_map(|declaration| &declaration.uses);
    for entry in used.filter_map(|name| Entry::named(name)) {
        names_by_home.entry(entry.module()).or_default().insert(entry.name);
    }
    names_by_home.remove(module);
    let mut lines = String::new();
    for (home, names) in names_by_home {
        let names = Vec::from_iter(names).join(", ");
        lines += &format!("import type {{ {names} }} from \"./{home}.js\";\n");
    }
    lines
}

/// A file without statements, which is valid both as CommonJS and as an ES module.
fn render_javascript_entry() -> String {
    format!("// {MARK}\n// Empty: `import {{ type X }}` still loads the package at run time.\n")
}

/// Literal text, because serde_json may sort keys, and `types` must precede `default`.
fn manifest() -> String {
    let version = upstream_version();
    format!(
        r#"{{
  "//": "{MARK}",
  "name": "@ego-z/contracts",
  "version": "{version}",
  "description": "The wire types of EgoZ. The package has no run-time code.",
  "private": true,
  "main": "./index.js",
  "types": "./index.d.ts",
  "sideEffects": false,
  "exports": {{
    ".": {{ "types": "./index.d.ts", "default": "./index.js" }},
    "./package.json": "./package.json",
    "./*": {{ "types": "./*.d.ts", "default": "./index.js" }}
  }},
  "files": ["*.d.ts", "index.js"]
}}
"#
    )
}
