//! A JSON or YAML document as a tree that knows where each value is written.

use std::collections::BTreeMap;
use std::path::Path;

use jiter::{Jiter, JiterError, Peek};
use oxc_allocator::Allocator;
use saphyr::{LoadableYamlNode, MarkedYaml, Scalar, YamlData};
use serde::{Serialize, Serializer};

use crate::shape::Literal;
use crate::shape::read::folder::is_yaml;
use crate::support::{Error, Result, shorten};

/// The deepest nesting that is read.
const DEPTH: usize = 127;
/// From here on, two whole numbers can be the same double.
const INEXACT: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub offset: u32,
    pub value: Value<'a>,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(f64),
    /// A number that is too big to compare exactly, or YAML that JSON cannot hold, as it is
    /// written.
    Verbatim(&'a str),
    Text(&'a str),
    List(&'a [Json<'a>]),
    /// Sorted by key.
    Map(&'a [Member<'a>]),
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub key: &'a str,
    pub json: Json<'a>,
}

/// The identity of one value of one document.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(usize);

impl<'a> Json<'a> {
    pub fn address(&self) -> Address {
        Address(std::ptr::from_ref(self).addr())
    }

    /// The members of a map. Any other value has none.
    pub fn members(&self) -> &'a [Member<'a>] {
        if let Value::Map(members) = self.value { members } else { &[] }
    }

    pub fn list(&self) -> Option<&'a [Json<'a>]> {
        if let Value::List(items) = self.value { Some(items) } else { None }
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Value::Text(text) = self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&'a Json<'a>> {
        let members = self.members();
        members.binary_search_by_key(&key, |member| member.key).ok().map(|at| &members[at].json)
    }

    /// The start of it as JSON, for a message. Writing stops where the buffer ends.
    pub fn excerpt(&self) -> String {
        let mut start = [0; 208];
        let _ = serde_json::to_writer(&mut start[..], self);
        shorten(String::from_utf8_lossy(&start).trim_end_matches('\0'), 200)
    }

    pub fn literal(&self) -> Option<Literal> {
        match self.value {
            Value::Null => Some(Literal::Null),
            Value::Bool(flag) => Some(Literal::Bool(flag)),
            Value::Number(number) => Some(Literal::Number(number)),
            Value::Text(text) => Some(Literal::Text(text.into())),
            Value::Verbatim(_) | Value::List(_) | Value::Map(_) => None,
        }
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self.value {
            Value::Verbatim(text) => out.serialize_str(text),
            Value::List(items) => out.collect_seq(items),
            Value::Map(members) => out.collect_map(members.iter().map(|it| (it.key, it.json))),
            _ => self.literal().serialize(out),
        }
    }
}

/// Parses `text` as YAML or as JSON, whichever `path` says.
pub fn parse<'a>(allocator: &'a Allocator, path: &Path, text: &'a str) -> Result<&'a Json<'a>> {
    let line_ends = memchr::memchr_iter(b'\n', text.as_bytes());
    let line_starts = [0].into_iter().chain(line_ends.map(|at| at + 1)).collect();
    let tree = Tree { allocator, text, line_starts };
    let (language, json) =
        if is_yaml(path) { ("YAML", tree.yaml_file()) } else { ("JSON", tree.json_file()) };
    let json =
        json.map_err(|cause| Error::at(path, format_args!("not readable as {language}: {cause}")))?;
    Ok(allocator.alloc(json))
}

type Built<T> = std::result::Result<T, Box<dyn std::error::Error>>;

type ByKey<'a> = BTreeMap<&'a str, Json<'a>>;

struct Tree<'a> {
    allocator: &'a Allocator,
    text: &'a str,
    /// YAML gives a position as a line and a column.
    line_starts: Vec<usize>,
}

fn one_deeper(depth: usize) -> Built<usize> {
    if depth > DEPTH {
        return Err(format!("nested deeper than the recursion limit of {DEPTH} levels").into());
    }
    Ok(depth + 1)
}

impl<'a> Tree<'a> {
    fn map(&self, members: ByKey<'a>) -> Value<'a> {
        let members = members.into_iter().map(|(key, json)| Member { key, json });
        Value::Map(self.allocator.alloc_slice_copy(&Vec::from_iter(members)))
    }

    fn list(&self, items: &[Json<'a>]) -> Value<'a> {
        Value::List(self.allocator.alloc_slice_copy(items))
    }

    fn json_file(&self) -> Built<Json<'a>> {
        let mut input = Jiter::new(self.text.as_bytes());
        let json = self.json(&mut input, 0).and_then(|json| Ok(input.finish().map(|()| json)?));
        json.map_err(|cause| match cause.downcast_ref::<JiterError>() {
            Some(syntax) => syntax.description(&input).into(),
            None => cause,
        })
    }

    fn json(&self, input: &mut Jiter<'a>, depth: usize) -> Built<Json<'a>> {
        let depth = one_deeper(depth)?;
        let next = input.peek()?;
        let start = input.current_index();
        let value = match next {
            Peek::Object => {
                let mut members = ByKey::new();
                let mut key = input.known_object()?;
                while let Some(name) = key {
                    members.insert(self.allocator.alloc_str(name), self.json(input, depth)?);
                    key = input.next_key()?;
                }
                self.map(members)
            }
            Peek::Array => {
                let mut items = Vec::new();
                let mut item = input.known_array()?;
                while item.is_some() {
                    items.push(self.json(input, depth)?);
                    item = input.array_step()?;
                }
                self.list(&items)
            }
            Peek::String => Value::Text(self.allocator.alloc_str(input.known_str()?)),
            Peek::True | Peek::False => Value::Bool(input.known_bool(next)?),
            Peek::Null => input.known_null().map(|()| Value::Null)?,
            _ => {
                let digits = str::from_utf8(input.known_number_bytes(next)?)?;
                match digits.parse::<f64>()? {
                    number if number.abs() < INEXACT => Value::Number(number),
                    _ => Value::Verbatim(self.allocator.alloc_str(digits)),
                }
            }
        };
        Ok(Json { offset: start as u32, value })
    }

    /// A file of several documents reads as a list of them, which is no schema.
    fn yaml_file(&self) -> Built<Json<'a>> {
        let mut documents = MarkedYaml::load_from_str(self.text)?;
        // A `---` with nothing after it starts an empty one.
        documents.retain(|document| !document.data.is_null());
        match &documents[..] {
            [only] => self.yaml(only, 0),
            all => Ok(Json { offset: 0, value: self.yaml_list(all, 0)? }),
        }
    }

    fn yaml_list(&self, items: &[MarkedYaml<'_>], depth: usize) -> Built<Value<'a>> {
        let items = items.iter().map(|item| self.yaml(item, depth));
        Ok(self.list(&items.collect::<Built<Vec<_>>>()?))
    }

    fn yaml(&self, node: &MarkedYaml<'_>, depth: usize) -> Built<Json<'a>> {
        let depth = one_deeper(depth)?;
        let start = node.span.start;
        let line_start = self.line_starts.get(start.line().saturating_sub(1)).copied().unwrap_or(0);
        let verbatim = |value: f64| {
            let text = self.text[line_start..].chars().skip(start.col()).take(node.span.len());
            // For an alias, the text is only its name.
            Value::Verbatim(
                self.allocator.alloc_str(&format!("{} ({value})", String::from_iter(text))),
            )
        };
        let exact =
            |value: f64| if value.abs() < INEXACT { Value::Number(value) } else { verbatim(value) };
        let value = match &node.data {
            YamlData::Value(Scalar::Null) => Value::Null,
            YamlData::Value(Scalar::Boolean(flag)) => Value::Bool(*flag),
            YamlData::Value(Scalar::Integer(value)) => exact(*value as f64),
            YamlData::Value(Scalar::FloatingPoint(value)) => exact(value.0),
            YamlData::Value(Scalar::String(text)) => Value::Text(self.allocator.alloc_str(text)),
            YamlData::Sequence(items) => self.yaml_list(items, depth)?,
            YamlData::Mapping(entries) => {
                let mut members = ByKey::new();
                for (key, value) in entries {
                    let key = self.yaml(key, depth)?;
                    let json = self.yaml(value, depth)?;
                    self.add_entry(&mut members, key, json)?;
                }
                self.map(members)
            }
            YamlData::Tagged(tag, inner) => {
                let key = self.allocator.alloc_str(&tag.to_string());
                self.map(ByKey::from([(key, self.yaml(inner, depth)?)]))
            }
            _ => verbatim(f64::NAN),
        };
        Ok(Json { offset: (line_start + start.col()) as u32, value })
    }

    /// Adds one entry of a YAML mapping. The key `<<` merges other mappings in, below its own
    /// entries.
    fn add_entry(&self, members: &mut ByKey<'a>, key: Json<'a>, json: Json<'a>) -> Built<()> {
        match key.value {
            Value::Text("<<") => {
                for member in json.list().unwrap_or(&[json]).iter().flat_map(Json::members) {
                    members.entry(member.key).or_insert(member.json);
                }
            }
            Value::Text(name) => {
                members.insert(name, json);
            }
            _ => {
                members.insert(self.allocator.alloc_str(&serde_json::to_string(&key)?), json);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Allocator, Path, parse};

    fn as_json(name: &str, text: &str) -> String {
        serde_json::to_string(parse(&Allocator::default(), Path::new(name), text).unwrap()).unwrap()
    }

    #[test]
    fn yaml_reads_as_the_json_that_it_stands_for() {
        let yaml = "a: &base {x: 1, y: no}\nb:\n  y: [~, '2']\n  <<: *base\n200: 1.50\n";
        let json = r#"{"b": {"y": [null, "2"], "x": 1}, "a": {"x": 1, "y": "no"}, "200": 1.5}"#;
        assert_eq!(as_json("a.yaml", yaml), as_json("a.json", json));
        assert_eq!(as_json("a.yaml", &format!("---\n{yaml}---\n")), as_json("a.json", json));
    }

    #[test]
    fn only_json_is_read_as_json_and_a_fault_has_its_place() {
        for text in
            ["", "[1,]", "{\"a\":1,}", "{} {}", "[NaN]", "[01]", "{a:1}", "[\"\n\"]", "// c\n1"]
        {
            let allocator = Allocator::default();
            let refusal = parse(&allocator, Path::new("a.json"), text).err().unwrap().to_string();
            assert!(refusal.contains(" at line "), "{refusal}");
        }
        assert_eq!(as_json("a.json", r#" {"\u0061": 1, "a": [-0.5e1, {}]} "#), r#"{"a":[-5,{}]}"#);
    }

    #[test]
    fn numbers_that_are_the_same_double_stay_apart() {
        for name in ["a.json", "a.yaml"] {
            assert_ne!(
                as_json(name, "[100000000000000000001]"),
                as_json(name, "[100000000000000000002]")
            );
        }
    }
}
