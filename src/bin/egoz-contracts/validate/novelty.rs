//! Finding the words and keys of a payload that the contract does not have.
//!
//! The decoder drops an unknown key, and keeps an unknown word in a response, both in silence. So
//! the text is read once more, beside the [`Outline`] of its type, without building any value.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use egoz_contracts::registry::Text;
use egoz_contracts_diff::text::{counted, push_key, shorten};
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Finding;
use super::outline::{Node, NodeId, Object, Outline, Tagged, find};

/// The most distinct unknown words that are named for one payload.
const WORDS_NAMED: usize = 20;
/// The most distinct unknown keys that are named for one input. The rest are only counted.
const KEYS_NAMED: usize = 1000;
/// How much of a key is kept to tell it from others, in bytes.
const KEY_KEPT: usize = 256;
/// The deepest place that is read again with a new parser. The decoder refuses deeper ones.
const DEPTH_LIMIT: usize = 256;

/// A word that its vocabulary does not have, where a payload first holds it.
pub struct UnknownWord {
    pub path: String,
    pub message: String,
    pub line: usize,
    pub column: usize,
}

/// An unknown key, where an input first holds it.
struct UnknownKey {
    line: usize,
    path: String,
    count: usize,
}

/// Walks the payloads of one input, and remembers their unknown keys.
pub struct Novelty<'o> {
    outline: &'o Outline,
    /// By the type of the object that holds them, and then by key.
    keys: BTreeMap<NodeId, BTreeMap<String, UnknownKey>>,
    named: usize,
    /// The keys that found no room in `keys`, as one.
    unnamed: Option<UnknownKey>,
}

/// What a walk found in one payload.
pub struct Walked {
    pub words: Vec<UnknownWord>,
    /// False if the walk stopped early, at something that the decoder refuses too.
    pub is_complete: bool,
}

impl<'o> Novelty<'o> {
    pub fn new(outline: &'o Outline) -> Self {
        Self { outline, keys: BTreeMap::new(), named: 0, unnamed: None }
    }

    /// Walks a payload that starts on `line`.
    pub fn walk(&mut self, line: usize, text: &str) -> Walked {
        let node = self.outline.root;
        let cursor = Cursor { text, offset: 0, line, column: 0 };
        let mut walk = Walk { novelty: self, cursor, words: Vec::new() };
        let root = Place { walk: &mut walk, node, path: Path::Root };
        let is_complete = root.deserialize(&mut serde_json::Deserializer::from_str(text)).is_ok();
        Walked { words: walk.words, is_complete }
    }

    /// A finding for each distinct unknown key, in input order. It is an error if `is_strict`.
    pub fn list_unknown_keys(&self, is_strict: bool) -> Vec<Finding> {
        let mut notices = Vec::new();
        for (node, keys) in &self.keys {
            let Node::Object(object) = &self.outline[*node] else { continue };
            for (key, UnknownKey { line, path, count }) in keys {
                let times = counted(*count, "time");
                let mut message = format!("{path}: unknown key in {}, {times}", object.name);
                if let Some(nearest) = nearest_key(object, key) {
                    let _ = write!(message, "; the nearest known key is `{nearest}`");
                }
                notices.push(Finding::error_if(is_strict, *line, message));
            }
        }
        notices.sort_by_key(|notice| notice.line);
        if let Some(UnknownKey { line, path, count }) = &self.unnamed {
            let times = counted(*count, "time");
            let message = format!("{path}: unknown keys past the first {KEYS_NAMED}, {times}");
            notices.push(Finding::error_if(is_strict, *line, message));
        }
        notices
    }
}

fn nearest_key<'o>(object: &'o Object, key: &str) -> Option<&'o str> {
    let key = key.to_lowercase();
    let likeness = |known: &str| strsim::jaro_winkler(&known.to_lowercase(), &key);
    let known = object.fields.iter().map(|field| field.name.as_str());
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// The way from the root to a value. It lives on the stack, and becomes text only in a finding.
#[derive(Clone, Copy)]
enum Path<'p> {
    Root,
    Key(&'p Path<'p>, &'p str),
    Item(&'p Path<'p>, usize),
}

impl Path<'_> {
    fn depth(self) -> usize {
        match self {
            Self::Root => 0,
            Self::Key(parent, _) | Self::Item(parent, _) => parent.depth() + 1,
        }
    }

    fn text(self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Item(array, index) => format!("{}[{index}]", array.text()),
            Self::Key(object, key) => {
                let mut text = object.text();
                push_key(&mut text, key);
                text
            }
        }
    }
}

/// A position in a payload. It only moves forward, so that all findings together cost one pass.
struct Cursor<'t> {
    text: &'t str,
    offset: usize,
    line: usize,
    /// How many bytes of that line are behind it.
    column: usize,
}

impl Cursor<'_> {
    /// Moves to where `part`, a slice of the payload, starts.
    fn move_to(&mut self, part: &str) {
        let target = part.as_ptr().addr() - self.text.as_ptr().addr();
        for byte in self.text.as_bytes().get(self.offset..target).unwrap_or_default() {
            self.offset += 1;
            self.column += 1;
            if *byte == b'\n' {
                self.line += 1;
                self.column = 0;
            }
        }
    }
}

/// The state of a walk over one payload.
struct Walk<'a, 'o> {
    novelty: &'a mut Novelty<'o>,
    cursor: Cursor<'a>,
    words: Vec<UnknownWord>,
}

impl Walk<'_, '_> {
    fn unknown_word(&mut self, path: Path<'_>, value: &RawValue, word: &str, known: &[&str]) {
        let message =
            format!("unknown enum value {:?}; expected one of {known:?}", shorten(word, 64));
        let is_named = self.words.iter().any(|named| named.message == message);
        if !is_named && self.words.len() < WORDS_NAMED {
            self.cursor.move_to(value.get());
            // Like the decoder, this points at the value's last byte.
            let column = self.cursor.column + value.get().len();
            let path = shorten(&path.text(), 300);
            self.words.push(UnknownWord { path, message, line: self.cursor.line, column });
        }
    }

    fn unknown_key(&mut self, object: NodeId, path: Path<'_>, key: &str, value: &RawValue) {
        let key = &key[..key.floor_char_boundary(KEY_KEPT)];
        let keys = self.novelty.keys.entry(object).or_default();
        if let Some(seen) = keys.get_mut(key).or(self.novelty.unnamed.as_mut()) {
            seen.count += 1;
            return;
        }
        self.cursor.move_to(value.get());
        let path = shorten(&path.text(), 300);
        let first = UnknownKey { line: self.cursor.line, path, count: 1 };
        if self.novelty.named < KEYS_NAMED {
            self.novelty.named += 1;
            keys.insert(key.to_owned(), first);
        } else {
            self.novelty.unnamed = Some(first);
        }
    }
}

fn string_in(value: &RawValue) -> Option<Cow<'_, str>> {
    let inside = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') { serde_json::from_str(value.get()).ok() } else { Some(inside.into()) }
}

/// The visitor of one value, which `node` describes.
struct Place<'p, 'a, 'o> {
    walk: &'p mut Walk<'a, 'o>,
    node: NodeId,
    path: Path<'p>,
}

impl<'de> DeserializeSeed<'de> for Place<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        let outline = self.walk.novelty.outline;
        match &outline[self.node] {
            Node::Opaque => IgnoredAny::deserialize(source).map(drop),
            Node::Array(_) | Node::Tuple(_) | Node::Object(_) | Node::Tagged(_) => {
                source.deserialize_any(self)
            }
            Node::Untagged(_) => {
                let value = <&RawValue>::deserialize(source)?;
                let Some(node) = outline.branch(self.node, value.get()) else { return Ok(()) };
                read_again(self.path, Place { node, ..self }, value)
            }
            Node::Words(known) => {
                let value = <&RawValue>::deserialize(source)?;
                let word = string_in(value).filter(|word| known.iter().all(|known| known != word));
                if let Some(word) = word {
                    let known = Vec::from_iter(known.iter().map(String::as_str));
                    self.walk.unknown_word(self.path, value, &word, &known);
                }
                Ok(())
            }
        }
    }
}

impl<'de> Visitor<'de> for Place<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("what the outline describes")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let outline = self.walk.novelty.outline;
        for index in 0.. {
            let node = match &outline[self.node] {
                Node::Array(node) => *node,
                Node::Tuple(nodes) if index < nodes.len() => nodes[index],
                Node::Tuple(_) => break,
                _ => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
            };
            let item = Place { walk: self.walk, node, path: Path::Item(&self.path, index) };
            if items.next_element_seed(item)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let outline = self.walk.novelty.outline;
        if let Node::Tagged(union) = &outline[self.node] {
            self.enter_variant(union, &mut entries)?;
        }
        while let Some(Text(key)) = entries.next_key()? {
            entries.next_value_seed(Entry { object: &mut self, key: &key })?;
        }
        Ok(())
    }
}

impl Place<'_, '_, '_> {
    /// Reads a union up to its tag, becomes the variant that it names, and walks what came before.
    fn enter_variant<'de, A: MapAccess<'de>>(
        &mut self,
        Tagged { key: tag_key, variants }: &Tagged,
        entries: &mut A,
    ) -> Result<(), A::Error> {
        let mut early = Vec::new();
        let value = loop {
            match entries.next_entry::<Text<'_>, &RawValue>()? {
                Some((Text(key), value)) if key == *tag_key => break value,
                Some((Text(key), value)) => early.push((key, value)),
                None => return Err(de::Error::custom("no tag")),
            }
        };
        let tag = string_in(value).unwrap_or_else(|| {
            value.get().parse::<f64>().map_or(value.get().into(), |it| it.to_string().into())
        });
        let Some(variant) = find(variants, &tag) else {
            let known = Vec::from_iter(variants.iter().map(|variant| variant.name.as_str()));
            if value.get().starts_with('"') {
                self.walk.unknown_word(Path::Key(&self.path, tag_key), value, &tag, &known);
            }
            return Err(de::Error::custom("an unknown variant"));
        };
        self.node = variant;
        for (key, value) in early {
            read_again::<A::Error>(self.path, Entry { object: self, key: &key }, value)?;
        }
        Ok(())
    }
}

/// Walks a value that was first taken as text. Its new parser does not know how deep `path` is.
fn read_again<'de, E: de::Error>(
    path: Path<'_>,
    visitor: impl DeserializeSeed<'de, Value = ()>,
    value: &'de RawValue,
) -> Result<(), E> {
    if path.depth() > DEPTH_LIMIT {
        return Err(E::custom("too deep"));
    }
    visitor.deserialize(value).map_err(E::custom)
}

/// The visitor of the value under one key of an object.
struct Entry<'e, 'p, 'a, 'o> {
    object: &'e mut Place<'p, 'a, 'o>,
    key: &'e str,
}

impl<'de> DeserializeSeed<'de> for Entry<'_, '_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<(), D::Error> {
        let Place { walk, node, path } = self.object;
        let Node::Object(object) = &walk.novelty.outline[*node] else {
            return Err(de::Error::custom("an object where none belongs"));
        };
        let path = Path::Key(path, self.key);
        match find(&object.fields, self.key).or(object.others) {
            Some(node) => Place { walk, node, path }.deserialize(source),
            None => {
                walk.unknown_key(*node, path, self.key, <&RawValue>::deserialize(source)?);
                Ok(())
            }
        }
    }
}
