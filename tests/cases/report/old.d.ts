export type Status = "draft" | "active";
export type Plan = "free" | "paid" | "trial";
export interface Legacy { note: string }

export interface SaveBody {
  title?: string;
  plan: Plan;
  owner: string | null;
  point: [number, number];
  pinned: boolean;
}

export interface NoteWire {
  id: string;
  status: Status;
  icon?: string;
  parent: string;
  chunks: { score: number }[];
  labels: { main: string };
  made?: Date;
}

export interface ListResponseData { notes: NoteWire[] }

export type FeedEvent = { type: "start" } | { type: "delta"; text: string };
export type Command = { op: "get" } | { op: "put" } | { op: "drop"; id: string };
