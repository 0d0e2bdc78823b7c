//! Shapes in plain words, for the messages that `policy` puts them in.

use crate::shape::{Kind, Literal, Model, Object, Range, ShapeId, Site, Tag};
use crate::support::shorten;

pub fn describe(model: &Model, shape: ShapeId) -> String {
    shorten(&nested(model, shape, 2), 200)
}

fn nested(model: &Model, shape: ShapeId, depth: u8) -> String {
    let mut parts =
        Vec::from_iter(model.atoms_of(shape).take(12).map(|atom| kind(model, &atom.kind, depth)));
    let position = |word| parts.iter().position(|part| part == word);
    if let Some((first, second)) = position("true").zip(position("false")) {
        parts[first] = "boolean".into();
        parts.remove(second);
    }
    parts.dedup();
    if parts.is_empty() { "nothing".into() } else { parts.join(" or ") }
}

fn kind(model: &Model, kind: &Kind, depth: u8) -> String {
    let of = |container: &str, shape: ShapeId| match depth.checked_sub(1) {
        Some(depth) if model.shapes[shape].len() > 1 => {
            format!("{container} of ({})", nested(model, shape, depth))
        }
        Some(depth) => format!("{container} of {}", nested(model, shape, depth)),
        None => container.to_owned(),
    };
    match kind {
        Kind::Unknown | Kind::Dropped | Kind::NonNull => "anything".into(),
        Kind::Literal(literal) => literal.to_string(),
        Kind::Text(text) => {
            let name =
                text.format.map_or("string".into(), |format| format!("{} string", format.name));
            if (text.min, text.max) == (0, usize::MAX) {
                name
            } else {
                format!("{name} of {} characters", count(text.min, text.max))
            }
        }
        Kind::Number(range) => number(range),
        Kind::Array(array) if array.prefix.is_empty() => of("array", array.rest),
        Kind::Array(_) => "tuple".into(),
        Kind::Object(Object { fields, rest: Some(rest) }) if fields.is_empty() => of("map", *rest),
        Kind::Object(_) => "object".into(),
    }
}

fn number(range: &Range) -> String {
    let lower = bound(range.min, "from", range.min.next_down(), "above");
    let upper = bound(range.max, "up to", range.max.next_up(), "below");
    format!("{}number{lower}{upper}", if range.whole { "whole " } else { "" })
}

/// An exclusive bound is held as the last double inside, so the first outside may read better.
fn bound(inside: f64, inclusive: &str, outside: f64, exclusive: &str) -> String {
    if inside.abs() == f64::MAX {
        return String::new();
    }
    let inside = Literal::Number(inside);
    let outside = Literal::Number(outside + 0.0);
    if outside.size() + 4 < inside.size() {
        format!(" {exclusive} {outside}")
    } else {
        format!(" {inclusive} {inside}")
    }
}

pub fn count(min: usize, max: usize) -> String {
    match (min, max) {
        (0, usize::MAX) => "any number of".into(),
        (_, usize::MAX) => format!("at least {min}"),
        _ if min == max => min.to_string(),
        _ => format!("{min} to {max}"),
    }
}

pub fn other_keys(model: &Model, rest: Option<ShapeId>) -> String {
    match rest {
        None => "ignored".into(),
        Some(rest) if model.shapes[rest].is_empty() => "rejected".into(),
        Some(rest) => format!("read as {}", describe(model, rest)),
    }
}

/// The fields of an object that have one possible value, such as `type "done"`.
pub fn fixed_fields(model: &Model, object: &Object) -> String {
    let required = object.fields.iter().filter(|field| field.required);
    let fixed = required.filter_map(|field| match model.literals(field.shape)?[..] {
        [value] => Some(format!("{} {value}", field.key)),
        _ => None,
    });
    Vec::from_iter(fixed).join(" and ")
}

pub fn variant(model: &Model, site: Site, object: &Object, tags: &[Tag]) -> String {
    if !tags.is_empty() {
        let tags = Vec::from_iter(tags.iter().map(|tag| format!("{} {}", tag.key, tag.value)));
        return format!("the variant with {}", tags.join(" and "));
    }
    let keys = Vec::from_iter(object.fields.iter().map(|field| field.key.as_str()));
    format!(
        "an object {{{}}} declared in {}",
        shorten(&keys.join(", "), 60),
        model.owners[site.owner].name
    )
}
