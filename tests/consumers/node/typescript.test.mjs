import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const texts = (folder) => readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
// Each published type, with an argument for each of its parameters.
const declared = [...texts("bindings").join("").matchAll(/^export (?:interface|type) (\w+)(<[\w, ]+>)?/gm)];
const names = declared
  .filter(([, name]) => existsSync(`schemas/types/${name}.json`))
  .map(([, name, parameters = ""]) => name + parameters.replace(/\w+/g, "{ marker: '$&' }"));

function tsc(version, module, resolution, file) {
  const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", module, "--moduleResolution", resolution];
  const compiler = `node_modules/typescript${version}/bin/tsc`;
  return spawnSync(process.execPath, [compiler, ...flags, file], { encoding: "utf8" });
}

// Two deferred conditional types are related only if the types in them are identical.
const identity = `
import type * as Ours from "@ego-z/contracts";
import type * as Published from "./published/index";
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
// @ts-expect-error Mutual assignability would miss this, so it shows that the check is strict.
export const control: Same<Omit<Ours.AskRequestBody, "noStore">, Published.AskRequestBody> = true;
${names.map((name, n) => `export const same${n}: Same<Ours.${name}, Published.${name}> = true;`).join("\n")}
`;

copyFileSync("usage.mts", "usage.cts");

for (const version of [5, 7]) {
  test(`TypeScript ${version} finds all ${names.length} types identical to the published ones`, () => {
    assert.equal(names.length, readdirSync("schemas/types").length);
    writeFileSync("identity.ts", identity);
    const { status, stdout } = tsc(version, "esnext", "bundler", "identity.ts");
    assert.equal(status, 0, stdout.replace(/^identity\.ts\((\d+).*/gm, (_, line) => identity.split("\n")[line - 1]));
  });

  // The extension says whether a file is an ES module or CommonJS.
  for (const [module, resolution, file] of [
    ["node16", "node16", "usage.mts"],
    ["node16", "node16", "usage.cts"],
    ["nodenext", "nodenext", "usage.mts"],
    ["nodenext", "nodenext", "usage.cts"],
    ["esnext", "bundler", "usage.mts"],
  ]) {
    test(`${file} compiles against the packed bindings in TypeScript ${version} under ${resolution}`, () => {
      const { status, stdout } = tsc(version, module, resolution, file);
      assert.equal(status, 0, stdout);
    });
  }
}

test("the bindings have no any and no bigint", () => {
  assert.doesNotMatch(texts("bindings").join("").replace(/^\s*\/?\*.*/gm, ""), /\b(any|bigint)\b/);
});
