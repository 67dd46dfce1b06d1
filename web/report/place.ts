// The open case and its chosen trials are in the address, so that a link to one works, and so does Back.
import { type Case, overview, type Run } from "./data";

export interface Place {
  subject: Case;
  /** One for each arm that has any. */
  runs: (Run | undefined)[];
}

/** Unlike a bare "#", it does not scroll to the top. */
export const gridAddress = "#all";

export function addressOf(subject: Case, runs: readonly (Run | undefined)[] = []): string {
  const trials = runs.flatMap((run) => (run ? [["trial", String(run.trial)]] : []));
  return `#${new URLSearchParams([["case", subject.id], ...trials])}`;
}

export function currentPlace(): Place | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const id = fields.get("case");
  const subject = overview.cases.find((candidate) => candidate.id === id);
  if (!subject) return undefined;
  const chosen = fields.getAll("trial").map(Number);
  const runs = subject.runs.map(
    (all, arm) =>
      all.find((run) => chosen.includes(run.trial)) ??
      all.find((run) => arm === 0 && run.status !== "PASS") ??
      all[0],
  );
  return { subject, runs };
}
