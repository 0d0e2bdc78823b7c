export interface EgoxApiResponse<T> {
  status: "OK" | "KO";
  data?: T;
  message?: string;
  code?: string;
}
export type Intent = "vanilla" | "rag" | "tools" | "rag_tools";
export type ResponseFormat = "text" | "json_object";
export interface JsonSchemaDefinition {
  type: "object";
  properties: Record<string, unknown>;
  required?: Array<string>;
  description?: string;
}
export interface TokenUsage {
  promptTokens: number;
  completionTokens: number;
  totalTokens: number;
}
