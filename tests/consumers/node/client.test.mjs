import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { callEndpoints, sendInvalidBodies } from "./calls.mts";
import { connect } from "./egoz.ts";
import { streams } from "./mock/streams.mjs";
import { streamAnswer } from "./stream.ts";

const { PRISM_URL, STUB_URL } = process.env;

for (const version of [5, 7]) {
  test(`TypeScript ${version} accepts the recipes and rejects each invalid body`, () => {
    const flags = ["--noEmit", "--strict", "--target", "es2024", "--module", "nodenext", "--allowImportingTsExtensions"];
    const files = ["calls.mts", "stream.ts", "ask.ts"];
    execFileSync(process.execPath, [`node_modules/typescript${version}/bin/tsc`, ...flags, ...files], { stdio: "inherit" });
  });
}

for (const status of ["200", "201"]) {
  test(`the client accepts status ${status}, and distinguishes null from absent`, async () => {
    const title = "a/b?c#d é";
    const update = { agentName: null, traits: { empathy: 80 } };
    assert.deepEqual(await callEndpoints(connect(PRISM_URL, status), title), { threadId: "panel", answer: "Hi", title, update });
  });
}

test("the documented call returns the answer", async () => {
  const { ask } = await import("./ask.ts");
  assert.equal(await ask(PRISM_URL, "200"), "Hello");
});

test("the mock rejects each invalid body", async () => {
  const results = await sendInvalidBodies(connect(PRISM_URL, "200"));
  assert.deepEqual(results.map(({ response }) => response.status), [422, 422, 422, 422]);
});

test("a KO envelope is an error, whatever the HTTP status", async () => {
  for (const token of ["KO", "410"]) {
    await assert.rejects(callEndpoints(connect(PRISM_URL, token), "a"), /DRAFT_EXPIRED/);
  }
});

test("a path parameter cannot select another route", async () => {
  for (const title of ["", ".", ".."]) {
    await assert.rejects(callEndpoints(connect(PRISM_URL, "200"), title), /path parameter/);
  }
});

for (const [message, { answer, error }] of Object.entries(streams)) {
  test(`stream: ${message}`, async () => {
    const deltas = [];
    const result = streamAnswer(connect(STUB_URL, "200"), { message }, (delta) => deltas.push(delta));
    if (answer === undefined) return assert.rejects(result, new RegExp(error));
    const { answer: actual, done } = await result;
    assert.deepEqual([actual, deltas.join(""), done.usage.totalTokens], [answer, answer, 3]);
  });
}
