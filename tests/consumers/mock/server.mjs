// A stub of the EgoZ server. The bearer token selects the response: an HTTP status, or `KO`.

import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { streams } from "./streams.mjs";

const groups = readdirSync("schemas/vectors").flatMap((file) => JSON.parse(readFileSync(`schemas/vectors/${file}`, "utf8")));
const getSample = (name) => groups.find((group) => group.description === name).tests.find((test) => test.valid).data;

/** Returns the envelope's `data`, with values from the request so that a test can check them. */
function buildData(path, body) {
  if (path === "/conversations/draft") return { ...getSample("StartDraftResponseData"), conversationId: body.draftKey };
  if (path === "/ask") return { ...getSample("AskResponseData"), threadId: body.threadId ?? "new", answer: body.message };
  if (!path.startsWith("/mcp-admin/rag-documents/")) return body;
  const data = getSample("RagDocumentUpsertResponseData");
  return { ...data, document: { ...data.document, title: decodeURIComponent(path.split("/").at(-1)) } };
}

/** Sends each byte as a separate HTTP chunk. */
async function sendStream(response, { status = 200, contentType = "text/event-stream", body, resetsConnection }) {
  response.writeHead(status, { "content-type": contentType });
  for (const byte of Buffer.from(body)) {
    response.write(Buffer.of(byte));
    await setImmediate();
  }
  if (resetsConnection) response.destroy();
  else response.end();
}

function sendJson(response, status, value) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

export const server = createServer(async (request, response) => {
  if (request.url === "/streams") return sendJson(response, 200, streams);
  const body = await json(request);
  if (request.url === "/ask/stream") return sendStream(response, streams[body.message]);
  const token = request.headers.authorization.replace("Bearer ", "");
  const status = token === "KO" ? 200 : Number(token);
  if (token === "KO" || status >= 400) return sendJson(response, status, { status: "KO", code: "DRAFT_EXPIRED", message: "Expired" });
  sendJson(response, status, { status: "OK", data: buildData(request.url, body) });
});
