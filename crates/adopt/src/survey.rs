//! Walking the Rust declarations together with upstream's, to find the members that they lack and
//! the types that upstream has renamed. Removals and changed types are left to the drift comparison.

use std::collections::{BTreeMap, BTreeSet};

use egoz_contracts_diff::declarations::{Declaration, Declarations, Type};
use serde_json::{Value, json};

use crate::declare::{Addition, Declarer, Inherited, UpstreamMember};
use crate::docs::Docs;
use crate::report::Notes;
use crate::rust::{Contract, Item, Ty, literal};
use crate::settle;
use crate::upstream::{Upstream, show};

struct Survey<'a> {
    contract: &'a mut Contract,
    upstream: Upstream<'a>,
    /// The Rust name of each upstream type that the crate already declares.
    rust_names: BTreeMap<String, String>,
    additions: Vec<Addition>,
    inherited: Vec<Inherited>,
    /// Each item, with each upstream type that it was visited with.
    visited: BTreeSet<String>,
    notes: Notes,
}

/// Adds to `contract` what `upstream` declares and it lacks.
pub fn extend_contract(contract: &mut Contract, upstream: &Declarations) -> Notes {
    let published = contract.items.iter().filter(|item| item.is_published());
    let mut survey = Survey {
        rust_names: published.map(|item| (item.name.clone(), item.name.clone())).collect(),
        contract,
        upstream: Upstream(upstream),
        additions: Vec::new(),
        inherited: Vec::new(),
        visited: BTreeSet::new(),
        notes: Notes::default(),
    };
    let old_names = survey.find_renamed_types();
    let declarations = upstream.types.iter().filter(|declaration| declaration.is_published);
    for declaration in declarations.filter(|declaration| !old_names.contains(&declaration.name)) {
        let rust_name = survey.rust_names.get(&declaration.name);
        let Some(index) = rust_name.and_then(|name| survey.contract.find(name)) else { continue };
        survey.contract.items[index].docs.deprecation = Docs::parse(&declaration.docs).deprecation;
        survey.visit_item(index, &declaration.ty);
    }
    let Survey { rust_names: existing, additions, inherited, notes, .. } = survey;
    let (upstream, inline) = (Upstream(upstream), BTreeMap::new());
    let declarer = Declarer { contract, upstream, existing, inherited, notes, inline };
    let mut notes = declarer.add_all(additions);
    settle::settle(contract, &mut notes);
    notes
}

impl<'a> Survey<'a> {
    fn is_new_type(&self, declaration: &Declaration) -> bool {
        declaration.is_published && !self.rust_names.contains_key(&declaration.name)
    }

    fn record_rename(&mut self, old_name: &str, new_name: &str, text: &str) {
        self.rust_names.insert(new_name.to_owned(), old_name.to_owned());
        self.notes.omit(old_name, "", text);
        self.notes.omit(new_name, "", text);
    }

    /// Records the published types that upstream has renamed, and returns their old names.
    fn find_renamed_types(&mut self) -> Vec<String> {
        let mut old_names = Vec::new();
        for index in 0..self.contract.items.len() {
            let item = &self.contract.items[index];
            if !item.is_published() || item.kind == "alias" {
                continue;
            }
            let successor = match self.upstream.named(&item.name) {
                Some(declaration) if declaration.is_published => self.get_alias_target(declaration),
                _ => self.find_successor(item),
            };
            if let Some(successor) = successor.filter(|successor| self.is_new_type(successor)) {
                let (old_name, new_name) = (item.name.clone(), &successor.name);
                let text = format!("upstream renamed `{old_name}` to `{new_name}`");
                self.record_rename(&old_name, new_name, &text);
                old_names.push(old_name);
            }
        }
        old_names
    }

    /// `New`, for `type Old<T> = New<T>` and for a deprecated `interface Old extends New {}`.
    fn get_alias_target(&self, declaration: &Declaration) -> Option<&'a Declaration> {
        let name = match &declaration.ty {
            Type::Named { name, arguments }
                if arguments.iter().map(show).eq(declaration.parameters.iter().cloned()) =>
            {
                name
            }
            Type::Object { members, .. }
                if Docs::parse(&declaration.docs).deprecation.is_some()
                    && members.iter().all(|member| member.origin == members[0].origin) =>
            {
                &members.first()?.origin
            }
            _ => return None,
        };
        self.upstream.named(name)
    }

    /// The only new type that has every key or enum value of the removed `item`.
    fn find_successor(&self, item: &Item) -> Option<&'a Declaration> {
        let upstream = self.upstream;
        let contains = |ty: &Type, value: &Value| {
            upstream.members(ty).is_some_and(|all| all.iter().any(|member| *value == member.key))
                || upstream.leaves(ty).iter().any(|leaf| upstream.literal(leaf) == Some(value))
        };
        let mut candidates = upstream.0.types.iter().filter(|declaration| {
            self.is_new_type(declaration)
                && item.members.iter().all(|member| contains(&declaration.ty, &member.value))
        });
        candidates.next().filter(|_| candidates.next().is_none() && !item.members.is_empty())
    }

    /// Visits the members of an item. Returns `None` if `ty` is another kind of type.
    fn visit_item(&mut self, index: usize, ty: &Type) -> Option<()> {
        let (upstream, item) = (self.upstream, &self.contract.items[index]);
        if !self.visited.insert(format!("{} {}", item.name, show(upstream.resolve(ty)))) {
            return Some(());
        }
        let leaves = upstream.leaves(ty);
        let rust_types = Vec::from_iter(item.members.iter().map(|member| member.ty.clone()));
        let rust_values = Vec::from_iter(item.members.iter().map(|member| member.value.clone()));
        match &*item.kind {
            "wire" => {
                let fields = upstream.members(ty)?.iter();
                let fields =
                    fields.map(|field| (json!(field.key), UpstreamMember::Field(field.clone())));
                self.visit_members(index, &rust_values, fields.collect());
            }
            "vocabulary" | "literals" => {
                let choices = leaves.into_iter().map(|leaf| {
                    let value = upstream.literal(leaf)?;
                    let is_allowed =
                        value.is_string() || item.kind == "literals" && !value.is_null();
                    is_allowed.then(|| (value.clone(), UpstreamMember::Choice(leaf.clone())))
                });
                self.visit_members(index, &rust_values, choices.collect::<Option<_>>()?);
            }
            "tagged_union" => self.visit_variants(index, &rust_types, &leaves)?,
            "untagged_union" if upstream.by_kind(ty).len() == rust_types.len() => {
                self.visit_values(&rust_types, &upstream.by_kind(ty));
            }
            "alias" | "" => self.visit_value(&rust_types[0], ty),
            _ => return None,
        }
        Some(())
    }

    fn visit_variants(&mut self, index: usize, rust_types: &[Ty], leaves: &[&Type]) -> Option<()> {
        let get_tag = |ty: &Ty| self.contract.get(&ty.without(&["Box"]).name).and_then(Item::tag);
        let tag_key = get_tag(rust_types.first()?)?.value.as_str()?;
        let rust_tags =
            rust_types.iter().map(|ty| Some(json!(get_tag(ty)?.ty.arguments.first()?.name)));
        let variants = leaves.iter().map(|&leaf| {
            let variant = UpstreamMember::Variant { object: leaf.clone(), tag_key: tag_key.into() };
            Some((json!(literal(self.upstream.tag(leaf, tag_key)?)), variant))
        });
        self.visit_members(
            index,
            &rust_tags.collect::<Option<Vec<_>>>()?,
            variants.collect::<Option<_>>()?,
        );
        Some(())
    }

    /// Pairs `members` with those of an item by key, enum value or tag. The unpaired are additions.
    fn visit_members(
        &mut self,
        index: usize,
        rust_values: &[Value],
        members: Vec<(Value, UpstreamMember)>,
    ) {
        let mut after = None;
        for (value, member) in members {
            let Item { name, members: rust_members, .. } = &mut self.contract.items[index];
            let Some(position) = rust_values.iter().position(|rust_value| *rust_value == value)
            else {
                self.additions.push(Addition { item: name.clone(), after: after.clone(), member });
                continue;
            };
            let rust_member = &mut rust_members[position];
            let ty = rust_member.ty.clone();
            after = Some(rust_member.name.clone());
            match member {
                UpstreamMember::Field(member) => {
                    rust_member.docs.deprecation = Docs::parse(&member.docs).deprecation;
                    let rust_docs = rust_member.docs.text.clone();
                    self.visit_value(&ty, &member.ty);
                    self.inherited.push(Inherited { member, ty, rust_docs });
                }
                UpstreamMember::Choice(Type::Literal { docs, .. }) => {
                    rust_member.docs.deprecation = Docs::parse(&docs).deprecation;
                }
                UpstreamMember::Choice(_) => {}
                UpstreamMember::Variant { object, .. } => self.visit_value(&ty, &object),
            }
        }
    }

    fn visit_values(&mut self, rust_types: &[Ty], types: &[Type]) {
        rust_types.iter().zip(types).for_each(|(rust_type, ty)| self.visit_value(rust_type, ty));
    }

    /// Visits the inline shapes inside `rust_type`, which corresponds to `ty`.
    fn visit_value(&mut self, rust_type: &Ty, ty: &Type) {
        let rust_type = rust_type.without(&["Box", "Open", "Option", "Nullable", "Patch"]);
        let (upstream, ty) = (self.upstream, &self.upstream.not_null(ty));
        if let Some(index) = self.contract.find(&rust_type.name) {
            if let Type::Named { arguments, .. } = ty {
                self.visit_values(&rust_type.arguments, arguments);
            }
            let item = &self.contract.items[index];
            let is_inline = item.has_option("inline");
            if !item.is_published() && self.visit_item(index, ty).is_some() && is_inline {
                self.adopt_inline_name(index, ty);
            }
            return;
        }
        match (&rust_type.arguments[..], upstream.resolve(ty)) {
            ([.., element], Type::List(ty) | Type::Map(ty)) => self.visit_value(element, ty),
            (elements, Type::Tuple(types)) => self.visit_values(elements, types),
            ([_, value], Type::Object { members, .. }) if let Some(member) = members.first() => {
                self.visit_value(value, &member.ty);
            }
            _ => {}
        }
    }

    /// Publishes an inline shape if `ty` is a new type of the same name. Another name is a rename.
    fn adopt_inline_name(&mut self, index: usize, ty: &Type) {
        let Type::Named { name, arguments } = ty else { return };
        let is_new = self.upstream.named(name).is_some_and(|named| self.is_new_type(named));
        let item = &mut self.contract.items[index];
        if is_new && item.name == *name {
            item.is_now_published = true;
            item.options.retain(|option| option != "inline");
            self.rust_names.insert(name.clone(), name.clone());
        } else if is_new && arguments.len() == item.parameters.len() {
            let old_name = item.name.clone();
            let text = format!("upstream named an inline shape: rename `{old_name}` to `{name}`");
            self.record_rename(&old_name, name, &text);
        }
    }
}
