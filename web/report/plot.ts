// Plots along one axis. They are laid out by the style sheet, so their text keeps its size on any screen.
import { type Child, element } from "../shared/dom";
import type { Interval, Lift, WithAndWithout } from "./data";
import { styled } from "./parts";
import { counted, percent, points } from "./words";

export interface Axis {
  ticks: readonly number[];
  /** From 0 at the left to 1 at the right. */
  place(value: number): number;
  label(value: number): string;
}

export const rateAxis: Axis = { ticks: [0, 0.25, 0.5, 0.75, 1], place: (rate) => rate, label: percent };
export const liftAxis: Axis = {
  ticks: [-1, -0.5, 0, 0.5, 1],
  place: (lift) => (lift + 1) / 2,
  label: points,
};

const at = (axis: Axis, value: number, style: string, text?: string) =>
  styled(element("span", style, text), { at: axis.place(value) });

const between = (axis: Axis, one: number, other: number, style: string) =>
  styled(element("span", style), {
    from: axis.place(Math.min(one, other)),
    to: axis.place(Math.max(one, other)),
  });

function track(axis: Axis, style: string, label: string, marks: Child) {
  const rules = axis.ticks.map((tick) => at(axis, tick, tick === 0 ? "rule zero" : "rule"));
  return element("div", { class: `track ${style}`, role: "img", "aria-label": label }, rules, marks);
}

export const scale = (axis: Axis) =>
  element(
    "div",
    { class: "scale", "aria-hidden": "true" },
    axis.ticks.map((tick) => at(axis, tick, "tick", axis.label(tick))),
  );

export function intervalPlot(axis: Axis, { value, low, high }: Interval, style: string) {
  const label = `${axis.label(value)}, with an interval from ${axis.label(low)} to ${axis.label(high)}`;
  return track(axis, style, label, [between(axis, low, high, "interval"), at(axis, value, "point")]);
}

/** A column for each difference that some cases have, as tall as they are many. */
export function spreadPlot(spread: Lift["spread"]) {
  const most = Math.max(...spread.map(({ cases }) => cases));
  const describe = ({ cases, difference }: Lift["spread"][number]) =>
    `${counted(cases, "case")} at ${points(difference)}`;
  const columns = spread.map((group) => {
    const column = styled(at(liftAxis, group.difference, "column"), { height: group.cases / most });
    column.title = describe(group);
    return column;
  });
  return track(liftAxis, "spread", spread.map(describe).join(", "), columns);
}

/** One case's pass rate, from without the skill to with it. */
export function dumbbell(rates: WithAndWithout) {
  const tone = rates.with > rates.without ? "good" : rates.with < rates.without ? "bad" : "plain";
  const label = `${percent(rates.without)} without the skill, ${percent(rates.with)} with it`;
  return element(
    "div",
    { class: `track dumbbell ${tone}`, role: "img", "aria-label": label, title: label },
    between(rateAxis, rates.without, rates.with, "interval"),
    at(rateAxis, rates.without, "point hollow"),
    at(rateAxis, rates.with, "point"),
  );
}
