import assert from "node:assert/strict";
import { join } from "node:path";
import { command } from "../command.mjs";
import { commands, generateWorkspace, revise } from "../fixtures/workspace.mjs";
import { againstSkillKits } from "../tools.mjs";

function assertEveryTestRan(output) {
  for (const name of commands)
    assert.match(output, new RegExp(`(✔|ok \\d+ -) ${name} leaves out closed items`));
}

function tester(name, words) {
  const { root, skills } = generateWorkspace(1);
  return command(name, [...words, "test"], {
    cwd: root,
    before: () => revise(join(skills[0].folder, "src/commands/list.ts")),
    check: assertEveryTestRan,
  });
}

export const testJobs = [
  {
    name: "Run 7 test files after an edit",
    target: { faster: 4 },
    rounds: 5,
    prepare: () => ({
      ...againstSkillKits(tester),
      floor: command("one start of Node", [process.execPath, "--eval", "0"]),
    }),
  },
];
