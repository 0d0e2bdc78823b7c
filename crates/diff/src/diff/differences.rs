//! What differs between the two shapes of one pair, at their top level.

use rustc_hash::FxHashSet;

use super::matching::{Alone, Matches};
use super::policy::{self, Rule};
use super::side::{Both, Side};
use super::walk::{PairId, Visit};
use super::wording;
use crate::shape::{Array, Atom, Atoms, Digest, Effect, Field, Key, Kind, Language};
use crate::shape::{Literal, Model, Object, ShapeId, Site, Tag, UncheckedId, tag_values};
use crate::support::shorten;

pub struct Difference {
    pub pair: PairId,
    pub rule: &'static Rule,
    pub terms: Both<String>,
    pub focus: Focus,
    /// With the rule's id and `sites`, this is the same wherever one edit shows up.
    pub subject: String,
    pub sites: Sites,
}

impl Difference {
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.sites.into_iter().flatten()
    }
}

/// Where each side writes the thing that differs, if it has it.
type Sites = Both<Option<Site>>;

/// The part of a pair that a difference is about.
pub enum Focus {
    /// These atoms of each union.
    Atoms(Both<Atoms>),
    Key(Key),
    OtherKeys,
    Length,
}

/// An unchecked construct that differs at a pair, so that nothing can be said of it.
pub struct UncheckedChange {
    pub pair: PairId,
    pub side: Side,
    pub construct: UncheckedId,
}

/// The values of two objects' other keys, if both refuse them or both give them a type.
pub fn comparable_rests(model: &Model, objects: Both<&Object>) -> Option<Both<ShapeId>> {
    let rests = Both { old: objects.old.rest?, new: objects.new.rest? };
    let refused = rests.map(|rest| model.shapes[rest].is_empty());
    (refused.old == refused.new).then_some(rests)
}

fn is_word(kind: &Kind) -> bool {
    matches!(kind, Kind::Literal(Literal::Text(_) | Literal::Number(_)))
}

/// Which atoms without a counterpart get a difference of their own. The rest share one.
struct Singled {
    null: bool,
    words: bool,
    variants: Both<bool>,
}

impl Singled {
    fn of(model: &Model, shapes: Both<ShapeId>, matches: &Matches) -> Self {
        let both_have = |test: fn(&Kind) -> bool| {
            shapes.all(|shape| model.atoms_of(*shape).any(|atom| test(&atom.kind)))
        };
        let is_open =
            |alone: &Alone| matches!(model.atoms[alone.atom].kind, Kind::Text(_) | Kind::Number(_));
        let both_have_objects = both_have(|kind| kind.object().is_some());
        Self {
            null: !shapes.any(|shape| model.atoms_of(*shape).any(Atom::is_unknown)),
            words: both_have(is_word) && !matches.alone.any(|alone| alone.iter().any(is_open)),
            // The last object of a union that lives on is a removed variant too.
            variants: Both {
                old: both_have_objects || !matches.matched.is_empty(),
                new: both_have_objects,
            },
        }
    }
}

impl Visit<'_> {
    fn add(
        &mut self,
        rule: &'static Rule,
        terms: Both<String>,
        focus: Focus,
        sites: Sites,
        subject: String,
    ) {
        let pair = self.pair;
        self.walk.differences.push(Difference { pair, rule, terms, focus, subject, sites });
    }

    /// Notes as changed each unchecked construct of `atom` that `is_changed` picks out.
    fn note_changed(&mut self, side: Side, atom: &Atom, is_changed: impl Fn(UncheckedId) -> bool) {
        for &construct in atom.unchecked.iter().filter(|construct| is_changed(**construct)) {
            self.walk.unchecked_changes.push(UncheckedChange { pair: self.pair, side, construct });
        }
    }

    /// Notes the differences that single atoms make, and gives the other atoms with no counterpart.
    pub fn of_unions(&mut self, shapes: Both<ShapeId>, mut matches: Matches) -> Both<Atoms> {
        let model = self.model;
        self.compare_unchecked(shapes, &matches);
        // An opaque type may be another spelling of whatever the other side has in its place.
        let is_opaque = |alone: &Alone| model.atoms[alone.atom].is_opaque();
        let has_opaque = matches.alone.as_ref().map(|alone| alone.iter().any(is_opaque));
        for side in Side::BOTH {
            matches.alone[side].retain(|alone| !has_opaque[side.other()] && !is_opaque(alone));
        }
        if matches.alone.all(Vec::is_empty) {
            return Both::default();
        }
        let singled = Singled::of(model, shapes, &matches);
        let mut others = Both::<Atoms>::default();
        for side in Side::BOTH {
            for alone in &matches.alone[side] {
                if !self.single_out(&singled, shapes, side, alone) {
                    others[side].push(alone.atom);
                }
            }
        }
        others
    }

    /// Notes that the `others` make one side take a value that the other refuses.
    pub fn of_types(&mut self, shapes: Both<ShapeId>, others: Both<Atoms>) {
        let terms = shapes.map(|shape| wording::describe(self.model, shape));
        let sites = others.as_ref().map(|atoms| Some(self.model.atoms[*atoms.first()?].site));
        let is_emptied = self.model.shapes[shapes.new].is_empty();
        let rule = if is_emptied { &policy::TYPE_EMPTIED } else { &policy::TYPE_CHANGED };
        self.add(rule, terms, Focus::Atoms(others), sites, String::new());
    }

    /// Notes each unchecked construct that its atom's counterpart lacks. An atom with no
    /// counterpart is a difference itself. Its constructs have changed if they are all there is to
    /// it, or are nowhere on the other side.
    fn compare_unchecked(&mut self, shapes: Both<ShapeId>, matches: &Matches) {
        let model = self.model;
        let digest = |construct: UncheckedId| model.unchecked[construct].digest;
        for side in Side::BOTH {
            for matched in &matches.matched {
                let theirs = &model.atoms[matched[side.other()]].unchecked;
                self.note_changed(side, &model.atoms[matched[side]], |own| {
                    theirs.iter().all(|it| digest(*it) != digest(own))
                });
            }
            let theirs = model.atoms_of(shapes[side.other()]).flat_map(|atom| &atom.unchecked);
            let theirs: FxHashSet<Digest> = theirs.map(|construct| digest(*construct)).collect();
            for atom in matches.alone[side].iter().map(|alone| &model.atoms[alone.atom]) {
                self.note_changed(side, atom, |own| {
                    atom.is_opaque() || !theirs.contains(&digest(own))
                });
            }
        }
    }

    /// Gives null, a word or a variant a difference of its own, and says whether it did.
    fn single_out(
        &mut self,
        singled: &Singled,
        shapes: Both<ShapeId>,
        side: Side,
        alone: &Alone,
    ) -> bool {
        let model = self.model;
        let atom = &model.atoms[alone.atom];
        let (rules, term) = match &atom.kind {
            Kind::Literal(Literal::Null) if singled.null => {
                let is_emptied = model.shapes[shapes.new].is_empty();
                let old = if is_emptied { &policy::NULL_EMPTIED } else { &policy::NULL_REMOVED };
                (Both { old, new: &policy::NULL_ADDED }, String::new())
            }
            Kind::Literal(word) if singled.words && is_word(&atom.kind) => {
                (Both { old: &policy::WORD_REMOVED, new: &policy::WORD_ADDED }, word.to_string())
            }
            Kind::Object(object) if singled.variants[side] => {
                let is_skipped = side == Side::New
                    && alone.tags.first().is_some_and(|tag| is_skipped(model, shapes.old, tag));
                let added =
                    if is_skipped { &policy::TAGGED_VARIANT_ADDED } else { &policy::VARIANT_ADDED };
                let term = wording::variant(model, atom.site, object, &alone.tags);
                (Both { old: &policy::VARIANT_REMOVED, new: added }, term)
            }
            _ => return false,
        };
        let terms = Both::only(side, shorten(&term, 200));
        let subject = atom.kind.object().map_or(term, |it| wording::fixed_fields(model, it));
        let focus = Focus::Atoms(Both::only(side, Atoms::from([alone.atom])));
        self.add(rules[side], terms, focus, Both::only(side, Some(atom.site)), subject);
        true
    }

    pub fn of_objects(&mut self, objects: Both<&Object>, atoms: Both<&Atom>) {
        let model = self.model;
        // In TypeScript, neither `key?: never` nor a new method adds a key.
        let languages = self.walk.languages;
        let is_function = |it: &UncheckedId| model.unchecked[*it].effect == Effect::Function;
        let is_never_sent = |field: &Field, side: Side| {
            let is_new_method =
                |atom: &Atom| side == Side::New && atom.unchecked.iter().any(is_function);
            let is_empty = !field.required && model.atoms_of(field.shape).all(is_new_method);
            is_empty && languages[side] != Language::Schema && objects[side.other()].rest.is_none()
        };
        // A schema cannot declare a key that must be set but may be `undefined`.
        let is_now_set = |old: &Field, new: &Field| {
            new.must_be_set
                && !old.must_be_set
                && !old.required
                && languages.old != Language::Schema
        };
        let mut keys_differ = false;
        for shared in objects.old.beside(objects.new) {
            let key = &shared.into_left().key;
            let (old, new) = shared.left_and_right();
            let fields = Both { old, new };
            let rule = match fields {
                Both { old: Some(old), new: None } if is_never_sent(old, Side::Old) => continue,
                Both { old: None, new: Some(new) } if is_never_sent(new, Side::New) => continue,
                Both { new: None, .. } => &policy::FIELD_REMOVED,
                Both { old: None, new: Some(new) } if new.required => &policy::REQUIRED_FIELD_ADDED,
                Both { old: None, new: Some(new) } if new.must_be_set => {
                    &policy::UNKNOWN_FIELD_ADDED
                }
                Both { old: None, .. } => &policy::OPTIONAL_FIELD_ADDED,
                Both { old: Some(old), new: Some(new) }
                    if old.required == new.required && !is_now_set(old, new) =>
                {
                    continue;
                }
                Both { new: Some(new), .. } if new.required => &policy::FIELD_REQUIRED,
                Both { old: Some(old), new: Some(new) } if is_now_set(old, new) => {
                    &policy::UNKNOWN_FIELD_REQUIRED
                }
                _ => &policy::FIELD_OPTIONAL,
            };
            keys_differ |= fields.any(Option::is_none);
            let sites = fields.map(|field| field.map(|field| field.site));
            self.add(rule, Both::default(), Focus::Key(key.clone()), sites, key.to_string());
        }
        // A limit that is not modelled may have something to say about that very key.
        let is_limit = |it: UncheckedId| model.unchecked[it].effect != Effect::Annotates;
        for side in Side::BOTH.into_iter().filter(|_| keys_differ) {
            self.note_changed(side, atoms[side], is_limit);
        }
        if objects.any(|it| it.rest.is_some()) && comparable_rests(model, objects).is_none() {
            let were_sent = objects.old.rest.is_some_and(|it| !model.shapes[it].is_empty());
            let rule =
                if were_sent { &policy::OTHER_KEYS_REMOVED } else { &policy::OTHER_KEYS_CHANGED };
            let terms = objects.map(|object| wording::other_keys(model, object.rest));
            self.add(rule, terms, Focus::OtherKeys, atoms.map(|it| Some(it.site)), String::new());
        }
    }

    pub fn of_arrays(&mut self, arrays: Both<&Array>, atoms: Both<&Atom>) {
        let lengths = arrays.map(|array| array.min..=array.max);
        let is_unsaid = |side: Side| arrays[side].soft && lengths[side.other()] == (0..=usize::MAX);
        if lengths.old != lengths.new && !Side::BOTH.into_iter().any(is_unsaid) {
            let terms = arrays.map(|array| wording::count(array.min, array.max));
            let sites = atoms.map(|atom| Some(atom.site));
            self.add(&policy::LENGTH_CHANGED, terms, Focus::Length, sites, String::new());
        }
    }
}

/// Whether readers of the `old` union skip a variant with this tag: they tell several variants
/// apart by its key, and do not know its value.
fn is_skipped(model: &Model, old: ShapeId, tag: &Tag) -> bool {
    let atoms = model.shapes[old].iter();
    let mut known = atoms.filter_map(|atom| tag_values(model, *atom, &tag.key)).flatten();
    let Some(first) = known.next() else { return false };
    known.clone().any(|value| value != first)
        && known.chain([first]).all(|value| *value != tag.value)
}
