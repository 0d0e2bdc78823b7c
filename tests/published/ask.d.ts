import type { ResponseFormat } from './envelope';
import type { JsonSchemaDefinition } from './envelope';
import type { Intent } from './envelope';
import type { TokenUsage } from './envelope';
export interface AskRequestBody {
  message: string;
  threadId?: string;
  externalThreadId?: string;
  externalUserId?: string;
  responseFormat?: ResponseFormat;
  jsonSchema?: JsonSchemaDefinition;
  metadata?: Record<string, unknown>;
  noStore?: boolean;
  toolHeaders?: Record<string, string>;
}
export interface AskStreamRequestBody {
  message: string;
  threadId?: string;
  externalThreadId?: string;
  externalUserId?: string;
  responseFormat?: ResponseFormat;
  jsonSchema?: JsonSchemaDefinition;
  metadata?: Record<string, unknown>;
  noStore?: boolean;
  toolHeaders?: Record<string, string>;
  stream?: true | "minimal";
  debug?: boolean;
}
export interface AskResponseData {
  threadId: string;
  externalThreadId?: string;
  answer: string;
  intent: Intent;
  toolUsed: string | null;
  ragChunksUsed: number;
  usage: TokenUsage;
  model: string;
  metadata?: Record<string, unknown>;
  title?: string;
  pendingActions?: Array<{ approvalId: string; toolName: string; summary: string; }>;
  memoryInjected?: boolean;
  memoryProposed?: boolean;
}
