//! Sizing up a file before it is parsed: oxc recurses with no limit of its own, so its stack has
//! to be large enough beforehand.

use memchr::memmem::Finder;

/// The deepest nesting of brackets that is read.
const BRACKETS: usize = 500;
/// The most tokens that may be open at once, with no `;`, `,` or `export` to end them.
const TOKENS: usize = 500_000;

/// Why a file cannot be parsed.
pub struct Unparsable {
    pub offset: usize,
    pub cause: String,
}

struct Bracket {
    byte: u8,
    /// How many tokens were open once it was.
    tokens: usize,
}

/// The constructs that the parser may still be inside of.
#[derive(Default)]
struct Unclosed {
    brackets: Vec<Bracket>,
    tokens: usize,
    /// `if (a) b; else if …` nests past each semicolon.
    chained: usize,
}

impl Unclosed {
    fn is_in_angles(&self) -> bool {
        self.brackets.last().is_some_and(|bracket| bracket.byte == b'<')
    }

    /// A `<` that is still open at a closing bracket or a semicolon was a comparison.
    fn forget_comparisons(&mut self) {
        while self.is_in_angles() {
            self.brackets.pop();
        }
    }

    fn end_item(&mut self) {
        self.tokens = self.brackets.last().map_or(0, |bracket| bracket.tokens);
    }

    fn close_bracket(&mut self) {
        self.end_item();
        self.brackets.pop();
    }

    fn word(&mut self, word: &[u8]) {
        match word {
            b"export" if self.brackets.is_empty() => self.tokens = 0,
            b"else" => self.chained += 2,
            _ => self.tokens += 1,
        }
    }

    fn mark(&mut self, byte: u8) {
        match byte {
            b'(' | b'[' | b'{' | b'<' => {
                self.tokens += 1;
                self.brackets.push(Bracket { byte, tokens: self.tokens });
            }
            b'>' if self.is_in_angles() => self.close_bracket(),
            b')' | b']' | b'}' => {
                self.forget_comparisons();
                self.close_bracket();
            }
            b';' => {
                self.forget_comparisons();
                self.end_item();
            }
            b',' => self.end_item(),
            _ => self.tokens += 1,
        }
    }
}

/// The length of the string literal that `text` starts with.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while text.get(at).is_some_and(|byte| *byte != text[0] && *byte != b'\n') {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// A bound on how deep the parser can go.
pub fn depth_bound(text: &str) -> Result<usize, Unparsable> {
    let comment_end = Finder::new("*/");
    let mut open = Unclosed::default();
    let mut deepest = 0;
    let mut offset = 0;
    while let Some(rest @ [first, ..]) = text.as_bytes().get(offset..) {
        offset += match rest {
            [b' ' | b'\n' | b'\t' | b'\r', ..] => rest.len() - rest.trim_ascii_start().len(),
            [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            [b'/', b'*', inside @ ..] => comment_end.find(inside).map_or(rest.len(), |at| at + 4),
            [b'"' | b'\'', ..] => string_length(rest),
            [b'=', b'>', ..] => {
                open.word(b"=>");
                2
            }
            _ if first.is_ascii_alphanumeric() => {
                let length = rest.iter().take_while(|it| it.is_ascii_alphanumeric()).count();
                open.word(&rest[..length]);
                length
            }
            _ => {
                open.mark(*first);
                1
            }
        };
        deepest = deepest.max(open.tokens + open.chained);
        if open.brackets.len() > BRACKETS {
            let cause = format!("nested deeper than the limit of {BRACKETS} levels");
            return Err(Unparsable { offset, cause });
        }
        if deepest > TOKENS {
            let cause = format!("one type is longer than the limit of {TOKENS} tokens");
            return Err(Unparsable { offset, cause });
        }
    }
    Ok(deepest)
}

#[cfg(test)]
mod tests {
    fn bound(text: &str) -> Option<usize> {
        super::depth_bound(text).ok()
    }

    #[test]
    fn only_what_can_nest_adds_up() {
        assert_eq!(bound(&"type A = { a: 1 };".repeat(1000)), bound("type A = { a: 1 };"));
        assert_eq!(bound("/* (((( */ '((((' // (((("), Some(0));
        assert_eq!(bound(&"f(a < b);".repeat(1000)), bound("f(a < b);"));
        assert_eq!(bound(&"keyof ".repeat(1000)), Some(1000));
    }
}
