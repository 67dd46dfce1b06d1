// The pooled figures: pass rates, what the skill adds, and what was spent.
import { type Child, element } from "../shared/dom";
import { type Arm, type Lift, overview, type WithAndWithout } from "./data";
import { facts, table } from "./parts";
import { intervalPlot, liftAxis, rateAxis, scale, spreadPlot } from "./plot";
import {
  armName,
  counted,
  dollars,
  duration,
  number,
  percent,
  percentRange,
  points,
  rounded,
  times,
  tokensIn,
} from "./words";

const card = (title: string, ...children: Child[]) =>
  element("section", "card figure", element("h2", {}, title), children);

const reading = (name: string, value: string, range: string) =>
  element(
    "p",
    "reading",
    element("strong", {}, value),
    element("span", {}, name),
    element("span", "muted", range),
  );

function rateRow({ name, pooled }: Arm, index: number): Child {
  if (!pooled) return reading(armName(name), "–", "nothing was graded");
  return [
    reading(armName(name), percent(pooled.rate.value), percentRange(pooled.rate)),
    intervalPlot(rateAxis, pooled.rate, index === 0 ? "accent" : "plain"),
  ];
}

function repeatsTable() {
  const rows = overview.arms.flatMap(({ name, pooled }) =>
    pooled && pooled.k > 1
      ? [[armName(name), number(pooled.k), percent(pooled.passAtK), percent(pooled.passAllK)]]
      : [],
  );
  return (
    rows.length > 0 && [
      table("numbers", ["", "k", "pass@k", "pass^k"], rows),
      element("p", "footnote", "The chance of passing in any of k runs, and in all k."),
    ]
  );
}

function ratesCard() {
  return card(
    "Pass rate",
    overview.arms.map(rateRow),
    scale(rateAxis),
    element("p", "footnote", "With 95% intervals. Each case counts once, however often it ran."),
    repeatsTable(),
  );
}

function costRow(name: string, cost: WithAndWithout | undefined, write: (amount: number) => string) {
  if (!cost || cost.with + cost.without === 0) return [];
  return [
    [name, write(cost.without), write(cost.with), cost.without > 0 ? times(cost.with / cost.without) : "–"],
  ];
}

function liftCard(lift: Lift) {
  const { value, low, high } = lift.difference;
  const [tone, finding] =
    low > 0
      ? ["good", "The skill helps"]
      : high < 0
        ? ["bad", "The skill does harm"]
        : ["plain", "This could be chance"];
  const idle = overview.cases.reduce((sum, subject) => sum + (subject.idleChecks ?? 0), 0);
  return card(
    "What the skill adds",
    reading("points", points(value), `${points(low)} to ${points(high)}`),
    spreadPlot(lift.spread),
    intervalPlot(liftAxis, lift.difference, tone),
    scale(liftAxis),
    element(
      "p",
      "footnote",
      element("strong", tone, finding),
      `. The dot is the mean of ${counted(lift.cases, "case")}, with its 95% interval. Columns count the cases.`,
      idle > 0 && ` ${counted(idle, "check")} ${idle === 1 ? "passes" : "pass"} as well without the skill.`,
    ),
    table(
      "numbers",
      ["Each run", "Without", "With", "Ratio"],
      [
        ...costRow("Tokens", lift.tokens, rounded),
        ...costRow("Time", lift.seconds, (seconds) => duration(seconds * 1000)),
        ...costRow("Cost", lift.dollars, dollars),
      ],
    ),
  );
}

export function figuresView() {
  if (!overview.arms.some((arm) => arm.pooled)) return undefined;
  return element("div", "figures", ratesCard(), overview.lift && liftCard(overview.lift));
}

function armTotals({ name, counts, milliseconds, spent, judgeSpent }: Arm) {
  const ifAny = (amount: number | undefined, write = number) => (amount ? write(amount) : undefined);
  return [
    element("h3", {}, armName(name)),
    facts({
      Passed: `${number(counts.PASS)} of ${number(counts.PASS + counts.FAIL + counts.ERROR + counts.SKIP)}`,
      "Agent's time": duration(milliseconds),
      "Tokens in": ifAny(spent.tokens?.input),
      "Of those, cached": ifAny(spent.tokens?.cached),
      "Tokens out": ifAny(spent.tokens?.output),
      Cost: ifAny(spent.cost, dollars),
      "Judges' tokens": ifAny(tokensIn(judgeSpent)),
      "Judges' cost": ifAny(judgeSpent.cost, dollars),
    }),
  ];
}

export const totalsView = () =>
  overview.arms.length > 0 &&
  card("Totals over all trials", element("div", "totals", overview.arms.map(armTotals)));
