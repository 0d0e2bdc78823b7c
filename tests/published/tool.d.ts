export type ToolType = "REST" | "GRAPHQL";
export type ToolHttpMethod = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
export type ToolAuthType = "FORWARD" | "NONE";
export type ToolSource = "manual" | "mcp";
export interface JsonSchemaWire {
  type: string;
  properties?: Record<string, JsonSchemaPropertyWire>;
  required?: Array<string>;
  additionalProperties?: boolean;
  items?: JsonSchemaWire;
  description?: string;
}
export interface JsonSchemaPropertyWire {
  type: string;
  description?: string;
  enum?: Array<string>;
  items?: JsonSchemaPropertyWire;
  properties?: Record<string, JsonSchemaPropertyWire>;
  required?: Array<string>;
}
export interface ToolWire {
  id: string;
  tenantId: string;
  toolName: string;
  toolDescription: string;
  apiEndpoint: string;
  toolType: ToolType;
  httpMethod: ToolHttpMethod;
  inputSchema: JsonSchemaWire;
  outputSchema: JsonSchemaWire;
  headers: Record<string, string>;
  authType: ToolAuthType;
  retryAttempts: number;
  retryDelayMs: number;
  enabled: boolean;
  gqlQuery: string | null;
  exampleInput: Record<string, unknown> | null;
  exampleOutput: Record<string, unknown> | null;
  callCount: number;
  successCount: number;
  failureCount: number;
  lastCalledAt: string | null;
  source: ToolSource;
  forwardHeaders: Array<string>;
  maxCallsPerTurn: number;
  createdAt: string;
  updatedAt: string;
}
export interface ToolCreateBody {
  toolName: string;
  toolDescription: string;
  apiEndpoint: string;
  toolType?: ToolType;
  httpMethod?: ToolHttpMethod;
  inputSchema: JsonSchemaWire;
  outputSchema?: JsonSchemaWire;
  headers?: Record<string, string>;
  authType?: ToolAuthType;
  retryAttempts?: number;
  retryDelayMs?: number;
  gqlQuery?: string;
  exampleInput?: Record<string, unknown>;
  exampleOutput?: Record<string, unknown>;
  source?: ToolSource;
  forwardHeaders?: Array<string>;
  maxCallsPerTurn?: number;
}
export interface ToolUpdateBody {
  toolName?: string;
  toolDescription?: string;
  apiEndpoint?: string;
  toolType?: ToolType;
  httpMethod?: ToolHttpMethod;
  inputSchema?: JsonSchemaWire;
  outputSchema?: JsonSchemaWire;
  headers?: Record<string, string>;
  authType?: ToolAuthType;
  retryAttempts?: number;
  retryDelayMs?: number;
  enabled?: boolean;
  gqlQuery?: string;
  exampleInput?: Record<string, unknown>;
  exampleOutput?: Record<string, unknown>;
  source?: ToolSource;
  forwardHeaders?: Array<string>;
  maxCallsPerTurn?: number;
}
export interface ToolListResponseData {
  tools: Array<ToolWire>;
}
export interface ToolGetResponseData {
  tool: ToolWire;
}
export interface ToolPreviewDiffEntry {
  field: string;
  oldValue: unknown;
  newValue: unknown;
}
export interface ToolPreview {
  toolName: string;
  action: "create" | "update" | "noop";
  exists: boolean;
  requiresForce: boolean;
  existingSource: ToolSource | null;
  validationErrors: Array<string>;
  diff: Array<ToolPreviewDiffEntry>;
}
