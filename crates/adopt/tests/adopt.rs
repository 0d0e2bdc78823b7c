//! `cargo adopt` in a small checkout of its own, with a mock of cargo. The generated outputs stay
//! those of `TYPESCRIPT`, so each addition is drift here. `tests/rehearsal` uses the real build.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

#[path = "../src/drift.rs"]
mod drift;

const RUST: &str = r#"//! Things.

use super::*;

/// A row.
#[wire]
pub struct RowWire {
    /// How many.
    pub count: Count, // Never negative.
    /// Its state.
    pub state: Open<State>,
}

/// A state.
#[vocabulary(inline)]
pub enum State {
    /// On.
    On = "on",
}

/// A request.
#[wire]
pub struct RowBody {
    pub order: Option<Order>,
}

#[vocabulary]
pub enum Order {
    Up = "up",
}
"#;

const TYPESCRIPT: &str = "export interface RowWire { count: number; state: 'on' }
export interface RowBody { order?: Order }
export type Order = 'up';
";

/// Prints the file that is named after the subcommand, and fails if `SUBCOMMAND.fails` exists.
const MOCK_CARGO: &str = "#!/bin/sh\ncat mock/$1\ntest ! -e mock/$1.fails\n";

const PROGRAM_ARTIFACT: &str =
    r#"{"target": {"kind": ["bin"]}, "profile": {"test": false}, "executable": "true"}"#;

struct Checkout(TempDir);

struct Outcome {
    code: i32,
    output: String,
}

impl Checkout {
    fn new() -> Self {
        let checkout = Self(TempDir::new().unwrap());
        let package = "name = \"a\"\nversion = \"0.3.1+egoz-1.0.0\"\n";
        checkout.write("Cargo.toml", &format!("[package]\n{package}"));
        let names = "Count, Droppable, Nullable, Number, Open, Patch, Secret, Tag, Timestamp";
        checkout.write("src/wire/mod.rs", &format!("pub use all::{{{names}}};\n"));
        checkout.write("src/contract/mod.rs", "pub mod thing;\n\npub use thing::*;\n");
        checkout.write("src/contract/thing.rs", RUST);
        checkout.write("tests/published/gone.d.ts", TYPESCRIPT);
        checkout.write("tests/accepted-drift.txt", "");
        checkout.write_outputs();
        checkout.write("mock/build", PROGRAM_ARTIFACT);
        checkout.write("mock/test", "");
        checkout.write("mock/cargo", MOCK_CARGO);
        let executable = fs::Permissions::from_mode(0o755);
        fs::set_permissions(checkout.0.path().join("mock/cargo"), executable).unwrap();
        checkout.write(".gitignore", "/package\n");
        checkout.release(TYPESCRIPT);
        for arguments in ["init -q", "add -A", "-c user.name=a -c user.email= commit -qm a"] {
            let mut git = Command::new("git");
            assert!(
                git.args(arguments.split(' '))
                    .current_dir(checkout.0.path())
                    .status()
                    .unwrap()
                    .success()
            );
        }
        checkout
    }

    fn write_outputs(&self) {
        let row = json!({"count": {"type": "number"}, "state": {"const": "on"}});
        let definitions = json!({
            "RowWire": {"type": "object", "properties": row, "required": ["count", "state"]},
            "RowBody": {"type": "object", "properties": {"order": {"const": "up"}}},
            "Order": {"const": "up"},
        });
        let bundle = json!({"$defs": definitions}).to_string();
        for name in ["bundle.json", "openapi.json", "types/all.json"] {
            self.write(&format!("schemas/{name}"), &bundle);
        }
        self.write("bindings/index.d.ts", TYPESCRIPT);
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn release(&self, typescript: &str) {
        self.write("package/package.json", &create_manifest("1.1.0"));
        self.write("package/dist/index.d.ts", "export * from './thing';\n");
        self.write("package/dist/thing.d.ts", typescript);
    }

    fn adopt(&self, arguments: &[&str]) -> Outcome {
        let mut adopt = Command::new(env!("CARGO_BIN_EXE_adopt"));
        adopt.env("CARGO", self.0.path().join("mock/cargo"));
        let output =
            adopt.arg("package").args(arguments).current_dir(self.0.path()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Outcome { code: output.status.code().unwrap(), output: text }
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.0.path()).into_iter();
        let entries = entries.filter_entry(|it| it.file_name() != ".git").flatten();
        entries.filter_map(|it| Some((it.path().to_owned(), fs::read(it.path()).ok()?))).collect()
    }
}

fn create_manifest(version: &str) -> String {
    json!({"name": "@ego-z/contracts", "version": version, "types": "dist/index.d.ts"}).to_string()
}

/// The text under the heading `Remaining work`.
fn get_work(output: &str) -> &str {
    let (_, rest) = output.split_once("Remaining work:\n").expect(output);
    rest.split("\n\n").next().unwrap()
}

/// Adopts the release in which `from` has become `to`, and checks that a second run changes nothing.
fn adopted(from: &str, to: &str) -> (Checkout, Outcome) {
    assert!(TYPESCRIPT.contains(from));
    let checkout = Checkout::new();
    checkout.release(&TYPESCRIPT.replacen(from, to, 1));
    let outcome = checkout.adopt(&[]);
    let after = checkout.contents();
    assert_eq!(checkout.adopt(&[]).code, outcome.code, "{}", outcome.output);
    assert!(checkout.contents() == after, "{to}");
    (checkout, outcome)
}

#[test]
fn it_sets_the_reference_and_the_version() {
    let (checkout, outcome) = adopted("", "");
    assert_eq!((outcome.code, checkout.read("src/contract/thing.rs")), (0, RUST.into()));
    assert_eq!(checkout.read("tests/published/thing.d.ts"), TYPESCRIPT);
    assert!(!Path::new(&checkout.0.path().join("tests/published/gone.d.ts")).exists());
    assert!(checkout.read("Cargo.toml").contains("\"0.4.0+egoz-1.1.0\""));
}

#[test]
fn a_changed_reference_of_the_same_version_takes_one_new_crate_version() {
    let checkout = Checkout::new();
    checkout.write("package/package.json", &create_manifest("1.0.0"));
    for _ in 0..2 {
        assert_eq!(checkout.adopt(&[]).code, 0);
        assert!(checkout.read("Cargo.toml").contains("\"0.4.0+egoz-1.0.0\""));
    }
}

#[test]
fn it_adds_in_upstreams_order_and_lists_its_guesses() {
    let (checkout, outcome) = adopted(
        "{ count: number; state: 'on' }",
        "{
          /** When. */ seenAt?: string | null;
          /** @deprecated Use `n`. */ count: number;
          apiURL: string;
          state: 'off' | 'on'
        }
        export interface BigRowWire extends Pick<RowWire, 'count'> { next?: BigRowWire }",
    );
    let expected = RUST
        .replace("    /// How many.\n", "    /// When.\n    pub seen_at: Patch<Timestamp>,\n    /// How many.\n    #[deprecated = \"Use `n`.\"]\n")
        .replace("    /// Its state.\n", "    #[key = \"apiURL\"]\n    pub api_url: String,\n    /// Its state.\n")
        .replace("    /// On.\n", "    Off = \"off\",\n    /// On.\n")
        .replace("/// A request.\n", "#[wire]\npub struct BigRowWire {\n    /// How many.\n    #[deprecated = \"Use `n`.\"]\n    pub count: Count,\n    pub next: Option<Box<BigRowWire>>,\n}\n\n/// A request.\n");
    assert_eq!(checkout.read("src/contract/thing.rs"), expected);
    let guess = "`Timestamp` is a guess: check whether the value is a plain `String`
    src/contract/thing.rs:9: RowWire.seenAt\n";
    assert!(outcome.output.contains(guess), "{}", outcome.output);
}

#[test]
fn numbers_and_secrets_are_listed_for_review() {
    let (checkout, Outcome { output, .. }) = adopted(
        "order?: Order",
        "order?: Order;
        /** Plaintext provider key. Secret; never log it. */ providerKey: string;
        /** Masked key, not a secret. */ preview: string;
        /** ID of the credential. */ credentialId: string;
        /** When the secret was rotated. */ rotatedAt: string;
        limit: number",
    );
    let rust = checkout.read("src/contract/thing.rs");
    for field in [
        "provider_key: Secret",
        "preview: String",
        "credential_id: String",
        "rotated_at: Timestamp",
    ] {
        assert!(rust.contains(field), "{field} in {rust}");
    }
    let review = output.split("Remaining work").next().unwrap();
    for location in ["RowBody.limit\n", "RowBody.providerKey\n"] {
        assert!(review.contains(location), "{location} in {output}");
    }
}

#[test]
fn an_enum_field_is_open_unless_the_checker_classifies_its_type_as_a_request() {
    for (name, field_type) in [("NewBody", "Order"), ("AskResponseBody", "Open<Order>")] {
        let (checkout, _) = adopted("", &format!("export interface {name} {{ sort: Order }}\n"));
        let rust = checkout.read("src/contract/thing.rs");
        assert!(rust.contains(&format!("pub sort: {field_type},")), "{rust}");
    }
}

#[test]
fn a_union_without_a_tag_key_does_not_hide_the_tag_key_of_another() {
    let typescript = "export interface Edited { type: 'message'; subtype: 'edited' }
        export interface Deleted { type: 'message'; subtype: 'deleted' }
        export type MessageChange = Edited | Deleted;
        export type RoomChange = MessageChange | { type: 'join' };\n";
    let rust = adopted("", typescript).0.read("src/contract/thing.rs");
    assert!(rust.contains("pub subtype: Tag<\"edited\">,"), "{rust}");
}

#[test]
fn an_omitted_type_argument_is_any_json() {
    let typescript = "export interface Job<T = unknown> { result: T }
        export interface JobsWire { jobs: Job[] }\n";
    let rust = adopted("", typescript).0.read("src/contract/thing.rs");
    assert!(rust.contains("pub jobs: Vec<Job<AnyJson>>,"), "{rust}");
}

#[test]
fn an_inline_shape_that_gets_its_name_is_published() {
    let (checkout, _) = adopted("state: 'on' }", "state: State }\nexport type State = 'on';");
    assert_eq!(checkout.read("src/contract/thing.rs"), RUST.replace("(inline)", ""));
}

#[test]
fn what_it_cannot_add_is_listed_and_left_alone() {
    let renamed = "upstream renamed `RowWire` to `LineWire`";
    for (from, to, work) in [
        ("count: number; ", "", "thing.rs:9: RowWire.count was removed"),
        ("count: number", "count: string", "RowWire.count changed from"),
        ("count: number", "count?: number", "RowWire.count is now optional"),
        ("count: number", "count: number | null", "RowWire.count can now be null"),
        ("order?: Order", "order?: Order[]", "RowBody.order changed from"),
        ("?: Order", "?: Order; [key: string]: unknown", "RowBody other keys"),
        ("'up'", "string", "Order changed from"),
        ("export interface RowBody { order?: Order }", "", "RowBody was removed"),
        ("RowWire", "LineWire", renamed),
        (
            "export interface RowWire",
            "/** @deprecated */ export type RowWire = LineWire;\nexport interface LineWire",
            renamed,
        ),
        (
            "export interface RowWire",
            "/** @deprecated */ export interface RowWire extends LineWire {}
            export interface LineWire",
            renamed,
        ),
        (
            "export interface RowWire",
            "export type { LineWire as RowWire };\nexport interface LineWire",
            renamed,
        ),
        ("'on' }", "Power }\nexport type Power = 'on';", "rename `State` to `Power`"),
        ("state: 'on'", "state: 'on'; at: Date", "no macro can express `at: Date /*"),
        ("'on'", "'on'; a?: {b: 1} | {c: 1}", "no macro can express `a?: { b: 1 } | { c: 1 }`"),
        ("'on'", "'on'; 'a\"b': 1", "RowWire"),
        ("'up';", "'up'; export type Count = 1;", "cannot declare `Count`: another type has"),
        ("'up';", "'up'; export type State = 'other';", "cannot declare `State`: another type has"),
        (
            "'on' }",
            "'on'; a?: Tag[] }\nexport interface Tag { a: 1 }",
            "no macro can express `a?: Array<Tag>`",
        ),
        ("'up';", "'up'; export interface A<T = 1> { a: T }", "the default of a type parameter"),
    ] {
        let (checkout, Outcome { code, output }) = adopted(from, to);
        assert!(code == 1 && get_work(&output).contains(work), "{to}: {output}");
        assert_eq!(checkout.read("src/contract/thing.rs"), RUST, "{to}");
    }
}

#[test]
fn work_is_grouped_by_root_cause() {
    let (_, Outcome { output, .. }) = adopted(
        "'on' }",
        "'on'; to: Recipient; copies?: Recipients }
export type Recipient = { email: string } | { phone: string };
export type Recipients = Recipient[];",
    );
    let expected =
        "  cannot declare `Recipient`: no macro can express `{ email: string } | { phone: string }`
    src/contract/thing.rs:7: RowWire.copies
    src/contract/thing.rs:7: RowWire.to
    tests/published/thing.d.ts:2: Recipient
    tests/published/thing.d.ts:3: Recipients";
    assert_eq!(get_work(&output), expected);
}

#[test]
fn constants_and_functions_are_only_counted() {
    let (_, Outcome { code, output }) =
        adopted("", "export declare const LIMIT: 1;\nexport declare function parse(): void;\n");
    assert!(code == 0 && output.contains("constants and functions skipped: 2\n"), "{output}");
    assert!(!output.contains("LIMIT"), "{output}");
}

#[test]
fn an_accepted_difference_is_not_work_and_its_file_is_preserved() {
    let checkout = Checkout::new();
    checkout.release(&TYPESCRIPT.replace("count: number", "count: Date"));
    assert_eq!(checkout.adopt(&[]).code, 1);
    let mut accepted = "# A date is sent as milliseconds.\n".to_owned();
    for failure in drift::find_drift(checkout.0.path()).unwrap() {
        assert!(failure.sides.contains(drift::REFERENCE_INDEX));
        accepted += &failure.report.to_accept(true);
    }
    checkout.write(drift::ACCEPT_FILE, &accepted);
    let Outcome { code, output } = checkout.adopt(&[]);
    assert_eq!((code, checkout.read(drift::ACCEPT_FILE)), (0, accepted), "{output}");

    checkout.release(&TYPESCRIPT.replace("count: number", "count: Date[]"));
    assert_eq!(checkout.adopt(&["--allow-dirty"]).code, 1);
}

#[test]
fn a_failure_of_the_build_or_the_tests_is_work() {
    let create_diagnostic = |text| json!({"message": {"spans": [{}], "rendered": text}});
    let errors = format!(
        "{}\n{}",
        create_diagnostic("src/a.rs:1:2: error[E0063]: missing field\n"),
        create_diagnostic("src/b.rs:3:4: error[E0063]: missing field\n"),
    );
    let warning = create_diagnostic("examples/a.rs:1:2: warning: deprecated\n");
    let test_output = "failures:\n\n---- a::b stdout ----\n\npanicked at a.rs:1:\nnot open\nnote\n";
    for (subcommand, stdout, fails, expected) in [
        (
            "build",
            &*errors,
            true,
            "  error[E0063]: missing field\n    src/a.rs:1:2\n    src/b.rs:3:4",
        ),
        (
            "build",
            &format!("{warning}{PROGRAM_ARTIFACT}"),
            false,
            "  warning: deprecated\n    examples/a.rs:1:2",
        ),
        ("build", PROGRAM_ARTIFACT, true, "  a check could not run\n    `cargo build` failed"),
        ("build", "", false, "  a check could not run\n    `cargo build` failed"),
        ("test", test_output, true, "  the test `a::b` fails\n    panicked at a.rs:1: not open"),
        ("test", "", true, "  a check could not run\n    `cargo test` failed"),
    ] {
        let checkout = Checkout::new();
        checkout.write(&format!("mock/{subcommand}"), stdout);
        if fails {
            checkout.write(&format!("mock/{subcommand}.fails"), "");
        }
        let Outcome { code, output } = checkout.adopt(&[]);
        assert_eq!((code, get_work(&output)), (1, expected));
    }
}

#[test]
fn a_type_is_published_only_if_an_import_path_offers_it() {
    let checkout = Checkout::new();
    let exports = r#"{".": "./dist/index.d.ts", "./more": "./dist/more.d.ts"}"#;
    let manifest =
        format!(r#"{{"name": "@egox/contracts", "version": "1.1.0", "exports": {exports}}}"#);
    checkout.write("package/package.json", &manifest);
    let index = "export * from './thing';\nexport type { Plan } from './plan'; // No more.";
    checkout.write("package/dist/index.d.ts", index);
    checkout.write("package/dist/more.d.ts", "export type More = 'a';");
    checkout.write(
        "package/dist/plan.d.ts",
        "export interface Plan { limit: Limit }
        export interface Limit { used: number }
        export interface Unused { a: number }",
    );
    checkout.adopt(&[]);
    let rust = checkout.read("src/contract/plan.rs") + &checkout.read("src/contract/more.rs");
    for part in [
        "#[wire]\npub struct Plan ",
        "(inline)]\npub struct Limit ",
        "#[vocabulary]\npub enum More ",
    ] {
        assert!(rust.contains(part), "{part} in {rust}");
    }
    assert!(!rust.contains("Unused"), "{rust}");
}

#[test]
fn each_import_path_is_adopted_once_whatever_its_extension() {
    let checkout = Checkout::new();
    let exports = r#"{
        ".": {"import": "./dist/index.d.mts", "require": "./dist/index.d.ts"},
        "./plain": "./dist/plain.d.ts",
        "./old": {"require": "./dist/old.d.cts"},
        "./empty": "./dist/empty.d.ts"
    }"#;
    let manifest =
        format!(r#"{{"name": "@egox/contracts", "version": "1.1.0", "exports": {exports}}}"#);
    checkout.write("package/package.json", &manifest);
    checkout.write("package/dist/index.d.mts", "export * from './thing.mjs';");
    checkout.write("package/dist/thing.d.mts", TYPESCRIPT);
    checkout.write("package/dist/plain.d.ts", "export type Plain = 'a';");
    checkout.write("package/dist/old.d.cts", "export type Old = 'b';");
    checkout.write("package/dist/empty.d.ts", "export {};");
    checkout.adopt(&[]);
    assert!(checkout.read("src/contract/plain.rs").contains("#[vocabulary]\npub enum Plain "));
    assert!(checkout.read("src/contract/old.rs").contains("#[vocabulary]\npub enum Old "));
    assert!(!checkout.0.path().join("tests/published/thing.d.ts").exists());
}

#[test]
fn a_comment_stays_text() {
    let comment = "/** A [link], <b>\u{202e}\r and https://a.example.\n *\n *     code();\n * ```rust\n * more();\n * ```\n */";
    let (checkout, _) =
        adopted("order?: Order", &format!("order?: Order;\n{comment}\na?: boolean"));
    let expected = "    /// A \\[link\\], \\<b\\>   and `https://a.example`.
    ///
    /// ````text
    /// code();
    /// ````
    ///
    /// ````text
    /// more();
    /// ````
    pub a: Option<bool>,
";
    let rust = checkout.read("src/contract/thing.rs");
    assert!(rust.contains(expected), "{rust}");
}

#[test]
fn a_package_saved_on_windows_gives_the_same_files() {
    let typescript =
        format!("/** A\n * header. */\n\n{TYPESCRIPT}/** B\n * c. */\nexport type B = 1;\n");
    let [clean, saved] =
        [typescript.clone(), format!("\u{feff}{}", typescript.replace('\n', "\r\n"))].map(|text| {
            let checkout = Checkout::new();
            checkout.release(&text);
            assert_eq!(checkout.adopt(&[]).code, 1);
            checkout.read("src/contract/thing.rs") + &checkout.read("tests/published/thing.d.ts")
        });
    assert_eq!(clean, saved);
}

#[test]
fn bad_input_and_uncommitted_work_change_nothing() {
    for (file, text, cause) in [
        ("package/dist/thing.d.ts", "export interface {", "thing.d.ts:1"),
        ("package/dist/index.d.ts", "export * from './missing';", "missing"),
        ("package/package.json", "{", "package.json"),
        ("package/package.json", &create_manifest(""), "no valid version"),
        (
            "package/package.json",
            &create_manifest("3.6.0").replace("@ego-z/contracts", "other"),
            "the package name is \"other\"",
        ),
        ("package/package.json", r#"{"version": "1.1.0"}"#, "the package name is null"),
        ("package/package.json", &create_manifest("0.9.0"), "already follows 1.0.0"),
        ("src/contract/thing.rs", "pub struct", "src/contract/thing.rs:1"),
        (
            "src/contract/thing.rs",
            &format!("{RUST}// Mine.\n"),
            "--allow-dirty: src/contract/thing.rs",
        ),
        ("tests/published/mine.d.ts", "", "--allow-dirty: tests/published/mine.d.ts"),
    ] {
        let checkout = Checkout::new();
        checkout.release(&TYPESCRIPT.replace("'up'", "'up' | 'down'"));
        checkout.write(file, text);
        let before = checkout.contents();
        let Outcome { code, output } = checkout.adopt(&[]);
        assert!(code == 2 && output.contains(cause), "{text}: {output}");
        assert!(checkout.contents() == before, "{text}");
        assert_eq!(
            checkout.adopt(&["--allow-dirty"]).code == 1,
            cause.starts_with("--allow-dirty")
        );
    }
}

#[test]
fn a_tarball_is_rejected_with_the_command_that_unpacks_it() {
    let checkout = Checkout::new();
    fs::remove_dir_all(checkout.0.path().join("package")).unwrap();
    checkout.write("package", "\u{1f}");
    let Outcome { code, output } = checkout.adopt(&[]);
    assert!(code == 2 && output.contains("unpack a .tgz first with `tar -xzf`"), "{output}");
}

#[test]
fn a_second_name_is_an_alias_and_a_like_field_inherits_nothing() {
    let (checkout, _) = adopted(
        "'on' }",
        "'on'; last?: { count: number; op: '>=' | '-a' } }\nexport type { RowWire as Line };",
    );
    let rust = checkout.read("src/contract/thing.rs");
    for part in
        ["pub type Line = RowWire;", "{\n    pub count: Number,", "GreaterEqual = ", "MinusA = "]
    {
        assert!(rust.contains(part), "{part} in {rust}");
    }
}

#[test]
fn a_name_that_one_file_imports_for_itself_is_free() {
    let checkout = Checkout::new();
    checkout.write("src/contract/rule.rs", "use std::error::Error;\n");
    checkout.release(&format!("{TYPESCRIPT}export interface Error {{ a: string }}"));
    checkout.adopt(&[]);
    assert!(checkout.read("src/contract/thing.rs").contains("pub struct Error {"));
}
