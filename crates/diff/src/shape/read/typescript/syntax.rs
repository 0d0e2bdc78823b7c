//! A file as oxc parses it, and what can be told from syntax alone.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program, TSImportType, TSImportTypeQualifier, TSTypeName};
use oxc_ast::ast::{StringLiteral, UnaryExpression, UnaryOperator};
use oxc_parser::config::TokensParserConfig;
use oxc_parser::{Kind as TokenKind, Parser, Token};
use oxc_span::{SourceType, Span};

use super::nesting::{Unparsable, depth_bound};
use crate::shape::read::folder::is_declaration;
use crate::shape::{Digest, Literal};
use crate::support::{read_text, shorten};

/// TypeScript's error codes for what may not stand in a declaration file, such as a stray `;`.
/// They change no type, and packages that only ever met `skipLibCheck` have them.
const AMBIENT_RULES: [&str; 6] = ["1036", "1038", "1039", "1046", "1183", "1254"];

/// The tokens after which a `|` only starts a union.
const BEFORE_A_TYPE: [&str; 9] = ["=", ":", "(", "<", "[", ",", "?", "=>", "extends"];

/// A run of tokens. Comments and white space are none.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    text: &'a str,
    list: &'a [Token],
}

pub fn parse<'a>(
    allocator: &'a Allocator,
    path: &Path,
    text: &'a str,
) -> Result<(&'a Program<'a>, Tokens<'a>), Unparsable> {
    let is_jsx = path.extension().is_some_and(|extension| extension == "tsx");
    let language = if is_declaration(path) { SourceType::d_ts() } else { SourceType::ts() };
    let parser =
        Parser::new(allocator, text, language.with_jsx(is_jsx)).with_config(TokensParserConfig);
    let stack = 2048 * depth_bound(text)? + (1 << 20);
    let parsed = stacker::maybe_grow(stack, stack, || parser.parse());
    for fault in parsed.diagnostics.iter() {
        let is_harmless =
            fault.code.number.as_deref().is_some_and(|code| AMBIENT_RULES.contains(&code));
        if parsed.fatal_error || !is_harmless {
            let offset = fault.labels.first().map_or(0, |label| label.offset() as usize);
            return Err(Unparsable { offset, cause: format!("syntax error: {}", fault.message) });
        }
    }
    let tokens = Tokens { text, list: parsed.tokens.into_arena_slice() };
    Ok((allocator.alloc(parsed.program), tokens))
}

/// The digest of a whole file's tokens, if it parses.
pub fn tokens_of(file: &Path) -> Option<Digest> {
    let text = read_text(file).ok()?;
    parse(&Allocator::default(), file, &text).ok().map(|(_, tokens)| tokens.digest())
}

impl<'a> Tokens<'a> {
    pub fn within(self, span: Span) -> Self {
        let first = self.list.partition_point(|token| token.start() < span.start);
        let end = self.list.partition_point(|token| token.start() < span.end);
        Self { list: &self.list[first..end.max(first)], ..self }
    }

    fn text_of(self, token: &Token) -> &'a str {
        let text = self.text.get(token.start() as usize..token.end() as usize).unwrap_or_default();
        let inside = text.get(1..text.len().saturating_sub(1));
        inside.filter(|_| token.kind() == TokenKind::Str).unwrap_or(text)
    }

    /// A digest that ignores what a formatter changes: quotes, what separates members, a comma
    /// after the last item, a `|` before the first, and line endings.
    pub fn digest(self) -> Digest {
        let text_at =
            |index| self.list.get(index).map_or("", |it: &Token| it.span().source_text(self.text));
        let mut kept = Vec::new();
        let mut brackets = Vec::new();
        for (index, token) in self.list.iter().enumerate() {
            match token.kind() {
                TokenKind::LCurly | TokenKind::LBrack | TokenKind::LParen => {
                    brackets.push(token.kind())
                }
                TokenKind::RCurly | TokenKind::RBrack | TokenKind::RParen => _ = brackets.pop(),
                _ => {}
            }
            let is_style = match token.kind() {
                TokenKind::Semicolon | TokenKind::Eof => true,
                TokenKind::Declare => index == 0,
                TokenKind::Comma if brackets.last() == Some(&TokenKind::LCurly) => true,
                TokenKind::Comma => matches!(text_at(index + 1), "]" | ")" | ">"),
                TokenKind::Pipe => index == 0 || BEFORE_A_TYPE.contains(&text_at(index - 1)),
                _ => false,
            };
            if !is_style {
                kept.push(u8::from(token.kind() == TokenKind::Str));
                kept.extend(
                    self.text_of(token).bytes().filter(|byte| *byte != b'\r').chain([0xff]),
                );
            }
        }
        Digest::of(kept)
    }

    /// The first of the tokens, on one line.
    pub fn excerpt(self) -> String {
        let mut excerpt = String::new();
        let mut end = None;
        for token in self.list.iter().take(120) {
            if end.replace(token.end()).is_some_and(|end| end < token.start()) {
                excerpt.push(' ');
            }
            excerpt += &shorten(token.span().source_text(self.text), 120);
        }
        shorten(&excerpt, 120)
    }

    /// The specifier of each `import("…")`.
    pub fn inline_imports(self) -> impl Iterator<Item = &'a str> {
        let calls = self.list.array_windows().filter(|run| {
            run.map(|token| token.kind()) == [TokenKind::Import, TokenKind::LParen, TokenKind::Str]
        });
        calls.map(move |[_, _, specifier]| self.text_of(specifier))
    }
}

/// `A.B.C` as its three names.
pub fn dotted<'a>(mut name: &TSTypeName<'a>) -> Vec<&'a str> {
    let mut path = Vec::new();
    while let TSTypeName::QualifiedName(qualified) = name {
        path.push(qualified.right.name.as_str());
        name = &qualified.left;
    }
    path.push(match name {
        TSTypeName::IdentifierReference(first) => first.name.as_str(),
        _ => "this",
    });
    path.reverse();
    path
}

/// The names of an expression that is nothing but `a.b.c`.
pub fn dotted_value<'a>(mut expression: &Expression<'a>) -> Option<Vec<&'a str>> {
    let mut path = Vec::new();
    while let Expression::StaticMemberExpression(member) = expression {
        path.push(member.property.name.as_str());
        expression = &member.object;
    }
    path.push(expression.get_identifier_reference()?.name.as_str());
    path.reverse();
    Some(path)
}

/// The names after `import("…")`.
pub fn dotted_import<'a>(syntax: &TSImportType<'a>) -> Vec<&'a str> {
    let mut path = Vec::new();
    let mut qualifier = syntax.qualifier.as_ref();
    while let Some(TSImportTypeQualifier::QualifiedName(name)) = qualifier {
        path.push(name.right.name.as_str());
        qualifier = Some(&name.left);
    }
    if let Some(TSImportTypeQualifier::Identifier(name)) = qualifier {
        path.push(name.name.as_str());
    }
    path.reverse();
    path
}

/// The path of a module. One with half a surrogate pair is no Rust string, and stays as written.
pub fn specifier<'a>(source: &StringLiteral<'a>) -> &'a str {
    let written = || source.raw.map_or("", |raw| raw.as_str().trim_matches(['"', '\'']));
    source.value.as_str().unwrap_or_else(written)
}

/// The value of a literal such as `"a"`, `-1` or `true`.
pub fn constant(expression: &Expression<'_>) -> Option<Literal> {
    match expression {
        Expression::StringLiteral(text) => text.value.as_str().map(word),
        Expression::TemplateLiteral(template) => template.single_quasi()?.as_str().map(word),
        Expression::NumericLiteral(number) => finite(number.value),
        Expression::BooleanLiteral(flag) => Some(Literal::Bool(flag.value)),
        Expression::UnaryExpression(unary) => negative(unary),
        _ => None,
    }
}

pub fn word(text: &str) -> Literal {
    Literal::Text(text.into())
}

pub fn finite(number: f64) -> Option<Literal> {
    number.is_finite().then_some(Literal::Number(number))
}

pub fn negative(unary: &UnaryExpression<'_>) -> Option<Literal> {
    match (unary.operator, &unary.argument) {
        (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => finite(-number.value),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Allocator, Digest, Path, parse};

    fn digest(text: &str) -> Option<Digest> {
        Some(parse(&Allocator::default(), Path::new("a.d.ts"), text).ok()?.1.digest())
    }

    #[test]
    fn formatting_is_no_change_but_any_token_is() {
        let base = digest("type A = 'a' | [B, `x\n${C}`]").unwrap();
        assert_eq!(digest("type A =\r\n | \"a\" /* c */\r\n | [B, `x\r\n${C}`,];"), Some(base));
        assert_eq!(
            digest("type A = B extends 1 ? | 2 | 3 : 4"),
            digest("type A = B extends 1 ? 2 | 3 : 4")
        );
        for other in [
            "type A = a | [B, `x\n${C}`]",
            "type A = 'a ' | [B, `x\n${C}`]",
            "type A = 'a' & [B, `x\n${C}`]",
        ] {
            assert_ne!(digest(other).unwrap(), base, "{other}");
        }
    }
}
