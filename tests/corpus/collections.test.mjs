import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { outermost } from "../peers/skill-files.mjs";
import { collections } from "./support.mjs";

function assertPlaceExists({ rule, path, line, message }) {
  assert.ok(message, `${rule} has no message`);
  const status = fs.lstatSync(path);
  if (!status.isFile() || line <= 1) return;
  const lines = fs.readFileSync(path, "latin1").split("\n").length;
  assert.ok(line <= lines, `${rule} points at line ${line} of ${path}, which has ${lines}`);
}

for (const { name, folder, files } of collections) {
  for (const command of ["lint", "audit"]) {
    test(`${command} gets through ${name}, with the same answer twice`, (context) => {
      const sandbox = new Sandbox(context);
      const [first, second] = [0, 1].map(() => sandbox.hone([command, "--json", folder]));
      assert.ok(first.status === 0 || first.status === 1, first.output.slice(-2000));
      const { skills, findings } = first.json;
      assert.equal(first.status, findings.some((finding) => finding.level === "error") ? 1 : 0);
      // hone also counts a SKILL.md that is a link or is misnamed.
      const expected = (command === "audit" ? outermost(files) : files).length;
      assert.ok(skills >= expected, `${skills} of ${expected} skills were found`);
      for (const finding of findings) assertPlaceExists({ ...finding, path: sandbox.path(finding.path) });
      assert.ok(first.stdout === second.stdout, "the two runs differ");
    });
  }
}
