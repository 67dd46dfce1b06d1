import { writeResult } from "hone/runtime";
import { apply, type Change } from "../github.js";
import { type Issue, includesLabel, issuesPath, summarizeIssue } from "../issues.js";
import { defineCommand, dryRunOption, requireText } from "../options.js";

export const create = defineCommand({
  name: "create",
  description: "Open an issue",
  args: {
    title: { type: "string", required: true, desc: "One line" },
    body: { type: "string", desc: "Markdown" },
    label: { type: "list", desc: "A label to set; repeat for several" },
    "dry-run": dryRunOption,
  },
  async handler(args) {
    const body = { title: requireText("--title", args.title), body: args.body, labels: args.label };
    const change: Change = { method: "POST", path: issuesPath(args.repo), body };
    if (args["dry-run"]) return writeResult({ ok: true, dryRun: true, requests: [change] });
    const issue = summarizeIssue(await apply<Issue>(change));
    // GitHub drops the labels of an author without push access, and does not say so.
    const dropped = args.label.filter((name) => !includesLabel(issue.labels, name));
    writeResult({ ok: true, issue, droppedLabels: dropped.length > 0 ? dropped : undefined });
  },
});
