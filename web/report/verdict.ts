// The top of the page: what was run, how it went, and what to know before believing it.
import { type Child, element } from "../shared/dom";
import { overview } from "./data";
import { facts, styled } from "./parts";
import { casesWith, standings, type Tone, worstFirst } from "./standing";
import { capitalised, counted, duration, number, sentence, size } from "./words";

const runs = overview.cases.flatMap((subject) => subject.runs.flat());

const verdictTones = { passed: "good", failed: "bad", undecided: "warning" } as const;

// A verdict's message gives its finding, and after a colon any reason.
const [finding = "", ...reason] = overview.verdict?.message.split(": ") ?? [];

function headline(): readonly [Tone, string] {
  if (overview.verdict) return [verdictTones[overview.verdict.verdict], capitalised(finding)];
  if (overview.missing) return ["warning", "The run did not finish"];
  const total = overview.cases.length;
  const ofAll = (count: number, one: string, many: string) =>
    `${number(count)} of ${counted(total, "case")} ${count === 1 ? one : many}`;
  const failing = casesWith(standings.failing);
  const flaky = casesWith(standings.flaky);
  const ungraded = casesWith(standings.error);
  const passing = casesWith(standings.passing);
  const alsoFlaky = flaky > 0 ? `, and ${number(flaky)} ${flaky === 1 ? "is" : "are"} flaky` : "";
  if (failing > 0) return ["bad", ofAll(failing, "fails", "fail") + alsoFlaky];
  if (flaky > 0) return ["mixed", ofAll(flaky, "is flaky", "are flaky")];
  if (ungraded > 0) return ["warning", ofAll(ungraded, "has an error", "have errors")];
  if (passing < total || total === 0) return ["plain", ofAll(passing, "passes", "pass")];
  return ["good", total === 1 ? "The case passes" : `All ${number(total)} cases pass`];
}

function shares() {
  const present = worstFirst
    .map((standing) => ({ ...standing, count: casesWith(standing) }))
    .filter(({ count }) => count > 0)
    .reverse();
  return [
    element(
      "div",
      "shares",
      present.map(({ tone, count }) => styled(element("span", tone), { count })),
    ),
    element(
      "ul",
      { class: "key", "aria-label": "Cases" },
      present.map(({ tone, label, count }) =>
        element("li", {}, element("span", `dot ${tone}`), `${number(count)} ${label.toLowerCase()}`),
      ),
    ),
  ];
}

function circumstances() {
  const started = Date.parse(overview.started);
  const took = Date.parse(overview.ended) - started;
  const { shard, repeat } = overview;
  return facts({
    Engine: overview.engine,
    Model: overview.model,
    Trials: number(runs.length),
    Shard: shard && `${shard.number} of ${shard.of}`,
    Repeat: repeat && `${repeat.number} of ${repeat.of}`,
    Started: started > 0 && new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    Took: took > 0 && duration(took),
  });
}

const notice = (tone: Tone, lead: string, ...rest: Child[]) =>
  element("li", `notice ${tone}`, lead && element("strong", {}, lead, " "), rest);

function stopNotice() {
  const { missing, stopReason } = overview;
  if (!missing && !stopReason) return undefined;
  const lead = missing
    ? `${counted(missing.trials, "planned trial")} did not run.`
    : "The run stopped early.";
  return notice(
    "warning",
    lead,
    stopReason && element("p", {}, sentence(stopReason)),
    missing && element("p", "muted", element("code", {}, "hone eval run --resume"), " finishes the run."),
  );
}

function errorNotice() {
  const count = runs.filter((run) => run.status === "ERROR").length;
  if (count === 0) return undefined;
  const untold = overview.errors.reduce((left, error) => left - error.count, count);
  return notice(
    "warning",
    `${counted(count, "trial")} ended in an error.`,
    "An error says nothing about the skill, and counts in no rate.",
    overview.errors.map((error) =>
      element(
        "p",
        "cause",
        element("span", "muted", `${number(error.count)}×`),
        element("span", {}, sentence(error.message), " ", element("span", "muted", sentence(error.hint))),
      ),
    ),
    untold > 0 && element("p", "muted", `${number(untold)} more had other errors.`),
  );
}

function reuseNotice() {
  const count = runs.filter((run) => run.isReused).length;
  const lead = `${counted(count, "trial")} came from earlier runs.`;
  return count > 0 && notice("plain", lead, "Nothing that could affect them has changed since.");
}

function sizeNotice() {
  const { limit, results, evidence } = overview.leftOut;
  const parts = [
    evidence > 0 && `the transcripts and file changes of ${counted(evidence, "trial")}`,
    results > 0 && `all but the status of ${counted(results, "trial")}`,
  ].filter(Boolean);
  const text = `It leaves out ${parts.join(", and ")}. Failures were put in first, and the run's folder has the rest.`;
  return parts.length > 0 && notice("plain", `This page is held to ${size(limit)}.`, text);
}

export function verdictView() {
  const [tone, text] = headline();
  return element(
    "header",
    "verdict",
    element("p", "subject", "Evaluation of ", element("strong", "skill", overview.skill)),
    element("h1", tone, text),
    overview.verdict &&
      element("p", "lede", sentence(reason.join(": ")), " ", sentence(overview.verdict.hint)),
    shares(),
    circumstances(),
    element(
      "ul",
      "notices",
      stopNotice(),
      errorNotice(),
      reuseNotice(),
      overview.notes.map((note) => notice("plain", "", sentence(note))),
      sizeNotice(),
    ),
  );
}
