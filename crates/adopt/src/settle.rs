//! The decisions that need the whole contract: what to drop, which words are open, and where a type
//! that holds itself needs a `Box`.

use std::collections::BTreeSet;

use egoz_contracts_diff::Direction;

use crate::report::{Note, Notes};
use crate::rust::{Contract, Item, Ty};

pub fn settle(contract: &mut Contract, notes: &mut Notes) {
    while drop_unusable(contract, notes) {}
    let in_responses = in_responses(contract);
    for at in 0..contract.items.len() {
        for index in 0..contract.items[at].members.len() {
            let (item, member) = (&contract.items[at], &contract.items[at].members[index]);
            // An alias of a vocabulary is one itself.
            let is_open = in_responses.contains(&item.name) && !is_vocabulary(contract, &item.name);
            let mut ty = with_words(contract, &member.ty, is_open);
            if item.kind != "alias" {
                add_box(contract, &mut ty, &item.name);
            }
            // Only new members are rendered, so this changes no existing declaration.
            contract.items[at].members[index].ty = ty;
        }
    }
}

/// Drops one new thing that names a type which could not be declared, or that nothing uses.
fn drop_unusable(contract: &mut Contract, notes: &mut Notes) -> bool {
    let published = contract.items.iter().filter(|it| it.place.is_some() || it.is_published());
    let used = held_by(contract, published.map(|it| &*it.name), Ty::names);
    contract.items.retain(|item| used.contains(&item.name));
    notes.guesses.retain(|note| used.contains(&note.item));

    for (at, item) in contract.items.iter().enumerate() {
        for (index, member) in item.members.iter().enumerate().filter(|(_, it)| it.place.is_none())
        {
            let is_missing_type = |note: &&Note| {
                member.ty.names().contains(&&*note.item)
                    && contract.find(&note.item).is_none()
                    && !contract.taken.contains(&note.item)
            };
            let Some(root_cause) = notes.omissions.iter().rfind(is_missing_type) else { continue };
            let key = member.value.as_str().filter(|_| item.kind == "wire").unwrap_or_default();
            notes.omit(&item.name, key, root_cause.text.clone());
            if item.kind == "wire" || item.place.is_some() {
                contract.items[at].members.remove(index);
            } else {
                contract.items.remove(at);
            }
            return true;
        }
    }
    false
}

/// The `roots`, and each item that they reach through what `inside` finds in their members' types.
fn held_by<'a>(
    contract: &'a Contract,
    roots: impl IntoIterator<Item = &'a str>,
    inside: fn(&Ty) -> Vec<&str>,
) -> BTreeSet<String> {
    let mut todo = Vec::from_iter(roots);
    let mut held = BTreeSet::new();
    while let Some(name) = todo.pop() {
        if let Some(item) = contract.get(name).filter(|_| held.insert(name.to_owned())) {
            todo.extend(item.members.iter().flat_map(|member| inside(&member.ty)));
        }
    }
    held
}

/// All but the types that only requests hold.
fn in_responses(contract: &Contract) -> BTreeSet<String> {
    let published = || contract.items.iter().filter(|it| it.is_published()).map(|it| &*it.name);
    let requests = published().filter(|name| Direction::by_name(name) == Direction::REQUEST);
    let in_requests = held_by(contract, requests, Ty::names);
    let others = published()
        .filter(|name| Direction::by_name(name).response || !in_requests.contains(*name));
    held_by(contract, others, Ty::names)
}

/// Whether it is one, or an alias of one.
fn is_vocabulary(contract: &Contract, name: &str) -> bool {
    let target = |item: &&Item| {
        contract.get(&item.members.first().filter(|_| item.kind == "alias")?.ty.name)
    };
    let chain = std::iter::successors(contract.get(name), target);
    chain.take(contract.items.len()).any(|item| item.kind == "vocabulary")
}

/// `ty` with each vocabulary in it open, or closed. The keys of a map stay as they are.
fn with_words(contract: &Contract, ty: &Ty, is_open: bool) -> Ty {
    let mut ty = ty.without(&["Open"]).clone();
    for argument in ty.arguments.iter_mut().skip(usize::from(ty.name == "WordMap")) {
        *argument = with_words(contract, argument, is_open);
    }
    if is_open && is_vocabulary(contract, &ty.name) { Ty::of("Open", [ty]) } else { ty }
}

/// The types that are stored inside a value of `ty`, and not behind a pointer.
fn stored_inside(ty: &Ty) -> Vec<&str> {
    let is_pointer = matches!(&*ty.name, "Box" | "Vec" | "IndexMap" | "WordMap");
    let arguments = ty.arguments.iter().filter(|_| !is_pointer).flat_map(stored_inside);
    [&*ty.name].into_iter().chain(arguments).collect()
}

/// Boxes the part of `ty` that has `owner` stored inside it.
fn add_box(contract: &Contract, ty: &mut Ty, owner: &str) {
    if matches!(&*ty.name, "Option" | "Nullable" | "Patch") {
        ty.arguments.iter_mut().for_each(|argument| add_box(contract, argument, owner));
    } else if held_by(contract, stored_inside(ty), stored_inside).contains(owner) {
        *ty = Ty::of("Box", [ty.clone()]);
    }
}
