//! The names that a package publishes: its entries' exports, its globals and its ambient modules.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::generics::{Instance, NO_BINDINGS};
use super::load::Loading;
use super::symbols::{ADDITIONS, Found, GLOBALS, Meaning, SymbolId, TableId};
use super::{TypeScript, is_dropped};
use crate::shape::read::builder::{Failure, OnDemand};
use crate::shape::read::source::Source;
use crate::shape::{Kind, Origin, Published, ShapeId, Site, Unchecked};
use crate::support::{Error, Result};

/// The most namespaces that a name may be in.
pub const NAMESPACES: usize = 100;

const FOREIGN: &str = "an export of a module that cannot be read";

/// A table whose types are published, and how.
pub struct EntryPoint {
    table: TableId,
    file: String,
    origins: Vec<Origin>,
    purpose: Purpose,
}

#[derive(PartialEq)]
enum Purpose {
    Entry,
    /// The `require` typings of an entry.
    Copy,
    /// Any other file of a package with no `exports`, which a deep import can reach.
    Deep,
    /// Dependencies declare into it too, and what only they declare is no part of this contract.
    Shared,
}

pub fn entry_points(
    source: &Source,
    tables: &[TableId],
    loaded: &Loading<'_, '_>,
) -> Vec<EntryPoint> {
    let mut entry_points = Vec::new();
    let mut add = |table, file: &str, origins, purpose| {
        entry_points.push(EntryPoint { table, file: file.to_owned(), origins, purpose })
    };
    for (entry, &table) in source.entries.iter().zip(tables).filter(|(_, it)| **it != GLOBALS) {
        let purpose = if entry.is_copy { Purpose::Copy } else { Purpose::Entry };
        add(table, &source.folder.relative(&entry.path), entry.origins.clone(), purpose);
    }
    for (name, &table) in &loaded.symbols.ambient {
        add(table, name, vec![Origin::ImportPath((*name).to_owned())], Purpose::Shared);
    }
    for (name, table) in [("global", GLOBALS), ("module", ADDITIONS)] {
        add(table, name, vec![Origin::File(format!("declare {name}"))], Purpose::Shared);
    }
    if source.package.as_ref().is_some_and(|package| !package.is_closed()) {
        let entries = FxHashSet::from_iter(tables.iter().chain([&GLOBALS]));
        for (path, table) in &loaded.tables {
            if !entries.contains(table) && !loaded.symbols.tables[*table].is_dependency {
                let file = source.folder.relative(path);
                add(*table, &file, vec![Origin::File(file.clone())], Purpose::Deep);
            }
        }
    }
    entry_points
}

/// A table, as seen from its entry point.
struct Nesting {
    /// Such as `Outer.Inner.`.
    prefix: String,
    /// The entry point's table, and each namespace down to this one.
    tables: Vec<TableId>,
}

impl<'a> TypeScript<'a, '_> {
    pub(super) fn publish(&mut self, entry_points: &[EntryPoint]) -> Result<()> {
        for entry_point in entry_points {
            let origins =
                entry_point.origins.iter().cloned().chain(entry_point.origins_of_default());
            let paths = origins.filter_map(|origin| origin.import_path().map(str::to_owned));
            self.contract.import_paths.extend(paths);
            let mut levels =
                vec![Nesting { prefix: String::new(), tables: vec![entry_point.table] }];
            while let Some(level) = levels.pop() {
                levels.extend(self.publish_level(entry_point, &level)?);
            }
        }
        Ok(())
    }

    /// Publishes the types of one table, and gives the namespaces in it.
    fn publish_level(&mut self, entry_point: &EntryPoint, level: &Nesting) -> Result<Vec<Nesting>> {
        if level.tables.len() > NAMESPACES {
            let cause = format!("more than {NAMESPACES} nested namespaces");
            return Err(Error::at(entry_point.file.as_ref(), cause));
        }
        let table = level.tables[level.tables.len() - 1];
        let exports = self.lookup().exports(table)?;
        for (star, digest) in &exports.foreign {
            let site = self.symbols.site_of(star);
            let text = format!("export * from {:?}", star.from.unwrap_or_default());
            let construct = Unchecked::new(site, FOREIGN, &text, *digest);
            let construct = self.builder.model.unchecked.push(construct);
            self.contract.sections.insert(format!("{}{text}", level.prefix), construct);
        }
        let mut inner = Vec::new();
        for (&name, providers) in &exports.providers {
            self.builder.spend(level.tables.len(), Site::NOWHERE)?;
            match self.lookup().export(table, name, Meaning::Type)? {
                Some(Found::Symbol(symbol)) => {
                    self.publish_symbol(symbol, entry_point, level, name)?
                }
                Some(Found::Foreign(digest)) => {
                    let provider = &self.symbols.tables[providers[0]];
                    let link = provider.exported[name].link.as_ref();
                    let site = link.map_or(Site::NOWHERE, |it| self.symbols.site_of(it));
                    let site = Site { owner: self.builder.model.add_owner(name), ..site };
                    let atoms = self.builder.opaque(Unchecked::new(site, FOREIGN, name, digest));
                    let published = entry_point.published(self.builder.now(atoms), site);
                    self.contract.publish(format!("{}{name}", level.prefix), published);
                }
                _ => {}
            }
            let value = self.lookup().export(table, name, Meaning::Value)?;
            // An enum or a class is published as a type, and a schema has no values.
            if let Some(Found::Symbol(symbol)) = value
                && self.is_value(symbol)
                && !self.against_schemas
            {
                self.publish_symbol(symbol, entry_point, level, name)?;
            }
            // The members of what `export =` gives are exports of the module itself.
            let is_assigned = name == "default" && self.symbols.tables[table].assigned.is_some();
            let namespace = self.lookup().export(table, name, Meaning::Namespace)?;
            if let Some(Found::Table(namespace)) = namespace
                && !is_assigned
                && !level.tables.contains(&namespace)
            {
                let own_name = self.symbols.tables[namespace].name.filter(|_| name == "default");
                let prefix = format!("{}{}.", level.prefix, own_name.unwrap_or(name));
                inner.push(Nesting { prefix, tables: [&level.tables[..], &[namespace]].concat() });
            }
        }
        Ok(inner)
    }

    fn publish_symbol(
        &mut self,
        id: SymbolId,
        entry_point: &EntryPoint,
        level: &Nesting,
        name: &str,
    ) -> Result<()> {
        let symbol = &self.symbols.all[id];
        if entry_point.purpose == Purpose::Shared
            && symbol.parts.iter().all(|part| self.symbols.unit_of(part.scope).is_dependency)
        {
            return Ok(());
        }
        let is_default = name == "default";
        let mut name = format!("{}{}", level.prefix, if is_default { symbol.name } else { name });
        let site = symbol.site;
        let is_internal = symbol.is_internal;
        if self.is_value(id) {
            name.insert_str(0, "typeof ");
        }
        let Some(shape) = self.shape_to_publish(id)? else { return Ok(()) };
        let mut published =
            Published { is_value: self.is_value(id), ..entry_point.published(shape, site) };
        published.is_internal |= is_internal;
        let lists = self.symbols.all[id].parts.iter().map(|part| part.syntax.parameters());
        let counts = lists.map(|list| {
            (list.partition_point(|parameter| parameter.default.is_none()), list.len())
        });
        published.type_arguments = counts.min_by_key(|&(fewest, most)| (Reverse(most), fewest));
        if is_default {
            published.origins = entry_point.origins_of_default().collect();
        }
        // Programs write a member's name, so one that gets another value has changed its meaning.
        for member in self.enum_members(id).into_iter().flatten() {
            let value = self.one(Kind::Literal(member.value), member.site);
            let of_member = entry_point.published(self.builder.now(value), member.site);
            let name = format!("{name}[{:?}]", member.name);
            self.contract.publish(name, Published { is_internal: true, ..of_member });
        }
        self.contract.publish(name, published);
        Ok(())
    }

    fn is_value(&self, id: SymbolId) -> bool {
        self.symbols.all[id].parts.iter().all(|part| part.syntax.meanings() == [Meaning::Value])
    }

    /// A value is unchecked. Against schemas, a function type has no counterpart and is left out.
    fn shape_to_publish(&mut self, id: SymbolId) -> Result<Option<ShapeId>> {
        if let Some(shape) = self.values.get(&id) {
            return Ok(Some(*shape));
        }
        if self.is_value(id) {
            let construct = self.whole_symbol("a function or a constant", id)?;
            let atoms = self.builder.opaque(construct);
            return Ok(Some(*self.values.entry(id).or_insert(self.builder.now(atoms))));
        }
        let shape = self.instance(Instance { symbol: id, arguments: None }, NO_BINDINGS);
        match self.force(shape, self.symbols.all[id].site) {
            Ok(atoms) if self.against_schemas && is_dropped(self.builder.model, &atoms) => Ok(None),
            Ok(_) | Err(Failure::Cycle(_)) => Ok(Some(shape)),
            Err(Failure::Fatal(error)) => Err(error),
        }
    }

    /// A constant list that a type names, as in `(typeof ROLES)[number]`, is judged with that type.
    pub(super) fn leave_word_lists_to_their_types(&mut self) {
        let model = &mut *self.builder.model;
        for (symbol, published) in &self.values {
            let is_list = |shape| model.atoms_of(shape).all(|atom| atom.kind.array().is_some());
            let named = self.generics.instances.get(&Instance { symbol: *symbol, arguments: None });
            if named.copied().is_some_and(is_list) {
                model.shapes[*published].clear();
            }
        }
    }
}

impl EntryPoint {
    /// A default export is imported in another way than a named one.
    fn origins_of_default(&self) -> impl Iterator<Item = Origin> {
        self.origins.iter().map(|origin| match origin {
            Origin::ImportPath(path) => Origin::ImportPath(format!("{path} (default)")),
            Origin::File(_) => origin.clone(),
        })
    }

    fn published(&self, shape: ShapeId, site: Site) -> Published {
        Published {
            shape,
            site,
            file: self.file.clone(),
            origins: self.origins.clone(),
            is_internal: self.purpose == Purpose::Deep,
            is_copy: self.purpose == Purpose::Copy,
            is_value: false,
            type_arguments: None,
        }
    }
}
