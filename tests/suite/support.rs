//! What several groups of tests share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use egoz_contracts::registry::Entry;
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_egoz-contracts");

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(in_repo(path)).unwrap()
}

/// The block of a page that is marked `file=NAME`.
pub fn documented(page: &str, name: &str) -> String {
    let page = read(page);
    let (_, rest) = page.split_once(&format!(" file={name}\n")).unwrap();
    rest.split("```").next().unwrap().to_owned()
}

pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn cases(file: &str) -> Vec<Value> {
    read(&format!("tests/cases/{file}")).lines().map(parse).collect()
}

pub fn published() -> impl Iterator<Item = &'static Entry> {
    Entry::all().into_iter().filter(|entry| entry.published)
}

/// The independent judge, with formats on.
pub fn validator(schema: &Value) -> jsonschema::Validator {
    jsonschema::draft202012::options().should_validate_formats(true).build(schema).unwrap()
}

/// A new folder that holds these files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A new directory with the `bindings/` and `schemas/` that a released version wrote.
pub fn unpack_release(version: &str) -> TempDir {
    let root = folder(&[]);
    let mut tar = Command::new("tar");
    tar.arg("-xzf").arg(in_repo(&format!("tests/cases/outputs-{version}.tar.gz")));
    assert_eq!(finish(&mut tar, root.path(), b"").0, 0);
    root
}

/// Replaces `from`, which must be there, all through a file.
pub fn edit(path: &Path, from: &str, to: &str) {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{from} in {}", path.display());
    std::fs::write(path, text.replace(from, to)).unwrap();
}

/// What `generate` writes: each file's text by its path.
pub fn generated() -> &'static BTreeMap<String, String> {
    static FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let root = folder(&[]);
        let (code, output) = run(root.path(), "generate");
        assert_eq!(code, 0, "{output}");
        let names = output.lines().filter_map(|line| line.strip_prefix("created: "));
        let text = |name| std::fs::read_to_string(root.path().join(name)).unwrap();
        names.map(|name| (name.to_owned(), text(name))).collect()
    });
    &FILES
}

/// Runs a command in `folder`, and gives its exit code and all that it printed.
pub fn finish(command: &mut Command, folder: &Path, input: &[u8]) -> (i32, String) {
    let mut file = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut file, input).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    let output = command.current_dir(folder).stdin(Stdio::from(file)).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap_or_else(|| panic!("killed: {text}")), text)
}

/// The payload that `example` prints for these arguments.
pub fn example(arguments: &str) -> Value {
    parse(&run(&in_repo(""), &format!("example {arguments}")).1)
}

pub fn run(folder: &Path, arguments: &str) -> (i32, String) {
    finish(Command::new(PROGRAM).args(arguments.split(' ')), folder, b"")
}
