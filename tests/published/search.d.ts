export interface SearchResultItem {
  type: "tool" | "document";
  id: string;
  title: string;
  subtitle?: string;
  tenantId: string;
}
export interface TenantSearchResponseData {
  results: Array<SearchResultItem>;
}
