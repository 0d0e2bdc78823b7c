// Writes a release that extends the reference, whatever that contains today. It adds modules, an event,
// an optional field in every published interface, a required one in three response types, and a value
// in every published string enum and in the envelope's status. Only two changes need manual work: the
// types in made-up-manual.d.ts, and a rename of the envelope that leaves a deprecated alias.
// Usage: node build.mjs REFERENCE PACKAGE
import { copyFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

const [reference, folder] = process.argv.slice(2);
cpSync(reference, `${folder}/src`, { recursive: true });
for (const name of readdirSync(`${folder}/src`).filter((name) => name.endsWith(".d.ts"))) {
  const text = readFileSync(`${folder}/src/${name}`, "utf8")
    .replace(/^export interface .*\{$/gm, "$&\n  /** @deprecated Rehearsal. */\n  rehearsed?: string | string[];")
    .replace(/^export interface (MessageWire|ToolPreview|AskStreamIntentEvent) .*\{$/gm, "$&\n  rehearsedCount: number;")
    .replace(/(?<=status: )(?=['"]OK['"])/, "'REHEARSED' | ")
    .replace(/^export type \w+ =\s*\|?(?=\s*['"])/gm, "$& 'rehearsed' |")
    .replace(/^export type AskStreamEvent =\s*\|?/m, "$& import('./made-up-kinds').AskStreamMadeUpEvent |")
    .replace(
      /^export interface (\w+ApiResponse)<T>/m,
      "/** @deprecated Renamed. */\nexport type $1<T> = EdgeApiResponse<T>;\nexport interface EdgeApiResponse<T>",
    );
  const more = name === "index.d.ts" ? "export * from './made-up-kinds';\nexport * from './made-up-manual';\n" : "";
  writeFileSync(`${folder}/src/${name}`, text + more);
}
for (const name of ["made-up-kinds.d.ts", "made-up-helpers.d.ts", "made-up-manual.d.ts"]) {
  copyFileSync(new URL(name, import.meta.url), `${folder}/src/${name}`);
}
const manifest = { name: "@ego-z/contracts", version: "999.0.0-rc.1", types: "./src/index.d.ts" };
writeFileSync(`${folder}/package.json`, JSON.stringify(manifest));
