//! Tenants, which the console calls projects. The keys in this module are in snake case.
//!
//! Known as of `@egox/contracts` 0.11.0.

use super::*;

/// Compliance tier of a tenant. As of upstream 0.11.0 the service supports only `standard`; the
/// other tiers are declared for later use.
#[vocabulary]
pub enum ComplianceTier {
    /// The initial tier of a tenant in an unregulated industry.
    Standard = "standard",
    /// The initial tier of a tenant in a regulated industry.
    PendingReview = "pending_review",
    /// The tier for GDPR compliance.
    Gdpr = "gdpr",
    /// The tier for HIPAA compliance.
    Hipaa = "hipaa",
    /// The tier for enterprise tenants.
    Enterprise = "enterprise",
    /// An upgrade of the tier is pending.
    PendingUpgrade = "pending_upgrade",
}

/// Region in which a tenant's data resides. As of upstream 0.11.0 the service is deployed only in
/// `eu-west`; the other regions are declared for later use.
#[vocabulary]
pub enum DataResidencyRegion {
    /// The eastern United States.
    UsEast = "us-east",
    /// The western United States.
    UsWest = "us-west",
    /// Western Europe.
    EuWest = "eu-west",
    /// Central Europe.
    EuCentral = "eu-central",
    /// Southern Asia-Pacific.
    ApSouth = "ap-south",
    /// Eastern Asia-Pacific.
    ApEast = "ap-east",
}

/// Operational status of a tenant. It is independent of `is_active`: changing one does not change
/// the other.
#[vocabulary]
pub enum TenantStatus {
    /// The initial status of a tenant in an unregulated industry.
    Active = "active",
    /// The tenant awaits review. This is the initial status in a regulated industry.
    PendingReview = "pending_review",
    /// The tenant has been flagged.
    Flagged = "flagged",
    /// The tenant has been suspended.
    Suspended = "suspended",
    /// The tenant has been terminated.
    Terminated = "terminated",
}

/// Billing plan of a tenant, which sets usage quotas such as the monthly limit on `/ask`.
#[vocabulary]
pub enum TenantPlan {
    /// The free plan, in which the tenant brings its own key and pays for usage. It is the default
    /// for self-service signup.
    IdEgo = "id_ego",
    /// The paid monthly plan, whose limits are higher but still finite.
    Superego = "superego",
}

/// Industry of a tenant. A new tenant in a regulated industry starts with the status and compliance
/// tier `pending_review`.
#[vocabulary]
pub enum TenantIndustry {
    /// Software as a service.
    Saas = "saas",
    /// Electronic commerce.
    Ecommerce = "ecommerce",
    /// Marketing.
    Marketing = "marketing",
    /// Education.
    Education = "education",
    /// Media.
    Media = "media",
    /// Travel.
    Travel = "travel",
    /// Real estate.
    RealEstate = "real_estate",
    /// Productivity.
    Productivity = "productivity",
    /// An industry that is not listed.
    Other = "other",
    /// Healthcare, which is regulated.
    Healthcare = "healthcare",
    /// Finance, which is regulated.
    Finance = "finance",
    /// Insurance, which is regulated.
    Insurance = "insurance",
    /// Government, which is regulated.
    Government = "government",
    /// Legal services, which are regulated.
    Legal = "legal",
}

impl TenantIndustry {
    /// Whether a new tenant in this industry starts in `pending_review`.
    pub const fn is_regulated(self) -> bool {
        matches!(
            self,
            Self::Healthcare | Self::Finance | Self::Insurance | Self::Government | Self::Legal
        )
    }
}

/// A tenant, which the console calls a project. Its keys are in snake case.
#[wire(keys = "snake_case")]
pub struct TenantWire {
    /// ID of the tenant, as used in paths.
    pub id: String,
    /// Display name of the tenant.
    pub name: String,
    /// URL-safe name of the tenant. A sub-project's slug is unique within its parent.
    pub slug: String,
    /// Human-readable description of the tenant.
    pub description: Option<String>,
    /// Legacy flag for whether the tenant is active. It is not synchronized with `status`.
    pub is_active: bool,
    /// Creation time of the tenant.
    pub created_at: Timestamp,
    /// Time of the tenant's last update.
    pub updated_at: Timestamp,
    /// Compliance tier of the tenant. For billing, a sub-project has the tier of its parent.
    pub compliance_tier: Open<ComplianceTier>,
    /// Region in which the tenant's data resides.
    pub data_residency_region: Open<DataResidencyRegion>,
    /// UUID of the parent if the tenant is a sub-project; null for a top-level tenant.
    pub parent_tenant_id: Nullable<String>,
    /// Industry of the tenant; null if not set.
    pub industry: Nullable<Open<TenantIndustry>>,
    /// Time at which the operator signed an attestation; null until then.
    pub attestation_signed_at: Nullable<Timestamp>,
    /// Version of the signed attestation; null if there is none.
    pub attestation_version: Nullable<String>,
    /// Operational status of the tenant, which is independent of `is_active`.
    pub status: Open<TenantStatus>,
    /// Billing plan of the tenant, which sets its usage quotas. The default is `id_ego`.
    pub plan: Open<TenantPlan>,
    /// Whether the tenant's debug mode is on, which the server computes as `debug_until` being in
    /// the future. The tenant list includes this field; other responses may omit it.
    pub debug_enabled: Option<bool>,
    /// End time of the tenant's debug mode; null if the mode is off or has expired. The tenant list
    /// includes this field; other responses may omit it.
    pub debug_until: Patch<Timestamp>,
}

/// Request body that creates a tenant. The server derives `compliance_tier` and `status` from
/// `industry`.
#[wire(keys = "snake_case")]
pub struct TenantCreateBody {
    /// Display name of the tenant.
    pub name: String,
    /// URL-safe name of the tenant. A sub-project's slug is unique within its parent.
    pub slug: Option<String>,
    /// Human-readable description of the tenant.
    pub description: Option<String>,
    /// Industry of the tenant. A regulated one sets `compliance_tier` and `status` to
    /// `pending_review`; any other sets them to `standard` and `active`.
    pub industry: Option<TenantIndustry>,
    /// Region in which the tenant's data resides.
    pub data_residency_region: Option<DataResidencyRegion>,
    /// UUID of the parent tenant, to create a sub-project.
    pub parent_tenant_id: Patch<String>,
    /// Time at which the operator signed the attestation, as submitted at signup.
    pub attestation_signed_at: Option<Timestamp>,
    /// Version of the signed attestation.
    pub attestation_version: Option<String>,
}

/// Request body that updates the tenant in the path. An absent field is left unchanged.
#[wire(keys = "snake_case")]
pub struct TenantUpdateBody {
    /// New display name of the tenant.
    pub name: Option<String>,
    /// New description of the tenant.
    pub description: Option<String>,
    /// New value of the tenant's legacy active flag. It does not change `status`.
    pub is_active: Option<bool>,
    /// New industry of the tenant.
    pub industry: Option<TenantIndustry>,
    /// New region for the tenant's data.
    pub data_residency_region: Option<DataResidencyRegion>,
    /// UUID of the new parent tenant. The effect of null is unspecified.
    pub parent_tenant_id: Patch<String>,
    /// New compliance tier of the tenant. This is an administrative operation, though as of
    /// upstream 0.11.0 the server checks no role for it.
    pub compliance_tier: Option<ComplianceTier>,
    /// New operational status of the tenant. This is an administrative operation, though as of
    /// upstream 0.11.0 the server checks no role for it.
    pub status: Option<TenantStatus>,
    /// New signing time of the attestation.
    pub attestation_signed_at: Option<Timestamp>,
    /// New version of the signed attestation.
    pub attestation_version: Option<String>,
}

/// Response data that lists tenants.
#[wire]
pub struct TenantListResponseData {
    /// The tenants, each with the state of its debug mode.
    pub tenants: Vec<TenantWire>,
}

/// Response data that contains one tenant.
#[wire]
pub struct TenantGetResponseData {
    /// The tenant that was requested.
    pub tenant: TenantWire,
}

/// Response data of creating a tenant.
#[wire]
pub struct TenantCreatedResponseData {
    /// The tenant that was created.
    pub tenant: TenantWire,
}
