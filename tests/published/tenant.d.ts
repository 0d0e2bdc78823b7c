export type ComplianceTier = "standard" | "pending_review" | "gdpr" | "hipaa" | "enterprise" | "pending_upgrade";
export type DataResidencyRegion = "us-east" | "us-west" | "eu-west" | "eu-central" | "ap-south" | "ap-east";
export type TenantStatus = "active" | "pending_review" | "flagged" | "suspended" | "terminated";
export type TenantPlan = "id_ego" | "superego";
export type TenantIndustry = "saas" | "ecommerce" | "marketing" | "education" | "media" | "travel" | "real_estate" | "productivity" | "other" | "healthcare" | "finance" | "insurance" | "government" | "legal";
export interface TenantWire {
  id: string;
  name: string;
  slug: string;
  description?: string;
  is_active: boolean;
  created_at: string;
  updated_at: string;
  compliance_tier: ComplianceTier;
  data_residency_region: DataResidencyRegion;
  parent_tenant_id: string | null;
  industry: TenantIndustry | null;
  attestation_signed_at: string | null;
  attestation_version: string | null;
  status: TenantStatus;
  plan: TenantPlan;
  debug_enabled?: boolean;
  debug_until?: string | null;
}
export interface TenantCreateBody {
  name: string;
  slug?: string;
  description?: string;
  industry?: TenantIndustry;
  data_residency_region?: DataResidencyRegion;
  parent_tenant_id?: string | null;
  attestation_signed_at?: string;
  attestation_version?: string;
}
export interface TenantUpdateBody {
  name?: string;
  description?: string;
  is_active?: boolean;
  industry?: TenantIndustry;
  data_residency_region?: DataResidencyRegion;
  parent_tenant_id?: string | null;
  compliance_tier?: ComplianceTier;
  status?: TenantStatus;
  attestation_signed_at?: string;
  attestation_version?: string;
}
export interface TenantListResponseData {
  tenants: Array<TenantWire>;
}
export interface TenantGetResponseData {
  tenant: TenantWire;
}
export interface TenantCreatedResponseData {
  tenant: TenantWire;
}
