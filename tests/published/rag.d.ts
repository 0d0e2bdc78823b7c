export type RagDocumentSourceType = "file" | "url" | "manual";
export type RagProcessingStatus = "pending" | "processing" | "completed" | "failed";
export type RagDocumentSource = "manual" | "mcp";
export interface RagDocumentWire {
  id: string;
  tenantId: string;
  title: string;
  sourceType: RagDocumentSourceType;
  sourceUrl: string | null;
  content: string;
  tags: Array<string>;
  metadata: Record<string, unknown>;
  processingStatus: RagProcessingStatus;
  chunkCount: number;
  source: RagDocumentSource;
  createdAt: string;
  updatedAt: string;
}
export interface RagDocumentCreateBody {
  title: string;
  content: string;
  sourceType?: RagDocumentSourceType;
  sourceUrl?: string;
  tags?: Array<string>;
  metadata?: Record<string, unknown>;
}
export interface RagDocumentUpsertByTitleBody {
  content: string;
  tags?: Array<string>;
  metadata?: Record<string, unknown>;
  force?: boolean;
}
export interface RagDocumentListResponseData {
  documents: Array<RagDocumentWire>;
}
export interface RagDocumentGetResponseData {
  document: RagDocumentWire;
}
export interface RagDocumentUpsertResponseData {
  document: RagDocumentWire;
  action: "created" | "replaced";
  message: string;
}
