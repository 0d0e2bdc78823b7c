// Responses of `POST /ask/stream`, which every language's stream recipe must read the same way.
// A case has the expected `answer`, or else must fail with an error that contains `error`.

const toFrame = (event) => `data: ${JSON.stringify(event)}\n\n`;
const toDelta = (content) => toFrame({ type: "delta", content });
const usage = { promptTokens: 1, completionTokens: 2, totalTokens: 3 };
const done = toFrame({ type: "done", threadId: "t", intent: "made_up", toolUsed: null, ragChunksUsed: 0, model: "m", usage });
const text = "é 🎉 \u2028 日本";
const envelope = JSON.stringify({ status: "KO", code: "DRAFT_EXPIRED", message: "Expired" });

export const streams = {
  "multi-byte text": { body: toDelta(text) + toDelta("!") + done, answer: `${text}!` },
  "status 201": { status: 201, body: toDelta("a") + done, answer: "a" },
  "no delta": { body: done, answer: "" },
  "BOM and CRLF": { body: `\ufeff${toDelta("a")}${done}`.replaceAll("\n", "\r\n"), answer: "a" },
  "SSE syntax": {
    body: `: ping\n\nretry: 5\n\ndata:\n\nevent: x\nid: 1\ndata:{"type":"delta",\ndata:"content":"a"}\n\n${done}`,
    answer: "a",
  },
  "unknown event": { body: toFrame({ type: "made.up", content: "x" }) + toDelta("a") + done, answer: "a" },
  "malformed unused event": { body: toFrame({ type: "rag.retrieved", chunks: null }) + toDelta("a") + done, answer: "a" },
  "surrogate pair in two deltas": { body: toDelta("ok \ud83c") + toDelta("\udf89") + done, answer: "ok 🎉" },
  "data after done": { body: `${toDelta("a")}${done}data: [DONE]\n\n`, answer: "a" },

  "empty body": { body: "", error: "truncated" },
  "no done": { body: toDelta("a"), error: "truncated" },
  "incomplete done": { body: toDelta("a") + done.slice(0, -5), error: "truncated" },
  "connection reset": { body: toDelta("a"), resetsConnection: true, error: "" },
  "invalid JSON": { body: `data: {"type":"delta","con\n\n${done}`, error: "" },
  "event without a type": { body: toFrame({ content: "a" }) + done, error: "type" },
  "delta without content": { body: toDelta(null) + done, error: "content" },
  "error event": { body: toDelta("a") + toFrame({ type: "error", code: "OOPS", message: "m" }) + done, error: "OOPS" },
  "KO envelope with status 410": { status: 410, contentType: "application/json", body: envelope, error: "DRAFT_EXPIRED" },
  "KO envelope with status 200": { contentType: "application/json", body: envelope, error: "DRAFT_EXPIRED" },
};
