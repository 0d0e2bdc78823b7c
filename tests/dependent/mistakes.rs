//! Each mistake in a declaration is a compile error that says what to write. The macros are private
//! to the crate, so every case is a program of its own with `src/wire/` as a module.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

struct Mistake {
    /// What the error must point at is between `«` and `»`.
    declaration: &'static str,
    /// Part of the first error.
    advice: &'static str,
}

macro_rules! mistakes {
    ($($advice:literal: $($declaration:literal)+;)*) => {
        &[$($(Mistake { declaration: $declaration, advice: $advice },)+)*]
    };
}

const MISTAKES: &[Mistake] = mistakes! {
    "and options in the macro's parentheses":
        r#"#[wire] «#[keys = "snake_case"]» pub struct A { pub a: String }"#
        r#"#[wire] «#[derive(Hash)]» pub struct A { pub a: String }"#;
    "write one of `inline`":
        r#"#[wire(check, «key_case» = "snake_case")] pub struct A { pub a: String }"#
        r#"#[vocabulary(«keys» = "snake_case")] pub enum A { B = "b" }"#;
    "write `inline`":
        r#"#[wire(«inline» = true)] pub struct A { pub a: String }"#;
    "write `keys = \"snake_case\"`":
        r#"#[wire(«keys = "kebab-case"»)] pub struct A { pub a: String }"#
        r#"#[wire(«keys»)] pub struct A { pub a: String }"#;
    "`#[key = \"theKey\"]`":
        r#"#[wire] pub struct A { «#[serde(rename = "B")]» pub b: String }"#
        r#"#[wire] pub struct A { «#[key("B")]» pub b: String }"#;
    "write `pub` before":
        r#"#[wire] pub struct A { pub a: bool, «b»: String }"#
        r#"#[vocabulary] enum «A» { B = "b" }"#;
    "an earlier field has this key":
        r#"#[wire] pub struct A { pub a_b: bool, #[key = "aB"] pub «c»: bool }"#;
    "write `#[key = \"extra\"]` and another name":
        r#"#[wire] pub struct A { pub «extra»: bool }"#;
    "write a bare type parameter":
        r#"#[wire] pub struct A<«T: Clone»> { pub a: T }"#;
    "as in `Tag<\"delta\">`":
        r#"#[wire] pub struct A { pub r#type: «Tag<Self>» }"#;
    "an object has one `Tag`":
        r#"#[wire] pub struct A { pub a: Tag<"a">, pub «b»: Tag<"b"> }"#;
    "give it a field such as `pub r#type: Tag<":
        r#"#[tagged_union] pub enum U { A(Box<«A»>) } #[wire] pub struct A { pub r#type: String }"#;
    "write a `Tag` under the same key as in the other variants, with a value of its own":
        r#"#[tagged_union] pub enum U { A(A), B(«B») } #[wire] pub struct A { pub a: Tag<"a"> } #[wire] pub struct B { pub b: Tag<"b"> }"#
        r#"#[tagged_union] pub enum U { A(A), B(«B») } #[wire] pub struct A { pub a: Tag<"a"> } #[wire] pub struct B { pub a: Tag<"a"> }"#;
    "for a number, write `Count`, `Number`":
        r#"#[wire] pub struct A { pub a: «u64» }"#
        r#"#[wire] pub struct A { pub a: «f64» }"#
        r#"#[wire] pub struct A { pub a: Option<«Vec<i32>»> }"#
        r#"#[wire] pub struct A { pub a: «(String, f64)» }"#
        r#"#[alias] pub type A = «u64»;"#;
    "for presence, write one of":
        r#"type Maybe = Option<bool>; #[wire] pub struct A { pub a: «Maybe» }"#
        r#"#[wire] pub struct A { pub a: Option<«Nullable<bool>»> }"#
        r#"#[wire] pub struct A { pub a: «Box<Option<bool>>» }"#
        r#"#[wire] pub struct A { pub a: «Vec<Patch<bool>>» }"#;
    "write `pub struct Name { .. }`":
        r#"#[wire] pub struct «A»(String);"#;
    "`Variant = \"value\",` for each value":
        r#"#[vocabulary] pub enum A { B = "b", «C» }"#;
    "an earlier variant has this value":
        r#"#[vocabulary] pub enum A { B = "b", «C» = "b" }"#;
    "`Variant(Type),` for each variant":
        r#"#[tagged_union] pub enum U { «A»(A) = "a" }"#;
    "`Variant = value,` for each number":
        r#"#[literals] pub enum A { B = 1, «C» = 1 + 1 }"#;
    "write one variant for each kind of JSON value":
        r#"#[untagged_union] pub enum U { A(String), B(bool), C(«Timestamp») }"#;
    "`pub type Name = Target;`":
        r#"#[alias] pub «struct» A;"#;
    "the route has no parameter `bId`":
        r#"#[endpoint(GET "/a/{aId}", response = bool)] pub struct A { pub a_id: String, pub «b_id»: String }"#;
    "the struct has no field for the parameter `b`":
        r#"#[endpoint(GET «"/a/{b}"», response = bool)] pub struct A;"#
        r#"#[endpoint(GET «"/a?b"», response = bool)] pub struct A;"#;
    "a path parameter is a `String`":
        r#"#[endpoint(GET "/{a}", response = bool)] pub struct A { pub a: «Option<String>» }"#;
    "write a path such as":
        r#"#[endpoint(GET «"/a/:b"», response = bool)] pub struct A;"#;
    "write one of GET, POST":
        r#"#[endpoint(«get» "/a", response = bool)] pub struct A;"#;
    "then `response = Data` or `stream = Event`":
        r#"#[endpoint(GET «"/a"»)] pub struct A;"#;
};

/// Shows that a case fails for its own mistake, and not for how it is built.
const CORRECT: &str = r#"
    #[deprecated] #[wire(keys = "snake_case", inline)]
    pub struct A {
        #[deprecated = "No."] #[key = "$a"] pub a: std::option::Option<Vec<Nullable<Count>>>,
        pub b: Whole<1, 10>
    }
    #[alias] pub type B = Vec<A>;
"#;

struct CompileError {
    rendered: String,
    /// The source text that it points at.
    marked: String,
}

/// The first error of each program, in their order.
fn first_errors(declarations: &[&str]) -> Vec<Option<CompileError>> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes");
    let _ = fs::remove_dir_all(package.join("src"));
    fs::create_dir_all(package.join("src/bin")).unwrap();
    fs::copy(repository.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    let manifest = r#"
        package = { name = "mistakes", edition = "2024" }
        workspace = {}
        [dependencies]
        chrono = { version = "*", default-features = false }
        indexmap = { version = "*", features = ["serde"] }
        percent-encoding = "*"
        serde = { version = "*", features = ["derive"] }
        serde_json = "*"
        serde_path_to_error = "*"
    "#;
    let macros = repository.join("crates/macros");
    let manifest = format!("{manifest}egoz-contracts-macros.path = {macros:?}");
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    let wire = repository.join("src/wire/mod.rs");
    for (index, declaration) in declarations.iter().enumerate() {
        let program = format!(
            "#![allow(warnings)] #[path = {wire:?}] mod wire; use wire::*; fn main() {{}}\n{}",
            declaration.replace(['«', '»'], "")
        );
        fs::write(package.join(format!("src/bin/case{index}.rs")), program).unwrap();
    }

    let output = Command::new(env!("CARGO"))
        .args(["check", "--bins", "--keep-going", "--message-format=json", "--target-dir=target"])
        .current_dir(&package)
        .output()
        .unwrap();
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let errors: Vec<_> =
        lines.map(Result::unwrap).filter(|line| line["message"]["level"] == "error").collect();
    assert!(!errors.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    let first_error = |index| {
        let error =
            errors.iter().find(|error| error["target"]["name"] == format!("case{index}"))?;
        let spans = error["message"]["spans"].as_array()?;
        let mut span = spans.iter().find(|span| span["is_primary"] == true)?;
        // A failed `assert!` starts in std's own source.
        while span["text"][0].is_null() {
            span = span["expansion"].get("span")?;
        }
        let line = &span["text"][0];
        let column = |name: &str| line[name].as_u64().unwrap() as usize - 1;
        Some(CompileError {
            rendered: error["message"]["rendered"].as_str()?.to_owned(),
            marked: line["text"].as_str()?[column("highlight_start")..column("highlight_end")]
                .into(),
        })
    };
    (0..declarations.len()).map(first_error).collect()
}

#[test]
fn each_mistake_is_pointed_at_and_says_what_to_write() {
    let mut declarations: Vec<_> = MISTAKES.iter().map(|mistake| mistake.declaration).collect();
    declarations.push(CORRECT);
    let mut errors = first_errors(&declarations);
    assert_eq!(errors.pop().unwrap().map(|error| error.rendered), None);
    let mut failures = String::new();
    for (Mistake { declaration, advice }, error) in MISTAKES.iter().zip(errors) {
        let CompileError { rendered, marked } = error.expect(declaration);
        if !rendered.contains(advice) || !declaration.contains(&format!("«{marked}»")) {
            failures += &format!("{declaration}\nshould say {advice}\n{rendered}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
