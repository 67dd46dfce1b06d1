import { UserInputError } from "hone/runtime";
import { read } from "./github.js";
import { requirePositiveInteger } from "./options.js";

export interface Issue {
  number: number;
  title: string;
  body?: string | null;
  state: string;
  state_reason?: string | null;
  user: { login: string } | null;
  labels: (string | { name: string })[];
  comments: number;
  updated_at: string;
  html_url: string;
  /** GitHub serves pull requests through the issue endpoints too, and marks them with this key. */
  pull_request?: unknown;
}

export interface IssueComment {
  body?: string;
  user: { login: string } | null;
  created_at: string;
  html_url: string;
}

export function issuesPath(repository: string): string {
  if (!/^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(repository)) {
    throw new UserInputError(`--repo must be owner/name, received: ${repository}`);
  }
  return `/repos/${repository}/issues`;
}

export function issuePath({ repo, number }: { repo: string; number: number }): string {
  return `${issuesPath(repo)}/${requirePositiveInteger("--number", number)}`;
}

/** Refuses a pull request, so that a mistyped number cannot close one. */
export async function readIssue(path: string): Promise<Issue> {
  const issue = await read<Issue>(path);
  if (issue.pull_request) throw new UserInputError(`#${issue.number} is a pull request, not an issue`);
  return issue;
}

export function labelNames(labels: Issue["labels"]): string[] {
  return labels.map((label) => (typeof label === "string" ? label : label.name));
}

/** GitHub ignores case in the names of labels. */
export function includesLabel(names: string[], wanted: string): boolean {
  return names.some((name) => name.toLowerCase() === wanted.toLowerCase());
}

/** Keeps what triage needs: every field printed costs the agent context. */
export function summarizeIssue(issue: Issue) {
  return {
    number: issue.number,
    title: issue.title,
    state: issue.state,
    reason: issue.state_reason ?? undefined,
    author: issue.user?.login,
    labels: labelNames(issue.labels),
    comments: issue.comments,
    updated: issue.updated_at,
    url: issue.html_url,
  };
}

export function summarizeComment({ user, created_at, body, html_url }: IssueComment) {
  return { author: user?.login, created: created_at, body, url: html_url };
}
