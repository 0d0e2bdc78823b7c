import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import Fastify from "fastify";
import { ajv, envelopeOf, withBody } from "./contract.mjs";
import { zodOf } from "./zod.mjs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const groups = readdirSync("schemas/vectors").flatMap((file) => read(`schemas/vectors/${file}`));

/** Checks `verdict` on each vector of the groups that `prepare` gives one for. */
async function judge(prepare) {
  assert.equal(groups.length, readdirSync("schemas/types").length);
  for (const { description: name, tests } of groups) {
    const verdict = prepare(name);
    for (const { description, data, valid } of verdict ? tests : []) {
      assert.equal(await verdict(data), valid, `${name}: ${description}`);
    }
  }
}

test("strict Ajv gives the right verdict on every vector", () =>
  judge((name) => ajv.compile(read(`schemas/types/${name}.json`))));

test("Zod gives the right verdict on every vector", () =>
  judge((name) => {
    const schema = zodOf(name);
    return (data) => schema.safeParse(data).success;
  }));

test("an envelope checks its data", () =>
  judge((name) => {
    const validate = ajv.compile(envelopeOf(name));
    return (data) => validate({ status: "OK", data });
  }));

test("a default Fastify server validates each request body, and hands it on unchanged", async () => {
  const app = Fastify();
  const bodies = groups.map((group) => group.description).filter((name) => name.endsWith("Body"));
  bodies.forEach((name) => app.post(`/${name}`, withBody(name), (request) => request.body));
  const post = async (name, data) => {
    const headers = { "content-type": "application/json" };
    const reply = await app.inject({ method: "POST", url: `/${name}`, headers, body: JSON.stringify(data) });
    if (reply.statusCode !== 400) assert.deepEqual(reply.json(), data);
    return reply.statusCode === 200;
  };
  await judge((name) => bodies.includes(name) && ((data) => post(name, data)));
});
