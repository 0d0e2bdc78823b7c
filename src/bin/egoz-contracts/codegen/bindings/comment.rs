//! JSDoc comments: a Rust doc comment, plus the facts that only the type's schema has.

use std::fmt;

use serde_json::Value;

use crate::codegen::schemas::{INTERNAL, get_unit};

/// The schema keywords that TypeScript cannot express. Each becomes a tag of the same name.
const TAG_KEYWORDS: [&str; 3] = ["format", "minimum", "maximum"];
/// The keywords that contain the schema of a collection's elements.
const ELEMENT_KEYWORDS: [&str; 2] = ["items", "additionalProperties"];

/// The lines of a JSDoc comment, without delimiters.
#[derive(Default)]
pub struct Comment {
    prose: Vec<String>,
    /// Every line from the first tag on, since a tag extends to the next one.
    tags: Vec<String>,
}

impl Comment {
    /// Takes the lines of a doc comment as they follow `//!` or ` *`.
    pub fn from_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut prose = Vec::from_iter(
            lines.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned()),
        );
        let first_tag_index = prose.iter().position(|line| line.starts_with('@'));
        let tags = prose.split_off(first_tag_index.unwrap_or(prose.len()));
        Self { prose, tags }
    }

    /// Parses a comment as ts-rs writes it. `jsdoc` is empty for an undocumented item.
    pub fn from_jsdoc(jsdoc: &str) -> Self {
        let content = jsdoc.trim().trim_prefix("/**").trim_suffix("*/").trim_matches('\n');
        Self::from_lines(content.trim_end().lines().map(|line| line.trim_prefix(" *")))
    }

    pub fn add_tag(&mut self, tag: impl Into<String>) {
        self.tags.push(tag.into());
    }

    /// Adds the meanings of enum values, the unit, the format and the bounds that `schema` has.
    pub fn add_schema_facts(&mut self, schema: &Value) {
        if schema.get("enum").is_some() {
            self.add_enum_meanings(schema["description"].as_str().unwrap_or_default());
        }
        self.add_constraints(schema, "");
        if schema["$comment"] == INTERNAL {
            self.add_tag(INTERNAL);
        }
    }

    /// An enum's `description` is its doc comment, followed by a list item for each value.
    fn add_enum_meanings(&mut self, description: &str) {
        let is_present =
            |line: &str| self.prose.iter().chain(&self.tags).any(|own| own.trim() == line.trim());
        let meanings = description.lines().filter(|line| line.starts_with("- `"));
        let meanings = Vec::from_iter(meanings.filter(|line| !is_present(line)).map(str::to_owned));
        if !self.prose.is_empty() && !meanings.is_empty() {
            self.prose.push(String::new());
        }
        self.prose.extend(meanings);
    }

    /// `tag_prefix` is the path from the documented item to `schema`, as in `@items.format`.
    fn add_constraints(&mut self, schema: &Value, tag_prefix: &str) {
        self.prose.extend(get_unit(schema).map(str::to_owned));
        for keyword in TAG_KEYWORDS {
            let value = match schema.get(keyword) {
                Some(Value::String(text)) => text.clone(),
                Some(number) => number.to_string(),
                None => continue,
            };
            self.add_tag(format!("@{tag_prefix}{keyword} {value}"));
        }
        for keyword in ELEMENT_KEYWORDS {
            if let Some(element_schema) = schema.get(keyword) {
                self.add_constraints(element_schema, &format!("{tag_prefix}{keyword}."));
            }
        }
    }
}

/// Writes nothing for an empty comment, and otherwise ends with a line break.
impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.prose.iter().chain(&self.tags).map(|line| escape_comment_end(line));
        match Vec::from_iter(lines).as_slice() {
            [] => Ok(()),
            [line] => writeln!(f, "/** {line} */"),
            lines => {
                writeln!(f, "/**")?;
                for line in lines {
                    writeln!(f, "{}", format!(" * {line}").trim_end())?;
                }
                writeln!(f, " */")
            }
        }
    }
}

/// Escapes each `*/`, which would end the comment that contains `text`.
pub fn escape_comment_end(text: &str) -> String {
    text.replace("*/", "*\\/")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn render_comment(jsdoc: &str, schema: &Value) -> String {
        let mut comment = Comment::from_jsdoc(jsdoc);
        comment.add_schema_facts(schema);
        comment.to_string()
    }

    #[test]
    fn a_comment_takes_as_few_lines_as_it_can() {
        assert_eq!(render_comment("", &Value::Null), "");
        assert_eq!(render_comment("", &json!({"$comment": INTERNAL})), "/** @internal */\n");
        assert_eq!(render_comment("/**\n * `a/*/b`\n */\n", &Value::Null), "/** `a/*\\/b` */\n");
        let paragraphs = "/**\n * A.\n *\n * * B\n *   C.\n */\n";
        assert_eq!(render_comment(paragraphs, &Value::Null), paragraphs);
    }

    #[test]
    fn enum_meanings_are_listed_once_and_before_the_tags() {
        let description = "- `own`: A.\n@deprecated Old.\n\n- `b`: B.";
        assert_eq!(
            render_comment(
                "/**\n * - `own`: A.\n * @deprecated Old.\n */\n",
                &json!({"enum": ["b"], "description": description}),
            ),
            "/**\n * - `own`: A.\n *\n * - `b`: B.\n * @deprecated Old.\n */\n",
        );
    }

    #[test]
    fn the_constraints_of_elements_are_prefixed_with_their_path() {
        let schema = json!({"additionalProperties": {"items": {"minimum": -1, "$comment": "Ms."}}});
        assert_eq!(
            render_comment("", &schema),
            "/**\n * Ms.\n * @additionalProperties.items.minimum -1\n */\n"
        );
    }
}
