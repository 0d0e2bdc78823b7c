//! Which keys and words a type has, and where: its derived JSON Schema, cut down for a quick walk.

use std::collections::BTreeMap;
use std::ops::Index;

use egoz_contracts::registry::Entry;
use schemars::SchemaGenerator;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::PayloadType;
use crate::codegen::tag_key;

/// A node's place in its [`Outline`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(usize);

/// What can stand at one place in a payload, null aside.
pub enum Node {
    /// A value in which no key or word can be unknown, such as a number or free-form JSON.
    Opaque,
    Words(Vec<String>),
    Array(NodeId),
    Tuple(Vec<NodeId>),
    Object(Object),
    Tagged(Tagged),
    /// The members of a union that has no tag.
    Untagged(Vec<NodeId>),
}

/// Objects, by the value of their tag.
pub struct Tagged {
    pub key: String,
    pub variants: Vec<Member>,
}

pub struct Object {
    /// Its type's name, which a map lacks.
    pub name: String,
    pub fields: Vec<Member>,
    /// What an undeclared key holds, if the contract allows those.
    pub others: Option<NodeId>,
}

/// A field by its key, or a variant by its tag.
pub struct Member {
    pub name: String,
    pub node: NodeId,
}

/// The node of the member that has this name.
pub fn find(members: &[Member], name: &str) -> Option<NodeId> {
    members.iter().find(|member| member.name == name).map(|member| member.node)
}

pub struct Outline {
    nodes: Vec<Node>,
    pub root: NodeId,
}

impl Outline {
    pub fn of(payload_type: PayloadType) -> Self {
        let mut generator = SchemaGenerator::default();
        let mut schema = (payload_type.entry.schema)(&mut generator).to_value();
        if let Some(envelope) = Entry::envelope().filter(|_| payload_type.enveloped) {
            (envelope.schema)(&mut generator);
            let data =
                std::mem::replace(&mut schema, generator.definitions()[envelope.name].clone());
            schema["properties"]["data"] = data;
            schema["title"] = envelope.name.into();
        }
        for (name, definition) in generator.definitions_mut() {
            if let Some(keywords) = definition.as_object_mut() {
                keywords.insert("title".into(), name.as_str().into());
            }
        }
        let definitions = generator.definitions();
        let mut reader = Reader { definitions, named: BTreeMap::new(), nodes: Vec::new() };
        let root = reader.add(&schema);
        Self { nodes: reader.nodes, root }
    }

    /// The values of each string enum.
    pub fn list_enums(&self) -> impl Iterator<Item = &[String]> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Words(values) => Some(&values[..]),
            _ => None,
        })
    }

    /// The node, at or below `id`, for the kind of value that `json` is.
    pub fn branch(&self, id: NodeId, json: &str) -> Option<NodeId> {
        let opening = match &self[id] {
            Node::Untagged(branches) => {
                let count_unknown = |id: &NodeId| self.count_unknown_keys(*id, json);
                let candidates = branches.iter().filter_map(|branch| self.branch(*branch, json));
                return candidates.min_by(|a, b| count_unknown(a).cmp(&count_unknown(b)));
            }
            Node::Opaque => return None,
            Node::Words(_) => '"',
            Node::Array(_) | Node::Tuple(_) => '[',
            Node::Object(_) | Node::Tagged(_) => '{',
        };
        json.starts_with(opening).then_some(id)
    }

    /// How many keys of the object `json` the node lacks, or `usize::MAX` if it lacks its tag. This
    /// selects among the objects of a `#[register]` union, which have no common tag.
    fn count_unknown_keys(&self, id: NodeId, json: &str) -> usize {
        let entries: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
        match &self[id] {
            Node::Object(Object { fields, others: None, .. }) => {
                entries.keys().filter(|key| find(fields, key).is_none()).count()
            }
            Node::Tagged(Tagged { key, variants }) => {
                let tag = entries.get(key).map(|tag| tag.get());
                let tag =
                    tag.map(|tag| serde_json::from_str(tag).unwrap_or_else(|_| tag.to_owned()));
                let variant = tag.and_then(|tag| find(variants, &tag));
                variant.map_or(usize::MAX, |variant| self.count_unknown_keys(variant, json))
            }
            _ => 0,
        }
    }
}

impl Index<NodeId> for Outline {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

struct Reader<'s> {
    definitions: &'s Map<String, Value>,
    /// The definitions that have a node, so that a recursive type ends.
    named: BTreeMap<&'s str, NodeId>,
    nodes: Vec<Node>,
}

impl<'s> Reader<'s> {
    fn add(&mut self, schema: &'s Value) -> NodeId {
        let branches = list(&schema["anyOf"]).filter(|branch| branch["type"] != "null");
        if let [not_null] = Vec::from_iter(branches)[..] {
            return self.add(not_null);
        }
        let id = NodeId(self.nodes.len());
        if let Some(target) = schema["$ref"].as_str() {
            let first = *self.named.entry(target).or_insert(id);
            if first != id {
                return first;
            }
        }
        self.nodes.push(Node::Opaque);
        self.nodes[id.0] = self.node(self.resolve(schema));
        id
    }

    fn resolve(&self, schema: &'s Value) -> &'s Value {
        let name = schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/"));
        let definition = name.and_then(|name| self.definitions.get(name));
        // An alias refers on.
        definition.map_or(schema, |definition| self.resolve(definition))
    }

    fn node(&mut self, schema: &'s Value) -> Node {
        if let Some(first) = list(&schema["oneOf"]).next() {
            let key = tag_key(self.resolve(first)).unwrap_or_default();
            let variants = list(&schema["oneOf"]).map(|it| self.variant(it, key)).collect();
            return Node::Tagged(Tagged { key: key.to_owned(), variants });
        }
        if let Some(branches) = schema["anyOf"].as_array() {
            return Node::Untagged(branches.iter().map(|branch| self.add(branch)).collect());
        }
        if let Some(items) = schema["prefixItems"].as_array() {
            return Node::Tuple(items.iter().map(|item| self.add(item)).collect());
        }
        if let Some(items) = schema.get("items") {
            return Node::Array(self.add(items));
        }
        if schema["type"] == "object" || schema["type"][0] == "object" {
            return self.object(schema);
        }
        let words = list(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str);
        let words = Vec::from_iter(words.map(str::to_owned));
        if words.is_empty() { Node::Opaque } else { Node::Words(words) }
    }

    fn variant(&mut self, schema: &'s Value, key: &str) -> Member {
        let tag = &self.resolve(schema)["properties"][key]["const"];
        let name = tag.as_str().map_or_else(|| tag.to_string(), str::to_owned);
        Member { name, node: self.add(schema) }
    }

    fn object(&mut self, schema: &'s Value) -> Node {
        let mut fields = Vec::new();
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            fields.push(Member { name: key.clone(), node: self.add(field) });
        }
        Node::Object(Object {
            name: schema["title"].as_str().unwrap_or_default().to_owned(),
            fields,
            others: schema.get("additionalProperties").map(|others| self.add(others)),
        })
    }
}

fn list(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
