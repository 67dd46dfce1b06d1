// Public suites are only validated, dry-run and imported: running one would run a stranger's commands.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { requirePeer } from "../peers/programs.mjs";
import { corpus } from "./support.mjs";

const yaml = requirePeer("yaml");

assert.ok(process.env.SUITES, "set SUITES to a folder of clones that have evaluation suites");
const suites = [corpus, process.env.SUITES].flatMap((folder) =>
  fs.globSync("**/{eval.yaml,evals.json}", { cwd: folder }).map((path) => join(folder, path)),
);

const read = (file) => (file.endsWith(".json") ? JSON : yaml).parse(fs.readFileSync(file, "utf8"));

/** What hone should say of a suite, found without hone: its number of cases, or the error. */
function expectationOf(file) {
  const document = read(file);
  if (document.scenarios) return /a suite for skill-validator, from dotnet\/skills/;
  const cases = document.cases?.files ?? document.evals ?? document.cases ?? [document].flat();
  return cases.length > 0 ? cases.length : /has no cases/;
}

test("every suite validates with all its cases, or gets a true error", (context) => {
  const box = new Sandbox(context);
  const totals = { suites: suites.length, valid: 0, cases: 0 };
  for (const file of suites) {
    const wanted = expectationOf(file);
    const [{ ok, cases, findings }] = box.hone(["eval", "validate", file, "--json"]).json.checked;
    if (wanted instanceof RegExp) {
      assert.equal(ok, false, file);
      assert.match(findings[0].message, wanted, file);
      continue;
    }
    assert.deepEqual([ok, cases], [true, wanted], `${file}\n${JSON.stringify(findings)}`);
    assert.deepEqual(
      findings.filter(({ message }) => message.includes("checks nothing")),
      [],
      file,
    );
    const dry = box.hone(["eval", "run", file, "--dry-run", "--json", "--output-dir", "out"], { status: 0 });
    assert.equal(dry.json.cases.length, wanted, file);
    totals.valid += 1;
    totals.cases += cases;
  }
  assert.ok(totals.valid > 0 && totals.valid < suites.length);
  assert.ok(!box.exists("out"));
  context.diagnostic(JSON.stringify(totals));
});

test("every evals.json imports as the same cases", (context) => {
  const box = new Sandbox(context);
  const files = suites.filter((file) => file.endsWith(".json") && typeof expectationOf(file) === "number");
  assert.ok(files.length > 0);
  const listed = (file) => box.hone(["eval", "list-cases", file, "--json"], { status: 0 }).json.cases;
  for (const [index, file] of files.entries()) {
    box.hone(["eval", "import", file, "--output", `${index}/evals`], { status: 0 });
    assert.deepEqual(listed(`${index}/evals/eval.yaml`), listed(file), file);
  }
});
