//! Questions about upstream's types that look through their names.

use egoz_contracts_diff::declarations::{Declaration, Declarations, Member, Type};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub struct Upstream<'a>(pub &'a Declarations);

/// A kind of JSON value.
#[derive(Clone, Copy, PartialEq)]
pub enum JsonKind {
    Text,
    Number,
    Flag,
    List,
    Object,
}

impl<'a> Upstream<'a> {
    pub fn named(self, name: &str) -> Option<&'a Declaration> {
        self.0.types.iter().find(|declaration| declaration.name == name)
    }

    /// What `ty` stands for, if it is a name. A generic's parameters stay as they are.
    pub fn resolve(self, ty: &'a Type) -> &'a Type {
        let target = |ty: &&Type| match ty {
            Type::Named { name, .. } => self.named(name).map(|declaration| &declaration.ty),
            _ => None,
        };
        std::iter::successors(Some(ty), target).take(self.0.types.len() + 1).last().unwrap_or(ty)
    }

    /// The members of a union and of each union that it names, or else `ty` alone.
    pub fn leaves(self, ty: &'a Type) -> Vec<&'a Type> {
        match self.resolve(ty) {
            Type::Union(parts) => parts.iter().flat_map(|part| self.leaves(part)).collect(),
            _ => vec![ty],
        }
    }

    pub fn literal(self, ty: &'a Type) -> Option<&'a Value> {
        if let Type::Literal { value, .. } = self.resolve(ty) { Some(value) } else { None }
    }

    pub fn is_nullable(self, ty: &'a Type) -> bool {
        self.leaves(ty).into_iter().any(|leaf| self.literal(leaf) == Some(&Value::Null))
    }

    /// `ty` less null, with as many of its names as that leaves.
    pub fn not_null(self, ty: &'a Type) -> Type {
        fn parts<'a>(upstream: Upstream<'a>, ty: &'a Type) -> Vec<&'a Type> {
            match upstream.resolve(ty) {
                _ if !upstream.is_nullable(ty) => vec![ty],
                Type::Union(all) => all.iter().flat_map(|it| parts(upstream, it)).collect(),
                _ => Vec::new(),
            }
        }
        union_of(&parts(self, ty))
    }

    pub fn members(self, ty: &'a Type) -> Option<&'a [Member]> {
        if let Type::Object { members, .. } = self.resolve(ty) { Some(members) } else { None }
    }

    /// The one value that an object always has under `key`.
    pub fn tag(self, object: &'a Type, key: &str) -> Option<&'a Value> {
        let member = self.members(object)?.iter().find(|it| it.key == key && !it.is_optional)?;
        self.literal(&member.ty).filter(|value| !value.is_null())
    }

    /// A key whose value tells all of these objects apart, which is `type` if that one does.
    pub fn tag_key(self, objects: &[&'a Type]) -> Option<&'a str> {
        let tells_apart = |key: &&str| {
            let tags = Vec::from_iter(objects.iter().map(|object| self.tag(object, key)));
            (0..tags.len()).all(|at| tags[at].is_some() && !tags[..at].contains(&tags[at]))
        };
        let keys = self.members(objects.first()?)?.iter().map(|member| member.key.as_str());
        ["type"].into_iter().chain(keys).find(tells_apart)
    }

    pub fn kind(self, leaf: &'a Type) -> Option<JsonKind> {
        Some(match self.resolve(leaf) {
            Type::String | Type::Literal { value: Value::String(_), .. } => JsonKind::Text,
            Type::Number | Type::Literal { value: Value::Number(_), .. } => JsonKind::Number,
            Type::Literal { value: Value::Bool(_), .. } => JsonKind::Flag,
            Type::List(_) | Type::Tuple(_) => JsonKind::List,
            Type::Map(_) | Type::Object { .. } => JsonKind::Object,
            _ => return None,
        })
    }

    /// One type for each kind of JSON value in a union, in their order.
    pub fn by_kind(self, union: &'a Type) -> Vec<Type> {
        let Type::Union(parts) = self.resolve(union) else { return vec![union.clone()] };
        let kind_of = |ty| self.leaves(ty).first().and_then(|leaf| self.kind(leaf));
        let is_of_one_kind = |ty| self.leaves(ty).iter().all(|leaf| self.kind(leaf) == kind_of(ty));
        let mut groups = Vec::<Vec<&Type>>::new();
        for part in
            parts.iter().flat_map(|it| if is_of_one_kind(it) { vec![it] } else { self.leaves(it) })
        {
            match groups.iter_mut().find(|group| kind_of(group[0]) == kind_of(part)) {
                Some(group) => group.push(part),
                None => groups.push(vec![part]),
            }
        }
        groups.iter().map(|group| union_of(group)).collect()
    }

    /// The string enum whose values are the keys of `members`, if those are optional and of one type.
    pub fn find_key_enum(self, members: &[Member]) -> Option<&'a str> {
        let is_key_enum = |Declaration { is_published, ty, .. }: &&'a Declaration| {
            let values = Vec::from_iter(self.leaves(ty).into_iter().map(|leaf| self.literal(leaf)));
            let is_entry = |Member { key, is_optional, ty, .. }: &Member| {
                *is_optional
                    && values.contains(&Some(&json!(key)))
                    && show(ty) == show(&members[0].ty)
            };
            let is_union = *is_published && matches!(ty, Type::Union(_));
            is_union && values.len() == members.len() && members.iter().all(is_entry)
        };
        Some(&self.0.types.iter().find(is_key_enum)?.name)
    }
}

fn union_of(parts: &[&Type]) -> Type {
    match parts {
        [] => Type::Unchecked("null".into()),
        [only] => (*only).clone(),
        _ => Type::Union(parts.iter().copied().cloned().collect()),
    }
}

/// A type as TypeScript writes it. Equal types give equal text.
pub fn show(ty: &Type) -> String {
    let list = |types: &[Type], between| Vec::from_iter(types.iter().map(show)).join(between);
    match ty {
        Type::Unknown => "unknown".into(),
        Type::String => "string".into(),
        Type::Number => "number".into(),
        Type::Literal { value, .. } => value.to_string(),
        Type::Named { name, arguments } if arguments.is_empty() => name.clone(),
        Type::Named { name, arguments } => format!("{name}<{}>", list(arguments, ", ")),
        Type::Parameter(text) | Type::Unchecked(text) => text.clone(),
        Type::List(item) => format!("Array<{}>", show(item)),
        Type::Tuple(items) => format!("[{}]", list(items, ", ")),
        Type::Map(value) => format!("Record<string, {}>", show(value)),
        Type::Union(parts) => list(parts, " | "),
        Type::Object { members, takes_any_key } => {
            let signature = takes_any_key.then(|| "[key: string]: unknown".to_owned());
            let members = signature.into_iter().chain(members.iter().map(show_member));
            format!("{{ {} }}", Vec::from_iter(members).join("; "))
        }
    }
}

pub fn show_member(Member { key, is_optional, ty, .. }: &Member) -> String {
    format!("{key}{}: {}", if *is_optional { "?" } else { "" }, show(ty))
}
