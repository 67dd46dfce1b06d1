// Each linter with its default rules, checked to have examined every skill. `files` are the SKILL.md files.
import assert from "node:assert/strict";
import fs from "node:fs";
import { basename, dirname, relative } from "node:path";
import { program } from "../tests/harness/sandbox.mjs";
import { peerModule, peerProgram } from "../tests/peers/programs.mjs";
import { outermost } from "../tests/peers/skill-files.mjs";
import { command } from "./command.mjs";
import { clearHoneCache, newFolder, writeFiles } from "./scratch.mjs";

// Status 1 means that the linter has findings.
const statuses = [0, 1];

/** hone may count more, since it also finds a SKILL.md that is a link or is misnamed. */
export function assertHoneCounted(output, count) {
  const counted = Number(
    output
      .slice(-1000)
      .match(/[✔✖] ([\d,]+) skills?:/)?.[1]
      .replaceAll(",", ""),
  );
  assert.ok(counted >= count, `hone examined ${counted} of ${count} skills`);
}

export function hone(subcommand, root, files) {
  const count = (subcommand === "audit" ? outermost(files) : files).length;
  const check = (output) => assertHoneCounted(output, count);
  return command("hone", [program, subcommand, "."], { cwd: root, statuses, before: clearHoneCache, check });
}

/** For each skill that has no licence, the labels under which gh may report it: its name and its folder's. */
function labelsOfUnlicensed(files) {
  return files.flatMap((file) => {
    const text = fs.readFileSync(file, "utf8");
    const name = text.match(/^name: *["']?([^"'\r\n]*)/m)?.[1] ?? "";
    // gh reads a skill whose name is unsafe as a path, and then drops it without a word.
    const isDropped = /^-|\//.test(name);
    return isDropped || /^license:/m.test(text) ? [] : [[name, basename(dirname(file))]];
  });
}

/** gh prints no count, but it has a line for each skill that has no licence. */
export function gh(root, files) {
  const unlicensed = labelsOfUnlicensed(files);
  assert.ok(unlicensed.length > 0);
  function check(output) {
    const named = new Set(output.split(/[\t"]/));
    const unseen = unlicensed.filter((labels) => !labels.some((label) => named.has(label)));
    assert.equal(unseen.length, 0, `gh passed over ${unseen.length} skills, such as ${unseen.slice(0, 5)}`);
  }
  const words = [peerProgram("gh"), "skill", "publish", "--dry-run"];
  return command("`gh skill publish --dry-run`", words, { cwd: root, statuses, check });
}

/** Its security scan would install a scanner that calls a service. */
export function skillCheck(root, files) {
  const script = peerModule(".bin/skill-check");
  const words = [
    process.execPath,
    script,
    "check",
    ".",
    "--no-security-scan",
    "--no-installs",
    "--format=json",
  ];
  const check = (output) => assert.equal(Number(output.match(/"skillCount": (\d+)/)?.[1]), files.length);
  return command("skill-check", words, { cwd: root, statuses, check });
}

/** Given a folder, agnix would lint other Markdown too. A shell lists the files if they are many. */
export function agnix(root, files) {
  const start = [peerProgram("agnix"), "--format=json"];
  const words =
    files.length === 1 ? [...start, ...files] : ["sh", "-c", 'exec "$0" "$1" skills/*/SKILL.md', ...start];
  const check = (output) => assert.equal(Number(output.match(/"files_checked": (\d+)/)?.[1]), files.length);
  return command("agnix", words, { cwd: root, statuses, check });
}

/** The least that any linter must do. */
export function cat(root, files) {
  const folder = newFolder("list");
  writeFiles(folder, { files: files.map((file) => relative(root, file)).join("\0") });
  const words = ["sh", "-c", 'xargs -0 cat <"$0" >/dev/null', `${folder}/files`];
  return command("`cat` of each SKILL.md", words, { cwd: root });
}
