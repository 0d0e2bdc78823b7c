//! `generate` and `check`, run as users run them: they find all drift, and lose no file of a user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{PROGRAM, edit, finish, folder, run, unpack_release};

fn generated() -> TempDir {
    let root = folder(&[]);
    assert_eq!(run(root.path(), "generate").0, 0);
    root
}

/// The releases that wrote each format of `bindings/` and `schemas/`: with no lists, with lists,
/// and with a package that CommonJS can import.
const RELEASES: [&str; 3] = ["0.15.0", "0.16.0", "0.17.0"];

/// Every file under `root`, hidden ones too, with its bytes.
fn contents(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.strip_prefix(root).unwrap().to_owned(), fs::read(path).ok())).collect()
}

/// Asserts that `generate` names the file and changes nothing, though it has a file to restore.
fn assert_stops_at(root: &Path, name: &str) {
    let _ = fs::remove_file(root.join("bindings/ask.d.ts"));
    let before = contents(root);
    let (code, output) = run(root, "generate");
    assert!(code == 2 && output.contains(&format!("conflict: {name} ")), "{output}");
    assert!(contents(root) == before, "something changed beside {name}");
}

#[test]
fn check_finds_drift_and_generate_names_what_it_mends() {
    let root = folder(&[("out/bindings/NOTES.md", "mine")]);
    let root = root.path();
    let out = root.join("out");
    assert_eq!(run(root, "generate --out out").0, 0);
    edit(&out.join("schemas/bundle.json"), "\n", "\r\n");
    edit(&out.join("schemas/.generated"), "\n", " \n\n");
    edit(&out.join("schemas/openapi.json"), "\n}\n", "\n}");
    assert_eq!(run(&out, "check").0, 0);

    // As if an earlier version had called the type `Old`.
    fs::rename(out.join("schemas/types/Intent.json"), out.join("schemas/types/Old.json")).unwrap();
    edit(&out.join("schemas/.generated"), "/Intent.json", "/Old.json");
    edit(&out.join("bindings/ask.d.ts"), "  answer:", "  reply:");
    fs::write(out.join("bindings/mine.d.ts"), "export {}").unwrap();
    let (code, output) = run(root, "check --out out");
    assert_eq!(code, 1);
    for part in [
        "-  reply: string;",
        "+  answer: string;",
        "missing: schemas/types/Intent.json",
        "extra: schemas/types/Old.json",
        "extra: bindings/mine.d.ts",
        "generate --out='out'",
    ] {
        assert!(output.contains(part), "{part} in {output}");
    }
    assert_eq!(run(root, "check --out out").1, output);

    let (code, output) = run(&out, "generate");
    assert_eq!(code, 0);
    for part in [
        "changed: bindings/ask.d.ts\n",
        "created: schemas/types/Intent.json\n",
        "removed: schemas/types/Old.json\n",
        "extra: bindings/mine.d.ts",
        "3 written, 1 removed",
    ] {
        assert!(output.contains(part), "{part} in {output}");
    }
    assert!(out.join("bindings/NOTES.md").exists());
    fs::remove_file(out.join("bindings/mine.d.ts")).unwrap();
    assert_eq!(run(&out, "check").0, 0);
}

#[test]
fn a_copy_of_a_generated_file_is_never_removed() {
    for root in [generated()].into_iter().chain(RELEASES.map(unpack_release)) {
        let root = root.path();
        for (original, copy) in [
            ("bindings/thread.d.ts", "bindings/fork.d.ts"),
            ("schemas/types/Intent.json", "schemas/types/MyIntent.json"),
        ] {
            let text = fs::read_to_string(root.join(original)).unwrap();
            fs::write(root.join(copy), text.replace("Intent", "MyIntent")).unwrap();
            assert_stops_at(root, copy);
            fs::remove_file(root.join(copy)).unwrap();
        }
    }
}

#[test]
fn a_users_file_with_a_generated_name_is_never_overwritten() {
    let root = generated();
    let root = root.path();
    let schema = fs::read_to_string(root.join("schemas/types/Intent.json")).unwrap();
    let embedding = format!(r#"{{"components": {{"schemas": {{"Intent": {schema}}}}}}}"#);
    for own in [br#"{"openapi": "3.1.0"}"#, embedding.as_bytes(), b"\xff not text"] {
        fs::write(root.join("schemas/openapi.json"), own).unwrap();
        assert_stops_at(root, "schemas/openapi.json");
    }
    fs::remove_file(root.join("schemas/openapi.json")).unwrap();
    fs::create_dir(root.join("schemas/openapi.json")).unwrap();
    assert_stops_at(root, "schemas/openapi.json");

    // As if the user had forked a file under a name that only a later version generates.
    edit(&root.join("bindings/.generated"), "bindings/rag.d.ts\n", "");
    edit(&root.join("bindings/rag.d.ts"), "export ", "");
    assert_stops_at(root, "bindings/rag.d.ts");

    let others = folder(&[("bindings/package.json", "{}")]);
    assert_stops_at(others.path(), "bindings/package.json");
}

#[cfg(unix)]
#[test]
fn a_users_link_is_never_replaced() {
    let root = folder(&[("schemas/NOTES.md", "mine")]);
    std::os::unix::fs::symlink("unmounted", root.path().join("schemas/bundle.json")).unwrap();
    assert_stops_at(root.path(), "schemas/bundle.json");
}

#[test]
fn generate_mends_what_a_formatter_a_merge_or_a_killed_run_left() {
    let root = generated();
    let root = root.path();
    let clean = contents(root);
    edit(&root.join("schemas/openapi.json"), "  ", "\t");
    edit(&root.join("schemas/vectors/ask.json"), "\n", "");
    edit(&root.join("bindings/package.json"), "\n", "");
    edit(&root.join("schemas/bundle.json"), "\"$defs\": {", "\"$defs\": {\n<<<<<<< HEAD");
    fs::write(root.join("schemas/.generated.tmp"), "half").unwrap();
    assert!(run(root, "generate").1.contains("4 written"));
    assert!(contents(root) == clean);

    fs::write(root.join("bindings/.generated.tmp"), "half").unwrap();
    assert!(run(root, "generate").1.contains("0 written"));
    assert!(contents(root) == clean);
}

/// These releases followed one version of upstream's package, so no shape and no name differs.
#[test]
fn the_released_outputs_still_open_whole() {
    for [older, newer] in RELEASES.map(unpack_release).array_windows() {
        for directory in ["bindings", "schemas"] {
            let mut diff = Command::new(PROGRAM);
            diff.args(["diff", "--exact", directory]).arg(newer.path().join(directory));
            let (code, output) = finish(&mut diff, older.path(), b"");
            assert_eq!(code, 0, "{output}");
        }
    }
}

#[test]
fn released_outputs_regenerate_though_a_type_and_a_module_have_gone_since() {
    let expected = contents(generated().path());
    for root in RELEASES.map(unpack_release) {
        // As if that release had a type `MadeUp` and a module `made-up`.
        let root = root.path();
        for (from, to) in [
            ("schemas/types/Intent.json", "schemas/types/MadeUp.json"),
            ("schemas/vectors/search.json", "schemas/vectors/made-up.json"),
            ("bindings/search.d.ts", "bindings/made-up.d.ts"),
        ] {
            fs::rename(root.join(from), root.join(to)).unwrap();
            let list = root.join(from.split('/').next().unwrap()).join(".generated");
            if list.exists() {
                edit(&list, from, to);
            }
        }
        edit(&root.join("schemas/bundle.json"), "\"Intent\"", "\"MadeUp\"");
        edit(&root.join("bindings/index.d.ts"), "/search", "/made-up");

        let (code, output) = run(root, "generate");
        assert!(code == 0 && output.contains("removed: schemas/types/MadeUp.json"), "{output}");
        assert!(contents(root) == expected);
    }
}
