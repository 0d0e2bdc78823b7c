// Runs `diff` on real packages, for tests/packages. Each must equal its copy, and each change to one
// field must give a report and an exit code other than 0.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { declaredFields, schemaFields } from "./fields.mjs";

/** `entry` is the file that publishes the fields. `diff` gets the whole package, or that alone. */
const PACKAGES = [
  { name: "discord-api-types", entry: "v10.d.ts", alone: true },
  { name: "stripe", entry: "types/index.d.ts" },
  { name: "@octokit/openapi-types", entry: "types.d.ts" },
  { name: "@modelcontextprotocol/sdk", entry: "dist/esm/types.d.ts", alone: true },
  { name: "@octokit/webhooks-types", entry: "schema.d.ts" },
  { name: "@octokit/webhooks-schemas", entry: "schema.json", alone: true },
  { name: "@slack/types", entry: "dist/index.d.ts" },
  { name: "@types/geojson", entry: "index.d.ts" },
  { name: "openapi-types", entry: "dist/index.d.ts" },
  { name: "vscode-languageserver-types", entry: "lib/umd/main.d.ts" },
];
const { PROGRAM, FIELDS = "12", SEED = "1" } = process.env;

/** The same `FIELDS` fields for the same `SEED`. */
function sample(fields) {
  const rank = (index) => createHash("sha256").update(`${SEED} ${index}`).digest().readUInt32BE();
  const ranked = fields.map((field, index) => ({ field, rank: rank(index) }));
  return ranked.toSorted((a, b) => a.rank - b.rank).slice(0, Number(FIELDS)).map(({ field }) => field);
}

/** What `diff` says about `path` and its copy: a verdict, or why it gave none. */
function compare(path, ...options) {
  const command = ["diff", path, join("copy", path), "--format", "json", ...options];
  const run = spawnSync(PROGRAM, command, { encoding: "utf8", maxBuffer: 2 ** 30, timeout: 300_000 });
  if (run.error || !run.stdout) {
    return { verdict: "refused", why: run.error?.message ?? (run.stderr.trim() || run.signal) };
  }
  const { summary, unchecked } = JSON.parse(run.stdout);
  return { verdict: ["passed", "breaking", "unchecked"][run.status], why: summary, unchecked };
}

/** Compares with the copy of `file` holding `text`. */
function compareEdited(path, file, text) {
  const copied = join("copy", relative(".", file));
  writeFileSync(copied, text);
  const result = compare(path);
  writeFileSync(copied, readFileSync(file));
  return result;
}

/** Prints one package's row of the table, and gives what went wrong. */
function check({ name, entry, alone }) {
  const folder = join("node_modules", name);
  const file = join(folder, entry);
  const path = alone ? file : folder;
  cpSync(folder, join("copy", folder), { recursive: true });

  const started = performance.now();
  const same = compare(path, "--exact");
  const seconds = ((performance.now() - started) / 1000).toFixed(2);
  if (same.verdict !== "passed") {
    console.log(`| ${name} | ${same.verdict} | | | | | |`);
    return [`${name} against its copy: ${same.verdict}: ${same.why}`];
  }

  const fields = entry.endsWith(".json") ? schemaFields(file) : declaredFields(folder, file, name);
  const failures = fields.length > 0 ? [] : [`${name}: found no field to change`];
  const counts = { breaking: 0, unchecked: 0 };
  for (const [index, field] of sample(fields).entries()) {
    const edit = index % 2 === 1 && field.renamed ? "renamed" : "retyped";
    const { verdict, why } = compareEdited(path, field.file, field[edit]());
    if (verdict in counts) counts[verdict]++;
    else failures.push(`${relative(".", field.file)}:${field.where}: ${field.name} ${edit}: ${verdict}: ${why}`);
  }
  const cells = [name, `${seconds} s`, same.unchecked.length, fields.length];
  console.log(`| ${[...cells, counts.breaking, counts.unchecked, failures.length].join(" | ")} |`);
  return failures;
}

const wanted = process.argv.slice(2);
const chosen = PACKAGES.filter(({ name }) => wanted.length === 0 || wanted.some((part) => name.includes(part)));
// A copy finds the packages that it imports in the folder above, as the original does.
rmSync("copy", { recursive: true, force: true });
console.log("| Package | Against its copy | Unchecked parts | Fields | Found breaking | Found unchecked | Missed |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
const failures = chosen.length > 0 ? chosen.flatMap(check) : ["no package has such a name"];
failures.forEach((failure) => console.error(failure));
process.exitCode = failures.length > 0 ? 1 : 0;
