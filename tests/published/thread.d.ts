import type { Intent } from './envelope';
export type MessageRole = "system" | "user" | "assistant" | "tool";
export type MessageFailureReason = "tool_retry_storm" | "iteration_cap" | "max_calls_per_turn" | "unrecoverable_error";
export type ThreadStatus = "draft" | "active" | "expired";
export interface ToolCallWire {
  id: string;
  type: "function";
  function: { name: string; arguments: string; };
}
export interface ThreadWire {
  id: string;
  tenantId: string;
  externalUserId: string | null;
  externalThreadId: string | null;
  title: string | null;
  metadata: Record<string, unknown>;
  isActive: boolean;
  createdAt: string;
  updatedAt: string;
}
export interface ThreadWithStatsWire {
  id: string;
  tenantId: string;
  externalUserId: string | null;
  externalThreadId: string | null;
  title: string | null;
  metadata: Record<string, unknown>;
  isActive: boolean;
  createdAt: string;
  updatedAt: string;
  messageCount: number;
  totalTokens: number;
}
export interface MessageWire {
  id: string;
  threadId: string;
  tenantId: string;
  role: MessageRole;
  content: string | null;
  toolCalls: Array<ToolCallWire> | null;
  toolCallId: string | null;
  toolName: string | null;
  intent: Intent | null;
  ragContext: Record<string, unknown> | null;
  promptTokens: number | null;
  completionTokens: number | null;
  totalTokens: number | null;
  model: string | null;
  metadata: Record<string, unknown> | null;
  contentRedacted: boolean;
  failedRecovery: boolean;
  failureReason: MessageFailureReason | null;
  incident?: MessageIncidentWire | null;
  createdAt: string;
}
export interface ThreadWithMessagesWire {
  thread: ThreadWire;
  messages: Array<MessageWire>;
}
export interface ThreadListResponseData {
  threads: Array<ThreadWithStatsWire>;
}
export interface ThreadGetResponseData {
  thread: ThreadWire;
  messages: Array<MessageWire>;
}
export type MessageIncidentReason = "wrong_answer" | "hallucination" | "tool_failure" | "unsafe_content" | "policy_violation" | "other";
export type MessageIncidentStatus = "open" | "resolved";
export interface MessageIncidentWire {
  id: string;
  tenantId: string;
  threadId: string;
  messageId: string;
  reason: MessageIncidentReason;
  note: string | null;
  status: MessageIncidentStatus;
  flaggedBy: string | null;
  flaggedAt: string;
  resolvedBy: string | null;
  resolvedAt: string | null;
}
export interface FlagMessageIncidentBody {
  reason: MessageIncidentReason;
  note?: string;
}
export interface MessageIncidentResponseData {
  incident: MessageIncidentWire;
}
