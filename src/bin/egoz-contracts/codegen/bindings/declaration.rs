//! Rewrites a ts-rs declaration in the style of upstream's package, without changing its shape.

use egoz_contracts::registry::Declaration;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Program, Statement, TSMappedType, TSSignature, TSType, TSTypeAliasDeclaration, TSTypeLiteral,
};
use oxc_ast_visit::{Visit, walk};
use oxc_codegen::{Codegen, CodegenOptions, IndentChar};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};
use serde_json::Value;

use super::comment::{Comment, escape_comment_end};
use crate::error::{Error, Result};

/// The operand with which ts-rs intersects an object that has an index signature.
const OTHER_KEYS: &str = "Record<string, unknown>";

/// The exported, documented and formatted TypeScript of a type whose JSON Schema is `schema`.
pub fn render_declaration(declaration: &Declaration, schema: &Value) -> Result<String> {
    let source = escape_field_comments(&declaration.text);
    let allocator = Allocator::default();
    let program = parse_program(&allocator, &source)?;
    let mut rewriter = Rewriter { source: &source, edits: Vec::new() };
    if let [Statement::TSTypeAliasDeclaration(alias)] = program.body.as_slice() {
        let object = rewriter.convert_to_interface(alias);
        if let Some(object) = object {
            rewriter.document_fields(&program, object, schema);
        }
        // TypeScript rejects an alias that refers back to itself through `Record`.
        if object.is_some() || declaration.uses.is_empty() {
            rewriter.visit_program(&program);
        }
    }

    let mut comment = Comment::from_jsdoc(&declaration.docs);
    comment.add_schema_facts(schema);
    let rewritten = format!("export {}", rewriter.apply_edits());
    let options = CodegenOptions {
        indent_char: IndentChar::Space,
        indent_width: 2,
        ..CodegenOptions::default()
    };
    let code = Codegen::new().with_options(options).build(&parse_program(&allocator, &rewritten)?);
    Ok(format!("{comment}{}", code.code))
}

/// ts-rs copies a `*/` in a field's doc comment unescaped.
fn escape_field_comments(source: &str) -> String {
    let escape_line = |line: &str| match line.strip_prefix(" *") {
        Some(text) if text != "/" => format!(" *{}\n", escape_comment_end(text)),
        _ => format!("{line}\n"),
    };
    source.lines().map(escape_line).collect()
}

fn parse_program<'a>(allocator: &'a Allocator, source: &'a str) -> Result<Program<'a>> {
    let parsed = Parser::new(allocator, source, SourceType::d_ts()).parse();
    match parsed.diagnostics.iter().next() {
        Some(error) => Err(Error(format!("invalid TypeScript ({}): {source}", error.message))),
        None => Ok(parsed.program),
    }
}

/// Collects replacements for spans of `source` that do not overlap.
struct Rewriter<'a> {
    source: &'a str,
    edits: Vec<(Span, String)>,
}

impl Rewriter<'_> {
    fn replace_span(&mut self, start: u32, end: u32, replacement: impl Into<String>) {
        self.edits.push((Span::new(start, end), replacement.into()));
    }

    /// Converts an alias of an object to an interface, which users can augment, and returns the
    /// object. Any other alias is left unchanged.
    fn convert_to_interface<'a, 'ast>(
        &mut self,
        alias: &'a TSTypeAliasDeclaration<'ast>,
    ) -> Option<&'a TSTypeLiteral<'ast>> {
        let (object, closing) = match &alias.type_annotation {
            TSType::TSTypeLiteral(object) => (object, "}"),
            TSType::TSIntersectionType(intersection) => match intersection.types.as_slice() {
                [TSType::TSTypeLiteral(object), other]
                    if other.span().source_text(self.source) == OTHER_KEYS =>
                {
                    (object, "[key: string]: unknown }")
                }
                _ => return None,
            },
            _ => return None,
        };
        let parameters =
            alias.type_parameters.as_ref().map_or("", |list| list.span.source_text(self.source));
        let opening = format!("interface {}{parameters} ", alias.id.name);
        self.replace_span(alias.span.start, object.span.start, opening);
        self.replace_span(object.span.end - 1, alias.span.end, closing);
        Some(object)
    }

    /// Adds to each field's comment the facts that the field's schema has.
    fn document_fields(&mut self, program: &Program, object: &TSTypeLiteral, schema: &Value) {
        for member in &object.members {
            let TSSignature::TSPropertySignature(field) = member else { continue };
            let Some(key) = field.key.static_name().and_then(|key| key.into_cow_str()) else {
                continue;
            };
            let jsdoc = program.comments.iter().find(|jsdoc| jsdoc.attached_to == field.span.start);
            let start = jsdoc.map_or(field.span.start, |jsdoc| jsdoc.span.start);
            let mut comment =
                Comment::from_jsdoc(Span::new(start, field.span.start).source_text(self.source));
            comment.add_schema_facts(&schema["properties"][key.as_ref()]);
            self.replace_span(start, field.span.start, format!("\n{comment}"));
        }
    }

    fn apply_edits(mut self) -> String {
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let mut rewritten = String::new();
        let mut offset = 0;
        for (span, replacement) in &self.edits {
            rewritten += Span::new(offset, span.start).source_text(self.source);
            rewritten += replacement;
            offset = span.end;
        }
        rewritten + &self.source[offset as usize..]
    }
}

impl<'ast> Visit<'ast> for Rewriter<'_> {
    /// Replaces `{ [key in string]: T }` with `Record<string, T>`.
    fn visit_ts_mapped_type(&mut self, map: &TSMappedType<'ast>) {
        if let (TSType::TSStringKeyword(_), None, Some(value)) =
            (&map.constraint, map.optional, &map.type_annotation)
        {
            self.replace_span(map.span.start, value.span().start, "Record<string, ");
            self.replace_span(value.span().end, map.span.end, ">");
        }
        walk::walk_ts_mapped_type(self, map);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn render_source(text: &str, uses: &[&str], schema: &Value) -> String {
        let uses = uses.iter().map(|name| (*name).to_owned()).collect();
        render_declaration(&Declaration { docs: String::new(), text: text.into(), uses }, schema)
            .unwrap()
    }

    #[test]
    fn only_an_object_becomes_an_interface() {
        for (source, expected) in [
            ("type A = {  };", "export interface A {}\n"),
            ("type A<T> = { a: T, };", "export interface A<T> {\n  a: T;\n}\n"),
            (
                "type A = { a: string, } & Record<string, unknown>;",
                "export interface A {\n  a: string;\n  [key: string]: unknown;\n}\n",
            ),
            ("type A = B<string>;", "export type A = B<string>;\n"),
            ("type A = { a: 1, } & B;", "export type A = {\n  a: 1;\n} & B;\n"),
        ] {
            assert_eq!(render_source(source, &[], &Value::Null), expected);
        }
    }

    #[test]
    fn a_map_becomes_a_record_unless_that_could_make_an_alias_circular() {
        let nested = "type A = { a: { [key in string]: Array<{ [key in string]: A }> }, };";
        assert_eq!(
            render_source(nested, &["A"], &Value::Null),
            "export interface A {\n  a: Record<string, Array<Record<string, A>>>;\n}\n"
        );
        assert_eq!(
            render_source("type A = { [key in string]: number };", &[], &Value::Null),
            "export type A = Record<string, number>;\n"
        );
        let recursive = "type A = string | { [key in string]: A };";
        assert_eq!(render_source(recursive, &["A"], &Value::Null), format!("export {recursive}\n"));
    }

    #[test]
    fn a_field_keeps_its_comment_and_gains_its_constraints() {
        let source = "type A = { \n/**\n * Under `/é/*/b`.\n */\na: string, \"x-at\"?: string, };";
        let schema = json!({"properties": {"x-at": {"format": "date-time"}}});
        assert_eq!(
            render_source(source, &[], &schema),
            "export interface A {\n  /** Under `/é/*\\/b`. */\n  a: string;\n  \
             /** @format date-time */\n  \"x-at\"?: string;\n}\n"
        );
    }
}
