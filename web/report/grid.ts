// The grid of cases, and its filters.
import { button, element, fill } from "../shared/dom";
import { type Case, overview, type Run } from "./data";
import { badge, mark, runMark } from "./parts";
import { addressOf } from "./place";
import { dumbbell } from "./plot";
import { missingFrom, standingOf, standings, worstFirst } from "./standing";
import { armName, counted, number } from "./words";

const rowsAtOnce = 100;
const mostMarks = 20;

interface Filter {
  label: string;
  holds(subject: Case): boolean;
}

const everything: Filter = { label: "All", holds: () => true };

const filters: Filter[] = [
  everything,
  ...worstFirst.map((standing) => ({
    label: standing.label,
    holds: (subject: Case) =>
      // An error in any arm is worth finding, whatever else happened in its case.
      standing === standings.error
        ? subject.runs.some((runs) => runs.some((run) => run.status === "ERROR"))
        : standingOf(subject) === standing,
  })),
  { label: "Worse with the skill", holds: ({ lift }) => lift !== undefined && lift.with < lift.without },
  { label: "Weak checks", holds: ({ idleChecks }) => idleChecks !== undefined },
];

function runsCell(subject: Case, runs: Run[], arm: number) {
  const passes = runs.filter((run) => run.status === "PASS").length;
  const graded = passes + runs.filter((run) => run.status === "FAIL").length;
  const all = runs.length + missingFrom(runs);
  const marks = Array.from({ length: Math.min(all, mostMarks) }, (_, index) => {
    const run = runs[index];
    if (!run) return mark("MISSING", { title: "Not run" });
    return element("a", { href: addressOf(subject, [run]), tabindex: -1 }, runMark(run));
  });
  return element(
    "td",
    { class: arm === 0 ? "runs" : "runs quiet", "data-arm": armName(overview.arms[arm]?.name ?? "") },
    element(
      "div",
      "marks",
      marks,
      all > mostMarks && element("span", "muted", "…"),
      all > 1 && graded > 0 && element("span", "score", `${number(passes)}/${number(graded)}`),
    ),
  );
}

function row(subject: Case) {
  const standing = standingOf(subject);
  const { idleChecks } = subject;
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      element("a", { class: "case", href: addressOf(subject) }, subject.id),
      standing !== standings.passing && badge(standing.tone, standing.label),
      idleChecks !== undefined &&
        element(
          "span",
          { class: "aside", title: "They pass as well without the skill" },
          counted(idleChecks, "weak check"),
        ),
      subject.title && element("p", "muted", subject.title),
      subject.fault && element("p", `fault ${standing.tone}`, subject.fault),
    ),
    subject.runs.map((runs, arm) => runsCell(subject, runs, arm)),
    overview.lift && element("td", "lift", subject.lift && dumbbell(subject.lift)),
  );
}

function legend() {
  const runs = overview.cases.flatMap((subject) => subject.runs.flat());
  const statuses = (["PASS", "FAIL", "ERROR", "SKIP"] as const).filter((status) =>
    runs.some((run) => run.status === status),
  );
  const entries = [
    ...statuses.map((status) => mark(status)),
    overview.missing && mark("MISSING"),
    runs.some((run) => run.isReused) && mark("PASS", { "aria-label": "Reused" }, true),
  ];
  return element(
    "ul",
    { class: "key", "aria-hidden": "true" },
    entries.map((entry) => entry && element("li", {}, entry, entry.ariaLabel)),
    overview.lift && element("li", {}, dumbbell({ without: 0, with: 1 }), "Pass rate, from without to with"),
  );
}

export class Grid {
  readonly search = element("input", {
    type: "search",
    placeholder: "Filter by name or failure",
    "aria-label": "Filter cases",
    "aria-keyshortcuts": "/",
  });
  /** The cases that the filters let through, in order. Only the first so many have rows. */
  matches: Case[] = [];

  #filter = everything;
  readonly #order = element(
    "select",
    { "aria-label": "Order" },
    element("option", {}, "Failures first"),
    element("option", {}, "In the suite's order"),
  );
  readonly #rows = element("tbody");
  readonly #count = element("span", { role: "status" });
  readonly #more = button("control", () => this.#focusRow(this.#rows.rows.length), "Show more");

  view() {
    this.search.addEventListener("input", () => this.#refresh());
    this.#order.addEventListener("change", () => this.#refresh());
    this.#rows.addEventListener("keydown", (event) => this.#step(event));
    this.#refresh();
    const heads = ["Case", ...overview.arms.map((arm) => armName(arm.name))];
    return element(
      "section",
      { class: "cases", "aria-labelledby": "cases" },
      element("div", "toolbar", element("h2", { id: "cases" }, "Cases"), this.search, this.#order),
      this.#chips(),
      element(
        "div",
        "card",
        element(
          "table",
          "grid",
          element(
            "thead",
            {},
            element(
              "tr",
              {},
              heads.map((head) => element("th", { scope: "col" }, head)),
              overview.lift && element("th", { scope: "col", class: "lift" }, "Lift"),
            ),
          ),
          this.#rows,
        ),
        element("p", "more", this.#count, this.#more),
      ),
      legend(),
    );
  }

  focus(subject: Case) {
    this.#focusRow(this.matches.indexOf(subject));
  }

  #chips() {
    const chips = filters.map((filter) => {
      const count = overview.cases.filter(filter.holds).length;
      if (count === 0) return undefined;
      const choice = element("input", { type: "radio", name: "filter", checked: filter === everything });
      choice.addEventListener("change", () => {
        this.#filter = filter;
        this.#refresh();
      });
      return element("label", "chip", choice, filter.label, " ", element("span", "muted", number(count)));
    });
    return element("div", { class: "chips", role: "radiogroup", "aria-label": "Show" }, chips);
  }

  #refresh() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const matches = overview.cases.filter((subject) => {
      const text = `${subject.id} ${subject.title} ${subject.fault}`.toLowerCase();
      return this.#filter.holds(subject) && words.every((word) => text.includes(word));
    });
    this.matches =
      this.#order.selectedIndex === 0
        ? worstFirst.flatMap((standing) => matches.filter((subject) => standingOf(subject) === standing))
        : matches;
    fill(this.#rows);
    this.#extend();
  }

  #extend() {
    const from = this.#rows.rows.length;
    this.#rows.append(...this.matches.slice(from, from + rowsAtOnce).map(row));
    const shown = this.#rows.rows.length;
    this.#more.hidden = shown === this.matches.length;
    const all = counted(this.matches.length, "case");
    this.#count.textContent =
      shown === 0 ? "No case matches" : this.#more.hidden ? all : `${number(shown)} of ${all}`;
  }

  #focusRow(index: number) {
    if (index >= this.#rows.rows.length) this.#extend();
    this.#rows.rows[index]?.querySelector("a")?.focus();
  }

  #step(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const from = event.target instanceof Element && event.target.closest("tr");
    if (!step || !from) return;
    event.preventDefault();
    this.#focusRow(from.sectionRowIndex + step);
  }
}
