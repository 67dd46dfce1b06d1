import { writeResult } from "hone/runtime";
import { apply, type Change } from "../github.js";
import { type Issue, issuePath, readIssue, summarizeIssue } from "../issues.js";
import { defineCommand, dryRunOption, numberOption } from "../options.js";

export const close = defineCommand({
  name: "close",
  description: "Close an issue",
  args: {
    number: numberOption,
    reason: { type: "string", choices: ["completed", "not_planned"], default: "completed", desc: "Why" },
    "dry-run": dryRunOption,
  },
  async handler(args) {
    const path = issuePath(args);
    const issue = await readIssue(path);
    const changed = issue.state !== "closed";
    const change: Change = { method: "PATCH", path, body: { state: "closed", state_reason: args.reason } };
    if (args["dry-run"]) return writeResult({ ok: true, dryRun: true, requests: changed ? [change] : [] });
    writeResult({ ok: true, changed, issue: summarizeIssue(changed ? await apply<Issue>(change) : issue) });
  },
});
