// The packed bindings as a replacement for upstream's package: at run time, and under augmentation.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";

function assertNodeSucceeds(...nodeArguments) {
  const { status, stdout, stderr } = spawnSync(process.execPath, nodeArguments, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
}

for (const specifier of ["@ego-z/contracts", "@ego-z/contracts/ask"]) {
  // Type stripping leaves `import {} from "..."`, which Node must resolve and load.
  test(`an ES module with an inline type import of ${specifier} runs`, () => {
    writeFileSync("entry.mts", `import { type AskRequestBody } from "${specifier}";\n`);
    assertNodeSucceeds("entry.mts");
  });

  test(`CommonJS can require ${specifier}, which exports nothing`, () => {
    writeFileSync("entry.cjs", `require("node:assert").deepEqual(require("${specifier}"), {});\n`);
    assertNodeSucceeds("entry.cjs");
  });
}

const augmentation = `
import type { AskStreamEvent } from "@ego-z/contracts";

declare module "@ego-z/contracts" {
  interface AskStreamDoneEvent { cost?: number }
}

export function getCost(event: AskStreamEvent): number | undefined {
  // @ts-expect-error The other events do not gain the field.
  if (event.type === "delta") return event.cost;
  return event.type === "done" ? (event.cost ?? event.usage.totalTokens) : undefined;
}
`;

for (const version of [5, 7]) {
  for (const file of ["augmentation.mts", "augmentation.cts"]) {
    test(`${file} adds a field to an event in TypeScript ${version}`, () => {
      writeFileSync(file, augmentation);
      const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"];
      assertNodeSucceeds(`node_modules/typescript${version}/bin/tsc`, ...flags, file);
    });
  }
}
