// Numbers and names as the page writes them.
import type { Interval, Spending, Status } from "./data";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const cents = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

export const number = (value: number) => whole.format(value);
export const rounded = (value: number) => (value < 10_000 ? number(value) : compact.format(value));
export const counted = (count: number, noun: string) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const dollars = (value: number) =>
  value > 0 && value < 0.1 ? `$${twoDigits.format(value)}` : cents.format(value);

/** Only all is 100%, and only none is 0%. */
export function percent(rate: number): string {
  if (rate > 0 && rate < 0.005) return "<1%";
  return rate >= 0.995 && rate < 1 ? ">99%" : `${number(rate * 100)}%`;
}

export const percentRange = ({ low, high }: Interval) => `${percent(low)} to ${percent(high)}`;

/** A difference of rates, in percentage points. */
export function points(difference: number): string {
  const size = twoDigits.format(Math.round(Math.abs(difference) * 1000) / 10);
  return size === "0" ? size : `${difference < 0 ? "−" : "+"}${size}`;
}

export const times = (ratio: number) => `${twoDigits.format(ratio)}×`;

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${number(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${twoDigits.format(milliseconds / 1000)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${number(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${twoDigits.format(bytes / 1e3)} kB` : `${twoDigits.format(bytes / 1e6)} MB`;
}

export const tokensIn = ({ tokens }: Spending) => tokens && tokens.input + tokens.output;

export const statusWords: Record<Status, string> = {
  PASS: "Passed",
  FAIL: "Failed",
  ERROR: "Error",
  SKIP: "Skipped",
};

const armNames = new Map([
  ["with_skill", "With the skill"],
  ["without_skill", "Without the skill"],
  ["old_skill", "With the old skill"],
]);
export const armName = (name: string) => armNames.get(name) ?? name;

/** A first word that may be a name, such as a file's, is left as it is. */
export const capitalised = (text: string) =>
  text.replace(/^[a-z](?=[a-z]*[ ,])/, (letter) => letter.toUpperCase());

/** hone's messages start in lower case and have no full stop, as suits a terminal. */
export const sentence = (text: string) => capitalised(text).replace(/[^.!?…]$/, "$&.");
