// What was said and done in a trial: its turns, and its transcript.
import { type Child, element } from "../shared/dom";
import { type Event, isGap, type List, type Text, type Turn } from "./data";
import { badge, inline, listed, passage, startOf } from "./parts";
import type { Tone } from "./standing";

const turnTones = new Map<string, Tone>([
  ["completed", "good"],
  ["failed", "bad"],
  ["error", "warning"],
]);

const message = (style: string, speaker: string, text: Text) =>
  element("li", `step ${style}`, element("p", "speaker", speaker), passage(text));

export function turnsView(turns: List<Turn>): Child {
  return listed(turns, "turn", (turn) => [
    element("h5", {}, `Turn ${turn.number}`, badge(turnTones.get(turn.status) ?? "plain", turn.status)),
    turn.reason && passage(turn.reason, "evidence bad"),
    element(
      "ol",
      "steps",
      turn.content && message("user", turn.isSimulated ? "Simulated user" : "User", turn.content),
      turn.response && message("assistant", "Agent", turn.response),
    ),
  ]);
}

/** Each call's result. An id may be used again once it has been answered, and may be absent. */
function resultsByCall(events: List<Event>) {
  const waiting = new Map<string | undefined, Event[]>();
  const results = new Map<Event, Event>();
  for (const event of events) {
    if (isGap(event)) {
      waiting.clear();
    } else if (event.kind === "call") {
      waiting.set(event.id, [...(waiting.get(event.id) ?? []), event]);
    } else if (event.kind === "result") {
      const call = waiting.get(event.id)?.shift();
      if (call) results.set(call, event);
    }
  }
  return results;
}

const field = (name: Child, value: Text) => [
  element("dt", {}, name),
  element("dd", {}, passage(value, "code")),
];

/** A result may have no call, when that was in a gap. */
function toolStep(call: Event | undefined, result: Event | undefined) {
  const given = call?.arguments ?? [];
  // A path says more than the content that is written to it.
  const gist = given
    .flatMap((entry) => (isGap(entry) ? [] : [startOf(entry.value).slice(0, 200)]))
    .sort((one, other) => Number(one.includes("\n")) - Number(other.includes("\n")));
  return element(
    "li",
    result?.isError ? "step tool failed" : "step tool",
    element(
      "details",
      {},
      element(
        "summary",
        {},
        element("code", "name", call ? inline(call.text) : "Result"),
        element("code", "gist", gist.slice(0, 3).join("  ")),
        result?.isError && badge("bad", "Failed"),
      ),
      element(
        "dl",
        "fields",
        listed(given, "argument", ({ name, value }) => field(inline(name), value)),
        result && field("Result", result.text || "(empty)"),
      ),
    ),
  );
}

export function transcriptView(events: List<Event>): Child {
  const results = resultsByCall(events);
  const paired = new Set(results.values());
  const steps: Record<Event["kind"], (event: Event) => Child> = {
    user: ({ text }) => message("user", "User", text),
    assistant: ({ text }) => message("assistant", "Agent", text),
    error: ({ text }) => message("failed", "Error", text),
    activation: ({ text }) =>
      element("li", "step activation", "Activated ", element("strong", {}, inline(text))),
    call: (call) => toolStep(call, results.get(call)),
    result: (result) => !paired.has(result) && toolStep(undefined, result),
  };
  return element(
    "ol",
    "steps",
    listed(events, "step", (event) => steps[event.kind](event)),
  );
}
