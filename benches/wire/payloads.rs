//! Lifelike payloads and streams, from a seed.

use egoz_contracts::AskStreamEvent;
use egoz_contracts_diff::{Examples, Source};
use fastrand::Rng;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub struct Payloads {
    examples: Examples,
    random: Rng,
}

/// A token of model output: a few letters, and now and then something to escape.
fn token(random: &mut Rng) -> String {
    match random.u8(..25) {
        0 => ".\n\n".into(),
        1 => " \"café".into(),
        _ => " ".chars().chain((0..random.u8(1..9)).map(|_| random.lowercase())).collect(),
    }
}

/// Makes an example lifelike. With a `scale` above 1, outer arrays and long texts grow by it.
fn fill(value: &mut Value, key: &str, scale: usize, random: &mut Rng) {
    const LONG_TEXTS: [&str; 5] = ["content", "answer", "message", "notes", "customInstructions"];
    match value {
        Value::String(text) if text == "a" => {
            let tokens = if LONG_TEXTS.contains(&key) { 20 * scale } else { 3 };
            *text = (0..tokens).map(|_| token(random)).collect();
        }
        Value::Number(_) if key == "score" || key == "confidence" => *value = json!(random.f64()),
        Value::Number(_) => *value = json!(random.u8(1..=50)),
        Value::Array(items) => {
            *items = items.iter().cycle().take(scale).cloned().collect();
            items.iter_mut().for_each(|item| fill(item, "", 1, random));
        }
        Value::Object(map) => {
            map.iter_mut().for_each(|(key, member)| fill(member, key, scale, random))
        }
        _ => {}
    }
}

/// What the deltas of a stream hold.
#[derive(Clone, Copy, Debug)]
pub enum Answer {
    /// One English token.
    Prose,
    /// One to four Chinese characters.
    Chinese,
    /// A few bytes of source code, often with a quote or a line break.
    Code,
    /// Five to twenty tokens, as a server sends them that batches its writes.
    Batched,
}

impl Answer {
    pub const ALL: [Self; 4] = [Self::Prose, Self::Chinese, Self::Code, Self::Batched];

    fn delta(self, random: &mut Rng) -> String {
        const CODE: &str = include_str!("twin.rs");
        match self {
            Self::Prose => token(random),
            Self::Chinese => (0..random.u8(1..=4)).map(|_| random.char('一'..='龥')).collect(),
            Self::Code => {
                CODE.chars().skip(random.usize(..CODE.len() / 2)).take(random.usize(1..9)).collect()
            }
            Self::Batched => (0..random.u8(5..=20)).map(|_| token(random)).collect(),
        }
    }
}

impl Payloads {
    pub fn new() -> Self {
        let bundle = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas/bundle.json");
        let examples = Examples::new(&Source::open(bundle.as_ref()).unwrap()).unwrap();
        Self { examples, random: Rng::with_seed(1) }
    }

    /// A payload of the type `name` with every field filled in.
    pub fn of(&mut self, name: &str, scale: usize) -> Value {
        let mut payload = self.examples.payload(name, true).unwrap();
        fill(&mut payload, "", scale, &mut self.random);
        payload
    }

    /// The same from a newer server: the object and each of its rows have one unknown key.
    pub fn newer<T: Serialize + DeserializeOwned>(&mut self, name: &str, scale: usize) -> String {
        let mut payload = json!(T::deserialize(self.of(name, scale)).unwrap());
        let lists = payload.as_object_mut().unwrap().values_mut().filter_map(Value::as_array_mut);
        for row in lists.flatten().filter(|row| row.is_object()) {
            row["madeUp"] = self.random.u16(..).into();
        }
        payload["madeUp"] = token(&mut self.random).into();
        payload.to_string()
    }

    /// One whole answer: three events about routing and retrieval, the deltas, and `done`.
    pub fn turn(&mut self, answer: Answer, deltas: usize) -> Vec<AskStreamEvent> {
        let mut event = |name| self.of(&format!("AskStream{name}Event"), 1);
        let mut events =
            Vec::from(["Intent", "RagSearching", "RagRetrieved", "Done"].map(&mut event));
        let delta = |_| json!({"type": "delta", "content": answer.delta(&mut self.random)});
        events.splice(3..3, (0..deltas).map(delta));
        serde_json::from_value(events.into()).unwrap()
    }

    /// 2000 events, of which about 97% are deltas.
    pub fn stream(&mut self, answer: Answer) -> Vec<AskStreamEvent> {
        let others =
            ["Intent", "RagSearching", "RagRetrieved", "ToolCalling", "ToolResult", "Done"];
        let mut event = || match others.get(self.random.usize(..200)) {
            Some(name) => self.of(&format!("AskStream{name}Event"), 1),
            None => json!({"type": "delta", "content": answer.delta(&mut self.random)}),
        };
        (0..2000).map(|_| serde_json::from_value(event()).unwrap()).collect()
    }
}
