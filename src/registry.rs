//! The one list of types. Declaring a type enters it here, and every output is made from the list.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::{TS, TypeVisitor};

use crate::contract::{EgoxApiResponse, RuleError};
pub use crate::wire::error::utf8;
pub use crate::wire::object::Text;
use crate::wire::{AnyJson, DecodeError, from_json};

mod operation;
#[cfg(feature = "test-support")]
mod utoipa_entry;

pub use operation::{MISSING_ENDPOINTS, Operation, Parameter};
#[cfg(feature = "test-support")]
pub use utoipa_entry::UtoipaEntry;

/// The upstream release that the outputs carry. It ends the crate's version, as `+egoz-0.15.0`.
pub fn upstream_version() -> &'static str {
    let version = env!("CARGO_PKG_VERSION");
    version.split_once("+egoz-").map_or(version, |(_, upstream)| upstream)
}

/// One type of the contract. Declaring a type enters it here.
pub struct Entry {
    /// Its name.
    pub name: &'static str,
    /// False for a shape that upstream writes inline, and that has a name only here.
    pub published: bool,
    module_path: &'static str,
    line: u32,
    type_id: fn() -> TypeId,
    /// Adds its JSON Schema to a generator.
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    /// Its TypeScript.
    pub typescript: fn() -> Declaration,
    decode: fn(&str) -> Result<Box<dyn Decoded>, DecodeError>,
}

inventory::collect!(Entry);

/// A decoded payload of any type.
pub trait Decoded {
    /// The payload as JSON again.
    #[cfg(feature = "test-support")]
    fn encode(&self) -> serde_json::Result<String>;

    /// Applies the contract's rules beyond shape, if its type has any.
    fn check(&self) -> Result<(), RuleError>;
}

impl<T: Registered + Serialize> Decoded for T {
    #[cfg(feature = "test-support")]
    fn encode(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn check(&self) -> Result<(), RuleError> {
        self.check_rules()
    }
}

/// A type in the list.
pub(crate) trait Registered {
    /// Calls the type's `check()`, if its declaration has the option `check`.
    fn check_rules(&self) -> Result<(), RuleError>;
}

impl Entry {
    pub(crate) const fn of<T>(
        name: &'static str,
        module_path: &'static str,
        line: u32,
        published: bool,
    ) -> Self
    where
        T: JsonSchema + TS + DeserializeOwned + Decoded + 'static,
    {
        Self {
            name,
            published,
            module_path,
            line,
            type_id: TypeId::of::<T>,
            schema: SchemaGenerator::subschema_for::<T>,
            typescript: Declaration::of::<T>,
            decode: |text| Ok(Box::new(from_json::<T>(text)?)),
        }
    }

    /// Every type, by module and then in the order of declaration.
    pub fn all() -> Vec<&'static Self> {
        let mut entries: Vec<_> = inventory::iter::<Self>().collect();
        entries.sort_unstable_by_key(|entry| (entry.module_path, entry.line));
        entries
    }

    /// The type of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        inventory::iter::<Self>().find(|entry| entry.name == name)
    }

    /// Whether this is the entry of `T`.
    pub fn is<T: 'static>(&self) -> bool {
        (self.type_id)() == TypeId::of::<T>()
    }

    /// The response envelope, whatever upstream calls it.
    pub fn envelope() -> Option<&'static Self> {
        inventory::iter::<Self>().find(|entry| entry.is::<EgoxApiResponse<AnyJson>>())
    }

    /// Its published module, such as `draft-conv`.
    pub fn module(&self) -> String {
        self.module_path.split("::").nth(2).unwrap_or_default().replace('_', "-")
    }

    /// Decodes a payload of this type. The envelope's `data` can be anything.
    pub fn decode(&self, text: &str) -> Result<Box<dyn Decoded>, DecodeError> {
        (self.decode)(text)
    }

    /// Every type, under its published module.
    pub fn by_module() -> BTreeMap<String, Vec<&'static Self>> {
        let mut modules = BTreeMap::<_, Vec<_>>::new();
        for entry in Self::all() {
            modules.entry(entry.module()).or_default().push(entry);
        }
        modules
    }
}

/// A type as ts-rs declares it.
pub struct Declaration {
    /// Its doc comment, if it has one.
    pub docs: String,
    /// The declaration itself.
    pub text: String,
    /// The names of the types that it refers to.
    pub uses: BTreeSet<String>,
}

impl Declaration {
    /// The declaration of `T`.
    pub fn of<T: TS + 'static>() -> Self {
        let config = ts_rs::Config::new();
        let mut declaration = Self {
            docs: T::docs().unwrap_or_default(),
            text: T::decl(&config),
            uses: BTreeSet::new(),
        };
        T::visit_dependencies(&mut declaration);
        declaration
    }
}

impl TypeVisitor for Declaration {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        self.uses.extend(
            ts_rs::Dependency::from_ty::<T>(&ts_rs::Config::new())
                .map(|dependency| dependency.ts_name),
        );
    }
}

#[cfg(test)]
mod tests;
