import assert from "node:assert/strict";
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { readZip } from "../peers/zipfile.mjs";
import { collections, countLines, readSkill } from "./support.mjs";

const collection = collections.find(({ name }) => name === "anthropics+skills");
assert.ok(collection, "CORPUS has no anthropics+skills");

// Whether an error is true, decided without hone. An error of any other rule fails the test.
const proofs = {
  "name-matches-dir": ({ fields }, folder) => fields.name !== basename(folder),
  "description-too-long": ({ fields }) => [...fields.description.trim()].length > 1024,
  "body-line-limit": ({ body }) => countLines(body) > 500,
};

function assertHoldsEveryFile(sandbox, archive, name) {
  const entries = readZip(sandbox, archive);
  const files = sandbox.list(name).filter((file) => !/^evals\/|(^|\/)\./.test(file));
  for (const file of files) {
    assert.ok(entries[`${name}/${file}`]?.content.equals(fs.readFileSync(sandbox.path(name, file))), file);
  }
  assert.equal(Object.keys(entries).length, files.length);
}

for (const folder of collection.files.map(dirname)) {
  const name = basename(folder);
  test(`${name} packs whole, or has a true error`, (context) => {
    const sandbox = new Sandbox(context);
    fs.cpSync(folder, sandbox.path(name), { recursive: true });
    const { status, json } = sandbox.hone(["pack", `./${name}`, "--out", "packed", "--json"]);
    const errors = json.skills[0].findings.filter((finding) => finding.level === "error");
    assert.equal(status, errors.length > 0 ? 1 : 0);
    if (status === 0) assertHoldsEveryFile(sandbox, `packed/${name}.zip`, name);
    for (const { rule, message } of errors) {
      assert.ok(proofs[rule]?.(readSkill(join(folder, "SKILL.md")), folder), `unproven: ${rule}: ${message}`);
      context.diagnostic(`${rule}: ${message}`);
    }
  });
}
