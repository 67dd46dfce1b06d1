// What the tests of `hone lint` and `hone audit` share.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Sandbox, skillText } from "./sandbox.mjs";

/** Stands in a test's file just before the character that a finding must point at, and is not written. */
export const here = "‸";

export const formats = ["text", "json", "sarif", "github"];
export const skillFile = "skills/demo/SKILL.md";

/** Descriptions that no rule objects to, and that have nothing in common. */
export const distinctDescriptions = [
  "Resizes photographs in bulk. Use when the user wants smaller pictures for a gallery. Not for video.",
  "Drafts invoices from timesheets. Use for billing a client at month end. Never sends any payment.",
  "Tunes slow database queries, whenever an index or execution plan is in doubt. Avoid with migrations.",
];

export const withoutMarks = (text) => text.replaceAll(here, "");

/** `line:column` of each mark, with columns in code points. */
export function marksIn(text) {
  const pieces = text.split(here);
  return pieces.slice(1).map((_, index) => {
    const lines = pieces
      .slice(0, index + 1)
      .join("")
      .split("\n");
    return `${lines.length}:${[...lines.at(-1)].length + 1}`;
  });
}

/**
 * A sandbox with one skill in `skills/FOLDER`. Its SKILL.md is `text`, or else made from `name` and the options
 * of `skillText`. `files` and `links` are relative to the skill. `marked` lists the marks as `path:line:column`.
 */
export function sandboxWith(context, { folder = "demo", name = folder, text, files, links, ...parts } = {}) {
  const sandbox = new Sandbox(context);
  sandbox.marked = [];
  for (const [path, content] of Object.entries({ "SKILL.md": text ?? skillText(name, parts), ...files })) {
    const place = join("skills", folder, path);
    const isText = typeof content === "string";
    sandbox.write({ [place]: isText ? withoutMarks(content) : content });
    if (isText) sandbox.marked.push(...marksIn(content).map((mark) => `${place}:${mark}`));
  }
  for (const [path, target] of Object.entries(links ?? {})) sandbox.link(`skills/${folder}/${path}`, target);
  return sandbox;
}

/** The JSON report, having checked that the exit status agrees with it. */
function reportOf(command, sandbox, args, options) {
  const result = sandbox.hone([command, "--format", "json", ...args], { timeout: 30_000, ...options });
  assert.ok(result.status === 0 || result.status === 1, `exit status ${result.status}\n${result.output}`);
  const report = result.json;
  const fails = report.findings.some((finding) => finding.level === "error");
  assert.equal(result.status, fails ? 1 : 0, result.output);
  return report;
}

export const lint = (sandbox, args = [], options = {}) => reportOf("lint", sandbox, args, options);
export const audit = (sandbox, args = [], options = {}) => reportOf("audit", sandbox, args, options);

export const placeOf = ({ path, line, column }) => `${path}:${line}:${column}`;

/** Each finding as `level rule`. */
export const verdicts = (report) => report.findings.map(({ level, rule }) => `${level} ${rule}`);

/** Each finding as `path:line:column level rule`. */
export const located = (report) =>
  report.findings.map((finding) => `${placeOf(finding)} ${finding.level} ${finding.rule}`);

export const only = (rule, report) => ({
  ...report,
  findings: report.findings.filter((finding) => finding.rule === rule),
});

/** The rules of `lint` or `audit`, from the tables at the top of `--explain all`. */
export function rulesOf(sandbox, command) {
  const reference = sandbox.hone(["lint", "--explain", "all"], { status: 0 }).stdout;
  const table = reference.split("\n\n").find((block) => block.startsWith(`| \`hone ${command}\``));
  return [...table.matchAll(/^\| \[([a-z-]+)\]\S* \| (\w+) \| (\w+) \|/gm)].map(([, id, kind, level]) => ({
    id,
    kind,
    level,
  }));
}

/** Repeatable choices: the same seed gives the same sequence. */
export function seeded(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const capitals = "BCDFGHJKLMNPQRSTVWZ";

/** Text that looks random, in which each of the alphabets takes its turn. */
export function noise(length, alphabets = [capitals, capitals.toLowerCase(), "23456789"]) {
  const { pick } = seeded(length);
  return Array.from({ length }, (_, index) => pick(alphabets[index % alphabets.length])).join("");
}

const credential = (prefix, hidden) => ({ value: prefix + hidden, hidden });

/** Made-up credentials, put together here so that no file holds one. `hidden` must never be printed. */
export const credentials = {
  aws: credential(["AK", "IA"].join(""), noise(16, [capitals, "234567"])),
  github: credential(["gh", "p_"].join(""), noise(36)),
  "fine-grained github": credential(["github", "pat", ""].join("_"), noise(82)),
  gitlab: credential(["gl", "pat-"].join(""), noise(20)),
  slack: credential(["xo", "xb-"].join(""), `${noise(11, ["23456789"])}-${noise(24)}`),
  anthropic: credential(["sk", "ant", "api03", ""].join("-"), noise(93)),
  openai: credential(["sk", "proj", ""].join("-"), noise(64)),
  stripe: credential(["sk", "live", ""].join("_"), noise(24)),
  google: credential(["AI", "za"].join(""), noise(35)),
  npm: credential(["np", "m_"].join(""), noise(36)),
};

export function privateKey(lines = [noise(64), noise(63), noise(62)]) {
  const edge = (word) => ["-----", word, " RSA PRIVATE", " KEY-----"].join("");
  return { value: [edge("BEGIN"), ...lines, edge("END")].join("\n"), hidden: lines.join("") };
}

/** Fails if any ten characters in a row of the secret part are in the output, in either letter case. */
export function assertNotEchoed(output, { hidden }) {
  const lowered = output.toLowerCase();
  for (let start = 0; start + 10 <= hidden.length; start++) {
    const part = hidden.slice(start, start + 10).toLowerCase();
    assert.ok(!lowered.includes(part), `part of a secret is printed:\n${output}`);
  }
}

/** Fails if the output holds a character that a terminal would obey, or that would reorder a line. */
export function assertInert(output) {
  const active = output.match(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u);
  assert.equal(active, null, `a control character is printed: ${JSON.stringify(output)}`);
}
