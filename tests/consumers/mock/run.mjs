// Usage: node run.mjs COMMAND...
//
// Runs COMMAND with two URLs on loopback in its environment. STUB_URL is the stub server. PRISM_URL is
// Prism in front of it, which rejects each request and response that violates schemas/openapi.json.
// Prism buffers a response, so stream tests use STUB_URL.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { server } from "./server.mjs";

await once(server.listen(0, "127.0.0.1"), "listening");
const STUB_URL = `http://127.0.0.1:${server.address().port}`;

const options = ["--errors", "--host", "127.0.0.1", "--port", "0"];
const prism = spawn("mock/node_modules/.bin/prism", ["proxy", ...options, "schemas/openapi.json", STUB_URL], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => prism.kill());
const PRISM_URL = await new Promise((resolve, reject) => {
  prism.on("exit", () => reject(new Error("Prism exited before it listened")));
  createInterface(prism.stdout).on("line", (line) => {
    const url = line.match(/listening on (http:[\d/.:]+)/)?.[1];
    if (url) resolve(url);
  });
});

const [command, ...commandArguments] = process.argv.slice(2);
const child = spawn(command, commandArguments, { stdio: "inherit", env: { ...process.env, STUB_URL, PRISM_URL } });
const [exitCode] = await once(child, "exit");
process.exit(exitCode ?? 1);
