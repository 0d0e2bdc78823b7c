//! Random contracts for the mutation tests, and the edits that change what they mean.
//!
//! The right verdict on each edit is worked out here, from the rules in `docs/diff.md` alone.

use std::collections::BTreeSet;

use fastrand::Rng;

/// How many files the types are spread over.
pub const FILES: usize = 5;
/// The names that no other type holds. All but the last two say which way they travel.
const TOP_NAMES: [&str; 9] = [
    "AskBody",
    "SaveBody",
    "DropBody",
    "NoteWire",
    "UserWire",
    "ListResponseData",
    "FeedEvent",
    "Preview",
    "Settings",
];
/// How many more types there are, for those and each other to hold.
const PARTS: usize = 24;

#[derive(Clone)]
pub struct Contract {
    pub types: Vec<Type>,
}

#[derive(Clone)]
pub struct Type {
    pub name: String,
    pub file: usize,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    Object(Vec<Field>),
    Words(Vec<String>),
    Union(Vec<Variant>),
}

#[derive(Clone)]
pub struct Variant {
    pub tag: String,
    pub fields: Vec<Field>,
}

#[derive(Clone)]
pub struct Field {
    pub key: String,
    pub is_required: bool,
    pub holder: Holder,
    pub item: Item,
}

/// How a field holds its item.
#[derive(Clone, Copy)]
pub enum Holder {
    Itself,
    List,
    Map,
}

#[derive(Clone)]
pub enum Item {
    Scalar(Scalar),
    /// Another type of the contract.
    Named(String),
    /// The construct at this index of the language's list of those that are hard to model.
    Hard(usize),
}

#[derive(Clone)]
pub struct Scalar {
    /// As TypeScript and JSON Schema both call it.
    pub kind: &'static str,
    pub is_nullable: bool,
    /// The largest number or the longest string, which only a schema can say.
    pub limit: u32,
}

impl Field {
    fn scalar(key: &str, is_required: bool) -> Self {
        let scalar = Scalar { kind: "string", is_nullable: false, limit: 50 };
        Self { key: key.into(), is_required, holder: Holder::Itself, item: Item::Scalar(scalar) }
    }

    fn random(key: String, item: Item, random: &mut Rng) -> Self {
        let holders = [Holder::Itself, Holder::Itself, Holder::List, Holder::Map];
        Self { key, is_required: random.bool(), holder: random.choice(holders).unwrap(), item }
    }
}

fn random_fields(random: &mut Rng) -> Vec<Field> {
    let mut fields = Vec::new();
    for number in 0..random.usize(2..6) {
        let kind = random.choice(["string", "number", "boolean"]).unwrap();
        let scalar = Scalar { kind, is_nullable: random.bool(), limit: random.u32(5..50) };
        fields.push(Field::random(format!("field{number}"), Item::Scalar(scalar), random));
    }
    fields
}

fn random_body(random: &mut Rng, may_be_words: bool) -> Body {
    let names = Vec::from_iter((0..random.usize(3..6)).map(|number| format!("word{number}")));
    match random.u8(..5) {
        0 if may_be_words => Body::Words(names),
        1 => {
            let variant = |tag| Variant { tag, fields: random_fields(random) };
            Body::Union(names.into_iter().map(variant).collect())
        }
        _ => Body::Object(random_fields(random)),
    }
}

impl Type {
    /// The fields of the object, or of each variant.
    pub fn field_lists(&mut self) -> Vec<&mut Vec<Field>> {
        match &mut self.body {
            Body::Object(fields) => vec![fields],
            Body::Words(_) => Vec::new(),
            Body::Union(variants) => variants.iter_mut().map(|it| &mut it.fields).collect(),
        }
    }

    pub fn fields(&self) -> Vec<&Field> {
        match &self.body {
            Body::Object(fields) => fields.iter().collect(),
            Body::Words(_) => Vec::new(),
            Body::Union(variants) => variants.iter().flat_map(|it| &it.fields).collect(),
        }
    }

    /// The names of the types that it holds directly.
    pub fn held(&self) -> Vec<&str> {
        let names = self.fields().into_iter().filter_map(|field| match &field.item {
            Item::Named(name) => Some(name.as_str()),
            _ => None,
        });
        names.collect()
    }
}

/// Which of the top types reach a type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Role {
    request: bool,
    response: bool,
    undirected: bool,
}

impl Contract {
    /// A contract that has a field for each of the `hard` constructs.
    pub fn random(random: &mut Rng, hard: &[usize]) -> Self {
        let mut contract = Self { types: Vec::new() };
        for name in TOP_NAMES {
            let body = random_body(random, false);
            contract.types.push(Type { name: name.into(), file: random.usize(..FILES), body });
        }
        for number in 0..PARTS {
            let name = format!("Part{number}");
            for holder in 0..random.usize(1..=2) {
                contract.add_field(
                    format!("part{number}_{holder}"),
                    Item::Named(name.clone()),
                    random,
                );
            }
            let mut part =
                Type { name, file: random.usize(..FILES), body: random_body(random, true) };
            if let Body::Object(fields) = &mut part.body
                && random.u8(..4) == 0
            {
                let item = Item::Named(part.name.clone());
                fields.push(Field {
                    item,
                    holder: Holder::List,
                    ..Field::scalar("children", true)
                });
            }
            contract.types.push(part);
        }
        for index in hard {
            contract.add_field(format!("hard{index}"), Item::Hard(*index), random);
        }
        contract
    }

    fn add_field(&mut self, key: String, item: Item, random: &mut Rng) {
        let lists = Vec::from_iter(self.types.iter_mut().flat_map(Type::field_lists));
        random.choice(lists).unwrap().push(Field::random(key, item, random));
    }

    pub fn named(&self, name: &str) -> &Type {
        self.types.iter().find(|it| it.name == name).unwrap()
    }

    fn reaches(&self, from: &str, target: &str) -> bool {
        let mut seen = BTreeSet::new();
        let mut todo = vec![from];
        while let Some(name) = todo.pop() {
            if seen.insert(name) {
                todo.extend(self.named(name).held());
            }
        }
        seen.contains(target)
    }

    pub fn role(&self, name: &str) -> Role {
        let is_reached_from = |endings: &[&str]| {
            let mut tops =
                TOP_NAMES.iter().filter(|top| endings.iter().any(|it| top.ends_with(it)));
            tops.any(|top| self.reaches(top, name))
        };
        Role {
            request: is_reached_from(&["Body"]),
            response: is_reached_from(&["Wire", "ResponseData", "Event"]),
            undirected: is_reached_from(&["Preview", "Settings"]),
        }
    }

    /// Puts types, fields, words and variants in another order, which means nothing.
    pub fn shuffle(&mut self, random: &mut Rng) {
        random.shuffle(&mut self.types);
        for item in &mut self.types {
            item.field_lists().into_iter().for_each(|fields| random.shuffle(fields));
            match &mut item.body {
                Body::Object(_) => {}
                Body::Words(words) => random.shuffle(words),
                Body::Union(variants) => random.shuffle(variants),
            }
        }
    }
}

/// An edit to one type.
#[derive(Debug, Clone, Copy)]
pub enum Edit {
    AddOptionalField,
    AddRequiredField,
    RemoveField,
    RenameField,
    MakeRequired,
    MakeOptional,
    AllowNull,
    RefuseNull,
    ChangeKind,
    AddWord,
    RemoveWord,
    AddVariant,
    RemoveVariant,
    RenameVariant,
    RaiseLimit,
    LowerLimit,
}

impl Edit {
    /// The edits that both languages can express.
    pub const OF_SHAPE: [Self; 14] = [
        Self::AddOptionalField,
        Self::AddRequiredField,
        Self::RemoveField,
        Self::RenameField,
        Self::MakeRequired,
        Self::MakeOptional,
        Self::AllowNull,
        Self::RefuseNull,
        Self::ChangeKind,
        Self::AddWord,
        Self::RemoveWord,
        Self::AddVariant,
        Self::RemoveVariant,
        Self::RenameVariant,
    ];

    pub fn breaks(self, role: Role) -> bool {
        match self {
            Self::AddOptionalField | Self::AddVariant => false,
            Self::RemoveField | Self::RenameField | Self::ChangeKind => true,
            Self::RemoveVariant | Self::RenameVariant => true,
            // Only the old side sends something, which a new server refuses.
            Self::AddRequiredField
            | Self::MakeRequired
            | Self::RefuseNull
            | Self::RemoveWord
            | Self::LowerLimit => role.request || role.undirected,
            // Only the new side sends something, which an old client refuses.
            Self::MakeOptional | Self::AllowNull | Self::AddWord | Self::RaiseLimit => {
                role.response || role.undirected
            }
        }
    }

    /// Makes the edit at a random place in `target`, and says whether there was one for it.
    pub fn apply(self, target: &mut Type, random: &mut Rng) -> bool {
        match (self, &mut target.body) {
            (Self::AddWord, Body::Words(words)) => words.push("added".into()),
            (Self::RemoveWord, Body::Words(words)) => drop(words.pop()),
            (Self::AddVariant, Body::Union(variants)) => {
                variants.push(Variant { tag: "added".into(), fields: random_fields(random) });
            }
            (Self::RemoveVariant, Body::Union(variants)) => drop(variants.pop()),
            (Self::RenameVariant, Body::Union(variants)) => variants[0].tag = "renamed".into(),
            _ => {
                let Some(fields) = random.choice(target.field_lists()) else { return false };
                let mut order = Vec::from_iter(0..fields.len());
                random.shuffle(&mut order);
                return order.into_iter().any(|at| self.apply_to_field(fields, at));
            }
        }
        true
    }

    fn apply_to_field(self, fields: &mut Vec<Field>, at: usize) -> bool {
        let field = &mut fields[at];
        let Item::Scalar(scalar) = &mut field.item else { return false };
        match self {
            Self::AddOptionalField => fields.insert(at, Field::scalar("added", false)),
            Self::AddRequiredField => fields.insert(at, Field::scalar("added", true)),
            Self::RemoveField => drop(fields.remove(at)),
            Self::RenameField => field.key = "renamed".into(),
            Self::MakeRequired if !field.is_required => field.is_required = true,
            Self::MakeOptional if field.is_required => field.is_required = false,
            Self::AllowNull if !scalar.is_nullable => scalar.is_nullable = true,
            Self::RefuseNull if scalar.is_nullable => scalar.is_nullable = false,
            Self::ChangeKind if scalar.kind != "string" => scalar.kind = "string",
            Self::RaiseLimit if scalar.kind != "boolean" => scalar.limit += 1,
            Self::LowerLimit if scalar.kind != "boolean" => scalar.limit -= 1,
            _ => return false,
        }
        true
    }
}
