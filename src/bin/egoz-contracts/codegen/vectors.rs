//! `schemas/vectors/`: conformance vectors in the layout of the JSON Schema Test Suite.
//!
//! One vector to a line keeps the files small and their diffs readable. A line is serialized on its
//! own first, as a `RawValue`, which the pretty printer then leaves as it is.

use std::io;

use egoz_contracts::registry::Entry;
use egoz_contracts_diff::Vector;
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::schemas::{Definitions, is_published, undocument};
use super::{Files, MARK};
use crate::error::{Error, Result};

/// The vectors of one type.
#[derive(Serialize)]
struct Group {
    description: &'static str,
    comment: &'static str,
    schema: Box<RawValue>,
    tests: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Test {
    description: String,
    valid: bool,
    data: Box<RawValue>,
}

pub fn files(definitions: &Definitions) -> Result<Files> {
    let mut examples = super::own_examples()?;
    let is_inline = |name: &str| !is_published(name);
    let mut files = Files::new();
    for (module, mut entries) in Entry::by_module() {
        entries.retain(|entry| entry.published);
        if entries.is_empty() {
            continue;
        }
        let path = format!("schemas/vectors/{module}.json");
        let unwritable = |cause| Error::at(path.as_ref(), cause);
        let mut groups = Vec::new();
        for entry in entries {
            let schema = definitions.standalone(entry.name);
            let mut vectors = examples.vectors(entry.name, &is_inline)?;
            // A name for a bare string has no field or word to try.
            if !vectors.iter().any(|vector| vector.valid) {
                let data = examples.payload(entry.name, false)?;
                let description = "the smallest payload".into();
                vectors.insert(0, Vector { description, valid: true, data });
            }
            groups.push(group(entry.name, schema, vectors).map_err(unwritable)?);
        }
        let text = serde_json::to_string_pretty(&groups).map_err(unwritable)?;
        files.insert(path, text + "\n");
    }
    Ok(files)
}

fn group(name: &'static str, mut schema: Value, vectors: Vec<Vector>) -> serde_json::Result<Group> {
    undocument(&mut schema);
    let tests = vectors.into_iter().map(line).collect::<serde_json::Result<_>>()?;
    Ok(Group { description: name, comment: MARK, schema: compact(schema)?, tests })
}

/// The same text whether or not serde_json has `preserve_order` on.
fn compact(mut value: Value) -> serde_json::Result<Box<RawValue>> {
    value.sort_all_objects();
    to_raw_value(&value)
}

fn line(Vector { description, valid, data }: Vector) -> serde_json::Result<Box<RawValue>> {
    let test = Test { description, valid, data: compact(data)? };
    let mut bytes = Vec::new();
    test.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Spaced))?;
    serde_json::from_slice(&bytes)
}

/// Writes an object on one line, with a space after each `:` and `,`.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_object_key<W>(&mut self, out: &mut W, first: bool) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
