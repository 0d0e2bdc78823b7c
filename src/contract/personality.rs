//! Personalities: a console user's templates, and the tenant profiles that `/ask` applies.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// Built-in personality that the console offers as a starting point. `PresetDefinitionWire` has the
/// description and traits of each.
#[vocabulary]
pub enum PresetType {
    /// Preset for a balanced personality.
    Balanced = "balanced",
    /// Preset for a professional personality.
    Professional = "professional",
    /// Preset for a friendly personality.
    Friendly = "friendly",
    /// Preset for a casual personality.
    Casual = "casual",
    /// Preset for an expert personality.
    Expert = "expert",
    /// Preset for a playful personality.
    Playful = "playful",
    /// Preset for an empathetic personality.
    Empathetic = "empathetic",
    /// Preset for a concise personality.
    Concise = "concise",
}

/// Value of a personality trait, from 0 to 100.
pub type Dial = Ranged<0, 100>;

/// The eight traits of a personality, each a position on a scale between two extremes.
#[wire(merges_into = PartialPersonalityTraits)]
pub struct PersonalityTraitsWire {
    /// Level of humor, from serious at the minimum to playful at the maximum.
    pub sense_of_humor: Dial,
    /// Level of seriousness, from casual at the minimum to grave at the maximum.
    pub seriousness: Dial,
    /// Level of directness, from diplomatic at the minimum to blunt at the maximum.
    pub directness: Dial,
    /// Level of creativity, from conventional at the minimum to creative at the maximum.
    pub creativity: Dial,
    /// Level of empathy, from neutral at the minimum to caring at the maximum.
    pub empathy: Dial,
    /// Level of formality, from casual at the minimum to formal at the maximum.
    pub formality: Dial,
    /// Level of verbosity, from brief at the minimum to detailed at the maximum.
    pub verbosity: Dial,
    /// Level of enthusiasm, from calm at the minimum to energetic at the maximum.
    pub enthusiasm: Dial,
}

/// Any subset of the eight traits of a personality.
#[wire(inline, merges_into = PersonalityTraitsWire)]
pub struct PartialPersonalityTraits {
    /// Level of humor, from serious at the minimum to playful at the maximum.
    pub sense_of_humor: Option<Dial>,
    /// Level of seriousness, from casual at the minimum to grave at the maximum.
    pub seriousness: Option<Dial>,
    /// Level of directness, from diplomatic at the minimum to blunt at the maximum.
    pub directness: Option<Dial>,
    /// Level of creativity, from conventional at the minimum to creative at the maximum.
    pub creativity: Option<Dial>,
    /// Level of empathy, from neutral at the minimum to caring at the maximum.
    pub empathy: Option<Dial>,
    /// Level of formality, from casual at the minimum to formal at the maximum.
    pub formality: Option<Dial>,
    /// Level of verbosity, from brief at the minimum to detailed at the maximum.
    pub verbosity: Option<Dial>,
    /// Level of enthusiasm, from calm at the minimum to energetic at the maximum.
    pub enthusiasm: Option<Dial>,
}

/// Specifies every trait.
impl From<PersonalityTraitsWire> for PartialPersonalityTraits {
    fn from(traits: PersonalityTraitsWire) -> Self {
        let mut partial = Self::default();
        traits.merge_into(&mut partial);
        partial
    }
}

/// An update replaces only the traits that it specifies.
impl merge::MergeField<PersonalityTraitsWire> for PartialPersonalityTraits {
    fn merge_field(self, traits: &mut PersonalityTraitsWire) {
        self.merge_into(traits);
    }
}

impl PersonalityTraitsWire {
    /// These dials, with each one that `changes` names replaced. This is a convenience of this
    /// crate: upstream does not say how its server applies a partial set.
    #[must_use]
    pub fn merged(&self, changes: &PartialPersonalityTraits) -> Self {
        let mut merged = self.clone();
        changes.clone().merge_into(&mut merged);
        merged
    }
}

/// A personality template that a console user owns. `/ask` never uses a template, only a profile
/// cloned from it into a tenant.
#[wire]
pub struct PersonalityProfileWire {
    /// ID of the personality template.
    pub id: String,
    /// ID of the console user who owns the template.
    pub user_id: String,
    /// Display name of the personality.
    pub name: String,
    /// Values of the personality's eight traits.
    pub traits: PersonalityTraitsWire,
    /// Custom instructions for the agent; null if not set.
    pub custom_instructions: Nullable<String>,
    /// Examples of responses in this personality.
    pub example_responses: Vec<String>,
    /// Phrases that the agent should avoid.
    pub avoid_phrases: Vec<String>,
    /// Phrases that the agent should prefer.
    pub preferred_phrases: Vec<String>,
    /// Name of the agent; null if not set.
    pub agent_name: Nullable<String>,
    /// Role of the agent; null if not set.
    pub agent_role: Nullable<String>,
    /// Tone of the agent; null if not set.
    pub agent_tone: Nullable<String>,
    /// Whether the owner is currently editing this template. Unlike `isActive` of a tenant's
    /// profile, it has no effect on `/ask`.
    pub is_active: bool,
    /// Whether this is one of the server's built-in templates, which are immutable.
    pub is_preset: bool,
    /// Preset type of the template; null if it has none.
    pub preset_type: Nullable<Open<PresetType>>,
    /// Creation time of the template.
    pub created_at: Timestamp,
    /// Time of the template's last update.
    pub updated_at: Timestamp,
}

/// Definition of an immutable built-in personality, as the endpoint that lists presets returns it.
#[wire]
pub struct PresetDefinitionWire {
    /// Identifier of the built-in personality.
    pub r#type: Open<PresetType>,
    /// Display name of the preset.
    pub name: String,
    /// Human-readable description of the preset.
    pub description: String,
    /// Values of the preset's eight traits.
    pub traits: PersonalityTraitsWire,
    /// An emoji or the name of a Lucide icon, which the console interprets.
    pub icon: Option<String>,
}

/// Request body that creates a personality template. The request's console JWT identifies the
/// owner.
#[wire]
pub struct PersonalityProfileCreateBody {
    /// Display name of the personality.
    pub name: String,
    /// Initial values for any of the eight traits.
    pub traits: Option<PartialPersonalityTraits>,
    /// Custom instructions for the agent.
    pub custom_instructions: Option<String>,
    /// Examples of responses in this personality.
    pub example_responses: Option<Vec<String>>,
    /// Phrases that the agent should avoid.
    pub avoid_phrases: Option<Vec<String>>,
    /// Phrases that the agent should prefer.
    pub preferred_phrases: Option<Vec<String>>,
    /// Name that the agent uses.
    pub agent_name: Option<String>,
    /// Role that the agent takes.
    pub agent_role: Option<String>,
    /// Tone in which the agent responds.
    pub agent_tone: Option<String>,
}

/// Request body that updates a personality template. An absent field is left unchanged, and null
/// clears a nullable field.
#[wire(merges_into = PersonalityProfileWire)]
pub struct PersonalityProfileUpdateBody {
    /// New display name of the personality.
    pub name: Option<String>,
    /// New values for any of the eight traits.
    pub traits: Option<PartialPersonalityTraits>,
    /// New custom instructions for the agent. Null clears them; absent leaves them unchanged.
    pub custom_instructions: Patch<String>,
    /// New examples of responses in this personality.
    pub example_responses: Option<Vec<String>>,
    /// New list of phrases that the agent should avoid.
    pub avoid_phrases: Option<Vec<String>>,
    /// New list of phrases that the agent should prefer.
    pub preferred_phrases: Option<Vec<String>>,
    /// New name of the agent. Null clears it; absent leaves it unchanged.
    pub agent_name: Patch<String>,
    /// New role of the agent. Null clears it; absent leaves it unchanged.
    pub agent_role: Patch<String>,
    /// New tone of the agent. Null clears it; absent leaves it unchanged.
    pub agent_tone: Patch<String>,
}

impl PersonalityProfileUpdateBody {
    /// Applies the update to `profile`: an absent field or trait is unchanged, and null clears a
    /// field. Unknown keys of the update are not copied, and `updated_at` is the caller's to set.
    pub fn apply_to(self, profile: &mut PersonalityProfileWire) {
        Lossless::from(self).without_unknown_keys().merge_into(profile);
    }
}

/// A tenant's personality profile, cloned from a template or created in the tenant. The active
/// profile sets the model's persona in every `/ask` turn.
#[wire]
pub struct TenantPersonalityProfileWire {
    /// ID of the personality profile.
    pub id: String,
    /// ID of the tenant that owns the profile.
    pub tenant_id: String,
    /// Display name of the personality.
    pub name: String,
    /// Values of the personality's eight traits.
    pub traits: PersonalityTraitsWire,
    /// Custom instructions for the agent; null if not set.
    pub custom_instructions: Nullable<String>,
    /// Examples of responses in this personality.
    pub example_responses: Vec<String>,
    /// Phrases that the agent should avoid.
    pub avoid_phrases: Vec<String>,
    /// Phrases that the agent should prefer.
    pub preferred_phrases: Vec<String>,
    /// Name of the agent; null if not set.
    pub agent_name: Nullable<String>,
    /// Role of the agent; null if not set.
    pub agent_role: Nullable<String>,
    /// Tone of the agent; null if not set.
    pub agent_tone: Nullable<String>,
    /// Whether `/ask` uses this profile. A tenant has at most one active profile.
    pub is_active: bool,
    /// Interface through which the profile was created or updated.
    pub source: Open<TenantPersonalitySource>,
    /// ID of the user who owns the template from which the profile was cloned; null if it was not
    /// cloned, or if the source has been deleted.
    pub template_source_user_id: Nullable<String>,
    /// ID of the template from which the profile was cloned; null if it was not cloned, or if the
    /// source has been deleted.
    pub template_source_profile_id: Nullable<String>,
    /// Creation time of the profile.
    pub created_at: Timestamp,
    /// Time of the profile's last update.
    pub updated_at: Timestamp,
}

/// Interface through which a tenant's personality profile was created or updated.
#[vocabulary(inline)]
pub enum TenantPersonalitySource {
    /// A person wrote the profile in the console. An overwrite through MCP must be forced.
    Manual = "manual",
    /// A client wrote the profile through the MCP server.
    Mcp = "mcp",
}

/// Request body that creates a personality profile for the tenant in the path, without a template.
#[wire]
pub struct TenantPersonalityCreateBody {
    /// Display name of the personality.
    pub name: String,
    /// Initial values for any of the eight traits.
    pub traits: Option<PartialPersonalityTraits>,
    /// Custom instructions for the agent.
    pub custom_instructions: Option<String>,
    /// Examples of responses in this personality.
    pub example_responses: Option<Vec<String>>,
    /// Phrases that the agent should avoid.
    pub avoid_phrases: Option<Vec<String>>,
    /// Phrases that the agent should prefer.
    pub preferred_phrases: Option<Vec<String>>,
    /// Name that the agent uses.
    pub agent_name: Option<String>,
    /// Role that the agent takes.
    pub agent_role: Option<String>,
    /// Tone in which the agent responds.
    pub agent_tone: Option<String>,
}

/// Request body that updates a tenant's personality profile. An absent field is left unchanged, and
/// null clears a nullable field.
#[wire(merges_into = TenantPersonalityProfileWire)]
pub struct TenantPersonalityUpdateBody {
    /// New display name of the personality.
    pub name: Option<String>,
    /// New values for any of the eight traits.
    pub traits: Option<PartialPersonalityTraits>,
    /// New custom instructions for the agent. Null clears them; absent leaves them unchanged.
    pub custom_instructions: Patch<String>,
    /// New examples of responses in this personality.
    pub example_responses: Option<Vec<String>>,
    /// New list of phrases that the agent should avoid.
    pub avoid_phrases: Option<Vec<String>>,
    /// New list of phrases that the agent should prefer.
    pub preferred_phrases: Option<Vec<String>>,
    /// New name of the agent. Null clears it; absent leaves it unchanged.
    pub agent_name: Patch<String>,
    /// New role of the agent. Null clears it; absent leaves it unchanged.
    pub agent_role: Patch<String>,
    /// New tone of the agent. Null clears it; absent leaves it unchanged.
    pub agent_tone: Patch<String>,
}

impl TenantPersonalityUpdateBody {
    /// Applies the update to `profile`: an absent field or trait is unchanged, and null clears a
    /// field. Unknown keys of the update are not copied, and `updated_at` is the caller's to set.
    pub fn apply_to(self, profile: &mut TenantPersonalityProfileWire) {
        Lossless::from(self).without_unknown_keys().merge_into(profile);
    }
}

/// Request body that clones a personality template into a tenant.
#[wire]
pub struct TenantPersonalityCloneBody {
    /// ID of the template's owner. The server rejects any ID but that of the console user who sends
    /// the request.
    pub source_user_id: String,
    /// ID of the template to clone.
    pub source_profile_id: String,
    /// Display name of the new profile. Defaults to the template's name, a space and `(cloned)`.
    pub name: Option<String>,
}

/// Response data that contains the console user's selected personality template.
#[wire]
pub struct ActivePersonalityWire {
    /// The selected template; null if there is none.
    pub profile: Nullable<PersonalityProfileWire>,
    /// Whether the user has selected no template, and so has no preference.
    pub is_default: bool,
}

/// Response data that contains a tenant's active personality profile.
#[wire]
pub struct ActiveTenantPersonalityWire {
    /// The active profile; null if there is none.
    pub profile: Nullable<TenantPersonalityProfileWire>,
    /// Whether the tenant has no active profile, in which case `/ask` uses the server's built-in
    /// prompt.
    pub is_default: bool,
}
