import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { readZip } from "../peers/zipfile.mjs";
import { initializedWorkspace } from "./support.mjs";

function awkwardWorkspace(context) {
  const sandbox = initializedWorkspace(context).write({
    "skills/starter/assets/empty.txt": "",
    "skills/starter/assets/noise.bin": createHash("shake256", { outputLength: 200_000 }).digest(),
    "skills/starter/references/使用 说明.md": "# 说明\n".repeat(1000),
    "skills/starter/scripts/convert.sh": "#!/bin/sh\necho converted\n",
  });
  fs.chmodSync(sandbox.path("skills/starter/scripts/convert.sh"), 0o700);
  return sandbox;
}

for (const [args, archive] of [
  [["build"], "dist/starter.zip"],
  [["pack", "--format", "skill"], "dist/starter.skill"],
]) {
  test(`Python finds in ${archive} the names, bytes and modes of the built folder`, (context) => {
    const sandbox = awkwardWorkspace(context);
    sandbox.hone(["build", "--no-pack", "--out", "folder"], { status: 0 });
    sandbox.hone(args, { status: 0 });
    const entries = readZip(sandbox, archive);
    const built = sandbox.list("folder/starter").filter((file) => !file.startsWith("."));
    assert.deepEqual(
      Object.keys(entries).sort(),
      built.map((file) => `starter/${file}`),
    );
    for (const [name, { content }] of Object.entries(entries)) {
      assert.ok(content.equals(fs.readFileSync(sandbox.path("folder", name))), `${name} differs`);
    }
    assert.equal(entries["starter/references/使用 说明.md"].mode, 0o100644);
    assert.equal(entries["starter/scripts/convert.sh"].mode, 0o100755);
  });
}
