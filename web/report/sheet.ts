// One case, over the grid: a trial from each arm, side by side.
import { button, element, fill } from "../shared/dom";
import { type Case, overview, type Run, resultOf } from "./data";
import { badge, passage, runMark, statusTones, styled } from "./parts";
import { addressOf, gridAddress, type Place } from "./place";
import { standingOf } from "./standing";
import { sectionsInTrial, trialSections } from "./trial";
import { armName, number, statusWords } from "./words";

function runPicker(place: Place, arm: number) {
  const runs = place.subject.runs[arm] ?? [];
  const choices = runs.map((run: Run) => {
    const checked = run === place.runs[arm];
    const choice = element("input", { type: "radio", name: `arm-${arm}`, id: `run-${run.trial}`, checked });
    choice.addEventListener("change", () =>
      location.replace(addressOf(place.subject, place.runs.with(arm, run))),
    );
    return element("label", {}, choice, runMark(run));
  });
  return (
    runs.length > 1 &&
    element("div", { class: "marks picker", role: "radiogroup", "aria-label": "Run" }, choices)
  );
}

function column(place: Place, name: string, arm: number) {
  const run = place.runs[arm];
  const picker = runPicker(place, arm);
  return element(
    "article",
    { class: "trial card", "aria-label": armName(name) },
    element(
      "header",
      {},
      element(
        "h3",
        {},
        armName(name),
        run && badge(statusTones[run.status], statusWords[run.status]),
        picker && run && element("small", "muted", `run ${run.repeat}`),
      ),
      picker,
    ),
    run ? trialSections(run) : element("section", "muted", "It was not run."),
  );
}

function prompt({ runs }: Place) {
  const result = runs.map((run) => run && resultOf(run)).find(Boolean);
  if (!result?.prompt || result.turns.length > 0) return undefined;
  return element("section", "prompt", element("h3", {}, "Prompt"), passage(result.prompt));
}

export class Sheet {
  readonly dialog = element("dialog", { class: "sheet", "aria-labelledby": "case-title" });
  /** The case that is open, or was last. */
  subject: Case | undefined;
  #siblings: readonly Case[] = [];
  /** On a narrow screen only one arm shows. */
  #shownArm = 0;

  constructor() {
    this.dialog.addEventListener("cancel", () => location.replace(gridAddress));
    this.dialog.addEventListener("keydown", (event) => {
      const step = { j: 1, k: -1 }[event.key];
      if (step && !event.ctrlKey && !event.metaKey && !event.altKey) this.#step(step);
    });
  }

  /** `siblings` are the cases that the reader can step through. */
  show(place: Place, siblings: readonly Case[]) {
    const isSameCase = this.dialog.open && place.subject === this.subject;
    const focused = this.dialog.querySelector(":focus")?.id;
    const scrolled = isSameCase ? this.dialog.scrollTop : 0;
    this.subject = place.subject;
    this.#siblings = siblings.includes(place.subject) ? siblings : overview.cases;

    const columns = overview.arms.map(({ name }, arm) => column(place, name, arm));
    const trials = styled(element("div", "trials", columns), {
      arms: columns.length,
      rows: sectionsInTrial + 1,
    });
    const { title } = place.subject;
    const opening = prompt(place);
    fill(
      this.dialog,
      this.#bar(place.subject),
      element(
        "div",
        "contents",
        place.subject.hasTitle && element("p", "lede", title),
        opening,
        this.#armPicker(place, columns),
        trials,
      ),
    );
    if (!this.dialog.open) this.dialog.showModal();
    this.dialog.scrollTop = scrolled;
    document.getElementById(focused || "case-title")?.focus({ preventScroll: true });
  }

  #bar(subject: Case) {
    const { tone, label } = standingOf(subject);
    const index = this.#siblings.indexOf(subject);
    const stepper = (step: number, id: string, key: string, sign: string) =>
      button(
        {
          id,
          class: "control",
          title: `The ${id} case (${key})`,
          "aria-label": `The ${id} case`,
          "aria-keyshortcuts": key,
          "aria-disabled": String(!this.#siblings[index + step]),
        },
        () => this.#step(step),
        sign,
      );
    return element(
      "header",
      "bar",
      element("h2", { id: "case-title", tabindex: -1 }, subject.id),
      badge(tone, label),
      element("span", "position muted", `${number(index + 1)} of ${number(this.#siblings.length)}`),
      stepper(-1, "previous", "k", "↑"),
      stepper(1, "next", "j", "↓"),
      button(
        { class: "control", title: "Close (Esc)", "aria-label": "Close" },
        () => location.replace(gridAddress),
        "✕",
      ),
    );
  }

  #armPicker(place: Place, columns: readonly HTMLElement[]) {
    const showArm = (arm: number) => {
      this.#shownArm = arm;
      for (const [index, column] of columns.entries()) column.classList.toggle("shown", index === arm);
    };
    showArm(this.#shownArm);
    const choices = overview.arms.map(({ name }, arm) => {
      const choice = element("input", { type: "radio", name: "arm", checked: arm === this.#shownArm });
      choice.addEventListener("change", () => showArm(arm));
      const run = place.runs[arm];
      return element("label", "chip", choice, run && runMark(run), armName(name));
    });
    return (
      choices.length > 1 &&
      element("div", { class: "chips arms", role: "radiogroup", "aria-label": "Arm" }, choices)
    );
  }

  #step(step: number) {
    const next = this.subject && this.#siblings[this.#siblings.indexOf(this.subject) + step];
    if (next) location.replace(addressOf(next));
  }
}
