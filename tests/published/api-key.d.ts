export type ApiKeyScope = "ask" | "rag:read" | "rag:write" | "tools:read" | "tools:write" | "threads:read" | "admin";
export interface ApiKeyWire {
  id: string;
  tenantId: string;
  name: string;
  keyPrefix: string;
  scopes: Array<ApiKeyScope>;
  expiresAt: string | null;
  isActive: boolean;
  isExpired: boolean;
  lastUsedAt: string | null;
  usageCount: number;
  createdAt: string;
}
export interface ApiKeyCreatedWire {
  apiKey: string;
  keyId: string;
  keyPrefix: string;
  name: string;
  scopes: Array<ApiKeyScope>;
  expiresAt: string | null;
  createdAt: string;
}
export interface ApiKeyCreateBody {
  name: string;
  scopes?: Array<ApiKeyScope>;
  expiresInDays?: number;
}
export interface ApiKeyRotateBody {
  name?: string;
}
export interface ApiKeyListResponseData {
  keys: Array<ApiKeyWire>;
}
export interface ApiKeyGetResponseData {
  key: ApiKeyWire;
}
export interface ApiKeyCreatedResponseData {
  key: ApiKeyCreatedWire;
}
