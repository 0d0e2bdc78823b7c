export type UserMemoryKind = "profile" | "memory";
export type UserMemoryStatus = "pending" | "approved" | "rejected";
export type UserMemorySource = "agent_tool";
export interface UserMemoryWire {
  id: string;
  tenantId: string;
  externalUserId: string;
  kind: UserMemoryKind;
  attrKey: string | null;
  content: string;
  status: UserMemoryStatus;
  source: UserMemorySource;
  originThreadId: string | null;
  originMessageId: string | null;
  confidence: number | null;
  createdAt: string;
  updatedAt: string;
  reviewedAt: string | null;
  reviewedBy: string | null;
  piiFlagged?: boolean;
  piiEntities?: Array<string>;
}
export interface UserMemoryUserSummaryWire {
  externalUserId: string;
  approvedCount: number;
  pendingCount: number;
  lastActivityAt: string | null;
}
export interface UpdateUserMemoryFactBody {
  content?: string;
  attrKey?: string | null;
}
export interface LearningUsersResponseData {
  learningEnabled: boolean;
  totalPending: number;
  users: Array<UserMemoryUserSummaryWire>;
}
export interface LearningUserFactsResponseData {
  externalUserId: string;
  facts: Array<UserMemoryWire>;
}
export interface UserMemoryFactResponseData {
  fact: UserMemoryWire;
}
export interface ForgetUserResponseData {
  externalUserId: string;
  deletedCount: number;
}
export interface LearningAnalyticsResponseData {
  learningEnabled: boolean;
  totalUsers: number;
  facts: { total: number; pending: number; approved: number; rejected: number; };
  byKind: { profile: number; memory: number; };
  piiFlaggedCount: number;
}
