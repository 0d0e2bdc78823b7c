
/// A page without upstream's constraint on `T`, which only the accept file can cover.
#[wire]
pub struct MadeUpBoundedPage<T> {
    pub items: Vec<T>,
}

/// A union of objects that have no tag.
#[register]
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS), ts(untagged))]
#[serde(untagged)]
pub enum MadeUpRecipient {
    /// An email address.
    Email(MadeUpEmail),
    /// A phone number.
    Phone(MadeUpPhone),
}

#[wire(inline)]
pub struct MadeUpEmail {
    pub email: String,
}

#[wire(inline)]
pub struct MadeUpPhone {
    pub phone: String,
}
