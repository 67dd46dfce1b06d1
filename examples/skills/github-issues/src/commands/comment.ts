import { writeResult } from "hone/runtime";
import { apply, type Change } from "../github.js";
import { type IssueComment, issuePath, readIssue, summarizeComment } from "../issues.js";
import { defineCommand, dryRunOption, numberOption, requireText } from "../options.js";

export const comment = defineCommand({
  name: "comment",
  description: "Comment on an issue",
  args: {
    number: numberOption,
    body: { type: "string", required: true, desc: "Markdown" },
    "dry-run": dryRunOption,
  },
  async handler(args) {
    const path = issuePath(args);
    const body = requireText("--body", args.body);
    await readIssue(path);
    const change: Change = { method: "POST", path: `${path}/comments`, body: { body } };
    if (args["dry-run"]) return writeResult({ ok: true, dryRun: true, requests: [change] });
    writeResult({ ok: true, comment: summarizeComment(await apply<IssueComment>(change)) });
  },
});
