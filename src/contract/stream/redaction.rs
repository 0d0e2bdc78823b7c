//! Keeping credentials out of the `tool.debug` events that Rust code builds.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::*;
use crate::wire::field::FieldValue;

const REDACTED: &str = "***";

/// The headers of a `tool.debug` event. Read them as an `IndexMap`; `Debug` shows only the names.
///
/// A value inserted from Rust becomes `***` at once if its name suggests a credential, such as a
/// token, key, password, cookie, session or signature; if it is the timestamp header of EgoX or
/// EgoZ; or if the value is a JWT or starts with `Bearer` or `Basic`. If the event's
/// `forwarded_header_sources` has the name, it becomes `***` as the event is encoded. Letter case
/// does not matter. A decoded value stays as the peer sent it.
///
/// ```
/// use egoz_contracts::DebugHeaders;
///
/// let headers = DebugHeaders::from_iter([("Authorization", "Bearer abc"), ("Accept", "text/csv")]);
/// assert_eq!((&*headers["Authorization"], &*headers["Accept"]), ("***", "text/csv"));
/// ```
#[derive(Clone, Default, Serialize)]
#[serde(transparent)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(inline, description = ""))]
pub struct DebugHeaders {
    values: IndexMap<String, String>,
    /// The names whose values came from Rust and are still readable.
    #[serde(skip)]
    unredacted: Vec<String>,
}

impl FieldValue for DebugHeaders {
    const KINDS: untagged::Kinds = untagged::Kinds::OBJECT;
}

unknown::without_objects!(DebugHeaders);

#[cfg(feature = "ts-rs")]
crate::wire::typescript::delegate_types!([] DebugHeaders = IndexMap<String, String>;);

#[cfg(feature = "utoipa")]
crate::wire::utoipa_schema::implement_utoipa!([] DebugHeaders as "DebugHeaders" => Self;);

/// A header is sensitive if its name contains one of these.
const SENSITIVE_SUBSTRINGS: &[&str] = &[
    "assertion",
    "auth",
    "bearer",
    "cert",
    "cookie",
    "cred",
    "csrf",
    "hmac",
    "jwt",
    "key",
    "oidc",
    "pass",
    "private",
    "pwd",
    "saml",
    "secret",
    "sess",
    "signature",
    "ticket",
    "token",
    "xsrf",
];

/// It is also sensitive if one of these is a whole segment of its name, between `-` or `_`.
const SENSITIVE_SEGMENTS: &[&str] = &["mfa", "otp", "pin", "psk", "pw", "sid", "sig", "totp"];

/// Under any name, so is a value with one of these prefixes. `eyj` starts a JWT.
const SENSITIVE_VALUE_PREFIXES: &[&str] = &["basic ", "bearer ", "eyj"];

fn is_sensitive(name: &str, value: &str) -> bool {
    let (name, value) = (name.to_ascii_lowercase(), value.trim_start().to_ascii_lowercase());
    matches!(&*name, "x-egox-timestamp" | "x-egoz-timestamp")
        || SENSITIVE_SUBSTRINGS.iter().any(|substring| name.contains(substring))
        || name.split(['-', '_']).any(|segment| SENSITIVE_SEGMENTS.contains(&segment))
        || SENSITIVE_VALUE_PREFIXES.iter().any(|prefix| value.starts_with(prefix))
}

impl DebugHeaders {
    /// Sets a header, or sets it to `***` if it is sensitive.
    pub fn insert(&mut self, name: impl Into<String>, value: impl Into<String>) {
        let (name, value) = (name.into(), value.into());
        let value = if is_sensitive(&name, &value) {
            REDACTED.to_owned()
        } else {
            self.unredacted.push(name.clone());
            value
        };
        self.values.insert(name, value);
    }

    /// Takes a header out, by its exact name.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.unredacted.retain(|other| other != name);
        self.values.shift_remove(name)
    }
}

impl<K: Into<String>, V: Into<String>> FromIterator<(K, V)> for DebugHeaders {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut headers = Self::default();
        pairs.into_iter().for_each(|(name, value)| headers.insert(name, value));
        headers
    }
}

impl std::ops::Deref for DebugHeaders {
    type Target = IndexMap<String, String>;

    fn deref(&self) -> &Self::Target {
        &self.values
    }
}

impl PartialEq for DebugHeaders {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for DebugHeaders {}

impl fmt::Debug for DebugHeaders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.values.keys()).finish()
    }
}

impl<'de> Deserialize<'de> for DebugHeaders {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let values = IndexMap::deserialize(source).map_err(crate::wire::conceal::conceal)?;
        Ok(Self { values, unredacted: Vec::new() })
    }
}

impl AskStreamToolDebugEvent {
    /// The event as it is encoded, with `***` for each forwarded header that came from Rust. Only
    /// the whole event knows which those are, and its fields can be set in any order.
    pub(super) fn redacted(&self) -> Cow<'_, Self> {
        let is_forwarded = |name: &&String| {
            let mut forwarded = self.forwarded_header_sources.iter().flat_map(IndexMap::keys);
            forwarded.any(|other| other.eq_ignore_ascii_case(name))
        };
        let mut event = Cow::Borrowed(self);
        for name in self.request.headers.unredacted.iter().filter(is_forwarded) {
            event.to_mut().request.headers.values.insert(name.clone(), REDACTED.to_owned());
        }
        for name in self.response.headers.unredacted.iter().filter(is_forwarded) {
            event.to_mut().response.headers.values.insert(name.clone(), REDACTED.to_owned());
        }
        event
    }
}
