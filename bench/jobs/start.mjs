import assert from "node:assert/strict";
import { program } from "../../tests/harness/sandbox.mjs";
import { command } from "../command.mjs";
import { emptyProgram } from "../tools.mjs";

const check = (output) => assert.match(output, /\d+\.\d+\.\d+/);

export const startJobs = [
  {
    name: "`hone --version`",
    target: { within: 3 },
    rounds: 15,
    prepare: () => ({
      hone: command("hone", [program, "--version"], { runs: 20, check }),
      peers: [emptyProgram()],
    }),
  },
];
