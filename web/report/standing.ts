// How each case stands, in the arm under test.
import { type Case, overview, type Run, type Status } from "./data";

export type Tone = "good" | "bad" | "mixed" | "warning" | "plain";

export interface Standing {
  label: string;
  tone: Tone;
  holds(subject: Case): boolean;
}

const has = (subject: Case, status: Status) => subject.runs[0]?.some((run) => run.status === status) ?? false;

/** How many planned runs are not among these. */
export const missingFrom = (runs: Run[] = []) =>
  Math.max((overview.missing?.plannedRepeats ?? 0) - runs.length, 0);

/** Worst first. A case has the first that holds. */
export const standings = {
  regressed: { label: "Regressed", tone: "bad", holds: (subject) => subject.hasRegressed === true },
  failing: { label: "Failing", tone: "bad", holds: (subject) => has(subject, "FAIL") && !subject.isFlaky },
  flaky: { label: "Flaky", tone: "mixed", holds: (subject) => has(subject, "FAIL") },
  error: { label: "Errored", tone: "warning", holds: (subject) => has(subject, "ERROR") },
  unfinished: {
    label: "Unfinished",
    tone: "plain",
    holds: (subject) => missingFrom(subject.runs[0]) > 0 || !subject.runs[0]?.length,
  },
  skipped: { label: "Skipped", tone: "plain", holds: (subject) => !has(subject, "PASS") },
  passing: { label: "Passing", tone: "good", holds: () => true },
} satisfies Record<string, Standing>;

export const worstFirst: readonly Standing[] = Object.values(standings);

export const standingOf = (subject: Case) =>
  worstFirst.find((standing) => standing.holds(subject)) ?? standings.passing;

export const casesWith = (standing: Standing) =>
  overview.cases.filter((subject) => standingOf(subject) === standing).length;
