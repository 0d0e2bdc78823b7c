//! The folder of an input: which files it holds, which of them can matter, and what to call them.

use std::path::{Path, PathBuf};

use crate::shape::Digest;
use crate::support::{Error, Result, bytes_of, canonical, text_of};

/// Extensions of files with no effect on any payload: prose, pictures, styles, compiled code, and
/// what editors and merges leave behind.
const IGNORED_EXTENSIONS: &str = "md mdx markdown rst html png jpg jpeg gif webp svg ico css \
    js mjs cjs jsx map lock lockb tsbuildinfo bak orig rej swp";
/// The same for the first word of a plain text file's name, in any letter case.
const IGNORED_NAMES: &str =
    "readme license licence changelog history contributing notice authors version makefile";
/// Settings of tools, which could be schemas by their extension.
const SETTINGS: &str = "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml tsconfig.json jsconfig.json \
    biome.json typedoc.json renovate.json api-extractor.json turbo.json";

#[derive(Debug, Clone)]
pub struct Folder {
    /// As the user wrote it.
    given: PathBuf,
    /// With every link followed.
    pub real: PathBuf,
    /// The folder that `given` starts from.
    start: PathBuf,
}

fn has_extension(path: &Path, extensions: &str) -> bool {
    let is = |wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    extensions.split(' ').any(is)
}

pub fn is_typescript(path: &Path) -> bool {
    has_extension(path, "ts mts cts tsx")
}

pub fn is_declaration(path: &Path) -> bool {
    is_typescript(path) && has_extension(Path::new(path.file_stem().unwrap_or_default()), "d")
}

/// Whether it is a schema in a language that no reader takes.
pub fn is_other_schema(path: &Path) -> bool {
    has_extension(path, "proto graphql gql avsc thrift xsd")
}

pub fn is_yaml(path: &Path) -> bool {
    has_extension(path, "yaml yml")
}

/// Whether it is JSON or YAML, and so may be a schema.
pub fn is_data(path: &Path) -> bool {
    has_extension(path, "json") || is_yaml(path)
}

/// Whether a file is in `folder`, and not in a package that is installed there.
pub fn is_within(folder: &Path, file: &Path) -> bool {
    file.strip_prefix(folder).is_ok_and(|inside| inside.iter().all(|part| part != "node_modules"))
}

fn has_no_effect(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if is_data(path) {
        let extends_tsconfig = name.starts_with("tsconfig.") && !name.contains("schema");
        return extends_tsconfig || SETTINGS.split(' ').any(|it| it == name);
    }
    let stem = name.split(['.', '-']).next().unwrap_or_default();
    let is_prose = IGNORED_NAMES.split(' ').any(|it| it == stem);
    let is_litter = name.ends_with('~') || matches!(&*name, "thumbs.db" | "desktop.ini");
    has_extension(path, IGNORED_EXTENSIONS)
        || is_litter
        || is_prose && (path.extension().is_none() || has_extension(path, "txt mit apache"))
}

impl Folder {
    pub fn new(start: &Path, given: &Path) -> Self {
        let real = canonical(&start.join(given));
        Self { given: given.to_owned(), real, start: canonical(start) }
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        text_of(path).map_err(|cause| Error::at(&self.shown(path), cause))
    }

    /// The digest of a file in no known language. Line endings and a byte order mark do not count.
    pub fn digest_of_bytes(&self, path: &Path) -> Result<Digest> {
        let mut bytes = bytes_of(path).map_err(|cause| Error::at(&self.shown(path), cause))?;
        bytes.retain(|byte| *byte != b'\r');
        Ok(Digest::of(bytes))
    }

    /// A file's path from this folder, with `/` between its parts.
    pub fn relative(&self, path: &Path) -> String {
        let path = path.strip_prefix(&self.real).unwrap_or(path);
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// A file's path as the user would write it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        if let Ok(inside) = path.strip_prefix(&self.real) {
            return self.given.join(inside);
        }
        path.strip_prefix(&self.start).unwrap_or(path).to_owned()
    }

    pub fn is_hidden(&self, path: &Path) -> bool {
        self.relative(path).split('/').any(|part| part.starts_with('.'))
    }

    /// The files that can matter, at any depth and in a fixed order, less installed packages.
    pub fn list(&self) -> Result<Vec<PathBuf>> {
        let is_own = |entry: &walkdir::DirEntry| {
            entry.depth() == 0
                || !matches!(entry.file_name().to_str(), Some(".git" | "node_modules"))
        };
        let walk = walkdir::WalkDir::new(&self.real).follow_links(true).sort_by_file_name();
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(is_own) {
            let entry = entry.map_err(|cause| {
                let path = self.shown(cause.path().unwrap_or(&self.real));
                let cause =
                    cause.io_error().map_or("a symbolic link loop".into(), ToString::to_string);
                Error::at(&path, cause)
            })?;
            let is_manifest = entry.depth() == 1 && entry.file_name() == "package.json";
            if entry.file_type().is_file() && !is_manifest && !has_no_effect(entry.path()) {
                files.push(entry.into_path());
            }
        }
        Ok(files)
    }
}
