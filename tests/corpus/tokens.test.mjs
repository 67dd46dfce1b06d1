// Measures the estimates of `lint --stats` against the o200k_base tokenizer.
import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { requirePeer } from "../peers/programs.mjs";
import { corpus, readSkill, skillFiles } from "./support.mjs";

const SAMPLE_SIZE = 300;
const tokenizer = requirePeer("js-tiktoken").getEncoding("o200k_base");

// Some skills quote markers such as <|endoftext|>, which count as plain text here.
const countTokens = (text) => tokenizer.encode(text, [], []).length;

function isChinese(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return count(/\p{sc=Han}/gu) > 0.1 * text.length && count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu) === 0;
}

/** Markdown files and all of references/, but not a nested skill's. */
function referencesIn(folder, prefix = "") {
  return fs.readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = prefix + entry.name;
    if (/^(\.|node_modules$)/.test(entry.name) || ["SKILL.md", "evals", "src"].includes(path)) return [];
    if (entry.isDirectory())
      return fs.existsSync(join(folder, path, "SKILL.md")) ? [] : referencesIn(folder, `${path}/`);
    return entry.isFile() && /\.md$|^references\//.test(path)
      ? [fs.readFileSync(join(folder, path), "utf8")]
      : [];
  });
}

const textsOf = {
  description: (file) => [String(readSkill(file).fields?.description ?? "").trim()],
  body: (file) => [readSkill(file).body.trim()],
  references: (file) => referencesIn(dirname(file)).filter((text) => !text.includes("\0")),
};

function estimatesByFile(context) {
  const sandbox = new Sandbox(context);
  const { stats } = sandbox.hone(["lint", "--stats", "--json", corpus]).json;
  return new Map(stats.map(({ path, tokens }) => [sandbox.path(path), tokens]));
}

/** Evenly spaced, since the tokenizer is slow. */
function sampleOf(items) {
  const size = Math.min(SAMPLE_SIZE, items.length);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)]);
}

function percentile(values, share) {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length * share)];
}

const percent = (value) => `${(100 * value).toFixed(1)}%`;

function assertCloseEnough(context, errors) {
  const sizes = errors.map(Math.abs);
  const [median, worst, bias] = [percentile(sizes, 0.5), percentile(sizes, 0.9), percentile(errors, 0.5)];
  const summary = `${errors.length} skills: median error ${percent(median)}, 90th percentile ${percent(worst)}, bias ${percent(bias)}`;
  context.diagnostic(summary);
  assert.ok(median <= 0.1, summary);
}

for (const [part, read] of Object.entries(textsOf)) {
  test(`the median error for the ${part} is within 10%`, async (context) => {
    const estimates = estimatesByFile(context);
    const skills = skillFiles
      .map((file) => ({ file, texts: read(file) }))
      .filter(({ texts }) => texts.join(""));
    const byLanguage = Object.groupBy(skills, ({ texts }) =>
      isChinese(texts.join("")) ? "Chinese" : "other",
    );
    function errorOf({ file, texts }) {
      const actual = texts.reduce((sum, text) => sum + countTokens(text), 0);
      return (estimates.get(file)[part] - actual) / actual;
    }
    for (const language of ["Chinese", "other"]) {
      await context.test(`in ${language} text`, (inner) => {
        assert.ok(byLanguage[language], `the corpus has no such ${part}`);
        assertCloseEnough(inner, sampleOf(byLanguage[language]).map(errorOf));
      });
    }
  });
}
