import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { repository } from "../../tests/harness/sandbox.mjs";

/** It counts verdicts and agent runs rather than time, so it comes last, with a table of its own. */
export const gateJob = {
  name: "`eval gate` on simulated suites",
  ownTable: () => execFileSync(join(repository, "build/gate-simulation"), { encoding: "utf8" }),
};
