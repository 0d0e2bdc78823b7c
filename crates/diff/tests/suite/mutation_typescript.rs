//! The mutation test of the TypeScript reader: a package of modules behind one index.

use std::collections::BTreeSet;

use crate::mutation::{Files, HardConstruct, Language, Style, assert_verdicts, seeds};
use crate::mutation_contract::{Body, Contract, Edit, FILES, Field, Holder, Item, Type};

/// A construct that a reader may not model. Each has two modules of its own, `near` and `far`, and
/// the edit lies in whichever has the `HOLE`. `FAR` is the path of `far`, and `NOTE` a place for a
/// comment. No text here has a space inside a string.
struct Hard {
    what: &'static str,
    /// The type of the field that holds it, with `near` as `Near`. With none, the index exports it.
    field: Option<&'static str>,
    near: &'static str,
    far: &'static str,
    before: &'static str,
    after: &'static str,
}

/// Most edits turn a string into a number, in a type that the construct names only indirectly.
const THROUGH_ALIASES: Hard = Hard {
    what: "",
    field: Some("Near.T"),
    near: "",
    far: "type Inner = { leaf: NOTE HOLE }; export type Leaf = Inner['leaf']; export {};",
    before: "string",
    after: "number",
};

const HARD: [Hard; 22] = [
    Hard {
        what: "the argument of an exported function",
        field: None,
        near: "import { Leaf } from 'FAR'; export declare function send( NOTE id: Leaf): void;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the argument of a method",
        near: "import { Leaf } from 'FAR'; export interface T { send( NOTE id: Leaf): void }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a type that a conditional type names",
        near: "import { Leaf } from 'FAR'; export type T = Leaf extends NOTE string ? 1 : 2;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a type that a template literal names through import()",
        near: "export type T = `id-${import('FAR').Leaf}`;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the argument of a generic class",
        near: "import type { Leaf as Row } from 'FAR'; declare class Page<O> { NOTE data: O }
            export type T = Page<Row>; export {};",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a field of a base class",
        near: "import * as Far from 'FAR'; declare class Base { id: Far.Leaf }
            export declare class T extends Base { NOTE name: string }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the result of a function that a type names",
        near: "import { Leaf } from 'FAR'; declare function make(NOTE): { id: Leaf };
            export type T = ReturnType<typeof make>;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a member of a namespace",
        near: "import { Leaf } from 'FAR'; declare namespace A.B { NOTE type C = Leaf }
            export type T = Awaited<A.B.C>;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a type that is re-exported under another name",
        field: Some("Awaited< NOTE Near.Renamed>"),
        near: "export { Leaf as Renamed } from 'FAR';",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a member beside an unchecked member of a union",
        field: Some("Date | NOTE Near.Leaf[]"),
        near: "export * from 'FAR';",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the argument of a type from a package that is not installed",
        near: "import { Box } from 'not-installed'; import { Leaf } from 'FAR';
            export type T = Box< NOTE Leaf>;",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the default of a type parameter",
        field: None,
        near: "import { Leaf } from 'FAR'; export interface Page<Row = NOTE Leaf> { rows: Row[] }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the constraint of a type parameter",
        field: None,
        near: "import { Leaf } from 'FAR'; export interface Keyed<Key extends NOTE Leaf> { id: Key }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a field of an exported class",
        field: None,
        near: "import { Leaf } from 'FAR'; export declare class Dto { NOTE id: Leaf }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a field of a global",
        field: None,
        near: "import { Leaf } from 'FAR'; declare global { interface Session { NOTE id: Leaf } }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a field that an augmentation behind a bare import adds",
        near: "import 'FAR'; export interface T { calls: number }",
        far: "export {}; declare module 'NEAR' { interface T { cost: NOTE HOLE } }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a field beside a required field of type never",
        near: "import { Leaf } from 'FAR'; export interface T { id: Leaf; NOTE none: never }",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "a constant that another constant names",
        near: "import { BASE } from 'FAR'; declare const ALL: readonly [...typeof BASE, NOTE 'z'];
            export type T = Uppercase<(typeof ALL)[number]>;",
        far: "export declare const BASE: readonly ['a', NOTE HOLE];",
        before: "'b'",
        after: "'c'",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "an enum member that another enum takes",
        near: "import { Base } from 'FAR'; export declare const enum T { One = NOTE Base.First }",
        far: "export declare const enum Base { NOTE First = HOLE }",
        before: "1",
        after: "2",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the name of an enum member that is used as a key",
        near: "import { Status } from 'FAR'; export type T = keyof NOTE typeof Status;",
        far: "export declare enum Status { NOTE HOLE = 0, Closed = 1 }",
        before: "Open",
        after: "Opened",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "the operator between two classes",
        near: "import { A, B } from 'FAR'; export type T = A HOLE NOTE B;",
        far: "export declare class A { a: 1 } export declare class B { b: 1 }",
        before: "|",
        after: "&",
        ..THROUGH_ALIASES
    },
    Hard {
        what: "which import a name in an unchecked type stands for",
        near: "import { HOLE as Leaf } from 'FAR'; export type T = Awaited< NOTE Leaf>;",
        far: "export type A = string; export type B = number;",
        before: "A",
        after: "B",
        ..THROUGH_ALIASES
    },
];

struct TypeScript;

impl Language for TypeScript {
    fn edits(&self) -> Vec<Edit> {
        Edit::OF_SHAPE.to_vec()
    }

    fn hard_constructs(&self) -> Vec<HardConstruct> {
        let describe =
            |hard: &Hard| HardConstruct { what: hard.what, is_in_field: hard.field.is_some() };
        HARD.iter().map(describe).collect()
    }

    fn write(&self, contract: &Contract, style: &Style) -> Files {
        let mut files = Files::new();
        let mut index = bystanders("index", style);
        for file in 0..FILES {
            index += &format!("export * from './module{file}';\n");
            files.insert(format!("module{file}.d.ts"), module(contract, file, style));
        }
        for (at, hard) in HARD.iter().enumerate() {
            if hard.field.is_none() {
                index += &format!("export * from './near{at}';\n");
            }
            let filling = if style.edited_construct == Some(at) { hard.after } else { hard.before };
            for (name, text) in [("near", hard.near), ("far", hard.far)] {
                let name = format!("{name}{at}");
                let text = text.replace("HOLE", filling);
                let text = text.replace("FAR", &format!("./far{at}"));
                let text = text.replace("NEAR", &format!("./near{at}"));
                files.insert(format!("{name}.d.ts"), bystanders(&name, style) + &text);
            }
        }
        files.insert("index.d.ts".into(), index);
        files.values_mut().for_each(|text| *text = finish(text, style));
        let manifest = r#"{"name": "random", "version": "1.0.0", "types": "index.d.ts"}"#;
        files.insert("package.json".into(), manifest.into());
        files
    }
}

/// A function and a constant that no type names. The other style adds more of both.
fn bystanders(module: &str, style: &Style) -> String {
    let count = if style.has_other_bystanders { 2 } else { 1 };
    let pair = |n| {
        format!(
            "export declare function {module}Helper{n}(input: string): void;\n\
             export declare const {module}Version{n}: string;\n"
        )
    };
    (0..count).map(pair).collect()
}

/// Fills in the comments, and lays the text out.
fn finish(text: &str, style: &Style) -> String {
    let text =
        text.replace("NOTE", if style.has_notes { "/** A note: type X = 1; */" } else { "" });
    if style.is_reformatted {
        format!(
            "\u{feff}{}",
            text.replace(' ', " \t").replace('{', "{\n").replace('\n', "\r\n\r\n")
        )
    } else {
        text
    }
}

fn module(contract: &Contract, file: usize, style: &Style) -> String {
    let types = Vec::from_iter(contract.types.iter().filter(|it| it.file == file));
    let mut imports = BTreeSet::new();
    for field in types.iter().flat_map(|it| it.fields()) {
        match &field.item {
            Item::Named(name) if contract.named(name).file != file => {
                let home = contract.named(name).file;
                imports.insert(format!("import type {{ {name} }} from './module{home}.js';\n"));
            }
            Item::Hard(at) => {
                imports.insert(format!("import * as Near{at} from './near{at}';\n"));
            }
            _ => {}
        }
    }
    let declarations = types.iter().map(|it| format!("NOTE\n{}\n", declaration(it, style)));
    String::from_iter(imports.into_iter().chain(declarations))
        + &bystanders(&format!("m{file}"), style)
}

fn declaration(Type { name, body, .. }: &Type, style: &Style) -> String {
    let members: Vec<_> = match body {
        Body::Object(fields) if !style.is_respelled => {
            return format!("export interface {name} {{ {} }}", members(fields, style));
        }
        Body::Object(fields) => vec![format!("{{ {} }}", members(fields, style))],
        Body::Words(words) => words.iter().map(|word| format!("'{word}'")).collect(),
        Body::Union(variants) => variants
            .iter()
            .map(|it| format!("{{ type: '{}'; {} }}", it.tag, members(&it.fields, style)))
            .collect(),
    };
    format!("export type {name} = {};", members.join(" | "))
}

fn members(fields: &[Field], style: &Style) -> String {
    fields.iter().map(|field| member(field, style)).collect()
}

fn member(field: &Field, style: &Style) -> String {
    let item = match &field.item {
        Item::Scalar(scalar) if scalar.is_nullable => format!("{} | null", scalar.kind),
        Item::Scalar(scalar) => scalar.kind.to_owned(),
        Item::Named(name) => name.clone(),
        Item::Hard(at) => HARD[*at].field.unwrap().replace("Near", &format!("Near{at}")),
    };
    let value = match field.holder {
        Holder::Itself => item,
        Holder::List if style.is_respelled => format!("ReadonlyArray<{item}>"),
        Holder::List => format!("({item})[]"),
        Holder::Map if style.is_respelled => format!("{{ [key: string]: {item} }}"),
        Holder::Map => format!("Record<string, {item}>"),
    };
    let modifier = if style.is_respelled { "readonly " } else { "" };
    let mark = if field.is_required { "" } else { "?" };
    format!("\n  NOTE {modifier}{}{mark}: {value};", field.key)
}

#[test]
fn every_edit_to_a_package_gets_its_verdict() {
    seeds().for_each(|seed| assert_verdicts(&TypeScript, seed));
}
