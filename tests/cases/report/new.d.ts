export type Status = "draft" | "active" | "expired";
export type Plan = "free" | "paid";
export interface Usage { calls: number }

export interface SaveBody {
  title: string;
  plan: Plan;
  owner: string;
  point: [number, number, number?];
  pinned?: boolean;
}

export interface NoteWire {
  id: string;
  status: Status;
  colour?: string;
  parent: string | null;
  chunks: { score: string }[];
  labels: { main: string; [name: string]: string };
  made?: Date;
}

export interface ListResponseData { notes: NoteWire[] }

export type FeedEvent = { type: "start" } | { type: "delta"; text: string } | { type: "done" };
export type Command = { op: "get" } | { op: "put" };
