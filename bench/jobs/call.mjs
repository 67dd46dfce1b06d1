import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { actionSkill } from "../../tests/harness/actions.mjs";
import { program } from "../../tests/harness/sandbox.mjs";
import { command } from "../command.mjs";
import { environment, newFolder, writeFiles } from "../scratch.mjs";

/** With the parameters and the result of a typical action of the public skills, of which one has 24 on average. */
const typicalAction = {
  params: `z.object({
    query: z.string().describe("What to look for"),
    limit: z.number().int().min(1).max(100).default(20).describe("How many"),
    order: z.enum(["new", "old"]).optional().describe("Which come first"),
  })`,
  returns:
    "z.array(z.object({ id: z.number(), title: z.string(), state: z.string(), owner: z.string().nullable() }))",
  execute: `async ({ query, limit }) => [{ id: limit, title: query, state: "open", owner: null }]`,
};

function callJob(name, count) {
  function prepare() {
    const root = newFolder("call");
    const actions = Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`find_${index}`, typicalAction]),
    );
    writeFiles(root, { "tracker/skill.ts": actionSkill("tracker", actions) });
    execFileSync(program, ["build", "tracker"], { cwd: root, env: environment() });

    const words = ["find_0", "--query", "milk", "--limit", "3"];
    const check = (output) =>
      assert.match(output, /^\[\{"id":3,"title":"milk","state":"open","owner":null\}\]$/m);
    const options = { cwd: root, runs: 10, check };
    return {
      hone: command("hone", [program, "call", "tracker", ...words], options),
      peers: [
        command(
          "Node, on the built script",
          [process.execPath, join("dist/tracker/scripts/main.mjs"), ...words],
          options,
        ),
      ],
    };
  }
  return { name, target: { faster: 5 }, rounds: 7, prepare };
}

export const callJobs = [
  callJob("A cold `hone call`, on a skill of 1 action", 1),
  callJob("A cold `hone call`, on a skill of 24 actions", 24),
];
