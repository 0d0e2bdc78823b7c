// Checks Redocly's reference.html. The page prerenders a link to each tag, and renders that tag's
// operations in the browser from an embedded copy of the document.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const listOperations = (document) => Object.values(document.paths).flatMap(Object.values);
const listIds = (operations) => operations.map(({ operationId }) => operationId);

const page = readFileSync("reference.html", "utf8");
const readConstant = (name) => JSON.parse(page.match(new RegExp(`const ${name} = (.*);$`, "m"))[1]);

const expected = listOperations(JSON.parse(readFileSync("schemas/openapi.json", "utf8")));
const linked = listOperations(readConstant("__redoc_definition")).filter(({ tags }) => page.includes(`href="/${tags[0]}"`));
assert.notEqual(expected.length, 0);
assert.deepEqual(listIds(linked), listIds(expected));
assert.equal(readConstant("__redoc_options").disableTelemetry, true);
console.log(`the reference contains all ${linked.length} operations`);
