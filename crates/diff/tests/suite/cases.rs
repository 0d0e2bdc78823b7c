//! What each kind of change is called, where it is reported, and whom it breaks.

use egoz_contracts_diff::{Side, Verdict};
use serde_json::json;

use crate::support::*;

/// The names that a case's text exports.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("export ").skip(1).filter_map(|rest| rest.split([' ', '<']).nth(1))
}

#[test]
fn every_change_case() {
    for case in cases("changes.jsonl") {
        let text = |key: &str| case[key].as_str().unwrap();
        for only in [Some(text("type")), None] {
            let report = try_compare(text("old"), text("new"), only).unwrap();
            let context = format!("{} with {only:?}:\n{}", text("name"), report.to_text(false));
            // The cases are about shape. Without `--type`, a name that is gone counts too.
            let loses_a_name = only.is_none()
                && names_in(text("old")).any(|name| names_in(text("new")).all(|kept| kept != name));
            assert_eq!(
                report.changes.is_empty(),
                case["identical"] == true && !loses_a_name,
                "{context}"
            );
            assert!(report.unchecked.is_empty(), "{context}");
            let samples = ["oldOnly", "newOnly"].map(|key| case.get(key));
            for (sender, sample) in Side::BOTH.into_iter().zip(samples).filter(|_| only.is_some()) {
                let smallest = witnesses(&report, sender)
                    .iter()
                    .map(|witness| witness.to_string().len())
                    .min();
                assert_eq!(smallest.is_some(), sample.is_some(), "{context}");
                assert!(smallest <= sample.map(|sample| sample.to_string().len()), "{context}");
            }
            let by_policy =
                ["field-remove-optional", "field-rename-optional", "unknown-required-added"]
                    .contains(&text("name"));
            let breaks = by_policy
                || (samples.iter().any(Option::is_some) && text("name") != "union-variant-added");
            let through_partial = only.is_none() && text("name") == "partial-base-field-added";
            assert_eq!(
                report.verdict(false) == Verdict::Fail,
                breaks || through_partial || loses_a_name,
                "{context}"
            );
        }
    }
}

#[test]
fn a_release_that_adds_a_module_and_a_word() {
    let thread = |words| {
        format!("export type Status = {words}; export interface ThreadWire {{ s: Status }}")
    };
    let old =
        folder(&[("index.d.ts", "export * from './thread'"), ("thread.d.ts", &thread("'open'"))]);
    let new = folder(&[
        ("index.d.ts", "export * from './thread'; export * from './draft'"),
        ("thread.d.ts", &thread("'open' | 'expired'")),
        ("draft.d.ts", "export interface DraftBody { a: 1 } export interface DraftWire { b: 1 }"),
    ]);
    let report = compare_paths(old.path(), new.path(), None).unwrap();

    assert_eq!(
        outline(&report),
        ["!word-added Status", "type-added DraftBody", "type-added DraftWire"]
    );
    assert_eq!(report.changes[0].effect(), "old clients reject the new server's responses");
    assert_eq!(witnesses(&report, Side::New), [json!("expired")]);
    assert!(
        report.summary().ends_with("1 breaking: a major release; deploy clients first."),
        "{}",
        report.summary()
    );
}

/// Compares a text with `[[old|>new]]` spans taken one way and the other.
#[track_caller]
fn edit(text: &str, expected: &[&str]) {
    let side = |side: usize| {
        let choose = |piece: &str| {
            piece.split_once("]]").map_or(piece.to_owned(), |(both, rest)| {
                both.split("|>").nth(side).unwrap().to_owned() + rest
            })
        };
        text.split("[[").map(choose).collect::<String>()
    };
    let report = compare(&side(0), &side(1));
    assert_eq!(outline(&report), expected, "{}", report.to_text(false));
    assert!(report.unchecked.is_empty(), "{}", report.to_text(false));
}

#[test]
fn the_direction_of_travel_decides_what_breaks() {
    let widened = "type W = 'a' [[|>| 'b']];";
    edit(&format!("{widened} interface XBody {{ w: W }}"), &["word-added W"]);
    edit(&format!("{widened} interface XEvent {{ w: W[] }}"), &["!word-added W"]);
    edit(
        &format!("{widened} interface XBody {{ w: W }} interface YWire {{ w: W }}"),
        &["!word-added W"],
    );
    edit("interface XBody { a[[?|>]]: 1 }", &["!field-required XBody a"]);
    edit("interface XResponseData { a[[?|>]]: 1 }", &["field-required XResponseData a"]);
    edit(
        "interface XBody { a[[|>?]]: 1; [[b?: 1|>]] }",
        &["!field-removed XBody b", "field-optional XBody a"],
    );
    edit(
        "interface Base { a: 1 [[|>| null]] } interface XBody extends Base {}",
        &["!null-added Base a"],
    );
    edit(
        "interface TWire { a: 1; [[|>b: 1]] } interface XBody { t: Partial<TWire> }",
        &["field-added TWire b"],
    );
}

#[test]
fn a_type_of_unknown_direction_passes_that_on() {
    let widened = "type W = 'a' [[|>| 'b']]; interface XBody { w: W }";
    edit(&format!("{widened} interface Preview {{ w: W[] }}"), &["!word-added W"]);
    edit(
        &format!("{widened} interface Part {{ w: W[] }} interface YBody {{ p: Part }}"),
        &["word-added W"],
    );
}

#[test]
fn a_changed_member_of_a_union_is_judged_by_itself() {
    let looser = "type U = { n: 1 [[|>| 2]] } | { n: number }; export {};";
    edit(&format!("{looser} export type AWire = {{ u: U[] }}"), &["!word-added AWire u[].n"]);
    edit(&format!("{looser} export type ABody = {{ u: U[] }}"), &["word-added ABody u[].n"]);
    edit("type ABody = { t: 'a'; [[|>n: 1]] } | { t: string }", &["!field-added ABody n"]);
    edit("type AWire = { n: [[1|>string]] } | unknown", &["!type-changed AWire n"]);
    edit("type AWire = [[string|>number]][] | unknown[]", &["!type-changed AWire []"]);

    // The looser member takes every such payload, so none is shown.
    let report =
        compare("type A = { n: 1 } | { n: number }", "type A = { n: 1 | 2 } | { n: number }");
    assert!(report.changes[0].witnesses.new.as_ref().unwrap().payload.is_none());
}

#[test]
fn the_end_of_a_name_gives_a_direction_unless_the_rest_gives_the_other() {
    for (name, by_old, by_new) in [
        ("AskRequestBody", true, false),
        ("AskRequest", true, false),
        ("ResponseRequest", true, true),
        ("WirelessBody", true, false),
        ("AskResponse", false, true),
        ("RequestedWire", false, true),
        ("AskResponseBody", true, true),
        ("WebhookEventBody", true, true),
        ("AskRequestWire", true, true),
        ("BodyEvent", true, true),
    ] {
        // What holds it does not settle a name that says both.
        let holder = if by_old { "XBody" } else { "XWire" };
        let text = |words| format!("type {name} = {words}; type {holder} = {name}[]");
        let [narrow, wide] = ["1", "1 | 2"].map(text);
        assert_eq!(compare(&wide, &narrow).changes[0].breaking, by_old, "{name}");
        assert_eq!(compare(&narrow, &wide).changes[0].breaking, by_new, "{name}");
    }
}

#[test]
fn a_key_of_any_type_is_required_if_it_is_written_so() {
    edit(
        "interface ABody { a: 1; [[|>b: unknown; c: any; d?: unknown]] }",
        &["!field-added ABody b", "!field-added ABody c", "field-added ABody d"],
    );
    edit(
        "type J = unknown; interface ABody { a: 1; [[|>b: J | null]] }",
        &["!field-added ABody b"],
    );
    edit("interface AWire { a: 1; [[|>b: unknown]] }", &["field-added AWire b"]);
    let schema = r#"{"title": "ABody", "type": "object", "properties": {}}"#;
    assert_eq!(
        outline(&compare(schema, "interface ABody { b: unknown }")),
        ["!field-added ABody b"]
    );
}

#[test]
fn a_written_index_signature_declares_every_key() {
    edit("interface ABody { a: 1; [[[k: string]: unknown|>]] }", &["!other-keys-changed ABody"]);
    edit("type ABody = { a: 1 } [[& Record<string, 1>|>]]", &["!other-keys-changed ABody"]);
    edit("interface AWire { a: 1; [[[k: string]: unknown|>]] }", &["other-keys-changed AWire"]);
    edit("interface ABody { a: 1; [k: string]: [[unknown|>number]] }", &["!type-changed ABody *"]);
    let schema = |more| {
        format!(r#"{{"title": "ABody", "type": "object", "properties": {{"a": {{}} }} {more} }}"#)
    };
    let others = |value| schema(format!(r#", "additionalProperties": {value}"#));
    for narrower in [others("false"), others(r#"{"type": "string"}"#), schema(String::new())] {
        assert_eq!(compare(&others("true"), &narrower).verdict(false), Verdict::Fail, "{narrower}");
        assert_eq!(compare(&narrower, &others("{}")).verdict(false), Verdict::Pass, "{narrower}");
    }
    // TypeScript leaves it unsaid.
    assert_eq!(
        compare(&others("true"), "type ABody = { a: unknown }").verdict(true),
        Verdict::Pass
    );
}

#[test]
fn a_key_that_is_never_sent_is_no_key() {
    edit("interface AWire { a: 1; b?: [[never|>undefined]] }", &[]);
    edit("interface ABody { a: 1; b?: [[undefined|>never]] }", &[]);
    edit("interface AWire { a: 1; b?: [[never|>string]] }", &["!type-changed AWire b"]);
}

#[test]
fn an_edit_is_reported_once_where_it_is_written() {
    edit(
        "interface B { [[|>x: 1]] } interface A extends B { a: 1 } type C = B & { c: 1 }; type D = B | null",
        &["!field-added B x"],
    );
    edit(
        "interface Z { o: { x: [[string|>number]] } } interface A extends Z {} type C = Pick<Z, 'o'>",
        &["!type-changed Z o.x"],
    );
    edit("type E<T> = { d: T; [[|>n: 1]] }; type A = E<1>; type B = E<2>", &["!field-added E n"]);
    edit(
        "type E<T> = { d: T }; type A = E<[[1|>'a']]>; type B = E<[[1|>'a']]>",
        &["!word-removed A d", "!word-added A d", "!word-removed B d", "!word-added B d"],
    );
    edit(
        "type Z = {t: 1} | {t: 2} [[|>| {t: 3}]]; type A = Z | {t: 4}; interface B { a: A[] }",
        &["variant-added Z"],
    );
    edit(
        "type W = 'a' | 'b'; interface A { x: [[W|>'a']]; y: [[W|>'a']] }",
        &["!word-removed A x", "!word-removed A y"],
    );
    edit("interface A { b: B } interface B { x: [[string|>A[] ]] }", &["!type-changed B x"]);
    edit(
        "type Id = string; export interface A { a: [[Id | |>]]number } export interface B { b: [[Id | |>]]number }",
        &["!type-changed A a", "!type-changed B b"],
    );
    edit(
        "type W = 'a'; interface A { id: [[W | |>]]'b' } interface B { uuid: [[W | |>]]'b'; a: A }",
        &["!word-removed A id", "!word-removed B uuid"],
    );
    let report = compare(
        "type W = 1; interface A { w: W } type B = A[]",
        "type W = 1 | 2; interface A { w: W } type B = A[]",
    );
    assert_eq!(Vec::from_iter(&report.changes[0].reaches), ["A", "B"]);
}

#[test]
fn a_name_counts_unless_it_is_new_and_only_names_an_inline_shape() {
    edit("interface A { u: [[{ n: 1 }|>U]] } [[|>interface U { n: 1 }]]", &[]);
    edit("interface A { u: [[U|>string]] } [[type U = string|>]]", &["!type-removed U"]);
    edit("interface A { u: [[U|>string]] } [[/** @internal */ type U = string|>]]", &[]);
    edit("interface A { u: U } /** @internal */ type U = [[string|>number]]", &["!type-changed U"]);
    edit(
        "interface A { u: [[U|>V]] } interface [[U|>V]] { n: 1 }",
        &["!type-removed U", "type-added V"],
    );
    edit("interface A { n: 1 } [[type U = A|>]]", &["!type-removed U"]);
    edit(
        "interface A { [[u?: U|>]] } [[interface U { n: 1 }|>]]",
        &["!field-removed A u", "!type-removed U"],
    );
}

#[test]
fn unions_are_matched_by_shape() {
    edit("type A = [[{ a: string | number }|>{ a: string } | { a: number }]]", &[]);
    edit("type A = [[{ a: { x: 1 } } | { a: { y: 1 } }|>{ a: { y: 1 } } | { a: { x: 1 } }]]", &[]);
    edit(
        "type A = { t: 'a'; s: 'x' | 'y' [[|>| 'z']] } | { t: 'b'; s: 'q' }",
        &["!word-added A s"],
    );
    edit("type A = { a: 1 } [[|>| { b: 1 }]]", &["!variant-added A"]);
    edit("type A = { t: 'a' } [[|>| { t: 'b' }]]", &["!variant-added A"]);
    edit("type A = { t: 'a' } | { t: 'b' } [[|>| { t: 'c' }]]", &["variant-added A"]);
    edit("type AEvent = { t: 'a' } | { t: 'b' } [[| { t: 'c' }|>]]", &["!variant-removed AEvent"]);
    edit("type AWire = string [[| { id: string }|>]]", &["!variant-removed AWire"]);
    edit("type A = { t: 'a'; x: 1 } | { t: 'b' } [[|>| { t: 'a' }]]", &["!variant-added A"]);
    edit(
        "interface A { x: [[string|>number]]; y: [[string|>number]] }",
        &["!type-changed A x", "!type-changed A y"],
    );
    edit(
        "interface X { t: [['a'|>'c']] } type A = X | { t: 'b' }",
        &["!word-removed X t", "!word-added X t"],
    );
    edit("type A = [[string[] | number[] |>(string | number)[] ]]", &["!type-changed A []"]);
}

#[test]
fn containers() {
    edit("type A = [string, number[[|>?]] ]", &["!length-changed A"]);
    edit("type A = [string, ...[[number|>boolean]][] ]", &["!type-changed A []"]);
    edit("type A = [a: 1, b: 2 [[| null|>]] ]", &["!null-removed A [1]"]);
    edit("interface A { a: 1; [[|>[k: string]: unknown]] }", &["other-keys-changed A"]);
    edit("interface A { a: 1; [[|>[k: string]: number]] }", &["other-keys-changed A"]);
    edit("type A = Record<string, { x: [[1|>string]] }>", &["!type-changed A *.x"]);
}

#[test]
fn the_closing_line_says_who_goes_first() {
    let order =
        |old: &str, new: &str| compare(old, new).summary().split_once(": ").unwrap().1.to_owned();
    assert_eq!(
        order("type XBody = 1", "type XBody = 1 | 2"),
        "a minor release; deploy the server first."
    );
    assert_eq!(
        order("type XBody = 1 | 2", "type XBody = 1"),
        "a major release; deploy clients first."
    );
    assert_eq!(
        order("interface X {}", "interface X { a?: 1 }"),
        "a minor release; deploy in any order."
    );
    assert_eq!(
        order("interface XWire { a?: 1; b: 1 }", "interface XWire { b: 1 }"),
        "a major release; first deploy whatever still uses the removed parts."
    );
    let mixed = order(
        "interface XWire { a?: 1; b: 1 } type XBody = 1",
        "interface XWire { b: 1 } type XBody = 1 | 2",
    );
    assert_eq!(mixed, "a major release; deploy the receiving side first.");
    let events = "type XEvent = { t: 1 } | { t: 2 }";
    assert_eq!(
        order(
            &format!("type XWire = 1 | 2; {events}"),
            &format!("type XWire = 1; {events} | {{ t: 3 }}")
        ),
        "a minor release; deploy the server first, but send a new variant only to receivers that know or skip it."
    );
    assert!(order("type X = 1", "type X = 2").contains("neither side is safe"));
}

#[test]
fn a_change_that_is_safe_in_one_direction_names_it() {
    let effect = |old, new| compare(old, new).changes[0].effect();
    assert_eq!(
        effect("type XBody = 1", "type XBody = 1 | 2"),
        "safe in a request, if the server is deployed first"
    );
    assert_eq!(
        effect("type XWire = 1 | 2", "type XWire = 1"),
        "safe in a response, if the server is deployed first"
    );
}

#[test]
fn a_derived_type_gives_no_direction_to_its_source() {
    let user = "export interface User { id: string; name: string [[|>| null]] }";
    for derived in [
        "type XBody = Omit<User, 'id'>",
        "type XBody = Pick<User, 'name'>",
        "type XBody = Partial<User>",
        "type XBody = User & { a: 1 }",
        "interface XBody extends User {}",
        "interface XBody { name: User['name'] }",
        "interface XBody { key: keyof User }",
    ] {
        edit(&format!("{user} export {derived}"), &["!null-added User name"]);
    }
    edit(
        "type Role = 'a' | 'b' [[|>| 'c']]; type XBody = Exclude<Role, 'a'>",
        &["!word-added Role"],
    );
    edit(
        r##"{"$defs": {"Base": {"type": "object", "properties": {"a": {"enum": [1 [[|>, 2]] ]}}},
            "XBody": {"allOf": [{"$ref": "#/$defs/Base"}, {"properties": {"b": {}}}]}}}"##,
        &["!word-added Base a"],
    );
}

#[test]
fn a_contained_type_has_the_direction_of_its_container() {
    let user = "export interface User { name: string [[|>| null]] }";
    for container in [
        "interface XBody { user: User | null }",
        "type XBody = User",
        "type U = User | { b: 1 }; export type Alias = U; export type XBody = Alias[]",
        "interface Page<T> { items: T[] } export type XRequest = Page<User>",
    ] {
        edit(&format!("{user} export {container}"), &["null-added User name"]);
    }
    edit(
        "export {}; export interface XBody extends Private {} interface Private { a: 1 [[|>| null]] }",
        &["null-added XBody a"],
    );
    edit(
        r##"{"$defs": {"A": {"type": "object", "properties": {"a": {"enum": [1 [[|>, 2]] ]}}},
            "XBody": {"type": "object", "oneOf": [{"$ref": "#/$defs/A"}]}}}"##,
        &["word-added A a"],
    );
}

#[test]
fn a_field_that_can_have_no_value_is_breaking_in_a_response() {
    for shape in ["string", "'a' | 'b'", "{ a: 1 }", "1[]", "unknown"] {
        for empty in ["never", "string & number"] {
            let text = format!("interface XWire {{ a: 1; p?: [[{shape} |>{empty}]] }}");
            edit(&text, &["!type-changed XWire p"]);
        }
    }
    edit("interface XWire { p: [[null|>never]] }", &["!null-removed XWire p"]);
    edit("type XWire = { p?: string } [[|>& { p?: number }]]", &["!type-changed XWire p"]);
    for empty in ["false", r#"{"enum": []}"#, r#"{"allOf": [{"const": 1}, {"const": 2}]}"#] {
        let text = format!(r#"{{"title": "XWire", "properties": {{"p": [[{{}}|>{empty} ]] }} }}"#);
        edit(&text, &["!type-changed XWire p"]);
    }
}

#[test]
fn an_optional_key_of_any_type_that_becomes_required_breaks_a_request() {
    edit("interface XBody { a[[?|>]]: any }", &["!field-required XBody a"]);
    edit("type XBody = [[Partial|>Required]]<{ a?: unknown }>", &["!field-required XBody a"]);
    edit(
        "interface XBody { a[[?: 1|>: unknown]] }",
        &["!field-required XBody a", "type-changed XBody a"],
    );
    edit("interface XWire { a[[?|>]]: unknown }", &["field-required XWire a"]);
    edit("interface XBody { a[[|>?]]: unknown }", &[]);
}

#[test]
fn a_published_generic_must_accept_the_same_type_arguments() {
    for parameters in
        ["[[|><A>]]", "[[<A>|>]]", "<A[[|>, B]]>", "<A[[, B = any|>]]>", "<A[[ = any|>]]>"]
    {
        edit(&format!("interface XWire{parameters} {{ a: 1 }}"), &["!type-changed XWire"]);
        edit(&format!("type XBody{parameters} = 1"), &["!type-changed XBody"]);
    }
    edit("interface XWire<A[[|>, B = unknown]]> { a: 1 }", &[]);
    edit("interface XWire<A[[|> = unknown]]> { a: 1 }", &[]);
}

#[test]
fn text_and_github_reports_group_the_values_of_one_enum() {
    let report = compare(
        "type S = 'a' | 'z'; type T = 'a'; interface XWire { s: S }",
        "type S = 'a' | 'b' | 'c' | 'd'; type T = 'a' | 'b'; interface XWire { s: S }",
    );
    let text = report.to_text(false);
    assert!(text.starts_with(r#"breaking[word-added] S can now be "b", "c", "d": "#), "{text}");
    assert_eq!(text.matches("\n  at ").count(), 3, "{text}");
    assert_eq!(report.to_github(false).matches("::error ").count(), 2);
    assert_eq!((report.changes.len(), report.to_accept(false).lines().count()), (5, 4));
}

#[test]
fn an_edit_of_one_alias_is_one_change_for_all_its_variants() {
    edit(
        "interface Base { id?: 1 } interface A extends Base { t: 'a' } interface B extends Base { t: 'b' }
        type XBody = (A | B) [[|>& { id: 1 }]]",
        &["!field-required XBody id"],
    );
}
