import type { Intent } from './envelope';
import type { MessageRole } from './thread';
import type { ToolCallWire } from './thread';
import type { TokenUsage } from './envelope';
export type AskStreamEvent = AskStreamIntentEvent | AskStreamRagSearchingEvent | AskStreamRagRetrievedEvent | AskStreamDeltaEvent | AskStreamToolCallingEvent | AskStreamToolResultEvent | AskStreamLLMDebugEvent | AskStreamToolDebugEvent | AskStreamDoneEvent | AskStreamErrorEvent;
export interface AskStreamIntentEvent {
  type: "intent";
  intent: Intent;
}
export interface AskStreamRagSearchingEvent {
  type: "rag.searching";
  query: string;
}
export interface AskStreamRagRetrievedEvent {
  type: "rag.retrieved";
  chunks: Array<{ documentTitle: string; score: number; }>;
}
export interface AskStreamDeltaEvent {
  type: "delta";
  content: string;
}
export interface AskStreamToolCallingEvent {
  type: "tool.calling";
  name: string;
  args: Record<string, unknown>;
}
export interface AskStreamToolResultEvent {
  type: "tool.result";
  name: string;
  success: boolean;
  durationMs: number;
}
export interface AskStreamLLMDebugEvent {
  type: "llm.debug";
  iteration: number;
  model: string;
  messages: Array<{ role: MessageRole; content: string | null; name?: string; toolCallId?: string; toolCalls?: Array<ToolCallWire>; }>;
  response: { content: string; finishReason: string; toolCalls?: Array<ToolCallWire>; };
  usage: TokenUsage;
}
export interface AskStreamToolDebugEvent {
  type: "tool.debug";
  name: string;
  durationMs: number;
  success: boolean;
  request: { method: string; url: string; headers: Record<string, string>; body: unknown; };
  response: { statusCode: number | null; headers: Record<string, string>; body: unknown; error?: string; };
  attempts: number;
  forwardedHeaderSources?: Record<string, "body" | "inbound">;
}
export interface AskStreamDoneEvent {
  type: "done";
  threadId: string;
  externalThreadId?: string;
  intent: Intent;
  toolUsed: string | null;
  ragChunksUsed: number;
  model: string;
  usage: TokenUsage;
  title?: string;
  pendingActions?: Array<{ approvalId: string; toolName: string; summary: string; }>;
  memoryInjected?: boolean;
  memoryProposed?: boolean;
}
export interface AskStreamErrorEvent {
  type: "error";
  message: string;
  code?: string;
}
