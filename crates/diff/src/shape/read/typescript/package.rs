//! An npm package: the paths that users can import from, and the file behind each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::resolve::{Loader, Resolver};
use crate::shape::read::folder::{Folder, is_data, is_declaration, is_typescript, is_within};
use crate::shape::read::source::Output;
use crate::shape::{Digest, Origin, Site, Unchecked};
use crate::support::{Error, Result};

/// A file whose exports are published.
#[derive(Debug, Clone)]
pub struct EntryFile {
    pub path: PathBuf,
    pub origins: Vec<Origin>,
    /// It holds the `require` typings, and another file those for `import`.
    pub is_copy: bool,
}

impl EntryFile {
    pub fn new(path: PathBuf, origin: Origin) -> Self {
        Self { path, origins: vec![origin], is_copy: false }
    }
}

#[derive(Debug, Clone)]
pub struct Package {
    /// Its `package.json`: where it really is, what to call it, its text and its value.
    path: PathBuf,
    shown: PathBuf,
    text: String,
    manifest: Value,
}

impl Package {
    pub fn open(folder: &Folder) -> Result<Option<Self>> {
        let path = folder.real.join("package.json");
        if !path.is_file() {
            return Ok(None);
        }
        let shown = folder.shown(&path);
        let text = folder.read_text(&path)?;
        let manifest = serde_json::from_str(&text).map_err(|cause| Error::at(&shown, cause))?;
        Ok(Some(Self { path, shown, text, manifest }))
    }

    /// The file behind each import path, the main one first.
    pub fn entries(&self, folder: &Folder, listing: &[PathBuf]) -> Result<Vec<EntryFile>> {
        let resolver = Resolver::new();
        let mut entries = Vec::<EntryFile>::new();
        for subpath in self.subpaths(folder, listing) {
            let imported = self.file(&resolver, &subpath, Loader::Import);
            let required = self.file(&resolver, &subpath, Loader::Require);
            let for_require = Origin::ImportPath(format!("{subpath} (require)"));
            let is_copy = imported.is_some();
            let is_shared = imported == required;
            if let Some(path) = imported {
                let mut entry = EntryFile::new(path, Origin::ImportPath(subpath));
                entry.origins.extend(is_shared.then(|| for_require.clone()));
                entries.push(entry);
            }
            if let Some(path) = required.filter(|_| !is_shared) {
                entries.push(EntryFile { is_copy, ..EntryFile::new(path, for_require) });
            }
        }
        entries.sort_by_key(|entry| entry.is_copy);
        let has_typescript = listing.iter().any(|file| is_declaration(file));
        let cause = match self.types() {
            _ if !entries.is_empty() => return Ok(entries),
            _ if self.is_closed() && has_typescript => {
                "its `exports` resolve to no declaration file".into()
            }
            Some(types) => format!("its types, `{types}`, are missing or not in `exports`"),
            None => return Ok(entries),
        };
        Err(Error::at(&self.shown, cause))
    }

    fn types(&self) -> Option<&str> {
        self.manifest["typings"].as_str().or(self.manifest["types"].as_str())
    }

    /// `.`, and each key of `exports`. A wildcard stands for every file that it matches.
    fn subpaths(&self, folder: &Folder, listing: &[PathBuf]) -> Vec<String> {
        let mut subpaths = BTreeSet::from([".".to_owned()]);
        let exports = self.manifest["exports"].as_object().into_iter().flatten();
        for (key, conditions) in exports.filter(|(key, _)| key.starts_with("./")) {
            if !key.contains('*') {
                subpaths.insert(key.clone());
                continue;
            }
            for file in listing.iter().filter(|file| is_typescript(file)) {
                let file = format!("./{}", folder.relative(file));
                let stars = targets(conditions).into_iter().filter_map(|it| wildcard(it, &file));
                subpaths.extend(stars.map(|star| key.replace('*', &star)));
            }
        }
        subpaths.into_iter().collect()
    }

    /// Whether it has `exports`, so that users can import no other path.
    pub fn is_closed(&self) -> bool {
        !self.manifest["exports"].is_null()
    }

    /// What `exports` says of a subpath that it lists in full.
    fn conditions(&self, subpath: &str) -> Option<&Value> {
        let exports = &self.manifest["exports"];
        let has_subpaths =
            exports.as_object().is_some_and(|all| all.keys().any(|key| key.starts_with('.')));
        if has_subpaths { exports.get(subpath) } else { (subpath == ".").then_some(exports) }
    }

    /// The TypeScript behind a subpath, such as `.` or `./tools`. As in TypeScript, `types` and
    /// `main` count only in a package with no `exports`.
    fn file(&self, resolver: &Resolver, subpath: &str, loader: Loader) -> Option<PathBuf> {
        let typescript = |specifier: &str| {
            resolver.resolve(&self.path, specifier, loader).filter(|it| is_typescript(it))
        };
        // The resolver may go on to a file beside the package, or to an installed copy of it.
        let folder = self.path.parent()?;
        let own = |specifier: &str| typescript(specifier).filter(|file| is_within(folder, file));
        let main = self.types().or(self.manifest["main"].as_str()).unwrap_or("index");
        match self.manifest["name"].as_str() {
            Some(name) if self.is_closed() => own(&format!("{name}{}", &subpath[1..])),
            // A package with no name cannot import itself, so its first target has to do.
            None if self.is_closed() => {
                targets(self.conditions(subpath)?).into_iter().find_map(typescript)
            }
            _ if subpath == "." => own(".").or_else(|| typescript(&format!("./{main}"))),
            _ => typescript(subpath),
        }
    }

    /// The file that the package means by its own name. Resolvers know that only from `exports`.
    pub fn own_file(
        &self,
        resolver: &Resolver,
        specifier: &str,
        loader: Loader,
    ) -> Option<PathBuf> {
        let rest = specifier.strip_prefix(self.manifest["name"].as_str()?)?;
        let is_own = rest.is_empty() || rest.starts_with('/');
        is_own.then(|| self.file(resolver, &format!(".{rest}"), loader))?
    }

    /// The versions that it asks for of the package behind a specifier, and of that one's typings.
    pub fn versions_of(&self, specifier: &str) -> BTreeSet<&str> {
        let parts = if specifier.starts_with('@') { 2 } else { 1 };
        let name = Vec::from_iter(specifier.split('/').take(parts)).join("/");
        let typings = format!("@types/{}", name.trim_start_matches('@').replace('/', "__"));
        let mut versions = BTreeSet::new();
        for section in ["dependencies", "peerDependencies", "optionalDependencies"] {
            let listed = &self.manifest[section];
            versions.extend(listed[&name].as_str().into_iter().chain(listed[&typings].as_str()));
        }
        versions
    }

    /// Only the newest TypeScript's view is read, for `import` and `require`. The settings that
    /// give others a different view, or that export data, are unchecked.
    pub(in crate::shape::read) fn note_other_typings(&self, output: &mut Output<'_>) {
        let file = output.model.add_file(self.shown.display().to_string(), &self.text);
        for section in ["typesVersions", "exports", "imports"] {
            // The order of conditions counts, but that of subpaths does not.
            let whole = &self.manifest[section];
            let subpaths =
                whole.as_object().filter(|all| all.keys().any(|key| key.starts_with(['.', '#'])));
            let parts = subpaths.map_or(vec![(section, whole)], |all| {
                all.iter().map(|(key, it)| (&**key, it)).collect()
            });
            for (key, value) in parts {
                if value.is_null() || section != "typesVersions" && is_all_read(value) {
                    continue;
                }
                let offset = self.text.find(&format!("\"{key}\"")).unwrap_or_default();
                let construct = output.model.unchecked.push(Unchecked::new(
                    Site::in_file(file, offset as u32),
                    "what this gives to other compilers and platforms",
                    format!("\"{key}\": {value}"),
                    Digest::of(value.to_string()),
                ));
                output.contract.unread.insert(format!("package.json#{key}"), construct);
            }
        }
    }
}

/// Every path under an entry of `exports`, whatever its conditions.
fn targets(conditions: &Value) -> Vec<&str> {
    match conditions {
        Value::String(path) => vec![path],
        Value::Array(entries) => entries.iter().flat_map(targets).collect(),
        Value::Object(entries) => entries.values().flat_map(targets).collect(),
        _ => Vec::new(),
    }
}

/// Whether an entry of `exports` has only the conditions that are read, and leads to no data.
fn is_all_read(conditions: &Value) -> bool {
    let is_read = |key: &str| matches!(key, "types" | "import" | "require" | "default");
    match conditions {
        Value::String(path) => path == "./package.json" || !is_data(Path::new(path)),
        Value::Array(entries) => entries.iter().all(is_all_read),
        Value::Object(entries) => {
            entries.iter().all(|(key, value)| is_read(key) && is_all_read(value))
        }
        _ => true,
    }
}

/// What the `*` of a target must be for it to lead to a TypeScript file.
fn wildcard(target: &str, file: &str) -> Option<String> {
    let (start, end) = target.split_once('*')?;
    let rest = file.strip_prefix(start)?;
    let extension = Path::new(file).extension()?.to_str()?;
    let stem = rest.strip_suffix(extension)?.strip_suffix('.')?;
    let stem = stem.strip_suffix(".d").unwrap_or(stem);
    let compiled = format!("{stem}.{}", extension.replace("ts", "js").trim_end_matches('x'));
    compiled.strip_suffix(end).or(rest.strip_suffix(end)).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::wildcard;

    #[test]
    fn a_wildcard_matches_a_file_or_what_it_compiles_to() {
        for (target, file, star) in [
            ("./src/*.ts", "./src/a/b.ts", Some("a/b")),
            ("./*.d.ts", "./ask.d.ts", Some("ask")),
            ("./dist/*.mjs", "./dist/a.d.mts", Some("a")),
            ("./dist/*", "./dist/a.d.ts", Some("a.js")),
            ("./dist/*/index.js", "./dist/a/other.d.ts", None),
        ] {
            assert_eq!(wildcard(target, file).as_deref(), star, "{target}");
        }
    }
}
