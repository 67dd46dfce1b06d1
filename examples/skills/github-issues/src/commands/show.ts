import { writeResult } from "hone/runtime";
import { readPages } from "../github.js";
import { type IssueComment, issuePath, readIssue, summarizeComment, summarizeIssue } from "../issues.js";
import { defineCommand, limitOption, numberOption, requirePositiveInteger } from "../options.js";

export const show = defineCommand({
  name: "show",
  description: "Read an issue and its comments",
  args: { number: numberOption, limit: limitOption },
  async handler(args) {
    const path = issuePath(args);
    const limit = requirePositiveInteger("--limit", args.limit);
    const issue = await readIssue(path);
    const { items, more } = await readPages<IssueComment>(`${path}/comments`, { limit });
    writeResult({
      ok: true,
      issue: { ...summarizeIssue(issue), body: issue.body ?? "" },
      comments: items.map(summarizeComment),
      more,
    });
  },
});
