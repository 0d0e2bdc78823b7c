//! The three formats of a report, on one pair of contracts that has every kind of change.

use std::collections::BTreeSet;

use crate::support::{documented, folder, in_repo, parse, read, run};

fn report(format: &str) -> String {
    let arguments =
        format!("diff tests/cases/report/old.d.ts tests/cases/report/new.d.ts --format {format}");
    let (code, output) = run(&in_repo(""), &arguments);
    assert_eq!(code, 1, "{output}");
    output
}

#[test]
fn each_format_matches_its_snapshot() {
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        for format in ["text", "json", "github"] {
            insta::assert_snapshot!(format!("report-{format}"), report(format));
        }
    });
}

#[test]
fn the_reports_cover_every_documented_id() {
    let docs = read("docs/diff.md");
    let table = docs.split("| `id` |").nth(1).unwrap().split("\n\n").next().unwrap();
    let cells = table.lines().skip(2).filter_map(|row| row.split('|').nth(1));
    let documented: BTreeSet<_> =
        cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();

    let document = |method| format!("openapi: 3.1.0\npaths: {{/notes: {{ {method}: {{}} }} }}");
    let files = folder(&[("old.yaml", &document("put")), ("new.yaml", &document("post"))]);
    let operations = run(files.path(), "diff old.yaml new.yaml --format json").1;
    let reports = [parse(&report("json")), parse(&operations)];
    let changes = reports.iter().flat_map(|report| report["changes"].as_array().unwrap());
    let reported: BTreeSet<_> = changes.filter_map(|change| change["id"].as_str()).collect();
    assert_eq!(reported, documented);
}

#[test]
fn the_documented_sample_is_what_diff_reports() {
    let block = |name| documented("docs/diff.md", name);
    let files = folder(&[("old.d.ts", &block("old.d.ts")), ("new.d.ts", &block("new.d.ts"))]);
    let (code, output) = run(files.path(), "diff old.d.ts new.d.ts --format json");
    assert_eq!((code, parse(&output)), (1, parse(&block("report.json"))));
    assert_eq!(run(files.path(), "diff old.d.ts new.d.ts"), (1, block("report.txt")));
}
