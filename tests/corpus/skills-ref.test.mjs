// Every skill on which `--target spec` and skills-ref give different verdicts must have a reason from here.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { judgeWithBoth } from "../peers/skills-ref.mjs";
import { corpus, countLines, readSkill, skillFiles } from "./support.mjs";

const isCollection = (value) => typeof value === "object" && value !== null;

// Each reason is checked against the file, so a false finding cannot hide behind its rule's name.
const onlyHoneRefuses = [
  {
    reason: "the body is over 500 lines: advice in the specification, an error in skill-kits",
    rule: "body-line-limit",
    holds: ({ body }) => countLines(body) >= 500,
  },
  {
    reason: "a link leaves the skill's folder: advice in the specification, an error in skill-kits",
    rule: "ref-depth",
    holds: ({ body }) => /\]\(<?(\.\/)*\.\.\/|\]: *\.\.\//.test(body),
  },
  {
    reason: "`allowed-tools` has commas, where the specification has spaces",
    rule: "field-type",
    holds: ({ fields }) =>
      typeof fields["allowed-tools"] === "string" && fields["allowed-tools"].includes(","),
  },
  {
    reason: "`allowed-tools` is a list, where the specification has one string",
    rule: "field-type",
    holds: ({ fields }) => Array.isArray(fields["allowed-tools"]),
  },
  {
    reason: "a `metadata` value is a map or a list, which skills-ref turns into a string",
    rule: "metadata-type",
    holds: ({ fields }) => Object.values(fields.metadata ?? {}).some(isCollection),
  },
];

const onlyHoneAccepts = [
  {
    reason: "flow style, which is valid YAML that StrictYAML refuses",
    message: /disallowed JSONesque flow mapping/,
    holds: ({ fields }) => fields !== undefined,
  },
  {
    reason: "the `doc` of an action skill, which gets its frontmatter when it is built",
    message: /must start with YAML frontmatter/,
    holds: ({ folder }) => existsSync(join(folder, "skill.ts")),
  },
];

/** One reason for each error that only one side has; undefined where there is none. */
function reasonsFor({ folder, ours, theirs }) {
  const skill = { folder, ...readSkill(join(folder, "SKILL.md")) };
  return [
    ...ours.map((rule) => onlyHoneRefuses.find((known) => known.rule === rule && known.holds(skill))),
    ...theirs.map((text) => onlyHoneAccepts.find((known) => known.message.test(text) && known.holds(skill))),
  ];
}

test("every disagreement with skills-ref has a stated reason", (context) => {
  const verdicts = judgeWithBoth(new Sandbox(context), corpus, skillFiles.map(dirname));
  const disagreements = verdicts.filter(({ ours, theirs }) => (ours.length === 0) !== (theirs.length === 0));
  const reasons = disagreements.flatMap(reasonsFor);
  const refused = verdicts.filter(({ theirs }) => theirs.length > 0).length;
  context.diagnostic(
    `${verdicts.length} skills, ${refused} refused by skills-ref, ${disagreements.length} disagreements`,
  );
  for (const known of [...onlyHoneRefuses, ...onlyHoneAccepts]) {
    context.diagnostic(`${reasons.filter((reason) => reason === known).length}: ${known.reason}`);
  }
  assert.deepEqual(
    disagreements.filter((verdict) => reasonsFor(verdict).includes(undefined)),
    [],
  );
});
