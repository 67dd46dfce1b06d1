// What src/eval/report/html*.cpp puts in the page.

export type Status = "PASS" | "FAIL" | "ERROR" | "SKIP";

/** A long text has lost `omitted` bytes from its middle. */
export type Text = string | { head: string; omitted: number; tail: string };

/** Stands for so many items of a long list. */
export interface Gap {
  gap: number;
}
export type List<Item> = (Item | Gap)[];

export function isGap(item: unknown): item is Gap {
  return typeof item === "object" && item !== null && "gap" in item;
}

/** What the engine did not say is absent. */
export interface Spending {
  tokens?: { input: number; cached: number; output: number };
  cost?: number;
}

/** An estimate with its 95% interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

export interface WithAndWithout {
  with: number;
  without: number;
}

export interface Lift {
  cases: number;
  difference: Interval;
  /** How many cases differ by each amount. */
  spread: { difference: number; cases: number }[];
  /** Each of one run, on average. */
  tokens?: WithAndWithout;
  seconds?: WithAndWithout;
  dollars?: WithAndWithout;
}

export interface Arm {
  name: string;
  pooled?: { rate: Interval; k: number; passAtK: number; passAllK: number };
  counts: Record<Status, number>;
  milliseconds: number;
  spent: Spending;
  judgeSpent: Spending;
}

export interface Run {
  trial: number;
  repeat: number;
  status: Status;
  isReused?: true;
}

export interface Case {
  id: string;
  /** With no title of its own, the start of its prompt. */
  title: string;
  hasTitle?: true;
  fault: string;
  /** For each arm. */
  runs: Run[][];
  isFlaky?: true;
  hasRegressed?: true;
  /** Its pass rates. */
  lift?: WithAndWithout;
  /** How many of its checks pass as well without the skill. */
  idleChecks?: number;
}

export interface Overview {
  version: string;
  skill: string;
  engine: string;
  model: string;
  started: string;
  ended: string;
  stopReason: string;
  notes: string[];
  /** The commonest. */
  errors: { message: string; hint: string; count: number }[];
  /** The one under test comes first. */
  arms: Arm[];
  cases: Case[];
  lift?: Lift;
  /** That of a gate, or of another run that is judged as a whole. */
  verdict?: { verdict: "passed" | "failed" | "undecided"; message: string; hint: string };
  shard?: { number: number; of: number };
  repeat?: { number: number; of: number };
  missing?: { trials: number; plannedRepeats: number };
  /** How many trials have no result in the page, and how many more have no evidence. */
  leftOut: { limit: number; results: number; evidence: number };
}

export interface Assertion {
  status: Status;
  text: Text;
  evidence: Text;
  isIdle?: true;
}

export interface Judge {
  id: string;
  type: string;
  status: Status;
  reason: Text;
  assertions: List<Assertion>;
}

export interface Turn {
  number: number;
  content: Text;
  isSimulated: boolean;
  response: Text;
  status: string;
  reason: Text;
}

export interface Result {
  error: Text;
  hint: Text;
  attempts: number;
  exitCode: number;
  prompt: Text;
  response: Text;
  turns: List<Turn>;
  activated: List<Text>;
  gates: List<Assertion>;
  judges: List<Judge>;
  milliseconds: number;
  judgeMilliseconds: number;
  spent: Spending;
  judgeSpent: Spending;
  model: Text;
  folder: Text;
}

export interface Event {
  kind: "user" | "assistant" | "call" | "result" | "activation" | "error";
  /** For a call or an activation, the name. */
  text: Text;
  /** Pairs a result with its call. */
  id?: string;
  arguments?: List<{ name: Text; value: Text }>;
  isError?: true;
}

export interface Change {
  kind: "added" | "modified" | "deleted";
  path: string;
  size: number;
  patch: Text;
}

export interface Evidence {
  transcript: List<Event>;
  changes: List<Change>;
  areChangesWhole: boolean;
  stderr: Text;
}

function block<Value>(id: string): Value | undefined {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

export const overview = block<Overview>("overview") as Overview;

// These come later in the file than the script, so they are there only once the document is loaded.
export const resultOf = (run: Run) => block<Result>(`result-${run.trial}`);
export const evidenceOf = (run: Run) => block<Evidence | { problem: string }>(`evidence-${run.trial}`);
