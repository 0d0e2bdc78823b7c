//! Each type's utoipa schemas by name, so that a test covers every type without listing them.

use utoipa::ToSchema;

use crate::wire::utoipa_schema::Component;

type Components = Vec<(String, Component)>;

/// One type. Declaring a type enters it here.
pub struct UtoipaEntry {
    name: &'static str,
    get_components: fn() -> Components,
}

inventory::collect!(UtoipaEntry);

impl UtoipaEntry {
    pub(crate) const fn of<T: ToSchema>(name: &'static str) -> Self {
        let get_components = || {
            let mut components = vec![(T::name().into(), T::schema())];
            T::schemas(&mut components);
            components
        };
        Self { name, get_components }
    }

    /// The components that utoipa's derive adds to a document that uses the type `name`.
    pub fn get_components(name: &str) -> Option<Components> {
        inventory::iter::<Self>()
            .find(|entry| entry.name == name)
            .map(|entry| (entry.get_components)())
    }
}
