//! Finding the smallest payload that one shape sends and some others all refuse: it *escapes* them.
//!
//! A scalar has a few values worth trying, and `members` fills arrays and objects. A recursive
//! shape meets its own question on the way down, so the search repeats until no answer improves.

use std::collections::BTreeMap;

use itertools::Itertools;
use oxc_index::IndexVec;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::assume::{Assume, admits_long_text};
use super::payloads::{Body, Payload, PayloadId};
use crate::shape::{Atom, AtomId, Budget, EVERY_KIND, Kind, Literal, Model, Range, ShapeId};
use crate::shape::{Digest, Strings, deep};
use crate::support::Result;

/// The length from which a string is described, and not built.
pub(super) const LONG_TEXT: usize = 256;

/// The smallest payload that answers a question, if any does.
pub type Best = Result<Option<PayloadId>>;

pub struct Search {
    pub(super) assume: Assume,
    pub(super) budget: Budget,
    pub(super) payloads: IndexVec<PayloadId, Payload>,
    /// Whether a shape takes an array or an object.
    pub(super) verdicts: FxHashMap<(PayloadId, ShapeId), bool>,
    pub(super) narrowing: Option<Narrowing>,
    /// The fewest letters that a free string gets.
    letters: usize,
    answers: BTreeMap<Question, Answer>,
    round: Round,
}

/// The shapes and atoms at the end of the model that were made for one search only.
#[derive(Clone)]
pub struct Narrowing {
    pub first_shape: ShapeId,
    pub first_atom: AtomId,
    /// Those of the shapes that leave out the values of another shape, each with that one.
    pub exceptions: Vec<(ShapeId, ShapeId)>,
}

/// Which is the best payload of a container that escapes all of some readers?
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    atom: AtomId,
    readers: Vec<ShapeId>,
}

#[derive(Default)]
struct Answer {
    best: Option<PayloadId>,
    /// The last round that worked on it.
    round: usize,
    is_busy: bool,
    is_final: bool,
}

#[derive(Default)]
struct Round {
    number: usize,
    asked: Vec<Question>,
    met_cycle: bool,
    improved: bool,
}

/// What a payload is made for: one atom, and the readers that it has to escape.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal<'a> {
    /// The atom's unchecked constructs, and whether they may refuse it.
    pub passes: Digest,
    pub is_limited: bool,
    pub readers: &'a [&'a Atom],
}

impl Search {
    pub fn new(model: &Model, assume: Assume, letters: usize) -> Self {
        Self {
            assume,
            budget: Budget::for_comparing(model),
            payloads: IndexVec::new(),
            verdicts: FxHashMap::default(),
            narrowing: None,
            letters,
            answers: BTreeMap::new(),
            round: Round::default(),
        }
    }

    /// The smallest payload that `sender` sends and every one of `readers` refuses.
    pub fn smallest(&mut self, model: &Model, sender: ShapeId, readers: &[ShapeId]) -> Best {
        loop {
            self.round = Round { number: self.round.number + 1, ..Round::default() };
            let best = self.escape(model, sender, readers)?;
            if !(self.round.met_cycle && self.round.improved) {
                for question in std::mem::take(&mut self.round.asked) {
                    self.answers.entry(question).or_default().is_final = true;
                }
                return Ok(best);
            }
        }
    }

    /// The same for a narrowed sender. Nothing is remembered of it, so the model can drop it.
    pub fn smallest_narrowed(
        &mut self,
        model: &Model,
        narrowing: &Narrowing,
        sender: ShapeId,
        reader: ShapeId,
    ) -> Best {
        self.narrowing = Some(narrowing.clone());
        let best = self.smallest(model, sender, &[reader]);
        self.narrowing = None;
        self.answers.split_off(&Question { atom: narrowing.first_atom, readers: Vec::new() });
        best
    }

    /// Whether a reader of `shape` takes `value`.
    pub fn accepts_json(&mut self, model: &Model, value: &Value, shape: ShapeId) -> Result<bool> {
        let payload = self.import(value);
        self.accepts(model, payload, shape)
    }

    pub(super) fn escape(&mut self, model: &Model, sender: ShapeId, readers: &[ShapeId]) -> Best {
        let exceptions = self.narrowing.iter().flat_map(|narrowing| &narrowing.exceptions);
        let excepted = exceptions.filter(|(shape, _)| *shape == sender).map(|(_, other)| other);
        let readers = readers.iter().chain(excepted).copied().sorted().dedup().collect_vec();

        let mut best = None;
        for &atom in &model.shapes[sender] {
            let found = match &model.atoms[atom].kind {
                Kind::Literal(value) if self.is_unbeaten_by(value.size(), best) => None,
                Kind::Array(_) | Kind::Object(_) | Kind::Unknown => {
                    self.answer(model, Question { atom, readers: readers.clone() })?
                }
                _ => self.work_out(model, &model.atoms[atom], &readers)?,
            };
            best = self.better(found, best);
        }
        Ok(best)
    }

    fn better(&self, new: Option<PayloadId>, best: Option<PayloadId>) -> Option<PayloadId> {
        new.filter(|new| self.beats(*new, best)).or(best)
    }

    /// The best payload known for an atom, worked out at most once in each round.
    fn answer(&mut self, model: &Model, question: Question) -> Best {
        let answer = self.answers.entry(question.clone()).or_default();
        let known = answer.best;
        if answer.is_final || answer.round == self.round.number {
            self.round.met_cycle |= answer.is_busy;
            return Ok(known);
        }
        answer.round = self.round.number;
        answer.is_busy = true;
        let found = deep(|| self.work_out(model, &model.atoms[question.atom], &question.readers))?;
        let best = self.better(found, known);
        self.round.improved |= best != known;
        let answer = Answer { best, round: self.round.number, ..Answer::default() };
        self.answers.insert(question.clone(), answer);
        self.round.asked.push(question);
        Ok(best)
    }

    fn work_out(&mut self, model: &Model, atom: &Atom, readers: &[ShapeId]) -> Best {
        let mut readers = Vec::from_iter(readers.iter().flat_map(|shape| model.atoms_of(*shape)));
        self.budget.spend(1 + readers.len())?;
        let passes = model.unchecked_digest(atom);
        readers.retain(|reader| self.assume.lets_through(model, reader, passes));
        if readers.iter().any(|reader| matches!(reader.kind, Kind::Unknown)) {
            return Ok(None);
        }
        let goal = Goal { passes, is_limited: model.is_limited(atom), readers: &readers };
        if !matches!(atom.kind, Kind::Unknown) {
            return self.escape_kind(model, &atom.kind, goal);
        }
        if goal.is_limited {
            let escapes = readers.is_empty() || self.assume == Assume::Strict;
            return Ok(escapes.then(|| self.add_payload(Body::Opaque, goal)));
        }
        let mut best = None;
        for each in model.atoms_of(EVERY_KIND) {
            let found = self.escape_kind(model, &each.kind, goal)?;
            best = self.better(found, best);
        }
        Ok(best)
    }

    fn escape_kind(&mut self, model: &Model, kind: &Kind, goal: Goal<'_>) -> Best {
        let readers = goal.readers;
        let is_strict = self.assume == Assume::Strict;
        let body = match kind {
            Kind::Text(it) if it.soft && is_strict => self.escape_text(&Strings::ANY, readers),
            Kind::Number(it) if it.soft && is_strict => escape_number(&Range::ANY, readers),
            Kind::Literal(value) => escapes(value, readers).then(|| Body::Literal(value.clone())),
            Kind::Text(text) => self.escape_text(text, readers),
            Kind::Number(range) => escape_number(range, readers),
            Kind::Array(array) => return self.escape_array(model, array, goal),
            Kind::Object(object) => return self.escape_object(model, object, goal),
            Kind::Unknown | Kind::Dropped | Kind::NonNull => None,
        };
        Ok(body.map(|body| self.add_payload(body, goal)))
    }

    fn escape_text(&self, text: &Strings, readers: &[&Atom]) -> Option<Body> {
        let short = |word: &str| {
            let value = Literal::Text(word.into());
            (text.admits(word) && escapes(&value, readers)).then_some(Body::Literal(value))
        };
        if let Some(body) = text.format.map(|format| format.sample).and_then(short) {
            return Some(body);
        }
        let too_long = readers.iter().filter_map(|reader| match reader.kind {
            Kind::Text(text) if !text.soft => text.max.checked_add(1),
            _ => None,
        });
        let text = Strings { min: text.min.max(self.letters.min(text.max)), ..*text };
        // The shortest lengths, and the first that is too long for each reader.
        let lengths = [text.min, text.min + 1].into_iter().chain(too_long);
        lengths.filter(|length| (text.min..=text.max).contains(length)).sorted().find_map(
            |length| {
                if length <= LONG_TEXT {
                    // One more word than there are readers gets past all their literals.
                    let mut words = (0..=readers.len()).map_while(|n| text.nth(n, length));
                    return words.find_map(|word| short(&word));
                }
                let is_taken =
                    readers.iter().any(|reader| admits_long_text(&reader.kind, &text, length));
                (text.nth(0, 0).is_some() && !is_taken).then_some(Body::LongText { text, length })
            },
        )
    }
}

fn escapes(value: &Literal, readers: &[&Atom]) -> bool {
    !readers.iter().any(|reader| reader.kind.admits(value))
}

fn escape_number(range: &Range, readers: &[&Atom]) -> Option<Body> {
    // Nearly every question is for any number at all.
    if readers.is_empty() && range.admits(0.0) {
        return Some(Body::Literal(Literal::Number(0.0)));
    }
    let mut edges = Vec::new();
    for reader in readers {
        match reader.kind {
            Kind::Number(range) => edges.extend([range.min, range.max]),
            Kind::Literal(Literal::Number(number)) => edges.push(number),
            _ => {}
        }
    }
    let mut candidates = range.candidates(edges).into_iter().map(Literal::Number);
    candidates.find(|value| escapes(value, readers)).map(Body::Literal)
}
