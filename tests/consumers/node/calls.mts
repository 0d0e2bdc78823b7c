// The typed calls of client.test.mjs, which also runs the type checker on this file.

import { type Client, getData } from "./egoz.ts";

export async function callEndpoints(client: Client, title: string) {
  const draft = getData(await client.POST("/conversations/draft", { body: { draftKey: "panel" } }));
  const reply = getData(await client.POST("/ask", { body: { message: "Hi", threadId: draft.conversationId } }));
  const upsert = getData(
    await client.PUT("/mcp-admin/rag-documents/{title}", { params: { path: { title } }, body: { content: "Text" } }),
  );
  const update = getData(
    await client.PUT("/personality/profiles/{profileId}", {
      params: { path: { profileId: "p" } },
      body: { agentName: null, agentRole: undefined, traits: { empathy: 80 } },
    }),
  );
  return { threadId: reply.threadId, answer: reply.answer, title: upsert.document.title, update };
}

export async function sendInvalidBodies(client: Client) {
  const params = { path: { profileId: "p" } };
  return [
    // @ts-expect-error `message` is required.
    await client.POST("/ask", { body: { threadId: "t" } }),
    // @ts-expect-error `message` is a string.
    await client.POST("/ask", { body: { message: 1 } }),
    // @ts-expect-error `responseFormat` is a string enum.
    await client.POST("/ask", { body: { message: "Hi", responseFormat: "xml" } }),
    // @ts-expect-error `name` is not nullable.
    await client.PUT("/personality/profiles/{profileId}", { params, body: { name: null } }),
  ];
}
