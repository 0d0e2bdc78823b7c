//! Finding what a name means, through scopes, imports and exports.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::resolve::is_local;
use super::symbols::{Found, GLOBALS, Meaning, NamePath, ScopeId, Symbols, Syntax, TableId};
use crate::shape::{Digest, Model, Site, deep};
use crate::support::{Error, Result};

/// What a name means, if anything.
type Resolved<'a> = Result<Option<Found<'a>>>;

/// All that a table exports, with every `export *` followed.
#[derive(Default)]
pub struct Exports<'a> {
    /// Each name, with the tables that export it themselves, nearest first.
    pub providers: BTreeMap<&'a str, smallvec::SmallVec<TableId, 2>>,
    /// Each `export *` from a module that cannot be read.
    pub foreign: Vec<(NamePath<'a>, Digest)>,
}

/// One look-up. It remembers the links that it is following, since they can form a cycle.
pub struct Lookup<'a, 's> {
    symbols: &'s mut Symbols<'a>,
    model: &'s Model,
    following: FxHashSet<(ScopeId, u32, Vec<&'a str>, Meaning)>,
}

impl<'a> Symbols<'a> {
    pub fn lookup<'s>(&'s mut self, model: &'s Model) -> Lookup<'a, 's> {
        Lookup { symbols: self, model, following: FxHashSet::default() }
    }

    /// The module that a link starts from.
    pub fn module(&self, model: &Model, link: &NamePath<'a>) -> Result<Found<'a>> {
        let specifier = link.from.unwrap_or_default();
        let ambient = self.ambient.get(specifier).map(|table| Found::Table(*table));
        let found = ambient.or(self.unit_of(link.scope).modules.get(specifier).copied());
        found.ok_or_else(|| missing(model, self.site_of(link), specifier))
    }
}

pub fn missing(model: &Model, site: Site, specifier: &str) -> Error {
    model.error_at(site, format_args!("cannot resolve the import of `{specifier}`"))
}

impl<'a> Lookup<'a, '_> {
    /// What a dotted name means.
    pub fn find(&mut self, link: &NamePath<'a>, meaning: Meaning) -> Resolved<'a> {
        if let Some(specifier) = link.from {
            return self.import(link, specifier, meaning);
        }
        let Some((first, rest)) = link.path.split_first() else { return Ok(None) };
        self.descend(rest, meaning, |lookup, meaning| lookup.in_scope(link.scope, first, meaning))
    }

    /// Follows `rest` down from what `start` finds, which is a namespace or else an enum.
    fn descend(
        &mut self,
        rest: &[&'a str],
        meaning: Meaning,
        start: impl Fn(&mut Self, Meaning) -> Resolved<'a> + Copy,
    ) -> Resolved<'a> {
        let Some((last, middle)) = rest.split_last() else { return start(self, meaning) };
        if let Some(outer) = deep(|| self.descend(middle, Meaning::Namespace, start))?
            && let Some(member) = self.member(outer, last, meaning)?
        {
            return Ok(Some(member));
        }
        if meaning == Meaning::Namespace {
            return Ok(None);
        }
        let outer = match middle.split_last() {
            None => start(self, Meaning::Type)?,
            Some((name, above)) => match self.descend(above, Meaning::Namespace, start)? {
                Some(namespace) => self.member(namespace, name, Meaning::Type)?,
                None => None,
            },
        };
        outer.map_or(Ok(None), |outer| self.member(outer, last, meaning))
    }

    fn member(&mut self, outer: Found<'a>, name: &'a str, meaning: Meaning) -> Resolved<'a> {
        Ok(match outer {
            Found::Table(table) => self.export(table, name, meaning)?,
            Found::Foreign(digest) => Some(Found::Foreign(Digest::of((digest, name)))),
            Found::Symbol(symbol) => {
                let parts = &self.symbols.all[symbol].parts;
                let is_enum = parts.iter().all(|part| matches!(part.syntax, Syntax::Enum(_)));
                is_enum.then_some(Found::EnumMember(symbol, name))
            }
            Found::EnumMember(..) => None,
        })
    }

    fn in_scope(&mut self, scope: ScopeId, name: &'a str, meaning: Meaning) -> Resolved<'a> {
        let mut next = Some(scope);
        while let Some(id) = next {
            let scope = &self.symbols.scopes[id];
            next = scope.parent;
            let found = match self.symbols.tables[scope.table].declared.get(&(name, meaning)) {
                Some(found) => Some(*found),
                None if scope.augments => self.export(scope.table, name, meaning)?,
                None => match scope.imported.get(name).cloned() {
                    Some(link) => self.follow(&link, meaning)?,
                    None => None,
                },
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(self.symbols.tables[GLOBALS].declared.get(&(name, meaning)).copied())
    }

    fn follow(&mut self, link: &NamePath<'a>, meaning: Meaning) -> Resolved<'a> {
        let key = (link.scope, link.offset, link.path.clone(), meaning);
        if !self.following.insert(key.clone()) {
            return Ok(None);
        }
        // A link that led nowhere stays noted, so that it is not tried again.
        let found = deep(|| self.find(link, meaning))?;
        if found.is_some() {
            self.following.remove(&key);
        }
        Ok(found)
    }

    fn import(&mut self, link: &NamePath<'a>, specifier: &str, meaning: Meaning) -> Resolved<'a> {
        let module = self.symbols.module(self.model, link)?;
        let whole = move |lookup: &mut Self, meaning| lookup.whole_module(module, meaning);
        let (Found::Table(table), Some(first)) = (module, link.path.first()) else {
            return self.descend(&link.path, meaning, whole);
        };
        let exports = self.exports(table)?;
        if exports.providers.contains_key(first) || !exports.foreign.is_empty() {
            return self
                .descend(&link.path[1..], meaning, |it, meaning| it.export(table, first, meaning));
        }
        if *first == "default" {
            return self.descend(&link.path[1..], meaning, whole);
        }
        // The name may be a property of the value that `export =` gives.
        if self.symbols.tables[table].assigned.is_some() {
            return Ok(Some(module));
        }
        if !is_local(specifier) || self.symbols.unit_of(link.scope).is_dependency {
            return Ok(Some(Found::Foreign(Digest::of((specifier, &link.path)))));
        }
        let cause = format!("cannot resolve the import: `{specifier}` does not export `{first}`");
        Err(self.model.error_at(self.symbols.site_of(link), cause))
    }

    /// What `import * as name` means.
    fn whole_module(&mut self, module: Found<'a>, meaning: Meaning) -> Resolved<'a> {
        let Found::Table(table) = module else { return Ok(Some(module)) };
        match self.symbols.tables[table].assigned.clone() {
            Some(assigned) => self.follow(&assigned, meaning),
            None => Ok((meaning == Meaning::Namespace).then_some(module)),
        }
    }

    /// What a table exports under a name.
    pub fn export(&mut self, table: TableId, name: &'a str, meaning: Meaning) -> Resolved<'a> {
        if let Some(found) = self.own_export(table, name, meaning)? {
            return Ok(Some(found));
        }
        let exports = self.exports(table)?;
        let Some(providers) = exports.providers.get(name) else {
            let sources = Digest::of_set(exports.foreign.iter().map(|(_, digest)| *digest));
            return Ok(
                (!exports.foreign.is_empty()).then(|| Found::Foreign(Digest::of((sources, name))))
            );
        };
        for provider in providers.iter().filter(|provider| **provider != table) {
            if let Some(found) = self.own_export(*provider, name, meaning)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn own_export(&mut self, table: TableId, name: &'a str, meaning: Meaning) -> Resolved<'a> {
        let table = &self.symbols.tables[table];
        let Some(export) = table.exported.get(name) else { return Ok(None) };
        match (table.declared.get(&(name, meaning)), export.link.clone()) {
            (Some(found), _) if export.is_declared => Ok(Some(*found)),
            (_, Some(link)) => self.follow(&link, meaning),
            (_, None) => Ok(None),
        }
    }

    pub fn exports(&mut self, table: TableId) -> Result<Rc<Exports<'a>>> {
        if let Some(known) = self.symbols.exports.get(&table) {
            return Ok(known.clone());
        }
        let mut exports = Exports::default();
        let mut todo = VecDeque::from([table]);
        let mut seen = FxHashSet::from_iter([table]);
        while let Some(id) = todo.pop_front() {
            let provider = &self.symbols.tables[id];
            for name in provider.exported.keys().filter(|name| id == table || **name != "default") {
                exports.providers.entry(name).or_default().push(id);
            }
            for star in Vec::from_iter(provider.stars.iter().chain(&provider.assigned).cloned()) {
                match self.follow(&star, Meaning::Namespace)? {
                    Some(Found::Table(next)) => todo.extend(seen.insert(next).then_some(next)),
                    Some(Found::Foreign(digest)) => exports.foreign.push((star, digest)),
                    _ => {}
                }
            }
        }
        Ok(self.symbols.exports.entry(table).or_insert(Rc::new(exports)).clone())
    }
}
