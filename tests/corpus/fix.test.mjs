import assert from "node:assert/strict";
import fs from "node:fs";
import { basename, relative } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { corpus, parseSkill, skillFiles } from "./support.mjs";

/** Links are left out, so that no mend can reach through one into the corpus. */
function copyCorpus(sandbox) {
  const filter = (path) => basename(path) !== ".git" && !fs.lstatSync(path).isSymbolicLink();
  fs.cpSync(corpus, sandbox.root, { recursive: true, filter });
}

/** A mend may change line endings, and the letter case and slashes of a path. */
function meaningOfBody(body) {
  const pathLike = /[\w.-]+(?:[\\/][\w.-]+)+|[\w-]+\.\w+/g;
  return body.replaceAll("\r\n", "\n").replace(pathLike, (path) => path.toLowerCase().replaceAll("\\", "/"));
}

/** A mend may quote a value, and so turn a number or a list of one item into text. */
const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu);

function assertSameMeaning(path, original, mended) {
  const [before, after] = [original, mended].map(parseSkill);
  assert.equal(meaningOfBody(after.body), meaningOfBody(before.body), path);
  assert.ok(after.fields, `the frontmatter of ${path} is not YAML after its mend`);
  if (before.fields) assert.equal(after.fields.description, before.fields.description, path);
  const [wordsBefore, wordsAfter] = [before, after].map(({ frontmatter }) =>
    wordsOf(frontmatter.toLowerCase()),
  );
  assert.deepEqual(wordsAfter, wordsBefore, path);
}

const errorsOf = ({ findings }) => findings.filter((finding) => finding.level === "error").length;

test("`lint --fix` keeps each skill's meaning, and a second run changes nothing", (context) => {
  const sandbox = new Sandbox(context);
  copyCorpus(sandbox);
  const paths = skillFiles.map((file) => relative(corpus, file));
  const originals = paths.map((path) => sandbox.read(path));
  const before = sandbox.hone(["lint", "--json", "."]).json;
  const after = sandbox.hone(["lint", "--fix", "--json", "."]).json;
  const mended = paths.map((path) => sandbox.read(path));

  const changed = paths.filter((_, index) => mended[index] !== originals[index]);
  context.diagnostic(
    `${changed.length} skills mended; errors went from ${errorsOf(before)} to ${errorsOf(after)}`,
  );
  assert.ok(changed.length > 0, "nothing in the corpus needs a mend");
  assert.deepEqual(after.fixes.map((fix) => fix.path).sort(), changed);
  for (const path of changed) assertSameMeaning(path, originals[paths.indexOf(path)], sandbox.read(path));

  const again = sandbox.hone(["lint", "--fix", "--json", "."]).json;
  assert.equal(again.fixes, undefined);
  assert.deepEqual(
    paths.filter((path, index) => sandbox.read(path) !== mended[index]),
    [],
  );
  assert.ok(JSON.stringify(again.findings) === JSON.stringify(after.findings), "the findings changed");
});
