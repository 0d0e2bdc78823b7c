//! Upstream's comments as Rust docs. rustdoc runs code blocks, resolves `[links]` and reads HTML, so
//! each comment is parsed as Markdown and written again as nothing but text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

#[derive(Clone, Default)]
pub struct Docs {
    pub text: String,
    /// The note of its `@deprecated`, which may be empty.
    pub deprecation: Option<String>,
}

impl Docs {
    /// Reads a `/** */` comment.
    pub fn parse(comment: &str) -> Self {
        // rustc refuses a bare carriage return, and characters that change the direction of text.
        let is_unsafe = |it: char| {
            it != '\n' && it.is_control()
                || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let inside =
            comment.trim_start_matches("/**").trim_end_matches("*/").replace(is_unsafe, " ");
        let lines = inside.lines().map(|line| match line.trim_start().strip_prefix('*') {
            Some(rest) if !rest.starts_with('*') => rest.strip_prefix(' ').unwrap_or(rest),
            _ => line.trim_start(),
        });
        let text = Vec::from_iter(lines).join("\n");
        // In TypeScript a tag follows white space, and lasts until the next one.
        let follows_space =
            |at: &usize| text[..*at].chars().next_back().is_none_or(char::is_whitespace);
        let Some(start) = text.match_indices("@deprecated").map(|it| it.0).find(follows_space)
        else {
            return Self { text: as_text(&text), deprecation: None };
        };
        let rest = &text[start + "@deprecated".len()..];
        let (note, after) = rest.split_at(rest.find("\n@").unwrap_or(rest.len()));
        let note = Vec::from_iter(note.split_whitespace()).join(" ");
        let note = as_text(&note.replace("```", "").replace("~~~", ""));
        Self { text: as_text(&[&text[..start], after].concat()), deprecation: Some(note) }
    }

    /// The text, with `marker` before each line.
    pub fn comment(&self, marker: &str) -> String {
        String::from_iter(
            self.text.lines().map(|line| format!("{marker} {line}").trim_end().to_owned() + "\n"),
        )
    }

    pub fn attribute(&self) -> String {
        match self.deprecation.as_deref() {
            None => String::new(),
            Some("") => "#[deprecated]\n".into(),
            Some(note) => format!("#[deprecated = {note:?}]\n"),
        }
    }
}

/// Paragraphs, flat lists, inline code, and code blocks that are marked as text.
fn as_text(markdown: &str) -> String {
    let longest_run = markdown.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let (mut out, mut indent, mut is_code) = (String::new(), "", false);
    // That of the link that is open, which follows its text.
    let mut address = String::new();
    let start_line = |out: &mut String, breaks: &str| {
        if !out.is_empty() && !out.ends_with("\n- ") && out != "- " {
            *out = out.trim_end().to_owned() + breaks;
        }
    };
    for (event, range) in
        pulldown_cmark::TextMergeWithOffset::new(Parser::new(markdown).into_offset_iter())
    {
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                out = format!("{}\n\n{fence}text\n", out.trim_end());
                is_code = true;
            }
            Event::End(TagEnd::CodeBlock) => {
                out = format!("{}\n{fence}\n\n", out.trim_end());
                is_code = false;
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::HtmlBlock) => {
                start_line(&mut out, "\n\n");
                indent = if out.ends_with("- ") { "  " } else { "" };
            }
            Event::Start(Tag::Item) => {
                start_line(&mut out, "\n");
                out += "- ";
                indent = "  ";
            }
            Event::Text(text) if is_code => out += &text,
            Event::Text(text) | Event::InlineHtml(text) => out += &escaped(&text),
            Event::Html(line) => out += &(escaped(line.trim()) + "\n"),
            Event::Code(_) => out += &markdown[range].replace('\n', " "),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => out += "**",
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => out += "*",
            Event::Start(Tag::Link { dest_url, .. }) if !markdown[range].starts_with('<') => {
                address = format!(" ({})", escaped(&dest_url));
            }
            Event::End(TagEnd::Link) => out += &std::mem::take(&mut address),
            Event::SoftBreak | Event::HardBreak => out += &format!("\n{indent}"),
            _ => {}
        }
    }
    out.trim().to_owned()
}

fn escaped(text: &str) -> String {
    let escape = |word: &str| {
        let (address, punctuation) =
            word.split_at(word.trim_end_matches(['.', ',', ';', ')']).len());
        let (before, address) = address.split_at(address.find("http").unwrap_or(address.len()));
        let is_address = address.contains("://") && !address.contains('`');
        let plain = |text: &str| {
            let escaped = text
                .chars()
                .flat_map(|it| "\\`[]<>".contains(it).then_some('\\').into_iter().chain([it]));
            String::from_iter(escaped).replace("~~~", "\\~\\~\\~")
        };
        if is_address { format!("{}`{address}`{punctuation}", plain(before)) } else { plain(word) }
    };
    Vec::from_iter(text.split([' ', '\n']).map(escape)).join(" ")
}
