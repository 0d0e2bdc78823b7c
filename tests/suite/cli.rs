//! The formats of `diff`, `example` and the help, run as users run them.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{
    PROGRAM, edit, example, finish, folder, generated, in_repo, parse, published, run,
};
use crate::validate::validate;

#[test]
fn diff_has_three_exit_codes_and_three_formats() {
    let root = folder(&[
        ("a.d.ts", "interface A {\n  c: { score: number }[]\n}"),
        ("safe.d.ts", "\u{feff}interface A {\r\n  c: { score: number }[]; n?: 1\r\n}"),
        ("b,c.d.ts", "interface A {\n  c: { score: '%\\n::x' }[]\n}"),
    ]);
    let diff = |arguments: &str| run(root.path(), &format!("diff {arguments}"));
    let codes = [
        "a.d.ts safe.d.ts",
        "a.d.ts safe.d.ts --exact",
        "a.d.ts b,c.d.ts",
        "a.d.ts gone",
        "a.d.ts a.d.ts --type B",
    ]
    .map(|arguments| diff(arguments).0);
    assert_eq!(codes, [0, 1, 1, 2, 2]);

    let report = parse(&diff("a.d.ts b,c.d.ts --format json").1);
    let change = &report["changes"][0];
    assert_eq!(
        json!([
            change["id"],
            change["type"],
            change["path"],
            change["breaking"],
            change["oldOnly"],
            report["unchecked"]
        ]),
        json!(["type-changed", "A", "c[].score", true, {"c": [{"score": 0}]}, []])
    );
    let annotations = diff("a.d.ts b,c.d.ts --format github").1;
    assert!(annotations.starts_with(r#"::error file=b%2Cc.d.ts,line=2,title=type-changed::A.c[].score changed from number to "%25\n::x""#), "{annotations}");
    assert_eq!(annotations.lines().filter(|line| line.trim_start().starts_with("::")).count(), 1);

    assert!(!diff("a.d.ts b,c.d.ts").1.contains('\x1b'));
    let mut coloured = Command::new(PROGRAM);
    coloured.args(["diff", "a.d.ts", "b,c.d.ts"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    assert!(finish(&mut coloured, root.path(), b"").1.contains("\x1b[31m"));
}

#[test]
fn github_gets_no_more_than_it_shows_and_the_log_gets_everything() {
    let contract = |word: &str, added: &str| {
        let fields = String::from_iter((10..40).map(|n| format!("f{n}: '{word}';\n")));
        format!("interface A {{ {added} }}\ninterface B {{\n{fields}}}")
    };
    let old = contract(&"😀".repeat(30), "");
    let new = contract("b", "extra?: 1");
    let root = folder(&[("old.d.ts", &old), ("new.d.ts", &new)]);
    let text = run(root.path(), "diff old.d.ts new.d.ts").1;
    let (code, output) = run(root.path(), "diff old.d.ts new.d.ts --exact --format github");
    assert!(code == 1 && output.ends_with(&text), "{output}");

    let errors = Vec::from_iter(output.lines().filter(|line| line.starts_with("::error ")));
    assert_eq!(errors.len(), 10);
    assert!(errors[..9].iter().all(|error| error.contains("::B.f")), "{output}");
    let left_out = text.matches("\n  at ").count() - 9;
    assert!(errors[9].starts_with(&format!("::error title=more::{left_out} more;")), "{output}");
    for error in errors {
        let message = error.splitn(3, "::").nth(2).unwrap().replace("%0A", "\n");
        assert!(message.encode_utf16().count() <= 4096, "{message}");
    }
}

#[test]
fn an_accepted_change_passes_and_stays_in_the_report() {
    let root = folder(&[
        ("old.d.ts", "type A = 'a'; type B = Date; type C = URL"),
        ("new.d.ts", "type A = 'a' | 'b'; type B = RegExp; type C = URL"),
    ]);
    let diff = |options: &str| run(root.path(), format!("diff old.d.ts new.d.ts {options}").trim());
    for format in ["text", "github"] {
        let (code, output) = diff(&format!("--format {format}"));
        assert!(code == 1 && output.contains("`--accept FILE`"), "{output}");
        assert!(!output.contains("URL") && output.contains("2 constructs unchecked"), "{output}");
    }
    let (code, lines) = diff("--format accept");
    let [word, unchecked] = Vec::from_iter(lines.lines())[..] else { panic!("{lines}") };
    assert_eq!((code, diff("--accept missing.txt").0), (1, 2));

    let file = root.path().join("accepted.txt");
    std::fs::write(&file, format!("\u{feff}{word}\r\n")).unwrap();
    assert_eq!(diff("--accept accepted.txt --format accept"), (2, format!("{unchecked}\n")));

    std::fs::write(&file, format!("# Agreed.\n{word} # Why.\n{unchecked}\nstale\n")).unwrap();
    let (code, output) = diff("--accept accepted.txt --format github");
    assert!(code == 0 && !output.contains("::error") && !output.contains("--accept"), "{output}");
    for part in
        ["accepted[word-added] A", "accepted[unchecked] B", "notice: accepted.txt:4:", "2 accepted"]
    {
        assert!(output.contains(part), "{part}: {output}");
    }
    let report = parse(&diff("--accept accepted.txt --format json").1);
    let entries = [&report["changes"][0], &report["unchecked"][0], &report["unchecked"][1]];
    assert_eq!(json!(entries.map(|entry| &entry["accepted"])), json!([true, true, null]));
}

#[test]
fn a_package_is_the_new_side_unless_its_version_is_lower() {
    let root = folder(&[]);
    run(root.path(), "generate");
    let package = root.path().join("bindings");
    edit(&package.join("index.d.ts"), "Do not edit.\n", "\nexport type MadeUp = 1;\n");
    let manifest = package.join("package.json");
    let original = parse(&std::fs::read_to_string(&manifest).unwrap());
    let ours = original["version"].as_str().unwrap();
    let lowest_prerelease = format!("{}-0", ours.split('-').next().unwrap());
    for (version, is_new) in [
        (json!(ours), true),
        (json!("1000000.0.0"), true),
        (json!(null), true),
        (json!("0.9.0"), false),
        (json!(lowest_prerelease), false),
    ] {
        let mut changed = original.clone();
        changed["version"] = version;
        std::fs::write(&manifest, changed.to_string()).unwrap();
        let (code, output) = run(root.path(), "diff bindings");
        let [side, change] = if is_new { ["New", "added"] } else { ["Old", "removed"] };
        assert_eq!(code, i32::from(!is_new), "{output}");
        assert!(output.contains(&format!("{side}: bindings")), "{output}");
        assert!(output.contains(&format!("[type-{change}] MadeUp")), "{output}");
    }
    std::fs::remove_file(manifest).unwrap();
    assert_eq!(parse(&run(root.path(), "diff bindings --format json").1)["old"], "bindings");
}

#[test]
fn the_generated_operations_are_additions_and_keep_responses_as_responses() {
    let new = &generated()["schemas/openapi.json"];
    let mut old = parse(new);
    old.as_object_mut().unwrap().retain(|key, _| ["openapi", "components"].contains(&&**key));
    old["components"] = json!({"schemas": old["components"]["schemas"]});
    old["components"]["schemas"]["ActivePersonalityWire"]["required"] = json!(["profile"]);
    let root = folder(&[("old.json", &old.to_string()), ("new.json", new)]);
    let (code, output) = run(root.path(), "diff old.json new.json");
    assert_eq!(code, 0, "{output}");
    for change in ["[operation-added] POST /ask ", "[field-required] ActivePersonalityWire."] {
        assert!(output.contains(change), "{output}");
    }
    // The program's own contract has only types, so it has not removed any operation.
    assert!(!run(root.path(), "diff new.json").1.contains("operation"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_not_blamed_on_the_input() {
    let root = folder(&[("one.json", "1"), ("many.json", &"1\n".repeat(1000))]);
    for file in ["one.json", "many.json"] {
        let script = format!("\"$0\" validate AskRequestBody --lines {file} one.json >/dev/full");
        let (code, output) =
            finish(Command::new("sh").args(["-c", &script, PROGRAM]), root.path(), b"");
        assert!(
            code == 2 && output.starts_with("error: cannot write to standard output"),
            "{output}"
        );
        assert_eq!(output.lines().count(), 1, "{output}");
    }
}

#[test]
fn every_example_passes_validate() {
    for entry in published() {
        let examples =
            ["", " --full"].map(|option| example(&format!("{}{option}", entry.name)).to_string());
        let mut validate = Command::new(PROGRAM);
        validate.args(["validate", entry.name, "--lines"]);
        let verdict = finish(&mut validate, &in_repo(""), examples.join("\n").as_bytes());
        assert_eq!(verdict, (0, "<stdin>: 2 payloads, 0 errors\n".into()), "{}", entry.name);
    }
}

fn collect_scalars(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(collect_scalars).collect(),
        Value::Object(fields) => fields.values().flat_map(collect_scalars).collect(),
        scalar => vec![scalar],
    }
}

#[test]
fn a_full_example_gives_different_fields_different_values() {
    for name in ["ThreadGetResponseData", "PersonalityProfileWire", "AskStreamRequestBody"] {
        let payload = example(&format!("{name} --full"));
        let mut scalars = collect_scalars(&payload);
        scalars.retain(|scalar| !scalar.is_boolean());
        let distinct = HashSet::<&Value>::from_iter(scalars.iter().copied());
        assert_eq!(distinct.len(), scalars.len(), "{payload:#}");
        assert_eq!(validate(&format!("{name} --strict"), payload.to_string()).0, 0);
    }
    let tool = example("ToolWire --full");
    assert!([true, false].iter().all(|flag| collect_scalars(&tool).contains(&&json!(flag))));
}

#[test]
fn example_takes_the_names_that_validate_takes() {
    let example = |arguments: &str| run(&in_repo(""), &format!("example {arguments}"));
    assert_eq!(parse(&example("AskRequestBody").1)["message"], "a");
    assert_eq!(example("EgoxApiResponse<Nothing>").0, 2);

    for inner in ["AskResponseData", "EgoxApiResponse"] {
        let name = format!("EgoxApiResponse<{inner}>");
        let response = example(&format!("{name} --full")).1;
        let data = parse(&example(&format!("{inner} --full")).1);
        assert_eq!(parse(&response), json!({"status": "OK", "data": data}));
        let mut validate = Command::new(PROGRAM);
        validate.args(["validate", &name]);
        assert_eq!(finish(&mut validate, &in_repo(""), response.as_bytes()).0, 0);
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    for command in ["generate", "check", "diff", "validate", "example"] {
        let (code, help) = run(&in_repo(""), &format!("{command} --help"));
        assert!(code == 0 && help.contains(&format!("\n  egoz-contracts {command} ")), "{help}");
    }
}
